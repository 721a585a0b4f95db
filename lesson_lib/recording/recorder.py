"""Records a function from outside: a stand-in for the problem, and a tracer for the lines."""

import copy
import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, TypeAlias

from ..algorithms.result import MAX_EXPANDED, Result, Work
from ..problems.problem import Action, Move, Problem, State, check_problem
from ..problems.words import counted
from .entries import FrontierReader
from .paths import NotASolution, follow
from .trace import Expanded, Restarted, Tested, Trace, Unwatched
from .tracer import MAX_IDLE_LINES, Failure, Line, Tracer, is_followed

Algorithm: TypeAlias = Callable[..., Any]

MAX_LINES = 8_000  # after so many lines, only the expansions are kept
MAX_ITEMS_READ = 1_000_000  # likewise, after so many frontier entries have been looked at
MAX_REPEATS = 100  # expansions for each known state, past which a function is going in circles


def name_of(algorithm: Algorithm) -> str:
    """'bfs', or 'astar(h_weight=2)' for a partial."""
    if not isinstance(algorithm, partial):
        return getattr(algorithm, "__name__", type(algorithm).__name__).strip("<>")
    settings = (
        f"{key}={format(it, 'g') if isinstance(it, float) else getattr(it, '__name__', it)}"
        for key, it in algorithm.keywords.items()
    )
    return f"{name_of(algorithm.func)}({', '.join(settings)})"


def check_algorithm(algorithm: Algorithm) -> None:
    """Catch `show(bfs(maze), maze)` and `show(maze, bfs)`."""
    if not callable(algorithm):
        raise TypeError(
            f"Expected a function first, but got a {type(algorithm).__name__}. "
            "Name the function without calling it, then the problem: show(bfs, maze)."
        )


class Recorder:
    """One recording. With `max_lines=0` it keeps no lines, and is much quicker."""

    def __init__(
        self,
        algorithm: Algorithm,
        problem: Problem,
        max_expanded: int | None = None,
        max_lines: int = MAX_LINES,
        max_idle_lines: int = MAX_IDLE_LINES,
    ) -> None:
        check_algorithm(algorithm)
        check_problem(problem)
        self.trace = Trace(name_of(algorithm), problem)
        self.problem, self.events = problem, self.trace.events
        own = inspect.signature(algorithm).parameters.get("max_expanded")
        self.may_circle = bool(own) or max_expanded is not None  # a stated budget is honoured
        if own and max_expanded is not None:
            algorithm = partial(algorithm, max_expanded=max_expanded)
        if max_expanded is None:
            max_expanded = own.default if own and isinstance(own.default, int) else MAX_EXPANDED
        self.algorithm, self.work = algorithm, Work(problem, max_expanded)
        self.tracer = Tracer(self._on_line if max_lines else None, max_expanded, max_idle_lines)
        self.reader = FrontierReader(problem)
        self.lines_left = max_lines
        self.frontier: Any = None
        self.limit: float | None = None

    def run(self) -> Trace:
        """Call the function on a copy of the problem whose methods report to us."""
        stand_in = copy.copy(self.problem)
        vars(stand_in).update(
            successors=self._successors,
            actions=self._actions,
            is_goal=self._is_goal,
            h=self._h,
            result=partial(self._ask, self.problem.result),
            cost=partial(self._ask, self.problem.cost),
        )
        self.trace.returned, self.trace.error = self.tracer.run(self.algorithm, stand_in)
        if self.tracer.on_line:
            self._read_frontier()
        self.reader.settle()
        try:
            self.trace.result = self._result(self.trace.returned, self.trace.error)
        except NotASolution as fault:
            self.trace.error = Failure(str(fault), exception=fault)
        return self.trace

    def _result(self, returned: object, error: Failure | None) -> Result | None:
        self.work.holds(len(self.reader.known))  # all that we can tell of a student's memory
        if error:
            return self.work.result("limit reached") if error.stopped else None
        if isinstance(returned, Result):
            return returned
        if returned is None:
            return self.work.result("no solution")
        return self.work.result("solved", follow(self.problem, returned))

    def _ask(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Call the real problem. Its lines are no part of the algorithm."""
        self.tracer.muted += 1
        try:
            return method(*arguments)
        finally:
            self.tracer.muted -= 1

    def _successors(self, state: State) -> Iterator[Move]:
        if self.work.expanded >= self.work.max_expanded:
            raise self.tracer.stop(
                f"Limit reached: stopped after {counted(self.work.expanded, 'expansion')}. "
                "To go further, pass a larger max_expanded=."
            )
        circling = self.work.expanded > MAX_REPEATS * len(self.reader.known) + 10_000
        if circling and self.limit is None and not self.may_circle:
            raise self.tracer.stop(
                f"Stopped after {self.work.expanded:,} expansions of the same few states. "
                "Does it remember where it has been? To let it go on, pass max_expanded=."
            )
        self._notice_restart(state)
        moves: tuple[Move, ...] = self._ask(self.work.expand, state)
        self.events.append(Expanded(state, moves))
        self.reader.fresh = {child for _, child, _ in moves}
        self.reader.known |= self.reader.fresh
        self.tracer.idle = 0
        return iter(moves)

    def _actions(self, state: State) -> list[Action]:
        return [action for action, _, _ in self._successors(state)]

    def _is_goal(self, state: State) -> bool:
        self._notice_restart(state)
        answer: bool = self._ask(self.problem.is_goal, state)
        if self.tracer.on_line or self.tracer.idle < 1000:  # an idle loop must not fill the trace
            self.events.append(Tested(state, bool(answer)))
        return answer

    def _h(self, state: State) -> float:
        answer: float = self._ask(self.problem.h, state)
        if self.tracer.on_line:
            self.trace.estimates[state] = answer
        return answer

    def _notice_restart(self, state: State) -> None:
        """Read the outermost `limit`, since a recursion counts its own down."""
        if state != self.problem.initial:
            return
        limit = None
        for frame, _ in traceback.walk_stack(inspect.currentframe()):
            if frame.f_code is Tracer.run.__code__:
                break
            if is_followed(frame.f_code):
                limit = frame.f_locals.get("limit", limit)
        if isinstance(limit, int | float) and limit != self.limit:
            self.limit = limit
            self.events.append(Restarted(limit))

    def _on_line(self, frame: FrameType) -> None:
        self.frontier = frame.f_locals.get("frontier", self.frontier)
        self._read_frontier()
        self.lines_left -= 1
        if self.lines_left < 0 or self.reader.items_read > MAX_ITEMS_READ:
            self.tracer.stop_following()
            self.events.append(Unwatched())
        else:
            self.events.append(Line(frame.f_code, frame.f_lineno))

    def _read_frontier(self) -> None:
        # Looking must not break the run: a student's frontier may be half built just now.
        with suppress(Exception):
            if self.frontier is not None and (change := self.reader.read(self.frontier)):
                self.events.append(change)
