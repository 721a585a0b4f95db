"""A small graph on which a search is tried, and the right answers for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import TypeAlias

import networkx as nx

from ...problems.graph import GraphProblem
from ...problems.problem import Action, State
from ...problems.words import arrowed, listed, number

Edges: TypeAlias = dict[tuple[str, str], float]

LETTERS = "ABCDEFIJKLMNOPQR"  # S is the start, and G and H are goals


class CaseProblem(GraphProblem):
    """Its actions differ from the states they lead to, as in most problems."""

    def actions(self, state: State) -> list[Action]:
        return [f"to {child}" for child in super().actions(state)]

    def result(self, state: State, action: Action) -> State:
        return {f"to {child}": child for child in self.costs[state]}[action]

    def cost(self, state: State, action: Action) -> float:
        return self.costs[state][self.result(state, action)]


@dataclass(frozen=True)
class Case:
    """A graph from S. `alias` gives the states to use in place of letters; `about` its aim."""

    edges: Edges
    h: Mapping[str, float] = field(default_factory=dict)
    goals: str = "G"
    alias: Mapping[str, State] = field(default_factory=dict)
    about: str = ""

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_node("S")
        graph.add_weighted_edges_from((*edge, cost) for edge, cost in self.edges.items())
        graph.add_nodes_from(self.goals)
        return graph

    def state(self, name: str) -> State:
        return self.alias.get(name, name)

    def problem(self) -> CaseProblem:
        graph = nx.relabel_nodes(self.graph, self.state)
        h = {self.state(name): self.h.get(name, 0) for name in self.graph}
        goals = set(map(self.state, self.goals))
        return CaseProblem(graph, self.state("S"), goals, h=h if any(h.values()) else None)

    def best(self, weighted: bool = True) -> tuple[float, list[State]]:
        """The lowest cost, or the fewest steps, and a path that has it. networkx finds them."""
        weight = "weight" if weighted else "no weight"
        costs = nx.single_source_dijkstra_path_length(self.graph, "S", weight=weight)
        paths = nx.single_source_dijkstra_path(self.graph, "S", weight=weight)
        goal = min(self.goals, key=lambda goal: costs.get(goal, inf))
        return costs.get(goal, inf), [self.state(name) for name in paths.get(goal, [])]

    def true_costs(self) -> dict[str, float]:
        return nx.multi_source_dijkstra_path_length(self.graph.reverse(False), set(self.goals))

    @property
    def is_admissible(self) -> bool:
        return all(self.h.get(name, 0) <= cost for name, cost in self.true_costs().items())

    @property
    def is_consistent(self) -> bool:
        return all(self.h.get(a, 0) <= c + self.h.get(b, 0) for (a, b), c in self.edges.items())

    @property
    def is_tree(self) -> bool:
        heads = [head for _, head in self.edges]
        return "S" not in heads and len(heads) == len(set(heads))

    def mirrored(self) -> "Case":
        """The same graph, with every state's neighbours in the opposite order."""
        return replace(self, edges=dict(reversed(self.edges.items())))

    def described(self, with_costs: bool) -> str:
        """'start S, goal G; S → A (cost 2) and A → G (cost 1). h(A) = 1, and h = 0 elsewhere.'"""
        edges = [
            arrowed(map(self.state, edge)) + (f" (cost {number(cost)})" if with_costs else "")
            for edge, cost in self.outwards().items()
        ]
        goals = " or ".join(str(self.state(goal)) for goal in self.goals)
        text = f"start {self.state('S')}, goal {goals}; {listed(edges, most=14) or 'no edges'}."
        values = [f"h({self.state(s)}) = {number(h)}" for s in self.graph if (h := self.h.get(s))]
        return f"{text} {', '.join(values)}, and h = 0 elsewhere." if values else text

    def outwards(self) -> Edges:
        """The edges, those nearest the start first. Each state's own keep their order."""
        rank = {name: i for i, name in enumerate(nx.bfs_tree(self.graph, "S"))}
        return dict(sorted(self.edges.items(), key=lambda edge: rank.get(edge[0][0], inf)))
