"""Greedy search."""

from ...algorithms.search import greedy
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from .. import Counterexample, Order
from .lesson_04 import pays_double

HOMEWORK = GraphProblem.from_text(
    "S A 4\nS B 2\nA C 1\nA D 1\nB E 6\nD G 5\nE G 4\nh: S=6, A=3, B=4, C=1, D=5, E=2",
    directed=True,
)


def greedy_pays_double(maze: Maze) -> tuple[bool, str]:
    if any(cost != 1 for edges in state_space(maze).costs.values() for cost in edges.values()):
        return False, "Every step must cost 1. Use only walls and floor, with no mud."
    return pays_double("Greedy search", greedy, maze)


EXERCISES = {
    "greedy-order": Order(greedy, HOMEWORK, explanation="D is on the cheapest path, yet it waits."),
    "greedy-pays-double": Counterexample(greedy_pays_double, Maze),
}
