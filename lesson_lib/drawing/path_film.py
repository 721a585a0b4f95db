"""A path, replayed move by move on the board or the map."""

from collections.abc import Sequence

from ..algorithms.result import Node
from ..problems.problem import Action, Problem, State
from ..problems.words import counted, number
from ..recording.paths import walk
from .film import SIZE, Caption, Film, Layer, Panel
from .marks import token
from .stage import icon_for, stage_for

MAX_MOVES = 5000


def path_film(
    problem: Problem, path: Sequence[State], actions: Sequence[Action] = (), first_step: int = 0
) -> Film:
    """One frame for each state of the path, from `first_step` on. It need not end at a goal."""
    if len(path) > MAX_MOVES + 1:
        raise ValueError(f"The path has {len(path) - 1:,} moves; the limit is {MAX_MOVES:,}.")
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
