"""Small problems for the tests."""

import re

import networkx as nx

from lesson_lib import Frontier, GraphProblem, Problem


def tiny(edges, h=None, goal="G"):
    """'SA2 AG1' is an edge from S to A that costs 2, and one from A to G that costs 1."""
    graph = nx.DiGraph()
    graph.add_nodes_from("SG")
    graph.add_weighted_edges_from((a, b, int(c)) for a, b, c in re.findall(r"(\w)(\w)(\d+)", edges))
    return GraphProblem(graph, "S", goal, h=h)


def random_problem(rng):
    """A graph with cycles, ties and dead ends, and an h that is admissible, seldom consistent."""
    size = rng.randint(2, 9)
    graph = nx.gnp_random_graph(size, rng.uniform(0.15, 0.5), seed=rng, directed=True)
    for edge in graph.edges.values():
        edge["weight"] = rng.randint(1, 9)
    true = nx.shortest_path_length(graph, target=size - 1, weight="weight")
    return GraphProblem(graph, 0, size - 1, h={n: rng.randint(0, true.get(n, 9)) for n in graph})


class Table(Problem):
    """A problem whose states networkx would not take."""

    def __init__(self, moves, initial, goal):
        self.moves, self.initial, self.goal = moves, initial, goal

    def successors(self, state):
        for child, cost in self.moves.get(state, []):
            yield child, child, cost

    def is_goal(self, state):
        return state == self.goal


class Pile(Frontier):
    """A frontier as a student writes one. It cannot list itself."""

    def __init__(self):
        self.nodes = []

    def add(self, nodes):
        self.nodes += nodes

    def pop(self):
        return self.nodes.pop()

    def __len__(self):
        return len(self.nodes)
