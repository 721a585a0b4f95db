"""Records a local search from outside: a stand-in for the landscape, and a tracer for the lines."""

from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from random import Random
from types import CodeType, FrameType
from typing import Any, cast

from ..algorithms.survey import Outcome, Survey
from ..algorithms.work import MAX_EXPANDED
from ..problems.errors import check_amount
from ..problems.landscape import Landscape, check_landscape, method
from ..problems.problem import State, is_ours
from ..problems.words import quoted
from .functions import Algorithm, name_of
from .local_steps import StepReader, kept, key_of
from .local_trace import LocalTrace, Pause, Step
from .tracer import Line, Tracer, is_followed, running_frames, stand_in

MAX_LINES, MAX_LINE_STEPS = 3000, 100  # lines are kept until either is reached
READ = ("state", "T", "population", "best")  # locals


class LocalRecorder:
    """One recording. `budget` limits both the evaluations and the steps."""

    def __init__(
        self, algorithm: Algorithm, landscape: Landscape, budget: int | None = None
    ) -> None:
        self.trace = LocalTrace(name_of(algorithm), landscape)
        self.algorithm, self.budget = algorithm, MAX_EXPANDED if budget is None else budget
        check_landscape(landscape)
        check_amount("max_expanded", self.budget)
        self.listeners: dict[str, Callable[..., Any]] = {
            "value": self._value,
            "neighbours": self._neighbours,
            "random_neighbour": self._random_neighbour,
            "random_state": self._random_state,
            "crossover": self._crossover,
        }
        if hasattr(landscape, "gradient"):
            self.listeners["gradient"] = self._gradient
        self.real = {name: method(landscape, name) for name in self.listeners}
        self.real["neighbours"] = lambda state: list(method(landscape, "neighbours")(state))
        self.tracer = Tracer(self._on_line, self.budget)
        self.reader = StepReader(partial(self._ask, "value"), self._on_step)
        self.evaluations = self.steps = 0
        self.frames: list[FrameType] = []  # of the functions that were running at the last look
        self.holds_state: dict[CodeType, bool] = {}  # whether a function's `state` is the run's
        self.climbers: set[CodeType] = set()  # those that have asked for moves from their own

    def run(self) -> LocalTrace:
        """Call the function on a copy of the landscape whose methods report to us."""
        trace, reader = self.trace, self.reader
        methods = {name: partial(self.tracer.untraced, it) for name, it in self.listeners.items()}
        watched = stand_in(trace.problem, **methods)
        trace.returned, trace.error = self.tracer.run(self._call, watched)
        if reader.step and reader.step.offer and not reader.step.is_proposal:
            reader.close()
        return trace

    def _call(self, watched: Landscape) -> Any:
        """The function, and then the judging of its answer: the landscape may fail in either."""
        returned = self.algorithm(watched)
        self._read_locals(whole=True)
        state = returned.state if isinstance(returned, Outcome) else returned
        self.reader.finish(state)
        if isinstance(returned, Outcome):
            self.trace.result = returned
        elif visit := self.reader.visit(state):
            self.trace.result = Outcome("finished", state, visit.value, self.evaluations)
        else:
            raise TypeError(f"The function must return a state, but it returned {quoted(state)}.")
        return returned

    def _ask(self, name: str, *arguments: Any) -> Any:
        """Call the real landscape. A student's may never return, so it runs under the tracer."""
        if is_ours(self.trace.problem):
            return self.real[name](*arguments)
        return self.tracer.retraced(self.real[name], *arguments)

    def _value(self, state: State) -> Any:
        if self.evaluations >= self.budget:
            raise self.tracer.out_of(self.budget, "evaluation")
        counts = self.reader.is_weighing or self._look(whole=True)
        value: Any = self._ask("value", state)
        self.evaluations += 1
        self.tracer.idle = 0
        if counts and isinstance(value, Real):
            self.reader.weigh(state, cast(float, value))
        return value

    def _neighbours(self, state: State) -> Iterable[State]:
        counts = self._look(moves_from=[state])
        options: list[State] = self._ask("neighbours", state)
        if counts:
            self.reader.offer("look", state, options)
        return options

    def _random_neighbour(self, state: State, rng: Random) -> State:
        counts, before = self._look(moves_from=[state]), kept(state)
        moved = self._ask("random_neighbour", state, rng)
        if counts:
            self.reader.offer("propose", before, [moved])
        self.reader.mutate(before, moved)
        return moved

    def _random_state(self, rng: Random) -> State:
        self._look()
        self.reader.draw()
        return self._ask("random_state", rng)

    def _crossover(self, a: State, b: State, rng: Random) -> State:
        self._look(whole=True)
        child = self._ask("crossover", a, b, rng)
        self.reader.cross(a, b, child)
        return child

    def _gradient(self, state: State) -> Any:
        self._look()
        self.evaluations += 1
        return self._ask("gradient", state)

    def _on_line(self, frame: FrameType) -> None:
        self._look()
        if len(self.trace.events) >= MAX_LINES or self.steps > MAX_LINE_STEPS:
            self.tracer.stop_following()
            self.trace.lines_until = max(0, self.steps - 1)
        else:
            reader, line = self.reader, Line(frame.f_code, frame.f_lineno)
            offer = reader.step.offer if reader.step else None
            self.trace.events.append(Pause(line, reader.here, offer, reader.T))

    def _on_step(self, step: Step) -> None:
        step.evaluations = self.evaluations
        self.trace.events.append(step)
        self.steps += 1
        self.tracer.idle = 0
        if self.steps > self.budget + 1 and not self.trace.error:
            raise self.tracer.out_of(self.budget, "step")

    def _look(self, whole: bool = False, moves_from: Iterable[State] = ()) -> bool:
        """Read the locals. False while the run only looks ahead, or measures the scale."""
        frames = []
        for frame in running_frames():
            if frame.f_code is Survey.typical_change.__code__:
                return False
            if is_followed(frame.f_code):
                frames.append(frame)
        self.frames = frames
        counts = all(map(self._is_move, moves_from))
        self._read_locals(whole)
        return counts

    def _is_move(self, state: State) -> bool:
        """Moves are asked for from where the run stands, unless it is only looking ahead.

        That also shows whose `state` is the run's, and whose a wrapper's start or a loop variable.
        """
        codes = [frame.f_code for frame in self.frames]
        own = (frame.f_locals for frame in self.frames)
        agrees = ["state" in it and key_of(it["state"]) == key_of(state) for it in own]
        climbers = [code for code in codes if code in self.climbers]
        if climbers and not agrees[codes.index(climbers[-1])]:
            return False
        if codes and agrees[0]:
            self.climbers.add(codes[0])
        for code, agreed in zip(codes, agrees, strict=True):
            self.holds_state[code] = agreed and self.holds_state.get(code, True)
        return True

    def _read_locals(self, whole: bool) -> None:
        names: dict[str, Any] = {}
        for frame in self.frames:  # the outermost comes last, so its names win
            trusted = self.holds_state.get(frame.f_code) if self.holds_state else True
            own = frame.f_locals
            names |= {it: own[it] for it in READ if it in own and (trusted or it != "state")}
        self.reader.read_locals(names, whole)
