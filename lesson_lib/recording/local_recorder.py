"""Records a local search from outside: by what it asks the landscape, and by some of its locals.

`state` says where the run stands, `T` how hot it is, and `population` who is alive.
"""

import copy
import sys
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from numbers import Real
from random import Random
from types import FrameType
from typing import Any

from ..algorithms.result import MAX_EXPANDED
from ..algorithms.survey import Outcome, Survey
from ..problems.landscapes import Landscape, check_landscape, method
from ..problems.problem import State
from ..problems.words import counted
from .local_trace import LocalTrace, Pause, Step, Visit
from .recorder import Algorithm, check_algorithm, name_of
from .tracer import Line, Tracer, is_followed

MAX_LINES, MAX_LINE_STEPS = 3000, 100  # lines are kept until either is reached
MAX_TRIED = 150  # neighbours kept for one step
ASKED = ("value", "neighbours", "random_neighbour", "random_state", "crossover")

followed = lru_cache(maxsize=256)(is_followed)


def key_of(state: State) -> Hashable:
    """What tells states apart, even lists that are changed in place."""
    try:
        hash(state)
    except TypeError:
        return repr(state)
    return state  # type: ignore[no-any-return]


def kept(state: State) -> State:
    """The state as it is now."""
    return state if key_of(state) is state else copy.deepcopy(state)


class LocalRecorder:
    """One recording. `budget` limits both the evaluations and the steps."""

    def __init__(
        self, algorithm: Algorithm, landscape: Landscape, budget: int | None = None
    ) -> None:
        check_algorithm(algorithm)
        check_landscape(landscape)
        if budget is not None and not (isinstance(budget, int | float) and budget >= 0):
            raise ValueError(f"max_expanded is {budget!r}. Give a number, 0 or more.")
        self.algorithm, self.budget = algorithm, MAX_EXPANDED if budget is None else budget
        self.trace = LocalTrace(name_of(algorithm), landscape)
        self.tracer = Tracer(self._on_line, self.budget)
        self.real = {name: method(landscape, name) for name in ASKED}
        if hasattr(landscape, "gradient"):
            self.real["gradient"] = landscape.gradient
        self.trusted = type(landscape).__module__ == Landscape.__module__
        self.evaluations = self.steps = 0
        self.frames: list[FrameType] = []  # of the functions that are running, innermost first
        self.here: Visit | None = None
        self.step: Step | None = None  # the one that is not decided yet
        self.seen: dict[Hashable, float] = {}  # the values asked for in that step
        self.offered: set[Hashable] | None = None  # its moves; None if the function makes its own
        self.T: float | None = None
        self.proposed_at: float | None = None  # the T of the latest move of its own
        self.best: Hashable = None
        self.has_state = self.drew_state = False
        self.population: list[Hashable] | None = None
        self.family: tuple[State, ...] = ()

    def run(self) -> LocalTrace:
        """Call the function on a copy of the landscape whose methods report to us."""
        trace, stand_in = self.trace, copy.copy(self.trace.problem)
        for name in self.real:
            vars(stand_in)[name] = partial(self._report, getattr(self, f"_{name}"))
        trace.returned, trace.error = self.tracer.run(partial(self._call, stand_in))
        if self.step and self.step.offer and not self.step.is_proposal:
            self._close()
        self.frames = []
        return trace

    def _call(self, stand_in: Landscape) -> Any:
        """The function, and then the judging of its answer: the landscape may fail in either."""
        self.tracing = sys.gettrace()
        returned = self.algorithm(stand_in)
        self._read_locals(whole=True)
        state = returned.state if isinstance(returned, Outcome) else returned
        if not self.has_state and key_of(state) in self.seen:
            self._arrive(state)
        self._close()
        if isinstance(returned, Outcome):
            self.trace.result = returned
        elif visit := self._visit(state):
            self.trace.result = Outcome("finished", state, visit.value, self.evaluations)
        else:
            raise TypeError(f"The function must return a state, but it returned {returned!r:.60}.")
        return returned

    def _report(self, listener: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
        """Pass on a call of the landscape. Our own work is several times quicker untraced."""
        if sys.version_info >= (3, 12):  # but there, switching the tracer costs more than it saves
            return listener(*arguments, **named)
        sys.settrace(None)
        try:
            return listener(*arguments, **named)
        finally:
            sys.settrace(self.tracing)

    def _ask(self, name: str, *arguments: Any) -> Any:
        """Call the real landscape. A student's may never return, so it runs under the tracer."""
        if self.trusted:
            return self.real[name](*arguments)
        return sys.call_tracing(self._ask_traced, (name, arguments))

    def _ask_traced(self, name: str, arguments: tuple[Any, ...]) -> Any:
        before = sys.gettrace()
        self.tracer.muted += 1  # its lines are no part of the algorithm
        sys.settrace(self.tracing)
        try:
            answer = self.real[name](*arguments)
            return list(answer) if name == "neighbours" else answer
        finally:
            sys.settrace(before)
            self.tracer.muted -= 1

    def _value(self, state: State) -> Any:
        if self.evaluations >= self.budget:
            raise self._out_of("evaluation")
        weighing = self.step and self.step.kind == "look" and self.step.weighed > 1
        counts = weighing or self._look(sys._getframe(), whole=True)
        value = self._ask("value", state)
        self.evaluations += 1
        self.tracer.idle = 0
        if counts and self.population is None and isinstance(value, Real):
            self._weigh(state, value)
        return value

    def _neighbours(self, state: State) -> Any:
        opens = self._look(sys._getframe()) and self.population is None
        if opens:
            self._open("look", state)
        options = self._ask("neighbours", state)
        if opens:
            self.offered = set(map(key_of, options))
        return options

    def _random_neighbour(self, state: State, rng: Random) -> State:
        opens, before = self._look(sys._getframe()) and self.population is None, kept(state)
        if opens:
            self._open("propose", state)
        moved = self._ask("random_neighbour", state, rng)
        if opens:
            self.offered = {key_of(moved)}
        if len(self.family) == 3 and key_of(before) == key_of(self.family[2]):
            self.family += (kept(moved),)
        return moved

    def _random_state(self, rng: Random) -> State:
        self._look(sys._getframe())
        self._close()
        self.drew_state = True
        return self._ask("random_state", rng)

    def _crossover(self, a: State, b: State, rng: Random) -> State:
        self._look(sys._getframe(), whole=not self.family)
        child = self._ask("crossover", a, b, rng)
        if len({*map(key_of, self.family[:3])}) < 3:  # prefer a child that differs from both
            self.family = kept(a), kept(b), kept(child)
        return child

    def _gradient(self, state: State) -> Any:
        self._look(sys._getframe())
        self.evaluations += 1
        return self._ask("gradient", state)

    def _on_line(self, frame: FrameType) -> None:
        self._look(frame)
        if len(self.trace.events) >= MAX_LINES or self.steps > MAX_LINE_STEPS:
            self.tracer.on_line, self.trace.lines_until = None, max(0, self.steps - 1)
        else:
            line, offer = Line(frame.f_code, frame.f_lineno), self.step.offer if self.step else None
            self.trace.events.append(Pause(line, self.here, offer, self.T))

    def _look(self, frame: FrameType | None, whole: bool = False) -> bool:
        """Read the locals. False while `anneal` is only measuring the landscape's scale."""
        frames = []
        while frame and (code := frame.f_code) is not Tracer.run.__code__:
            if code is Survey.typical_change.__code__:
                return False
            if followed(code):
                frames.append(frame)
            frame = frame.f_back
        self.frames = frames
        self._read_locals(whole)
        return True

    def _read_locals(self, whole: bool) -> None:
        """The outermost function's names win. A population is read only when it is `whole`."""
        names: dict[str, Any] = {}
        for frame in self.frames:
            names.update(frame.f_locals)
        if isinstance(T := names.get("T"), int | float):
            self.T = T
        if self.offered is None:
            self.best = key_of(names.get("best"))
        if isinstance(members := names.get("population"), list | tuple):
            self.population = self.population or []
            if whole:
                self._breed(members)
        elif "state" in names:
            self.has_state = True
            self._arrive(names["state"])

    def _visit(self, state: State) -> Visit | None:
        """None for what is no state. Looking must not break the run."""
        try:
            value = self.seen.get(key_of(state))
            return Visit(kept(state), float(self._ask("value", state) if value is None else value))
        except Exception:
            return None

    def _arrive(self, state: State) -> None:
        if self.here and (state is self.here.state or key_of(state) == key_of(self.here.state)):
            return
        if not (visit := self._visit(state)):
            return
        if self.here is None:
            self.step = Step("start", visit)
        elif self.drew_state:
            self.step = Step("restart", visit)
        else:
            self.step = self.step or Step("move", self.here, T=self.T)
            self.step.to = visit
        self.here, self.drew_state = visit, False
        self._close()

    def _open(self, kind: Any, state: State) -> None:
        if not self.has_state:
            self._arrive(state)
        self._close()
        self.drew_state = False
        self.step = self.here and Step(kind, self.here, T=self.T)

    def _weigh(self, state: State, value: Any) -> None:
        key = key_of(state)
        if not self.here or self.drew_state or key == key_of(self.here.state):
            return
        if self.offered is not None:
            if not self.step or key not in self.offered:
                return  # some other state, such as the best so far
        elif self.T is not None:  # an annealer with moves of its own: each T has one proposal
            if self.proposed_at == self.T and key == self.best:
                return
            if self.proposed_at != self.T or key not in self.seen:
                self._close()
            self.proposed_at = self.T
        if key in self.seen:
            return
        step = self.step = self.step or Step("move", self.here)
        visit = Visit(kept(state), value)
        self.seen[key], step.T = value, self.T
        step.weighed += 1
        if step.weighed <= MAX_TRIED:
            step.tried.append(visit)
        if not step.offer or value > step.offer.value:
            step.offer = visit

    def _breed(self, members: Any) -> None:
        keys = list(members) if members and kept(members[0]) is members[0] else [repr(members)]
        if keys != self.population and (visits := [*filter(None, map(self._visit, members))]):
            visits.sort(key=lambda visit: -visit.value)
            self.step = Step("generation", visits[0], population=(*visits,), family=self.family)
            self.population, self.family, self.here = keys, (), visits[0]
            self._close()

    def _close(self) -> None:
        if self.step:
            self.step.evaluations = self.evaluations
            self.trace.events.append(self.step)
            self.step, self.seen, self.tracer.idle = None, {}, 0
            self.steps += 1
            if self.steps > self.budget + 1 and not self.trace.error:
                raise self._out_of("step")

    def _out_of(self, unit: str) -> BaseException:
        return self.tracer.stop(
            f"Stopped after {counted(self.budget, unit)}. If the loop is meant to run so long, "
            "pass a larger max_expanded=."
        )
