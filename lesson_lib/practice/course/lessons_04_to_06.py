"""Breadth-first, depth-first and uniform-cost search."""

from functools import partial
from itertools import pairwise

from ...algorithms.deepening import iddfs
from ...algorithms.search import bfs, dfs, ucs
from ...problems.examples import UniformTree
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ...words import Algorithm, arrowed, counted, number
from .. import Counterexample, Exercise, Number, Order
from ..exercise import exceeds
from ..kinds import NO_PATH, at_least

HOMEWORK_4 = GraphProblem.from_text("S A\nS B\nA C\nA D\nB D\nB E\nC F\nD G\nE G", directed=True)


def pays_double(name: str, algorithm: Algorithm, maze: Maze) -> tuple[bool, str]:
    paid, best = algorithm(maze).cost, ucs(maze).cost
    if paid is None or not best:
        return False, NO_PATH
    costs = f"{name} pays {number(paid)}, and the lowest cost is {number(best)}."
    return at_least(2 * best, paid, "What it pays", costs)


LESSON_4: dict[str, Exercise] = {
    "bfs-order": Order(
        bfs, HOMEWORK_4, explanation="F joined the queue before G, so it goes first."
    ),
    "bfs-pays-double": Counterexample(partial(pays_double, "BFS", bfs), Maze),
}


HOMEWORK_5 = GraphProblem.from_text("S A\nS B\nS C\nA D\nA E\nB G\nC F\nD C\nE B", directed=True)


def walks_past_the_goal(maze: Maze) -> tuple[bool, str]:
    taken, fewest = dfs(maze).steps, bfs(maze).steps
    if taken is None or fewest != 1:
        return False, "G must be exactly one step from S."
    steps = f"One step would do, and DFS takes {counted(taken, 'step')}."
    return at_least(9, taken, "That number", steps)


LESSON_5: dict[str, Exercise] = {
    "dfs-order": Order(
        dfs, HOMEWORK_5, explanation="C and B were met again, and moved to the top."
    ),
    "iddfs-count": Number(
        lambda: iddfs(UniformTree(b=3, goal_depth=3)).generated,
        {
            27: "That is level 3 alone. The levels above it are generated too, and more than once.",
            39: "That is the last pass alone. Add the passes before it.",
            58: "The start is visited in each pass, but it does not count as generated.",
        },
        explanation="Half of them belong to the last level, which is generated only once.",
    ),
    "dfs-detour": Counterexample(walks_past_the_goal, Maze),
}


HOMEWORK_6 = GraphProblem.from_text(
    "S A 5\nS B 2\nS C 6\nB A 1\nB D 7\nA D 2\nC G 2\nD G 4", directed=True
)


def toll_changes_the_route(graph: GraphProblem) -> tuple[bool, str]:
    tolled = graph.graph.copy()
    for tail, head, edge in tolled.edges(data=True):
        edge["weight"] = graph.costs[tail][head] + 1
    old, new = ucs(graph).path, ucs(GraphProblem(tolled, graph.initial, graph.goals)).path
    if old is None or new is None:
        return False, NO_PATH

    def cost(route: list[State], toll: int) -> float:
        return sum(graph.costs[tail][head] + toll for tail, head in pairwise(route))

    def described(route: list[State]) -> str:
        towns = arrowed(route)
        return f"{towns} costs {number(cost(route, 0))}, or {number(cost(route, 1))} with the toll."

    if old == new:
        return False, f"UCS takes the same route both times. {described(old)}"
    flipped = exceeds(cost(new, 0), cost(old, 0)) and exceeds(cost(old, 1), cost(new, 1))
    return flipped, f"{described(old)} {described(new)}" + ("" if flipped else " There is a tie.")


LESSON_6: dict[str, Exercise] = {
    "ucs-order": Order(ucs, HOMEWORK_6, explanation="G joins at 9, waits for C, and leaves at 8."),
    "ucs-toll": Counterexample(
        toll_changes_the_route,
        GraphProblem,
        explanation="A toll on every edge favours the routes that have few edges.",
    ),
}


EXERCISES = LESSON_4 | LESSON_5 | LESSON_6
