"""What local search works on: states that have a value and neighbours, and no path to find."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any, TypeGuard

from .errors import lacks
from .problem import State


class Landscape:
    """Subclass this with `value`, `neighbours` and `random_state`; `crossover` for `genetic`."""

    target = math.inf  # a value that cannot be beaten, if one is known: reaching it ends a search

    def value(self, state: State) -> float:
        """How good the state is. Higher is better."""
        raise lacks(self, "value(self, state)")

    def neighbours(self, state: State) -> Iterable[State]:
        """The states one move away."""
        raise lacks(self, "neighbours(self, state)")

    def random_state(self, rng: Random) -> State:
        """A state to start from, drawn with `rng`."""
        raise lacks(self, "random_state(self, rng)")

    def random_neighbour(self, state: State, rng: Random) -> State:
        """One of the neighbours, or the state itself if it has none."""
        return rng.choice(list(self.neighbours(state)) or [state])

    def crossover(self, a: State, b: State, rng: Random) -> State:
        """A child that takes something from each parent."""
        raise lacks(self, "crossover(self, a, b, rng)")

    def label(self, state: State) -> str:
        """The state's name in pictures and sentences."""
        return str(state)


def is_landscape(thing: object) -> TypeGuard[Landscape]:
    """A landscape need not be a subclass: having the methods is enough."""
    return isinstance(thing, Landscape) or (
        hasattr(thing, "value") and not hasattr(thing, "is_goal")
    )


def check_landscape(thing: object) -> None:
    """Catch the usual slips in handing over a landscape."""
    if isinstance(thing, type):
        raise TypeError(f"Expected a landscape, not a class. Did you mean {thing.__name__}(…)?")
    if not isinstance(thing, Landscape) and not hasattr(thing, "value"):
        raise TypeError(
            f"This {type(thing).__name__} is no landscape. Local search needs Queens, a Tour, "
            "or your own subclass of Landscape with value, neighbours and random_state."
        )


def method(landscape: object, name: str) -> Callable[..., Any]:
    """The landscape's own method of that name, or else the one it would inherit."""
    return getattr(landscape, name, None) or partial(getattr(Landscape, name), landscape)
