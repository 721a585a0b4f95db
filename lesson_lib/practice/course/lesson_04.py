"""The exercises of lesson 4, on breadth-first search."""

from collections import Counter
from functools import partial
from itertools import pairwise
from numbers import Real

import networkx as nx

from ...algorithms.search import bfs, ucs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ...words import Algorithm, arrowed, listed, number
from .. import Counterexample, Order
from ..kinds import NO_PATH, at_least
from ..on_graphs import on_graphs, small_graphs
from ..searches.cases import Case


def routes(case: Case) -> list[list[str]]:
    """The paths from the start to the goal that repeat no state, the shortest first."""
    found = [["S"]] if case.goals == "S" else nx.all_simple_paths(case.graph, "S", "G")
    return sorted(found, key=len)


def meeting(paths: list[list[str]]) -> str:
    """A state that the paths enter from two sides, if there is one."""
    edges = dict.fromkeys(edge for path in paths for edge in pairwise(path))
    return next((it for it, ways in Counter(head for _, head in edges).items() if ways > 1), "")


UNSORTED_4 = GraphProblem.from_text("S C\nS E\nC A\nC F\nE B\nE F\nA D\nF G\nB G", directed=True)


def pays_double(name: str, algorithm: Algorithm, maze: Maze) -> tuple[bool, str]:
    paid, best = algorithm(maze).cost, ucs(maze).cost
    if paid is None or not best:
        return False, NO_PATH
    costs = f"{name} pays {number(paid)}, and the lowest cost is {number(best)}."
    return at_least(2 * best, paid, "What it pays", costs)


def miscounts(case: Case, given: float, _order: list[State]) -> str:
    every = routes(case)
    shortest = [it for it in every if len(it) == len(every[0])]
    if given == len(shortest):
        return ""
    if not shortest:
        return "No route leads to the goal, so the answer is 0."
    right = f"The answer is {len(shortest):,}: {listed([*map(arrowed, shortest)])}."
    if given > len(shortest) and every != shortest:
        return f"{right} {arrowed(every[len(shortest)])} is longer, and does not count."
    if given < len(shortest) and (state := meeting(shortest)):
        return f"{right} Routes meet at {state}. Is each of them passed on?"
    return right


CHAIN = ["S", *(f"C{i}" for i in range(1, 10)), "G"]
DIAMONDS = Case(
    {edge: 1 for a, b in pairwise(CHAIN) for by in "LR" for edge in ((a, a + by), (a + by, b))},
    about="It is right on the small graphs. This one forks and joins ten times in a row, "
    "so the routes are too many to follow one by one.",
)

EXERCISES = {
    "bfs-trace": Order(
        bfs, UNSORTED_4, explanation="D joined the queue before G, so it goes first."
    ),
    "bfs-pays-double": Counterexample(partial(pays_double, "BFS", bfs), Maze),
    "bfs-count-routes": lambda answer: on_graphs(
        answer, [*small_graphs(), DIAMONDS], Real, "a number", miscounts
    ),
}
