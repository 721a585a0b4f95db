"""A graph from a table whose header names the columns from, to and cost."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypeAlias

from ..guards import caution
from ..words import did_you_mean, listed
from .edges import NUMBER, Costs, Edge, build, check_length, tidy

Row: TypeAlias = tuple[int, list[str]]  # its line, and its cells
Weight: TypeAlias = str | Literal[False] | None  # the cost's name; False counts steps

MAX_ABOVE_HEADER = 1000  # rows
COLUMNS = {
    "from": {"from", "source", "src", "start", "origin", "u", "node1", "city1", "tail"},
    "to": {"to", "target", "dst", "dest", "end", "destination", "v", "node2", "city2", "head"},
    "cost": {"cost", "weight", "distance", "dist", "length", "km", "miles", "time", "w"},
}
UNIT = re.compile(r"[^\W_]+[\W_]*(?:[(\[].*|(?:in\W)?(?:[^\W_]{1,3}|met\w+|mi\w+|hours|sec\w+))")
ONE_WAY = {"directed": True, "oneway": True}
ONE_WAY |= dict.fromkeys(["undirected", "mutual", "twoway", "both"], False)
DIRECTIONS = ("type", "direction", *ONE_WAY)  # the columns that may say what is one-way
YES = dict.fromkeys(["yes", "y", "true", "1"], True) | dict.fromkeys(
    ["no", "n", "false", "0"], False
)


def read_csv(text: str, directed: bool | None, weight: Weight) -> Costs | None:
    """The graph in the table, or None if the text has no header."""
    check_length(text)
    for delimiter in ",;\t|":
        rows, above = csv_rows(text, delimiter), list[Row]()
        for line, header in islice(rows, MAX_ABOVE_HEADER):
            if at := find_columns(header, weight):
                edges = csv_edges(rows, header, at, directed, is_guess=weight is None)
                costs = build(edges, semicolons=delimiter == ";")
                for skipped, row in above:
                    ends = [tidy(row[i]) for i in at[:2] if i < len(row)]
                    if len(ends) == 2 and all(ends) and costs.keys() & ends:
                        caution(f"Line {skipped} is passed over: it stands above the header.")
                return costs
            above.append((line, header))
    return None


def csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(r"[^\n]+\n?|\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise ValueError(f"Line {reader.line_num} is not CSV: {error}.") from None


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def bare(name: str) -> str:
    """'oneway', for 'One-way'."""
    return "".join(words_of(name))


def find_columns(header: list[str], weight: Weight) -> list[int]:
    """Where from, to and (if there is one) the cost stand, or nothing if this is no header."""
    found: dict[str, list[int]] = {}
    for role, names in COLUMNS.items():
        exact = [i for i, cell in enumerate(header) if bare(cell) in names]
        found[role] = exact or [i for i, it in enumerate(header) if names & {*words_of(it)[:1]}]
    if not (found["from"] and found["to"]):
        return []
    unused = [it for i, it in enumerate(header) if it and i not in found["from"] + found["to"]]
    others = [it for it in unused if bare(it) not in ("id", *DIRECTIONS)]
    if weight is not None:
        found["cost"] = [i for i, it in enumerate(header) if it.lower() == str(weight).lower()]
    elif len(others) == 1 and NUMBER.fullmatch(others[0]):
        return []  # an edge from u to v
    for role, places in found.items():
        if len(places) > 1:
            names_found = listed([repr(header[i]) for i in places])
            remedy = "Choose one with weight=." if role == "cost" else "Rename all but one."
            raise ValueError(f"The columns {names_found} could each be '{role}'. {remedy}")
    if not found["cost"] and (others or weight) and weight is not False:
        raise ValueError(
            f"No column is called {weight or 'cost'!r}. Rename one, or name it with weight=; "
            "weight=False counts steps."
            + (did_you_mean(weight or "cost", others) or f" The header has {', '.join(header)}.")
        )
    return found["from"] + found["to"] + found["cost"]


def csv_edges(
    rows: Iterator[Row], header: list[str], at: list[int], directed: bool | None, is_guess: bool
) -> list[Edge]:
    """The edge in each row. Unless the caller says what is `directed`, a column may."""
    width = 1 + max(i for i, name in enumerate(header) if name)
    ways = [i for i, it in enumerate(header) if bare(it) in DIRECTIONS]
    edges, shifted, some_fit = list[Edge](), 0, False
    kinds: dict[int, dict[str, int]] = {i: {} for i in ways}  # each value, with its first line
    for line, row in rows:
        if not any(row) or row == header:
            continue
        some_fit |= len(row) == len(header)
        if at[2:] and len(row) > len(header) and row[at[2] + 1].isdigit():
            shifted = shifted or line  # a decimal comma has pushed an empty cell off the end
        if any(row[width:]) or (shifted and some_fit):
            raise ValueError(
                f"Line {shifted or line} has more cells than the header. "
                "Put quotes around a value with a comma."
            )
        row += [""] * (len(header) - len(row))
        if at[2:] and is_guess and not edges:
            check_is_cost(header, row, at)
        one_way = directed or (
            directed is None and any(says_one_way(line, header[i], row[i]) for i in ways)
        )
        for i in ways:
            kinds[i].setdefault(row[i], line)
        cost = row[at[2]] if at[2:] else None
        edges.append(Edge(line, tidy(row[at[0]]), tidy(row[at[1]]), cost, one_way))
    if directed is None:
        check_symmetric([edge for edge in edges if not edge.one_way])
        for i in ways:
            check_kinds(header[i], kinds[i])
    return edges


def check_is_cost(header: list[str], row: list[str], at: list[int]) -> None:
    """'time (min)' is a cost, but 'time_of_survey' only begins like one."""
    name = header[at[2]]
    if bare(name) in COLUMNS["cost"] or UNIT.fullmatch(name.lower()):
        return
    numeric = [header[i] for i, it in enumerate(row) if i not in at and NUMBER.fullmatch(it)]
    if rivals := [repr(it) for it in numeric if it and "id" not in words_of(it)]:
        raise ValueError(
            f"The columns {listed([repr(name), *rivals])} could each be 'cost'. "
            "Choose one with weight=."
        )
    caution(f"The column {name!r} is taken as the cost. Pass weight={name!r} if that is right.")


def says_one_way(line: int, column: str, cell: str) -> bool:
    """Gephi has a Type that is Directed, and a road map has a oneway that is yes."""
    if bare(column) not in ONE_WAY or not cell or bare(cell) in ONE_WAY:
        return ONE_WAY.get(bare(cell), False)
    if cell.lower() not in YES:
        raise ValueError(f"Line {line}: {column} is {cell!r}. Write yes or no, or pass directed=.")
    return YES[cell.lower()] == ONE_WAY[bare(column)]


def check_kinds(column: str, lines: dict[str, int]) -> None:
    """Among values such as Directed, another may be a slip."""
    others = [it for it in lines if bare(it) not in ONE_WAY]
    if bare(column) not in ONE_WAY and 0 < len(others) < len(lines):
        caution(f"Line {lines[others[0]]}: {column} is {others[0]!r}, so it goes both ways.")


def check_symmetric(edges: list[Edge]) -> None:
    """A list with another cost for the way back is not meant as two-way roads."""
    costs = {(edge.tail, edge.head): edge.cost for edge in edges}
    for line, tail, head, cost, _ in edges:
        if tail != head and costs.get((head, tail), cost) != cost:
            raise ValueError(
                f"Line {line}: {tail} to {head} and the way back have different costs. "
                "Pass directed=True for one-way edges, or directed=False for two-way roads."
            )
