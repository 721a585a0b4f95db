"""Comparing the methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...algorithms.deepening import iddfs
from ...algorithms.experiment import effective_branching
from ...algorithms.search import bfs
from ...problems.maze import Maze
from ...problems.words import listed
from ..exercise import quoted
from ..kinds import Counterexample, Explained, Function, alike
from ..report import Report

METHODS = ("BFS", "DFS", "IDDFS", "UCS", "greedy", "A*")


@dataclass
class Quiz(Explained):
    """A dictionary of short answers. Each question has its right option, and a nudge towards it."""

    options: Sequence[object]
    questions: Mapping[str, tuple[object, str]]

    def judge(self, answer: Any) -> Report:
        if not isinstance(answer, Mapping) or set(answer) != set(self.questions):
            return Report(False, f"Give a dictionary with the keys {list(self.questions)}.")
        if all(given is ... for given in answer.values()):
            return Report(False, "Not attempted yet.", attempted=False)
        for key, (correct, nudge) in self.questions.items():
            if (given := answer[key]) is ...:
                return Report(False, f"Right so far. Go on with {key!r}.")
            if not any(alike(given, option) for option in self.options):
                options = listed([repr(option) for option in self.options], most=12)
                return Report(False, f"{key!r} is {quoted(given)}. The choices are {options}.")
            if not alike(given, correct):
                return Report(False, f"Look at {key!r} again. {nudge}")
        return self.right()


def iddfs_works_tenfold(maze: Maze) -> tuple[bool, str]:
    wide, deep = bfs(maze), iddfs(maze, max_expanded=20_000)
    if not wide.steps:
        return False, "The maze needs a route from S to G."
    if deep.path is None:
        return False, "IDDFS does not finish in 20,000 expansions. Make the maze smaller."
    counts = f"Nodes generated: {deep.generated:,} by IDDFS, and {wide.generated:,} by BFS."
    return deep.generated >= 10 * wide.generated, counts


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
        effective_branching,
        [(6, 2), (14, 3), (5, 5), (3, 1), (52, 5), (111_110, 5), (10_000, 14), (2_000, 1)],
        tolerance=0.01,
    ),
    "iddfs-tenfold": Counterexample(
        iddfs_works_tenfold,
        Maze,
        explanation="The table's bounds are for a bushy tree, and a maze is not one.",
    ),
}
