"""Algorithms side by side, in numbers."""

from ..algorithms.result import Result
from ..problems.problem import Problem, is_ours
from ..problems.words import number
from .functions import Algorithm, Algorithms, titled
from .recorder import Recorder
from .table import Table

COLUMNS = ["Algorithm", "Result", "Steps", "Cost", "Expanded", "Generated", "Memory"]


def results_table(algorithms: Algorithms, problem: Problem) -> Table:
    """A row for each algorithm. A student's own function has no figure for its memory."""
    rows = []
    for title, algorithm in titled(algorithms).items():
        trace = Recorder(algorithm, problem, max_lines=0).run()
        if (it := trace.result) is None:
            rows.append([title, str(trace.error), "–", "–", "–", "–", "–"])
            continue
        path = ["–", "–"] if it.cost is None else [f"{it.steps:,}", number(it.cost)]
        memory = f"{it.peak_stored:,}" if it is trace.returned else "–"
        rows.append([title, it.status, *path, f"{it.expanded:,}", f"{it.generated:,}", memory])
    return Table(COLUMNS, rows)


def result_of(algorithm: Algorithm, problem: Problem) -> Result:
    """Run any function of a problem. If it crashes, so does this."""
    if is_ours(algorithm):
        result: Result = algorithm(problem)
        return result
    trace = Recorder(algorithm, problem, max_lines=0).run()
    if trace.result is None:
        raise ValueError(repr(trace))
    return trace.result
