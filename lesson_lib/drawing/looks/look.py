"""How a kind of problem is pictured. A file that registers with these gives one its own look."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from itertools import pairwise
from typing import NamedTuple

from ...problems.problem import Problem, State
from ...words import number, shortened
from ..film import Layer, Painter, Panel
from ..marks import Box, Mark, Point, Text, badge, line, text_width


@dataclass
class Stage:
    """A map on which each state has a fixed place."""

    place: Callable[[State], Point]
    states: Callable[[], Sequence[State]]
    token: float  # the width of a state's token; under FINE, states are drawn as dots
    backdrop: Painter
    labels: Sequence[Mark] = ()  # drawn over everything
    number_at: Callable[[State], Point] | None = None  # if not in the middle of the token
    key: Mapping[str, str] = field(default_factory=dict)  # what the legend should add

    FINE = 6.5

    @property
    def coarse(self) -> bool:
        return self.token < self.FINE

    def panel(self, size: Point) -> Panel:
        """A new panel, with the backdrop under it and the labels on top."""
        panel = Panel(size, self.backdrop)
        panel.put(Layer.TOP, "labels", *self.labels)
        return panel

    def link(self, style: str, a: State, b: State) -> Mark:
        """A line from the rim of one token to the rim of the other."""
        here, there = complex(*self.place(a)), complex(*self.place(b))
        rim = (there - here) / (abs(there - here) or 1) * (self.token / 2 + 1)
        return line(style, *((z.real, z.imag) for z in (here + rim, there - rim)))

    def route(self, path: Sequence[State]) -> list[Mark]:
        """A path, as a thick line."""
        if self.token < 14 and len(path) > 1:
            return [line("thin-route", *map(self.place, path))]
        return [self.link("route", a, b) for a, b in pairwise(path)]

    def number(self, state: State, name: str, value: float) -> list[Mark]:
        """A number beside the token, or else inside it, with the digits that fit."""
        if self.number_at:
            text = written(name, value, 2)
            named = f"{name}={text}" if len(name) == 1 else text
            return [Text("name", self.number_at(state), named, 10)]
        for text in (written(name, value, 1), written(name, value, 0)):
            if (size := min(12, self.token * 0.55, self.token * 1.3 / len(text))) >= 6.5:
                return [Text("text", self.place(state), text, size)]
        return []


def written(name: str, value: float, decimals: int) -> str:
    """A state's number in few characters: '×3' for visits, and no decimals from 100 on."""
    text = number(round(value, decimals if value < 100 else 0))
    return f"×{text}" if name == "visits" else text


class Icon(NamedTuple):
    """How a state looks where it has no fixed place: its size, and its marks around a centre."""

    size: Point
    marks: Callable[[State, Point], list[Mark]]

    def framed(self, style: str, state: State, at: Point) -> list[Mark]:
        """The state in a box. A closed one has square corners, as its token has on a map."""
        return [Box(style, at, self.size, 1 if style == "closed" else 9), *self.marks(state, at)]

    def branch(self, style: str, parent: Point, child: Point) -> Mark:
        """A line from the foot of one box to the top of another."""
        half = self.size[1] / 2
        return line(style, (parent[0], parent[1] + half), (child[0], child[1] - half))

    def badge(self, letter: str, at: Point) -> list[Mark]:
        """A sign on the box's top right corner."""
        return badge(letter, (at[0] + self.size[0] / 2 - 1, at[1] - self.size[1] / 2 - 1), 12)


@singledispatch
def stage_for(problem: Problem, size: Point) -> Stage | None:
    """The problem's map. Without one, the player draws the search tree."""
    return None


@singledispatch
def icon_for(problem: Problem, sample: Sequence[State], scale: float = 1) -> Icon:
    """By default a state is its label, in a box that fits those of the sample."""
    if not isinstance(problem.label(problem.initial), str):
        raise TypeError("label(self, state) must return text. Put str(…) around what it returns.")
    size = 11 * min(scale, 1.5)
    most = min(round(22 * scale), max(len(problem.label(state)) for state in sample))
    return Icon(
        (max(22, text_width("x" * most, size) + 10), 2 * size),
        lambda state, at: [Text("text", at, shortened(problem.label(state), most + 2), size)],
    )
