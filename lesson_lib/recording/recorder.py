"""Records a function from outside: a stand-in for the problem, and a tracer for the lines."""

import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from numbers import Real
from operator import call, itemgetter
from types import CodeType, FrameType
from typing import Any

from ..algorithms.frontiers import Frontier
from ..algorithms.meter import (
    MAX_EXPANDED,
    LimitReached,
    Meter,
    MissingReturn,
    Result,
    scaled_up,
    seldom_collecting,
)
from ..algorithms.node import Node
from ..algorithms.ruled import Ruled
from ..algorithms.rules import COURSE, Rules, as_rules, takes_rules
from ..algorithms.search import find_goal
from ..guards import estimate, is_ours, moves_from
from ..problems.given import as_problem, check_table, heuristic, name_in
from ..problems.problem import Action, Move, Problem, State
from ..progress import working
from ..words import Algorithm, name_of, quoted
from .adapting import Goal, advised
from .clues import ClueReader, Clues, States
from .events import Expanded, Looked, Tested, Unwatched
from .inference.plan import Plan
from .standing_in import stand_in
from .trace import Trace
from .tracer import (
    MAX_IDLE_LINES,
    NOTHING,
    Failure,
    Line,
    Tracer,
    is_followed,
    is_students,
    running_frames,
)
from .variables import LineFollower, Watcher

MAX_LINES = 8_000  # after so many lines, only the expansions are kept
MAX_ITEMS_READ = 2_000_000  # likewise, after so many items of collections have been looked at
MAX_LATE_LOOKS = 6_000  # at the variables, after that
MAX_PLAYED = 1_200_000  # states, whose tree and film take about 800 MB
MAX_REPEATS = 100  # expansions for each known state, past which a function is going in circles
SETTLED = 300  # expansions, after which a run of only our own code needs no tracer to guard it
MAX_FRAMES = 50  # that are searched for a ranking call, so that a deep recursion stays quick
RUN, EARLY_TEST = Tracer.run.__code__, Ruled.add.__code__
CHILD = itemgetter(1)  # of a move
RANKING = {"h", "heuristic", "priority", "add", "pop", "readmits", "why", "numbers", "__iter__"}


class Recorder:
    """One recording. With `max_lines=0` it keeps no lines, and is much quicker.

    Recordings that are kept together each get a `share` of the memory.
    """

    def __init__(
        self,
        algorithm: Algorithm,
        problem: Problem,
        max_expanded: int | None = None,
        max_lines: int = MAX_LINES,
        max_idle_lines: int = MAX_IDLE_LINES,
        is_for_player: bool = False,
        rules: Rules | None = None,
        share: float = 1,
    ) -> None:
        name, problem = name_of(algorithm), as_problem(problem)
        algorithm, offers = under(rules, algorithm)
        self.trace = Trace(name, problem)
        self.problem, self.events = problem, self.trace.events
        own = inspect.signature(algorithm).parameters.get("max_expanded")
        self.may_circle = bool(own) or max_expanded is not None  # a stated budget is honoured
        if own and max_expanded is not None:
            algorithm = partial(algorithm, max_expanded=max_expanded)
        if max_expanded is None:
            max_expanded = own.default if own and isinstance(own.default, int) else MAX_EXPANDED
        self.algorithm = algorithm
        self.meter = Meter(problem, max_expanded, rules=offers, share=share)
        on_line = self._on_line if max_lines else None
        self.tracer = Tracer(on_line, max_expanded, max_idle_lines, share)
        self.states = self.trace.states = States(problem.initial)
        self.watcher = Watcher(problem, self.events.append)
        self.reader = ClueReader(self.watcher.copier, self.states, ends_of(problem))
        self.trace.belied, self.trace.lists = self.reader.belied, self.reader.lists
        self.follower = LineFollower(self.watcher, Watcher(problem))
        self.lines_left, self.late_looks = max_lines, max_lines and MAX_LATE_LOOKS
        self.visits_to_start = 0
        self.is_long = False
        self.max_states = share * scaled_up(MAX_PLAYED, max_expanded) if is_for_player else inf
        self.ask: Callable[..., Any] = (
            self.tracer.untraced if is_ours(problem) else self.tracer.muted
        )
        self._meet(problem.initial)
        self.watcher.copier.atoms.add(Goal)

    @seldom_collecting
    def run(self) -> Trace:
        """Call the function on a copy of the problem whose methods report to us."""
        watched = stand_in(
            self.problem,
            successors=self._successors,
            actions=self._actions,
            is_goal=self._is_goal,
            h=self._h if callable(self.problem.h) else self.problem.h,
            result=partial(self.tracer.muted, self.problem.result),
            cost=partial(self.tracer.muted, self.problem.cost),
            label=partial(self.tracer.muted, self.problem.label),
            check_table=partial(self.tracer.muted, check_table, self.problem),
        )
        with working(lambda: f"Running {self.trace.name}: {self.meter.expanded:,} expanded"):
            self.trace.returned, self.trace.error = self.tracer.run(self.algorithm, watched)
        self.trace.rules, self.trace.state_count = self.watcher.rules, len(self.states.all)
        # A function of another style fails at once, or on the first state's children.
        if self.trace.error and len(self.trace.order) <= 2:
            self.trace.error = advised(self.algorithm, self.trace.error)
        if self.tracer.on_line:
            self.events.append(Looked(self.follower.after_line()))
        try:
            self.trace.result = self._result(self.trace.returned, self.trace.error)
        except (NotASolution, MissingReturn) as fault:
            self.trace.error = Failure(str(fault), exception=fault)
        return self.trace

    def _result(self, returned: object, error: Failure | None) -> Result | None:
        self.meter.holds(len(self.states.all))  # all that we can tell of a student's memory
        if error:
            return self.meter.result("limit reached") if error.stopped else None
        if isinstance(returned, Result):
            return self._checked(returned)
        if returned is None:
            goals = [it.state for it in self.events if isinstance(it, Tested) and it.is_goal]
            if reached := [goal for goal in goals if goal in self.states.all]:
                found = f"The function found the goal {name_in(self.problem, reached[0])}"
                raise NotASolution(f"{found}, but returned None. Return the path to it.")
            return self.meter.result("no solution")
        return self.meter.result("solved", follow(self.problem, returned))

    def _checked(self, result: Result) -> Result:
        """Anyone can make a Result. One for a changed copy of the problem must be believed."""
        same_start = list(result.path or ())[:1] == [self.problem.initial]
        is_for_a_copy = same_start and result.expanded and not self.meter.expanded
        if result.status != "solved" or is_for_a_copy:
            return result
        end = follow(self.problem, result.path)
        with suppress(NotASolution, LookupError, TypeError):  # its actions may be anything
            end = walk(self.problem, result.path, result.actions or ())
        return result if result.cost == end.g else self.meter.result("solved", end)

    def _successors(self, state: State) -> Iterator[Move]:
        """An expansion."""
        if self.tracer.met_student and asides():
            return iter(self.tracer.muted(moves_from, self.problem, state))
        met = self.states.all
        circling = self.meter.expanded > MAX_REPEATS * len(met) + 10_000
        if circling and not (self.may_circle or self.meter.used_up):
            self.may_circle = bool(Plan(self.trace).restarts)
            if not self.may_circle:
                raise self.tracer.stop(
                    f"Stopped after {self.meter.expanded:,} expansions of the same few states. "
                    "Does it remember where it has been? To let it go on, pass max_expanded=."
                )
        if len(met) > self.max_states:
            self.meter.used_up = self.meter.is_full = True
        try:
            moves: tuple[Move, ...] = self.ask(self.meter.successors, state)
        except LimitReached:
            raise self.tracer.out_of(self.meter.expanded, "expansion", self.meter.advice) from None
        last = self.events[-1] if self.is_long else None
        if type(last) is Tested and last == (state, False, None):
            self.events.pop()  # to save memory: the expansion says all that the test did
        self.events.append(Expanded(state, moves, self._clues(state, expands=True)))
        met.update(map(CHILD, moves))
        if self.tracer.on_line or self._still_follows_ways:
            self.reader.note(state, moves)
            self.watcher.steps += 1
            for it in (state, *map(CHILD, moves)):
                self._meet(it)
        elif self.meter.expanded == SETTLED and not self.is_long:
            self._stop_following()
        self.tracer.idle = 0
        return iter(moves)

    def _actions(self, state: State) -> list[Action]:
        return [action for action, _, _ in self._successors(state)]

    def _is_goal(self, state: State) -> bool:
        if self.tracer.met_student and asides():
            return self.tracer.muted(self.problem.is_goal, state)
        answer: bool = self.ask(self.problem.is_goal, state)
        self.meter.goal_answers.add(type(answer))
        if not answer and sys._getframe(1).f_code is EARLY_TEST:
            return answer  # it is no turn, and would look like one where lines are not recorded
        if self.tracer.on_line or self.tracer.idle < 1000:  # an idle loop must not fill the trace
            self.events.append(Tested(state, bool(answer), self._clues(state, expands=False)))
        return answer

    def _h(self, state: State) -> Any:
        answer: Any = self.tracer.muted(estimate, self.problem.h, state)
        if self.tracer.on_line and isinstance(answer, Real):
            self.trace.estimates[state] = float(answer)
        return answer

    def _meet(self, state: State) -> None:
        """A state cannot change, so it is its own copy."""
        self.states.all.add(state)
        self.states.kinds.add(type(state))
        if type(state) is not tuple:
            self.watcher.copier.atoms.add(type(state))

    def _clues(self, state: State, expands: bool) -> Clues | None:
        """Past the lines: at the start, for a new bound, and for a while in a search in passes."""
        is_start = state == self.problem.initial
        if not (is_start or self.tracer.on_line or self.visits_to_start > 1):
            return None
        self.visits_to_start += is_start and expands
        if not self.tracer.on_line:
            if not self.late_looks or not (is_start or self._still_follows_ways):
                return None
            self.late_looks -= 1
        return self.tracer.untraced(self._read_clues, state, expands)

    @property
    def _still_follows_ways(self) -> bool:
        return self.visits_to_start > 1 and self.late_looks > MAX_LATE_LOOKS / 2

    def _read_clues(self, state: State, expands: bool) -> Clues | None:
        frames = [frame for frame in running_frames() if is_followed(frame.f_code)]
        variables = self.follower.of_all(frames) if self.tracer.on_line else {}
        self.watcher.items_read += 10 * len(frames)
        is_plain = (
            variables and frames[0].f_code is find_goal.__code__ and self.watcher.rules == COURSE
        )
        if is_plain and not (self.tracer.met_student or state == self.problem.initial):
            return Clues(variables, {}, {}, [], [])  # the entries of that loop say it all
        with suppress(TypeError):  # it may ask about something that is no state at all
            return self.reader.read(frames, state, expands, variables)
        return None

    def _stop_following(self) -> None:
        self.tracer.stop_following()
        if sys.gettrace() is None:
            self.ask = call

    def _on_line(self, frame: FrameType, returned: object) -> None:
        self.events.append(Looked(self.follower.after_line()))
        self.lines_left -= 1
        if self.lines_left < 0 or self.watcher.items_read > MAX_ITEMS_READ:
            self._stop_following()
            self.events.append(Unwatched())
            self.is_long = True
            return
        self.events.append(Line(frame.f_code, frame.f_lineno))
        is_aside = self.follower.is_aside
        if frame is not self.follower.frame and self.tracer.met_student:
            # a frontier of ours may be half way through a change
            is_aside = not all(is_students(code.co_filename) for code in asides())
        self.follower.before_line(frame, returned is not NOTHING, is_aside)


def under(rules: Rules | None, algorithm: Algorithm) -> tuple[Algorithm, Rules]:
    """The function with its rules, and those that the problem must keep in its place."""
    if rules is not None and takes_rules(algorithm):
        return partial(algorithm, rules=None if rules == COURSE else as_rules(rules)), COURSE
    if others := as_rules(rules).unlike(COURSE).keys() - {"children"}:
        raise TypeError(
            f"{name_of(algorithm)} takes no rules=, so its own code decides {min(others)}. "
            "For such a function, the rules can only set the order of the children."
        )
    return algorithm, as_rules(rules)


def ends_of(problem: Problem) -> set[State]:
    """The start, and any goal that a search from both ends could read off the problem."""
    own, ends = vars(problem), {problem.initial}
    with suppress(TypeError):
        ends.update([own["goal"]] if "goal" in own else own.get("goals", ()))
    return ends


def asides() -> list[CodeType]:
    """The calls under way that only rank a node. What they ask of the problem is no step."""
    found, frame = [], sys._getframe(1).f_back
    for _ in range(MAX_FRAMES):
        if frame is None or (code := frame.f_code) is RUN:
            break
        if code.co_name in RANKING and (
            code is heuristic.__code__ or isinstance(frame.f_locals.get("self"), Frontier | Meter)
        ):
            found.append(code)
        frame = frame.f_back
    return found


class NotASolution(ValueError):
    """Says what is wrong with a path."""


def follow(problem: Problem, path: object) -> Node:
    """The node at the end of a path that leads from the start to a goal."""
    node = walk(problem, path)
    if not problem.is_goal(node.state):
        raise NotASolution(f"The path ends at {name_in(problem, node.state)}, which is not a goal.")
    return node


def walk(problem: Problem, path: object, actions: Sequence[Action] = ()) -> Node:
    """Walk the path by these actions, or else its cheapest, and give the node at its end."""
    if not isinstance(path, list | tuple | deque):
        raise NotASolution(
            f"The function returned {quoted(path, 60)}. "
            "It should return a list of states, or None if there is no path."
        )
    if not path:
        raise NotASolution("The path is empty. If there is no path, return None.")
    first, *rest = path
    if first != problem.initial:
        begins, start = quoted(first, 60), name_in(problem, problem.initial)
        raise NotASolution(f"The path begins with {begins}, but the start is {start}.")
    node = Node(problem.initial)
    for step, state in enumerate(rest):
        moves = [move for move in moves_from(problem, node.state) if move[1] == state]
        if actions:
            moves = [move for move in moves if move[0] == actions[step]]
        if not moves:
            here, there = name_in(problem, node.state), quoted(state, 60)
            raise NotASolution(f"The path goes from {here} to {there}, but no action does that.")
        action, state, cost = min(moves, key=lambda move: move[2])
        node = Node(state, node, action, node.g + cost)
    return node
