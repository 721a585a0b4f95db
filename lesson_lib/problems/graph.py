"""Any networkx graph as a search problem."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import networkx as nx

from ..files import FilePath, existing, read_text
from ..guards import check_cost
from ..layout import Point, arranged
from ..words import did_you_mean, listed
from .given import as_function
from .problem import Estimates, Problem, State
from .read_graph import crow_flies, read_csv, read_graphml, read_typed, tidy


class GraphProblem(Problem):
    """States are nodes, and an action names the neighbour to go to.

    `goal` is a node or a set of nodes. `h` is a function, or a table in which a missing node
    has 0. Of parallel edges the cheapest counts. A node's `pos`, if any, places it in pictures.
    The problem keeps a copy of the graph, so later changes to yours do not reach it.
    """

    _is_placed = False
    _layout: Mapping[State, Point] = {}

    def __init__(
        self,
        graph: "nx.Graph[Any]",
        start: State,
        goal: State,
        weight: str | None = "weight",
        h: Estimates = None,
    ) -> None:
        if not isinstance(graph, nx.Graph):
            raise TypeError("Give a networkx graph, or type the edges in GraphProblem.from_text.")
        self.graph = graph.copy()
        self.costs = edge_costs(graph, weight)
        self.initial = self._node(start, "start")
        goals = goal if isinstance(goal, set | frozenset | list) and goal not in graph else [goal]
        self.goals = frozenset(self._node(node, "goal") for node in goals)
        h = dict(h) if isinstance(h, Mapping) else h
        self.estimate = None if h is None else as_function(self, h)

    @classmethod
    def from_text(
        cls,
        text: str,
        start: str = "S",
        goal: str | set[str] = "G",
        *,
        directed: bool = False,
        h: Estimates = None,
    ) -> Self:
        """Read lines such as 'S -> A 2' (one way), 'A - G 3' (both ways) and 'h: S=4, A=2'."""
        graph, table = read_typed(text, directed)
        return cls(graph, as_name(start), as_name(goal), h=h or table or None)

    @classmethod
    def load(
        cls,
        path: FilePath,
        start: State,
        goal: State,
        *,
        directed: bool | None = None,
        weight: str | None = None,
        h: Estimates = None,
    ) -> Self:
        """Read a GraphML file, or a CSV edge list whose edges go both ways unless `directed`."""
        path, start, goal = existing(path), as_name(start), as_name(goal)
        if not path.name.lower().endswith((".graphml", ".graphml.gz", ".xml")):
            return cls(read_csv(read_text(path), directed, weight), start, goal, h=h)
        graph = read_graphml(path)
        if directed is not None:
            graph = graph.to_directed() if directed else both_ways(graph)
        weight = weight or likely_cost(edge_attributes(graph))
        problem = cls(graph, start, goal, weight, h)
        if h is None and weight == "length" and "degrees" in graph.graph:
            problem.estimate = crow_flies(graph, problem.costs, problem.goals)
        return problem

    def actions(self, state: State) -> list[State]:
        return list(self.costs[self._node(state, "state")])

    def result(self, state: State, action: State) -> State:
        return action

    def cost(self, state: State, action: State) -> float:
        return self.costs[state][action]

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def h(self, state: State) -> float:
        return self.estimate(state) if self.estimate else 0

    def position(self, state: State) -> Point:
        """Where pictures put the state, with y up: at its `pos`, if every node has one."""
        node = self._node(state, "state")
        if not self.is_placed and node not in self._layout:
            self._layout = arranged(self.costs, self.initial)
        x, y, *_ = self.graph.nodes[node]["pos"] if self.is_placed else self._layout[node]
        return x, y

    @property
    def is_placed(self) -> bool:
        """Only a yes is remembered, since a student may add `pos` after a first look."""
        places = (node.get("pos", "") for node in self.graph.nodes.values())
        self._is_placed = self._is_placed or not any(isinstance(it, str) for it in places)
        return self._is_placed

    def check_table(self, table: Mapping[State, float]) -> None:
        """Refuse a table of h in which a state is misspelt."""
        if self.costs.keys() <= table.keys():
            return  # it has every state, and may be meant for a larger map
        for node in table:
            self._node(node, "h table's state")

    def __repr__(self) -> str:
        goals = listed(sorted(map(self.label, self.goals))) or "no goal"
        return f"<GraphProblem of {len(self.costs):,} states, from {self.initial} to {goals}>"

    def _node(self, node: State, role: str) -> State:
        if node not in self.graph:
            some = f" Choose from {listed([repr(known) for known in self.graph], most=8)}."
            hint = did_you_mean(node, self.graph) or some
            raise ValueError(f"The {role} {node!r} is not a node of the graph.{hint}")
        return node


def as_name(node: State) -> State:
    """Names read from text are strings, so the node 7 is '7'."""
    return set(map(as_name, node)) if isinstance(node, set | frozenset | list) else tidy(str(node))


def both_ways(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """The graph with every edge open in both directions; `to_undirected` would merge edges."""
    opened: nx.MultiGraph[Any] = nx.MultiGraph()
    opened.graph.update(graph.graph)
    opened.add_nodes_from(graph.nodes.items())
    opened.add_edges_from(graph.edges(data=True))
    return opened


def edge_attributes(graph: "nx.Graph[Any]") -> set[str]:
    """The names that at least one edge has a value for."""
    return {name for *_, data in graph.edges(data=True) for name in data}


def likely_cost(names: set[str]) -> str | None:
    """The attribute that looks most like a cost, if any does."""
    usual = ["length", "weight", "cost", "distance"]
    return next((name for name in [*usual, *map(str.title, usual)] if name in names), None)


def edge_costs(graph: "nx.Graph[Any]", weight: str | None) -> dict[State, dict[State, float]]:
    """For each node, its neighbours and what it costs to go there. No weights at all means 1."""
    names = edge_attributes(graph)
    if weight not in (None, "weight", *names) and graph.number_of_edges():
        raise ValueError(f"No edge has a {weight!r}.{did_you_mean(weight, sorted(names))}")
    if weight is not None and weight not in names and (other := likely_cost(names)):
        warnings.warn(
            f"The edges have a {other!r}, but no 'weight', so each costs 1. "
            f"Pass weight={other!r} to use it, or weight=None if 1 is what you mean.",
            stacklevel=3,
        )

    def cost_of(tail: State, head: State, data: Any) -> float:
        if weight not in names:
            return 1
        if weight not in data:
            raise ValueError(f"The edge from {tail!r} to {head!r} has no {weight!r}. Give it one.")
        cost: float = data[weight]
        if isinstance(data[weight], str):  # GraphML often holds numbers as text
            with suppress(ValueError):
                cost = float(cost)
        check_cost(tail, head, cost)
        return cost

    costs: dict[State, dict[State, float]] = {node: {} for node in graph}
    for tail, neighbours in graph.adjacency():
        for head, found in neighbours.items():
            parallel = found.values() if graph.is_multigraph() else [found]
            costs[tail][head] = min(cost_of(tail, head, data) for data in parallel)
    return costs
