"""The player."""

from collections.abc import Sequence

from ..algorithms.result import Result
from ..drawing.films import film_of
from ..drawing.path_film import path_film
from ..problems.landscape import Landscape
from ..problems.problem import Problem, State
from ..recording.functions import Algorithm, Algorithms, titled
from ..recording.record import record
from .screen import Display

MAX_COMPARED = 8


def show(
    algorithm: Algorithm,
    problem: Problem | Landscape,
    *,
    step: int = 0,
    tree: bool = False,
    max_expanded: int | None = None,
) -> Display:
    """Play any function of a problem. `step=-1` opens at the end; `tree` draws the search tree."""
    trace = record(algorithm, problem, max_expanded)
    return Display(film_of({trace.name: trace}, tree), step)


def compare(
    algorithms: Algorithms,
    problem: Problem | Landscape,
    *,
    step: int = 0,
    tree: bool = False,
    max_expanded: int | None = None,
) -> Display:
    """Play several functions on one slider. Give a dictionary to choose their titles."""
    named = titled(algorithms)
    if not 1 <= len(named) <= MAX_COMPARED:
        raise ValueError(f"Got {len(named)} functions. Compare from 1 to {MAX_COMPARED} at once.")
    traces = {title: record(it, problem, max_expanded) for title, it in named.items()}
    return Display(film_of(traces, tree), step)


def show_path(problem: Problem, path: Sequence[State] | Result) -> Display:
    """Replay a path, or a result's solution, move by move."""
    states, actions = (path.path, path.actions) if isinstance(path, Result) else (path, None)
    if states is None:
        raise ValueError("There is no path to show: the search did not find one.")
    return Display(path_film(problem, states, actions or ()))
