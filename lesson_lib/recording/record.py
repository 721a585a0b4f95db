"""From a function and a problem to a trace."""

from typing import Any, overload

from ..problems.landscape import Landscape, is_landscape
from ..problems.problem import Problem
from .functions import Algorithm
from .local_recorder import LocalRecorder
from .local_trace import LocalTrace
from .recorder import Recorder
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
