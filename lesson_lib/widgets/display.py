"""The player: the widget that shows a film, and the functions that give one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget

from ..algorithms.meter import Result, seldom_collecting
from ..algorithms.rules import Rules
from ..drawing.film import BY_STEP, SIZE, Film, bundle
from ..drawing.looks import look_for
from ..drawing.palette import style_sheet
from ..drawing.problem_film import Values, by_title, draw_problem, path_film
from ..drawing.run_film import Runs
from ..drawing.search_film import search_film
from ..local.animation import draw_landscape, local_animation
from ..local.landscapes import Landscape, is_landscape
from ..local.trace import LocalTrace
from ..problems.problem import Problem, State
from ..recording.trace import Trace
from ..runs import recorded, recorded_together
from ..unseen import shown_if_dropped
from ..words import Algorithm, Algorithms, quoted, titled
from .live import Bundle, Live

SCRIPT = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
STYLE = Path(__file__).with_name("player.css").read_text(encoding="utf-8") + style_sheet()
END, STAY = 10**9, -1  # steps that stand for the last, and for wherever the student is


class Screen(AnyWidget):
    """The browser holds the whole film, so stepping never waits for the kernel."""

    _esm, _css = SCRIPT, STYLE
    film = traitlets.Bytes().tag(sync=True)
    # Once it is on the page, only the browser sets step, last and mode. If the kernel did too,
    # their messages would cross, and the slider would jump back.
    opening = traitlets.Int(0).tag(sync=True)  # the step at which a new film opens
    step = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(0).tag(sync=True)
    mode = traitlets.Unicode(BY_STEP).tag(sync=True)
    said = traitlets.Unicode("").tag(sync=True)  # shown in place of this step's own sentence
    cursor = traitlets.Unicode("").tag(sync=True)  # a mark over the picture, for the keyboard
    input = traitlets.Unicode("").tag(sync=True)  # "", "pick", "paint" or "walk"


class Display(Live):
    """What `show` and its kin return: a film in the player."""

    footer = "A still picture. Run this cell to step through it."
    still_step = -1
    input = ""  # what the screen reports to `on_input`
    needs_kernel = ""  # for its "controls", or for "everything"

    def __init__(self, film: Film, step: int = 0) -> None:
        super().__init__()
        self.film, self.first_step = film, max(0, film.steps + step) if step < 0 else step

    def build(self) -> None:
        self.screen = self.own(Screen())
        self.slider = self.own(widgets.IntSlider(description="Step", readout=False))
        self.slider.layout.width, self.slider.layout.max_width = "auto", "1100px"
        self.slider.style.description_width = "initial"
        self.load(self.film, self.first_step, self.input)
        self.screen.on_msg(lambda screen, *_: screen.send("heard"))
        self.screen.on_msg(self.guarded(self.on_input))
        controls = self.controls()
        self.screen.last = self.slider.max = self.film.steps - 1
        self.screen.step = self.slider.value = min(self.screen.opening, self.screen.last)
        self.own(widgets.jslink((self.screen, "last"), (self.slider, "max")))
        self.own(widgets.jslink((self.screen, "step"), (self.slider, "value")))
        self.own(widgets.VBox([*controls, self.slider, self.screen])).add_class("ll-box")

    def still(self) -> Bundle:
        return bundle(self.film, self.still_step, self.footer)

    def controls(self) -> list[Any]:
        """The widgets that stand above the slider."""
        return []

    def on_input(self, screen: Screen, message: dict[str, Any], buffers: object) -> None:
        """Answer a click or a key."""

    def load(self, film: Film, step: int, input: str = "") -> None:
        """Show a film, at a step or as near to it as there is one."""
        self.film = film
        with self.screen.hold_sync():
            self.screen.film, self.screen.opening = film.packed(), step
            self.screen.said, self.screen.input = "", input
        still = input in ("pick", "walk") or film.steps == 1
        self.slider.layout.display = "none" if still else None

    def guarded(self, callback: Callable[..., None]) -> Callable[..., None]:
        """JupyterLab hides an error in a callback in its log, so put it on the screen too."""

        def call(*arguments: Any) -> None:
            try:
                callback(*arguments)
            except Exception as error:
                self.screen.said = f"{type(error).__name__}: {error}"
                raise

        return call

    def __repr__(self) -> str:
        return self.film.summary


MAX_COMPARED = 8


@shown_if_dropped
@seldom_collecting
def show(
    algorithm: Algorithm,
    problem: Problem | Landscape,
    *,
    step: int = 0,
    tree: bool = False,
    max_expanded: int | None = None,
    rules: Rules | None = None,
) -> Display:
    """Play any function of a problem. `step=-1` opens at the end; `tree` draws the search tree."""
    trace = played(algorithm, problem, max_expanded, rules)
    return Display(film_of({trace.name: trace}, tree), step)


@shown_if_dropped
@seldom_collecting
def compare(
    algorithms: Algorithms,
    problem: Problem | Landscape,
    *,
    step: int = 0,
    tree: bool = False,
    max_expanded: int | None = None,
    rules: Rules | None = None,
) -> Display:
    """Play several functions on one slider. Give a dictionary to choose their titles."""
    named = titled(algorithms)
    if not 1 <= len(named) <= MAX_COMPARED:
        raise ValueError(f"Got {len(named)} functions. Compare from 1 to {MAX_COMPARED} at once.")
    lines = look_for(problem, SIZE).lines_to_play()
    traces = recorded_together(named, problem, max_expanded, rules, lines)
    return Display(film_of(traces, tree), step)


@shown_if_dropped
def show_path(problem: Problem, path: Sequence[State] | Result) -> Display:
    """Replay a path, or a result's solution, move by move."""
    states, actions = states_of(path), path.actions if isinstance(path, Result) else None
    if states is None:
        raise ValueError("There is no path to show: the search did not find one.")
    return Display(path_film(problem, states, actions or ()))


@shown_if_dropped
def draw(
    problem: Problem | Landscape,
    path: Sequence[State] | State = None,
    *,
    values: Values | Mapping[str, Values] | None = None,
    marked: Collection[State] = (),
    caption: str = "",
) -> Film:
    """A maze, a graph, or the whole of a small state space; of a large one, its first levels.

    `values` colours and numbers the states. Give {title: values, …} for pictures side by side,
    on one scale. The `marked` states get a dashed red ring. A landscape takes one state in place
    of the path.
    """
    if is_landscape(problem):
        return draw_landscape(problem, path, caption)
    return draw_problem(problem, states_of(path) or [], by_title(values), marked, caption)


def played(
    algorithm: Algorithm, problem: Any, max_expanded: int | None, rules: Rules | None
) -> Trace | LocalTrace:
    lines = look_for(problem, SIZE).lines_to_play()
    return recorded(algorithm, problem, max_expanded, rules, max_lines=lines)


def states_of(path: object) -> list[State] | None:
    states = path.path if isinstance(path, Result) else path
    if not isinstance(states, Iterable | None):
        raise TypeError(f"The path is {quoted(path)}. Give a list of states, or a search's result.")
    return None if states is None else list(states)


def film_of(traces: Runs, tree: bool = False) -> Film:
    """One panel for each trace, under its title."""
    if local := {title: it for title, it in traces.items() if isinstance(it, LocalTrace)}:
        if tree:
            raise ValueError("A local search keeps no tree, so leave out tree=True.")
        return local_animation(local)
    return search_film({title: it for title, it in traces.items() if isinstance(it, Trace)}, tree)
