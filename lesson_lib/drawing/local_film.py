"""From traces of a local search to a film: the landscape, over curves of value and temperature."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean

from ..problems.landscapes import Landscape, LineFit, check_landscape
from ..problems.problem import State
from ..problems.words import counted, shortened
from ..recording.local_narration import end_sentence, line_sentence, step_sentence
from ..recording.local_recorder import MAX_LINE_STEPS
from ..recording.local_trace import LocalTrace, Pause, Step, Visit, figure
from .film import (
    BY_LINE,
    BY_STEP,
    LABELS,
    LINKS,
    ROUTE,
    TOKENS,
    TOP,
    Caption,
    Film,
    Panel,
    size_for,
)
from .landscapes import MapView, View, scaled, view_for
from .legend import legend
from .listing import Listing
from .marks import Box, Mark, Point, Text, line, token
from .search_film import Grouping

CHART = 84  # pixels, the height of the curves
MAX_FRAMES = 400


class Chart:
    """Values over the steps of a run. What is still to come lies under a veil."""

    def __init__(self, title: str, series: Mapping[str, list[float]], corner: Point, width: float):
        self.left, self.right, self.top = corner[0] + 46, corner[0] + width - 10, corner[1] + 18
        self.bottom, self.last = corner[1] + CHART - 8, max(map(len, series.values())) - 1
        known = [it for values in series.values() for it in values if math.isfinite(it)] or [0]
        self.low, self.high = min(known + [0] * (title == "temperature T")), max(known)
        self.marks: list[Mark] = [
            Text("note", (self.left, corner[1] + 7), title, 10, "start"),
            Text("note", (self.left - 5, self.top + 2), brief(self.high), 9, "end"),
            Text("note", (self.left - 5, self.bottom - 2), brief(self.low), 9, "end"),
        ]
        for style, values in series.items():
            steps = [*range(0, self.last, 1 + self.last // 600), self.last]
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
    return f"{value:.0f}" if abs(value) >= 100 else figure(value)


def charts_for(landscape: Landscape, steps: Sequence[Step], size: Point) -> list[Chart]:
    """The value, and beside it the temperature if there is one."""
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


def crowd_on_map(view: MapView, step: Step) -> list[Mark]:
    """Every member in its place, larger where several stand together; and one family."""
    crowd = Counter(view.place(member.state) for member in step.population)
    marks: list[Mark] = [
        Box("member", at, (width, width), width / 2)
        for at, count in crowd.most_common()
        for width in [6 + 5 * math.sqrt(count)]
    ]
    if step.family:
        a, b, child = (view.place(state) for state in step.family[:3])
        marks += line("link", a, child, b), token("disk", a, 9), token("disk", b, 9)
        marks.append(token("frontier", child, 11))
    return marks


def crowd_in_rows(view: View, step: Step) -> list[Mark]:
    """The best members as thumbnails, and under them one family."""
    (width, height), marks = view.size, list[Mark]()
    pitch, side = height * 0.21, min(height * 0.35, width / 5.3)
    if type(view) is View:  # states are written out, which takes more room
        pitch = side = width / 4.3
    columns, rise = int(width // pitch), height * 0.26
    for i, (state, value) in enumerate(step.population[: 2 * columns]):
        x, y = (i % columns + 0.5) * width / columns, (i // columns + 0.45) * rise
        marks += view.small(state, state, (x, y), pitch - 6)
        marks.append(Text("note", (x, y + rise / 2 - 3), figure(value), 9))
    names = ("first parent", "second parent", "child", "after mutation")
    for i, (name, state) in enumerate(zip(names, step.family, strict=False)):
        x = (i + 0.5) * width / 4
        marks += view.small(state, step.family[0], (x, height * 0.745), side)
        marks.append(Text("text", (x, height * 0.96), name, min(10, width / 40)))
        marks += [Text("bold", (i * width / 4, height * 0.745), " +→→"[i], 14)] * bool(i)
    return marks


class Scene:
    """A trace, and the panel that it is drawn on."""

    def __init__(self, trace: LocalTrace, size: Point) -> None:
        self.trace, self.steps, self.view = trace, trace.steps, view_for(trace.problem, size)
        self.breeds = any(step.population for step in self.steps)
        in_rows = self.breeds and not isinstance(self.view, MapView)
        self.panel = Panel((size[0], size[1] + CHART), None if in_rows else self.view.backdrop)
        self.charts = charts_for(trace.problem, self.steps, size)
        self.panel.put(LINKS, "charts", *(mark for chart in self.charts for mark in chart.marks))

    def place(self, here: Visit | None, other: Visit | None, tried: Sequence[Visit] = ()) -> None:
        """Show the run at a state, with the move that it weighs."""
        if here and not self.breeds:
            view, state = self.view, here.state
            move = view.candidate(state, other.state) if other else []
            self.panel.put(LABELS if view.move_on_top else ROUTE, "move", *move)
            self.panel.put(TOKENS, "here", *view.current(state))
            self.panel.put(LABELS, "tried", *view.neighbours(state, tried))

    def show(self, step: Step, number: int) -> None:
        view = self.view
        other = step.to or (step.offer if step.is_proposal else None)
        self.place(step.at, other, () if step.is_proposal else step.tried)
        if step.population:
            on_map = isinstance(view, MapView) and crowd_on_map(view, step)
            self.panel.put(TOKENS, "here", *(on_map or crowd_in_rows(view, step)))
        self.panel.put(TOP, "cursor", *(it for chart in self.charts for it in chart.cursor(number)))

    def shoot(self, grouping: Grouping, listing: Listing) -> None:
        """Cut all the frames."""
        trace, panel, landscape = self.trace, self.panel, self.trace.problem
        both = (BY_STEP, BY_LINE) if listing.rows else (BY_STEP,)
        number, counts, shown = -1, "", None
        ran = None
        for event in trace.events:
            if isinstance(event, Pause):
                ran = event.line
                if listing.rows:
                    if shown != (shown := (id(event.here), id(event.offer))):
                        self.place(event.here, event.offer)
                    sentence = line_sentence(landscape, event)
                    panel.cut(Caption(sentence, counts, row=listing.row(ran)), BY_LINE)
                continue
            number += 1
            if grouping.wants(number) or number == len(self.steps) - 1:
                watched = trace.lines_until is None or number <= trace.lines_until
                unit = "generation" if self.breeds else "step"
                counts, shown = (
                    f"{unit} {number:,}, {counted(event.evaluations, 'evaluation')}",
                    None,
                )
                refused = event.is_proposal and not event.to  # no line did that
                row = listing.row(ran if watched and not refused else None)
                self.show(event, number)
                caption = Caption(step_sentence(landscape, event), counts, row=row)
                panel.cut(caption, *((BY_STEP,) if watched else both))
        last = self.steps[-1].after if self.steps else None
        self.place(Visit(trace.result.state, trace.result.value) if trace.result else last, None)
        failed = trace.error and trace.error.line
        row = listing.row(failed or (ran if trace.lines_until is None else None))
        panel.cut(
            Caption(end_sentence(trace, last), counts, row=row, alarm=bool(trace.error)), *both
        )

    def legend(self) -> dict[str, str]:
        if not self.breeds:
            return self.view.key
        if isinstance(self.view, MapView):
            return {"member": "the population", "disk": "two parents", "frontier": "their child"}
        return {"text": "Top: the best members, and their values."} | (
            {} if type(self.view) is View else {"other": "differs from the first parent"}
        )


def local_film(traces: Mapping[str, LocalTrace]) -> Film:
    """One panel for each trace, in step with each other. A single one also gets its source."""
    width, height = size_for(len(traces))
    scenes = [Scene(trace, (width, min(height, 250))) for trace in traces.values()]
    alone, first = len(scenes) == 1, scenes[0].trace
    longest = max(len(scene.steps) for scene in scenes) - 1
    stride = math.ceil((longest - MAX_LINE_STEPS) / (MAX_FRAMES - MAX_LINE_STEPS))
    grouping, notes = Grouping(MAX_LINE_STEPS, max(1, stride)), []
    lines = [event.line for event in first.events if isinstance(event, Pause)]
    lines += [first.error.line] if first.error and first.error.line else []
    listing = Listing(lines if alone else [])
    for title, scene in zip(traces, scenes, strict=True):
        scene.panel.title = "" if alone else shortened(title, 36)
        scene.shoot(grouping, listing)
    if stride > 1:
        thinned = f"after step {MAX_LINE_STEPS}, one in {stride:,} is shown"
        notes.append(f"The run has {longest:,} steps, so it is thinned: {thinned}.")
    if listing.rows and first.lines_until is not None:
        notes.append(f"Lines were recorded up to step {first.lines_until:,}.")
    if any(not scene.steps and not scene.trace.error for scene in scenes):
        notes.append("To see its steps, keep the current state in a variable named state.")
    return Film(
        [scene.panel for scene in scenes],
        "\n".join(f"{title}: {trace.error or trace.result}" for title, trace in traces.items()),
        legend(scenes[0].legend()),
        listing.rows,
        " ".join(notes),
        unit="generation" if scenes[0].breeds else "move",
    )


def draw_landscape(landscape: Landscape, state: State, *, caption: str = "") -> Film:
    """A picture of the landscape, with one of its states: by default, a random one."""
    check_landscape(landscape)
    state = landscape.random_state(Random(0)) if state is None else state
    value, panel = figure(landscape.value(state)), Panel((520, 250))
    view = view_for(landscape, panel.size)
    panel.backdrop = view.backdrop
    panel.put(TOKENS, "here", *view.current(state))
    panel.cut(Caption(caption, f"value {value}"))
    return Film([panel], f"{caption or type(landscape).__name__} (value {value})")
