"""Plots of what a random method does over many seeds."""

import math
from collections.abc import Callable, Iterable, Mapping
from statistics import median
from typing import Any

from matplotlib.axes import Axes

from ..problems.errors import check_count
from ..problems.words import number
from ..recording.table import Table
from .film import SIZE, Film
from .palette import INK
from .plots import plot


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 95 % interval for a rate. Unlike the simple one, it also holds near 0 and 1."""
    z2 = 1.96**2
    half = math.sqrt(z2 * (wins * (runs - wins) / runs + z2 / 4))
    return (wins + z2 / 2 - half) / (runs + z2), (wins + z2 / 2 + half) / (runs + z2)


def plot_rates(
    trials: Mapping[str, Callable[[Any, int], bool]],
    settings: Iterable[Any],
    name: str,
    *,
    seeds: int = 100,
    caption: str = "",
) -> Film:
    """How often each `trial(setting, seed)` succeeds. `name` says what the setting is."""
    check_count("seeds", seeds, 1)
    settings = list(settings)
    wins = {
        title: [sum(bool(trial(it, seed)) for seed in range(seeds)) for it in settings]
        for title, trial in trials.items()
    }

    def paint(axes: Axes) -> None:
        places = range(len(settings))
        for title, counts in wins.items():
            rates = [100 * count / seeds for count in counts]
            (curve,) = axes.plot(places, rates, label=title)
            low, high = ([100 * interval(it, seeds)[end] for it in counts] for end in (0, 1))
            axes.vlines(places, low, high, color=curve.get_color())
            for at, rate in enumerate(rates if len(wins) == 1 else ()):
                axes.annotate(f"{rate:.0f} %", (at, rate), (7, -12), textcoords="offset points")
        axes.set_xticks(places, [str(it) for it in settings])
        axes.set(xlabel=name, ylabel=f"% of {seeds:,} seeds that succeed", ylim=(-3, 120))
        axes.set_yticks(range(0, 101, 20))
        axes.set_xlim(-0.3, len(settings) - 0.6)
        axes.legend(loc="upper left", ncols=3, frameon=False, borderaxespad=0)

    rows = [
        [str(it), *(f"{100 * counts[i] / seeds:.0f} %" for counts in wins.values())]
        for i, it in enumerate(settings)
    ]
    return plot(paint, repr(Table([name, *wins], rows)), caption, (SIZE[0], 280))


def plot_spread(
    trials: Mapping[str, Callable[[int], float]], name: str, *, seeds: int = 20, caption: str = ""
) -> Film:
    """A dot for each `trial(seed)`, and a bar at their median. `name` says what they measure."""
    check_count("seeds", seeds, 1)
    found = {title: [trial(seed) for seed in range(seeds)] for title, trial in trials.items()}

    def paint(axes: Axes) -> None:
        for row, (title, values) in enumerate(found.items()):
            heights = [row + 0.5 * ((seed + 0.5) / seeds - 0.5) for seed in range(seeds)]
            axes.plot(values, heights, linestyle="none", alpha=0.8)
            axes.vlines(median(values), row - 0.33, row + 0.33, color=INK)
            axes.annotate(
                title,
                (0.01, row - 0.4),
                xycoords=("axes fraction", "data"),
                parse_math=False,
            )
        axes.set(xlabel=name, yticks=[], ylim=(len(found) - 0.5, -0.7))

    rows = [
        [title, *(number(pick(values)) for pick in (min, median, max))]
        for title, values in found.items()
    ]
    summary = repr(Table([name, "least", "median", "most"], rows))
    return plot(paint, summary, caption, (SIZE[0], 70 + 70 * len(found)))
