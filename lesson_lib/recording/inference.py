"""Every guess: from the events of a run to its turns, and to the tree that they imply.

The functions judge a run as a whole. `moments` then goes through its events once.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, Literal, TypeAlias, TypeVar

from ..problems.problem import State
from .events import Event, Expanded, Restarted, Seen, Tested, Unwatched, watched
from .frontier_reader import UNKNOWN, Changed, Entry, Place
from .reasons import explain
from .tracer import Line
from .tree import Excuse, Pause, Reroute, Spot, Tree, Turn

T = TypeVar("T")
Rule: TypeAlias = Literal["first", "cheapest", "latest"]


def locate_states(seen: Seen) -> None:
    """Decide where an entry's state stands. In (2, 1) it could be either, but all entries vote."""
    votes, entries, fresh = Counter[Place](), list[Entry](), {seen.problem.initial}
    taken, expanded_at = dict[Place, State](), Counter[Place]()  # this breaks a tie
    for event in watched(seen.events):
        if isinstance(event, Changed) and len(event.removed) == 1:
            taken = event.removed[0].places
        if isinstance(event, Expanded):
            fresh = {child for _, child, _ in event.moves}
            expanded_at.update(at for at, state in taken.items() if state == event.state)
        for entry in event.added if isinstance(event, Changed) else ():
            votes.update({at: 3 if state in fresh else 1 for at, state in entry.places.items()})
            entries += [entry] if entry.places else []
    for entry in entries:
        place = max(entry.places, key=lambda at: (votes[at], expanded_at[at]))
        entry.state = entry.places[place]
        is_state = (0,) in entry.places and place in ((0,), (-1,))
        if place and not is_state and entry.first_number is not None:
            entry.numbers = {"priority": entry.first_number}


def has_passes(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Restarted) for event in events)


def takes_one_by_one(events: Sequence[Event]) -> bool:
    """Whether an entry leaves the frontier for each expansion. One that holds a level does not."""
    last: Expanded | None = None
    for event in watched(events):
        if isinstance(event, Tested) and event.is_goal:
            break
        if isinstance(event, Changed) and event.removed:
            last = None
        elif isinstance(event, Expanded):
            if last and last.state != event.state:
                return False
            last = event
    return True


def tests_in_turn(events: Sequence[Event]) -> bool:
    """Whether a state is tested when its turn comes, and not when it is generated."""
    asked = (event for event in watched(events) if isinstance(event, Tested | Expanded))
    pairs = pairwise(chain([Tested(UNKNOWN, False)], asked))
    return all(before.state == it.state for before, it in pairs if isinstance(it, Expanded))


def turn_starts(events: Sequence[Event]) -> list[int]:
    """The events that open a turn: expansions and, under a limit, tests that lead to none."""
    starts = [i for i, event in enumerate(events) if isinstance(event, Expanded)]
    if has_passes(events):
        asked = [(i, it) for i, it in enumerate(events) if isinstance(it, Tested | Expanded)]
        for (i, it), (_, after) in pairwise([*asked, (0, Tested(None, False))]):
            expanded = isinstance(after, Expanded) and after.state == it.state
            if isinstance(it, Tested) and not it.is_goal and not expanded:
                starts.append(i)
    return sorted(starts)


def turn_ends(events: Sequence[Event], starts: list[int], initial: State) -> Iterator[int]:
    """The events before which a turn is complete.

    A turn lasts until the function has added the children and reaches for the next state.
    """
    limited, just_taken = has_passes(events), list[State]()
    for first, last in pairwise([-1, *starts, len(events)]):
        opener = events[first] if first >= 0 else None
        # Some functions remove a state only after they expand it. That is part of its turn.
        owed = None
        if isinstance(opener, Expanded) and not limited and opener.state not in just_taken:
            owed = [opener.state]
        yield end_of_turn(events, first, last, owed, [initial] if limited and opener else [])
        changes = [it for it in events[first + 1 : last] if isinstance(it, Changed)]
        just_taken = [entry.state for entry in changes[-1].removed] if changes else []


def end_of_turn(
    events: Sequence[Event], first: int, last: int, owed: list[State] | None, anew: list[State]
) -> int:
    """Go back from the next turn's opener, over all that belongs to that turn and not to this.

    Removing the `owed` states belongs to this turn. Adding one of `anew` begins the next pass.
    """
    end = last
    for i in range(last - 1, first, -1):
        event = events[i]
        if isinstance(event, Restarted):
            end = i
        elif isinstance(event, Changed):
            if event.added and not any(entry.state in anew for entry in event.added):
                break
            if [entry.state for entry in event.removed] != owed:
                end = line_of_event(events, i, first)
    return end


def line_of_event(events: Sequence[Event], index: int, floor: int) -> int:
    """Where the line that caused the event begins, if that is after the event `floor`."""
    return next((i for i in range(index, floor, -1) if isinstance(events[i], Line)), index)


def linking_rule(events: Sequence[Event], path: list[State]) -> Rule:
    """Which discoverer of a state the function kept as its parent, judged by the path it gave.

    BFS keeps the first, UCS and A* the cheapest, DFS the latest.
    """
    if not path:
        return "first"
    expansions = [event for event in events if isinstance(event, Expanded)]
    for rule in ("first", "cheapest", "latest"):
        g: dict[State, float] = {path[0]: 0}
        parents, closed = {}, set()
        for state, moves in expansions:
            closed.add(state)
            for _, child, cost in moves:
                cost += g.get(state, 0)
                cheaper = rule == "cheapest" and cost < g.get(child, 0)
                if child not in g or cheaper or (rule == "latest" and child not in closed):
                    g[child], parents[child] = cost, state
        if all(parents.get(child) == state for state, child in pairwise(path)):
            return rule
    return "first"


class Builder:
    """Grows the tree, and keeps each change, so that it can be played again."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.start, self.turn = tree, tree.spots[0], Turn()
        self.has_begun = False  # the first turn only fills the frontier
        self.linking = linking_rule(tree.seen.events, tree.seen.path)
        self.offered_by: dict[State, Spot] = {}
        self._first: dict[State, Spot] = {}  # most states have one spot, which needs no pair
        self._others: dict[tuple[Spot, State], Spot] = {}
        self._changes: list[Any] = []

    def do(self, verb: Callable[[Tree, T], None], item: T) -> None:
        verb(self.tree, item)
        self._changes += verb, item

    def child(self, parent: Spot, state: State) -> Spot:
        first = self._first.get(state)
        spot = first if first and first.parent is parent else self._others.get((parent, state))
        if not spot:
            costs = [cost for _, child, cost in parent.moves if child == state]
            g = parent.g + min(costs, default=0)
            spot = Spot(state, parent, g, parent.depth + 1, guessed=not costs)
            if self._first.setdefault(state, spot) is not spot:
                self._others[parent, state] = spot
            self.do(Tree.grow, spot)
        return spot

    def spot_for(self, state: State) -> Spot:
        """Which node the function has in hand, if only its state is known."""
        tree, known = self.tree, self.tree.latest.get(state)
        if state in tree.copies:
            if not (known and known in tree.waiting):
                known = next(spot for spot in reversed(tree.waiting) if spot.state == state)
            known.guessed |= tree.copies[state] > 1
            return known
        if known and known not in tree.visited:
            return known
        spot = self.child(self.offered_by.get(state, self.start), state)
        spot.guessed |= spot not in tree.visited and known is not None
        return spot

    def admit(self, spot: Spot) -> None:
        """Let the spot wait. Credit that to this turn, unless it is no child of it."""
        turn, old = self.turn, self.tree.latest.get(spot.state)
        if turn.spot and spot.parent and spot.parent.state == turn.spot.state:
            replaced = old in turn.dropped
            if old and self.tree.tally.limit is None and (replaced or spot.g < old.g):
                self._note_reroute(old, spot)
            else:
                turn.added.append(spot)
            if replaced:
                turn.dropped = tuple(it for it in turn.dropped if it is not old)
        self.do(Tree.enter, spot)

    def reroute(self, old: Spot, new: Spot) -> None:
        """Let the new spot wait in place of the old, though no entry was seen to change."""
        self.do(Tree.leave, old)
        self.do(Tree.enter, new)
        if entry := self.tree.container.entry_of.get(old):
            self.do(Tree.tie, (entry, new))
        new.guessed = True
        self._note_reroute(old, new)

    def changes(self) -> tuple[Any, ...]:
        """Those since the last moment."""
        changes, self._changes = tuple(self._changes), []
        self.tree.changed.clear()
        return changes

    def end_turn(self) -> Turn:
        turn, self.turn, container = self.turn, Turn(), self.tree.container
        turn.changes, turn.limit, self.has_begun = self.changes(), self.tree.tally.limit, True
        entry, entries = container.entry_of.get(self.tree.current), container.entries
        turn.entry = None if entry and entry.why and not container.watched else entry
        if entries is not None and all(it.state is not UNKNOWN for it in entries):
            turn.frontier = tuple(it.state for it in entries)
        return turn

    def _note_reroute(self, old: Spot, new: Spot) -> None:
        entry = self.tree.container.entry_of.get(new)
        ignores_cost = entry and entry.why and not entry.numbers
        self.turn.rerouted += (Reroute(old, new, new.g < old.g and not ignores_cost),)


class ByEntries:
    """Follows a function that works through its frontier one entry at a time."""

    def __init__(self, builder: Builder) -> None:
        self.builder, self.tree = builder, builder.tree
        self.in_hand: Spot | None = None  # out of the frontier, and not yet looked at
        self._relinks: dict[State, tuple[Spot, Spot]] = {}  # that the frontier may never show

    def change(self, change: Changed) -> None:
        builder, turn, spot_of = self.builder, self.builder.turn, self.tree.container.spot_of
        gone = [spot_of[entry] for entry in change.removed if entry in spot_of]
        for spot in gone:
            builder.do(Tree.leave, spot)
        if turn.spot or not builder.has_begun:
            turn.dropped += tuple(spot for spot in gone if spot is not turn.spot)
        elif len(gone) == 1:
            self._skip()
            self.in_hand = gone[0]
            builder.do(Tree.hold, gone[0])
        for entry in change.added:
            if entry.state is not UNKNOWN:
                parent = builder.offered_by.get(entry.state)
                anew = self.tree.tally.limit is not None and entry.state == builder.start.state
                spot = builder.child(parent, entry.state) if parent and not anew else builder.start
                is_repeat = self.tree.latest.get(entry.state, spot) is not spot
                spot.guessed |= is_repeat and entry.is_bare  # its parent is noted elsewhere
                self._relinks.pop(entry.state, None)
                builder.do(Tree.tie, (entry, spot))
                builder.admit(spot)

    def restart(self) -> None:
        if self.in_hand is not self.builder.start:
            self._skip()

    def take(self, state: State) -> Spot:
        spot, self.in_hand = self.in_hand, None
        return spot if spot and spot.state == state else self.builder.spot_for(state)

    def offer(self, parent: Spot, state: State, g: float) -> None:
        old = self.tree.latest.get(state)
        if old and old in self.tree.waiting and g < old.g and self.tree.tally.limit is None:
            entry = self.tree.container.entry_of.get(old)
            old.guessed |= bool(entry and entry.is_bare)
            if self.builder.linking == "cheapest" and entry and not (entry.numbers or entry.why):
                self._relinks[state] = old, self.builder.child(parent, state)

    def end_turn(self) -> None:
        """No new entry came for these cheaper ways, so the function noted them elsewhere."""
        for old, new in self._relinks.values():
            if old in self.tree.waiting:
                self.builder.reroute(old, new)
        self._relinks, self.in_hand = {}, None

    def hand_over(self) -> "ByMoves":
        """The entries are no longer watched, perhaps in the middle of a turn."""
        builder, successor = self.builder, ByMoves(self.builder)
        if self.in_hand:
            builder.do(Tree.enter, self.in_hand)
        if spot := builder.turn.spot:
            successor.back_up(spot)
            told = {it.state for it in builder.turn.added}
            told |= {it.new.state for it in builder.turn.rerouted}
            for _, state, cost in spot.moves if builder.turn.expanded else ():
                if state not in told:
                    successor.offer(spot, state, spot.g + cost)
        return successor

    def _skip(self) -> None:
        """The function has moved on from the node that it took, without a look at it."""
        spot, self.in_hand, limit = self.in_hand, None, self.tree.tally.limit
        if spot:
            h = self.tree.seen.estimates.get(spot.state)
            excuse: Excuse = "closed" if spot.state in self.tree.closed else "unknown"
            if limit is not None and h is not None and spot.g + h > limit:
                excuse = "over the limit"
            self.builder.turn.skipped += ((spot, excuse),)


class ByMoves:
    """Follows any other: whatever was discovered, and is not yet expanded, is taken to wait."""

    in_hand = None

    def __init__(self, builder: Builder) -> None:
        self.builder, self.tree = builder, builder.tree
        self._path: dict[State, None] = {}  # to the current state, in a search with a limit

    def change(self, change: Changed) -> None:
        """The container says nothing of whose turn it is."""

    def restart(self) -> None:
        for spot in list(self.tree.waiting):
            self.builder.do(Tree.leave, spot)
        self.builder.do(Tree.enter, self.builder.start)

    def take(self, state: State) -> Spot:
        spot = self.builder.spot_for(state)
        self.builder.do(Tree.leave, spot)
        self.back_up(spot)
        return spot

    def back_up(self, spot: Spot) -> None:
        """Under a limit, going on to this spot forgets all that is deeper."""
        if self.tree.tally.limit is None:
            return
        while len(self._path) > spot.depth:
            self._path.popitem()
        missing = spot.lineage(spot.depth + 1 - len(self._path))
        self._path.update((it.state, None) for it in missing)
        while (last := next(reversed(self.tree.waiting), None)) and last.depth > spot.depth:
            if last.parent is spot:
                break
            self.builder.do(Tree.leave, last)

    def offer(self, parent: Spot, state: State, g: float) -> None:
        builder, old = self.builder, self.tree.latest.get(state)
        if self.tree.tally.limit is not None:
            if state not in self._path:
                builder.admit(builder.child(parent, state))
        elif old is None:
            builder.admit(builder.child(parent, state))
        elif old in self.tree.waiting:
            old.guessed |= old.parent is not parent
            if builder.linking == "latest" or (builder.linking == "cheapest" and g < old.g):
                builder.reroute(old, builder.child(parent, state))

    def end_turn(self) -> None:
        """Nothing is left over: each move was dealt with when it was offered."""

    def hand_over(self) -> "ByMoves":
        return self


Follower: TypeAlias = ByEntries | ByMoves


def follower_for(builder: Builder) -> Follower:
    events = builder.tree.seen.events
    if any(isinstance(event, Changed) for event in watched(events)):
        builder.do(Tree.store, Changed(slice(0), [], [], []))
        if takes_one_by_one(events):
            return ByEntries(builder)
    builder.do(Tree.enter, builder.start)
    return ByMoves(builder)


def moments(tree: Tree) -> Iterator[Pause | Turn]:
    """Each line and each turn of the run. The tree begins bare, and ends as the run did."""
    seen, builder = tree.seen, Builder(tree)
    locate_states(seen)
    explain(seen)
    follower, starts = follower_for(builder), turn_starts(seen.events)
    openers, ends = iter(starts), turn_ends(seen.events, starts, builder.start.state)
    opener, end = next(openers, None), next(ends, None)
    line, news, restarted = None, list[Event](), False
    for index, event in enumerate(chain(seen.events, [None])):
        if line and (event is None or isinstance(event, Line | Unwatched)):
            yield Pause(builder.changes(), line, news)
        if index == end:
            end = next(ends, None)
            if tree.current is not builder.turn.spot:
                builder.do(Tree.hold, builder.turn.spot)
            follower.end_turn()
            yield builder.end_turn()
        if isinstance(event, Line):
            line, news = event, []
        elif isinstance(event, Unwatched):
            builder.do(Tree.unwatch, None)
            line, follower = None, follower.hand_over()
        elif line and event:
            news.append(event)
        if isinstance(event, Changed):
            builder.do(Tree.store, event)
            follower.change(event)
        elif isinstance(event, Restarted):
            follower.restart()
            restarted = bool(tree.tally.passes)
            builder.do(Tree.restart, event.limit)
        elif index == opener:
            assert isinstance(event, Tested | Expanded)
            opener, turn = next(openers, None), builder.turn
            turn.line, turn.variables = line, seen.variables.get(index)
            turn.restarted, restarted = restarted, False
            take_up(builder, follower, event)
    builder.turn.line, builder.turn.restarted = line, restarted
    finish(builder, follower, starts[-1] if starts else -1)
    yield builder.end_turn()


def take_up(builder: Builder, follower: Follower, event: Tested | Expanded) -> None:
    spot = builder.turn.spot = follower.take(event.state)
    builder.do(Tree.take, spot)
    if isinstance(event, Expanded):
        spot.moves, builder.turn.expanded = event.moves, True
        builder.do(Tree.expand, len(event.moves))
        for _, state, cost in event.moves:
            builder.offered_by[state] = spot
            follower.offer(spot, state, spot.g + cost)


def finish(builder: Builder, follower: Follower, last_start: int) -> None:
    """Lay the function's own path into the tree. The goal has a turn if it was taken up."""
    tree, seen = builder.tree, builder.tree.seen
    later = enumerate(seen.events[last_start + 1 :], last_start + 1)
    found = {it.state: i for i, it in later if isinstance(it, Tested) and it.is_goal}
    goal = next(chain(seen.path[-1:], found), UNKNOWN)
    if follower.in_hand and follower.in_hand.state == goal:
        builder.turn.spot = follower.in_hand
    elif goal in found and goal in tree.copies and tests_in_turn(seen.events):
        builder.turn.spot = builder.spot_for(goal)
    builder.turn.variables = seen.variables.get(found.get(goal, -1))
    if seen.path:
        path = list(accumulate(seen.path[1:], builder.child, initial=builder.start))
        builder.do(Tree.solve, path)
        builder.turn.spot = builder.turn.spot and path[-1]
        if isinstance(follower, ByMoves):
            builder.do(Tree.leave, path[-1])
    elif seen.result and seen.result.status != "limit reached":
        builder.do(Tree.hold, None)
