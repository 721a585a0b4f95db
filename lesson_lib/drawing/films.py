"""Chooses the kind of film for a kind of trace."""

from collections.abc import Mapping

from ..recording.trace import Trace
from .film import Film
from .search_film import search_film


def film_of(traces: Mapping[str, Trace], tree: bool = False) -> Film:
    """One panel for each trace, under its title."""
    return search_film(traces, tree)
