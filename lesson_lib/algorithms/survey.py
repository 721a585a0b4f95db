"""What the local searches share: the count of evaluations, and what they return."""

import math
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from random import Random
from statistics import fmean
from typing import Literal, TypeAlias

from ..problems.landscape import Landscape, check_landscape, method
from ..problems.problem import State
from ..problems.words import counted, number, quoted

Reason: TypeAlias = Literal["peak", "plateau", "target reached", "finished", "limit reached"]


@dataclass(frozen=True, repr=False)
class Outcome:
    """The best state that a local search saw, and why it stopped."""

    status: Reason
    state: State
    value: float
    evaluations: int  # calls of the landscape's `value`

    def __repr__(self) -> str:
        work = counted(self.evaluations, "evaluation")
        return f"{self.status}: value {number(self.value)}; {work}"


class Survey:
    """Stands for a landscape, checks its values and counts them, so the algorithms need not."""

    def __init__(self, landscape: Landscape) -> None:
        check_landscape(landscape)
        self._value = method(landscape, "value")
        self.neighbours = method(landscape, "neighbours")
        self.random_state = method(landscape, "random_state")
        self.random_neighbour = method(landscape, "random_neighbour")
        self.crossover = method(landscape, "crossover")
        target = getattr(landscape, "target", None)  # a student's may be a word to be guessed
        self.target = float(target) if isinstance(target, Real) else math.inf
        self.evaluations = 0

    def value(self, state: State) -> float:
        self.evaluations += 1
        value: float = self._value(state)
        try:
            if value <= math.inf:
                return value
        except TypeError:
            pass
        raise ValueError(f"value({quoted(state)}) gave {value!r}. It must return a number.")

    def typical_change(self, state: State, rng: Random, moves: int) -> float:
        """By how much a move changes the value, on a random walk. Level moves do not count."""
        values = []
        for _ in range(moves):
            state = self.random_neighbour(state, rng)
            values.append(self.value(state))
        changes = (abs(b - a) for a, b in pairwise(values))
        return fmean([change for change in changes if 0 < change < math.inf] or [1])

    def outcome(self, status: Reason, state: State, value: float) -> Outcome:
        return Outcome(status, state, value, self.evaluations)

    def finish(self, state: State, value: float) -> Outcome:
        """The outcome of a search that took all its steps, or had no need of more."""
        return self.outcome("target reached" if value >= self.target else "finished", state, value)
