"""The one search loop, and the algorithms that differ only in the frontier they hand to it."""

from ..problems.problem import Estimates, Problem, heuristic
from .frontiers import Beam, Frontier, LowestF, LowestG, LowestH, Queue, Stack, check_unused
from .meter import MAX_EXPANDED, Work, seldom_collecting
from .node import Node, Result


@seldom_collecting()
def search(
    problem: Problem, frontier: Frontier, remember: bool = True, max_expanded: int = MAX_EXPANDED
) -> Result:
    """Expand nodes in the frontier's order. Without `remember`, it is a tree search."""
    check_unused(frontier)
    work = Work(problem, max_expanded)
    start = Node(problem.initial)
    reached = {start.state: start} if remember else {}
    frontier.add([start])
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return work.result("solved", node)
        if work.used_up:
            return work.result("limit reached")
        children = []
        for action, state, cost in work.expand(node.state):
            g, old = node.g + cost, reached.get(state)
            if old is None or frontier.readmits(old, g):
                child = Node(state, node, action, g, old)
                children.append(child)
                if remember:
                    reached[state] = child
        frontier.add(children)
        work.holds(len(reached) if remember else len(frontier))
    return work.result("cutoff" if frontier.pruned else "no solution")


def bfs(problem: Problem, max_expanded: int = MAX_EXPANDED) -> Result:
    """Breadth-first search: finds a solution of the fewest steps."""
    return search(problem, Queue(), max_expanded=max_expanded)


def dfs(problem: Problem, max_expanded: int = MAX_EXPANDED) -> Result:
    """Depth-first search: follows the first action as far as it goes, then backs up."""
    return search(problem, Stack(), max_expanded=max_expanded)


def ucs(problem: Problem, max_expanded: int = MAX_EXPANDED) -> Result:
    """Uniform-cost search: finds a cheapest solution."""
    return search(problem, LowestG(), max_expanded=max_expanded)


def greedy(problem: Problem, h: Estimates = None, max_expanded: int = MAX_EXPANDED) -> Result:
    """Greedy best-first search: trusts the heuristic alone."""
    return search(problem, LowestH(heuristic(problem, h)), max_expanded=max_expanded)


def astar(
    problem: Problem,
    h: Estimates = None,
    h_weight: float = 1,
    max_expanded: int = MAX_EXPANDED,
) -> Result:
    """A*: finds a cheapest solution if h is admissible and `h_weight` is at most 1."""
    return search(problem, LowestF(heuristic(problem, h), h_weight), max_expanded=max_expanded)


def beam(
    problem: Problem, width: int, h: Estimates = None, max_expanded: int = MAX_EXPANDED
) -> Result:
    """Beam search: A* with room for `width` nodes in the frontier. It may miss every solution."""
    return search(problem, Beam(heuristic(problem, h), width), max_expanded=max_expanded)
