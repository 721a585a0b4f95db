"""Pictures of a problem itself, with no search on it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

import networkx as nx
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import RegularPolyCollection

from ..algorithms.result import Result
from ..algorithms.space import state_space
from ..problems.graph import GraphProblem
from ..problems.landscape import Landscape, check_landscape, is_landscape
from ..problems.problem import Problem, State, check_problem
from ..problems.puzzles import Hanoi
from ..problems.words import did_you_mean, number
from .film import Caption, Film, Layer, Painter, Panel, size_for
from .graph import MAX_NAMED
from .hanoi import MAX_DISKS, hanoi_film
from .legend import legend
from .local_views import LANDSCAPE_SIZE, view_for
from .marks import Point, token
from .palette import HEAT
from .stage import Stage, stage_for
from .trees import draw_tree

Values: TypeAlias = Mapping[State, float] | Callable[[State], float]

ROOMY = (720, 430)  # pixels, for a graph with many names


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
    states = path.path if isinstance(path, Result) else path
    return draw_problem(problem, list(states or ()), by_title(values), marked, caption)


def draw_landscape(landscape: Landscape, state: State, caption: str) -> Film:
    """The landscape with one of its states: by default, a random one."""
    check_landscape(landscape)
    state = landscape.random_state(Random(0)) if state is None else state
    value, view = number(landscape.value(state)), view_for(landscape, LANDSCAPE_SIZE)
    panel = Panel(LANDSCAPE_SIZE, view.backdrop)
    panel.put(Layer.TOKENS, "here", *view.current(state))
    panel.cut(Caption(caption, f"value {value}"))
    return Film([panel], f"{caption or type(landscape).__name__} (value {value})")


def draw_problem(
    problem: Any,
    path: list[State],
    titled: Mapping[str, Values],
    marked: Collection[State],
    caption: str,
) -> Film:
    """One panel for each title of values, or a single one if there are none."""
    check_problem(problem)
    if isinstance(problem, Hanoi) and problem.disks <= MAX_DISKS and not (titled or marked):
        check_states(path, list(state_space(problem).depth))
        return hanoi_film(problem, path, caption)
    is_crowded = isinstance(problem, GraphProblem) and len(problem.costs) > 15
    size = ROOMY if is_crowded and len(titled) < 2 else size_for(len(titled) or 1)
    if not (stage := whole_stage(problem, size)):
        is_bushy = len(list(problem.successors(problem.initial))) > 5
        tree = draw_tree(problem, 1 if is_bushy else 2, caption=caption)
        if path or titled or marked:
            tree.note = "The space is too large to draw whole, so no path or value is shown."
        return tree
    if path:
        check_states(path, stage.states())
    tables = {title: table_of(values, stage) for title, values in titled.items()}
    top = max((v for table in tables.values() for v in table.values() if v < math.inf), default=0)
    panels = [heat_map(stage, size, title, table, top) for title, table in tables.items()]
    panels = panels or [plain_map(problem, stage, size, path)]
    rings = [token("wrong", stage.place(state), stage.token + 6) for state in marked]
    for panel in panels:
        panel.put(Layer.ROUTE, "path", *stage.route(path))
        panel.put(Layer.TOKENS, "marked", *rings)
        panel.cut(Caption(caption if panel is panels[0] else ""))
    key = dict(stage.key)
    if path:
        key["route"] = "path"
    if titled:
        key["deep"] = f"deeper colour: larger number, up to {number(top)}"
    return Film(panels, caption or f"A picture of {type(problem).__name__}", legend(key))


def check_states(path: list[State], states: Sequence[State]) -> None:
    """Catch a misspelt state, which has no place in the picture."""
    known = set(states)
    for state in path:
        if state not in known:
            raise ValueError(f"{state!r} is not a state.{did_you_mean(state, states[:1000])}")


def by_title(values: Any) -> Mapping[str, Values]:
    """The values for each picture, whether one picture's were given or several."""
    if values is None:
        return {}
    nested = isinstance(values, Mapping) and any(
        callable(it) or isinstance(it, Mapping) for it in values.values()
    )
    return dict(values) if nested else {"": values}


def whole_stage(problem: Problem, size: Point) -> Stage | None:
    """The problem's own map, or else its state graph, if that is small enough to name."""
    if stage := stage_for(problem, size):
        return stage
    space = state_space(problem, MAX_NAMED)
    if not space.complete or None in space.depth:
        return None
    edges = {a: {b: {"weight": c} for b, c in out.items()} for a, out in space.costs.items()}
    graph = GraphProblem(nx.DiGraph(edges), problem.initial, set(space.goals))
    vars(graph)["label"] = problem.label
    return stage_for(graph, size)


def table_of(values: Values, stage: Stage) -> dict[State, float]:
    """The value of each state that has one."""
    if callable(values):
        return {state: values(state) for state in stage.states()}
    return {state: values[state] for state in stage.states() if state in values}


def plain_map(problem: Problem, stage: Stage, size: Point, path: list[State]) -> Panel:
    """The stage, with the states of the path filled in, and a graph's h if it has room."""
    panel = stage.panel(size)
    if isinstance(problem, GraphProblem) and problem.estimate and stage.number_at:
        put_numbers(panel, stage, "h", table_of(problem.h, stage))
    if not stage.coarse:
        tokens = (token("solution", stage.place(state), stage.token) for state in path)
        panel.put(Layer.TOKENS, "path", *tokens)
    return panel


def heat_map(stage: Stage, size: Point, title: str, table: dict[State, float], top: float) -> Panel:
    """The stage, with each state coloured and numbered by its value. `top` is the deepest."""
    panel = stage.panel(size)
    panel.title = title
    if table:
        panel.backdrop = heat_painter(stage, table, top or 1)
    put_numbers(panel, stage, "", table)
    return panel


def put_numbers(panel: Panel, stage: Stage, name: str, table: dict[State, float]) -> None:
    for state, value in table.items():
        panel.put(Layer.LABELS, state, *stage.number(state, name, value))


def heat_painter(stage: Stage, table: dict[State, float], top: float) -> Painter:
    def paint(axes: Axes) -> None:
        stage.backdrop(axes)
        discs = RegularPolyCollection(
            24,
            sizes=[math.pi * (stage.token * 0.55) ** 2],
            offsets=[stage.place(state) for state in table],
            offset_transform=axes.transData,
            facecolors=colormaps[HEAT]([0.05 + 0.5 * min(1, v / top) for v in table.values()]),
            zorder=6,
        )
        axes.add_collection(discs, autolim=False)

    return paint
