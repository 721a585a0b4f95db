"""The two ways of telling which node a function has in hand, and what became of its children."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from ...problems.problem import State
from ..entries import UNKNOWN, Changed, Entry
from ..events import Expanded
from ..tree import Reroute, Routine, Skip, Spot, Tree, Turn
from .grower import Grower


class ByEntries:
    """Follows a function that works through its frontier one entry at a time."""

    def __init__(self, grower: Grower) -> None:
        self.grower, self.tree, self.plan = grower, grower.tree, grower.plan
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
        self._roots = self._find_roots()
        self._has_tables = any(it not in grower.tree.seen.lists for it in self.plan.sources)

    def _find_roots(self) -> list[State]:
        """The start, and the other end if the search begins with two states."""
        plan = self.plan
        seeds = [it for frontier in plan.frontiers for it in frontier.seeds]
        if len(seeds) > 2:
            return [plan.initial]
        if len(plan.frontiers) == 1:  # beside the start, its child is no other end
            first = next((it.moves for _, it in plan.asked if type(it) is Expanded), ())
            seeds = [it for it in seeds if all(it != child for _, child, _ in first)]
        return [plan.initial, *seeds]

    def change(self, change: Changed) -> None:
        grower, turn, spot_of = self.grower, self.grower.turn, self.tree.container.spot_of
        gone = [(entry, spot_of[entry]) for entry in change.removed if entry in spot_of]
        if len(gone) == 1 and self.tree.found.oldest_first:
            joined = self.tree.waiting
            self.tree.found.oldest_first = joined[gone[0][1]] == min(joined.values())
        for entry, spot in gone:
            self._untie(spot)
            if turn.spot and spot.state == turn.spot.state:
                self.entry = self.entry or entry
            elif turn.spot or not self.has_begun or change.added:
                self._gone.setdefault(spot.state, []).append((entry, spot))
        one_by_one = len(gone) == 1 or self.tree.seen.rules.repeats == "closed"
        if one_by_one and self.has_begun and not (turn.spot or change.added):
            for taken in gone:
                self._skip()
                self.entry, self.in_hand = taken
                grower.do(Tree.hold, self.in_hand)
            turn.rival = self._rival()
        is_rebuilt = len(self._gone) > 1
        for entry in change.added:
            if entry.state is not UNKNOWN and (new := self._spot_for(entry, is_rebuilt)):
                self._tie(entry, new)

    def _rival(self) -> Entry | None:
        """The next entry of a priority queue, if only a tie rule has put it behind this one."""
        taken = self.entry
        if not (taken and taken.why and taken.rank and taken.rank.key):
            return None
        behind = (it for it in self.tree.container.entries or () if not self.tree.is_void(it.state))
        return next((it for it in islice(behind, 1) if it.ties_with(taken)), None)

    def _spot_for(self, entry: Entry, is_rebuilt: bool) -> Spot | None:
        """An entry is a child of the state in hand, unless it is only put back, or is a root."""
        grower, turn, state = self.grower, self.grower.turn, entry.state
        is_child = turn.expanded and turn.spot and state in grower.costs_from(turn.spot)
        earlier, replaced = self._gone[state].pop() if self._gone.get(state) else (None, None)
        is_as_before = earlier and earlier.text == entry.text and not entry.why
        if replaced and (not is_child or (is_as_before and is_rebuilt)):
            return replaced
        if not is_child:
            return grower.root(state) if state in self._roots else self.tree.latest.get(state)
        old, spot = replaced or self.tree.latest.get(state), grower.offspring(state)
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
            grower.do(Tree.reopen, state)
        return spot

    def _reopens(self, closed: Spot, spot: Spot, entry: Entry) -> bool:
        """A closed state may be pushed only to be skipped."""
        if self.tree.is_void(spot.state):
            return False
        opener = self.grower.next_opener
        if opener is not None and self._last_turns.get(spot.state, -1) >= opener:
            return spot.g < closed.g or not self.tree.found.has_closed
        return spot.g < closed.g and bool(entry.rank or self.grower.reopens)

    def _tie(self, entry: Entry, spot: Spot) -> None:
        self._ties[spot] += 1
        self.grower.do(Tree.tie, (entry, spot))
        self.grower.do(Tree.enter, spot)

    def _untie(self, spot: Spot) -> None:
        self._ties[spot] -= 1
        if not self._ties[spot]:
            self.grower.do(Tree.leave, spot)

    def move(self, old: Spot, new: Spot) -> None:
        self._untie(old)
        self._tie(self.tree.container.entry_of[old], new)

    def restart(self) -> None:
        if self.in_hand is not self.grower.start:
            self._skip()
        self.in_hand = None

    def take(self, state: State) -> Spot:
        if self.in_hand and self.in_hand.state != state:
            self._skip()
        spot, self.in_hand = self.in_hand, None
        if spot:
            return spot
        waiting = self.tree.copies.get(state, ())
        if len(waiting) == 1:
            self.entry = self.tree.container.entry_of[waiting[0]]
            return waiting[0]
        if known := waiting[0] if waiting else self.tree.latest.get(state):
            known.is_sure = known.parent is None and not waiting
        return known or self.grower.root(state)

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
        grower, turn = self.grower, self.grower.turn
        if self.in_hand:
            grower.do(Tree.enter, self.in_hand)
        successor = ByMoves(grower)
        for spot in list(self.tree.waiting):
            if len(self.tree.copies[spot.state]) > 1 or spot.state in self.tree.closed:
                grower.do(Tree.leave, spot)
                successor.found[spot.state].is_sure = spot.is_sure = False
        successor.found |= {spot.state: spot for spot in self.tree.waiting}
        if turn.spot and turn.expanded:
            successor.offer(turn.spot.moves)
        return successor

    def _skip(self) -> None:
        """The function has moved on from the node that it took, without a turn for it."""
        if spot := self.in_hand:
            round = len(self.tree.tally.passes) - 1
            self.grower.turn.skipped += (Skip(spot, spot.state in self.tree.closed, round),)
        self.in_hand = self.entry = None


class ByMoves:
    """Follows any other. A state hangs under its discoverer, which is sure until another comes."""

    in_hand = entry = None

    def __init__(self, grower: Grower) -> None:
        self.grower, self.tree = grower, grower.tree
        self.found = self.tree.latest  # in this pass
        if grower.plan.restarts:
            met = chain(self.tree.closed.values(), self.tree.waiting, [grower.start])
            self.found = {spot.state: spot for spot in met}

    def move(self, old: Spot, new: Spot) -> None:
        self.grower.do(Tree.leave, old)
        self.grower.do(Tree.enter, new)
        self.found[new.state] = new

    def restart(self) -> None:
        for spot in list(self.tree.waiting):
            self.grower.do(Tree.leave, spot)
        self.found = {self.grower.start.state: self.grower.start}

    def take(self, state: State) -> Spot:
        spot = self.found[state] if state in self.found else self.grower.root(state)
        self.grower.do(Tree.leave, spot)
        return spot

    def offer(self, moves: Iterable[Any]) -> None:
        grower, found = self.grower, self.found
        for _, state, _ in moves:
            if (old := found.get(state)) is None:
                found[state] = spot = grower.offspring(state)
                grower.turn.added.append(spot)
                grower.do(Tree.enter, spot)
            elif old.parent is not grower.turn.spot or not grower.turn.is_sure:
                old.is_sure = False

    def hurry(self, events: Iterable[Any]) -> Routine:
        """`take` and `offer` for each of the plan's routine turns, with no changes to note."""
        found, roots = self.found, self.grower.roots
        routine = taken, added, ends, sure = Routine([], [], [0], [])
        for state, moves, _ in events:
            if (spot := found.get(state)) is None:  # nothing has led to it, so it is a root
                spot = found[state] = roots.setdefault(state, Spot(state, side=len(roots)))
                added.append(spot)
            spot.moves, is_sure = moves, spot.is_sure
            for _, child, cost in moves:
                if (old := found.get(child)) is None:
                    new = Spot(child, spot, spot.g + cost, spot.depth + 1, (), spot.side, is_sure)
                    found[child] = new
                    added.append(new)
                elif old.parent is spot:
                    old.g, old.is_sure = min(old.g, spot.g + cost), old.is_sure and is_sure
                else:
                    old.is_sure = False
            taken.append(spot)
            ends.append(len(added))
            sure.append(is_sure)
        self.tree.leap(routine, 0, len(taken))
        return routine

    def end_turn(self, turn: Turn) -> bool:
        return False

    def hand_over(self) -> "ByMoves":
        return self
