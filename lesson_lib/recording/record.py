"""From a function and a problem to a trace."""

from collections.abc import Iterable, Mapping

from ..problems.problem import Problem
from .recorder import Algorithm, Recorder, name_of
from .trace import Trace


def record(algorithm: Algorithm, problem: Problem, max_expanded: int | None = None) -> Trace:
    """Run any function of a problem, and keep what it did. A crash is kept too, as `error`."""
    return Recorder(algorithm, problem, max_expanded).run()


def titled(algorithms: Iterable[Algorithm] | Mapping[str, Algorithm]) -> dict[str, Algorithm]:
    """The functions by name, numbered where two share one."""
    if callable(algorithms):
        raise TypeError("Give a list of functions, such as [bfs, astar].")
    if isinstance(algorithms, Mapping):
        return {str(title): algorithm for title, algorithm in algorithms.items()}
    named: dict[str, Algorithm] = {}
    for place, algorithm in enumerate(algorithms, start=1):
        name = name_of(algorithm)
        named[f"{name} ({place})" if name in named else name] = algorithm
    return named
