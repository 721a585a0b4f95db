"""Breadth-first search."""

from functools import partial

from ...algorithms.search import bfs, ucs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.words import number
from ...recording.functions import Algorithm
from .. import Counterexample, Order
from ..measured import NO_PATH, at_least

HOMEWORK = GraphProblem.from_text("S A\nS B\nA C\nA D\nB D\nB E\nC F\nD G\nE G", directed=True)


def pays_double(name: str, algorithm: Algorithm, maze: Maze) -> tuple[bool, str]:
    paid, best = algorithm(maze).cost, ucs(maze).cost
    if paid is None or not best:
        return False, NO_PATH
    costs = f"{name} pays {number(paid)}, and the lowest cost is {number(best)}."
    return at_least(2 * best, paid, "What it pays", costs)


EXERCISES = {
    "bfs-order": Order(bfs, HOMEWORK, explanation="F joined the queue before G, so it goes first."),
    "bfs-pays-double": Counterexample(partial(pays_double, "BFS", bfs), Maze),
}
