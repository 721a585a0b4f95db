"""What the films of path search and of local search have in common."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, TypeAlias

from ..problems.words import sentences, shortened
from ..recording.trace import Recording
from .film import Film, Panel
from .legend import legend
from .listing import Listing

Runs: TypeAlias = Mapping[str, Recording[Any, Any]]  # by title


class Grouping:
    """Which of a long run's steps get a frame: the first `singles`, and then so many `groups`."""

    def __init__(self, steps: int, singles: int, groups: int) -> None:
        self.singles, self.stride = singles, max(1, ceil((steps - singles) / groups))

    def wants(self, step: int) -> bool:
        return step <= self.singles or (step - self.singles) % self.stride == 0


def listing_for(runs: Runs) -> Listing:
    """The source of a single run, with the line that failed. Several runs leave no room for it."""
    run, *others = runs.values()
    failed = [run.error.line] if run.error and run.error.line else []
    return Listing([] if others else run.lines + failed)


def film_of_runs(
    runs: Runs,
    panels: list[Panel],
    key: Mapping[str, str],
    listing: Listing,
    notes: Sequence[str],
    unit: str,
) -> Film:
    """The film of these panels, one for each run. `key` holds the entries of its legend."""
    if len(runs) > 1:
        for title, panel in zip(runs, panels, strict=True):
            panel.title = sentences(shortened(title, 36), panel.title)
    summary = "\n".join(f"{title}: {run.error or run.result}" for title, run in runs.items())
    return Film(panels, summary, legend(key), listing.rows, sentences(*notes), unit)
