"""The exercises of lesson 10, which compares the methods."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...algorithms.deepening import iddfs
from ...algorithms.search import bfs
from ...problems.maze import Maze
from ...widgets.experiment import effective_branching
from .. import Counterexample, Function, Quiz, Report
from ..exercise import Fault, same
from ..guarded import call
from ..kinds import NO_PATH, at_least

METHODS = ("BFS", "DFS", "IDDFS", "UCS", "greedy", "A*")


def iddfs_works_tenfold(maze: Maze) -> tuple[bool, str]:
    wide, deep = bfs(maze), iddfs(maze, max_expanded=20_000)
    if not wide.steps:
        return False, NO_PATH
    if deep.path is None:
        return False, "IDDFS does not finish in 20,000 expansions. Make the maze smaller."
    counts = f"Nodes generated: {deep.generated:,} by IDDFS, and {wide.generated:,} by BFS."
    return at_least(10 * wide.generated, deep.generated, "The first number", counts)


B_STAR_SLIPS: dict[str, Callable[[int, int], float]] = {
    "Its sum begins with 1, for the start. N does not count the start.": (
        lambda n, d: effective_branching(n - 1, d)
    ),
    "Its sum stops a level early. range(1, depth) leaves out depth itself.": (
        lambda n, d: effective_branching(n, d - 1)
    ),
    "Its sum runs over the levels 0 to d - 1. It needs the levels 1 to d.": (
        lambda n, d: effective_branching(n - 1, d - 1)
    ),
    "Its sum has one level too many. The last is level d.": (
        lambda n, d: effective_branching(n, d + 1)
    ),
    "It solves b ** d = N, which counts only the last level. Add up all the levels.": (
        lambda n, d: n ** (1 / d)
    ),
}


B_STAR = Function(
    lambda generated, depth: round(effective_branching(generated, depth), 4),
    [(6, 2), (14, 3), (5, 5), (3, 1), (52, 5), (111_110, 5), (10_000, 14), (2_000, 1)],
    tolerance=0.01,
)


def b_star(answer: Any) -> Report:
    """Names a slip if the answer gives that slip's value on each of a few cases."""
    report, probes = B_STAR.judge(answer), [(6, 2), (14, 3), (52, 5)]
    if not report.passed:
        with suppress(Fault):
            given = [call(answer, *probe) for probe in probes]
            for cause, slip in B_STAR_SLIPS.items():
                if same(given, [slip(*probe) for probe in probes], B_STAR.tolerance):
                    report.message += f"\nLikely cause: {cause}"
    return report


EXERCISES = {
    "choose-a-method": Quiz(
        METHODS,
        {
            "friends": ("BFS", "Links all cost the same, and memory is ample. What is simplest?"),
            "fares": ("UCS", "The costs differ, and there is no heuristic."),
            "van": ("A*", "The route must be the shortest, and a consistent h is on offer."),
            "lock": ("IDDFS", "Which method finds the fewest steps, and holds only one path?"),
            "game": ("greedy", "The cost does not matter, and there is a good guess to follow."),
        },
        explanation="Each keeps the promise that you need, and makes use of what you have.",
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
    "b-star": b_star,
    "iddfs-tenfold": Counterexample(
        iddfs_works_tenfold,
        Maze,
        explanation="The table gives only upper bounds, and here BFS stays far below its own.",
    ),
}
