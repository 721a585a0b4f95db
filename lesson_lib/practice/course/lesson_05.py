"""The exercises of lesson 5, on depth-first search."""

from typing import Any

import networkx as nx

from ...algorithms.deepening import iddfs
from ...algorithms.search import bfs, dfs
from ...problems.examples import UniformTree
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ...words import arrowed, counted, quoted, sentences
from .. import Counterexample, Number, Order
from ..kinds import at_least
from ..on_graphs import on_graphs, small_graphs
from ..searches.cases import Case
from .lesson_04 import meeting, routes

HOMEWORK_5 = GraphProblem.from_text("S A\nS B\nS C\nA D\nA E\nB G\nC F\nD C\nE B", directed=True)


def walks_past_the_goal(maze: Maze) -> tuple[bool, str]:
    taken, fewest = dfs(maze).steps, bfs(maze).steps
    if taken is None or fewest != 1:
        return False, "G must be exactly one step from S."
    steps = f"One step would do, and DFS takes {counted(taken, 'step')}."
    return at_least(9, taken, "That number", steps)


def mistakes_a_cycle(case: Case, given: bool, _order: list[State]) -> str:
    cycle = next(nx.simple_cycles(case.graph), None)
    if given == bool(cycle):
        return ""
    if cycle:
        return f"But {arrowed([*cycle, cycle[0]])} is a cycle."
    state = meeting([list(edge) for edge in case.edges])
    why = f"Two ways lead to {state}, but none leads from {state} back to it." if state else ""
    return sentences("But there is no cycle.", why)


def mislists(case: Case, given: list[Any], order: list[State]) -> str:
    every, seen = routes(case), []
    for route in given:
        if not isinstance(route, list | tuple):
            return "The task asks for a list of routes, each of them a list of states."
        if list(route) not in every:
            return f"{quoted(route)} is not a route from start to goal that repeats no state."
        if list(route) in seen:
            return f"{arrowed(route)} is there twice."
        seen.append(list(route))
    if not (missing := [it for it in every if it not in seen]):
        return ""
    state = meeting([missing[0], *seen])
    why = f"It expands {state} only once, though more than one route leads through it."
    is_shared = state != case.goals and order.count(state) == 1
    return sentences(f"{arrowed(missing[0])} is missing.", why if is_shared else "")


EXERCISES = {
    "dfs-order": Order(
        dfs, HOMEWORK_5, explanation="C and B were met again, and moved to the top."
    ),
    "iddfs-count": Number(
        lambda: iddfs(UniformTree(b=3, goal_depth=3)).generated,
        {
            27: "That is level 3 alone. The levels above it are generated too, and more than once.",
            39: "That is the last pass alone. Add the passes before it.",
            58: "The start is visited in each pass, but it does not count as generated.",
        },
        explanation="Half of them belong to the last level, which is generated only once.",
    ),
    "dfs-detour": Counterexample(walks_past_the_goal, Maze),
    "dfs-cycle": lambda answer: on_graphs(
        answer, small_graphs(), bool, "True or False", mistakes_a_cycle
    ),
    "dfs-all-routes": lambda answer: on_graphs(
        answer, small_graphs(), list, "a list of routes, which may be empty", mislists
    ),
}
