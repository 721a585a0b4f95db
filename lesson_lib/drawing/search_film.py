"""From traces of a search to a film."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import redirect_stdout
from io import StringIO
from itertools import islice

from ..algorithms.meter import seldom_collecting
from ..problems.problem import Move, State
from ..progress import working
from ..recording import captions, narration
from ..recording.adapting import NeedsAdapting
from ..recording.events import Expanded
from ..recording.replay import LineEnd
from ..recording.steps import StepRecord
from ..recording.trace import Trace
from ..recording.tracer import Line, Tracer
from ..recording.tree import SearchTree
from ..recording.variables import Scope
from .film import BY_LINE, BY_STEP, Caption, Film, Panel, size_for
from .looks import look_for
from .looks.graph import MAX_NAMED
from .looks.stage import Stage
from .run_film import Grouping, Listing, film_of_runs, listing_for
from .views import CoarseView, FineView, TreeView

MAX_CHIPS = 12


class Setting:
    """What some runs on one problem are played on: a stage, or else each its own tree."""

    def __init__(self, traces: Collection[Trace], tree: bool = False) -> None:
        self.look = look = look_for(next(iter(traces)).problem, size_for(len(traces)))
        look.is_wary = True
        met: dict[State, tuple[Move, ...]] = {look.problem.initial: ()}
        for trace in traces:
            for event in trace.events:
                if isinstance(event, Expanded):
                    met[event.state] = event.moves
                    for _, child, _ in event.moves:
                        met.setdefault(child, ())
            for state in trace.path:
                met.setdefault(state, ())

        def find() -> tuple[Stage | None, bool]:
            stage = None if tree else look.stage(met)
            return stage, bool(not stage and len(met) <= MAX_NAMED and look.small_space)

        # This asks about states that the runs never met, where a student's code may fail.
        with redirect_stdout(StringIO()):
            found, failure = Tracer().run(find)
        self.stage: Stage | None = None if failure else found[0]
        self.is_small: bool = not failure and found[1]
        if failure and not any(trace.error for trace in traces):
            look.note = f"Only the search tree is drawn, as the rest of the space fails. {failure}"


class Scene:
    """A trace's replay, and the view that draws it on a panel."""

    def __init__(self, trace: Trace, setting: Setting, numbered: bool = True) -> None:
        self.replay, self.stage, look = trace.replay, setting.stage, setting.look
        self.panel = self.stage.panel(look.size) if self.stage else Panel(look.size)
        self.view: FineView | CoarseView | TreeView
        if self.stage is None:
            self.view = TreeView(self.panel, trace, look, setting.is_small, numbered)
        elif self.stage.coarse:
            self.view = CoarseView(self.panel, self.stage)
        else:
            self.view = FineView(self.panel, self.stage, numbered)

    def draw(self, tree: SearchTree) -> None:
        """Bring the panel up to date with the tree."""
        self.view.update(tree)
        tree.changed.clear()

    def cut(self, tree: SearchTree, caption: Caption, *modes: str) -> None:
        """Make a frame of the tree as it is now."""
        self.draw(tree)
        self.panel.cut(caption, *modes)

    def shoot(self, grouping: Grouping, listing: Listing, with_frontier: bool) -> None:
        """Cut all the frames."""
        replay, error = self.replay, self.replay.seen.error
        needs_adapting = bool(error and isinstance(error.exception, NeedsAdapting))
        line: Line | None = None  # the last that ran
        scopes: Sequence[Scope] = ()  # and the variables that it left
        caption: Caption | None = None  # of the tree as it was last drawn

        def cut(said: str, marked: Line | None, shown: Sequence[Scope], *modes: str) -> None:
            nonlocal caption
            if caption is None or tree.changed or not isinstance(moment, LineEnd) or moment.news:
                listed, second = chips(tree) if with_frontier else ([], None)
                caption = Caption("", captions.counts(tree), chips=listed, second=second)
                self.draw(tree)
            since = moment.event.line.code if isinstance(moment, LineEnd) else BY_STEP
            is_alarming = moment is replay.ending or (moment is replay.opening and needs_adapting)
            caption = caption._replace(
                sentence=said,
                heading=captions.frontier_heading(tree, moment) if with_frontier else "",
                row=listing.row(marked),
                alarm=bool(error) and is_alarming,
                variables=listing.pane.show(shown, since) if listing.rows else (),
            )
            self.panel.cut(caption, *modes)

        for moment, tree in replay.play():
            if isinstance(moment, LineEnd):
                line, scopes = moment.event
                if listing.rows:
                    cut(narration.line_sentence(replay, moment), line, scopes, BY_LINE)
            elif moment is replay.ending:
                if replay.seen.watched_until is not None:
                    line, scopes = None, ()
                elif isinstance(moment, StepRecord) and moment.snapshot:
                    scopes = moment.snapshot.scopes
                line = error.line if error and error.line else line
                cut(narration.sentence(replay, moment), line, scopes, *listing.modes)
            elif not isinstance(moment, StepRecord):
                cut(narration.sentence(replay, moment), line, scopes, BY_STEP)
            elif grouping.wants(tree.tally.steps):
                modes = (BY_STEP,) if moment.snapshot else listing.modes
                marked = moment.line if moment.snapshot else None
                shown = replay.scopes_after(moment) if listing.rows else ()
                cut(narration.sentence(replay, moment), marked, shown, *modes)
            else:
                caption = None

    def key(self, numbered: bool = True) -> dict[str, str]:
        """The entries of the legend."""
        facts, is_forest = self.replay.facts, any(step.node.side for step in self.replay.steps)
        closed = "forgotten" if facts.forgets else "closed" if facts.has_closed else "expanded"
        path = "path in memory" if facts.forgets else "call stack" if facts.recurses else "path"
        waiting = "frontier" if facts.frontiers else "discovered"
        if isinstance(self.view, CoarseView):
            dots = {"frontier-dots": waiting, "closed-dots": closed}
            dots |= {"second-closed-dots": "from the other end"} if is_forest else {}
            return {"current": "current"} | dots | {"thin-route": "path"}
        entries = {"current": "current", "frontier": waiting, "closed": closed}
        if is_forest:
            entries |= {"second-closed": "other end", "second-frontier": f"its {waiting}"}
        if self.stage and not (facts.forgets or is_forest):
            is_seen = facts.frontiers and self.replay.seen.watched_until is None
            entries["link"] = "parent" if is_seen else "found from"
        entries["route"] = path
        if self.stage:
            entries |= self.stage.key
        if numbered and (name := self.view.number_name):
            entries["text"] = "×n: visits" if name == "visits" else f"number: {name}"
        return entries


@seldom_collecting
def search_film(traces: Mapping[str, Trace], tree: bool = False, lines: bool = True) -> Film:
    """One panel for each trace, in step with each other. A single one also gets its source."""
    setting = Setting(traces.values(), tree)
    scenes = [Scene(trace, setting) for trace in traces.values()]
    first, alone = scenes[0], len(scenes) == 1
    steps = max(len(it.replay.steps) - isinstance(it.replay.ending, StepRecord) for it in scenes)
    grouping = Grouping(steps, *first.view.frames)
    listing = listing_for(traces) if lines else Listing([])
    with working(lambda: f"Drawing: {sum(len(it.panel.captions) for it in scenes):,} frames"):
        for scene in scenes:
            scene.shoot(grouping, listing, with_frontier=alone)

    notes = [setting.look.note, captions.conventions(traces.values())]
    if grouping.stride > 1:
        since = f"After the first {grouping.singles:,}, steps" if grouping.singles else "Steps"
        notes.append(f"{since} are grouped, {grouping.stride:,} to one.")
    if alone:
        notes.append(captions.unseen(first.replay))
    notes += [trace.note for trace in traces.values()]
    if any(
        it.result and (it.result.expanded or it.result.steps) and not it.order
        for it in traces.values()
    ):
        notes.append("Only steps on the problem that the function was given can be shown.")
    if isinstance(first.view, CoarseView):
        notes.append("The map is large, so states are drawn as dots.")

    same_numbers = len({scene.view.number_name for scene in scenes}) == 1
    for scene in scenes:
        if scene.view.number_name and not same_numbers and len(scenes) <= 3:
            scene.panel.title = f"(numbers: {scene.view.number_name})"
    key = min(scenes, key=lambda scene: scene.replay.facts.forgets).key(same_numbers)
    unit = "state" if first.replay.facts.forgets else "expansion"
    film = film_of_runs(traces, [scene.panel for scene in scenes], key, listing, notes, unit)
    film.credit = setting.look.credit
    return film


def chips(tree: SearchTree) -> tuple[list[tuple[str, str]], int | None]:
    """The frontier's first items, and where those of a second begin.

    If its order is unknown, the next may be at either end.
    """
    size, items = captions.listed_items(tree)
    head, tail = (MAX_CHIPS, 0) if tree.tells_order or size <= MAX_CHIPS else (6, 5)
    last = list(islice(captions.listed_items(tree, backwards=True)[1], tail))
    chosen = [*islice(items, head), *reversed(last)]
    shown = [(name, captions.numbers_of(tree, entry, node)) for name, entry, node in chosen]
    if size > len(shown):
        shown.insert(head, (f"… {size - len(shown):,} more", ""))
    if len(tree.facts.frontiers) < 2 or tree.entries is None:
        return shown, None
    first = sum(entry.side == 0 for entry in tree.entries)
    return shown, first if first <= head else max(head + 1, len(shown) - (size - first))
