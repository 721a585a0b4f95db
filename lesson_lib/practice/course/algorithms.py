"""The searches that students write."""

from ...words import counted, number
from ..searches.judge import Search
from ..searches.runs import Standing, Strategy


def depth(it: Standing) -> str:
    return f"{counted(it.steps, 'step')} from the start"


def age(it: Standing) -> str:
    return f"found in expansion {it.latest + 1}"


def g(it: Standing) -> str:
    return f"g = {number(it.g)}"


def h(it: Standing) -> str:
    return f"h = {number(it.h)}"


def f(it: Standing) -> str:
    return f"f = {number(it.g)} + {number(it.h)} = {number(it.g + it.h)}"


SHALLOWEST = (lambda it: it.steps,)
NEWEST = (lambda it: -it.latest, lambda it: -it.first)  # the second marks states when pushed
LOWEST_F = (lambda it: it.g + it.h,)

STRATEGIES = {
    "bfs": Strategy("breadth-first search", SHALLOWEST, depth, "steps"),
    "bfs-early": Strategy(
        "breadth-first search with the early goal test", SHALLOWEST, depth, "steps", early=True
    ),
    "dfs": Strategy("depth-first search", NEWEST, age, once=True),
    "iddfs": Strategy("iterative deepening", SHALLOWEST, depth, "steps", deepens=True),
    "ucs": Strategy("uniform-cost search", (lambda it: it.g,), g, "cost", ranked=True),
    "greedy": Strategy("greedy search", (lambda it: it.h,), h, ranked=True, informed=True),
    "astar": Strategy("A*", LOWEST_F, f, "cost", ranked=True, informed=True),
    "ida_star": Strategy("IDA*", LOWEST_F, f, "cost", deepens=True, informed=True),
}
EXERCISES = {name: Search(strategy) for name, strategy in STRATEGIES.items()}
