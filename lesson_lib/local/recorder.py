"""Records a local search from outside, and tells its steps from its calls and some of its locals.

`state` says where the run stands, `T` how hot it is, and `population` who is alive.
`best` is read so that asking for its value is not taken for a proposal.
"""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from numbers import Real
from random import Random
from types import CodeType, FrameType
from typing import Any, cast

from ..algorithms.meter import MAX_EXPANDED
from ..guards import check_amount, is_ours
from ..problems.problem import State
from ..recording.tracer import Line, Tracer, is_followed, running_frames, stand_in
from ..words import Algorithm, name_of, quoted
from .landscapes import Landscape, Outcome, Survey, check_landscape, method
from .steps import Kind, LocalTrace, Pause, Step, Visit

MAX_TRIED = 150  # neighbours kept for one step


def key_of(state: State) -> Any:
    """What tells states apart, even lists that are changed in place."""
    try:
        hash(state)
    except TypeError:
        return repr(state)
    return state


def kept(state: State) -> State:
    """The state as it is now."""
    return state if key_of(state) is state else copy.deepcopy(state)


class StepReader:
    """Hands each step to `on_step` once it is decided. `value` is the landscape's, uncounted."""

    def __init__(self, value: Callable[[State], float], on_step: Callable[[Step], None]) -> None:
        self.value, self.on_step = value, on_step
        self.here: Visit | None = None
        self.step: Step | None = None  # the one that is not decided yet
        self.seen: dict[Any, float] = {}  # the values asked for in that step
        self.offered: set[Any] | None = None  # its moves; None if the function makes its own
        self.T: float | None = None
        self.proposed_at: float | None = None  # the T of the latest move of its own
        self.best: Any = None
        self.has_state = self.drew_state = False
        self.population: list[Any] | None = None
        self.last_read: list[Any] = []  # the population, whether or not it was a generation
        self.family: tuple[State, ...] = ()  # two parents, their child, its mutant

    @property
    def is_weighing(self) -> bool:
        """Whether it is going through a state's neighbours, while its locals stay as they are."""
        return bool(self.step and self.step.kind == "look" and self.step.weighed > 1)

    def read_locals(self, names: Mapping[str, Any], whole: bool) -> None:
        """A population may be half built, so it is read only when it is known to be `whole`."""
        if isinstance(T := names.get("T"), int | float):
            self.T = T
        if self.offered is None:
            self.best = key_of(names.get("best"))
        self.has_state = "state" in names
        if isinstance(members := names.get("population"), list | tuple):
            self.population = self.population or []
            if whole:
                self._breed(members)
        elif self.has_state:
            self._arrive(names["state"])

    def offer(self, kind: Kind, state: State, moves: Iterable[State]) -> None:
        """The function has asked for moves from the state, which begins a step."""
        if self.population is not None:
            return
        if not self.has_state:
            self._arrive(state)
        self.close()
        self.drew_state, self.offered = False, set(map(key_of, moves))
        self.step = self.here and Step(kind, self.here, T=self.T)

    def weigh(self, state: State, value: float) -> None:
        """The function has asked for the state's value."""
        key = key_of(state)
        if self.population is not None or not self.here or self.drew_state:
            return
        if key == key_of(self.here.state) or not self._is_candidate(key) or key in self.seen:
            return
        step = self.step = self.step or Step("move", self.here)
        visit = Visit(kept(state), value)
        self.seen[key], step.T = value, self.T
        step.weighed += 1
        if step.weighed <= MAX_TRIED:
            step.tried.append(visit)
        if not step.offer or value > step.offer.value:
            step.offer = visit

    def draw(self) -> None:
        """The function has asked for a random state, so the next arrival is a restart."""
        self.close()
        self.drew_state = True

    def cross(self, a: State, b: State, child: State) -> None:
        """Keep one crossover of each generation, if possible with a child unlike both parents."""
        if len({*map(key_of, self.family[:3])}) < 3:
            self.family = kept(a), kept(b), kept(child)

    def mutate(self, state: State, mutant: State) -> None:
        if len(self.family) == 3 and key_of(state) == key_of(self.family[2]):
            self.family += (kept(mutant),)

    def finish(self, state: State) -> None:
        """The function has returned the state."""
        if not self.has_state and key_of(state) in self.seen:
            self._arrive(state)
        self.close()

    def close(self) -> None:
        if step := self.step:
            self.step, self.seen = None, {}
            self.on_step(step)

    def visit(self, state: State) -> Visit | None:
        """None for what is no state. Looking must not break the run."""
        try:
            value = self.seen.get(key_of(state))
            return Visit(kept(state), float(self.value(state) if value is None else value))
        except Exception:
            return None

    def _is_candidate(self, key: Any) -> bool:
        """Whether the state is a move that is being weighed, and not, say, the best so far."""
        if self.offered is not None:
            return self.step is not None and key in self.offered
        if self.T is not None:  # an annealer with moves of its own: each T has one proposal
            if self.proposed_at == self.T and key == self.best:
                return False
            if self.proposed_at != self.T or key not in self.seen:
                self.close()
            self.proposed_at = self.T
        return True

    def _arrive(self, state: State) -> None:
        if self.here and (state is self.here.state or key_of(state) == key_of(self.here.state)):
            return
        if not (visit := self.visit(state)):
            return
        if self.here is None:
            self.step = Step("start", visit)
        elif self.drew_state:
            self.step = Step("restart", visit)
        else:
            self.step = self.step or Step("move", self.here, T=self.T)
            self.step.to = visit
        self.here, self.drew_state = visit, False
        self.close()

    def _breed(self, members: Sequence[State]) -> None:
        """A population that is being sorted, culled or refilled is not a new generation."""
        hashable = members and key_of(members[0]) is members[0]
        keys = list(members if hashable else map(key_of, members))
        before, self.last_read = self.last_read, keys
        if keys == self.population:
            return
        resized = self.population and len(keys) != len(self.population)
        if resized and (keys[: len(before)] == before or set(keys) <= set(self.population or ())):
            return
        if not self.family and Counter(keys) == Counter(self.population):
            self.population = keys
        elif visits := [*filter(None, map(self.visit, members))]:
            visits.sort(key=lambda visit: -visit.value)
            self.step = Step("generation", visits[0], population=(*visits,), family=self.family)
            self.population, self.family, self.here = keys, (), visits[0]
            self.close()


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
