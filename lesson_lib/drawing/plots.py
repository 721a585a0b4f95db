"""Ordinary plots, in the course's look."""

from matplotlib.axes import Axes

from .canvas import shares
from .film import SIZE, Caption, Film, Painter, Panel
from .marks import Point
from .palette import FAINT, GREY, INK, PAPER, SERIES

MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":", "-", "--", "-.")


def plot(paint: Painter, summary: str, caption: str = "", size: Point = SIZE) -> Film:
    """A picture that `paint` draws on matplotlib axes. `summary` is the same in text.

    Successive lines differ in colour, marker and dashes.
    """

    def backdrop(page: Axes) -> None:
        axes = styled_axes(page, (62, 14), (size[0] - 78, size[1] - 58))
        paint(axes)
        key = axes.get_legend()
        for text in [axes.xaxis.label, axes.yaxis.label, *(key.get_texts() if key else ())]:
            text.set(parse_math=False, color=INK)  # a name with dollar signs is no formula

    panel = Panel(size, backdrop)
    panel.cut(Caption(caption))
    return Film([panel], summary)


def styled_axes(page: Axes, corner: Point, size: Point) -> Axes:
    """Axes on a backdrop, whose frame has this top left corner and size in pixels."""
    axes = page.inset_axes(shares(corner, size, (page.get_xlim()[1], page.get_ylim()[0])))
    axes.set(facecolor=PAPER, axisbelow=True)
    axes.set_prop_cycle(color=SERIES, marker=MARKERS, linestyle=DASHES, markersize=[4.5] * 7)
    axes.tick_params(which="both", labelsize=10, color=GREY, labelcolor=INK)
    axes.grid(color=FAINT, linewidth=0.6)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    return axes
