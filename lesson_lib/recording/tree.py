"""The search tree at one moment, and the moments that change it. Nothing here is worked out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeAlias

from ..problems.problem import Move, State
from ..words import shortened
from .clues import Clues, Source
from .entries import Changed, Entry
from .events import Event, Seen
from .tracer import Line

Measure: TypeAlias = Literal["depth", "g", "f", ""]
Role: TypeAlias = Literal["current", "frontier", "closed", "dropped"]
Changes: TypeAlias = tuple[Any, ...]  # a method of Tree, its argument, the next method, …
STATE, MOVES = attrgetter("state"), attrgetter("moves")  # of a spot


@dataclass(eq=False, slots=True)
class Spot:
    """A node of the rebuilt tree: a state, reached one way."""

    state: State
    parent: "Spot | None" = None
    g: float = 0
    depth: int = 0
    moves: tuple[Move, ...] = ()  # if it was ever expanded
    side: int = 0  # which root it hangs under; the start is 0
    is_sure: bool = True  # while the tree is built: that the function knows no other way to it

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


class Reroute(NamedTuple):
    """A new way to a state that had one."""

    old: Spot
    new: Spot
    replaces: bool  # or else the old one is still there
    by_rank: bool  # False if the frontier is known to take no notice of costs


class Skip(NamedTuple):
    """An entry came out of the frontier, and had no turn."""

    spot: Spot
    was_closed: bool
    round: int


class Pause(NamedTuple):
    """A line has run, and `news` is what it did."""

    changes: Changes
    line: Line
    news: list[Event]
    variables: dict[str, Any]


@dataclass(eq=False, slots=True)
class Turn:
    """A state is taken up, and its children join the frontier.

    A run's first turn has no `spot`. Its last has one only if a goal was taken up.
    """

    changes: Changes = ()
    spot: Spot | None = None
    line: Line | None = None
    entry: Entry | None = None  # of the state in hand
    rival: Entry | None = None  # which it tied with
    round: int = 0  # which pass
    frontier: tuple[State, ...] | None = None
    clues: Clues | None = None
    variables: dict[str, Any] | None = None  # copies, as they are when it is complete
    over: dict[State, float] | None = None  # each child's f that is over the limit, if known
    expanded: bool = False
    is_goal: bool = False
    is_sure: bool = True  # of the way to its spot
    breaks_off: bool = False  # it is the last before an error, so it may be incomplete
    is_repeat: bool = False  # it only asks about the last turn's state again
    restarted: bool = False
    by_entries: bool = False  # whether `added` joined a frontier, or were only discovered
    added: list[Spot] = field(default_factory=list)
    # The rest are nearly always empty, and an empty tuple takes no memory.
    skipped: tuple[Skip, ...] = ()  # before it
    rerouted: tuple[Reroute, ...] = ()
    dropped: tuple[Spot, ...] = ()
    meeting: tuple[State, ...] = ()  # in the last turn: where searches from both ends met
    found: tuple[State, ...] = ()  # a goal among its children, that ended the search at once

    @property
    def numbers(self) -> dict[Source, float]:
        return self.clues.numbers if self.clues else {}


class Routine(NamedTuple):
    """Most turns of a long run: expansions in one pass, of which only the moves were seen.

    They are kept side by side, since a film has frames for few of them.
    """

    taken: list[Spot]
    added: list[Spot]  # children, and any new root
    ends: list[int]  # how many were added before each turn, and in all
    sure: list[bool]

    def turn(self, i: int) -> Turn:
        added = [it for it in self.added[self.ends[i] : self.ends[i + 1]] if it.parent]
        return Turn(spot=self.taken[i], expanded=True, is_sure=self.sure[i], added=added)


@dataclass
class Findings:
    """What holds for the whole run."""

    frontiers: list[str] = field(default_factory=list)  # by the student's names
    recurses: bool = False  # whether its ways are in the call stack
    has_passes: bool = False
    has_closed: bool = False
    oldest_first: bool = True  # whether the entries always leave in the order of joining
    tracks: str = ""  # 'cost' or 'steps', if it keeps that of each way
    limits: list[float] = field(default_factory=list)  # for each pass, if it plainly has them
    measure: Measure = ""  # what they limit
    least_raised: set[int] = field(default_factory=set)  # passes whose limit is the lowest new f

    @property
    def forgets(self) -> bool:
        """Whether it keeps only the path that it is on."""
        return self.has_passes or bool(self.limits and not self.has_closed)

    def limit(self, round: int) -> float | None:
        return self.limits[round] if round < len(self.limits) else None


@dataclass
class Container:
    """The function's own frontier. `entries` is None if it has none, or that is not watched."""

    entries: list[Entry] | None = None
    first: int = 0  # how many of them are in the first of two frontiers
    watched: bool = True
    spot_of: dict[Entry, Spot] = field(default_factory=dict)
    entry_of: dict[Spot | None, Entry] = field(default_factory=dict)

    @property
    def tells_order(self) -> bool:
        """Whether it lists itself in the order of taking."""
        return bool(self.entries and self.entries[0].why)

    @property
    def order(self) -> str:
        """What the order of the entries means, if anything."""
        if not self.entries:
            return ""
        return "next first" if self.tells_order else "as stored"


@dataclass
class Tally:
    """The running counts."""

    turns: int = 0
    expanded: int = 0
    generated: int = 0
    passes: list[int] = field(default_factory=lambda: [0])  # how many states each has visited
    visits: Counter[State] = field(default_factory=Counter)  # over all passes


class Tree:
    """A search at one moment. `apply` takes it to the next."""

    def __init__(self, seen: Seen, start: Spot, found: Findings) -> None:
        self.found = found
        self.seen, self.container, self.tally = seen, Container(), Tally()
        self.spots = [start]  # in the order they appeared
        self.latest = {start.state: start}  # the spot that stands for each state
        self.waiting: dict[Spot, int] = {}  # for each, the turn in which it joined
        self.copies: dict[State, tuple[Spot, ...]] = {}  # those that wait, for each state
        self.closed: dict[State, Spot] = {}
        self.visited: dict[Spot, None] = {}
        self.current: Spot | None = None
        self.last_taken, self.is_sure = start, True
        self.solution: list[Spot] = []
        self.changed = [start]  # whoever draws empties this list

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
        if state in self.closed and (self.found.has_closed or state not in self.copies):
            return "closed"
        return "frontier" if state in self.copies else "dropped"

    def is_void(self, state: State) -> bool:
        """Whether the rules will drop an entry for this state when its turn comes."""
        return self.seen.rules.repeats == "closed" and state in self.closed

    def standing_for(self, state: State) -> Spot:
        """The node that a map shows: the one that was expanded, or else the best that waits."""
        if self.role_of_state(state) == "closed":
            return self.closed[state]
        spots = self.copies.get(state, (self.latest[state],))
        entries = map(self.container.entry_of.get, spots)
        ranks = [it.priority for it in entries if it and it.priority is not None]
        if len(ranks) == len(spots):
            return spots[ranks.index(min(ranks))]
        if self.found.tracks == "cost" and not self.container.tells_order:
            return min(spots, key=lambda it: it.g)
        return spots[0 if self.found.oldest_first else -1]

    def frontier(self, backwards: bool = False) -> Iterator[Waiting]:
        """The container's items, or else what was discovered and not expanded, from either end."""
        if (entries := self.container.entries) is None:
            for spot in reversed(self.waiting) if backwards else self.waiting:
                yield Waiting(shortened(self.name(spot), 60), None, spot)
        else:
            for entry in reversed(entries) if backwards else entries:
                known = self.container.spot_of.get(entry) or self.latest.get(entry.state)
                yield Waiting(entry.text, entry, known)

    @property
    def frontier_size(self) -> int:
        return len(self.waiting if self.container.entries is None else self.container.entries)

    @property
    def limit(self) -> float | None:
        return self.found.limit(len(self.tally.passes) - 1)

    def name(self, spot: Spot) -> str:
        return self.seen.label(spot.state)

    def apply(self, changes: Changes) -> None:
        """Make the changes, each of which is one of the methods below."""
        for i in range(0, len(changes), 2):
            changes[i](self, changes[i + 1])

    def grow(self, spot: Spot) -> None:
        self.spots.append(spot)

    def enter(self, spot: Spot) -> None:
        if spot not in self.waiting:
            self.waiting[spot] = self.tally.turns
            self.copies[spot.state] = *self.copies.get(spot.state, ()), spot
        self.latest[spot.state] = spot
        self.changed.append(spot)

    def leave(self, spot: Spot) -> None:
        if spot in self.waiting:
            del self.waiting[spot]
            if left := tuple(it for it in self.copies.pop(spot.state) if it is not spot):
                self.copies[spot.state] = left
            self.changed.append(spot)

    def hold(self, spot: Spot | None) -> None:
        self.current = spot

    def take(self, spot: Spot) -> None:
        self.tally.turns += 1
        self.visit(spot)
        self.current = self.last_taken = self.latest[spot.state] = self.closed[spot.state] = spot
        self.visited[spot] = None
        self.changed.append(spot)

    def leap(self, routine: Routine, start: int, stop: int) -> None:
        """Make those of the routine's turns all at once."""
        taken, tally = routine.taken[start:stop], self.tally
        added = routine.added[routine.ends[start] : routine.ends[stop]]
        visited = dict.fromkeys(taken)
        for spot in filter(self.waiting.__contains__, taken):
            self.leave(spot)
        for spot in filterfalse(visited.__contains__, added):
            self.enter(spot)
        closed = dict(zip(map(STATE, taken), taken, strict=True))
        self.closed |= closed
        self.latest |= closed
        self.visited |= visited
        self.spots += added
        self.changed += taken
        self.current = self.last_taken = taken[-1]
        self.is_sure = routine.sure[stop - 1]
        tally.turns += len(taken)
        tally.passes[-1] += len(taken)
        tally.expanded += len(taken)
        tally.generated += sum(map(len, map(MOVES, taken)))

    def visit(self, spot: Spot) -> None:
        self.tally.passes[-1] += 1
        if self.found.has_passes:
            self.tally.visits[spot.state] += 1

    def trust(self, is_sure: bool) -> None:
        self.is_sure = is_sure

    def reopen(self, state: State) -> None:
        del self.closed[state]

    def expand(self, children: int) -> None:
        self.tally.expanded += 1
        self.tally.generated += children

    def restart(self, _: None) -> None:
        self.changed += self.visited
        self.closed, self.visited = {}, {}
        self.tally.passes.append(0)

    def store(self, change: Changed) -> None:
        container, shift = self.container, change.side * self.container.first
        container.entries = container.entries or []
        container.entries[change.span.start + shift : change.span.stop + shift] = change.entries
        if not change.side:
            container.first += len(change.added) - len(change.removed)

    def tie(self, pair: tuple[Entry, Spot]) -> None:
        entry, spot = pair
        self.container.spot_of[entry], self.container.entry_of[spot] = spot, entry

    def unwatch(self, _: None) -> None:
        self.container.entries, self.container.watched = None, False

    def solve(self, path: list[Spot]) -> None:
        self.solution, self.is_sure = path, True
        self.current = self.latest[path[-1].state] = path[-1]
        self.changed += path
