"""The exercises of lesson 2, on the maze."""

from collections.abc import Iterable, Iterator
from itertools import product

from ...algorithms.search import ucs
from ...algorithms.space import state_space
from ...problems.maze import Maze, lesson_maze
from ...problems.problem import Move, Problem
from ...words import number
from .. import Counterexample, Encoding, Function, Number
from ..kinds import NO_PATH

MAZE, SMALL = lesson_maze(), Maze.from_text("S~.\n.#G")
WALK = "↓→↓↓→→→↑→"


class Knight(Problem):
    initial = MAZE.initial

    def successors(self, state: tuple[int, int]) -> Iterator[Move]:
        for row, column in product(range(MAZE.height), range(MAZE.width)):
            down, right = row - state[0], column - state[1]
            if abs(down * right) == 2 and MAZE.rows[row][column] != "#":
                yield (down, right), (row, column), 1

    def is_goal(self, state: tuple[int, int]) -> bool:
        return state == MAZE.goal


def cost_of(maze: Maze, actions: Iterable[str]) -> float | None:
    state, costs = maze.initial, []
    for action in actions:
        if action not in maze.actions(state):
            return None
        costs.append(maze.cost(state, action))
        state = maze.result(state, action)
    return sum(costs)


def is_best_hole(answer: object) -> tuple[bool, str]:
    cells = product(range(MAZE.height), range(MAZE.width))
    walls = [(row, column) for row, column in cells if MAZE.rows[row][column] == "#"]
    cell = tuple(answer) if isinstance(answer, list | tuple) else answer
    if cell not in walls:
        return False, "That is not a wall of the maze. Give (row, column), both counted from 0."
    costs = [ucs(MAZE.paint(wall, ".")).cost or 0 for wall in walls]
    cost = costs[walls.index(cell)]
    verdict = "No other hole does as well." if cost == min(costs) else "Another hole does better."
    return cost == min(costs), f"With that hole, C* is {number(cost)}. {verdict}"


def no_shortest_is_cheapest(maze: Maze) -> tuple[bool, str]:
    best, space = ucs(maze).cost, state_space(maze)
    if best is None:
        return False, NO_PATH
    paid = {maze.initial: 0.0}  # for each cell, the lowest cost among its shortest paths
    for cell, edges in space.costs.items():
        for child, cost in edges.items():
            if space.depth[child] > space.depth[cell]:
                paid[child] = min(paid[cell] + cost, paid.get(child, float("inf")))
    _, least = min((space.depth[goal], paid[goal]) for goal in space.goals)
    costs = f"The best of the shortest routes costs {number(least)}"
    return least > best, f"{costs}, and C* is {number(best)}."


EXERCISES = {
    "maze-path-cost": Number(
        lambda: cost_of(MAZE, WALK),
        {
            9: "That is the number of steps. Some of them go into mud.",
            13: "A move pays for the cell that it enters, not the one that it leaves.",
            18: "You never enter S, so you do not pay for it.",
            19: "A step into mud costs 5 in all, not 5 more.",
        },
        explanation="Seven of the steps go onto floor, and the last two into mud.",
    ),
    "maze-best-hole": Counterexample(is_best_hole),
    "maze-knight": Encoding(Knight()),
    "cost-of-actions": Function(
        cost_of,
        [(MAZE, list(walk)) for walk in ("↓", "", "↓→", "→", "↑", "↓↑↓", WALK, WALK + "→←")]
        + [(SMALL, list(walk)) for walk in ("→", "→→↓", "↓→")]
        + [(MAZE.between((3, 4), MAZE.goal).with_mud(3), list("↑→"))],
    ),
    "long-way-round": Counterexample(no_shortest_is_cheapest, Maze),
}
