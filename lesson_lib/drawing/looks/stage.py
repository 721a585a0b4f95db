"""The two things that a look gives: a map of the states, and a box for each state."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from ...problems.problem import State
from ...words import number, shortened
from ..backdrop import Painter
from ..film import Layer, Panel
from ..marks import SMALLEST, Box, Mark, Point, Text, badge, line, text_width

MAX_TILE = (130, 100)  # pixels, at the scale 1
BEND = 12  # pixels by which an edge bows out, if the way back has another cost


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
    bent: Collection[tuple[State, State]] = ()  # the edges that bow out, each to its right
    _links: dict[tuple[str, State, State], Mark] = field(default_factory=dict, init=False)

    FINE = 6.5

    @property
    def coarse(self) -> bool:
        return self.token < self.FINE

    def panel(self, size: Point) -> Panel:
        """A new panel, with the backdrop under it and the labels on top."""
        panel = Panel(size, self.backdrop)
        panel.put(Layer.TOP, "labels", *self.labels)
        return panel

    def course(self, a: State, b: State) -> list[Point]:
        """The points along the edge from the rim of one token to the rim of the other."""
        here, there = complex(*self.place(a)), complex(*self.place(b))
        way = (there - here) / (abs(there - here) or 1)
        rim = self.token / 2 + 1
        points = [here + way * rim, there - way * rim]
        if (a, b) in self.bent:
            first, last = points
            bows = ((i / 12, BEND * (1 - 0.6 * (i / 6 - 1) ** 2) * way * 1j) for i in range(13))
            points = [first + (last - first) * share + bow for share, bow in bows]
        return [(z.real, z.imag) for z in points]

    def link(self, style: str, a: State, b: State) -> Mark:
        """A line that covers the edge from a to b."""
        if (style, a, b) not in self._links:  # a path is asked for in frame after frame
            self._links[style, a, b] = line(style, *self.course(a, b))
        return self._links[style, a, b]

    def route(self, path: Sequence[State]) -> list[Mark]:
        """A path, as a thick line."""
        if self.token >= 14:
            return [self.link("route", a, b) for a, b in pairwise(path)]
        if self.bent:
            return [self.link("thin-route", a, b) for a, b in pairwise(path)]
        return [line("thin-route", *map(self.place, path))] if len(path) > 1 else []

    def number(self, state: State, name: str, value: float) -> list[Mark]:
        """A number beside the token, or else inside it, with the digits that fit."""
        if self.number_at:
            text = written(name, value, 2)
            named = f"{name}={text}" if len(name) == 1 else text
            return [Text("name", self.number_at(state), named, 10)]
        for text in (written(name, value, decimals) for decimals in (2, 1, 0)):
            size = min(12, self.token * 0.55, self.token * 1.3 / len(text))
            if size >= 0.65 * SMALLEST:  # it may jut out of the token, but not as far as the next
                style = "text" if len(text) * SMALLEST * 0.7 < self.token else "jutting"
                return [Text(style, self.place(state), text, max(size, SMALLEST))]
        return []


def written(name: str, value: float, decimals: int) -> str:
    """A state's number in few characters: '×3' for visits, and '≈' before one that is rounded."""
    short = round(value, decimals)
    sign = "×" if name == "visits" else "" if number(short) == number(value) else "≈"
    return sign + number(short)


class Icon(NamedTuple):
    """How a state looks where it has no fixed place: its size, and its marks around a centre."""

    size: Point
    marks: Callable[[State, Point], list[Mark]]

    def framed(self, style: str, state: State, at: Point) -> list[Mark]:
        """The state in a box. A closed one has square corners, as its token has on a map."""
        return [
            Box(style, at, self.size, 1 if style.endswith("closed") else 9),
            *self.marks(state, at),
        ]

    def branch(self, style: str, parent: Point, child: Point) -> Mark:
        """A line from the foot of one box to the top of another."""
        half = self.size[1] / 2
        return line(style, (parent[0], parent[1] + half), (child[0], child[1] - half))

    def action(
        self, text: str, parent: Point, child: Point, room: float, across: bool
    ) -> list[Mark]:
        """The words for a branch, if they fit the room: beside its foot, or else `across` it."""
        size = 11 if len(text) == 1 else SMALLEST
        gap, width = child[1] - parent[1] - self.size[1], text_width(text, size) + 4
        x, y = child[0], child[1] - self.size[1] / 2 - 9
        if not text or gap < 13 or width > room:
            return []
        if width < room / 2:  # on the side that the branch does not come from
            side, anchor = (4, "start") if x > parent[0] + 1 else (-4, "end")
            return [Text("action", (x + side, y), text, size, anchor)]
        return [Text("action", (x, y), text, size)] if across or gap > 26 else []

    def badge(self, letter: str, at: Point) -> list[Mark]:
        """A sign on the box's top right corner."""
        return badge(letter, (at[0] + self.size[0] / 2 - 1, at[1] - self.size[1] / 2 - 1), 12)


def label_icon(name: Callable[[State], str], sample: Sequence[State], scale: float) -> Icon:
    """A state is its name, in a box that fits those of the sample."""
    size = 11 * min(scale, 1.5)
    most = min(round(22 * max(1, scale)), max(len(name(state)) for state in sample))
    return Icon(
        (max(22, text_width("x" * most, size) + 10), 2 * size),
        lambda state, at: [Text("text", at, shortened(name(state), most + 2), size)],
    )


def tile_icon(rows_of: Callable[[State], list[str]], sample: Sequence[State], scale: float) -> Icon:
    """A state is rows of monospace text. One that is too large for the box gets smaller type."""

    def extent(state: State) -> Point:
        """In units of the type's size."""
        widths = (sum(1 + (east_asian_width(c) == "W") for c in row) for row in rows_of(state))
        return 0.605 * max(1, *widths), 1.2 * len(rows_of(state))

    def marks(state: State, at: Point) -> list[Mark]:
        across, down = extent(state)
        size = min(font, width / across, height / down)
        left, top = at[0] - across * size / 2, at[1] - down * size / 2
        return [
            Text("tile", (left, top + 1.2 * size * (i + 0.5)), row, size, "start")
            for i, row in enumerate(rows_of(state))
        ]

    scale = min(scale, 2.5)
    columns, lines = map(max, zip(*map(extent, sample), strict=True))
    font = scale * min(11, MAX_TILE[0] / columns, MAX_TILE[1] / lines)
    width, height = columns * font, lines * font
    return Icon((max(22, width + 12), height + 10), marks)
