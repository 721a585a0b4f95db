"""Graphs from text and files: a few typed lines, a CSV table, or GraphML."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import networkx as nx

from ..words import did_you_mean, listed, shortened
from .problem import Heuristic, State

MAX_EDGES = 500_000
COLUMNS = {
    "from": {"from", "source", "src", "start", "origin", "u", "node1", "city1", "tail"},
    "to": {"to", "target", "dst", "dest", "end", "destination", "v", "node2", "city2", "head"},
    "cost": {"cost", "weight", "distance", "dist", "length", "km", "miles", "time", "w"},
}
ARROW = re.compile(r"(<->|↔|->|→|--|–|—|\s-\s)")


class Edge(NamedTuple):
    """An edge as it was written. Its cost is None if the list gives no costs."""

    line: int
    tail: str
    head: str
    cost: str | None
    one_way: bool


def read_csv(text: str, directed: bool | None, weight: str | None) -> "nx.MultiDiGraph[str]":
    """The graph in a table whose header names the columns from, to and cost."""
    check_length(text)
    for delimiter in ",;\t|":
        rows = csv_rows(text, delimiter)
        for _, header in rows:
            if columns := find_columns(header, weight):
                edges = [
                    csv_edge(line, row, header, columns, bool(directed))
                    for line, row in rows
                    if any(row) and row != header
                ]
                if directed is None:
                    check_symmetric(edges)
                return build(edges, semicolons=delimiter == ";")
    raise ValueError("Found no header. Name the columns in a row above the edges: from,to,cost")


def csv_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise ValueError(f"Line {reader.line_num} is not CSV: {error}.") from None


def find_columns(header: list[str], weight: str | None) -> list[int]:
    """Where from, to and (if there is one) the cost stand, or nothing if this is no header."""
    found: dict[str, list[int]] = {}
    for role, names in COLUMNS.items():
        words = [re.findall(r"[^\W_]+", cell.lower()) for cell in header]
        exact = [i for i, word in enumerate(words) if "".join(word) in names]
        found[role] = exact or [i for i, word in enumerate(words) if set(word[:1]) & names]
    if not (found["from"] and found["to"]):
        return []
    others = [
        name for i, name in enumerate(header) if name and i not in found["from"] + found["to"]
    ]
    if weight is not None:
        found["cost"] = [i for i, name in enumerate(header) if name.lower() == weight.lower()]
    for role, places in found.items():
        if len(places) > 1:
            names_found = listed([repr(header[i]) for i in places])
            remedy = "Choose one with weight=." if role == "cost" else "Rename all but one."
            raise ValueError(f"The columns {names_found} could each be '{role}'. {remedy}")
    if not found["cost"] and (others or weight):
        raise ValueError(
            f"No column is called {weight or 'cost'!r}. Rename one, or name it with weight=."
            + did_you_mean(weight or "cost", others)
        )
    return found["from"] + found["to"] + found["cost"]


def csv_edge(line: int, row: list[str], header: list[str], at: list[int], one_way: bool) -> Edge:
    """The edge in a row of the table."""
    row = row + [""] * (len(header) - len(row))
    if any(row[max(i for i, name in enumerate(header) if name) + 1 :]):
        raise ValueError(
            f"Line {line} has more cells than the header. Put quotes around a value with a comma."
        )
    return Edge(line, row[at[0]], row[at[1]], row[at[2]] if at[2:] else None, one_way)


def check_symmetric(edges: list[Edge]) -> None:
    """A list with another cost for the way back is not meant as two-way roads."""
    costs = {(edge.tail, edge.head): edge.cost for edge in edges}
    for line, tail, head, cost, _ in edges:
        if tail != head and costs.get((head, tail), cost) != cost:
            raise ValueError(
                f"Line {line}: {tail} to {head} and the way back have different costs. "
                "Pass directed=True for one-way edges, or directed=False for two-way roads."
            )


def read_typed(text: str, directed: bool) -> tuple["nx.MultiDiGraph[str]", dict[str, float]]:
    """The graph and the h table in lines such as 'S -> A 2', 'A - B 3' and 'h: S=4, A=2'."""
    check_length(text)
    edges, h = [], dict[str, float]()
    for line, written in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        written = re.sub(r"(^|\s)#.*", "", " ".join(written.split()))
        if table := re.match(r"h ?:|(?=h ?\(.*=)", written, re.I):
            h |= typed_estimates(line, written[table.end() :])
        elif written:
            edges.append(typed_edge(line, written, directed))
    return build(edges, semicolons=False), h


def typed_estimates(line: int, written: str) -> dict[str, float]:
    """The values in 'S=4, A=2' or 'h(S) = 4 h(A) = 2'."""
    *pairs, rest = re.split(r"= ?((?:[^ ,;]|,(?=\d))*)[ ,;]*", written)
    if rest.strip():
        raise ValueError(f"Line {line}: cannot read {rest.strip()!r}. Write h: S=4, A=2")
    names = [re.sub(r"^[hH] ?\((.*)\)$", r"\1", tidy(name)) for name in pairs[::2]]
    values = zip(names, pairs[1::2], strict=True)
    return {name: read_number(line, text, f"h of {name}", False) for name, text in values}


def typed_edge(line: int, written: str, directed: bool) -> Edge:
    """The edge in a typed line. Names with spaces need an arrow or a dash between them."""
    parts = ARROW.split(written)
    if len(parts) == 1 and (dashed := re.fullmatch(r"(\w+)(-)(\w+(?::? [-\d.,]+)?)", written)):
        parts = list(dashed.groups())
    if len(parts) == 3:
        costed = re.fullmatch(r"(.*?[^ :,=])[ :,=]+(-?[\d.,]*\d)", parts[2].strip())
        head, cost = costed.groups() if costed else (parts[2], None)
        if not re.search("[,;]", parts[0] + head):
            return Edge(line, parts[0], head, cost, parts[1] in ("->", "→"))
    words = re.split(r"[,;] ?| ", written, maxsplit=2)
    if len(parts) == 1 and len(words) > 1 and not re.search("[<>←=]", written):
        return Edge(line, words[0], words[1], words[2] if words[2:] else None, directed)
    raise ValueError(
        f"Line {line}: cannot read {shortened(written, 40)!r}. Write one edge on each line: "
        "'S -> A 2' for one way, or 'S - A 2' for both ways."
    )


def build(edges: list[Edge], semicolons: bool) -> "nx.MultiDiGraph[str]":
    """The graph of the edges, where a two-way edge goes in once for each way."""
    if not edges:
        raise ValueError("There are no edges in this text.")
    written = [edge.cost for edge in edges if edge.cost is not None]
    marks = {mark[1] for it in written if (mark := re.search(r"([.,])(\d{1,2}|\d{4,})$", it))}
    commas = "," in marks or (semicolons and not marks)  # three digits after it prove nothing
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    spellings: dict[str, str] = {}
    for edge in edges:
        tail, head = tidy(edge.tail), tidy(edge.head)
        if not (tail and head):
            raise ValueError(
                f"Line {edge.line} lacks a name at one end. Add it, or delete the line."
            )
        for name in (tail, head):
            if (first := spellings.setdefault(name.casefold(), name)) != name:
                raise ValueError(f"Line {edge.line}: {name!r} was {first!r} above. Spell it so.")
        what = f"the cost from {tail} to {head}"
        cost = read_number(edge.line, edge.cost or "", what, commas) if written else 1
        graph.add_edge(tail, head, weight=cost)
        if not edge.one_way:
            graph.add_edge(head, tail, weight=cost)
    return graph


def read_number(line: int, text: str, what: str, decimal_comma: bool) -> float:
    """A number that is 0 or more. 1,234 could be two numbers, so the rest of the file decides."""
    if not text:
        raise ValueError(f"Line {line}: {what} is missing.")
    if re.fullmatch(r"[1-9]\d{0,2}" + (r"\." if decimal_comma else ",") + r"\d{3}", text):
        raise ValueError(
            f"Line {line}: {what}, {text}, could be a decimal or have a thousands separator. "
            "Write thousands without a separator, and every decimal with a point."
        )
    if grouped := re.fullmatch(r"[1-9]\d{0,2}(?:([.,])\d{3})+(?!\1)[.,]\d+", text):
        text = text.replace(grouped[1], "")  # with both marks, the last is the decimal
    text = re.sub(r"(?<=\d)[\xa0\u202f](?=\d{3})", "", text)  # a spreadsheet's thousands
    if not re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        raise ValueError(
            f"Line {line}: {what} is {shortened(text, 40)!r}. "
            "Make it a plain number that is 0 or more, such as 12 or 2.5."
        )
    return int(text) if text.isdigit() else float(text.replace(",", "."))


def tidy(name: str) -> str:
    """One spelling for a name, however its accents and spaces were typed."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def check_length(text: str) -> None:
    """Refuse a list past the limit, before any work is spent on it."""
    if text.count("\n") > MAX_EDGES:
        raise ValueError(f"The list is over the limit of {MAX_EDGES:,} lines.")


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
