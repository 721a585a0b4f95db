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
        reader, self.watch, self.initial = EntryReader(seen.states), watch, seen.problem.initial
        self.changes = {i: it for i, copy in copies.items() if (it := reader.read(copy))}
        self.entries = [entry for change in self.changes.values() for entry in change.added]
        self.covered: set[int] = set()
        self.seeds: list[State] = []  # what it held before the first turn
        self.delay = 0  # the later its first state leaves, the likelier that it mirrors another
        self.has_strays = False  # entries that are no children of the state in hand
        self.is_fed = self.keeps_any = self.peeks = False
        self._held, self._gone, self._pushed = Counter[State](), dict[State, int](), set[Entry]()
        self._owed: tuple[int, State] | None = None  # it has had its turn, but is still inside
        self._children: set[State] = set()
        self._welcome: set[State] | None = None  # the children, and what is only put back
        story = sorted((self.changes | turns).items())
        locate_states([event for _, event in story], self.initial)
        for index, event in story:
            if isinstance(event, Changed):
                self._change(index, event)
            else:
                self._turn(index, event)
        if self._owed and self.peeks:
            self.covered.add(self._owed[0])

    def _turn(self, index: int, event: Asked) -> None:
        if event.state in self._gone:
            self._cover(index, self._gone[event.state])
        elif self._held[event.state]:
            self._owed = index, event.state
        self._children = {move[1] for move in getattr(event, "moves", ())}
        self._welcome = self._children | ({self.initial, event.state} if self.seeds else set())
        self._gone, self._pushed = {}, set()

    def _change(self, index: int, change: Changed) -> None:
        added = [entry.state for entry in change.added if entry.state is not UNKNOWN]
        removed = [entry.state for entry in change.removed if entry.state is not UNKNOWN]
        is_all = len(removed) == self._held.total()
        if self._owed and self._owed[1] in removed:
            self._cover(self._owed[0], index)
            self.peeks = True
        elif self._pushed.intersection(change.removed) and not added:
            self._owed = None  # a path gives up the children first
        self.keeps_any |= bool(removed) and not is_all
        if self._welcome is None:
            self.seeds = added + self.seeds * (not added or not is_all)
        else:
            self._welcome.update(removed)
            self.is_fed |= not self._children.isdisjoint(added)
            self.has_strays |= not self._welcome.issuperset(added)
        is_told = any(entry.rank for entry in change.removed)
        if len(set(removed)) == 1 or is_told or not is_all:  # clearing it takes nothing
            self._gone |= dict.fromkeys(removed, index)
        for state in set(added) - self._children if removed else added:
            if not self._held[state] or state in removed:  # it is back, so it was not taken
                self._gone.pop(state, None)
        self._held.subtract(removed)
        self._held.update(added)
        self._pushed.update(change.added)

    def _cover(self, turn: int, left: int) -> None:
        self.covered.add(turn)
        self.delay, self._owed = self.delay or left, None

    @property
    def is_plausible(self) -> bool:
        """A list of all states is never fed. A list of one state's children keeps none of them."""
        works = self.is_fed or (len(self.seeds) <= 1 and not self.peeks)
        is_read = self.covered and len(set(self.seeds)) == len(self.seeds)
        is_sound = not (self.has_strays or any(map(self._is_bucket, self.entries)))
        return bool(is_read and is_sound and works and (self.seeds or self.keeps_any))

    def _is_bucket(self, entry: Entry) -> bool:
        """As in {cost: [states]}, where one item is several entries."""
        is_in_value = self.watch.copy.keys is not None and entry.place[:1] in ((1,), (-1,))
        return is_in_value and isinstance(entry.item[1], Copy) and entry.item[1].keys is None

    @property
    def doubt(self) -> tuple[int, ...]:
        """Where states are numbers, a list of costs may seem to hold them."""
        is_numbers = all(type(entry.item) is int for entry in self.entries)
        unread = any(entry.state is UNKNOWN for entry in self.entries)
        lacks = self.initial not in self.seeds, not self.is_fed, -len(self.covered)
        return *lacks, unread, is_numbers, self.delay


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
    singles.sort(key=lambda it: it.doubt)
    options: list[tuple[Candidate, ...]] = [(it,) for it in singles]
    pairs = combinations((it for it in singles if it.seeds), 2)
    options += [(a, b) for a, b in pairs if set(a.seeds).isdisjoint(b.seeds)]
    options.sort(key=lambda option: (not option[0].seeds, option[0].peeks))
    needed = [index for index, it in turns.items() if isinstance(it, Expanded)] or list(turns)
    for option in options:
        first = 0 if option[0].seeds else 1  # the start may be expanded before the loop
        if all(any(index in it.covered for it in option) for index in needed[first:]):
            for entry in (entry for it in option for entry in it.entries):
                describe(entry, seen)
            return option
    return ()


def turns_to_cover(seen: Seen) -> dict[int, Asked]:
    """The expansions, but for asking twice in a row, and then the test that finds the goal."""
    turns: dict[int, Asked] = {}
    ending: dict[int, Asked] = {}
    last: list[State] = []
    for index, event in enumerate(watched(seen.events)):
        if isinstance(event, Expanded) and last != [event.state]:
            turns[index], last, ending = event, [event.state], {}
        elif isinstance(event, Tested):
            if event.is_goal and turns:
                return turns | {index: event}
            last, ending = [] if last == [event.state] else last, {index: event}
    return turns or ending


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
        if not isinstance(event, Changed):
            fresh = {child for _, child, _ in getattr(event, "moves", ())}
            expanded_at.update(at for at, state in taken.items() if state == event.state)
            taken, counted = {}, set()
        for entry in event.added if isinstance(event, Changed) else ():
            for place, state in entry.places.items():
                votes[place] += 3 if state in fresh and (place, state) not in counted else 1
                counted.add((place, state))
            entries += [entry] if entry.places else []
    merit = {at: (count + expanded_at[at], -len(at)) for at, count in votes.items()}
    best = max(merit, key=merit.__getitem__, default=())
    for entry in entries:
        place = max(entry.places, key=merit.__getitem__)
        if place == best or not isinstance(entry.places[place], int):  # a number may be anything
            entry.place, entry.state = place, entry.places[place]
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
        return name_in(seen.problem, item) if item in seen.states else None

    if isinstance(entry.item, Told):
        entry.text = name_in(seen.problem, entry.state)
    elif isinstance(entry.item, Copy) and entry.item.size is None:  # a node: its state, two numbers
        fields = [(key, it) for key, it in parts_of(entry.item) if (key,) != entry.place[:1]]
        numbers = [f"{key}={text_of(it)}" for key, it in fields if type(it) in (int, float)]
        state = "?" if entry.state is UNKNOWN else name_in(seen.problem, entry.state)
        entry.text = (
            f"{entry.item.kind.__name__}({', '.join([shortened(state, 40), *numbers[:2]])})"
        )
    else:
        entry.text = shortened(text_of(entry.item, name), 60)
