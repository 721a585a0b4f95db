"""What a run leaves behind."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..algorithms.result import Result
from ..problems.problem import Move, Problem, State
from .entries import Changed
from .tracer import Failure, Line

if TYPE_CHECKING:
    from .table import Table


class Tested(NamedTuple):
    """The function asked whether a state is a goal."""

    state: State
    is_goal: bool


class Expanded(NamedTuple):
    """The function asked for a state's successors, or for its actions."""

    state: State
    moves: tuple[Move, ...]


class Restarted(NamedTuple):
    """The function is at the start, with a new value in its local `limit`."""

    limit: float


class Unwatched:
    """From here on, lines and locals were not recorded."""


Event: TypeAlias = Line | Changed | Tested | Expanded | Restarted | Unwatched


@dataclass(repr=False)
class Trace:
    """The events of a run. `result` is None if it crashed or gave no valid path: see `error`."""

    name: str
    problem: Problem
    events: list[Event] = field(default_factory=list)
    estimates: dict[State, float] = field(default_factory=dict)  # what `problem.h` answered
    returned: object = None
    result: Result | None = None
    error: Failure | None = None

    @property
    def order(self) -> list[State]:
        """The states, as they were expanded."""
        return [event.state for event in self.events if isinstance(event, Expanded)]

    def table(self, rows: int = 200) -> "Table":
        """OPEN and CLOSED after each step, for at most so many steps."""
        from .table import open_and_closed  # it replays a Trace, so it imports this module

        return open_and_closed(self, rows)

    def __repr__(self) -> str:
        return f"{self.name}: {self.error or self.result}"
