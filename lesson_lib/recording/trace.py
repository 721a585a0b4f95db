"""What a run leaves behind."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..algorithms.result import Result
from ..problems.problem import Problem, State
from .events import Event, Expanded, Tested
from .open_closed import open_and_closed
from .table import Table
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
