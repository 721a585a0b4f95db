"""The course's palette, and the three kinds of mark that change from step to step.

A mark is placed in pixels, with y down. It can be written as SVG for the browser, and painted
by matplotlib for a still, so the two always agree.
"""

from html import escape
from typing import NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

Point: TypeAlias = tuple[float, float]

PAPER, INK, GREY, FAINT = "#fbfaf6", "#1d2330", "#6b7280", "#d9d6cc"
WALL, MUD, DARK_MUD, WATER = "#3c4352", "#cfa670", "#7a5222", "#9fd3e6"
BLUE, GOLD, ORANGE, PURPLE, GREEN, RED = (
    "#3572b0", "#8a6d00", "#e8701a", "#7b2d8b", "#1b7a4b", "#c0262d",
)  # fmt: skip
SERIES = (BLUE, ORANGE, PURPLE, GREEN, GOLD, RED, GREY)  # for the lines of a plot


class Style(NamedTuple):
    """How a mark looks. For text, `fill` is its colour and `stroke` the halo behind it."""

    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    dashed: bool = False
    bold: bool = False


STYLES = {
    "closed": Style("#a9cbeecc", BLUE, 1),
    "frontier": Style("#ffe37fe6", GOLD, 1.6, dashed=True),
    "current": Style("#ffab6b", INK, 3),
    "solution": Style("#e7c9f2cc", PURPLE, 2),
    "dropped": Style(PAPER, FAINT, 1),
    "plain": Style("#ffffff", GREY, 1),
    "wrong": Style("none", RED, 3, dashed=True),
    "wall": Style(WALL),
    "mud": Style(MUD),
    "badge": Style(GREEN),
    "disk": Style(BLUE, INK, 0.6),
    "link": Style(stroke=BLUE, width=2.5),
    "route": Style(stroke=PURPLE, width=6),
    "thin-route": Style(stroke=PURPLE, width=3),
    "rule": Style(stroke=GREY, width=1),
    "ripple": Style(stroke=DARK_MUD, width=1),
    "closed-dots": Style(stroke="#4a94e0a0", width=3.2),
    "frontier-rims": Style(stroke=INK, width=6),
    "frontier-dots": Style(stroke="#ffe37f", width=3.5),
    "attack": Style(stroke=RED, width=2.5),
    "new-road": Style(stroke=ORANGE, width=2.5),
    "old-road": Style(stroke=PAPER, width=3.5, dashed=True),
    "member": Style("#a9cbeecc", BLUE, 1),
    "other": Style(ORANGE, INK, 0.6),
    "curve": Style(stroke=BLUE, width=1.8),
    "heat": Style(stroke=ORANGE, width=1.8),
    "veil": Style(PAPER + "c8"),
    "text": Style(INK),
    "bold": Style(INK, bold=True),
    "note": Style(GREY),
    "name": Style(INK, PAPER, 3, bold=True),
    "cost": Style("#374151", PAPER, 6.5),
    "white": Style("#ffffff", bold=True),
}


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

    def paint(self, axes: Axes, order: int) -> None:
        (x, y), (w, h) = self.at, self.size
        shape = f"round,pad=0,rounding_size={self.corner}"
        patch: Patch = FancyBboxPatch((x - w / 2, y - h / 2), w, h, boxstyle=shape, zorder=order)
        if w == h == 2 * self.corner:  # matplotlib's round corners are not arcs
            patch = Circle(self.at, self.corner, zorder=order)
        add_patch(axes, patch, STYLES[self.style])


class Lines(NamedTuple):
    """Runs of joined points. A run of one point is a dot."""

    style: str
    runs: tuple[tuple[Point, ...], ...]

    def svg(self) -> str:
        runs = ("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in run) + "h.01" for run in self.runs)
        return f'<path class="s-{self.style}" d="{"".join(runs)}"/>'

    def paint(self, axes: Axes, order: int) -> None:
        runs = [[*run, (run[-1][0] + 0.01, run[-1][1])] for run in self.runs]
        codes = [Path.LINETO if i else Path.MOVETO for run in runs for i in range(len(run))]
        if codes:
            path = Path([point for run in runs for point in run], codes)
            add_patch(axes, PathPatch(path, zorder=order, snap=False), STYLES[self.style])


class Text(NamedTuple):
    """Words, shown just as they are. `anchor` is 'start', 'middle' or 'end'."""

    style: str
    at: Point
    text: str
    size: float = 11
    anchor: str = "middle"

    def svg(self) -> str:
        place = f'x="{self.at[0]:.1f}" y="{self.at[1] + 0.36 * self.size:.1f}"'
        font = f'font-size="{self.size:.1f}" text-anchor="{self.anchor}"'
        return f'<text class="s-{self.style}" {place} {font}>{escape(self.text)}</text>'

    def paint(self, axes: Axes, order: int) -> None:
        style = STYLES[self.style]
        halo = [withStroke(linewidth=style.width, foreground=style.stroke)] if style.width else []
        axes.text(
            self.at[0],
            self.at[1] + 0.36 * self.size,
            self.text,
            fontsize=self.size,
            color=style.fill,
            weight="bold" if style.bold else "normal",
            ha={"start": "left", "middle": "center", "end": "right"}[self.anchor],
            path_effects=halo,
            parse_math=False,
            zorder=order,
        )


Mark: TypeAlias = Box | Lines | Text


def add_patch(axes: Axes, patch: Patch, style: Style) -> None:
    """Put a patch on the axes, in a style of the palette."""
    patch.set(facecolor=style.fill, edgecolor=style.stroke, linewidth=style.width)
    patch.set(capstyle="butt" if style.dashed else "round", joinstyle="round")
    if style.dashed:
        patch.set_linestyle((0, (4 / style.width, 2.5 / style.width)))
    axes.add_artist(patch)


def style_sheet() -> str:
    """The palette as CSS."""
    return "".join(
        f".ll-player .s-{name}{{fill:{s.fill};stroke:{s.stroke};stroke-width:{s.width}"
        f"{';stroke-dasharray:4 2.5;stroke-linecap:butt' * s.dashed}"
        f"{';font-weight:bold' * s.bold}}}"
        for name, s in STYLES.items()
    )


def line(style: str, *points: Point) -> Lines:
    """One run of joined points."""
    return Lines(style, (points,))


def token(role: str, at: Point, width: float) -> Box:
    """A state in a role. Shape and outline tell the roles apart, as well as colour."""
    return Box(role, at, (width, width), 1 if role == "closed" else width / 2)


def text_width(text: str, size: float = 11) -> float:
    """Roughly how many pixels the text takes."""
    return len(text) * size * 0.6
