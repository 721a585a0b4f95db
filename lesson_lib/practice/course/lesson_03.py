"""The common skeleton."""

from collections.abc import Iterator

import networkx as nx

from ...algorithms.frontiers import Queue, Stack
from ...algorithms.result import Node
from ...algorithms.search import search
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.maps import romania
from ...problems.maze import lesson_maze
from ...problems.puzzles import Hanoi
from .. import Counterexample, Function, Number, Order
from ..measured import NO_PATH, at_least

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


def forgetting_doubles_the_work(graph: GraphProblem) -> tuple[bool, str]:
    if len(graph.costs) > 10:
        return False, f"The graph has {len(graph.costs)} states. Ten are enough."
    if not nx.is_directed_acyclic_graph(graph.graph):
        return False, "The graph has a cycle. Use only one-way edges, and let none lead back."
    careful, forgetful = search(graph, Queue()), search(graph, Queue(), remember=False)
    if careful.path is None:
        return False, NO_PATH
    counts = f"Expansions: {careful.expanded} with memory, and {forgetful.expanded} without."
    return at_least(2 * careful.expanded, forgetful.expanded, "The second number", counts)


EXERCISES = {
    "maze-branching": Number(
        lambda: max(map(len, state_space(lesson_maze()).costs.values())),
        {
            2: "That is a corridor. Look at a fork, and count the way back too.",
            4: "There are four directions, but is there a cell from which all four are open?",
        },
        explanation="Most cells have fewer, but b counts the worst case.",
    ),
    "cave-order": Order(lambda problem: search(problem, LastInAlphabet()), CAVE),
    "count-states": Function(
        lambda problem: len(state_space(problem).depth),
        [(GraphProblem.from_text("S -> G"),), (CAVE,), (romania(),), (Hanoi(),), (lesson_maze(),)],
    ),
    "no-cycle": Counterexample(
        forgetting_doubles_the_work,
        GraphProblem,
        explanation="Two paths to one state are enough to repeat all the work beyond it.",
    ),
}
