"""Times are compared only within one run, as ratios of medians."""

import gc
from statistics import median
from time import perf_counter

from matplotlib import pyplot

from lesson_lib.drawing.marks import paint_all, pixel_axes


def medians(*works, rounds=7):
    """The median seconds of each, taking turns, after one round to warm up."""
    times = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            gc.collect()
            began = perf_counter()
            work()
            taken.append(perf_counter() - began)
    return [median(taken[1:]) for taken in times]


def report(what, ours, theirs, target):
    verdict = "met" if ours / theirs <= target else "MISSED"
    print(f"\n{what}: {ours:.4g} / {theirs:.4g} = {ours / theirs:.2f} (target {target}, {verdict})")


def with_pyplot(panel, step):
    """The picture of a step alone, with no words or legend, on a new pyplot figure."""
    figure = pyplot.figure(figsize=(panel.size[0] / 72, panel.size[1] / 72), dpi=72)
    axes = pixel_axes(figure, (0, 0), panel.size)
    panel.backdrop(axes)
    paint_all(axes, panel.marks(panel.frame(step)))
    return figure
