"""The kinds of mark that a picture is made of.

A mark is placed in pixels, with y down. It can be written as SVG for the browser, and painted
by matplotlib for a still, so the two always agree.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import BboxBase, Transform
from PIL import Image

from ..layout import Point as Point
from .flowing import encoded
from .palette import PAPER, STYLES
from .pen import Pen

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure
else:  # they take a fifth of a second to load, and most pictures need neither
    Axes = Figure = Any

SMALLEST = 10  # pixels: the size of type that is still easy to read
FITTED = ("text", "tile")  # styles that may be smaller, as they must stay inside a board or a tile


class Box(NamedTuple):
    """A rectangle around a centre. With corners of half its size, it is a circle."""

    style: str
    at: Point
    size: Point
    corner: float = 0

    def svg(self) -> str:
        (x, y), (w, h) = self.at, self.size
        place = f'x="{x - w / 2:.1f}" y="{y - h / 2:.1f}" width="{w:.1f}" height="{h:.1f}"'
        return f'<rect class="s-{self.style}" {place} rx="{self.corner:.1f}"/>'

    def draw(self, pen: Pen) -> None:
        shape = box_around_zero(*self.size, self.corner)
        pen.shape(Path(np.add(shape.vertices, self.at), shape.codes), STYLES[self.style], snap=True)


@lru_cache(maxsize=256)
def box_around_zero(width: float, height: float, corner: float) -> Path:
    if width == height == 2 * corner:  # matplotlib's round corners are not arcs
        return Path.circle(radius=corner)
    return BoxStyle.Round(0, corner)(-width / 2, -height / 2, width, height, 1)


@lru_cache(maxsize=64)
def run_form(points: int) -> str:
    """A run in an SVG path, with its numbers left open. One format is quicker than many."""
    return f"M{' '.join(['%.1f %.1f'] * points)}h.01"


class Lines(NamedTuple):
    """Runs of joined points. A run of one point is a dot."""

    style: str
    runs: tuple[tuple[Point, ...], ...]

    def svg(self) -> str:
        form = "".join(map(run_form, map(len, self.runs)))
        path = form % tuple(chain.from_iterable(chain.from_iterable(self.runs)))
        return f'<path class="s-{self.style}" d="{path}"/>'

    def draw(self, pen: Pen) -> None:
        runs = [(*run, (run[-1][0] + 0.01, run[-1][1])) for run in self.runs]
        if runs:
            points = np.fromiter(chain.from_iterable(chain.from_iterable(runs)), float)
            codes = np.full(len(points) // 2, Path.LINETO)
            codes[np.cumsum([0, *map(len, runs[:-1])])] = Path.MOVETO
            pen.shape(Path(points.reshape(-1, 2), codes), STYLES[self.style])


class Text(NamedTuple):
    """Words, shown just as they are. `anchor` is 'start', 'middle' or 'end'."""

    style: str
    at: Point
    text: str
    size: float = 11
    anchor: str = "middle"

    @property
    def font_size(self) -> float:
        return self.size if self.style in FITTED else max(self.size, SMALLEST)

    def svg(self) -> str:
        place = f'x="{self.at[0]:.1f}" y="{self.at[1] + 0.36 * self.font_size:.1f}"'
        font = f'font-size="{self.font_size:.1f}" text-anchor="{self.anchor}"'
        return f'<text class="s-{self.style}" {place} {font}>{escape(self.text)}</text>'

    def draw(self, pen: Pen) -> None:
        baseline = self.at[0], self.at[1] + 0.36 * self.font_size
        pen.write(self.text, baseline, self.font_size, self.anchor, self.style)


class Picture(NamedTuple):
    """An image, stretched over a rectangle."""

    image: Image.Image
    corner: Point
    size: Point

    def svg(self) -> str:
        place = 'x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"'.format(
            *self.corner, *self.size
        )
        look = 'preserveAspectRatio="none" style="image-rendering:pixelated"'
        return f'<image {place} {look} href="data:image/png;base64,{encoded(self.image)}"/>'

    def draw(self, pen: Pen) -> None:
        pen.picture(*self)


Mark: TypeAlias = Box | Lines | Text | Picture


class Painted(Artist):
    """Marks on a figure, each over those before it."""

    def __init__(self, marks: Iterable[Mark], pixels: Transform, clip: BboxBase) -> None:
        super().__init__()
        self.zorder = 10  # over all that matplotlib draws itself
        self.marks, self.pixels, self.clip = list(marks), pixels, clip

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: Any) -> None:
        pen = Pen(renderer, self.pixels, self.clip)
        for mark in self.marks:
            mark.draw(pen)


def svg(marks: Iterable[Mark]) -> str:
    return "".join(mark.svg() for mark in marks)


def line(style: str, *points: Point) -> Lines:
    """One run of joined points."""
    return Lines(style, (points,))


def token(role: str, at: Point, width: float) -> Box:
    """A state in a role. Shape and outline tell the roles apart, as well as colour."""
    return Box(role, at, (width, width), 1 if role.endswith("closed") else width / 2)


def dots(style: str, points: Iterable[Point]) -> Lines:
    """A dot at each point."""
    return Lines(style, tuple(zip(points)))


def badge(letter: str, at: Point, width: float = 14) -> list[Mark]:
    """The sign on a start or a goal."""
    return [Box("badge", at, (width, width), 3), Text("white", at, letter, width * 11 / 14)]


def paint_all(axes: Axes, marks: Iterable[Mark], order: int = 10) -> Artist:
    """Paint the marks over what matplotlib has drawn."""
    painted = Painted(marks, axes.transData, axes.bbox)
    painted.set_zorder(order)
    return axes.add_artist(painted)


def text_width(text: str, size: float) -> float:
    """Roughly how many pixels the text takes."""
    return len(text) * size * 0.6


def blank_figure(size: Point) -> Figure:
    """A figure in which one point is one pixel. pyplot never hears of it, so it cannot pile up."""
    from matplotlib.figure import Figure

    return Figure(figsize=(size[0] / 72, size[1] / 72), dpi=72, facecolor=PAPER)


def shares(corner: Point, size: Point, whole: Point) -> tuple[float, float, float, float]:
    """A rectangle of pixels as matplotlib wants it: left, bottom, width and height, from 0 to 1."""
    width, height = whole
    return corner[0] / width, 1 - (corner[1] + size[1]) / height, size[0] / width, size[1] / height


def pixel_axes(figure: Figure, corner: Point, size: Point) -> Axes:
    """Bare axes whose coordinates are pixels from their top left corner."""
    axes = figure.add_axes(shares(corner, size, tuple(figure.get_size_inches() * 72)))
    axes.set(xlim=(0, size[0]), ylim=(size[1], 0))
    axes.set_axis_off()
    return axes


LEGEND_WIDTH = 520  # pixels


def legend(entries: Mapping[str, str]) -> list[Mark]:
    """A row of samples. Each entry gives a style of the palette, and what it means here."""
    marks: list[Mark] = []
    x, y = 8.0, 12.0
    for style, meaning in entries.items():
        if style == "mud":
            ripple = line("ripple", *((x + 1 + 2 * i, y + (-1) ** i) for i in range(7)))
            marks += [Box(style, (x + 7, y), (14, 14)), ripple]
        elif style == "frontier-dots":
            marks += dots("frontier-rims", [(x + 7, y)]), dots(style, [(x + 7, y)])
        elif style.endswith("closed-dots"):
            marks.append(dots(style, [(x + 7, y)]))
        elif style == "other":
            marks.append(Box(style, (x + 7, y), (10, 10)))
        elif style == "text":
            x -= 11
        elif STYLES[style].fill == "none" and not STYLES[style].dashed:
            marks.append(line(style, (x + 2, y), (x + 12, y)))
        else:
            marks.append(token(style, (x + 7, y), 13))
        marks.append(Text("text", (x + 18, y), meaning, 10, "start"))
        x += 31 + text_width(meaning, 8.9)
    return marks
