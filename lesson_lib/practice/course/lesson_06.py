"""Uniform-cost search."""

from itertools import pairwise

from ...algorithms.search import ucs
from ...problems.graph import GraphProblem
from ...problems.problem import State
from ...problems.words import arrowed, number
from .. import Counterexample, Order
from ..matching import exceeds
from ..measured import NO_PATH

HOMEWORK = GraphProblem.from_text(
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


EXERCISES = {
    "ucs-order": Order(ucs, HOMEWORK, explanation="G joins at 9, waits for C, and leaves at 8."),
    "ucs-toll": Counterexample(
        toll_changes_the_route,
        GraphProblem,
        explanation="A toll on every edge favours the routes that have few edges.",
    ),
}
