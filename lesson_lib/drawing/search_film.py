"""From traces of a search to a film."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from ..problems.words import shortened
from ..recording import narration
from ..recording.replay import Replay
from ..recording.trace import Trace
from ..recording.tracer import Line
from ..recording.turns import turn_ends
from .film import BY_LINE, BY_STEP, Caption, Film, Panel, size_for
from .legend import legend
from .listing import Listing
from .map_views import CoarseView, FineView, staged
from .marks import Mark, Point
from .stage import stage_for
from .tree_view import TreeView

MAX_CHIPS = 12
# For each view: how many steps are shown one by one, and in how many groups the rest.
STEPS = {FineView: (1500, 100), TreeView: (300, 60), CoarseView: (0, 300)}


class Scene:
    """A trace's replay, and the view that draws it on a panel."""

    def __init__(
        self, trace: Trace, size: Point, tree: bool = False, numbered: bool = True
    ) -> None:
        self.replay, self.panel = Replay(trace), Panel(size)
        self.stage = None if tree else stage_for(trace.problem, size)
        self.view: FineView | CoarseView | TreeView
        if self.stage is None:
            self.view = TreeView(self.panel, trace, numbered)
        elif self.stage.coarse:
            self.view = CoarseView(staged(self.panel, self.stage), self.stage)
        else:
            self.view = FineView(staged(self.panel, self.stage), self.stage, numbered)

    def cut(self, caption: Caption, *modes: str) -> None:
        """Make a frame of the replay as it is now."""
        self.view.update(self.replay)
        self.replay.changed.clear()
        self.panel.cut(caption, *modes)

    def legend(self, numbered: bool = True) -> list[Mark]:
        limited = self.replay.limit is not None
        closed, path = ("forgotten", "path in memory") if limited else ("closed", "path")
        if isinstance(self.view, CoarseView):
            dots = {"frontier-dots": "frontier", "closed-dots": closed, "thin-route": "path"}
            return legend({"current": "current"} | dots)
        entries = {"current": "current", "frontier": "frontier", "closed": closed}
        if self.stage and not limited:
            entries["link"] = "parent"
        entries["route"] = path
        entries |= {terrain: terrain for terrain in (self.stage.terrain if self.stage else ())}
        if numbered and (name := self.view.number_name):
            entries["text"] = "×n: visits" if name == "visits" else f"number: {name}"
        return legend(entries)


@dataclass
class Grouping:
    """Which of a long run's turns get a frame."""

    singles: int
    stride: int

    def wants(self, turn: int) -> bool:
        return turn <= self.singles or (turn - self.singles) % self.stride == 0

    def __str__(self) -> str:
        since = f"After the first {self.singles:,}, steps" if self.singles else "Steps"
        return f"{since} are grouped, {self.stride:,} to one." if self.stride > 1 else ""


def search_film(traces: Mapping[str, Trace], tree: bool = False, lines: bool = True) -> Film:
    """One panel for each trace, in step with each other. A single one also gets its source."""
    scenes = [Scene(trace, size_for(len(traces)), tree) for trace in traces.values()]
    singles, groups = STEPS[type(scenes[0].view)]
    turns = max(len(turn_ends(trace)[0]) for trace in traces.values())
    grouping = Grouping(singles, max(1, -(-(turns - singles) // groups)))
    alone = len(scenes) == 1
    listing = Listing(lines_of(scenes[0].replay.trace) if alone and lines else [])
    notes = [str(grouping)]
    for title, scene in zip(traces, scenes, strict=True):
        scene.panel.title = "" if alone else shortened(title, 36)
        watched = shoot(scene, grouping, listing, alone)
    if alone and not scenes[0].replay.watching:
        notes.append(f"Lines and locals were recorded for the first {watched:,} expansions.")
    if isinstance(scenes[0].view, CoarseView):
        notes.append("The map is large, so states are drawn as dots.")
    names = {scene.view.number_name for scene in scenes}
    if len(names) > 1 and len(scenes) <= 3:
        for scene in scenes:
            scene.panel.title += f" (numbers: {name})" if (name := scene.view.number_name) else ""
    return Film(
        [scene.panel for scene in scenes],
        "\n".join(f"{title}: {trace.error or trace.result}" for title, trace in traces.items()),
        min(scenes, key=lambda scene: len(scene.replay.passes)).legend(len(names) == 1),
        listing.rows,
        " ".join(filter(None, notes)),
        unit="expansion" if scenes[0].replay.limit is None else "state",
    )


def lines_of(trace: Trace) -> list[Line]:
    """The lines that ran, and the one that failed."""
    failed = [trace.error.line] if trace.error and trace.error.line else []
    return [event for event in trace.events if isinstance(event, Line)] + failed


def shoot(scene: Scene, grouping: Grouping, listing: Listing, alone: bool) -> int:
    """Cut all the frames of a scene. Gives how many expansions had their lines recorded."""
    replay, error, watched = scene.replay, scene.replay.trace.error, 0
    both = (BY_STEP, BY_LINE) if listing.rows else (BY_STEP,)

    def cut(sentence: str, line: Line | None, *modes: str, alarm: bool = False) -> None:
        heading, listed = (narration.frontier_heading(replay), chips(replay)) if alone else ("", [])
        counts = narration.counts(replay)
        scene.cut(Caption(sentence, counts, heading, listed, listing.row(line), alarm), *modes)

    for moment in replay:
        watched = replay.expanded if replay.watching else watched
        if moment == "line" and listing.rows:
            cut(narration.line_sentence(replay), replay.line, BY_LINE)
        elif moment == "turn" and grouping.wants(replay.turns):
            modes = (BY_STEP,) if replay.watching else both
            cut(narration.turn_sentence(replay), replay.turn.line, *modes)
        elif moment == "end":
            line = error.line if error and error.line else replay.line
            cut(narration.end_sentence(replay), line, *both, alarm=bool(error))
    return watched


def chips(replay: Replay) -> list[tuple[str, str]]:
    """The frontier's first entries. If its order is unknown, the next may be at either end."""
    size = replay.frontier_size
    ordered = bool(replay.entries and replay.entries[0].why)
    tail = 0 if ordered or size <= MAX_CHIPS else 3
    head = 4 if tail else MAX_CHIPS
    pairs = [*islice(replay.frontier(), head), *[*islice(replay.frontier(-1), tail)][::-1]]
    shown = [
        (
            entry.text
            if entry
            else shortened(replay.problem.label(spot.state), 60)
            if spot
            else "",
            narration.numbers_of(replay, entry, spot),
        )
        for entry, spot in pairs
    ]
    if size > len(shown):
        shown.insert(head, (f"… {size - len(shown):,} more", ""))
    return shown
