"""A heuristic plotted against the true cost, for a space that is too large to draw."""

from matplotlib.axes import Axes

from .film import Film
from .marks import Point
from .plots import plot

CAPTION = (
    "A mark stands for all the states with those two numbers. "
    "None may lie above the line; nearer to it is better."
)


def plot_estimates(too_high: list[Point], others: list[Point], exact: bool) -> Film:
    """Each point is a cost to the goal and its h. If not `exact`, costs are upper bounds."""

    def paint(axes: Axes) -> None:
        top = max((cost for cost, _ in too_high + others), default=1)
        axes.plot([0, top], [0, top], marker="", label="h = h*")
        for label, marker, points in (("too high", "x", too_high), ("not too high", ".", others)):
            xs, ys = [x for x, _ in points], [y for _, y in points]
            axes.plot(xs, ys, marker=marker, linestyle="", label=label, rasterized=True)
        known = "h*, the true cost" if exact else "the lowest cost found"
        axes.set(xlabel=known, ylabel="h, the estimate")
        axes.legend(loc="upper left", fontsize=10)

    return plot(paint, "A plot of h against h*", CAPTION)
