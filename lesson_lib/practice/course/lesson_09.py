"""The exercises of lesson 9, on A*."""

from functools import partial
from math import inf
from typing import Any

import networkx as nx

from ...algorithms.search import astar, ucs
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...recording.solutions import NotASolution
from ...recording.trace import Trace
from ...widgets.display import draw
from ...words import listed, number
from .. import Counterexample, Order, Report
from ..exercise import need_arguments, need_function
from ..kinds import NO_PATH, repair
from ..on_graphs import tried

HOMEWORK_9 = GraphProblem.from_text(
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


BUDGET_GRAPHS = (
    "S A 2\nS B 1\nA G 2\nB C 1\nC G 6\nh: S=3, A=2, B=4, C=4",
    "S G 9\nS A 2\nA S 1\nA B 2\nB A 1\nB G 2\nh: S=2, A=1, B=1",  # G is met by a dear way first
    "S A 1\nS B 4\nA B 1\nB G 5\nh: A=5",  # B must be reopened
    "S B 1\nS A 3\nB A 5\nB C 1\nA G 2\nC G 7\nh: S=4, A=2, B=3, C=5",
)


def within_budget(answer: Any) -> Report:
    """Judge an A* that gives up as soon as f shows that no path is within a budget."""
    need_function(answer)
    need_arguments(answer, 2, "two arguments: problem and budget.")
    graphs = [GraphProblem.from_text(text, directed=True) for text in BUDGET_GRAPHS]
    cases = [(graph, budget) for budget in range(10, -1, -1) for graph in graphs]
    borrowed = False
    for passed, (graph, budget) in enumerate(cases):
        run = tried(answer, graph, budget)
        borrowed |= run.tracer.met_search
        if flaw := budget_flaw(run.trace, graph, budget):
            message = f"On this graph, the budget is {budget}. {flaw}"
            picture = partial(draw, graph)
            return Report(False, message, graph, picture, credit=passed / len(cases))
    praise = f"It is right, and wastes no work, in all {len(cases)} cases."
    return Report(True, praise, borrowed=borrowed)


def budget_flaw(trace: Trace, graph: GraphProblem, budget: int) -> str:
    """What is wrong with one run, if anything is."""
    # To find a goal and return None is no error here: its path may be over the budget.
    if trace.error and not (trace.returned is None and type(trace.error.exception) is NotASolution):
        return str(trace.error)
    g = nx.single_source_dijkstra_path_length(graph.graph, graph.initial)
    best, paid = g["G"], trace.result.cost if trace.result else None
    if paid is None and best == budget:
        return f"It returns None, but a path costs exactly {best}. That is within the budget."
    if paid is None and best < budget:
        why = "Does it give up while others wait, or ignore a cheaper way to a closed state?"
        return f"It returns None, but a path costs {best}. {why}"
    if paid is not None and paid > budget:
        return f"It returns a path that costs {number(paid)}. That is over the budget."
    if paid is not None and paid > best:
        why = "Test the goal when its turn comes, and take every cheaper way to a state."
        return f"Its path costs {number(paid)}, but the cheapest costs {best}. {why}"
    for state in trace.order:
        f = g[state] + graph.h(state)
        wasted = f"It expands {state}, where g + h is at least {number(f)}."
        if f > budget:
            return f"{wasted} No path through {state} can be within the budget."
        if f > best:
            return f"{wasted} A* would have stopped by then: the cheapest path costs {best}."
    return ""


EXERCISES = {
    "astar-order": Order(astar, HOMEWORK_9, explanation="C's f is below C*, so A* has to look."),
    "astar-repair": partial(repair, "astar", "suspect", "cheapest"),
    "ida-star-repair": partial(repair, "ida_star", "recursive_ida_star", "too_dear"),
    "astar-budget": within_budget,
    "astar-misled": Counterexample(one_slip_misleads, GraphProblem),
}
