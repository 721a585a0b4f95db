"""What can be seen of a path search from outside."""

from typing import NamedTuple, TypeAlias

from ..problems.problem import Move, State
from .frontier_reader import Changed
from .tracer import Line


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
