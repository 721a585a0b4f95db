"""GraphML files, and the great-circle heuristic for the street networks that OSMnx writes."""

import math
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx

from .problem import Heuristic, State

EARTH_RADIUS = 6_371_009  # metres, the figure that OSMnx uses


def read_graphml(path: Path) -> "nx.Graph[Any]":
    """The graph, with a `pos` on each node if the file has x and y."""
    try:
        graph: nx.Graph[Any] = nx.read_graphml(path)
        places = {n: (float(d["x"]), float(d["y"])) for n, d in graph.nodes.items() if "x" in d}
    except (ParseError, nx.NetworkXError, ValueError, KeyError) as error:
        raise ValueError(f"{path.name} cannot be read as GraphML: {error}") from None
    for *_, data in graph.edges(data=True):
        for name, default in graph.graph.get("edge_default", {}).items():
            data.setdefault(name, default)
    if places and len(places) == len(graph):
        degrees = all(abs(x) <= 180 and abs(y) <= 90 for x, y in places.values())
        graph.graph["degrees"] = degrees and "crs" in graph.graph
        # A degree of longitude shrinks away from the equator.
        squeeze = math.cos(math.radians(next(iter(places.values()))[1]))
        for node, (x, y) in places.items():
            pos = (x * squeeze if graph.graph["degrees"] else x, y)
            graph.nodes[node].update(x=x, y=y, pos=pos)
    return graph


def great_circle(a: dict[str, float], b: dict[str, float]) -> float:
    """Metres between two nodes, whose x is longitude and y latitude."""
    x1, y1, x2, y2 = map(math.radians, (a["x"], a["y"], b["x"], b["y"]))
    half = math.sin((y2 - y1) / 2) ** 2 + math.cos(y1) * math.cos(y2) * math.sin((x2 - x1) / 2) ** 2
    return 2 * EARTH_RADIUS * math.asin(min(1, math.sqrt(half)))


def crow_flies(
    graph: "nx.Graph[Any]", costs: dict[State, dict[State, float]], goals: frozenset[State]
) -> Heuristic:
    """The distance to the nearest goal, shrunk just enough to be consistent.

    Lengths in a file are rounded, so an edge can be a hair shorter than the straight line.
    """
    nodes = dict(graph.nodes.items())

    def apart(a: State, b: State) -> float:
        if graph.graph["degrees"]:
            return great_circle(nodes[a], nodes[b])
        return math.dist(nodes[a]["pos"], nodes[b]["pos"])

    edges = ((cost, apart(a, b)) for a in costs for b, cost in costs[a].items())
    shrink = min((cost / line for cost, line in edges if cost < line), default=1)
    return lambda state: shrink * min((apart(state, goal) for goal in goals), default=0)
