"""The exercises of lesson 4, on breadth-first search."""

from functools import partial

from ...algorithms.search import bfs, ucs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...words import Algorithm, number
from .. import Counterexample, Order
from ..kinds import NO_PATH, at_least

HOMEWORK_4 = GraphProblem.from_text("S C\nS E\nC A\nC F\nE B\nE F\nA D\nF G\nB G", directed=True)


def costs_double(name: str, algorithm: Algorithm, maze: Maze) -> tuple[bool, str]:
    """Whether the algorithm's path costs at least twice the lowest cost, and both figures."""
    found, best = algorithm(maze).cost, ucs(maze).cost
    if found is None or not best:
        return False, NO_PATH
    costs = f"The path of {name} costs {number(found)}, and the lowest cost is {number(best)}."
    return at_least(2 * best, found, "The first number", costs)


EXERCISES = {
    "bfs-trace": Order(
        bfs, HOMEWORK_4, explanation="D entered the queue before G, so it is removed first."
    ),
    "bfs-pays-double": Counterexample(partial(costs_double, "BFS", bfs), Maze),
}
