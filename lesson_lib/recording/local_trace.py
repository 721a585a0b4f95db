"""What a run of local search leaves behind."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ..algorithms.survey import Outcome
from ..problems.landscape import Landscape, method
from ..problems.problem import State
from ..problems.words import number
from .table import Table
from .trace import Recording
from .tracer import Line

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
    evaluations: int = 0  # so far, in the whole run
    population: tuple[Visit, ...] = ()  # of a generation, best first
    family: tuple[State, ...] = ()  # one of its crossovers: two parents, the child, its mutant

    @property
    def after(self) -> Visit:
        return self.to or self.at

    @property
    def is_proposal(self) -> bool:
        """Whether one move was put forward, to be taken or refused."""
        return self.weighed == 1 and (self.kind == "propose" or self.T is not None)


class Pause(NamedTuple):
    """A line is about to run. `offer` is the move that is being weighed."""

    line: Line
    here: Visit | None
    offer: Visit | None
    T: float | None


@dataclass(repr=False)
class LocalTrace(Recording[Landscape, Outcome]):
    """The events of a local search."""

    events: list[Step | Pause] = field(default_factory=list)
    lines_until: int | None = None  # the step after which lines were no longer recorded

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

    def table(self, rows: int = 200) -> Table:
        """The state and its value after each step, for at most so many steps."""
        steps, label = self.steps, method(self.problem, "label")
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
                    row.append("yes" if step.to else "no")
        if len(steps) > len(body):
            body.append(["…", f"only the first {rows} steps are listed"])
        return Table(header, [row + [""] * (len(header) - len(row)) for row in body])
