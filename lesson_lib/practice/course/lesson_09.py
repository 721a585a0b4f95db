"""A*."""

from math import inf

from ...algorithms.search import astar, ucs
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.words import listed, number
from .. import Counterexample, Order
from ..measured import NO_PATH

HOMEWORK = GraphProblem.from_text(
    "S A 1\nS B 4\nA B 2\nA C 3\nB D 2\nC G 7\nD G 3\nh: S=6, A=5, B=3, C=3.5, D=3", directed=True
)


def one_slip_misleads(graph: GraphProblem) -> tuple[bool, str]:
    paid, best = astar(graph).cost, ucs(graph).cost
    if paid is None or best is None:
        return False, NO_PATH
    true = state_space(graph).true_costs()
    over = [state for state in graph.costs if graph.h(state) > true.get(state, inf)]
    costs = f"A* pays {number(paid)}, and the lowest cost is {number(best)}."
    slips = f"h overestimates at {listed(over) or 'no state'}."
    if len(over) != 1:
        return False, f"{slips} It must do so at exactly one."
    if paid <= best:
        return False, f"{slips} {costs} Make the slip hide the cheapest path behind a dearer one."
    return True, f"{slips} {costs}"


EXERCISES = {
    "astar-order": Order(astar, HOMEWORK, explanation="C's f is below C*, so A* has to look."),
    "astar-misled": Counterexample(one_slip_misleads, GraphProblem),
}
