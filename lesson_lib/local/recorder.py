"""Records a local search from outside: its calls of the landscape, its lines and its variables.

The first notes are kept until they show which variable plays which role. The rest are read at once.
"""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from types import FrameType
from typing import Any, cast

from ..algorithms.meter import MAX_EXPANDED
from ..guards import check_amount, is_ours
from ..problems.problem import State
from ..progress import working
from ..recording.standing_in import stand_in
from ..recording.tracer import NOTHING, Line, Tracer, is_followed, is_students, running_frames
from ..recording.variables import Effect, Watcher, effects, variables_of
from ..words import Algorithm, counted, name_of, quoted
from .algorithms import acceptance
from .landscapes import Landscape, Outcome, check_landscape, method
from .meter import Meter
from .odds import gambles, worked_out
from .reader import ITSELF, StepReader, kept, with_all_roles
from .roles import MOVES, Note, Site, Variables, is_number, roles_in
from .steps import LocalTrace, Pause, Step

MAX_LINES, MAX_LINE_STEPS = 3000, 100  # lines are kept until either is reached
MAX_KEPT_CALLS = 600  # after so many the roles are given out; later, if it has hardly moved
IMMUTABLE = int, float, str, tuple
MEASURING = Meter.typical_change.__code__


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
        self.tracer, self.watcher = Tracer(self._on_line, self.budget), Watcher(landscape)
        self.copier, self.effect = self.watcher.copier, Effect.STORES
        self.notes: list[Note] = []
        self.site = Site()  # of the last call
        self.reader: StepReader | None = None
        self.frames: list[FrameType] = []  # of the functions that were running at the last look
        self.kinds: set[type] = set(IMMUTABLE)  # that a state or a number may be of
        self.lines = self.calls = self.moves = self.steps = 0
        self.last: FrameType | None = None  # of the last line
        self.spent: set[FrameType] = set()  # calls of a recursion that it has returned to
        self.gambles_itself = self.uses_our_rule = self.crosses = False
        self.wanted: dict[object, list[str]] = {}  # the variables that have roles, by function

    def run(self) -> LocalTrace:
        """Call the function on a copy of the landscape whose methods report to us."""
        trace = self.trace
        methods = {name: partial(self.tracer.untraced, it) for name, it in self.listeners.items()}
        self.watched = stand_in(trace.problem, **methods)
        with working(lambda: f"Running {trace.name}: {counted(trace.evaluations, 'evaluation')}"):
            trace.returned, trace.error = self.tracer.run(self._call, self.watched)
        if not self.reader:  # it failed early, and the landscape may fail again
            self.tracer = Tracer()
            self.tracer.run(self._decide)
        if self.reader and (step := self.reader.step) and step.offer and not step.is_proposal:
            self.reader.close()
        trace.doubt_the_odds()
        for step in self.reader.ungambled if self.reader and self.reader.cools_late else ():
            step.T = None
        return trace

    def _call(self, watched: Landscape) -> Any:
        """The function, and then the judging of its answer: the landscape may fail in either."""
        returned = self.algorithm(watched)
        state = returned.state if isinstance(returned, Outcome) else returned
        self._take(
            Note("end", state, None, self._variables([*filter(None, [self.last]), *self.frames]))
        )
        reader = self.reader or self.tracer.untraced(self._decide, [state])
        reader.close()
        if isinstance(returned, Outcome):
            self.trace.result = returned
        elif visit := reader.visit(state):
            self.trace.result = Outcome("finished", state, visit.value, self.trace.evaluations)
        else:
            self.trace.refused = (state,)
            raise TypeError(f"The function must return a state, but it returned {quoted(state)}.")
        return returned

    def _ask(self, name: str, *arguments: Any) -> Any:
        """Call the real landscape. A student's may never return, so it runs under the tracer."""
        if is_ours(self.trace.problem):
            return self.real[name](*arguments)
        return self.tracer.retraced(self.real[name], *arguments)

    def _noted(self, kind: str, state: State, name: str, *arguments: Any) -> Any:
        """Ask the landscape, and note that with the variables as they were before."""
        before, variables, site, counts = kept(state), {}, self.site, True
        if not (kind == "value" and self._stands_still()):
            self.kinds.add(type(state))
            if counts := self._find_frames():
                variables, site = (
                    self._variables(self.frames),
                    tuple([it.f_lasti for it in self.frames]),
                )
        try:
            noted = answer = self._ask(name, *arguments)
        except Exception:
            self._take(Note("failure", before, None, variables))
            raise
        self.site = site
        self.trace.evaluations += kind == "value" or kind == "move"
        if not counts:  # our annealer measures the scale of the landscape, which is no step
            kind = "measure" if kind == "value" else "aside"
        elif kind in MOVES:
            self.moves += 1
            noted = answer if kind == "look" else [kept(answer)] * (kind == "propose")
        elif kind != "value":
            self.crosses |= kind == "cross"
            noted = kept(answer)
        self._take(Note(kind, noted if kind == "draw" else before, noted, variables, site))
        return answer

    def _stands_still(self) -> bool:
        """Whether the variables need no new look, in the middle of weighing some moves."""
        if self.reader:
            is_ours_alone = self.reader.step and not self.tracer.met_student
            return bool(is_ours_alone or self.reader.is_weighing)
        return (
            self.moves > 0
            and [it.kind for it in self.notes[-3:]] == ["value"] * 3
            and self.lines <= MAX_LINES
        )

    def _value(self, state: State) -> Any:
        if self.trace.evaluations >= self.budget:
            raise self.tracer.out_of(self.budget, "evaluation")
        self.tracer.idle = 0
        return self._noted("value", state, "value", state)

    def _neighbours(self, state: State) -> Any:
        return list(self._noted("look", state, "neighbours", state))

    def _random_neighbour(self, state: State, rng: Random) -> State:
        return self._noted("propose", state, "random_neighbour", state, rng)

    def _random_state(self, rng: Random) -> State:
        state = self._noted("draw", 0, "random_state", rng)
        self.kinds.add(type(state))
        return state

    def _crossover(self, a: State, b: State, rng: Random) -> State:
        return self._noted("cross", (a, b), "crossover", a, b, rng)

    def _gradient(self, state: State) -> Any:
        return self._noted("move", state, "gradient", state)

    def _on_line(self, frame: FrameType, returned: object) -> None:
        code, last, self.last = frame.f_code, self.last, frame
        callee = last.f_code if last and returned is not NOTHING else None
        if callee is code:
            self.spent.add(frame)
        if gamble := (found := gambles(code)).get(frame.f_lineno):
            chance = returned if callee and callee.co_name == gamble.callee else None
            if returned is NOTHING:
                value = partial(self._ask, "value")
                chance = worked_out(gamble, frame, self.copier, self.watched, value)
            self.uses_our_rule |= callee is acceptance.__code__
            chance = chance if is_number(chance) else None
            if self._find_frames():
                frames = self.frames + ([last] if last and callee else [])
                self._take(Note("gamble", None, chance, self._variables(frames), (frame.f_lineno,)))
        self.gambles_itself |= bool(found) and is_students(code.co_filename)
        if self.lines <= MAX_LINES:
            self._follow(frame, bool(callee), frame is last)

    def _follow(self, frame: FrameType, is_back: bool, goes_on: bool) -> None:
        self.lines += 1
        if self.moves > MAX_LINE_STEPS + 1 and not self.crosses:
            self.lines = MAX_LINES + 1
        copies = self.watcher.look(frame, self.effect if goes_on else Effect.STORES, is_back)
        self.effect = effects(frame.f_code).get(frame.f_lineno, Effect.ASSIGNS)
        line = (Line(frame.f_code, frame.f_lineno), copies) if self.lines <= MAX_LINES else None
        self._take(Note("line", None, line, self._variables([frame])))

    def _take(self, note: Note) -> None:
        if self.reader:
            self._read(self.reader, note)
            return
        self.notes.append(note)
        self.calls += note.kind != "line"
        if self.calls > MAX_KEPT_CALLS * (1 if self.moves > 2 else 20):
            self._decide()

    def _decide(self, returned: Iterable[State] = ()) -> StepReader:
        """Give out the roles, and read the notes so far."""
        value, notes = partial(self._ask, "value"), self.notes
        calls = [it for it in notes if it.kind != "line"]
        codes = {it.answer[0].code for it in notes if it.kind == "line" and it.answer}
        may_cool = any(gambles(it) or {"exp", "e"} & {*it.co_names} for it in codes)
        roles = with_all_roles(roles_in(notes, list(returned)), calls, value, may_cool)
        for code, name, *_ in cast(
            list[Any], filter(None, (roles.current, roles.population, roles.T))
        ):
            self.wanted.setdefault(code, []).append(name)
        self.reader, self.notes = StepReader(roles, value, self._on_step), []
        for note in notes:
            self._read(self.reader, note)
        return self.reader

    def _read(self, reader: StepReader, note: Note) -> None:
        reader.read(note)
        if note.kind != "line" or self.trace.lines_until is not None:
            return
        if note.answer and self.steps <= MAX_LINE_STEPS:
            offer = reader.step.offer if reader.step else None
            line, variables = note.answer
            self.trace.events.append(Pause(line, variables, reader.here, offer, reader.T))
            return
        self.trace.lines_until, self.lines = max(0, self.steps - 1), MAX_LINES + 1
        if not self.gambles_itself:
            self.tracer.stop_following()

    def _on_step(self, step: Step) -> None:
        if self.uses_our_rule and step.offer and step.T is not None and not self.gambles_itself:
            step.chance = acceptance(step.offer.value - step.at.value, step.T)
        self.trace.events.append(step)
        self.steps += 1
        self.tracer.idle = 0
        if self.steps > self.budget + 1 and not self.trace.error:
            raise self.tracer.out_of(self.budget, "step")

    def _find_frames(self) -> bool:
        """False while the scale of the landscape is being measured."""
        frames: list[FrameType] = []
        for frame in running_frames():
            if frame.f_code is MEASURING:
                return False
            if is_followed(frame.f_code):
                if not frames and self.frames and frame is self.frames[0]:
                    return True  # and so are its callers as they were
                frames.append(frame)
        self.frames = frames
        return True

    def _variables(self, frames: list[FrameType]) -> Variables:
        """Those that may play a role, as they are now; once the roles are known, only those."""
        found: Variables = {}
        codes = set()
        for frame in frames:
            code = frame.f_code
            if code in codes or frame in self.spent or (self.reader and code not in self.wanted):
                continue
            codes.add(code)
            own = variables_of(frame)
            for name in self.wanted[code] if self.reader else own:
                if name in own:
                    self._keep(found, (code, name), own[name])
        return found

    def _keep(self, found: Variables, source: tuple[Any, ...], value: Any) -> None:
        if type(value) is list:
            is_nested = value and type(value[0]) is list
            found[source] = (
                [it.copy() if type(it) is list else it for it in value]
                if is_nested
                else value.copy()
            )
            found[source, ITSELF] = hex(id(value))
        elif type(value) in self.kinds or isinstance(value, float):
            found[source] = value if type(value) in IMMUTABLE else kept(value)
        elif len(source) == 2:
            for field, part in self.copier.fields(value).items():
                self._keep(found, (*source, field), part)
