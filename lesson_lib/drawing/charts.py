"""The small charts under a local search: its value and its temperature, step by step."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from ..problems.landscape import Landscape
from ..problems.landscapes import LineFit
from ..problems.words import number
from ..recording.local_trace import Step
from .layout import scaled
from .marks import Box, Mark, Point, Text, line

CHART_HEIGHT = 84  # pixels


class Chart:
    """Series of values, each under the name of its style. What is to come lies under a veil."""

    def __init__(self, title: str, series: Mapping[str, list[float]], corner: Point, width: float):
        self.left, self.right, self.top = corner[0] + 46, corner[0] + width - 10, corner[1] + 18
        self.bottom, self.last = corner[1] + CHART_HEIGHT - 8, max(map(len, series.values())) - 1
        known = [it for values in series.values() for it in values if math.isfinite(it)] or [0]
        self.low, self.high = min(0, *known) if "heat" in series else min(known), max(known)
        self.marks: list[Mark] = [
            Text("note", (self.left, corner[1] + 7), title, 10, "start"),
            Text("note", (self.left - 5, self.top + 2), brief(self.high), 9, "end"),
            Text("note", (self.left - 5, self.bottom - 2), brief(self.low), 9, "end"),
        ]
        steps = [*range(0, self.last, 1 + self.last // 600), self.last]
        for style, values in series.items():
            self.marks.append(line(style, *(self.place(step, values[step]) for step in steps)))

    def place(self, step: int, value: float) -> Point:
        x = scaled(step, 0, self.last, self.left, self.right)
        return x, scaled(value, self.low, self.high, self.bottom, self.top)

    def cursor(self, step: int) -> list[Mark]:
        x, end = self.place(step, 0)[0], self.right + 2
        middle, height = (self.top + self.bottom) / 2, self.bottom - self.top + 4
        veil = Box("veil", ((x + end) / 2, middle), (end - x, height))
        return [veil, line("rule", (x, self.top), (x, self.bottom))]


def brief(value: float) -> str:
    """A number that fits beside a chart."""
    if abs(value) >= 1e5 or 0 < abs(value) < 0.001:
        return f"{value:.0e}"
    return number(round(value) if abs(value) >= 100 else value)


def charts_for(landscape: Landscape, steps: Sequence[Step], size: Point) -> list[Chart]:
    """The value, and beside it the temperature if there is one, under a picture of that size."""
    if not steps:
        return []
    values = [step.after.value for step in steps]
    titled = {"value": {"curve": values}}
    if isinstance(landscape, LineFit):
        titled = {"loss": {"curve": [-value for value in values]}}
    elif steps[0].population:
        means = [fmean(it.value for it in step.population or [step.at]) for step in steps]
        titled = {"best value (thick) and mean value (thin)": {"rule": means, "curve": values}}
    if heat := [step.T for step in steps if step.T is not None]:
        titled["temperature T"] = {"heat": heat[:1] * (len(steps) - len(heat)) + heat}
    width = size[0] / len(titled)
    return [
        Chart(title, series, (i * width, size[1]), width)
        for i, (title, series) in enumerate(titled.items())
    ]
