"""From traces of a search to a film."""

from collections.abc import Collection, Mapping
from contextlib import redirect_stdout
from io import StringIO
from itertools import islice

from ..algorithms.meter import seldom_collecting
from ..problems.problem import Move, State
from ..progress import working
from ..recording import narration
from ..recording.trace import Trace
from ..recording.tracer import Line, Tracer
from ..recording.tree import Pause, Tree, Turn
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
        met: dict[State, tuple[Move, ...]] = {}
        for spot in (spot for trace in traces for spot in trace.story.spots):
            met[spot.state] = spot.moves or met.get(spot.state, ())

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
    """A trace's story, and the view that draws it on a panel."""

    def __init__(self, trace: Trace, setting: Setting, numbered: bool = True) -> None:
        self.story, self.stage, look = trace.story, setting.stage, setting.look
        self.panel = self.stage.panel(look.size) if self.stage else Panel(look.size)
        self.view: FineView | CoarseView | TreeView
        if self.stage is None:
            self.view = TreeView(self.panel, trace, look, setting.is_small, numbered)
        elif self.stage.coarse:
            self.view = CoarseView(self.panel, self.stage)
        else:
            self.view = FineView(self.panel, self.stage, numbered)
        self.watched: int | None = None  # how many expansions had lines recorded, if not all

    def draw(self, tree: Tree) -> None:
        """Bring the panel up to date with the tree."""
        self.view.update(tree)
        tree.changed.clear()

    def cut(self, tree: Tree, caption: Caption, *modes: str) -> None:
        """Make a frame of the tree as it is now."""
        self.draw(tree)
        self.panel.cut(caption, *modes)

    def shoot(self, grouping: Grouping, listing: Listing, with_frontier: bool) -> None:
        """Cut all the frames."""
        story, error, watched = self.story, self.story.seen.error, 0
        told: tuple[str, list[tuple[str, str]], int | None] | None = None

        def cut(moment: Pause | Turn, said: str, line: Line | None, *modes: str) -> None:
            nonlocal told
            if told is None:  # most lines change nothing in the tree
                listed, second = chips(tree) if with_frontier else ([], None)
                told = narration.counts(tree), listed, second
                self.draw(tree)
            counts, listed, second = told
            heading = narration.frontier_heading(tree, moment) if with_frontier else ""
            since = moment.line.code if isinstance(moment, Pause) else BY_STEP
            pane = listing.pane.show(moment.variables or {}, since) if listing.rows else ()
            alarm = bool(error) and moment is story.ending
            caption = Caption(said, counts, heading, listed, listing.row(line), alarm, pane, second)
            self.panel.cut(caption, *modes)

        for moment, tree in story.play(grouping.wants):
            if moment.changes or isinstance(moment, Turn):
                told = None
            if tree.container.watched:
                watched = tree.tally.expanded
            if isinstance(moment, Pause):
                if listing.rows:
                    said = narration.line_sentence(story.seen.label, moment)
                    cut(moment, said, moment.line, BY_LINE)
            elif moment is story.ending:
                line = error.line if error and error.line else moment.line
                said = (
                    story.sentence(moment)
                    if with_frontier
                    else narration.outcome(story.seen, story.sentence(moment))
                )
                cut(moment, said, line, *listing.modes)
                self.watched = None if tree.container.watched else watched
            elif grouping.wants(tree.tally.turns):
                modes = (BY_STEP,) if tree.container.watched else listing.modes
                cut(moment, story.sentence(moment), moment.line, *modes)

    def key(self, numbered: bool = True) -> dict[str, str]:
        """The entries of the legend."""
        found, is_forest = self.story.found, any(spot.side for spot in self.story.spots)
        closed = "forgotten" if found.forgets else "closed" if found.has_closed else "expanded"
        path = "path in memory" if found.forgets else "call stack" if found.recurses else "path"
        waiting = "frontier" if found.frontiers else "discovered"
        if isinstance(self.view, CoarseView):
            dots = {"frontier-dots": waiting, "closed-dots": closed}
            dots |= {"second-closed-dots": "from the other end"} if is_forest else {}
            return {"current": "current"} | dots | {"thin-route": "path"}
        entries = {"current": "current", "frontier": waiting, "closed": closed}
        if is_forest:
            entries |= {"second-closed": "other end", "second-frontier": f"its {waiting}"}
        if self.stage and not (found.forgets or is_forest):
            entries["link"] = "parent" if found.frontiers and not self.watched else "found from"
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
    turns = max(scene.story.tally.turns for scene in scenes)
    grouping = Grouping(turns, *first.view.frames)
    listing = listing_for(traces) if lines else Listing([])
    with working(lambda: f"Drawing: {sum(len(it.panel.captions) for it in scenes):,} frames"):
        for scene in scenes:
            scene.shoot(grouping, listing, with_frontier=alone)

    notes = [setting.look.note, narration.conventions(traces.values())]
    if grouping.stride > 1:
        since = f"After the first {grouping.singles:,}, steps" if grouping.singles else "Steps"
        notes.append(f"{since} are grouped, {grouping.stride:,} to one.")
    if alone and first.watched is not None:
        first_part = f"the first {first.watched:,} expansions"
        notes.append(f"Lines, variables and the frontier were recorded for {first_part}.")
    if alone:
        notes.append(narration.unseen(first.story.found, first.story.moments))
    if any(
        it.result and (it.result.expanded or it.result.steps) and not it.story.tally.expanded
        for it in traces.values()
    ):
        notes.append("Only steps on the problem that the function was given can be shown.")
    if isinstance(first.view, CoarseView):
        notes.append("The map is large, so states are drawn as dots.")

    same_numbers = len({scene.view.number_name for scene in scenes}) == 1
    for scene in scenes:
        if scene.view.number_name and not same_numbers and len(scenes) <= 3:
            scene.panel.title = f"(numbers: {scene.view.number_name})"
    key = min(scenes, key=lambda scene: scene.story.found.forgets).key(same_numbers)
    unit = "state" if first.story.found.forgets else "expansion"
    film = film_of_runs(traces, [scene.panel for scene in scenes], key, listing, notes, unit)
    film.credit = setting.look.credit
    return film


def chips(tree: Tree) -> tuple[list[tuple[str, str]], int | None]:
    """The frontier's first items, and where those of a second begin.

    If its order is unknown, the next may be at either end.
    """
    size, items = narration.on_hand(tree)
    head, tail = (MAX_CHIPS, 0) if tree.container.tells_order or size <= MAX_CHIPS else (6, 5)
    last = list(islice(narration.on_hand(tree, backwards=True)[1], tail))
    chosen = [*islice(items, head), *reversed(last)]
    shown = [(name, narration.numbers_of(tree, entry, spot)) for name, entry, spot in chosen]
    if size > len(shown):
        shown.insert(head, (f"… {size - len(shown):,} more", ""))
    if len(tree.found.frontiers) < 2 or tree.container.entries is None:
        return shown, None
    first = tree.container.first
    return shown, first if first <= head else max(head + 1, len(shown) - (size - first))
