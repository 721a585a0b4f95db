"""The drills in which a search is traced by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import networkx as nx

from ...algorithms.deepening import ida_star, iddfs
from ...algorithms.rules import WORDS, Rules
from ...algorithms.search import astar, bfs, dfs, greedy, ucs
from ...graph_maker import expansions, is_connected
from ...problems.graph import GraphProblem
from ...problems.problem import State
from ...recording.standing_in import stand_in
from ...recording.trace import Trace
from ...runs import record
from ...words import Algorithm, sentences
from ..exercise import Report
from ..order import Key, Order
from .question import Part, Question, graph_that, on_graph

TITLES: dict[Algorithm, str] = {
    bfs: "breadth-first search",
    dfs: "depth-first search",
    iddfs: "iterative deepening, with the limits 0, 1, 2, …",
    ucs: "uniform-cost search",
    greedy: "greedy search",
    astar: "A*",
    ida_star: "IDA*, whose first limit on f is h(S)",
}
IN_PASSES, BY_PRIORITY, INFORMED = (
    (iddfs, ida_star),
    (ucs, greedy, astar),
    (greedy, astar, ida_star),
)
SHORTEST, LONGEST = 6, 20  # states in an answer

# In these graphs, the children are given in alphabetical order.
CHILDREN = WORDS["children"] | {
    "given": WORDS["children"]["alphabetical"],
    "reversed": "Children are tried in reverse alphabetical order.",
}
TIES = WORDS["ties"] | {"course": WORDS["ties"]["first in"]}  # A* has a sentence of its own
ONCE = "A state joins the frontier only once."
REPLACES = "A cheaper way to a waiting state replaces its entry, and counts as a new one."
REPEATS: dict[Algorithm, str] = {
    bfs: ONCE,
    greedy: ONCE,
    dfs: "No state is expanded twice. A waiting state that is met again moves to the top.",
    ucs: f"{REPLACES} No state is expanded twice.",
    astar: f"{REPLACES} A cheaper way to an expanded state reopens it.",
}
GOAL_OVER = {
    "taken": "A goal over the limit does not count.",
    "generated": "Its f does not matter.",
}
LISTED: dict[Algorithm, str] = {
    iddfs: "List the states as they are taken, pass after pass, with those at the limit",
    ida_star: "List the states as they are taken, pass after pass, without those over the limit",
}


def in_words(algorithm: Algorithm, rules: Rules) -> str:
    """The task, and those of the rules that bear on this search."""
    ties = TIES[rules.ties]
    if algorithm is astar and rules.ties == "course":
        ties = "On equal f the smaller h goes first, and then the earlier entry."
    repeats = "path" if algorithm in IN_PASSES and rules.repeats != "any" else rules.repeats
    listing = LISTED.get(algorithm, "List the states in the order in which they are expanded")
    conventions = sentences(
        CHILDREN[rules.children],
        ties * (algorithm in BY_PRIORITY),
        REPEATS[algorithm] if repeats == "course" else WORDS["repeats"][repeats],
        WORDS["goal_test"][rules.goal_test],
        GOAL_OVER[rules.goal_test] * (algorithm is ida_star),
    )
    return f"Trace {TITLES[algorithm]}, from S to G. {listing}, and end with G.\n{conventions}"


class PathName(str):
    """A state's name that remembers the way to it, unknown to the search that holds it."""

    way: tuple[str, ...] = ("S",)


def ways_expanded(algorithm: Algorithm, graph: GraphProblem, rules: Rules) -> list[tuple[str, ...]]:
    def result(state: PathName, action: str) -> PathName:
        child = PathName(action)
        child.way = (*state.way, action)
        return child

    watched = stand_in(graph, result=result)
    watched.initial = PathName("S")
    return [it.way for it in expansions(algorithm, watched, rules) if isinstance(it, PathName)]


def virtues(algorithm: Algorithm, rules: Rules, graph: GraphProblem) -> Iterator[bool]:
    """What makes a graph worth tracing, in an order that a hill climb can follow."""
    yield is_connected(graph)
    yield len(graph.costs["S"]) > 1 or algorithm is iddfs  # whose passes would grow too long
    yield not nx.is_directed_acyclic_graph(graph.graph)
    ways = ways_expanded(algorithm, graph, rules)
    yield len(ways) < LONGEST
    yield from (len(ways) >= count for count in range(2, SHORTEST))
    yield any(child in way for way in ways for child in graph.costs[way[-1]])  # it meets a cycle
    yield len(ways) > len(ways[-1])  # it does not go straight to the goal
    if algorithm in IN_PASSES:
        yield ways.count(("S",)) >= 3
    if algorithm is astar:  # under the rule "closed", what is at stake is not to reopen
        allowed = replace(rules, repeats="course") if rules.repeats == "closed" else rules
        tried = ways_expanded(astar, graph, allowed)
        costs = [(it[-1], nx.path_weight(graph.graph, it, "weight")) for it in tried]
        yield any(a == b and g > later for (a, g), (b, later) in combinations(costs, 2))
    rivals = [replace(rules, children=it) for it in ("given", "reversed")]
    if algorithm in BY_PRIORITY:
        rivals = [replace(rules, ties=it) for it in ("first in", "last in")]
    yield expansions(algorithm, graph, rivals[0]) != expansions(algorithm, graph, rivals[1])
    if algorithm is iddfs:  # it also takes states that it does not expand
        yield iddfs(graph, rules=rules).generated + ways.count(("S",)) < LONGEST


class Taken(Order):
    """For a question that asks for the states taken. In passes, those expanded are fewer."""

    then = ", and then G"

    def keys(self, trace: Trace, taken: list[State]) -> list[Key]:
        return super().keys(trace, taken)[1:]


@dataclass(kw_only=True)
class Tracing(Part):
    """An order of states, which clicks build up one by one."""

    order: Order

    def judge(self, answer: Any) -> Report:
        return self.order.judge(answer)


def trace_question(algorithm: Algorithm, dice: Random, rules: Rules) -> Question:
    sizes = {iddfs: (5, 6), ida_star: (5, 6), astar: (6, 7), dfs: (8, 9)}.get(algorithm, (7, 8))
    graph = graph_that(partial(virtues, algorithm, rules), sizes, dice, algorithm is not astar)
    with_h = algorithm in INFORMED or rules.children == "lowest h"
    if not with_h:  # or a reply could speak of an h that the picture leaves out
        graph = GraphProblem(graph.graph, "S", "G", h={})
    trace = record(algorithm, graph, rules=rules)
    found = f"The path that it finds is {' → '.join(trace.path)}."
    order = Taken(algorithm, graph, rules=rules, explanation=found)
    answer = " ".join(order.keys(trace, trace.taken)[0].names)
    part = Tracing("The order:", answer, found, choices=list(graph.costs), order=order)
    return on_graph(in_words(algorithm, rules), [part], graph, with_h)
