"""What a run of local search leaves behind, and the sentences that go with it."""

import math
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeAlias

from ..problems.given import name_in
from ..problems.problem import State
from ..recording.events import Recording
from ..recording.tracer import Line
from ..table import Table
from ..unseen import shown_if_dropped
from ..words import counted, number, sentences
from .landscapes import Landscape, LineFit, Outcome
from .roles import is_same

Kind: TypeAlias = Literal["start", "restart", "look", "propose", "move", "generation"]


class Visit(NamedTuple):
    """A state, with its value."""

    state: State
    value: float


@dataclass(slots=True)
class Step:
    """One decision: the run stood `at` a state, weighed others, and went `to` one or stayed."""

    kind: Kind
    at: Visit
    to: Visit | None = None
    tried: list[Visit] = field(default_factory=list)  # the first few that were evaluated
    offer: Visit | None = None  # the best that was evaluated
    weighed: int = 0
    T: float | None = None
    chance: float | None = None  # that the function was seen to compare a random draw with
    evaluations: int = 0  # so far, in the whole run
    population: tuple[Visit, ...] = ()  # of a generation, best first
    family: tuple[State, ...] = ()  # one of its crossovers: two parents, the child, its mutant

    @property
    def after(self) -> Visit:
        return self.to or self.at

    @property
    def stays_put(self) -> bool:
        """Whether the move that was put forward leads nowhere, so that no verdict can be seen."""
        return bool(self.offer and not self.to and is_same(self.offer.state, self.at.state))

    @property
    def is_proposal(self) -> bool:
        """Whether one move was put forward, to be taken or refused."""
        return self.weighed == 1 and (self.kind == "propose" or self.T is not None)


class Pause(NamedTuple):
    """A line is about to run. `offer` is the move that is being weighed."""

    line: Line
    variables: dict[str, Any]
    here: Visit | None
    offer: Visit | None
    T: float | None


@dataclass(repr=False)
class LocalTrace(Recording[Landscape, Outcome]):
    """The events of a local search."""

    events: list[Step | Pause] = field(default_factory=list)
    lines_until: int | None = None  # the step after which lines were no longer recorded
    evaluations: int = 0
    refused: tuple[object, ...] = ()  # what the function returned, if that is no state

    def doubt_the_odds(self) -> None:
        """They decided something else if they never vary, or if what happened belies them."""
        odds = [(it.chance, it) for it in self.steps if it.chance is not None and not it.stays_put]
        took_the_impossible = any(p < 1e-12 and it.after.value < it.at.value for p, it in odds)
        refused_the_sure = any(p >= 1 and not it.to for p, it in odds)
        is_fixed = len({p for p, _ in odds}) == 1 and all(it.T is None for _, it in odds)
        open_odds = [(p if it.to else 1 - p) for p, it in odds if 0 < p < 1]
        is_reversed = sum(math.log((1 - p) / p) for p in open_odds if 0 < p < 1) > 5
        is_belied = took_the_impossible or refused_the_sure or is_reversed
        for _, step in odds if is_belied or is_fixed else ():
            step.chance = None

    @property
    def lines(self) -> list[Line]:
        return [event.line for event in self.events if isinstance(event, Pause)]

    @property
    def steps(self) -> list[Step]:
        return [event for event in self.events if isinstance(event, Step)]

    @property
    def order(self) -> list[State]:
        """The start, and where the run stood after each step; of a population, its best."""
        return [step.after.state for step in self.steps]

    @shown_if_dropped
    def table(self, rows: int = 200) -> Table:
        """The state and its value after each step, for at most so many steps."""
        steps, label = self.steps, partial(name_in, self.problem)
        header = ["Step", "State", "Value"]
        body = [
            [str(i), label(step.after.state), number(step.after.value)]
            for i, step in enumerate(steps[: rows + 1])
        ]
        if any(step.T is not None for step in steps):
            header += ["Proposed", "Δ", "T", "Taken"]
            for row, step in zip(body, steps, strict=False):
                if step.offer and step.T is not None:
                    delta = number(step.offer.value - step.at.value)
                    row += label(step.offer.state), delta, number(step.T)
                    row.append("yes" if step.to else "–" if step.stays_put else "no")
        if len(steps) > len(body):
            body.append(["…", f"only the first {rows} steps are listed"])
        return Table(header, [row + [""] * (len(header) - len(row)) for row in body])


ENDINGS = {
    "peak": "Stopped on a peak, where every neighbour is lower:",
    "plateau": "Stopped on a plateau, where no neighbour is higher but one is level:",
    "target reached": "Reached the target, which nothing can beat:",
    "finished": "Finished. It returns",
    "limit reached": "Ran out of evaluations. It returns",
}


def named(landscape: Landscape, visit: Visit) -> str:
    """'12 (value 3.5)'; only the value, if the state's name is long."""
    label, value = name_in(landscape, visit.state), f"value {number(visit.value)}"
    if isinstance(landscape, LineFit):
        value = f"loss {number(-visit.value)}"
    return f"{label} ({value})" if len(label) <= 20 else value


def step_sentence(landscape: Landscape, step: Step) -> str:
    """What the step weighed, and what it decided."""
    at = named(landscape, step.at)
    if step.kind in ("start", "restart"):
        return f"{step.kind.capitalize()} at {at}."
    if step.kind == "generation":
        mean = number(fmean(member.value for member in step.population))
        best = f"The best of {len(step.population)} is {at}, and the mean value is {mean}."
        return f"{best} One of the crossovers that bred them is shown." if step.family else best
    if step.is_proposal and step.stays_put:
        return f"From {at}, propose the same state."
    if (
        step.is_proposal
        and step.offer
        and (not step.to or is_same(step.to.state, step.offer.state))
    ):
        delta = step.offer.value - step.at.value
        move = f"From {at}, propose {named(landscape, step.offer)}: Δ = {number(delta)}."
        return f"{move} {odds(delta, step)} {'taken' if step.to else 'refused'}."
    weighing = f"From {at}, weigh {counted(step.weighed, 'neighbour')}"
    if step.to:
        rise = step.to.value - step.at.value
        way = by_sign(rise, "up to", "sideways to", "down to")
        if isinstance(landscape, LineFit):
            way = "to"  # its picture shows the loss, so up would look like down
        move = f"move {way} {named(landscape, step.to)}"
        return f"{weighing}, and {move}." if step.weighed else f"From {at}, {move}."
    if step.offer:
        best = by_sign(step.offer.value - step.at.value, "higher", "only level", "lower")
        return f"{weighing}. The best is {best}: stay."
    return f"Stay at {at}."


def odds(delta: float, step: Step) -> str:
    """The words that lead up to the verdict on a proposal. A probability is one that was used."""
    T, chance = step.T, step.chance
    heat = "" if T is None else f"T = {number(T)}"
    if delta >= 0 or chance is None or not 0 <= chance <= 1:
        is_free = delta >= 0 and step.to and heat
        return sentences(heat and f"{heat}.", "It is no worse:" if is_free else "It is")
    if T is not None and T > 0 and math.isclose(chance, math.exp(delta / T), rel_tol=1e-6):
        return f"{heat}, so its probability is e^(Δ/T) = {number(chance)}:"
    return sentences(heat and f"{heat}.", f"The code gives it the probability {number(chance)}:")


def by_sign(change: float, positive: str, zero: str, negative: str) -> str:
    if change == 0:
        return zero
    return positive if change > 0 else negative


def line_sentence(landscape: Landscape, pause: Pause) -> str:
    """What is known as a line is about to run."""
    parts = [f"Line {pause.line.number} is next."]
    if pause.here:
        parts.append(f"The search is at {named(landscape, pause.here)}.")
    if pause.offer:
        parts.append(f"It is weighing {named(landscape, pause.offer)}.")
    if pause.T is not None:
        parts.append(f"T = {number(pause.T)}.")
    return " ".join(parts)


def end_sentence(trace: LocalTrace, last: Visit | None) -> str:
    """Why the run ended, and with what."""
    if trace.result is None:
        return str(trace.error)
    answer = Visit(trace.result.state, trace.result.value)
    sentence = f"{ENDINGS[trace.result.status]} {named(trace.problem, answer)}."
    if last and abs(last.value - answer.value) > 0:
        sentence += f" It stood last at {named(trace.problem, last)}."
    return sentence
