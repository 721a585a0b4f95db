"""Plays a trace's events back, and rebuilds the search tree that they imply."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ..problems.problem import Move, State
from ..words import shortened
from .events import Event, Expanded, Restarted, Unwatched
from .frontier_reader import UNKNOWN, Changed, Entry
from .inference import Rule, linking_rule, takes_one_by_one, turn_ends, turn_starts
from .tracer import Line

if TYPE_CHECKING:
    from .trace import Trace

Moment: TypeAlias = Literal["line", "turn", "end"]
Excuse: TypeAlias = Literal["closed", "over the limit", "unknown"]
Role: TypeAlias = Literal["current", "frontier", "closed", "dropped"]


@dataclass(eq=False, slots=True)
class Spot:
    """A node of the rebuilt tree: a state, reached one way."""

    state: State
    parent: "Spot | None" = None
    g: float = 0
    depth: int = 0
    entry: Entry | None = None  # how it stood in the frontier, if that was seen
    moves: tuple[Move, ...] | None = None  # None until it is expanded

    def lineage(self, most: int = -1) -> list["Spot"]:
        """The spots that lead to this one, and itself: all of them, or the last `most`."""
        spots = [self]
        while len(spots) != most and (parent := spots[-1].parent):
            spots.append(parent)
        return spots[::-1]


class Waiting(NamedTuple):
    """An item of the frontier. Its entry may be unseen, or hold no state that we know."""

    name: str
    entry: Entry | None
    spot: Spot | None


@dataclass
class Turn:
    """One step of the player: a state is taken, and its children join the frontier."""

    spot: Spot | None = None  # None before the first state is taken
    line: Line | None = None
    expanded: bool = False
    restarted: bool = False
    added: list[Spot] = field(default_factory=list)
    rerouted: list[tuple[Spot, Spot]] = field(default_factory=list)  # the old way, and the new
    dropped: list[Spot] = field(default_factory=list)


class Replay:
    """Iterate over it. At each moment that it yields, its attributes describe the search.

    While the function's own frontier was watched, `entries` holds it. The tree follows those
    entries if the function works through them one by one. Otherwise, whatever was discovered
    and not yet expanded is taken to be waiting.
    """

    def __init__(self, trace: "Trace") -> None:
        self.trace, self.problem = trace, trace.problem
        self.start = Spot(trace.problem.initial)
        self.spots = [self.start]  # in the order they appeared
        self.latest = {self.start.state: self.start}  # the spot that stands for each state
        self.waiting: dict[Spot, int] = {}  # for each, the turn in which it joined
        self.closed: dict[State, Spot] = {}
        self.visited: set[Spot] = set()
        self.visits: Counter[State] = Counter()  # over all passes
        self.changed = [self.start]  # whoever draws empties this list
        self.current: Spot | None = None
        self.skipped: list[tuple[Spot, Excuse]] = []  # taken in this turn, and left alone
        self.solution: list[Spot] = []
        self.turn, self.turns = Turn(), 0
        self.expanded = self.generated = 0
        self.limit: float | None = None
        self.passes: list[int] = []  # how many states each pass has visited
        self.line: Line | None = None
        self.news: list[Event] = []  # what that line did
        self.watching = True
        self.entries: list[Entry] | None = None
        self._copies: Counter[State] = Counter()
        self._tree: dict[tuple[Spot, State], Spot] = {}
        self._offered_by: dict[State, Spot] = {}
        self._spot_of: dict[Entry, Spot] = {}
        self._path: dict[State, None] = {}
        self._taken: Spot | None = None
        self._turn_is_open, self._restarted = True, False
        self._relinks: dict[State, tuple[Spot, Spot]] = {}  # that the frontier may never show
        if any(isinstance(event, Changed) for event in trace.events):
            self.entries = []
        self._follows_entries = self.entries is not None and takes_one_by_one(trace.events)
        if not self._follows_entries:
            self._enter(self.start)

    def __iter__(self) -> Iterator[Moment]:
        starts = turn_starts(self.trace.events)
        openers, ends = set(starts), turn_ends(self.trace.events, starts, self.start.state)
        for index, event in enumerate([*self.trace.events, Unwatched()]):
            if isinstance(event, Line | Unwatched) and self.watching and self.line:
                yield "line"
            if index in ends:
                self.current = self.turn.spot
                self._settle_relinks()
                yield "turn"
                self._turn_is_open, self.skipped = False, []
            if index < len(self.trace.events):
                self._apply(event, opens_turn=index in openers)
        self._finish()
        yield "end"

    def role(self, spot: Spot) -> Role:
        """What a node of the tree is now."""
        if spot is self.current:
            return "current"
        if spot in self.waiting:
            return "frontier"
        return "closed" if spot in self.visited else "dropped"

    def role_of_state(self, state: State) -> Role:
        """What a state is now, whichever way it was reached."""
        if self.current and self.current.state == state:
            return "current"
        if self._copies[state]:
            return "frontier"
        return "closed" if state in self.closed else "dropped"

    def frontier(self, backwards: bool = False) -> Iterator[Waiting]:
        """The frontier's items, from either end."""
        if self.entries is None:
            for spot in reversed(self.waiting) if backwards else self.waiting:
                yield Waiting(shortened(self.problem.label(spot.state), 60), None, spot)
        else:
            for entry in reversed(self.entries) if backwards else self.entries:
                known = self._spot_of.get(entry) or self.latest.get(entry.state)
                yield Waiting(entry.text, entry, known)

    @property
    def tells_order(self) -> bool:
        """Whether the frontier lists itself in the order of taking."""
        return bool(self.entries and self.entries[0].why)

    @property
    def listing_order(self) -> str:
        """What the order of `frontier` means, if anything."""
        if not self.entries:
            return ""
        return "next first" if self.tells_order else "as stored"

    @property
    def frontier_size(self) -> int:
        return len(self.waiting if self.entries is None else self.entries)

    @cached_property
    def _linking(self) -> Rule:
        return linking_rule(self.trace.events, self.trace.path)

    def _apply(self, event: Event, opens_turn: bool) -> None:
        if isinstance(event, Line):
            self.line, self.news = event, []
            return
        if self.watching:
            self.news.append(event)
        if isinstance(event, Changed):
            self._change(event)
        elif isinstance(event, Restarted):
            self._restart(event.limit)
        elif isinstance(event, Unwatched):
            self.watching = self._follows_entries = False
            self.entries = self.line = None
        elif opens_turn:
            spot = self._visit(event.state)
            if isinstance(event, Expanded):
                self._expand(spot, event.moves)

    def _change(self, change: Changed) -> None:
        assert self.entries is not None
        self.entries[change.span] = change.entries
        if not self._follows_entries:
            return
        gone = [self._spot_of[entry] for entry in change.removed if entry in self._spot_of]
        for spot in gone:
            self._leave(spot)
        if self._turn_is_open:
            self.turn.dropped += [spot for spot in gone if spot is not self.turn.spot]
        elif len(gone) == 1:
            self._skip_taken()
            self.current = self._taken = gone[0]
        for entry in change.added:
            if entry.state is not UNKNOWN:
                parent = self._offered_by.get(entry.state)
                anew = self.limit is not None and entry.state == self.start.state
                spot = self._child(parent, entry.state) if parent and not anew else self.start
                self._spot_of[entry], spot.entry = spot, entry
                self._relinks.pop(entry.state, None)
                self._admit(spot)

    def _skip_taken(self) -> None:
        """The function has moved on from the node that it took, without a look at it."""
        spot, self._taken = self._taken, None
        if spot is None:
            return
        h = self.trace.estimates.get(spot.state)
        if self.limit is not None and h is not None and spot.g + h > self.limit:
            self.skipped.append((spot, "over the limit"))
        else:
            self.skipped.append((spot, "closed" if spot.state in self.closed else "unknown"))

    def _restart(self, limit: float) -> None:
        if self._taken is not self.start:
            self._skip_taken()
        self.changed += self.visited
        self.closed, self.visited, self._restarted = {}, set(), bool(self.passes)
        self.limit = limit
        self.passes.append(0)
        if not self._follows_entries:
            for spot in list(self.waiting):
                self._leave(spot)
            self._enter(self.start)

    def _spot_for(self, state: State) -> Spot:
        """Which node of the tree the function has in hand, when it names this state."""
        if self._taken and self._taken.state == state:
            return self._taken
        if self._copies[state]:
            latest = self.latest[state]
            spots = reversed(self.waiting)
            return latest if latest in self.waiting else next(s for s in spots if s.state == state)
        known = self.latest.get(state)
        if known and known not in self.visited:
            return known
        return self._child(self._offered_by.get(state, self.start), state)

    def _visit(self, state: State) -> Spot:
        spot = self._spot_for(state)
        if not self._follows_entries:
            self._leave(spot)
        if self.limit is not None:
            self.passes[-1] += 1
            self.visits[state] += 1
            while len(self._path) > spot.depth:
                self._path.popitem()
            self._path[state] = None
            while not self._follows_entries and self.waiting:  # backing up forgets the deeper
                if (last := next(reversed(self.waiting))).depth <= spot.depth:
                    break
                self._leave(last)
        self.turn = Turn(spot, self.line, restarted=self._restarted)
        self.turns += 1
        self._turn_is_open, self._restarted, self._taken = True, False, None
        self.current = self.latest[state] = self.closed[state] = spot
        self.visited.add(spot)
        self.changed.append(spot)
        return spot

    def _expand(self, spot: Spot, moves: tuple[Move, ...]) -> None:
        spot.moves, self.turn.expanded = moves, True
        self.expanded += 1
        self.generated += len(moves)
        for _, state, cost in moves:
            self._offered_by[state] = spot
            if self.limit is None:
                self._discover(spot, state, spot.g + cost)
            elif not self._follows_entries and state not in self._path:
                self._admit(self._child(spot, state))

    def _discover(self, parent: Spot, state: State, g: float) -> None:
        """Infer what the function did with a child, where its frontier does not show that."""
        old = self.latest.get(state)
        if old is None and not self._follows_entries:
            self._admit(self._child(parent, state))
        if old is None or old not in self.waiting:
            return
        is_cheaper = g < old.g and self._linking == "cheapest"
        if not self._follows_entries:
            if is_cheaper or self._linking == "latest":
                self._reroute(old, self._child(parent, state))
        elif is_cheaper and old.entry and not (old.entry.numbers or old.entry.why):
            self._relinks[state] = old, self._child(parent, state)

    def _settle_relinks(self) -> None:
        """No new entry came for these cheaper ways, so the function noted them elsewhere."""
        for old, new in self._relinks.values():
            if old in self.waiting:
                self._reroute(old, new)
        self._relinks = {}

    def _child(self, parent: Spot, state: State) -> Spot:
        if (parent, state) not in self._tree:
            cost = min((c for _, child, c in parent.moves or () if child == state), default=0)
            self.spots.append(Spot(state, parent, parent.g + cost, parent.depth + 1))
            self._tree[parent, state] = self.spots[-1]
        return self._tree[parent, state]

    def _admit(self, spot: Spot) -> None:
        old = self.latest.get(spot.state)
        if not (self.turn.spot and spot.parent and spot.parent.state == self.turn.spot.state):
            self._enter(spot)  # no child of this turn: the start of a new pass, perhaps
            return
        replaced = old in self.turn.dropped
        if old and self.limit is None and (replaced or spot.g < old.g):
            self.turn.rerouted.append((old, spot))
        else:
            self.turn.added.append(spot)
        if old and replaced:
            self.turn.dropped.remove(old)
        self._enter(spot)

    def _reroute(self, old: Spot, new: Spot) -> None:
        self._leave(old)
        self._enter(new)
        self.turn.rerouted.append((old, new))
        if old.entry:
            self._spot_of[old.entry], new.entry = new, old.entry

    def _enter(self, spot: Spot) -> None:
        self._copies[spot.state] += spot not in self.waiting
        self.waiting.setdefault(spot, self.turns)
        self.latest[spot.state] = spot
        self.changed.append(spot)

    def _leave(self, spot: Spot) -> None:
        if spot in self.waiting:
            del self.waiting[spot]
            self._copies[spot.state] -= 1
            self.changed.append(spot)

    def _finish(self) -> None:
        result, path = self.trace.result, self.trace.path
        if path:
            self.solution = [self.start]
            for state in path[1:]:
                self.solution.append(self._child(self.solution[-1], state))
            self.current = self.latest[path[-1]] = self.solution[-1]
            if not self._follows_entries:
                self._leave(self.current)
            self.changed += self.solution
        elif result and result.status != "limit reached":
            self.current = None
