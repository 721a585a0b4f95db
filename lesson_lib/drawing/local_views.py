"""What a picture of a landscape must show. Register with `view_for` to give one its own look."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from matplotlib.axes import Axes

from ..problems.landscape import Landscape, method
from ..problems.problem import State
from ..problems.words import number, shortened
from ..recording.local_trace import Step, Visit
from .film import SIZE, Layer
from .marks import Box, Mark, Point, Text, line, token

LANDSCAPE_SIZE = (SIZE[0], 250)
FAMILY = {"first parent": "", "second parent": "+", "child": "→", "after mutation": "→"}


class View:
    """A landscape with no picture of its own: states are written out."""

    key = {"current": "current", "frontier": "candidate"}  # for the legend
    crowd_key = {"text": "Top: the best members, and their values."}
    move_layer = Layer.ROUTE  # where the candidate is drawn
    is_map = False

    def __init__(self, landscape: Any, size: Point) -> None:
        self.landscape, self.size = landscape, size
        self.label, self.middle = method(landscape, "label"), (size[0] / 2, size[1] / 2)

    def backdrop(self, axes: Axes) -> None:
        """Paint what never changes."""

    def current(self, state: State) -> list[Mark]:
        return self._written("current", state, 0.33)

    def candidate(self, state: State, other: State) -> list[Mark]:
        """The move from the state to the other."""
        return self._written("frontier", other, 0.67)

    def neighbours(self, state: State, tried: Sequence[Visit]) -> list[Mark]:
        return []

    def small(self, state: State, parent: State, at: Point, width: float) -> list[Mark]:
        """A thumbnail. What the state does not share with the parent stands out."""
        return [Text("text", at, shortened(self.label(state), int(width / 5.5)), 9)]

    def small_widths(self) -> tuple[float, float]:
        """The pixels for a thumbnail: among the best members, and in the family."""
        return self.size[0] / 4.3, self.size[0] / 4.3

    def crowd(self, step: Step) -> list[Mark]:
        """A generation: its best members as thumbnails, and under them one family."""
        (width, height), (pitch, side), marks = self.size, self.small_widths(), list[Mark]()
        columns, rise = int(width // pitch), height * 0.26
        for i, (state, value) in enumerate(step.population[: 2 * columns]):
            x, y = (i % columns + 0.5) * width / columns, (i // columns + 0.45) * rise
            marks += self.small(state, state, (x, y), pitch - 6)
            marks.append(Text("note", (x, y + rise / 2 - 3), number(value), 9))
        for i, (name, state) in enumerate(zip(FAMILY, step.family, strict=False)):
            x, y = (i + 0.5) * width / 4, height * 0.745
            marks += self.small(state, step.family[0], (x, y), side)
            marks.append(Text("text", (x, height * 0.96), name, min(10, width / 40)))
            marks.append(Text("bold", (i * width / 4, y), FAMILY[name], 14))
        return marks

    def _written(self, style: str, state: State, height: float) -> list[Mark]:
        at, text = (self.middle[0], self.size[1] * height), self.label(state)
        box = Box(style, at, (self.size[0] - 30, 32), 8)
        return [box, Text("text", at, shortened(text, int(self.size[0] / 9) - 5), 13)]


class BoardView(View):
    """Each state is a whole picture."""

    crowd_key = View.crowd_key | {"other": "differs from the first parent"}

    def small_widths(self) -> tuple[float, float]:
        width, height = self.size
        return height * 0.21, min(height * 0.35, width / 5.3)


class MapView(View):
    """Each state has a place."""

    crowd_key = {"member": "the population", "disk": "two parents", "frontier": "their child"}
    is_map = True
    width = 13.0  # of a token

    def place(self, state: State) -> Point:
        raise NotImplementedError

    def current(self, state: State) -> list[Mark]:
        return [token("current", self.place(state), self.width)]

    def candidate(self, state: State, other: State) -> list[Mark]:
        ends = self.place(state), self.place(other)
        return [line("link", *ends), token("frontier", ends[1], self.width)]

    def crowd(self, step: Step) -> list[Mark]:
        """Every member in its place, larger where several stand together; and one family."""
        crowd = Counter(self.place(member.state) for member in step.population).most_common()
        marks: list[Mark] = [token("member", at, 6 + 5 * math.sqrt(n)) for at, n in crowd]
        if step.family:
            a, b, child = (self.place(state) for state in step.family[:3])
            marks += line("link", a, child, b), token("disk", a, 9), token("disk", b, 9)
            marks.append(token("frontier", child, 11))
        return marks


@singledispatch
def view_for(landscape: Landscape, size: Point) -> View:
    return View(landscape, size)
