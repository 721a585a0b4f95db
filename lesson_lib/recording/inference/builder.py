"""Goes through a run's events once, and grows the search tree that they imply."""

from itertools import accumulate, chain
from typing import Any

from ..entries import UNKNOWN, Changed
from ..events import Asked, Event, Expanded, Looked, Seen, Tested, Unwatched
from ..tracer import Line
from ..tree import Pause, Reroute, Routine, Spot, Tree, Turn
from .findings import bound, meeting, note_what_is_over, tracked
from .followers import ByEntries, ByMoves
from .grower import Grower
from .plan import Plan, same


class Builder(Grower):
    """Cuts the growth into lines and turns."""

    def __init__(self, seen: Seen) -> None:
        super().__init__(Plan(seen))
        self._turn_of: dict[Spot | None, Turn] = {}  # the latest, for as long as there are clues
        self._goal = seen.path[-1:]
        self._after: dict[str, Any] = {}  # the variables, as the turn's own lines have left them
        self._has_moved_on = False
        self.follower: ByEntries | ByMoves = (
            ByEntries(self) if self.plan.frontiers else ByMoves(self)
        )

    def moments(self) -> list[Pause | Turn | Routine]:
        """Each line and each turn. The tree begins bare, and ends as the run did."""
        plan, tree, moments = self.plan, self.tree, list[Pause | Turn | Routine]()
        if plan.frontiers:
            self.do(Tree.store, Changed(0, slice(0, 0), [], [], []))
        else:
            self.do(Tree.enter, self.start)
        openers, ends, last_opener = iter(plan.starts), plan.turn_ends(), -1
        self.next_opener, end = next(openers, None), next(ends, None)
        line, news, variables = None, list[Event](), dict[str, Any]()
        events, resumed = [*plan.events, None], plan.starts[-1] if plan.routine else 0
        for index in chain(range(plan.routine[0] if resumed else 0), range(resumed, len(events))):
            event = events[index]
            if line and (event is None or isinstance(event, Line | Unwatched)):
                moments.append(Pause(self.flush(), line, news, variables))
            if index == end:
                end = next(ends, None)
                if tree.current is not self.turn.spot:
                    self.do(Tree.hold, self.turn.spot)
                self._adopt()
                self.turn.variables = self._in_view(variables) if line else None
                moments.append(self._end_turn())
            if resumed and index == resumed:
                assert isinstance(self.follower, ByMoves)
                moments.append(self.follower.hurry(map(events.__getitem__, plan.routine)))
                last_opener = plan.routine[-1]
            if isinstance(event, Line):
                line, news = event, []
            elif isinstance(event, Looked):
                variables = event.variables
                self._follow(line, variables)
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
                goes_on = last_opener >= 0 and index not in plan.restarts
                self.turn.is_repeat = goes_on and plan.asks_again(last_opener, index)
                self._take_up(event, index in plan.restarts)
                last_opener = index
        self.turn.line = line
        self._finish(last_opener)
        self.turn.variables = self._in_view(variables) if line else None
        moments.append(self._end_turn())
        sure = [it for it in moments if type(it) is Turn and it.clues and it.spot and it.is_sure]
        tree.found.tracks = tracked(tree, [it for it in sure if it.clues and it.clues.variables])
        tree.found.limits, tree.found.measure = bound(tree.seen, sure, len(tree.tally.passes))
        if tree.found.measure == "f":
            note_what_is_over(tree, [it for it in moments if type(it) is Turn])
        del self.follower  # it refers back to us, and would keep the tree until a collection
        return moments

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
                old, spot, turn.is_sure = spot, self.along(ways.pop())[-1], True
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
        keeps_each_way = tree.seen.rules.repeats != "course"  # whatever its table says
        for source, state in (
            clues.adopted if clues and turn.expanded and not keeps_each_way else ()
        ):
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

    def _follow(self, line: Line | None, variables: dict[str, Any]) -> None:
        """A turn's own lines end when its function goes back above the line that opened it."""
        if line and self.turn.line and line.code is self.turn.line.code:
            self._has_moved_on |= line.number < self.turn.line.number
            self._after = self._after if self._has_moved_on else variables

    def _in_view(self, latest: dict[str, Any]) -> dict[str, Any]:
        """The variables when the turn is done, before its function chooses the next state."""
        if not self.turn.clues or self.plan.recursions:
            return self.turn.clues.variables if self.turn.clues else latest
        in_hand = self.turn.clues.variables
        if len(self.plan.frontiers) == 1:
            last = self._after if self._has_moved_on else latest
            if last.keys() & in_hand.keys():
                return last
        return self._after if self._after.keys() >= in_hand.keys() else in_hand

    def _end_turn(self) -> Turn:
        turn, self.turn, container = self.turn, Turn(), self.tree.container
        self._after, self._has_moved_on = {}, False
        turn.changes, turn.round = self.flush(), len(self.tree.tally.passes) - 1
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
            and seen.rules.goal_test == "taken"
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
        if seen.error and (last := self._turn_of.get(self.tree.last_taken)):
            last.breaks_off = not seen.error.stopped and not self.follower.in_hand
        if seen.path:
            turn.meeting = meeting(self.tree)
            path = list(accumulate(seen.path[1:], self.child, initial=self.start))
            self.do(Tree.solve, path)
            if turn.spot and not turn.spot.side:
                turn.spot, turn.is_sure = path[-1], True
        elif seen.result and seen.result.status != "limit reached":
            self.do(Tree.hold, None)
