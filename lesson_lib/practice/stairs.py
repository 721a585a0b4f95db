"""Staircases on which to watch a student's annealing.

Every move leads to a new state. So the calls of the landscape show which moves were taken, however
the function draws its random numbers, and whatever its schedule.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from io import StringIO
from itertools import count, pairwise
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from ..local.landscapes import Landscape, Outcome
from ..recording.tracer import Tracer
from ..words import Algorithm, quoted
from .exercise import Fault
from .guarded import need_written
from .local import no_state

MAX_CALLS = 700_000  # in one run: enough for 100,000 steps
ENDLESS = "It does not stop. Make at most 100,000 steps. If it waits for T to fall, does T fall?"


@contextmanager
def seeded(run: int) -> Iterator[None]:
    """Random numbers that are the same in every check, yet differ from one run to the next.

    That holds with no seed, and with a fixed one, which would otherwise repeat its luck.
    """
    before = random.getstate(), np.random.get_state()
    real_seed, fresh = random.Random.seed, count()

    def seed(rng: random.Random, a: object = None, version: int = 2) -> None:
        real_seed(rng, f"{run} {next(fresh)}" if a is None else f"{run}, {a}")

    shared = partial(seed, vars(random)["_inst"])
    shared()
    numpy_seed = np.random.seed
    numpy_seed(run)
    try:
        with (
            patch.object(random.Random, "seed", seed),
            patch.object(random, "seed", shared),
            patch.object(np.random, "seed", lambda seed=None: numpy_seed([run, next(fresh)])),
        ):
            yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


class Stair(NamedTuple):
    """A state. `choice` is its place among the neighbours of the one before."""

    moves: int = 0
    choice: int = 0
    height: float = 0.0


class Stairs(Landscape):
    """For one run. A flight lists what each move from a stair adds; the last repeats for ever."""

    def __init__(self, *flights: Sequence[float]) -> None:
        self.flights, self.tracer, self.calls = flights, Tracer(), 0
        self.way = [Stair()]  # the states that it asked for moves from
        self.times: list[int] = []  # the calls so far, at each move

    def value(self, state: Stair) -> float:
        self._count(state)
        return state.height

    def neighbours(self, state: Stair) -> list[Stair]:
        self._count(state)
        if state != self.way[-1]:
            self.way.append(state)
            self.times.append(self.calls)
        changes = self.changes(state)
        return [Stair(state.moves + 1, i, state.height + it) for i, it in enumerate(changes)]

    def changes(self, state: Stair) -> Sequence[float]:
        return self.flights[min(state.moves, len(self.flights) - 1)]

    def random_state(self, rng: random.Random) -> Stair:
        raise Fault("It asks for a random state. Begin at the start, its second argument.")

    def _count(self, state: object) -> None:
        if not isinstance(state, Stair):
            raise ValueError(f"{quoted(state)} is not a state of this landscape.")
        self.calls, self.tracer.idle = self.calls + 1, 0
        if self.calls > MAX_CALLS:
            raise Fault(ENDLESS)

    def moves_in(self, tenth: int) -> int:
        """How many it took in that tenth of the run, counted from 0."""
        return sum(10 * (time - 1) // self.calls == tenth for time in self.times)

    @property
    def wavers(self) -> bool:
        """Whether it took its moves at an uneven pace, as it does if it refuses some."""
        return len({after - before for before, after in pairwise(self.times)}) > 1

    def walked(self, function: Algorithm, run: int = 0) -> "Stairs":
        """Run the function. A crash, or an answer that is no state, is a Fault."""
        with seeded(run), redirect_stdout(StringIO()), np.errstate(all="ignore"):
            end, failure = self.tracer.run(function, self, Stair())
        need_written(failure)
        if failure:
            raise Fault(f"It fails.\n{failure}\n{self._cause(failure.exception)}")
        self.end = end.state if isinstance(end, Outcome) else end
        if not isinstance(self.end, Stair):
            raise Fault(no_state(self.end))
        return self

    def _cause(self, error: BaseException | None) -> str:
        if isinstance(error, ZeroDivisionError):
            return "If it divides by T, then T is 0. Take no worse move then, or keep T above 0."
        if isinstance(error, OverflowError) and min(self.changes(self.way[-1])) > 0:
            return "That was for a large gain. Take a move that is no worse without any exp."
        if isinstance(error, OverflowError) and self.calls < 20:
            return "That was for a worse move, whose Δ/T is negative. Is the sign turned round?"
        if isinstance(error, OverflowError):
            return "It came only after many steps. Has T fallen below 0, or grown too large?"
        if isinstance(error, TypeError) and ("tuple" in str(error) or "Stair" in str(error)):
            return "A state need not be a number. Ask the landscape for its neighbours and value."
        return ""
