"""The exercises of lesson 2, on the maze."""

from collections.abc import Iterable, Iterator
from itertools import product

from ...algorithms.search import ucs
from ...algorithms.space import state_space
from ...problems.maze import Maze, lesson_maze
from ...problems.problem import Move, Problem
from ...words import number
from .. import Counterexample, Encoding, Number
from ..kinds import NO_PATH

MAZE = lesson_maze()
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


def cost_of(maze: Maze, actions: Iterable[str]) -> float:
    state, total = maze.initial, 0.0
    for action in actions:
        total += maze.cost(state, action)
        state = maze.result(state, action)
    return total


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
    costs = f"The cheapest of the shortest solutions costs {number(least)}"
    advice = "" if least > best else " The first number must be larger."
    return least > best, f"{costs}, and C* is {number(best)}.{advice}"


EXERCISES = {
    "maze-path-cost": Number(
        lambda: cost_of(MAZE, WALK),
        {
            9: "That is the number of steps. Some of them go into mud.",
            13: "The cost depends on the cell that you enter, not the one that you leave.",
            18: "You never enter S, so it adds no cost.",
            19: "A step into mud costs 5, not 1 + 5.",
        },
        explanation="Seven of the steps go onto floor, and the last two into mud.",
    ),
    "maze-knight": Encoding(Knight()),
    "long-way-round": Counterexample(no_shortest_is_cheapest, Maze),
}
