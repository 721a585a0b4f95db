"""From traces of a local search to a film: the landscape, over charts of value and temperature."""

from collections.abc import Mapping, Sequence

from ..problems.words import counted
from ..recording.local_narration import end_sentence, line_sentence, step_sentence
from ..recording.local_recorder import MAX_LINE_STEPS
from ..recording.local_trace import LocalTrace, Pause, Step, Visit
from ..recording.tracer import Line
from .charts import CHART_HEIGHT, charts_for
from .film import BY_LINE, BY_STEP, Caption, Film, Layer, Panel, size_for
from .listing import Listing
from .local_views import LANDSCAPE_SIZE, view_for
from .marks import Point
from .runs import Grouping, film_of_runs, listing_for

GROUPS = 300  # frames, for the steps past those whose lines are kept


class LocalScene:
    """A trace, and the panel that it is drawn on."""

    def __init__(self, trace: LocalTrace, size: Point) -> None:
        self.trace, self.steps, self.view = trace, trace.steps, view_for(trace.problem, size)
        self.breeds = any(step.population for step in self.steps)
        backdrop = self.view.backdrop if self.view.is_map or not self.breeds else None
        self.panel = Panel((size[0], size[1] + CHART_HEIGHT), backdrop)
        self.charts = charts_for(trace.problem, self.steps, size)
        self.panel.put(Layer.LINKS, "charts", *(it for chart in self.charts for it in chart.marks))
        self.placed: object = None

    def place(self, here: Visit | None, other: Visit | None, tried: Sequence[Visit] = ()) -> None:
        """Show the run at a state, with the move that it weighs."""
        placed = id(here), id(other), len(tried)  # most lines change nothing
        if here and not self.breeds and placed != self.placed:
            self.placed, view, state = placed, self.view, here.state
            move = view.candidate(state, other.state) if other else []
            self.panel.put(view.move_layer, "move", *move)
            self.panel.put(Layer.TOKENS, "here", *view.current(state))
            self.panel.put(Layer.LABELS, "tried", *view.neighbours(state, tried))

    def show(self, step: Step, count: int) -> None:
        if step.population:
            self.panel.put(Layer.TOKENS, "here", *self.view.crowd(step))
        elif step.is_proposal:
            self.place(step.at, step.to or step.offer)
        else:
            self.place(step.at, step.to, step.tried)
        cursors = (mark for chart in self.charts for mark in chart.cursor(count))
        self.panel.put(Layer.TOP, "cursor", *cursors)

    def shoot(self, grouping: Grouping, listing: Listing) -> None:
        """Cut all the frames."""
        trace, panel, landscape = self.trace, self.panel, self.trace.problem
        unit, count, totals = "generation" if self.breeds else "step", -1, ""
        ran: Line | None = None
        for event in trace.events:
            if isinstance(event, Pause):
                ran = event.line
                if listing.rows:
                    self.place(event.here, event.offer)
                    sentence = line_sentence(landscape, event)
                    panel.cut(Caption(sentence, totals, row=listing.row(ran)), BY_LINE)
                continue
            count += 1
            watched = trace.lines_until is None or count <= trace.lines_until
            if grouping.wants(count) or count == len(self.steps) - 1:
                totals = f"{counted(count, unit)}, {counted(event.evaluations, 'evaluation')}"
                refused = event.is_proposal and not event.to  # no line did that
                row = listing.row(ran if watched and not refused else None)
                self.show(event, count)
                modes = (BY_STEP,) if watched else listing.modes
                panel.cut(Caption(step_sentence(landscape, event), totals, row=row), *modes)
        self.end(totals, ran if trace.lines_until is None else None, listing)

    def end(self, totals: str, ran: Line | None, listing: Listing) -> None:
        """Cut the last frame, at the answer or at the failure."""
        result, error = self.trace.result, self.trace.error
        last = self.steps[-1].after if self.steps else None
        self.place(Visit(result.state, result.value) if result else last, None)
        row = listing.row(error.line if error and error.line else ran)
        caption = Caption(end_sentence(self.trace, last), totals, row=row, alarm=bool(error))
        self.panel.cut(caption, *listing.modes)


def local_film(traces: Mapping[str, LocalTrace]) -> Film:
    """One panel for each trace, in step with each other. A single one also gets its source."""
    width, height = size_for(len(traces))
    scenes = [LocalScene(it, (width, min(height, LANDSCAPE_SIZE[1]))) for it in traces.values()]
    first, longest = scenes[0], max(len(scene.steps) for scene in scenes) - 1
    grouping, listing = Grouping(longest, MAX_LINE_STEPS, GROUPS), listing_for(traces)
    for scene in scenes:
        scene.shoot(grouping, listing)

    notes = []
    if grouping.stride > 1:
        thinned = f"after step {MAX_LINE_STEPS}, one in {grouping.stride:,} is shown"
        notes.append(f"The run has {longest:,} steps, so it is thinned: {thinned}.")
    if listing.rows and first.trace.lines_until is not None:
        notes.append(f"Lines were recorded up to step {first.trace.lines_until:,}.")
    if any(not scene.steps and not scene.trace.error for scene in scenes):
        notes.append("To see its steps, keep the current state in a variable named state.")
    key, unit = (first.view.crowd_key, "generation") if first.breeds else (first.view.key, "move")
    return film_of_runs(traces, [scene.panel for scene in scenes], key, listing, notes, unit)
