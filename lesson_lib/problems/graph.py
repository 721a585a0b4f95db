"""A graph as a search problem: from networkx, a dictionary, typed lines or a file."""

import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

import networkx as nx

from ..files import FilePath, existing, read_text, write_file
from ..guards import briefly, check_cost, check_state
from ..layout import Point, arranged
from ..words import did_you_mean, listed, quoted
from .edges import tidy
from .given import as_function
from .problem import Estimates, Problem, State
from .read_csv import COLUMNS, Weight, read_csv
from .read_graph import Typed, read_typed
from .read_graphml import cost_attribute, crow_flies, edge_attributes, likely_cost, read_graphml
from .write_graph import write_typed

GRAPHML = (".graphml", ".graphml.gz", ".xml")
SETTINGS = re.compile(r"(?im)^[ \t]*(h|at|goals?|states) ?[:=].*")


class GraphProblem(Problem):
    """States are nodes, and an action names the neighbour to go to.

    `graph` is a networkx graph, or a dictionary such as {"S": {"A": 2}} or {"S": ["A"]}.
    `goal` is a node or a set of nodes. `h` is a function, or a table in which a missing node
    has 0. Of parallel edges the cheapest counts. A node's `pos`, if any, places it in pictures.
    The problem keeps a copy of the graph, so later changes to yours do not reach it.
    """

    _is_placed = False
    _layout: Mapping[State, Point] = {}

    def __init__(
        self,
        graph: "nx.Graph[Any] | Mapping[State, Any]",
        start: State,
        goal: State,
        weight: str | None = "weight",
        h: Estimates = None,
    ) -> None:
        if isinstance(graph, nx.Graph):
            self.graph, self.costs = graph.copy(), edge_costs(graph, weight)
        elif isinstance(graph, Mapping):
            self.costs = listed_costs(graph, weight, goal)
        else:
            raise TypeError(
                'Give a networkx graph, or a dictionary such as {"S": {"A": 2}}. '
                "Or type the edges in GraphProblem.from_text."
            )
        self.initial = self._node(start, "start")
        is_several = isinstance(goal, set | frozenset | list) and not self._has(goal)
        self.goals = frozenset(self._node(it, "goal") for it in (goal if is_several else [goal]))
        h = dict(h) if isinstance(h, Mapping) else h
        self.estimate = None if h is None else as_function(self, h)

    @cached_property
    def graph(self) -> "nx.Graph[Any]":
        """The graph for networkx. It is made on first use, as it takes several times the memory."""
        return as_networkx(self.costs)

    @classmethod
    @briefly
    def from_text(
        cls,
        text: str,
        start: str | None = None,
        goal: str | set[str] | None = None,
        *,
        directed: bool = False,
        h: Estimates = None,
    ) -> Self:
        """Read lines such as 'S -> A 2' (one way), 'A - G 3' (both ways) and 'h: S=4, A=2'.

        The ends are those given here, or else in the lines 'start:' and 'goal:', or else S and G.
        """
        last = as_name(goal)
        typed = read_typed(text, directed, as_name(start), None if last is None else as_set(last))
        if last is None:  # a subclass may count on one goal being a name
            last = min(typed.goals) if len(typed.goals) == 1 else typed.goals
        problem = cls._from_costs(typed.costs, typed.start, last, h or typed.h or None)
        if typed.places:
            nx.set_node_attributes(problem.graph, typed.places, "pos")
        return problem

    @classmethod
    @briefly
    def load(
        cls,
        path: FilePath,
        start: State = None,
        goal: State = None,
        *,
        directed: bool | None = None,
        weight: Weight = None,
        h: Estimates = None,
    ) -> Self:
        """Read GraphML, typed lines, or a CSV table whose edges go both ways unless `directed`."""
        path, first, last = existing(path), as_name(start, "S"), as_name(goal, "G")
        if not path.name.lower().endswith(GRAPHML):
            text = read_text(path)
            rest = SETTINGS.sub("", text)  # 'h: s=2, u=1, v=0' would pass for a header
            is_table = rest == text or read_csv(rest, directed, weight)
            if is_table and (costs := read_csv(text, directed, weight)):
                return cls._from_costs(costs, first, last, h)
            if weight is not None:
                raise ValueError("weight= needs a header above the edges, such as from,to,cost.")
            return cls.from_text(text, start, goal, directed=bool(directed), h=h)
        graph = read_graphml(path, {first, *as_set(last)})
        if directed is not None:
            graph = graph.to_directed() if directed else both_ways(graph)
        weight = None if weight is False else weight or cost_attribute(graph)
        problem = cls(graph, first, last, weight, h)
        if h is None and weight == "length" and "degrees" in graph.graph:
            problem.estimate = crow_flies(graph, problem.costs, problem.goals)
        return problem

    @classmethod
    def _from_costs(
        cls, costs: Mapping[State, Any], start: State, goal: State, h: Estimates
    ) -> Self:
        """A subclass may count on being given a networkx graph."""
        return cls(costs if cls is GraphProblem else as_networkx(costs), start, goal, h=h)

    def to_text(self) -> str:
        """The problem as `from_text` reads it. A state that is a number comes back as its name."""
        names = {state: str(state) for state in self.costs}
        moves = {state: list(self.successors(state)) for state in names}
        met = {self.initial, *(child for row in moves.values() for _, child, _ in row)}
        if len({*names.values()}) < len(names) or not met <= names.keys():
            raise ValueError("To be written as text, each state must be a node with its own name.")
        h = {name: self.h(state) for state, name in names.items()}
        has_places = self.is_placed or type(self).position is not GraphProblem.position
        return write_typed(
            Typed(
                {names[a]: {names[b]: cost for _, b, cost in moves[a]} for a in names},
                names[self.initial],
                {name for state, name in names.items() if self.is_goal(state)},
                h if self.estimate or any(h.values()) else {},
                {name: self.position(state) for state, name in names.items() if has_places},
            )
        )

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the problem as text. An existing file is kept, unless `overwrite` is set."""
        if str(path).lower().endswith(GRAPHML):
            raise ValueError("save writes typed lines, not GraphML. End the name in .txt.")
        write_file(path, self.to_text().encode(), overwrite)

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
        if "graph" not in vars(self):
            return False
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

    def _has(self, node: State) -> bool:
        try:
            return node in self.costs
        except TypeError:
            return False

    def _node(self, node: State, role: str) -> State:
        if not self._has(node):
            some = f" Choose from {listed([repr(known) for known in self.costs], most=8)}."
            hint = did_you_mean(node, self.costs) or some
            raise ValueError(f"The {role} {node!r} is not a node of the graph.{hint}")
        return node


def as_set(goal: State) -> set[State]:
    return set(goal) if isinstance(goal, set | list) else {goal}


def as_name(node: State, default: str | None = None) -> State:
    """Names read from text are strings, so the node 7 is '7'."""
    if node is None:
        return default
    return set(map(as_name, node)) if isinstance(node, set | frozenset | list) else tidy(str(node))


def both_ways(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """The graph with every edge open in both directions; `to_undirected` would merge edges."""
    opened: nx.MultiGraph[Any] = nx.MultiGraph()
    opened.graph.update(graph.graph)
    opened.add_nodes_from(graph.nodes.items())
    opened.add_edges_from(graph.edges(data=True))
    return opened


def as_networkx(costs: Mapping[State, Mapping[State, float]]) -> "nx.Graph[Any]":
    graph: nx.MultiDiGraph[Any] = nx.MultiDiGraph()
    graph.add_nodes_from(costs)
    graph.add_weighted_edges_from((a, b, cost) for a in costs for b, cost in costs[a].items())
    return graph


def listed_costs(
    graph: Mapping[State, Any], weight: str | None, goal: State
) -> dict[State, dict[State, float]]:
    """The costs in a dictionary from each state to {state: cost}, [state] or [(state, cost)]."""
    for tail, heads in graph.items():
        if isinstance(heads, str) or not isinstance(heads, Iterable):
            raise TypeError(f"{tail!r} leads to {quoted(heads)}. Put its neighbours in a list.")
        if isinstance(heads, tuple) and [isinstance(it, str) for it in heads] == [True, False]:
            raise TypeError(f"{tail!r} leads to {heads!r}. Put each (state, cost) in a list.")
        if isinstance(heads, set) and {isinstance(it, str) for it in heads} == {True, False}:
            raise TypeError(f"{tail!r} leads to {quoted(heads)}. Put a colon before each cost.")
    lists = {tail: list(it) for tail, it in graph.items() if not isinstance(it, Mapping)}
    items, goals = [it for heads in lists.values() for it in heads], as_set(goal)
    pairs = [it for it in items if isinstance(it, tuple | list) and len(it) == 2]
    are_states = (isinstance(it, tuple) and (it in graph or it in goals) for it in pairs)
    has_pairs = pairs and not any(are_states)
    if has_pairs and len(pairs) < len(items):
        raise ValueError(f"{quoted(pairs[0])} has a cost. Give every neighbour one, or none.")
    costs: dict[State, dict[State, float]] = {tail: {} for tail in graph}
    for tail, heads in graph.items():
        if tail in lists:  # a set's own order differs from run to run
            heads = sorted(heads, key=repr) if isinstance(heads, set | frozenset) else lists[tail]
            moves = heads if has_pairs else [(head, 1) for head in heads]
        else:
            moves = heads.items()
        for head, cost in moves:
            cost = cost.get(weight, cost or 1) if isinstance(cost, Mapping) else cost
            cost = 1 if weight is None else cost
            check_state(head)
            check_cost(tail, head, cost)
            costs.setdefault(head, {})
            costs[tail][head] = min(cost, costs[tail].get(head, cost))
    return costs


def edge_costs(graph: "nx.Graph[Any]", weight: str | None) -> dict[State, dict[State, float]]:
    """For each node, its neighbours and what it costs to go there. No weights at all means 1."""
    names = edge_attributes(graph)
    if weight not in (None, "weight", *names) and graph.number_of_edges():
        raise ValueError(f"No edge has a {weight!r}.{did_you_mean(weight, sorted(names))}")
    other = likely_cost(names) or min(names & COLUMNS["cost"], default=None)
    if weight is not None and weight not in names and other:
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
