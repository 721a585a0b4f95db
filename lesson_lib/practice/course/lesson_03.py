"""The exercises of lesson 3, on the common skeleton."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from ...algorithms.frontiers import Queue, Stack
from ...algorithms.node import Node
from ...algorithms.search import search
from ...problems.graph import GraphProblem
from .. import Counterexample, Order
from ..kinds import NO_PATH, at_least, repair

CAVE = GraphProblem.from_text("S - A\nS - B\nA - B\nA - C\nB - D\nC - E\nD - G")


class LastInAlphabet(Stack):
    def __iter__(self) -> Iterator[Node]:
        return iter(sorted(self.nodes, key=lambda node: node.state, reverse=True))

    def pop(self) -> Node:
        node = next(iter(self))
        del self.nodes[node]
        return node

    def why(self, node: Node) -> str:
        return "it comes last in the alphabet"

    def readmits(self, old: Node, g: float) -> bool:
        return False


def tree_search_doubles_the_work(graph: GraphProblem) -> tuple[bool, str]:
    if len(graph.costs) > 10:
        return False, f"The graph has {len(graph.costs)} states. Use at most ten."
    if not nx.is_directed_acyclic_graph(graph.graph):
        return False, "The graph has a cycle. Use only one-way edges, and let none lead back."
    as_graph, as_tree = search(graph, Queue()), search(graph, Queue(), remember=False)
    if as_graph.path is None:
        return False, NO_PATH
    counts = (
        f"Expansions: {as_graph.expanded} by graph search, and {as_tree.expanded} by tree search."
    )
    return at_least(2 * as_graph.expanded, as_tree.expanded, "The second number", counts)


EXERCISES = {
    "cave-order": Order(lambda problem: search(problem, LastInAlphabet()), CAVE),
    "skeleton-repair": partial(repair, "bfs", "find_path", "paths"),
    "no-cycle": Counterexample(
        tree_search_doubles_the_work,
        GraphProblem,
        explanation="Two paths to one state are enough to repeat all the work after it.",
    ),
}
