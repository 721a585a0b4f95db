"""Depth-first search."""

from ...algorithms.deepening import iddfs
from ...algorithms.search import bfs, dfs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.trees import UniformTree
from ...problems.words import counted
from .. import Counterexample, Number, Order
from ..measured import at_least

HOMEWORK = GraphProblem.from_text("S A\nS B\nS C\nA D\nA E\nB G\nC F\nD C\nE B", directed=True)


def walks_past_the_goal(maze: Maze) -> tuple[bool, str]:
    taken, fewest = dfs(maze).steps, bfs(maze).steps
    if taken is None or fewest != 1:
        return False, "G must be exactly one step from S."
    steps = f"One step would do, and DFS takes {counted(taken, 'step')}."
    return at_least(9, taken, "That number", steps)


EXERCISES = {
    "dfs-order": Order(dfs, HOMEWORK, explanation="C and B were met again, and moved to the top."),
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
