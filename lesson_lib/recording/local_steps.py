"""Tells the steps of a local search from what it asks the landscape, and from some of its locals.

`state` says where the run stands, `T` how hot it is, and `population` who is alive.
`best` is read so that asking for its value is not taken for a proposal.
"""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..problems.problem import State
from .local_trace import Kind, Step, Visit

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
