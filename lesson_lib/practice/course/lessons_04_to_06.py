"""Breadth-first, depth-first and uniform-cost search."""

from collections import Counter
from functools import partial
from itertools import pairwise
from numbers import Real
from types import NoneType
from typing import Any

import networkx as nx

from ...algorithms.deepening import iddfs
from ...algorithms.search import bfs, dfs, ucs
from ...problems.examples import UniformTree
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ...words import Algorithm, arrowed, counted, listed, number, quoted, sentences
from .. import Counterexample, Exercise, Number, Order
from ..exercise import exceeds, same
from ..kinds import NO_PATH, at_least
from ..on_graphs import OnGraphs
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

LESSON_4: dict[str, Exercise] = {
    "bfs-trace": Order(
        bfs, UNSORTED_4, explanation="D joined the queue before G, so it goes first."
    ),
    "bfs-pays-double": Counterexample(partial(pays_double, "BFS", bfs), Maze),
    "bfs-count-routes": OnGraphs(Real, "a number", miscounts, last=[DIAMONDS]),
}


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


LESSON_5: dict[str, Exercise] = {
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
    "dfs-cycle": OnGraphs(bool, "True or False", mistakes_a_cycle),
    "dfs-all-routes": OnGraphs(list, "a list of routes, which may be empty", mislists),
}


HOMEWORK_6 = GraphProblem.from_text(
    "S A 5\nS B 2\nS C 6\nB A 1\nB D 7\nA D 2\nC G 2\nD G 4", directed=True
)


def toll_changes_the_route(graph: GraphProblem) -> tuple[bool, str]:
    tolled = graph.graph.copy()
    for tail, head, edge in tolled.edges(data=True):
        edge["weight"] = graph.costs[tail][head] + 1
    old, new = ucs(graph).path, ucs(GraphProblem(tolled, graph.initial, graph.goals)).path
    if old is None or new is None:
        return False, NO_PATH

    def cost(route: list[State], toll: int) -> float:
        return sum(graph.costs[tail][head] + toll for tail, head in pairwise(route))

    def described(route: list[State]) -> str:
        towns = arrowed(route)
        return f"{towns} costs {number(cost(route, 0))}, or {number(cost(route, 1))} with the toll."

    if old == new:
        return False, f"UCS takes the same route both times. {described(old)}"
    flipped = exceeds(cost(new, 0), cost(old, 0)) and exceeds(cost(old, 1), cost(new, 1))
    return flipped, f"{described(old)} {described(new)}" + ("" if flipped else " There is a tie.")


def misprices(case: Case, given: dict[Any, Any], order: list[State]) -> str:
    lowest: dict[Any, float] = nx.single_source_dijkstra_path_length(case.graph, "S")
    if strangers := [it for it in given if it not in lowest]:
        return f"But {quoted(strangers[0])} is not a state that can be reached."
    if not (wrong := [it for it in lowest if not same(given.get(it), lowest[it])]):
        return ""
    way = arrowed(nx.dijkstra_path(case.graph, "S", wrong[0]))
    early = (
        f"It expands {a} (g* = {number(lowest[a])}) before {b} (g* = {number(lowest[b])})."
        for a, b in pairwise(it for it in dict.fromkeys(order) if it in lowest)
        if lowest[a] > lowest[b]
    )
    right = f"But g*({wrong[0]}) = {number(lowest[wrong[0]])}, by {way}."
    return sentences(right, next(early, ""))


def misjudges_the_range(case: Case, given: float | None, _order: list[State]) -> str:
    steps = {arrowed(it): [case.edges[edge] for edge in pairwise(it)] for it in routes(case)}
    if not steps:
        return "" if given is None else "No route leads to the goal, so the answer is None."
    worst = {route: max(costs, default=0) for route, costs in steps.items()}
    best, cheapest = min(worst, key=worst.__getitem__), min(steps, key=lambda it: sum(steps[it]))
    if same(given, worst[best]):
        return ""
    slips = {
        f"You have the sum of the steps of {cheapest}.": sum(steps[cheapest]),
        f"You have the dearest step of {cheapest}, which is cheapest in all.": worst[cheapest],
        "You have only its last step.": (steps[best] or [0])[-1],
    }
    fitting = [words for words, value in slips.items() if same(given, value)]
    why = fitting[0] if len(fitting) == 1 else ""
    return sentences(f"The answer is {number(worst[best])}, by {best}.", why)


LESSON_6: dict[str, Exercise] = {
    "ucs-order": Order(ucs, HOMEWORK_6, explanation="G joins at 9, waits for C, and leaves at 8."),
    "ucs-toll": Counterexample(
        toll_changes_the_route,
        GraphProblem,
        explanation="A toll on every edge favours the routes that have few edges.",
    ),
    "ucs-all-costs": OnGraphs(dict, "a dictionary of costs", misprices, with_costs=True),
    "ucs-range": OnGraphs(Real | NoneType, "a number", misjudges_the_range, with_costs=True),
}


EXERCISES = LESSON_4 | LESSON_5 | LESSON_6
