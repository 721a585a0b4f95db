"""Chooses the kind of film for a kind of trace."""

from ..recording.local_trace import LocalTrace
from ..recording.trace import Trace
from .film import Film
from .local_film import local_film
from .runs import Runs
from .search_film import search_film


def film_of(traces: Runs, tree: bool = False) -> Film:
    """One panel for each trace, under its title."""
    if local := {title: it for title, it in traces.items() if isinstance(it, LocalTrace)}:
        if tree:
            raise ValueError("A local search keeps no tree, so leave out tree=True.")
        return local_film(local)
    return search_film({title: it for title, it in traces.items() if isinstance(it, Trace)}, tree)
