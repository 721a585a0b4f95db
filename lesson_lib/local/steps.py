"""Turns the events of a local search into its steps.

A step is one round of the loop in which the current state changes. The current state is the
variable called `state` or `current`; without one, it is the state whose moves were last asked for.
"""

from collections import Counter
from typing import Any

from ..problems.problem import State
from ..recording.events import LineRun
from .algorithms import cool
from .events import (
    NOT_KEPT,
    POPULATION_NAMES,
    STATE_NAMES,
    TEMPERATURE_NAMES,
    AskedForMoves,
    Assigned,
    Crossed,
    Drew,
    Evaluated,
    LocalEvent,
    Variable,
    is_number,
    is_same,
    key_of,
)
from .landscapes import Landscape
from .loops import Loop
from .trace import LocalLine, LocalStep, LocalTrace, Visit

MAX_TRIED = 150  # neighbours kept for one step
MAX_LINE_STEPS = 100  # steps whose lines are kept
NAMING = "Call the current state `state` or `current`, or a list of states `population`."


class Values:
    """The value of each state: as the run was told it, or else as the landscape tells it now."""

    def __init__(self, landscape: Landscape, events: list[LocalEvent]) -> None:
        self.landscape = landscape
        self.known = {key_of(it.state): it.value for it in events if isinstance(it, Evaluated)}

    def visit(self, state: State) -> Visit | None:
        """None for what is no state."""
        try:
            if (key := key_of(state)) not in self.known:
                self.known[key] = self.landscape.value(state)
            return Visit(state, float(self.known[key]))
        except Exception:
            return None


def read_steps(
    trace: LocalTrace, events: list[LocalEvent], values: Values, end: Visit | None
) -> None:
    """Fill the trace with its steps and lines. `end` is the state that the function returned."""
    assigned = [event for event in events if isinstance(event, Assigned)]
    reader: Reader = StepReader(trace, values, events)
    if population := most_assigned(assigned, POPULATION_NAMES):
        members = [it.value for it in assigned if it.variable == population][-1]
        if all(map(values.visit, members)):
            reader = GenerationReader(
                trace, values, [it for it in assigned if it.variable == population]
            )
    for event in events:
        reader.read(event)
    reader.finish(end)
    if not trace.has_all_lines and trace.lines_until is None:
        trace.lines_until = reader.steps_at_last_line
    if not trace.steps and not trace.error:
        trace.note = f"The current state was not seen, so no steps are shown. {NAMING}"


def most_assigned(assigned: list[Assigned], names: tuple[str, ...]) -> Variable | None:
    """Of the variables with these names, the one that changes most often within a call."""
    changes: Counter[Variable] = Counter()
    for event in assigned:
        if event.variable[1] in names:
            changes[event.variable] += event.loops is not None
    return max(changes, key=changes.__getitem__, default=None)


def current_variable(events: list[LocalEvent]) -> Variable | None:
    """The variable with the current state. A helper's parameter may have the same name.

    It holds the first state whose moves are asked for, and changes within a call if the run moves.
    """
    assigned = [event for event in events if isinstance(event, Assigned)]
    asked = [event for event in events if isinstance(event, AskedForMoves)]
    if not asked:
        variable = most_assigned(assigned, STATE_NAMES)
        values = [event for event in assigned if event.variable == variable]
        is_a_parameter = len(values) > 1 and all(event.loops is None for event in values)
        return None if is_a_parameter else variable
    held: dict[Variable, Any] = {}
    hits: Counter[Variable] = Counter()
    for event in events:
        if isinstance(event, Assigned) and event.variable[1] in STATE_NAMES:
            held[event.variable] = event.value
        elif isinstance(event, AskedForMoves):
            holders = [it for it in held if is_same(held[it], event.state)]
            hits.update(it for it in holders if it in hits or event is asked[0])
    changing = {event.variable for event in assigned if event.loops is not None}
    stands_still = all(is_same(event.state, asked[0].state) for event in asked)
    return next((it for it, _ in hits.most_common() if it in changing or stands_still), None)


class Reader:
    """Adds the lines to the trace, and counts the evaluations. A subclass adds the steps."""

    def __init__(self, trace: LocalTrace, values: Values) -> None:
        self.trace, self.values = trace, values
        self.here: Visit | None = None
        self.step: LocalStep | None = None  # the one that is not decided yet
        self.T: float | None = None
        self.evaluations = self.steps = self.steps_at_last_line = 0

    def read(self, event: LocalEvent) -> None:
        is_gradient = isinstance(event, AskedForMoves) and event.method == "gradient"
        if isinstance(event, Evaluated) or is_gradient:
            self.evaluations += 1
        elif isinstance(event, LineRun) and self.steps > MAX_LINE_STEPS:
            self.trace.lines_until = MAX_LINE_STEPS
        elif isinstance(event, LineRun):
            offer = self.step.offer if self.step else None
            self.trace.events.append(LocalLine(event.line, event.scopes, self.here, offer, self.T))
            self.steps_at_last_line = max(0, self.steps - 1)

    def add(self, step: LocalStep) -> None:
        step.evaluations = self.evaluations
        self.trace.events.append(step)
        self.here, self.steps = step.after, self.steps + 1

    def finish(self, end: Visit | None) -> None:
        """The run is over, and has returned `end`."""


class StepReader(Reader):
    """For a search that has one current state."""

    def __init__(self, trace: LocalTrace, values: Values, events: list[LocalEvent]) -> None:
        super().__init__(trace, values)
        assigned = [event for event in events if isinstance(event, Assigned)]
        asked = [event.loops for event in events if isinstance(event, AskedForMoves)]
        self.current, self.makes_own_moves = current_variable(events), not asked
        self.temperature = most_assigned(assigned, TEMPERATURE_NAMES)
        trace.is_library_annealing = self.temperature == (cool.__code__, "T")
        moved = [
            event.loops for event in assigned if event.variable == self.current and event.loops
        ]
        self.loops: tuple[Loop, ...] = max(moved or asked, key=len, default=())  # outermost first
        self.drawn: set[Any] = set()  # random states, at which the run has not arrived
        self.weighed: set[tuple[int, float]] = set()  # the states that this step has evaluated
        self.has_moved = self.has_asked = False  # in this round
        self.last_rounds_step: LocalStep | None = None
        self.last_T: list[tuple[LocalStep, float | None]] = []  # as each step was decided

    def read(self, event: LocalEvent) -> None:
        if isinstance(event, Assigned) and event.variable == self.current:
            self._arrive(event.value)
        elif isinstance(event, Assigned) and event.variable == self.temperature:
            self.T = event.value if is_number(event.value) else None
        elif isinstance(event, AskedForMoves):
            self._ask(event)
        elif isinstance(event, Drew):
            self.drawn.add(key_of(event.state))
        elif isinstance(event, Loop) and event in self.loops:
            self._end_round(is_innermost=event == self.loops[-1])
        super().read(event)
        if isinstance(event, Evaluated):
            self._weigh(event)

    def finish(self, end: Visit | None) -> None:
        step = self.step
        if step and end and not self.current:  # its last move shows only in what it returns
            was_weighed = (hash(key_of(end.state)), end.value) in self.weighed
            if was_weighed or step.method == "gradient":
                self._arrive(end.state)
        if not self.trace.error:
            self._break_off()
        if self.current and any(step.to and step.offer and step.T != T for step, T in self.last_T):
            for step, T in self.last_T:  # it cools between a proposal and its verdict
                step.T = T
        if not self.trace.counts_steps:
            self.trace.events = [it for it in self.trace.events if not is_stay(it)]
            self.trace.note = f"Steps could not be told apart, so only moves are shown. {NAMING}"

    def _pending(self, here: Visit) -> LocalStep:
        self.step = self.step or LocalStep("decision", here, T=self.T)
        return self.step

    def _decide(self, to: Visit | None = None) -> None:
        """End the step with a move, or else with a stay."""
        if self.here:
            step = self._pending(self.here)
            step.to = to
            self.add(step)
            self.last_T.append((step, self.T))
        self.step, self.weighed = None, set()

    def _break_off(self) -> None:
        """A climb is over. What it has weighed since its last step is one more, with no move."""
        step = self.step
        if step and (step.offer or step.method == "gradient"):
            if not self.current:  # a last move cannot be seen
                is_tempting = step.is_proposal or (step.offer and step.offer.value > step.at.value)
                step.is_decided = not is_tempting
            if not (self.current and self.has_moved and self.T is not None):
                self._decide()
        self.step, self.weighed = None, set()

    def _arrive(self, state: State) -> None:
        key = key_of(state)
        if (self.here and is_same(state, self.here.state)) or not (
            visit := self.values.visit(state)
        ):
            return
        was_weighed = (hash(key), visit.value) in self.weighed
        if not self.here or (key in self.drawn and not was_weighed):
            self._start(visit)
            return
        if not self.current and self.weighed and not was_weighed:
            self.trace.counts_steps = False  # it has weighed this move in an earlier round
        self._decide(visit)
        self.has_moved = True

    def _start(self, visit: Visit) -> None:
        self._break_off()
        self.add(LocalStep("restart" if self.here else "start", visit))
        self.drawn.discard(key_of(visit.state))
        self.has_moved = False

    def _ask(self, event: AskedForMoves) -> None:
        is_here = bool(self.here and is_same(event.state, self.here.state))
        if self.here and is_here and key_of(event.state) in self.drawn:
            self._start(self.here)
        elif not self.current and not is_here:
            self._arrive(event.state)
        elif not self.current and self.step and self.step is self.last_rounds_step:
            self._decide()
        self.has_asked = self.has_asked or event.loops == self.loops
        if self.here and is_same(event.state, self.here.state):
            self._pending(self.here).method = event.method

    def _weigh(self, event: Evaluated) -> None:
        """Note an evaluation, if it is of a move from the current state."""
        if not (self.here and is_number(event.value)):
            return
        if self.makes_own_moves:
            is_move = (
                not is_same(event.state, self.here.state) and key_of(event.state) not in self.drawn
            )
        else:
            is_move = bool(event.offered_by and is_same(event.offered_by.state, self.here.state))
        if not is_move or (event.state_hash, event.value) in self.weighed:
            return
        self.weighed.add((event.state_hash, event.value))
        step = self._pending(self.here)
        step.weighed, step.method = (
            len(self.weighed),
            event.offered_by.method if event.offered_by else "",
        )
        if event.state is NOT_KEPT:
            return
        visit = Visit(event.state, event.value)
        if len(step.tried) < MAX_TRIED:
            step.tried.append(visit)
        if not step.offer:
            step.offer, step.T = visit, self.T
        elif step.T is None and visit.value > step.offer.value:
            step.offer = visit

    def _end_round(self, is_innermost: bool) -> None:
        if not self.current:  # whether it has moved shows only when it next asks for moves
            if is_innermost:
                self.trace.counts_steps = self.trace.counts_steps and self.has_asked
                self.last_rounds_step, self.has_asked = self.step, False
            return
        if not is_innermost:
            self._break_off()
        elif self.has_moved:
            self.step, self.weighed = (
                None,
                set(),
            )  # what it evaluated after its move, such as a record
        else:
            self._decide()
        self.has_moved = False


def is_stay(event: LocalStep | LocalLine) -> bool:
    return isinstance(event, LocalStep) and event.kind == "decision" and not event.to


class GenerationReader(Reader):
    """A generation is one round of the function's outermost loop that changes `population`."""

    def __init__(self, trace: LocalTrace, values: Values, changes: list[Assigned]) -> None:
        super().__init__(trace, values)
        self.variable = changes[0].variable
        last = next((event.loops for event in reversed(changes) if event.loops), ())
        own = [loop for loop in last if loop.code is self.variable[0]]
        self.loop = own[0] if own else last[-1] if last else None
        self.members: list[State] = []
        self.family: tuple[State, ...] = ()  # one crossover of this generation
        self.has_changed = False  # in the loop, since the last generation

    def read(self, event: LocalEvent) -> None:
        change = event if isinstance(event, Assigned) and event.variable == self.variable else None
        is_round = isinstance(event, Loop) and event == self.loop
        is_bred = bool(change and self.loop in (change.loops or ()))
        if not self.steps and (is_bred or is_round or isinstance(event, Crossed)):
            self._add_generation()  # the first, as it was before the loop
        if change:
            self.members, self.has_changed = change.value, self.has_changed or is_bred
        elif is_round:
            self._add_generation()
        elif isinstance(event, Crossed):
            is_telling = len({*map(key_of, self.family[:3])}) == 3  # the child is like neither
            if not is_telling or event.family[2] is self.family[2]:
                self.family = event.family
        super().read(event)

    def finish(self, end: Visit | None) -> None:
        last = self.trace.steps[-1].population if self.steps else ()
        is_new = Counter(key_of(it.state) for it in last) != Counter(map(key_of, self.members))
        if not self.steps or (self.has_changed and is_new):
            self._add_generation()

    def _add_generation(self) -> None:
        visits = sorted(
            filter(None, map(self.values.visit, self.members)), key=lambda it: -it.value
        )
        if visits:
            self.add(LocalStep("generation", visits[0], population=(*visits,), family=self.family))
        self.family, self.has_changed = (), False
