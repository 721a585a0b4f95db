"""Cuts a run into turns and passes, and finds which of the function's data holds the ways."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise, takewhile
from math import nan
from types import CodeType
from typing import cast

from ...algorithms.frontiers import PathStack
from ...problems.problem import State
from ..clues import Source, Way
from ..entries import UNKNOWN, Changed, Entry
from ..events import Asked, Event, Expanded, Seen, Tested, Unwatched, watched
from ..tracer import Line
from ..variables import Held
from .frontier import frontiers
from .reasons import explain

ASKED = Expanded, Tested


class Plan:
    """`events` are those of the run, with a `Changed` for each change of a frontier."""

    def __init__(self, seen: Seen) -> None:
        self.seen, self.initial, self.events = seen, seen.problem.initial, seen.events.copy()
        self.watched = sum(1 for _ in watched(self.events))
        self.asked = [(i, it) for i, it in enumerate(self.events) if isinstance(it, ASKED)]
        sure, like_the_order = self._way_sources()
        self.frontiers = frontiers(seen, any(type(it) is CodeType for it in sure | like_the_order))
        for side, frontier in enumerate(self.frontiers):
            for index, change in frontier.changes.items():
                self.events[index] = change._replace(side=side)
        explain(self.events[: self.watched], seen.estimates)
        self.sources: set[Source] = {it for it in sure if type(it) is not CodeType}
        if not self.frontiers:
            self.sources = sure | like_the_order
        self.recursions = {it for it in self.sources if type(it) is CodeType}
        self.starts = self._turn_starts()
        self.routine = self._take_out_routine()

    def _take_out_routine(self) -> list[int]:
        """The starts of the turns, just before the last, of which nothing but the moves was seen.

        They are most of a long run, and leave nothing to weigh, so they are kept out of `starts`.
        """
        late = self.starts[bisect(self.starts, self.watched) :]
        ends, last, count = [self.initial, *self.seen.path[-1:]], UNKNOWN, 0
        for event in map(self.opener, reversed(late)):
            state = event.state
            if event.clues or type(event) is Tested or state in ends or same(state, last):
                break
            last, count = state, count + 1
        routine = late[len(late) - count + 1 : -1]  # the first and the last join it to the rest
        earlier = self.starts[: len(self.starts) - len(routine) - 1]
        if not routine or any(self.opener(i).state == self.initial for i in earlier[1:]):
            return []
        self.starts = [*earlier, late[-1]]
        return routine

    def opener(self, index: int) -> Asked:
        return cast(Asked, self.events[index])

    def ways(self, event: Asked) -> set[Way]:
        """What the function's own data gives as the way to the state."""
        claims = event.clues.ways.items() if event.clues else ()
        return {way for source, ways in claims if source in self.sources for way in ways}

    def _way_sources(self) -> tuple[set[Source], set[Source]]:
        """What never held anything but a way; and, apart, what may only list the states visited."""
        proven, unlike, order = set[Source](), set[Source](), tuple[State, ...]()
        for event in (it for _, it in self.asked if it.clues):
            so_far = order if order[-1:] == (event.state,) else (*order, event.state)
            for source, ways in event.clues.ways.items() if event.clues else ():
                if source not in self.seen.belied and max(map(len, ways)) > 1:
                    proven.add(source)
                    if ways != {so_far} or not (
                        source in self.seen.lists or type(source) is CodeType
                    ):
                        unlike.add(source)
            order = so_far if isinstance(event, Expanded) else order
        is_the_path = list(order) == self.seen.path[: len(order)]
        return unlike, {it for it in proven - unlike if is_the_path or type(it) is CodeType}

    @cached_property
    def tests_in_turn(self) -> bool:
        """Whether a state is tested when its turn comes, and not only when it is generated."""
        asked = (event for _, event in takewhile(lambda it: it[0] < self.watched, self.asked))
        pairs = pairwise(chain([Tested(UNKNOWN, False)], asked))
        return all(same(it.state, before.state) for before, it in pairs if type(it) is Expanded)

    def has_its_turn(self, index: int, test: Tested) -> bool:
        """Whether the tested state came out of the frontier, or had a call of its own."""
        if test.is_goal and self.seen.rules.goal_test == "generated":
            return same(test.state, self.initial)
        if self.recursions and test.clues and index < self.watched:
            return not self.recursions.isdisjoint(test.clues.calls)
        if not self.frontiers or index > self.watched:
            return self.tests_in_turn
        before = changes_until_asked(self.events, range(index - 1, -1, -1))
        if any(holds(change.removed, test.state) for change in before):
            return True
        after = changes_until_asked(self.events, range(index + 1, self.watched))
        removed = next((change.removed for change in after), [])
        return self.tests_in_turn and holds(removed, test.state)

    def _turn_starts(self) -> list[int]:
        """The events that open a turn: expansions, and tests in turn that lead to none."""
        starts, tests, expanded = [], [], set()
        ranks = (entry.rank for it in self.frontiers for entry in it.entries[:1])
        cuts_off = any(rank and rank.kind is PathStack for rank in ranks)
        last_expansion = next((i for i, it in reversed(self.asked) if type(it) is Expanded), -1)
        has_evidence = self.frontiers or self.recursions
        for (i, it), (j, after) in pairwise(chain(self.asked, [(0, Tested(UNKNOWN, False))])):
            if type(it) is Expanded:
                starts.append(i)
                if i < self.watched:
                    expanded.add(it.state)
                continue
            assert type(it) is Tested
            if same(after.state, it.state) and (type(after) is Expanded or not has_evidence):
                continue
            if it.is_goal and i > last_expansion:
                break
            ran_out = not (self.seen.result and self.seen.result.status != "limit reached")
            is_the_end = ran_out and not j
            if not is_the_end and (has_evidence or not it.is_goal) and self.has_its_turn(i, it):
                tests.append(i)
                cuts_off |= i < self.watched and it.state not in expanded
        # Without that, these are second entries for closed states, which are only skipped.
        return sorted(starts + tests) if cuts_off else starts

    @cached_property
    def restarts(self) -> set[int]:
        """The turns in which the search begins again, as against coming round to its start."""
        restarts, was_offered, comes_round = set[int](), False, False
        for before, index in pairwise(self.starts):
            last, event = self.opener(before), self.opener(index)
            is_child = type(last) is Expanded and any(it[1] == self.initial for it in last.moves)
            follows_entries = self.frontiers and index < self.watched
            was_offered = is_child or (was_offered and not follows_entries)
            if event.state != self.initial or self._goes_on(before, index):
                continue
            ways = self.ways(event)
            is_new = ways == {(self.initial,)} if ways else bool(restarts) and not comes_round
            if follows_entries and not self._waits_alone(before, index):
                comes_round = True
            elif is_new or not was_offered:
                restarts.add(index)
                was_offered = False
            else:
                comes_round = True
        if self.frontiers or self.recursions:
            return restarts
        return self._raises_a_limit() or (restarts if self._retreads(restarts) else set())

    def _goes_on(self, before: int, index: int) -> bool:
        """Whether a turn at the start lacks the sign of a beginning: a new call, or a goal test."""
        if self.asks_again(before, index):
            return True
        since = self.events[before + 1 : index + 1]
        asked = [it for it in since if isinstance(it, Asked) and same(it.state, self.initial)]
        if self.recursions:
            return all(it.clues and self.recursions.isdisjoint(it.clues.calls) for it in asked)
        return not (self.frontiers or any(type(it) is Tested for it in asked))

    def _raises_a_limit(self) -> set[int]:
        """The turns at which a number rises, if it changes in no other way, and only at the start.

        Without it, asking about the start again looks the same as beginning again.
        """
        turns = [(i, self.opener(i)) for i in self.starts]
        at_start = {i for i, it in turns if it.state == self.initial}
        numbers = {i: it.clues.numbers for i, it in turns if it.clues}
        if not (numbers and at_start <= numbers.keys()):
            return set()
        # A pass begins on the line where the first did, and not in a helper that looks back.
        lines = {i: self.events[self._line_at(i)] for i in at_start if i < self.watched}
        first_of = {type(self.opener(i)): lines[i] for i in sorted(lines, reverse=True)}
        afresh = at_start - {i for i, line in lines.items() if line not in first_of.values()}
        options = []
        for source, first in numbers[min(numbers)].items():
            if len(at_start) == len(turns) and first != self.seen.estimates.get(self.initial):
                continue  # it may only count
            values = [(i, it.get(source, nan)) for i, it in numbers.items()]
            changes = {i: new > old for (_, old), (i, new) in pairwise(values) if new != old}
            if changes and all(changes.values()) and changes.keys() <= afresh:
                options.append(set(changes))
        return min(options, key=len, default=set())

    def _retreads(self, restarts: set[int]) -> bool:
        """A walk that only backs up to its start does not go down the same way again."""
        earlier, now = set[State](), set[State]()
        for index in self.starts if restarts else ():
            if index in restarts and len(now) == 1:
                return True
            if index in restarts:
                earlier, now = earlier | now - {self.initial}, set()
            now.add(self.opener(index).state)
            if self.opener(index).state in earlier:
                return True
        return False

    def asks_again(self, before: int, index: int) -> bool:
        """Whether the second of two turns only asks about the same state once more."""
        last, event = self.opener(before), self.opener(index)
        if not (type(last) is type(event) is Expanded and last.state == event.state):
            return False
        for it in self.events[before:index]:
            if type(it) is Tested or (isinstance(it, Changed) and it.removed):
                return False
        return not (event.clues and self.recursions.intersection(event.clues.calls))

    def _waits_alone(self, before: int, index: int) -> bool:
        """Whether the start was put into an empty frontier, between the two turns."""
        for i in range(before, index):
            change, held = self.events[i], self.seen.events[i]
            is_alone = isinstance(held, Held) and len(held.copy.items) == 1
            if not (is_alone and isinstance(change, Changed)):
                continue
            if holds(change.added, self.initial) and not holds(change.removed, self.initial):
                return True
        return False

    def _line_at(self, index: int) -> int:
        """Where the line that caused the event begins."""
        return next((i for i in range(index, -1, -1) if type(self.events[i]) is Line), index)

    def _taking_lines(self) -> list[Event]:
        """Those that take a state out for its turn. What any other line removes is pruned."""
        lines, last = dict[Event, None](), None
        for index, event in enumerate(self.events[: self.watched]):
            if isinstance(event, Changed) and event.removed:
                last = index, event.removed
            elif isinstance(event, Asked) and last:
                if holds(last[1], event.state):
                    lines[self.events[self._line_at(last[0])]] = None
                last = None
        return [] if any(it.peeks for it in self.frontiers) else list(lines)

    def turn_ends(self) -> Iterator[int]:
        """The events before which a turn is complete.

        A turn lasts until the function has added the children and reaches for the next state.
        """
        events, just_taken, taking_lines = self.events, list[State](), self._taking_lines()
        for first, last in pairwise([-1, *self.starts, len(events)]):
            between = range(first + 1, min(last, self.watched))
            changes = [(i, it) for i in between if isinstance(it := events[i], Changed)]
            # Some functions remove a state only after its turn has begun. That is part of it.
            owed = self.opener(first).state if changes and first >= 0 else UNKNOWN
            owed = UNKNOWN if any(same(it, owed) for it in just_taken) else owed
            paid = next((i for i, it in changes if holds(it.removed, owed)), -1)
            end = last
            for i, change in reversed(changes):
                is_anew = last in self.restarts and holds(change.added, self.initial)
                at = self._line_at(i)
                prunes = change.removed and taking_lines and events[at] not in taking_lines
                if i <= paid or ((change.added or prunes) and not is_anew):
                    break
                if change.removed or change.added:
                    end = at if at > first else i
            yield end
            just_taken = [it.state for i, change in changes if i >= end for it in change.removed]


def holds(entries: list[Entry], state: State) -> bool:
    return any(same(it.state, state) for it in entries)


def same(a: State, b: State) -> bool:
    """A state's own `__eq__` may not be ready for UNKNOWN."""
    return a is not UNKNOWN and b is not UNKNOWN and bool(a == b)


def changes_until_asked(events: Sequence[Event], indices: range) -> Iterator[Changed]:
    for index in indices:
        if isinstance(event := events[index], Tested | Expanded | Unwatched):
            return
        if isinstance(event, Changed):
            yield event
