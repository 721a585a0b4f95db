"""Greedy search."""

from ...algorithms.search import greedy, ucs
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.words import number
from ..kinds import Counterexample, Order

HOMEWORK = GraphProblem.from_text(
    "S A 4\nS B 2\nA C 1\nA D 1\nB E 6\nD G 5\nE G 4\nh: S=6, A=3, B=4, C=1, D=5, E=2",
    directed=True,
)


def greedy_pays_double(maze: Maze) -> tuple[bool, str]:
    if any(cost != 1 for edges in state_space(maze).costs.values() for cost in edges.values()):
        return False, "Every step must cost 1. Use only walls and floor, with no mud."
    paid, best = greedy(maze).cost, ucs(maze).cost
    if paid is None or not best:
        return False, "The maze needs a route from S to G."
    costs = f"Greedy search pays {number(paid)}, and the lowest cost is {number(best)}."
    if paid < 2 * best:
        return False, f"{costs} It must pay at least {number(2 * best)}."
    return True, costs


EXERCISES = {
    "greedy-order": Order(greedy, HOMEWORK, explanation="D is on the cheapest path, yet it waits."),
    "greedy-pays-double": Counterexample(greedy_pays_double, Maze),
}
