"""Comparing the methods."""

from ...algorithms.deepening import iddfs
from ...algorithms.experiment import effective_branching
from ...algorithms.search import bfs
from ...problems.maze import Maze
from .. import Counterexample, Function, Quiz
from ..measured import NO_PATH, at_least

METHODS = ("BFS", "DFS", "IDDFS", "UCS", "greedy", "A*")


def iddfs_works_tenfold(maze: Maze) -> tuple[bool, str]:
    wide, deep = bfs(maze), iddfs(maze, max_expanded=20_000)
    if not wide.steps:
        return False, NO_PATH
    if deep.path is None:
        return False, "IDDFS does not finish in 20,000 expansions. Make the maze smaller."
    counts = f"Nodes generated: {deep.generated:,} by IDDFS, and {wide.generated:,} by BFS."
    return at_least(10 * wide.generated, deep.generated, "The first number", counts)


EXERCISES = {
    "choose-a-method": Quiz(
        METHODS,
        {
            "friends": ("BFS", "Which method finds the fewest steps, and repeats no work?"),
            "fares": ("UCS", "The costs differ, and there is no heuristic."),
            "van": ("A*", "The route must be the shortest, and a consistent h is on offer."),
            "lock": ("IDDFS", "Which method finds the fewest steps, and holds only one path?"),
            "game": ("greedy", "The cost does not matter, and there is a good guess to follow."),
        },
        explanation="Each time, it is the least work that still keeps the promise you need.",
    ),
    "read-the-table": Quiz(
        (True, False),
        {
            "a": (False, "What does a closed set hold by the end of a long search?"),
            "b": (True, "With equal costs, what is the cost of a path of k steps?"),
            "c": (False, "Which goal does it meet first: the nearest, or the leftmost?"),
            "d": (False, "Admissibility is enough only if A* may do one thing. Which?"),
            "e": (True, "Can it expand a state twice? Can it stop while states are waiting?"),
        },
        explanation="Each false claim is a true one that has lost its condition.",
    ),
    "b-star": Function(
        lambda generated, depth: round(effective_branching(generated, depth), 4),
        [(6, 2), (14, 3), (5, 5), (3, 1), (52, 5), (111_110, 5), (10_000, 14), (2_000, 1)],
        tolerance=0.01,
    ),
    "iddfs-tenfold": Counterexample(
        iddfs_works_tenfold,
        Maze,
        explanation="The table's bounds are for a bushy tree, and a maze is not one.",
    ),
}
