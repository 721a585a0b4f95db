"""Pictures of a problem itself, with no search on it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

import networkx as nx
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import RegularPolyCollection

from ..algorithms.space import state_space
from ..problems.graph import GraphProblem
from ..problems.landscapes import Landscape, is_landscape
from ..problems.maze import Maze
from ..problems.problem import Problem, State, check_problem
from ..problems.puzzles import Hanoi
from ..problems.words import counted, number
from .film import LABELS, LINKS, ROUTE, SIZE, TOKENS, TOP, Caption, Film, Panel, size_for
from .graph import MAX_NAMED
from .layout import fitted, tidy_tree
from .legend import legend
from .local_film import draw_landscape
from .map_views import number_mark, route, staged
from .marks import Box, Point, Text, line, token
from .maze import badge
from .puzzles import triangle_place
from .stage import Icon, Stage, icon_for, stage_for

Values = Mapping[State, float] | Callable[[State], float]

WIDE = 900  # pixels, for a picture that has the page to itself
MAX_LEAVES = 40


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
        return draw_landscape(cast(Landscape, problem), path, caption=caption)
    problem = cast(Problem, problem)
    check_problem(problem)
    if isinstance(problem, Hanoi) and problem.disks <= 3 and values is None and not marked:
        return hanoi_film(problem, path or [], caption)
    titled: Mapping[str, Values | None] = {"": values}  # type: ignore[dict-item]
    if isinstance(values, Mapping) and any(
        callable(v) or isinstance(v, Mapping) for v in values.values()
    ):
        titled = values  # type: ignore[assignment]
    size = size_for(len(titled))
    graph = problem if isinstance(problem, Maze | GraphProblem) else as_graph(problem)
    stage = stage_for(graph, size) if graph else None
    if stage is None:
        return draw_tree(problem, 2, caption=caption)
    shows_h = isinstance(problem, GraphProblem) and problem.estimate and stage.number_at
    tables = {title: table_of(given, stage) for title, given in titled.items()}
    top = max((v for table in tables.values() for v in table.values() if v < math.inf), default=0)
    panels: list[Panel] = []
    for title, table in tables.items():
        panel = staged(Panel(size, title=title), stage)
        if table:
            panel.backdrop = heat_painter(stage, table, top or 1)
        for state, value in (table or table_of(problem.h if shows_h else None, stage)).items():
            text = number(value if stage.number_at else round(value, 1)).replace("inf", "∞")
            panel.put(LABELS, state, *number_mark(stage, state, "" if table else "h", text))
        if path:
            panel.put(ROUTE, "path", *route(stage, list(path)))
            for state in () if stage.coarse or table else path:
                panel.put(TOKENS, state, token("solution", stage.place(state), stage.token))
        rings = (token("wrong", stage.place(state), stage.token + 6) for state in marked)
        panel.put(TOKENS, ("marked",), *rings)
        panel.cut(Caption("" if panels else caption))
        panels.append(panel)
    entries = {it: it for it in stage.terrain} | ({"route": "path"} if path else {})
    if values is not None:
        entries["text"] = f"the deeper the colour, the larger the number (up to {number(top)})"
    return Film(panels, caption or f"A picture of {type(problem).__name__}", legend(entries))


def as_graph(problem: Problem) -> GraphProblem | None:
    """The problem's whole state graph, if it is small enough to draw with names."""
    space = state_space(problem, MAX_NAMED)
    if not space.complete or None in space.depth:
        return None
    edges = {a: {b: {"weight": c} for b, c in out.items()} for a, out in space.costs.items()}
    graph = GraphProblem(nx.DiGraph(edges), problem.initial, set(space.goals))
    vars(graph)["label"] = problem.label
    return graph


def table_of(values: Values | None, stage: Stage) -> dict[State, float]:
    """The value of each state that has one."""
    if values is None:
        return {}
    if callable(values):
        return {state: values(state) for state in stage.states()}
    return {state: values[state] for state in stage.states() if state in values}


def heat_painter(stage: Stage, table: dict[State, float], top: float) -> Callable[[Axes], None]:
    """The stage's backdrop, with each state coloured by its value."""

    def paint(axes: Axes) -> None:
        stage.backdrop(axes)
        colours = colormaps["YlGnBu"]([0.05 + 0.5 * min(1, v / top) for v in table.values()])
        discs = RegularPolyCollection(
            24,
            sizes=[math.pi * (stage.token * 0.55) ** 2],
            offsets=[stage.place(state) for state in table],
            offset_transform=axes.transData,
            facecolors=colours,
            zorder=6,
        )
        axes.add_collection(discs, autolim=False)

    return paint


def put_icon(panel: Panel, key: object, icon: Icon, state: State, at: Point, style: str) -> None:
    panel.put(TOKENS, key, Box(style, at, icon.size, 6), *icon.marks(state, at))


def hanoi_film(hanoi: Hanoi, path: Sequence[State], caption: str) -> Film:
    """All the states, in the triangle that they form."""
    space, panel = state_space(hanoi), Panel((720, 60 * 2**hanoi.disks + 20))
    icon = icon_for(hanoi, [hanoi.initial], 1.15)
    places = fitted({s: triangle_place(s) for s in space.depth}, panel.size, (50, 32), stretch=1.6)
    for state, (x, y) in places.items():
        panel.put(LINKS, state, *(line("rule", (x, y), places[to]) for to in space.costs[state]))
        panel.put(ROUTE, state, Box("plain", (x, y), icon.size, 6))
        put_icon(panel, state, icon, state, (x, y), "solution" if state in path else "plain")
        name = "".join(map(str, state))
        panel.put(LABELS, state, Text("name", (x, y + icon.size[1] / 2 + 7), name, 9))
    panel.put(LINKS, "path", *(line("route", places[a], places[b]) for a, b in pairwise(path)))
    for letter, state in (("S", hanoi.initial), ("G", hanoi.goal)):
        panel.put(TOP, letter, *badge(letter, (places[state][0] - 27, places[state][1] - 14)))
    panel.cut(Caption(caption))
    return Film([panel], caption or f"The {len(places)} states of {hanoi}")


def draw_tree(
    problem: Problem, depth: int = 2, *, repeats: bool = False, caption: str = ""
) -> Film:
    """The first levels of the search tree. With `repeats`, states met again stay in it, ringed."""
    check_problem(problem)
    states, seen = [problem.initial], {problem.initial: 0}
    children: dict[int, list[int]] = {}
    level = [0]
    for _ in range(depth):
        for node in level:
            for _, child, _ in problem.successors(states[node]):
                if repeats or child not in seen:
                    children.setdefault(node, []).append(len(states))
                    seen.setdefault(child, len(states))
                    states.append(child)
        level = [child for node in level for child in children.get(node, ())]
        if len(states) - len(children) > MAX_LEAVES:
            raise ValueError(f"That tree has over {MAX_LEAVES} leaves. Draw fewer levels.")
    places, icon = tidy_tree(0, children), icon_for(problem, states)
    columns, levels = (max(at[axis] for at in places.values()) + 1 for axis in (0, 1))
    pitch = max(icon.size[0] + 4, min(WIDE / columns, icon.size[0] + 40)), icon.size[1] + 30
    panel = Panel((max(SIZE[0], pitch[0] * columns), pitch[1] * levels))
    left = (panel.size[0] - pitch[0] * (columns - 1)) / 2
    at = {node: (left + x * pitch[0], (y + 0.5) * pitch[1]) for node, (x, y) in places.items()}
    half = icon.size[1] / 2
    for node, state in enumerate(states):
        below = ((at[child][0], at[child][1] - half) for child in children.get(node, ()))
        panel.put(
            LINKS, node, *(line("rule", (at[node][0], at[node][1] + half), to) for to in below)
        )
        put_icon(panel, node, icon, state, at[node], "plain" if seen[state] == node else "wrong")
    panel.cut(Caption(caption))
    sizes = f"{counted(len(states), 'node')}, {counted(len(seen), 'different state')}"
    film = Film([panel], f"{caption} ({sizes})" if caption else f"A search tree: {sizes}")
    return replace(film, legend=legend({"wrong": "a state met before"})) if repeats else film
