"""Running any function on a problem or a landscape: for a trace, or for its numbers."""

from typing import Any, overload

from .algorithms.meter import Result
from .algorithms.rules import Rules
from .guards import is_ours
from .local.landscapes import Landscape, is_landscape
from .local.recorder import LocalRecorder
from .local.steps import LocalTrace
from .problems.problem import Problem
from .problems.read_graphml import credit_of
from .recording.recorder import MAX_LINES, Recorder
from .recording.trace import Trace
from .table import Table
from .unseen import shown_if_dropped
from .words import Algorithm, Algorithms, number, titled


@overload
def record(
    algorithm: Algorithm,
    problem: Problem,
    max_expanded: int | None = None,
    *,
    rules: Rules | None = None,
) -> Trace: ...
@overload
def record(
    algorithm: Algorithm, problem: Landscape, max_expanded: int | None = None
) -> LocalTrace: ...
def record(
    algorithm: Algorithm,
    problem: Any,
    max_expanded: int | None = None,
    *,
    rules: Rules | None = None,
) -> Trace | LocalTrace:
    """Run any function of a problem, and keep what it did. A crash is kept too, as `error`.

    On a landscape, `max_expanded` limits the evaluations.
    """
    return recorded(algorithm, problem, max_expanded, rules, plays=False)


def recorded(
    algorithm: Algorithm,
    problem: Any,
    max_expanded: int | None,
    rules: Rules | None,
    plays: bool = True,
    max_lines: int = MAX_LINES,
) -> Trace | LocalTrace:
    """`record`. For a player, it is stopped while there is still room for the film."""
    if not is_landscape(problem):
        return Recorder(
            algorithm, problem, max_expanded, max_lines, is_for_player=plays, rules=rules
        ).run()
    if rules is not None:
        raise TypeError("rules= is for path searches. Leave it out on a landscape.")
    return LocalRecorder(algorithm, problem, max_expanded).run()


COLUMNS = ["Algorithm", "Result", "Steps", "Cost", "Expanded", "Generated", "Memory"]


@shown_if_dropped
def results_table(algorithms: Algorithms, problem: Problem, *, rules: Rules | None = None) -> Table:
    """A row for each algorithm. A student's own function has no figure for its memory."""
    rows = []
    for title, algorithm in titled(algorithms).items():
        trace = Recorder(algorithm, problem, max_lines=0, rules=rules).run()
        if (it := trace.result) is None:
            rows.append([title, str(trace.error), "–", "–", "–", "–", "–"])
            continue
        path = ["–", "–"] if it.cost is None else [f"{it.steps:,}", number(it.cost)]
        memory = f"{it.peak_stored:,}" if it is trace.returned else "–"
        rows.append([title, it.status, *path, f"{it.expanded:,}", f"{it.generated:,}", memory])
    return Table(COLUMNS, rows, credit_of(problem))


def result_of(algorithm: Algorithm, problem: Problem) -> Result:
    """Run any function of a problem. If it crashes, so does this."""
    if is_ours(algorithm):
        result: Result = algorithm(problem)
        return result
    trace = Recorder(algorithm, problem, max_lines=0).run()
    if trace.result is None:
        raise ValueError(repr(trace))
    return trace.result
