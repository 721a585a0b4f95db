"""GraphML files: their places, names, costs and credit, and the straight-line h of a street map."""

import math
import re
import zlib
from collections.abc import Collection
from gzip import BadGzipFile
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx

from ..words import listed
from .edges import tidy
from .problem import Heuristic, State
from .read_csv import COLUMNS

EARTH_RADIUS = 6_371_009  # metres, the figure that OSMnx uses
OSM_CREDIT = "© OpenStreetMap contributors, ODbL 1.0, https://www.openstreetmap.org/copyright"
AMOUNT = re.compile(r"(\w+ ?[=:] ?)?-?[\d.,]*\d(e[-+]?\d+)?( ?[a-z]{1,3})?")


def read_graphml(path: Path, ends: Collection[State]) -> "nx.Graph[Any]":
    """The graph, with a `pos` on each node if the file has x and y."""
    try:
        graph: nx.Graph[Any] = nx.read_graphml(path)
        places = {n: (float(d["x"]), float(d["y"])) for n, d in graph.nodes.items() if "x" in d}
    except (EOFError, BadGzipFile, zlib.error):
        raise ValueError(
            f"{path.name} is a gzip file that is cut short or damaged. "
            "Download it again, or save the graph as a plain .graphml file."
        ) from None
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
            up = -y if "shape_type" in graph.nodes[node] else y  # yEd's y runs down
            pos = (x * squeeze if graph.graph["degrees"] else x, up)
            graph.nodes[node].update(x=x, y=y, pos=pos)
    return graph if all(end in graph for end in ends) else by_labels(graph)


def credit_of(problem: object) -> str:
    """Whose data it is: its graph's `credit`, or OpenStreetMap's for a graph that OSMnx made."""
    graph = getattr(problem, "__dict__", {}).get("graph")  # `problem.graph` might build one
    about = graph.graph if isinstance(graph, nx.Graph) else {}
    is_from_osm = str(about.get("created_with")).startswith("OSMnx")
    return str(about.get("credit", OSM_CREDIT if is_from_osm else "") or "")


def by_labels(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """yEd and Gephi number their nodes, and keep what the drawing shows in a label."""
    names = {node: tidy(str(it.get("label") or node)) for node, it in graph.nodes.items()}
    owners: dict[str, State] = {}
    for node, name in names.items():
        if (first := owners.setdefault(name, node)) != node:
            raise ValueError(
                f"The nodes {first!r} and {node!r} are both labelled {name!r}. "
                "Rename one, or give the start and the goal by their ids."
            )
    return nx.relabel_nodes(graph, names)


def edge_attributes(graph: "nx.Graph[Any]") -> set[str]:
    """The names that at least one edge has a value for."""
    return {name for *_, data in graph.edges(data=True) for name in data}


def likely_cost(names: Collection[str]) -> str | None:
    """The first of the usual names for a cost that is among these, in any case."""
    usual = ["length", "weight", "cost", "distance"]
    found = [it for word in usual for it in sorted(names, key=str) if str(it).lower() == word]
    return next((it for it in found if it in usual), found[0] if found else None)


def cost_attribute(graph: "nx.Graph[Any]") -> str | None:
    """What the edges of a file cost. None, if they have no numbers: then each costs 1."""
    if usual := likely_cost(edge_attributes(graph)):
        return usual
    values = ((name, it) for *_, data in graph.edges(data=True) for name, it in data.items())
    amounts = {name for name, it in values if it != 1 and AMOUNT.fullmatch(str(it).strip())}
    names = sorted(it for it in amounts if not re.search(r"(?i)id$|^key$", it))
    if len(names) == 1 and names[0].lower() in {"label", *COLUMNS["cost"]}:
        return names[0]
    if names:
        raise ValueError(
            f"The edges have numbers under {listed([repr(it) for it in names], most=8)}. "
            f"Say what the cost is, as in weight={names[0]!r}; weight=False counts steps."
        )
    return None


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
