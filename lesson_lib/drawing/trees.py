"""The picture of a search tree's first levels."""

from ..problems.errors import check_count
from ..problems.problem import Problem, State, check_problem
from ..problems.words import counted
from .film import SIZE, Caption, Film, Layer, Panel
from .layout import tidy_tree
from .legend import legend
from .stage import icon_for

WIDE = 900  # pixels, for a picture that has the page to itself
MAX_LEAVES, MAX_DEPTH = 40, 30
ASK_LESS = "Ask draw_tree for a smaller depth."


def draw_tree(
    problem: Problem, depth: int = 2, *, repeats: bool = False, caption: str = ""
) -> Film:
    """The first levels of the search tree. With `repeats`, states met again stay in it, ringed."""
    check_problem(problem)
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
            for _, child, _ in problem.successors(states[node]):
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
