"""Sliders and menus that run a cell's function again."""

import inspect
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ..drawing.film import Film
from .screen import END, Display


def tune(make: Callable[..., Display | Film], **choices: Any) -> Display:
    """Call `make` again whenever one of its arguments is changed, and keep the student's place.

    `make` returns what `show`, `compare` or `draw` returns. Each choice is (low, high), or
    (low, high, step), or a list or dictionary for a menu. It starts at the argument's default.
    """
    return Tuner(make, choices)


class Tuner(Display):
    footer = "A still picture. Run this cell to use its controls."
    needs_kernel = "controls"

    def __init__(self, make: Callable[..., Display | Film], choices: dict[str, Any]) -> None:
        self.make, self.choices, self.values = make, choices, {}
        parameters = inspect.signature(make).parameters
        for name, choice in choices.items():
            if name not in parameters:
                raise TypeError(f"The function has no argument {name!r} for that control to set.")
            first = next(iter(choice.values() if isinstance(choice, dict) else choice))
            default = parameters[name].default
            self.values[name] = first if default is inspect.Parameter.empty else default
        made = self._made()
        super().__init__(made.film, made.first_step)

    def controls(self) -> list[Any]:
        self.knobs = {}
        for name, choice in self.choices.items():
            knob = self.own(widgets.interactive.widget_from_abbrev(choice, self.values[name]))
            knob.description, knob.style.description_width = name.replace("_", " "), "initial"
            if isinstance(choice, tuple):
                knob.continuous_update = False
            knob.observe(self.guarded(self._run_again), "value")
            self.knobs[name] = knob
        row = self.own(widgets.HBox(list(self.knobs.values())))
        row.layout.flex_flow = "row wrap"
        return [row]

    def _made(self) -> Display:
        made = self.make(**self.values)
        if not isinstance(made, Display | Film):
            raise TypeError("The function must return what show, compare or draw returns.")
        return made if isinstance(made, Display) else Display(made)

    def _run_again(self, change: object) -> None:
        self.values = {name: knob.value for name, knob in self.knobs.items()}
        at_end = self.screen.step == self.screen.last
        self.load(self._made().film, END if at_end else self.screen.step)
