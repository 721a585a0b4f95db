"""Finds the frontier: the collection that expanded states come out of, and their children go in."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ...problems.given import name_in
from ...problems.problem import State
from ...words import shortened
from ..copies import Copy, parts_of, text_of
from ..entries import UNKNOWN, Changed, Entry, EntryReader, Place, Told
from ..events import Asked, Expanded, Seen, Tested, watched
from ..variables import Held, Watch

History = dict[int, Any]  # by the index of the event


class Candidate:
    """A collection, and which of the turns it accounts for."""

    def __init__(self, watch: Watch, copies: History, turns: History, seen: Seen) -> None:
        reader, self.watch = EntryReader(seen.states), watch
        self.changes = {i: it for i, copy in copies.items() if (it := reader.read(copy))}
        self.story = sorted((self.changes | turns).items())
        self.covered: set[int] = set()
        self.seeds: list[State] = []  # what it held before the first turn
        self.delay = 0  # the later its states leave, the more likely that it only mirrors another
        self.has_strays = False  # entries that are no children of the state in hand
        self.is_fed = self.keeps_any = self.peeks = False
        locate_states([event for _, event in self.story], seen.problem.initial)
        self._follow(seen.problem.initial)

    def _follow(self, initial: State) -> None:
        held, gone, pushed = Counter[State](), dict[State, int](), set[Entry]()
        owed: tuple[int, State] | None = None  # it has had its turn, but is still inside
        children: set[State] = set()
        welcome: set[State] | None = None  # the children, and what is only put back
        for index, event in self.story:
            if not isinstance(event, Changed):
                owed = (index, event.state) if held[event.state] else None
                if event.state in gone:
                    self._cover(index, gone[event.state], peeks=False)
                    owed = None
                children = {move[1] for move in getattr(event, "moves", ())}
                gone, pushed, welcome = {}, set(), children | {initial, event.state}
                continue
            added = [entry.state for entry in event.added if entry.state is not UNKNOWN]
            removed = [entry.state for entry in event.removed if entry.state is not UNKNOWN]
            if owed and owed[1] in removed:
                self._cover(owed[0], index, peeks=True)
                owed = None
            elif pushed.intersection(event.removed) and not added:
                owed = None  # a path gives up the children first
            self.keeps_any |= 0 < len(removed) < held.total()
            if welcome is None:
                self.seeds = added + self.seeds * (not added or len(removed) < held.total())
            else:
                welcome.update(removed)
                self.is_fed |= not children.isdisjoint(added)
                self.has_strays |= not welcome.issuperset(added)
            gone |= dict.fromkeys(removed, index)
            for state in added if not event.removed else set(added) - children:
                if not held[state] or state in removed:  # it is back, so it was not taken
                    gone.pop(state, None)
            held.subtract(removed)
            held.update(added)
            pushed.update(event.added)
        if owed and self.peeks:
            self.covered.add(owed[0])

    def _cover(self, turn: int, left: int, peeks: bool) -> None:
        self.covered.add(turn)
        self.delay += left
        self.peeks |= peeks

    @property
    def is_numbers(self) -> bool:
        """Where states are numbers, so may a list of costs seem to hold them."""
        return all(type(it.item) is int for change in self.changes.values() for it in change.added)

    @property
    def is_plausible(self) -> bool:
        """A list of all states is never fed. A list of one state's children keeps none of them."""
        works = self.is_fed or (len(self.seeds) <= 2 and not self.peeks)
        return (
            bool(self.covered and works and (self.seeds or self.keeps_any)) and not self.has_strays
        )


def frontiers(seen: Seen, recurses: bool) -> tuple[Candidate, ...]:
    """The collection that accounts for every turn; or the two, of a search from both ends."""
    turns, histories = turns_to_cover(seen), defaultdict[Watch, History](dict)
    for index, event in enumerate(watched(seen.events)):
        if isinstance(event, Held):
            histories[event.watch][index] = event.copy
    weighed = (Candidate(*it, turns, seen) for it in histories.items() if may_be_one(*it, seen))
    singles = [it for it in weighed if it.is_plausible and not is_a_level(it, histories, turns)]
    if recurses:  # its lists of children, and its path, can look much like a frontier
        singles = [it for it in singles if it.seeds and it.is_fed and not it.peeks]
    singles.sort(
        key=lambda it: (
            seen.problem.initial not in it.seeds,
            not it.is_fed,
            it.is_numbers,
            it.delay,
        )
    )
    options: list[tuple[Candidate, ...]] = [(it,) for it in singles]
    pairs = combinations((it for it in singles if it.seeds), 2)
    options += [(a, b) for a, b in pairs if set(a.seeds).isdisjoint(b.seeds)]
    for option in options:
        needed = list(turns)[not option[0].seeds :]  # the start may be expanded before the loop
        if all(any(index in it.covered for it in option) for index in needed):
            for change in (change for it in option for change in it.changes.values()):
                for entry in change.added:
                    describe(entry, seen)
            return option
    return ()


def turns_to_cover(seen: Seen) -> dict[int, Asked]:
    """The expansions up to the goal, but for asking twice in a row; with none, the last test."""
    turns: dict[int, Asked] = {}
    tests: dict[int, Asked] = {}
    last = UNKNOWN
    for index, event in enumerate(watched(seen.events)):
        if isinstance(event, Tested):
            if event.is_goal and turns:
                break
            tests = {index: event}
            last = UNKNOWN if last is not UNKNOWN and event.state == last else last
        elif isinstance(event, Expanded) and (last is UNKNOWN or event.state != last):
            turns[index], last = event, event.state
    return turns or tests


def is_a_level(candidate: Candidate, histories: dict[Watch, History], turns: History) -> bool:
    """Whether it takes over another collection, in which children waited for turns on end."""
    starts = list(turns)
    fed = {bisect(starts, i) for i, change in candidate.changes.items() if change.added}
    for lender in candidate.watch.lenders:
        filled = {bisect(starts, i) for i, copy in histories.get(lender, {}).items() if copy.items}
        if filled - fed:
            return True
    return False


def may_be_one(watch: Watch, copies: History, seen: Seen) -> bool:
    """To save time. A frontier loses items, and in a long run does not always begin as a path."""
    firsts = [copy.items[0] for copy in copies.values() if copy.items]
    is_path = len(firsts) > 20 and all(it is seen.problem.initial for it in firsts)
    return watch.has_lost and not is_path


def locate_states(story: list[Any], initial: State) -> None:
    """Decide where an entry's state stands. In (2, 1) it could be either, but all entries vote."""
    votes, entries, fresh = Counter[Place](), list[Entry](), {initial}
    taken, expanded_at = dict[Place, State](), Counter[Place]()
    counted = set[tuple[Place, State]]()  # two children are seldom one state
    for event in story:
        if isinstance(event, Changed) and len(event.removed) == 1:
            taken = event.removed[0].places
        if isinstance(event, Expanded):
            fresh = {child for _, child, _ in event.moves}
            expanded_at.update(at for at, state in taken.items() if state == event.state)
            taken, counted = {}, set()
        for entry in event.added if isinstance(event, Changed) else ():
            for place, state in entry.places.items():
                votes[place] += 3 if state in fresh and (place, state) not in counted else 1
                counted.add((place, state))
            entries += [entry] if entry.places else []
    best = max(votes, key=lambda at: (votes[at], expanded_at[at]), default=())
    for entry in entries:
        place = max(entry.places, key=lambda at: (votes[at], expanded_at[at]))
        if place == best or not isinstance(entry.places[place], int):  # a number may be anything
            entry.state = entry.places[place]
            is_first = (0,) in entry.places and place in ((0,), (-1,))
            first = next(number_in_front(entry.item), None)
            if place and not is_first and first is not None:
                entry.numbers = {"priority": first}


def number_in_front(item: Any) -> Iterator[float]:
    if isinstance(item, tuple) or (isinstance(item, Copy) and item.keys is None):
        yield from (it for _, it in parts_of(item)[:1] if isinstance(it, int | float))


def describe(entry: Entry, seen: Seen) -> None:
    """Give the entry its text, in which a state goes by its label."""

    def name(item: object) -> str | None:
        return name_in(seen.problem, item) if item in seen.states and item is not number else None

    number = entry.numbers.get("priority", UNKNOWN) if entry.numbers else UNKNOWN
    if isinstance(entry.item, Told):
        entry.text = name_in(seen.problem, entry.state)
    else:
        entry.text = shortened(text_of(entry.item, name), 60)
