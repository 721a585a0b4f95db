"""A copy of a problem whose methods report to whoever watches."""

import copy
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
UNWATCHED = "_stands_for"


def stand_in(problem: T, **methods: Callable[..., Any]) -> T:
    """A copy of the problem, with these methods in place of its own."""
    if not hasattr(problem, "__dict__"):
        raise TypeError("A class with slots cannot be watched. Subclass Problem or Landscape.")
    double = copy.copy(problem)
    vars(double).update(methods, __deepcopy__=partial(deep_copy, problem, methods))
    vars(double).setdefault(UNWATCHED, problem)
    return double


def unwatched(problem: T) -> T:
    """The problem behind a stand-in. What is asked of this one is no step."""
    real: T = getattr(problem, "__dict__", {}).get(UNWATCHED, problem)
    return real


def deep_copy(problem: Any, methods: Mapping[str, Callable[..., Any]], memo: Any) -> Any:
    """The function may change its copy, so that is watched only where it answers as ours does."""
    twin = copy.deepcopy(problem, memo)

    def ask(name: str, *arguments: Any) -> Any:
        if any(isinstance(it, Random) for it in arguments):  # asking twice would change the run
            return methods[name](*arguments)
        vars(twin).update((key, it) for key, it in vars(double).items() if key not in added)
        own, ours = (getattr(it, name)(*arguments) for it in (twin, problem))
        if isinstance(own, Iterator):
            own, ours = list(own), list(ours)
        return methods[name](*arguments) if own == ours else own

    double = stand_in(twin, **{name: partial(ask, name) for name in methods})
    added = {*methods, UNWATCHED, "__deepcopy__"}
    return double
