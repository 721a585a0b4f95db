"""Trees, on which the order of a search is easy to follow."""

from collections.abc import Iterable
from string import ascii_uppercase

import networkx as nx

from .errors import check_count
from .graph import GraphProblem
from .problem import Problem


def lettered_tree(goal: str | set[str] = "M") -> GraphProblem:
    """A binary tree of 15 states, lettered A to O level by level."""
    letters = ascii_uppercase[:15]
    edges = [(letters[(i - 1) // 2], letters[i]) for i in range(1, len(letters))]
    return GraphProblem(nx.DiGraph(edges), "A", goal)


def numbered_tree(goal: int | set[int] = 8) -> GraphProblem:
    """A lopsided tree of 10 states, numbered level by level."""
    children: dict[int, Iterable[int]] = {1: [2, 3, 4], 2: [5, 6], 4: [7, 8], 5: [9, 10]}
    return GraphProblem(nx.from_dict_of_lists(children, nx.DiGraph), 1, goal)


class UniformTree(Problem):
    """Every state has `b` children, down to `depth`, or for ever if there is no depth.

    A state is (level, place from the left). The goal is the last state of level `goal_depth`.
    """

    initial = (0, 0)

    def __init__(self, b: int, goal_depth: int, depth: int | None = None) -> None:
        check_count("b", b, 1)
        check_count("goal_depth", goal_depth)
        self.b, self.depth = b, depth
        self.goal: tuple[int, int] = (goal_depth, b**goal_depth - 1)

    def actions(self, state: tuple[int, int]) -> range:
        return range(0 if state[0] == self.depth else self.b)

    def result(self, state: tuple[int, int], action: int) -> tuple[int, int]:
        level, place = state
        return level + 1, place * self.b + action

    def is_goal(self, state: tuple[int, int]) -> bool:
        return state == self.goal
