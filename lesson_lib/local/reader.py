"""Turns the notes of a local search into its steps."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

from ..problems.problem import State
from .roles import (
    MOVES,
    Note,
    Roles,
    Site,
    Variables,
    is_number,
    is_same,
    key_of,
    states_of,
    temperature_in,
)
from .steps import Kind, Step, Visit

MAX_TRIED = 150  # neighbours kept for one step
ITSELF = "itself"  # added to a list's source, for the list's id


def kept(state: State) -> State:
    """The state as it is now."""
    return state if key_of(state) is state else copy.deepcopy(state)


class StepReader:
    """Hands each step to `on_step` once it is decided. `value` is the landscape's, uncounted."""

    def __init__(
        self, roles: Roles, value: Callable[[State], float], on_step: Callable[[Step], None]
    ) -> None:
        self.roles, self.value, self.on_step = roles, value, on_step
        self.here: Visit | None = None
        self.step: Step | None = None  # the one that is not decided yet
        self.site: Site = ()  # where that step began
        self.seen: dict[Any, float] = {}  # the values asked for in that step
        self.offered: set[Any] | None = None  # its moves; None if the function makes its own
        self.T: float | None = None
        self.drawn: list[State] = []  # a random state, at which the run has not arrived
        self.odds_at: Site | None = None
        self.cools_late = False  # between a weighing and its verdict, so T is known only at a draw
        self.ungambled: list[Step] = []
        self._gambled: Step | None = None
        self.evaluations = 0
        self.gambles: list[tuple[float, float, Variables]] = []
        self.generations = Generations(self)

    @property
    def is_weighing(self) -> bool:
        """Whether it is going through a state's neighbours, while its variables stand still."""
        return bool(self.step and self.step.kind == "look" and self.step.weighed > 1)

    def read(self, note: Note) -> None:
        roles, variables = self.roles, note.variables
        if roles.population:
            self.generations.read(note)
        elif roles.current in variables:
            self._arrive(variables[roles.current])
        if is_number(variables.get(roles.T)) or note.kind in MOVES:
            self.T = variables.get(roles.T)
        self.evaluations += note.kind in ("value", "move", "measure")
        if roles.population:
            return
        if note.kind in MOVES:
            self._offer(note)
        elif note.kind == "value":
            self._weigh(note)
        elif note.kind == "draw":
            self.close()
            self.drawn = [note.state]
        elif note.kind == "gamble" and self.step and self.step.offer and self._is_verdict(note):
            self.cools_late |= self.step.T is not None and self.step.T != self.T
            self.step.chance, self.step.T, self._gambled = note.answer, self.T, self.step
            if (
                note.answer
                and len(self.gambles) < 50
                and (delta := self.step.offer.value - self.step.at.value) < 0
            ):
                self.gambles.append((delta, note.answer, variables))
        elif note.kind == "end" and not roles.current and key_of(note.state) in self.seen:
            self._arrive(note.state)

    def _is_verdict(self, note: Note) -> bool:
        """The first draw after a weighing is its verdict. Later ones may decide anything."""
        if self.odds_at is None and note.answer is not None:
            self.odds_at = note.site
        return self.odds_at in (None, note.site)

    def close(self) -> None:
        if step := self.step:
            self.step, self.seen, step.evaluations = None, {}, self.evaluations
            self.ungambled += [step] * (step.T is not None and step is not self._gambled)
            self.on_step(step)

    def visit(self, state: State) -> Visit | None:
        """None for what is no state. Looking must not break the run."""
        try:
            value = self.seen.get(key_of(state))
            return Visit(kept(state), float(self.value(state) if value is None else value))
        except Exception:
            return None

    def _offer(self, note: Note) -> None:
        """Asking for moves from where the run stands begins a step."""
        is_here = self.here and is_same(self.here.state, note.state)
        if not is_here and self.roles.looks_ahead and self.roles.current in note.variables:
            return
        self._arrive(note.state, anew=any(is_same(it, note.state) for it in self.drawn))
        moves, step = set(map(key_of, note.answer)), self.step
        if step and not step.weighed and self.offered is not None:
            is_sample = note.kind == "propose" and self.offered != {key_of(note.state)}
            if note.site != self.site or is_sample:  # it gathers its moves, or asks twice
                self.offered |= moves
                return
        self.close()
        self.drawn, self.offered, self.site = [], moves, note.site
        self.step = self.here and Step(cast(Kind, note.kind), self.here, T=self.T)

    def _weigh(self, note: Note) -> None:
        key = key_of(note.state)
        if not self.here or self.drawn or not is_number(note.answer):
            return
        if self.offered is None and self.roles.proposes_at:
            if note.site != self.roles.proposes_at:  # it asks for the best so far, say
                return
            self.close()
            self.step = Step("propose", self.here)
        elif (
            self.offered is not None
            and not (self.step and key in self.offered)
            or key == key_of(self.here.state)
            and not (self.step and self.step.kind == "propose")
        ):
            return
        if key in self.seen:
            return
        step = self.step = self.step or Step("move", self.here)
        visit = Visit(note.state, note.answer)
        self.seen[key], step.T = visit.value, self.T
        step.weighed += 1
        if step.weighed <= MAX_TRIED:
            step.tried.append(visit)
        if not step.offer or visit.value > step.offer.value:
            step.offer = visit

    def _arrive(self, state: State, anew: bool = False) -> None:
        if self.here and is_same(state, self.here.state) and not anew:
            return
        if not (visit := self.visit(state)):
            return
        if self.here is None:
            self.step = Step("start", visit)
        elif self.drawn:
            self.step = Step("restart", visit)
        else:
            self.step = self.step or Step("move", self.here, T=self.T)
            self.step.to = visit
        self.here, self.drawn = visit, []
        self.close()


class Generations:
    """A population that is being sorted, culled or refilled is not a new generation."""

    def __init__(self, reader: StepReader) -> None:
        self.reader = reader
        self.members: list[State] = []  # of the last generation
        self.last_read: list[Any] = []  # the keys, whether or not they were a generation
        self.itself: object = None
        self.family: tuple[State, ...] = ()  # two parents, their child, its mutant

    def read(self, note: Note) -> None:
        source, place = self.reader.roles.population, self.reader.roles.place
        members = note.variables.get(source)  # between these calls it may be half built
        if note.kind in ("value", "cross", "end") and type(members) is list and members:
            self._breed(states_of(members, place), note.variables[source, ITSELF])
        if note.kind == "cross" and len({*map(key_of, self.family[:3])}) < 3:
            self.family = *note.state, note.answer  # if possible, with a child unlike both
        elif (
            note.kind == "propose" and len(self.family) == 3 and is_same(note.state, self.family[2])
        ):
            self.family += tuple(note.answer)

    def _breed(self, members: list[State], itself: object) -> None:
        keys, old = list(keys_of(members)), list(keys_of(self.members))
        before, self.last_read = self.last_read, keys
        is_other, self.itself = itself != self.itself, itself
        if (
            old
            and len(keys) != len(old)
            and (keys[: len(before)] == before or set(keys) <= set(old))
        ):
            return
        if keys == old or Counter(keys) == Counter(old):
            is_born = keys[0] is members[0] and not {*map(id, members)} <= {*map(id, self.members)}
            if not (is_born or (self.family and is_other)):
                return
        reader = self.reader
        if visits := sorted(filter(None, map(reader.visit, members)), key=lambda it: -it.value):
            reader.step = Step("generation", visits[0], population=(*visits,), family=self.family)
            self.members, self.family, reader.here = members, (), visits[0]
            reader.close()


def with_all_roles(
    roles: Roles, calls: list[Note], value: Callable[[State], float], may_cool: bool
) -> Roles:
    """T, and whether moves of its own are put forward one by one, show in a trial reading."""
    if roles.population or not (may_cool or roles.proposes_at):
        return roles
    steps: list[Step] = []
    trial = StepReader(roles if may_cool else replace(roles, proposes_at=None), value, steps.append)
    for note in calls:
        trial.read(note)
    if may_cool:
        return replace(roles, T=temperature_in(calls, trial.gambles))
    moves = [(it.to.state, it) for it in steps if it.to and 0 < it.weighed <= MAX_TRIED]
    takes_first = all(is_same(state, it.tried[-1].state) for state, it in moves)
    is_one_by_one = takes_first and len({it.weighed for _, it in moves}) > 2
    return roles if is_one_by_one else replace(roles, proposes_at=None)


def keys_of(states: list[State]) -> Iterable[Any]:
    return states if states and key_of(states[0]) is states[0] else map(key_of, states)
