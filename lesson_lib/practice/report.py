"""What a check says, and how a notebook shows it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from IPython.display import display

from ..drawing.films import film_of
from ..drawing.palette import GREEN, GREY, ORANGE
from ..recording.events import Expanded
from ..recording.trace import Trace
from ..recording.turns import turn_starts
from ..widgets.screen import Display

BOX = "border-left: 4px solid {}; padding: 2px 10px; max-width: 52em; white-space: pre-wrap"


@dataclass(repr=False)
class Report:
    """The verdict on an answer. `picture` makes what is shown under the message, if anything."""

    passed: bool
    message: str
    counterexample: object = None
    picture: Callable[[], object] | None = None
    attempted: bool = True

    def __post_init__(self) -> None:
        self.message = re.sub(r" at 0x[0-9a-fA-F]+", "", self.message).strip()  # differs by run

    def __bool__(self) -> bool:
        return self.passed

    def _heading(self) -> tuple[str, str]:
        """The sign and word that come first, and a colour that shows on light and on dark."""
        if not self.attempted:
            return "○", GREY
        return ("✓ Correct.", GREEN) if self.passed else ("✗ Not yet.", ORANGE)

    def __repr__(self) -> str:
        return f"{self._heading()[0]} {self.message}".strip()

    def _ipython_display_(self) -> None:
        """The words are an output of their own, so they stay when the player has no kernel."""
        heading, colour = self._heading()
        words = f"<b>{heading}</b> {escape(self.message)}"
        page = f'<div class="mathjax_ignore" style="{BOX.format(colour)}">{words}</div>'
        display({"text/plain": repr(self), "text/html": page}, raw=True)
        if self.picture:
            display(self.picture())


def player_at(trace: Trace, expansion: int | None, before: bool = False) -> Display:
    """The run, open at an expansion (counted from 0) or just before it, or else at its end."""
    film = film_of({trace.name: trace})
    expansions = [i for i, event in enumerate(trace.events) if isinstance(event, Expanded)]
    step = film.steps - 1
    if expansion is not None and expansion < len(expansions):
        step = sum(start <= expansions[expansion] for start in turn_starts(trace.events))
    player = Display(film, step - before)
    player.still_step = step - before
    return player
