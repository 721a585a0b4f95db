"""What a run leaves behind."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, TypeVar

from ..algorithms.node import Result
from ..problems.problem import Problem, State
from ..table import Table
from ..words import number
from .events import Event, Expanded, Tested
from .replay import Replay, Waiting
from .tracer import Failure, Line

Subject = TypeVar("Subject")
Ending = TypeVar("Ending")


@dataclass(repr=False)
class Recording(Generic[Subject, Ending]):
    """A run of any kind. `result` is None if it gave no valid answer: see `error`."""

    name: str
    problem: Subject
    returned: object = None
    result: Ending | None = None
    error: Failure | None = None

    @property
    def lines(self) -> list[Line]:
        """The lines that were seen to run."""
        raise NotImplementedError

    def table(self, rows: int = 200) -> Table:
        """A row for each step, up to so many."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{self.name}: {self.error or self.result}"


@dataclass(repr=False)
class Trace(Recording[Problem, Result]):
    """The events of a path search."""

    events: list[Event] = field(default_factory=list)
    estimates: dict[State, float] = field(default_factory=dict)  # what `problem.h` answered

    @property
    def order(self) -> list[State]:
        """The states, as they were expanded."""
        return [event.state for event in self.events if isinstance(event, Expanded)]

    @property
    def asked(self) -> list[Tested | Expanded]:
        """The goal tests and the expansions."""
        return [event for event in self.events if isinstance(event, Tested | Expanded)]

    @property
    def path(self) -> list[State]:
        """The solution, which is empty if there is none."""
        return (self.result and self.result.path) or []

    @property
    def lines(self) -> list[Line]:
        return [event for event in self.events if isinstance(event, Line)]

    def table(self, rows: int = 200) -> Table:
        """OPEN and CLOSED after each step, for at most so many steps."""
        return open_and_closed(self, rows)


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
