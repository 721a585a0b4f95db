"""How a kind of problem is pictured. A file that registers with these gives one its own look."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import NamedTuple

from ..problems.problem import Problem, State
from ..problems.words import shortened
from .film import Painter
from .marks import Mark, Point, Text, text_width


@dataclass
class Stage:
    """A map on which each state has a fixed place."""

    place: Callable[[State], Point]
    states: Callable[[], Sequence[State]]
    token: float  # the width of a state's token; under FINE, states are drawn as dots
    backdrop: Painter
    labels: Sequence[Mark] = ()  # drawn over everything
    number_at: Callable[[State], Point] | None = None  # if not in the middle of the token
    terrain: Sequence[str] = ()  # what the legend should add, such as 'mud'

    FINE = 6.5

    @property
    def coarse(self) -> bool:
        return self.token < self.FINE


class Icon(NamedTuple):
    """How a state looks where it has no fixed place: its size, and its marks around a centre."""

    size: Point
    marks: Callable[[State, Point], list[Mark]]


@singledispatch
def stage_for(problem: Problem, size: Point) -> Stage | None:
    """The problem's map. Without one, the player draws the search tree."""
    return None


@singledispatch
def icon_for(problem: Problem, sample: Sequence[State], scale: float = 1) -> Icon:
    """By default a state is its label, in a box that fits those of the sample."""
    size = 11 * min(scale, 1.5)
    most = min(round(22 * scale), max(len(problem.label(state)) for state in sample))
    return Icon(
        (max(22, text_width("x" * most, size) + 10), 2 * size),
        lambda state, at: [Text("text", at, shortened(problem.label(state), most + 2), size)],
    )
