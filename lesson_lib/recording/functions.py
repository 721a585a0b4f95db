"""The functions that are handed in to be watched, and their names."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Algorithm: TypeAlias = Callable[..., Any]
Algorithms: TypeAlias = Iterable[Algorithm] | Mapping[str, Algorithm]


def name_of(algorithm: Algorithm) -> str:
    """'bfs', or 'astar(h_weight=2)' for a partial. Catches `show(bfs(maze), maze)`."""
    if not callable(algorithm):
        raise TypeError(
            f"Expected a function first, but got a {type(algorithm).__name__}. "
            "Name the function without calling it, then the problem: show(bfs, maze)."
        )
    if not isinstance(algorithm, partial):
        return getattr(algorithm, "__name__", type(algorithm).__name__).strip("<>")
    settings = (f"{key}={setting(value)}" for key, value in algorithm.keywords.items())
    return f"{name_of(algorithm.func)}({', '.join(settings)})"


def setting(value: object) -> str:
    """An argument's value, as a title shows it."""
    if callable(value):
        return name_of(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


def titled(algorithms: Algorithms) -> dict[str, Algorithm]:
    """The functions by their titles: those of a dictionary, or else their names."""
    if callable(algorithms):
        raise TypeError("Give a list of functions, such as [bfs, astar].")
    if isinstance(algorithms, Mapping):
        return {str(title): algorithm for title, algorithm in algorithms.items()}
    return by_name(algorithms, name_of)


def by_name(things: Iterable[T], name: Callable[[T], str]) -> dict[str, T]:
    """The things by name, numbered where two share one."""
    named: dict[str, T] = {}
    for place, thing in enumerate(things, start=1):
        named[f"{name(thing)} ({place})" if name(thing) in named else name(thing)] = thing
    return named
