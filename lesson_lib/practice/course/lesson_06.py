"""The exercises of lesson 6, on uniform-cost search."""

from itertools import pairwise
from numbers import Real
from types import NoneType
from typing import Any

import networkx as nx

from ...algorithms.search import ucs
from ...problems.graph import GraphProblem
from ...problems.problem import State
from ...words import arrowed, number, quoted, sentences
from .. import Counterexample, Order
from ..exercise import exceeds, same
from ..kinds import NO_PATH
from ..on_graphs import on_graphs, small_graphs
from ..searches.cases import Case
from .lesson_04 import routes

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


EXERCISES = {
    "ucs-order": Order(ucs, HOMEWORK_6, explanation="G joins at 9, waits for C, and leaves at 8."),
    "ucs-toll": Counterexample(
        toll_changes_the_route,
        GraphProblem,
        explanation="A toll on every edge favours the routes that have few edges.",
    ),
    "ucs-all-costs": lambda answer: on_graphs(
        answer, small_graphs(with_costs=True), dict, "a dictionary of costs", misprices
    ),
    "ucs-range": lambda answer: on_graphs(
        answer, small_graphs(with_costs=True), Real | NoneType, "a number", misjudges_the_range
    ),
}
