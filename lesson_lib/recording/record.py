"""From a function and a problem to a trace."""

from collections.abc import Iterable, Mapping
from typing import Any, overload

from ..problems.landscapes import Landscape, is_landscape
from ..problems.problem import Problem
from .local_recorder import LocalRecorder
from .local_trace import LocalTrace
from .recorder import Algorithm, Recorder, name_of
from .trace import Trace


@overload
def record(algorithm: Algorithm, problem: Problem, max_expanded: int | None = None) -> Trace: ...
@overload
def record(
    algorithm: Algorithm, problem: Landscape, max_expanded: int | None = None
) -> LocalTrace: ...
def record(
    algorithm: Algorithm, problem: Any, max_expanded: int | None = None
) -> Trace | LocalTrace:
    """Run any function of a problem, and keep what it did. A crash is kept too, as `error`.

    On a landscape, `max_expanded` limits the evaluations.
    """
    if is_landscape(problem):
        return LocalRecorder(algorithm, problem, max_expanded).run()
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
