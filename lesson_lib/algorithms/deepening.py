"""Searches that keep one path in memory, and pay for it by starting again and again."""

from math import inf

from ..guards import check_count
from ..problems.problem import Estimates, Heuristic, Problem, State, heuristic
from .frontiers import NOISE, Stack
from .meter import MAX_EXPANDED, Work
from .node import Node, Result


def dive(
    problem: Problem, work: Work, limit: float, h: Heuristic | None = None
) -> tuple[Result, float]:
    """One depth-first pass, and the limit that the next pass needs.

    The limit is on the depth, or on f = g + h if there is an h.
    """
    frontier = Stack()
    frontier.add([Node(problem.initial)])
    path: dict[State, Node] = {}  # ordered like a list, quick like a set
    next_limit = inf
    while frontier:
        node = frontier.pop()
        while path and next(reversed(path.values())) is not node.parent:
            path.popitem()  # back up
        path[node.state] = node
        f = node.g + h(node.state) if h else 0
        too_dear = f > limit * (1 + NOISE)
        too_deep = not h and len(path) > limit
        if too_dear:
            next_limit = min(next_limit, f)
        elif problem.is_goal(node.state):
            return work.result("solved", node), limit
        elif too_deep:
            next_limit = limit + 1
        elif work.used_up:
            return work.result("limit reached"), limit
        else:
            moves = work.expand(node.state)
            frontier.add([Node(s, node, a, node.g + c) for a, s, c in moves if s not in path])
            work.holds(len(path) + len(frontier))
    return work.result("no solution" if next_limit == inf else "cutoff"), next_limit


def depth_limited(problem: Problem, depth: int, max_expanded: int = MAX_EXPANDED) -> Result:
    """Depth-first search that takes at most `depth` steps."""
    check_count("The depth", depth)
    return dive(problem, Work(problem, max_expanded), depth)[0]


def iddfs(problem: Problem, max_expanded: int = MAX_EXPANDED) -> Result:
    """Iterative deepening: the limits 0, 1, 2, … in turn. Finds the fewest steps."""
    work, limit = Work(problem, max_expanded), 0.0
    while True:
        result, limit = dive(problem, work, limit)
        if result.status != "cutoff":
            return result


def ida_star(problem: Problem, h: Estimates = None, max_expanded: int = MAX_EXPANDED) -> Result:
    """Iterative deepening on f = g + h. Finds a cheapest solution if h is admissible."""
    work, h = Work(problem, max_expanded), heuristic(problem, h)
    limit = h(problem.initial)
    while True:
        result, limit = dive(problem, work, limit, h)
        if result.status != "cutoff":
            return result
