"""Pictures of a problem with no search on it: its space, its tree's first levels, or a path."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

import networkx as nx
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import RegularPolyCollection

from ..algorithms.node import Node
from ..algorithms.space import state_space
from ..guards import check_count, moves_from
from ..layout import tidy_tree
from ..problems.examples import Hanoi
from ..problems.given import as_problem
from ..problems.graph import GraphProblem
from ..problems.problem import Action, Problem, State
from ..recording.recorder import walk
from ..words import counted, did_you_mean, number
from .film import SIZE, Caption, Film, Layer, Painter, Panel, size_for
from .looks.graph import MAX_NAMED
from .looks.look import Stage, icon_for, stage_for
from .looks.puzzles import MAX_DISKS, hanoi_film
from .marks import Point, legend, token
from .palette import HEAT

Values: TypeAlias = Mapping[State, float] | Callable[[State], float]

ROOMY = (720, 430)  # pixels, for a graph with many names


def draw_problem(
    problem: Any,
    path: list[State],
    titled: Mapping[str, Values],
    marked: Collection[State],
    caption: str,
) -> Film:
    """One panel for each title of values, or a single one if there are none."""
    problem = as_problem(problem)
    if isinstance(problem, Hanoi) and problem.disks <= MAX_DISKS and not (titled or marked):
        check_states(path, list(state_space(problem).depth))
        return hanoi_film(problem, path, caption)
    is_crowded = isinstance(problem, GraphProblem) and len(problem.costs) > 15
    size = ROOMY if is_crowded and len(titled) < 2 else size_for(len(titled) or 1)
    if not (stage := whole_stage(problem, size)):
        is_bushy = len(moves_from(problem, problem.initial)) > 5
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


WIDE = 900  # pixels, for a picture that has the page to itself
MAX_LEAVES, MAX_DEPTH = 40, 30
ASK_LESS = "Ask draw_tree for a smaller depth."


def draw_tree(
    problem: Problem, depth: int = 2, *, repeats: bool = False, caption: str = ""
) -> Film:
    """The first levels of the search tree. With `repeats`, states met again stay in it, ringed."""
    problem = as_problem(problem)
    check_count("depth", depth)
    states, children = first_levels(problem, depth, repeats)
    places, icon = tidy_tree(0, children), icon_for(problem, states)
    columns, levels = (max(at[axis] for at in places.values()) + 1 for axis in (0, 1))
    across = max(icon.size[0] + 4, min(WIDE / columns, icon.size[0] + 40))
    down = icon.size[1] + 30
    panel = Panel((max(SIZE[0], across * columns), down * levels))
    left = (panel.size[0] - across * (columns - 1)) / 2
    at = {node: (left + x * across, (y + 0.5) * down) for node, (x, y) in places.items()}
    for node, state in enumerate(states):
        branches = (icon.branch("rule", at[node], at[child]) for child in children.get(node, ()))
        style = "plain" if states.index(state) == node else "wrong"
        panel.put(Layer.LINKS, node, *branches)
        panel.put(Layer.TOKENS, node, *icon.framed(style, state, at[node]))
        if problem.is_goal(state) and problem.label(state) != "G":
            panel.put(Layer.TOP, node, *icon.badge("G", at[node]))
    panel.cut(Caption(caption))
    sizes = f"{counted(len(states), 'node')}, {counted(len(set(states)), 'different state')}"
    key = legend({"wrong": "a state met before"} if repeats else {})
    return Film([panel], f"{caption} ({sizes})" if caption else f"A search tree: {sizes}", key)


def first_levels(
    problem: Problem, depth: int, repeats: bool
) -> tuple[list[State], dict[int, list[int]]]:
    """Each node's state, and each node's children. Nodes are numbered level by level."""
    states, children, level = [problem.initial], dict[int, list[int]](), [0]
    for below in range(1, depth + 1):
        for node in level:
            for _, child, _ in moves_from(problem, states[node]):
                if repeats or child not in states:
                    children.setdefault(node, []).append(len(states))
                    states.append(child)
                if len(states) - len(children) > MAX_LEAVES:
                    raise ValueError(f"That tree has over {MAX_LEAVES} leaves. {ASK_LESS}")
        level = [child for node in level for child in children.get(node, ())]
        if not level:
            break
        if below > MAX_DEPTH:
            raise ValueError(f"That tree has over {MAX_DEPTH} levels. {ASK_LESS}")
    return states, children


MAX_MOVES = 5000


def path_film(
    problem: Problem, path: Sequence[State], actions: Sequence[Action] = (), first_step: int = 0
) -> Film:
    """One frame for each state of the path, from `first_step` on. It need not end at a goal."""
    if len(path) > MAX_MOVES + 1:
        raise ValueError(f"The path has {len(path) - 1:,} moves; the limit is {MAX_MOVES:,}.")
    problem = as_problem(problem)
    nodes = walk(problem, path, actions).lineage()
    stage, icon = stage_for(problem, SIZE), icon_for(problem, path, 6)
    panel = stage.panel(SIZE) if stage else Panel((SIZE[0], icon.size[1] + 30))
    for step, node in enumerate(nodes):
        if stage is None:
            panel.put(
                Layer.TOKENS, "state", *icon.marks(node.state, (SIZE[0] / 2, panel.size[1] / 2))
            )
        else:
            at, width = stage.place(node.state), max(9, stage.token)
            panel.put(Layer.LABELS, "here", token("current", at, width))
            if node.parent:
                panel.put(Layer.ROUTE, step, *stage.route([node.parent.state, node.state]))
                if not stage.coarse:
                    left = stage.place(node.parent.state)
                    panel.put(Layer.TOKENS, node.parent.state, token("solution", left, width))
        total = f"{counted(step, 'step')}, cost {number(node.g)}"
        if step >= first_step:
            panel.cut(Caption(move_sentence(problem, node), total))
    return Film([panel], f"A path of {total}", unit="move")


def move_sentence(problem: Problem, node: Node) -> str:
    """How the node was reached."""
    name = problem.label(node.state)
    goal = " That is a goal." if problem.is_goal(node.state) else ""
    if node.parent is None:
        return f"The start is {name}.{goal}"
    move = "The next move" if node.action == node.state else f"The action {node.action}"
    return f"{move} leads to {name}, and costs {number(node.g - node.parent.g)}.{goal}"
