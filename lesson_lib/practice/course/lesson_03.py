"""The exercises of lesson 3, on the common skeleton."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from ...algorithms.frontiers import Frontier, Queue, Stack
from ...algorithms.node import Node
from ...algorithms.search import search
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.maze import lesson_maze
from ...words import listed, quoted
from .. import Counterexample, Number, Order
from ..exercise import Report, wrong_kind
from ..guarded import call
from ..kinds import NO_PATH, at_least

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


# The states that are added before each pop. An odd count shows up a turn that outlives a run.
BATCHES = [["ABC", "", "DE", "", "FG"], ["ABCD", "E", "FGH", "", "I", "", "", "", ""]]


def takes_turns(answer: Any) -> Report:
    """Judge a Frontier class whose pops give the oldest node and the newest by turns."""
    if not (isinstance(answer, type) and issubclass(answer, Frontier)):
        raise wrong_kind(answer, "Give your subclass of Frontier, with no brackets after it.")
    for batches in BATCHES:
        if fault := wrong_pop(call(answer, doing="Making the frontier fails."), batches):
            return Report(False, fault)
    return Report(True, "skeleton(cave, TakeTurns()) is now a search of your own.")


def wrong_pop(frontier: Frontier, batches: list[str]) -> str:
    waiting: list[Node] = []
    for turn, batch in enumerate(batches):
        nodes = [Node(state) for state in batch]
        waiting += nodes
        call(frontier.add, nodes, doing="add fails.")
        states = listed([node.state for node in waiting], most=9)
        now = f"At pop number {turn + 1} of a new frontier, {states} wait, oldest first."
        wanted = waiting.pop(-1 if turn % 2 else 0)
        given = call(frontier.pop, doing=f"{now} pop fails.")
        if not isinstance(given, Node):
            return f"pop gives {quoted(given)}. It must return a node."
        if given is not wanted:
            whose = "newest" if turn % 2 else "oldest"
            return f"{now} It is the turn of the {whose}, but pop gives {given.state}."
        if (size := call(len, frontier)) != len(waiting):
            return f"{now} After it, len gives {size}. pop must remove just the node it gives."
    return ""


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
    "take-turns": takes_turns,
    "no-cycle": Counterexample(
        forgetting_doubles_the_work,
        GraphProblem,
        explanation="Two paths to one state are enough to repeat all the work beyond it.",
    ),
}
