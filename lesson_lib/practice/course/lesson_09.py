"""The exercises of lesson 9, on A*."""

from functools import partial
from math import inf

from ...algorithms.search import astar, ucs
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...words import listed, number
from .. import Counterexample, Order
from ..kinds import NO_PATH, repair

HOMEWORK_9 = GraphProblem.from_text(
    "S A 1\nS B 4\nA B 2\nA C 3\nB D 2\nC G 7\nD G 3\nh: S=6, A=5, B=3, C=3.5, D=3", directed=True
)


def one_overestimate_misleads(graph: GraphProblem) -> tuple[bool, str]:
    found, best = astar(graph).cost, ucs(graph).cost
    if found is None or best is None:
        return False, NO_PATH
    true = state_space(graph).true_costs()
    over = [state for state in graph.costs if graph.h(state) > true.get(state, inf)]
    costs = f"The path of A* costs {number(found)}, and the lowest cost is {number(best)}."
    where = f"h overestimates at {listed(over) or 'no state'}."
    if len(over) != 1:
        return False, f"{where} It must do so at exactly one."
    if found <= best:
        advice = "Overestimate on the cheapest path, so that another path has a lower f."
        return False, f"{where} {costs} {advice}"
    return True, f"{where} {costs}"


EXERCISES = {
    "astar-order": Order(astar, HOMEWORK_9, explanation="C has f < C*, so A* must expand it."),
    "astar-repair": partial(repair, "astar", "faulty_a_star", "cheapest"),
    "astar-misled": Counterexample(one_overestimate_misleads, GraphProblem),
}
