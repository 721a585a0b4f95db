"""Pictures of a problem with no search on it: its space, its tree's first levels, or a path."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from matplotlib import colormaps
from matplotlib.collections import RegularPolyCollection

from ..algorithms.node import Node
from ..guards import check_count, check_state, check_states, moves_from
from ..layout import tidy_tree
from ..problems.given import as_problem, name_in
from ..problems.graph import GraphProblem
from ..problems.problem import Action, Problem, State
from ..recording.solutions import walk
from ..unseen import shown_if_dropped
from ..words import counted, number
from .backdrop import Painter
from .film import ROOMY, SIZE, Caption, Film, Layer, Panel, size_for
from .looks import look_for
from .looks.look import Look
from .looks.stage import Stage
from .marks import SMALLEST, Axes, Point, legend, text_width, token
from .palette import HEAT

Values: TypeAlias = Mapping[State, float] | Callable[[State], float]


def draw_problem(
    problem: Any,
    path: list[State],
    titled: Mapping[str, Values],
    marked: Collection[State],
    caption: str,
) -> Film:
    """One panel for each title of values, or a single one if there are none."""
    problem = as_problem(problem)
    is_crowded = isinstance(problem, GraphProblem) and len(problem.costs) > 15
    look = look_for(
        problem, ROOMY if is_crowded and len(titled) < 2 else size_for(len(titled) or 1)
    )
    if not (titled or marked) and (poster := look.poster(path, caption)):
        return poster
    asked = [*path, *marked]
    for state in asked:
        check_state(state)
    size, stage = look.size, (asked and look.map(dict.fromkeys(asked, ()))) or look.map({})
    if not stage and (asked or titled or not look.is_tile(problem.initial)):
        stage = look.graph()
    if not stage:
        tree = first_picture(look, caption)
        if asked or titled:
            tree.note = "The space is too large to draw whole, so no path or value is shown."
        tree.note = tree.note or look.note
        return tree
    if asked:
        check_states(asked, stage.states())
    tables = {title: table_of(values, stage) for title, values in titled.items()}
    top = max((v for table in tables.values() for v in table.values() if v < math.inf), default=0)
    panels = [heat_map(stage, size, title, table, top) for title, table in tables.items()]
    panels = panels or [plain_map(look, stage, path)]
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
    summary = caption or f"A picture of {type(problem).__name__}"
    return Film(panels, summary, legend(key), note=look.note, credit=look.credit)


def first_picture(look: Look, caption: str) -> Film:
    """The search tree: all of it if the space is small, or else its first levels."""
    if space := look.small_space:
        with suppress(TooLarge):
            return draw_tree(look.problem, max(space.depth.values()), caption=caption)
    is_bushy = len(moves_from(look.problem, look.problem.initial)) > 5
    return draw_tree(look.problem, 1 if is_bushy else 2, caption=caption)


def by_title(values: Any) -> Mapping[str, Values]:
    """The values for each picture, whether one picture's were given or several."""
    if values is None:
        return {}
    nested = isinstance(values, Mapping) and any(
        callable(it) or isinstance(it, Mapping) for it in values.values()
    )
    return dict(values) if nested else {"": values}


def table_of(values: Values, stage: Stage) -> dict[State, float]:
    """The value of each state that has one."""
    if callable(values):
        return {state: values(state) for state in stage.states()}
    return {state: values[state] for state in stage.states() if state in values}


def plain_map(look: Look, stage: Stage, path: list[State]) -> Panel:
    """The stage, with the states of the path filled in, and a graph's h if it has room."""
    panel = stage.panel(look.size)
    if stage.number_at:
        put_numbers(panel, stage, "h", look.estimates())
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


class TooLarge(ValueError):
    def __init__(self, what: str) -> None:
        super().__init__(f"That tree has over {what}. Ask draw_tree for a smaller depth.")


@shown_if_dropped
def draw_tree(
    problem: Problem, depth: int = 2, *, repeats: bool = False, caption: str = ""
) -> Film:
    """The first levels of the search tree. With `repeats`, states met again stay in it, ringed."""
    problem = as_problem(problem)
    check_count("depth", depth)
    look = look_for(problem, SIZE)
    states, actions, children = first_levels(look, depth, repeats)
    places, icon = tidy_tree(0, children), look.icon(states)
    columns, levels = (max(at[axis] for at in places.values()) + 1 for axis in (0, 1))
    wanted = max(
        icon.size[0] + 40, *(text_width(it, SMALLEST) + 8 for it in actions if len(it) <= 24)
    )
    across = max(icon.size[0] + 4, min(WIDE / columns, wanted))
    down = icon.size[1] + 30
    panel = Panel((max(SIZE[0], across * columns), down * levels))
    left = (panel.size[0] - across * (columns - 1)) / 2
    at = {node: (left + x * across, (y + 0.5) * down) for node, (x, y) in places.items()}
    for node, state in enumerate(states):
        branches = (icon.branch("rule", at[node], at[child]) for child in children.get(node, ()))
        style = "plain" if states.index(state) == node else "wrong"
        panel.put(Layer.LINKS, node, *branches)
        for child in children.get(node, ()):
            words = icon.action(actions[child], at[node], at[child], across, True)
            panel.put(Layer.LABELS, child, *words)
        panel.put(Layer.TOKENS, node, *icon.framed(style, state, at[node]))
        if problem.is_goal(state) and name_in(problem, state) != "G":
            panel.put(Layer.TOP, node, *icon.badge("G", at[node]))
    panel.cut(Caption(caption))
    sizes = f"{counted(len(states), 'node')}, {counted(len(set(states)), 'different state')}"
    key = legend({"wrong": "a state met before"} if repeats else {})
    summary = f"{caption} ({sizes})" if caption else f"A search tree: {sizes}"
    return Film([panel], summary, key, note=look.note, credit=look.credit)


def first_levels(
    look: Look, depth: int, repeats: bool
) -> tuple[list[State], list[str], dict[int, list[int]]]:
    """Each node's state, action and children. Nodes are numbered level by level."""
    problem, actions = look.problem, [""]
    states, children, level = [problem.initial], dict[int, list[int]](), [0]
    for below in range(1, depth + 1):
        for node in level:
            for move in moves_from(problem, states[node]):
                child = move[1]
                if repeats or child not in states:
                    children.setdefault(node, []).append(len(states))
                    states.append(child)
                    actions.append(look.actions_to(child, [move]))
                if len(states) - len(children) > MAX_LEAVES:
                    raise TooLarge(f"{MAX_LEAVES} leaves")
        level = [child for node in level for child in children.get(node, ())]
        if not level:
            break
        if below > MAX_DEPTH:
            raise TooLarge(f"{MAX_DEPTH} levels")
    return states, actions, children


MAX_MOVES = 5000


def path_film(
    problem: Problem, path: Sequence[State], actions: Sequence[Action] = (), first_step: int = 0
) -> Film:
    """One frame for each state of the path, from `first_step` on. It need not end at a goal."""
    if len(path) > MAX_MOVES + 1:
        raise ValueError(f"The path has {len(path) - 1:,} moves; the limit is {MAX_MOVES:,}.")
    problem = as_problem(problem)
    nodes = walk(problem, path, actions).lineage()
    look = look_for(problem, SIZE)
    stage, icon = look.map(dict.fromkeys(path, ())), look.icon(path, 6)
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
    return Film([panel], f"A path of {total}", note=look.note, unit="move", credit=look.credit)


def move_sentence(problem: Problem, node: Node) -> str:
    """How the node was reached."""
    name = name_in(problem, node.state)
    goal = " That is a goal." if problem.is_goal(node.state) else ""
    if node.parent is None:
        return f"The start is {name}.{goal}"
    move = "The next move" if str(node.action) == str(node.state) else f"The action {node.action}"
    return f"{move} leads to {name}, and costs {number(node.g - node.parent.g)}.{goal}"
