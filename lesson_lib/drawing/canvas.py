"""matplotlib figures and axes that are measured in pixels."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .marks import Point
from .palette import PAPER


def blank_figure(size: Point) -> Figure:
    """A figure in which one point is one pixel. pyplot never hears of it, so it cannot pile up."""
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
