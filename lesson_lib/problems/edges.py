"""What typed graphs and CSV tables share: edges as they were written, and their numbers."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..words import shortened

Costs: TypeAlias = dict[str, dict[str, float]]

MAX_EDGES = 500_000
NUMBER = re.compile(r"-?[\d.,]*\d")


class Edge(NamedTuple):
    """An edge as it was written. Its cost is None if the list gives no costs."""

    line: int
    tail: str
    head: str
    cost: str | None
    one_way: bool


def build(edges: Sequence[Edge], semicolons: bool = False) -> Costs:
    """For each state, its neighbours and the cheapest edge to each."""
    if not edges:
        raise ValueError("There are no edges in this text.")
    written = [edge.cost for edge in edges if edge.cost is not None]
    marks = {mark[1] for it in written if (mark := re.search(r"([.,])(\d{1,2}|\d{4,})$", it))}
    commas = "," in marks or (semicolons and not marks)  # three digits after it prove nothing
    costs: Costs = {}
    spellings: dict[str, str] = {}
    for line, tail, head, text, one_way in edges:
        if not (tail and head):
            raise ValueError(f"Line {line} lacks a name at one end. Add it, or delete the line.")
        for name in (tail, head):
            if (first := spellings.setdefault(name.casefold(), name)) != name:
                raise ValueError(f"Line {line}: {name!r} was {first!r} above. Spell it so.")
            costs.setdefault(name, {})
        what = f"the cost from {tail} to {head}"
        cost = read_number(line, text or "", what, commas) if written else 1
        for a, b in [(tail, head)] if one_way else [(tail, head), (head, tail)]:
            costs[a][b] = min(cost, costs[a].get(b, cost))
    return costs


def read_number(line: int, text: str, what: str, decimal_comma: bool = False) -> float:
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
