"""The OPEN and CLOSED table of a search, as it is written by hand for homework."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from ..problems.words import number
from .replay import Replay, Waiting
from .table import Table

if TYPE_CHECKING:
    from .trace import Trace

MAX_LISTED = 40  # states in one cell


def open_and_closed(trace: "Trace", most: int) -> Table:
    """One row for each step of the player."""
    replay, label = Replay(trace), trace.problem.label
    rows: list[list[str]] = []
    orders = set()
    for moment in replay:
        if moment == "line" or (moment == "end" and not replay.solution):
            continue
        if len(rows) > most:
            rows.append(["…", "", f"only the first {most} steps are listed", ""])
            break
        taken = label(replay.current.state) if replay.current else ""
        if replay.limit is not None and taken:
            taken += f", limit {number(replay.limit)}"
        if moment == "end":
            taken += " (goal)"
        waiting = joined(map(with_priority, replay.frontier()))
        rows.append([str(len(rows)), taken, waiting, joined(map(label, replay.closed))])
        if waiting:
            orders.add(replay.listing_order)
    order = orders.pop() if len(orders) == 1 else ""
    return Table(["Step", "Taken", f"OPEN, {order}" if order else "OPEN", "CLOSED"], rows)


def with_priority(item: Waiting) -> str:
    """'Sibiu (393)'. An entry of a student's own shows its priority by itself."""
    if item.entry and item.entry.why and item.entry.priority is not None:
        return f"{item.name} ({number(item.entry.priority)})"
    return item.name


def joined(names: Iterable[str]) -> str:
    """The names, up to a length that a table can hold."""
    first = list(islice(names, MAX_LISTED + 1))
    return ", ".join(first if len(first) <= MAX_LISTED else [*first[:-1], "…"])
