"""Goes through a run's events once, and grows the search tree that they imply."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, chain
from typing import Any, TypeVar

from ...problems.problem import State
from ..entries import UNKNOWN, Changed, Entry
from ..events import Asked, Event, Expanded, Looked, Seen, Tested, Unwatched
from ..tracer import Line
from ..tree import Findings, Pause, Reroute, Skip, Spot, Tree, Turn
from .findings import bound, closed_set, tracked
from .plan import Plan, same

T = TypeVar("T")


class Builder:
    """Keeps each change to the tree, so that it can be played again."""

    def __init__(self, seen: Seen) -> None:
        self.plan = plan = Plan(seen)
        self.start, self.turn = Spot(plan.initial), Turn()
        has_closed, self.reopens = closed_set(plan)
        names = [it.watch.name for it in plan.frontiers]
        found = Findings(names, bool(plan.recursions), bool(plan.restarts), has_closed)
        self.tree = Tree(seen, self.start, found)
        self._goal = seen.path[-1:]
        self.next_opener: int | None = None
        self._roots = {plan.initial: self.start}
        self._first: dict[State, Spot] = {}  # most states have one spot, which needs no pair
        self._others: dict[tuple[Spot, State], Spot] = {}
        self._changes: list[Any] = []
        self._turn_of: dict[Spot | None, Turn] = {}
        self.follower: ByEntries | ByMoves = ByEntries(self) if plan.frontiers else ByMoves(self)

    def moments(self) -> list[Pause | Turn]:
        """Each line and each turn. The tree begins bare, and ends as the run did."""
        plan, tree, moments = self.plan, self.tree, list[Pause | Turn]()
        if plan.frontiers:
            self.do(Tree.store, Changed(0, slice(0, 0), [], [], []))
        else:
            self.do(Tree.enter, self.start)
        openers, ends, last_opener = iter(plan.starts), plan.turn_ends(), -1
        self.next_opener, end = next(openers, None), next(ends, None)
        line, news, variables = None, list[Event](), dict[str, Any]()
        for index, event in enumerate(chain(plan.events, [None])):
            if line and (event is None or isinstance(event, Line | Unwatched)):
                moments.append(Pause(self._flush(), line, news, variables))
            if index == end:
                end = next(ends, None)
                if tree.current is not self.turn.spot:
                    self.do(Tree.hold, self.turn.spot)
                self._adopt()
                self.turn.variables = self._in_view(variables) if line else None
                moments.append(self._end_turn())
            if isinstance(event, Line):
                line, news = event, []
            elif isinstance(event, Looked):
                variables = event.variables
            elif isinstance(event, Unwatched):
                self.do(Tree.unwatch, None)
                line, self.follower = None, self.follower.hand_over()
            elif line and event:
                news.append(event)
            if isinstance(event, Changed) and isinstance(self.follower, ByEntries):
                self.do(Tree.store, event)
                self.follower.change(event)
            elif index == self.next_opener:
                assert isinstance(event, Tested | Expanded)
                self.next_opener, self.turn.line = next(openers, None), line
                self.turn.is_repeat = last_opener >= 0 and plan.asks_again(last_opener, index)
                self._take_up(event, index in plan.restarts)
                last_opener = index
        self.turn.line = line
        self._finish(last_opener)
        self.turn.variables = self._in_view(variables) if line else None
        moments.append(self._end_turn())
        sure = [it for it in moments if type(it) is Turn and it.spot and it.is_sure and it.clues]
        tree.found.tracks = tracked(tree, [it for it in sure if it.clues and it.clues.variables])
        tree.found.limits, tree.found.measure = bound(tree.seen, sure, len(tree.tally.passes))
        return moments

    def do(self, verb: Callable[[Tree, T], None], item: T) -> None:
        verb(self.tree, item)
        self._changes += verb, item

    def root(self, state: State) -> Spot:
        if state not in self._roots:
            self._roots[state] = Spot(state, side=len(self._roots))
            self.do(Tree.grow, self._roots[state])
        return self._roots[state]

    def child(self, parent: Spot, state: State) -> Spot:
        first = self._first.get(state)
        spot = first if first and first.parent is parent else self._others.get((parent, state))
        if not spot:
            costs = [cost for _, child, cost in parent.moves if child == state]
            spot = Spot(state, parent, parent.g + min(costs, default=0), parent.depth + 1)
            spot.side = parent.side
            if self._first.setdefault(state, spot) is not spot:
                self._others[parent, state] = spot
            self.do(Tree.grow, spot)
        return spot

    def offspring(self, state: State) -> Spot:
        """A child of this turn's spot, whose way is as sure as that one's."""
        assert self.turn.spot
        spot = self.child(self.turn.spot, state)
        spot.is_sure = self.turn.is_sure
        return spot

    def _along(self, states: Iterable[State]) -> list[Spot]:
        first, *rest = states
        spots = [self.root(first)]
        for state in rest:  # a state may have been expanded by another way
            spots[-1].moves = (
                spots[-1].moves or self.tree.closed.get(spots[-1].state, spots[-1]).moves
            )
            spots.append(self.child(spots[-1], state))
        return spots

    def _identify(self, event: Asked) -> Spot:
        """The node in hand. Where the function's own data gives its way, that has the last word."""
        turn, ways = self.turn, self.plan.ways(event)
        if turn.is_repeat:
            spot, turn.is_sure = self.tree.last_taken, self.tree.is_sure
        else:
            spot = self.start if turn.restarted else self.follower.take(event.state)
            turn.is_sure = turn.restarted or spot.is_sure
        if len(self.plan.frontiers) == 2:
            ways = {way for way in ways if way[0] == spot.lineage()[0].state}
        elif self._goal == [event.state] and type(event) is Expanded and not self.plan.frontiers:
            turn.is_sure, ways = False, ways & {(event.state,)}  # a search may begin there too
        if ways:
            turn.is_sure = tuple(it.state for it in spot.lineage()) in ways
            if not turn.is_sure and len(ways) == 1:
                old, spot, turn.is_sure = spot, self._along(ways.pop())[-1], True
                earlier = None if spot.state in self.tree.closed else self._turn_of.get(spot.parent)
                if earlier and spot not in earlier.added:
                    is_told = any(it.new is spot for it in earlier.rerouted)
                    earlier.rerouted += (Reroute(old, spot, True, True),) * (not is_told)
            elif len(ways) > 1 and not (self.follower.entry and not self.follower.entry.is_bare):
                turn.is_sure = False
        if turn.is_sure != self.tree.is_sure:
            self.do(Tree.trust, turn.is_sure)
        turn.spot, turn.clues = spot, event.clues
        if event.clues:
            self._turn_of[spot] = turn
        return spot

    def _take_up(self, event: Asked, restarts: bool) -> None:
        turn, turn.restarted = self.turn, restarts
        if restarts:
            self.follower.restart()
            self.do(Tree.restart, None)
        spot = self._identify(event)
        self.do(Tree.take, spot)
        if isinstance(event, Expanded):
            spot.moves, turn.expanded = event.moves, True
            self.do(Tree.expand, len(event.moves))
            self.follower.offer(event.moves)
        else:
            turn.is_goal = event.is_goal

    def _adopt(self) -> None:
        """The function's table took another parent for these, though no new entry shows it."""
        tree, turn, events = self.tree, self.turn, self.plan.events
        after = range(self.plan.starts[-1] + 1 if self.plan.starts else 0, len(events))
        later = after if self.next_opener is None else [self.next_opener]
        clues = next(filter(None, (getattr(events[i], "clues", None) for i in later)), None)
        for source, state in clues.adopted if clues and turn.expanded else ():
            old = None if state in tree.closed else tree.latest.get(state)
            if (
                source in self.plan.sources
                and old
                and old in tree.waiting
                and old.parent is not turn.spot
            ):
                new = self.offspring(state)
                self.follower.move(old, new)
                turn.rerouted += (Reroute(old, new, True, True),)

    def _in_view(self, latest: dict[str, Any]) -> dict[str, Any]:
        """The variables after the turn's last line, unless that is a line of another function."""
        in_hand = self.turn.clues.variables if self.turn.clues else latest
        is_there = not self.plan.recursions and latest.keys() & in_hand.keys()
        return latest if is_there and self.plan.frontiers else in_hand

    def _flush(self) -> tuple[Any, ...]:
        changes, self._changes = tuple(self._changes), []
        self.tree.changed.clear()
        return changes

    def _end_turn(self) -> Turn:
        turn, self.turn, container = self.turn, Turn(), self.tree.container
        turn.changes, turn.round = self._flush(), len(self.tree.tally.passes) - 1
        turn.by_entries = self.follower.end_turn(turn)
        if container.entries is not None:
            turn.frontier = tuple(it.state for it in container.entries if it.state is not UNKNOWN)
        return turn

    def _finish(self, last_opener: int) -> None:
        """Lay the function's own path into the tree. The goal has a turn if it was taken up."""
        plan, seen, turn = self.plan, self.tree.seen, self.turn
        later = enumerate(plan.events[last_opener + 1 :], last_opener + 1)
        tests = [(i, it) for i, it in later if isinstance(it, Tested) and it.is_goal]
        peeks = (
            plan.frontiers
            and plan.tests_in_turn
            and tests
            and tests[0][1].state in self.tree.copies
        )
        test = next((it for i, it in tests if peeks or plan.has_its_turn(i, it)), None)
        in_hand = self.follower.in_hand
        if not test and in_hand and seen.path and same(in_hand.state, seen.path[-1]):
            test = Tested(in_hand.state, True)
        if test and test.state in self.tree.latest:
            turn.is_goal = True
            self.do(Tree.visit, self._identify(test))
        elif tests and (last := self._turn_of.get(self.tree.last_taken)) and last.spot:
            goal = tests[0][1].state  # it was tested as it was generated
            last.found = tuple({goal}.intersection(child for _, child, _ in last.spot.moves))
        if seen.path:
            path = list(accumulate(seen.path[1:], self.child, initial=self.start))
            self.do(Tree.solve, path)
            if turn.spot and not turn.spot.side:
                turn.spot, turn.is_sure = path[-1], True
        elif seen.result and seen.result.status != "limit reached":
            self.do(Tree.hold, None)


class ByEntries:
    """Follows a function that works through its frontier one entry at a time."""

    def __init__(self, builder: Builder) -> None:
        self.builder, self.tree, self.plan = builder, builder.tree, builder.plan
        self.in_hand: Spot | None = None  # out of the frontier, and not yet looked at
        self.entry: Entry | None = None  # of that, or of this turn's spot
        self.has_begun = False  # the first turn only fills the frontier
        self._ties = Counter[Spot]()  # how many entries stand for each spot
        self._gone: dict[State, list[tuple[Entry, Spot]]] = {}  # in this turn
        self._last_turns = {
            getattr(self.plan.events[i], "state", None): i
            for i in self.plan.starts
            if i < self.plan.watched
        }
        self._seeds = [it for frontier in self.plan.frontiers for it in frontier.seeds]
        self._has_tables = any(it not in builder.tree.seen.lists for it in self.plan.sources)

    def change(self, change: Changed) -> None:
        builder, turn, spot_of = self.builder, self.builder.turn, self.tree.container.spot_of
        gone = [(entry, spot_of[entry]) for entry in change.removed if entry in spot_of]
        for entry, spot in gone:
            self._untie(spot)
            if turn.spot and spot.state == turn.spot.state:
                self.entry = self.entry or entry
            elif turn.spot or not self.has_begun or change.added:
                self._gone.setdefault(spot.state, []).append((entry, spot))
        if len(gone) == 1 and self.has_begun and not (turn.spot or change.added):
            self._skip()
            self.entry, self.in_hand = gone[0]
            builder.do(Tree.hold, self.in_hand)
        is_rebuilt = len(self._gone) > 1
        for entry in change.added:
            if entry.state is not UNKNOWN and (new := self._spot_for(entry, is_rebuilt)):
                self._tie(entry, new)

    def _spot_for(self, entry: Entry, is_rebuilt: bool) -> Spot | None:
        """An entry is a child of the state in hand, unless it is only put back, or is a root."""
        builder, turn, state = self.builder, self.builder.turn, entry.state
        is_child = turn.expanded and turn.spot and any(it[1] == state for it in turn.spot.moves)
        earlier, replaced = self._gone[state].pop() if self._gone.get(state) else (None, None)
        is_as_before = earlier and earlier.text == entry.text and not entry.why
        if replaced and (not is_child or (is_as_before and is_rebuilt)):
            return replaced
        if not is_child:
            is_root = state == self.plan.initial or (state in self._seeds and len(self._seeds) <= 2)
            return builder.root(state) if is_root else self.tree.latest.get(state)
        old, spot = replaced or self.tree.latest.get(state), builder.offspring(state)
        if old and not replaced:
            old = min(old, self.tree.closed.get(state, old), key=lambda it: it.g)
        if entry.is_bare and state in self.tree.copies and not self._has_tables:
            spot.is_sure = False  # which of two equal entries comes out cannot be seen
        if old and old is not spot and (replaced or spot.g < old.g) and not self.plan.restarts:
            by_rank = bool(entry.numbers or not entry.why)
            turn.rerouted += (Reroute(old, spot, bool(replaced), by_rank),)
        elif replaced is not spot:
            turn.added.append(spot)
        if (closed := self.tree.closed.get(state)) and self._reopens(closed, spot, entry):
            builder.do(Tree.reopen, state)
        return spot

    def _reopens(self, closed: Spot, spot: Spot, entry: Entry) -> bool:
        """A closed state may be pushed only to be skipped."""
        opener = self.builder.next_opener
        if opener is not None and self._last_turns.get(spot.state, -1) >= opener:
            return spot.g < closed.g or not self.tree.found.has_closed
        return spot.g < closed.g and bool(entry.rank or self.builder.reopens)

    def _tie(self, entry: Entry, spot: Spot) -> None:
        self._ties[spot] += 1
        self.builder.do(Tree.tie, (entry, spot))
        self.builder.do(Tree.enter, spot)

    def _untie(self, spot: Spot) -> None:
        self._ties[spot] -= 1
        if not self._ties[spot]:
            self.builder.do(Tree.leave, spot)

    def move(self, old: Spot, new: Spot) -> None:
        self._untie(old)
        self._tie(self.tree.container.entry_of[old], new)

    def restart(self) -> None:
        if self.in_hand is not self.builder.start:
            self._skip()
        self.in_hand = None

    def take(self, state: State) -> Spot:
        if self.in_hand and self.in_hand.state != state:
            self._skip()
        spot, self.in_hand = self.in_hand, None
        if spot:
            return spot
        waiting = [it for it in self.tree.waiting if it.state == state]
        if len(waiting) == 1:
            self.entry = self.tree.container.entry_of[waiting[0]]
            return waiting[0]
        if known := waiting[0] if waiting else self.tree.latest.get(state):
            known.is_sure = known.parent is None and not waiting
        return known or self.builder.root(state)

    def offer(self, moves: Iterable[Any]) -> None:
        """Behind a bare entry, the function may keep a parent where we cannot see it."""
        for _, state, _ in () if self._has_tables else moves:
            old = self.tree.latest.get(state)
            if old and old in self.tree.waiting and self.tree.container.entry_of[old].is_bare:
                old.is_sure = False

    def end_turn(self, turn: Turn) -> bool:
        turn.entry = self.entry
        turn.dropped = tuple(spot for pairs in self._gone.values() for _, spot in pairs)
        self.in_hand, self.entry, self._gone, self.has_begun = None, None, {}, True
        return True

    def hand_over(self) -> "ByMoves":
        """The entries are no longer watched, perhaps in the middle of a turn."""
        builder, turn = self.builder, self.builder.turn
        if self.in_hand:
            builder.do(Tree.enter, self.in_hand)
        successor = ByMoves(builder)
        for spot in list(self.tree.waiting):
            if self.tree.copies[spot.state] > 1 or spot.state in self.tree.closed:
                builder.do(Tree.leave, spot)
                successor.found[spot.state].is_sure = spot.is_sure = False
        successor.found |= {spot.state: spot for spot in self.tree.waiting}
        if turn.spot and turn.expanded:
            successor.offer(turn.spot.moves)
        return successor

    def _skip(self) -> None:
        """The function has moved on from the node that it took, without a turn for it."""
        if spot := self.in_hand:
            round = len(self.tree.tally.passes) - 1
            self.builder.turn.skipped += (Skip(spot, spot.state in self.tree.closed, round),)
        self.in_hand = self.entry = None


class ByMoves:
    """Follows any other. A state hangs under its discoverer, which is sure until another comes."""

    in_hand = entry = None

    def __init__(self, builder: Builder) -> None:
        self.builder, self.tree = builder, builder.tree
        self.found = self.tree.latest  # in this pass
        if builder.plan.restarts:
            met = chain(self.tree.closed.values(), self.tree.waiting, [builder.start])
            self.found = {spot.state: spot for spot in met}

    def move(self, old: Spot, new: Spot) -> None:
        self.builder.do(Tree.leave, old)
        self.builder.do(Tree.enter, new)
        self.found[new.state] = new

    def restart(self) -> None:
        for spot in list(self.tree.waiting):
            self.builder.do(Tree.leave, spot)
        self.found = {self.builder.start.state: self.builder.start}

    def take(self, state: State) -> Spot:
        spot = self.found[state] if state in self.found else self.builder.root(state)
        self.builder.do(Tree.leave, spot)
        return spot

    def offer(self, moves: Iterable[Any]) -> None:
        builder, found = self.builder, self.found
        for _, state, _ in moves:
            if (old := found.get(state)) is None:
                found[state] = spot = builder.offspring(state)
                builder.turn.added.append(spot)
                builder.do(Tree.enter, spot)
            elif old.parent is not builder.turn.spot or not builder.turn.is_sure:
                old.is_sure = False

    def end_turn(self, turn: Turn) -> bool:
        return False

    def hand_over(self) -> "ByMoves":
        return self
