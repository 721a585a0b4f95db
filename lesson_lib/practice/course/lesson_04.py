"""Breadth-first search."""

from ...algorithms.search import bfs, ucs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.words import number
from ..kinds import Counterexample, Order

HOMEWORK = GraphProblem.from_text("S A\nS B\nA C\nA D\nB D\nB E\nC F\nD G\nE G", directed=True)


def bfs_pays_double(maze: Maze) -> tuple[bool, str]:
    paid, best = bfs(maze).cost, ucs(maze).cost
    if paid is None or not best:
        return False, "The maze needs a route from S to G."
    return paid >= 2 * best, f"BFS pays {number(paid)}, and the lowest cost is {number(best)}."


EXERCISES = {
    "bfs-order": Order(bfs, HOMEWORK, explanation="F joined the queue before G, so it goes first."),
    "bfs-pays-double": Counterexample(bfs_pays_double, Maze),
}
