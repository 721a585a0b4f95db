"""What can be seen of a run from outside."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from ..algorithms.meter import Result
from ..algorithms.rules import COURSE, Rules
from ..problems.given import name_in
from ..problems.problem import Move, Problem, State
from ..table import Table
from .clues import Clues, Source
from .entries import Changed
from .tracer import Failure, Line
from .variables import Held

Subject = TypeVar("Subject")
Ending = TypeVar("Ending")


class Tested(NamedTuple):
    """The function asked whether a state is a goal."""

    state: State
    is_goal: bool
    clues: Clues | None = None


class Expanded(NamedTuple):
    """The function asked for a state's successors, or for its actions."""

    state: State
    moves: tuple[Move, ...]
    clues: Clues | None = None


class Looked(NamedTuple):
    """Copies of a function's variables, once a line of it has run."""

    variables: dict[str, Any]


class Unwatched:
    """From here on, lines and variables were not recorded."""


Asked: TypeAlias = Tested | Expanded
Event: TypeAlias = Line | Looked | Held | Changed | Asked | Unwatched


def watched(events: Iterable[Event]) -> Iterator[Event]:
    """The events for as long as lines and locals were recorded."""
    return takewhile(lambda event: not isinstance(event, Unwatched), events)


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
class Seen(Recording[Problem, Result]):
    """The events of a path search."""

    events: list[Event] = field(default_factory=list)
    estimates: dict[State, float] = field(default_factory=dict)  # what `problem.h` answered
    states: Container[State] = ()  # those met while lines were recorded
    state_count: int = 0  # how many were met in the whole run
    lists: Container[Source] = ()  # the variables that held a way as a list
    belied: Container[Source] = ()  # what held a way at some times, and no way at others
    rules: Rules = COURSE  # those that one of our loops was seen to run under

    def label(self, state: State) -> str:
        return name_in(self.problem, state)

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
