"""The summary and the final project. The answers to its first exercise stand below."""

from collections.abc import Callable
from typing import Any

from ...algorithms.meter import Result
from ...algorithms.search import astar, bfs, dfs, greedy, ucs
from ...problems.problem import Problem, State
from ...recording.recorder import NotASolution, follow
from ...runs import record
from ...words import Algorithm
from .. import Counterexample, Encoding, Quiz, ScoredHeuristic
from ..exercise import need_function

Pile = tuple[int, ...]

STRANGERS: dict[str, tuple[Algorithm, str, str]] = {
    "V": (ucs, "UCS", "Does it lean towards G? Does the mud hold it up?"),
    "W": (greedy, "greedy", "Does it know where G is? Does it care what a move costs?"),
    "X": (bfs, "BFS", "Does it spread evenly? Does the mud hold it up?"),
    "Y": (astar, "A*", "Does it lean towards G? Does its route avoid the mud?"),
    "Z": (dfs, "DFS", "Does its first move bring it nearer to G?"),
}
ORDERS = [(6, 1, 2, 4, 3, 5), (4, 6, 5, 1, 3, 2), (3, 5, 4, 6, 2, 1), (5, 3, 1, 2, 4, 6)]
TARGET, MAX_HELD, MAX_WORK = 40, 30, 1_000
COUNTS = "Return what the library's search returns, with all its counts."
ROBOT_LIMITS = (
    f"Your heuristic: A* expands at most {TARGET} states with it, on today's pile.\n"
    f"Your search: at most {MAX_HELD} nodes held at once, and {MAX_WORK:,} expanded."
)


def strangers(problem: Problem) -> dict[str, Algorithm]:
    """Five real runs on the problem, replayed without the frontier that would give them away."""

    def disguised(algorithm: Algorithm) -> Algorithm:
        trace = record(algorithm, problem)

        def replay(watched: Problem) -> list[State] | None:
            for state in trace.order:
                watched.successors(state)
            return trace.path or None

        return replay

    return {title: disguised(algorithm) for title, (algorithm, _, _) in STRANGERS.items()}


class Pancakes(Problem):
    """Sizes from the top down. An action turns over the top k, and costs k."""

    def __init__(self, pile: Pile = ORDERS[0]) -> None:
        self.initial = pile

    def actions(self, state: Pile) -> range:
        return range(2, len(state) + 1)

    def result(self, state: Pile, action: int) -> Pile:
        return state[:action][::-1] + state[action:]

    def cost(self, state: Pile, action: int) -> int:
        return action

    def is_goal(self, state: Pile) -> bool:
        return list(state) == sorted(state)


def fits_the_robot(method: Callable[[Problem], Any]) -> tuple[bool, str]:
    need_function(method)
    for pile in ORDERS:
        result, best = method(Pancakes(pile)), ucs(Pancakes(pile)).cost
        if not isinstance(result, Result):
            return False, COUNTS
        try:
            paid = follow(Pancakes(pile), result.path).g if result.path else None
        except NotASolution as fault:
            return False, f"On {pile} its path is no solution. {fault}"
        if paid != best:
            found = "finds no solution" if paid is None else f"pays {paid}"
            return False, f"On {pile} it {found}, and the lowest cost is {best}."
        if result.cost != paid or result.expanded < (result.steps or 0) or not result.peak_stored:
            return False, COUNTS
        if result.peak_stored > MAX_HELD:
            return False, f"On {pile} it holds {result.peak_stored:,} nodes. Only {MAX_HELD} fit."
        if result.expanded > MAX_WORK:
            return False, f"On {pile} it expands {result.expanded:,} nodes, over {MAX_WORK:,}."
    return True, f"It finds a cheapest solution for all {len(ORDERS)} piles, within both limits."


EXERCISES = {
    "name-the-strangers": Quiz(
        ("BFS", "DFS", "UCS", "greedy", "A*"),
        {title: (name, nudge) for title, (_, name, nudge) in STRANGERS.items()},
        explanation="Leaning towards the goal betrays h, and minding the mud betrays g.",
    ),
    "pancakes": Encoding(Pancakes()),
    "pancake-heuristic": ScoredHeuristic(Pancakes(), TARGET),
    "pancake-method": Counterexample(fits_the_robot),
    "pancake-reasons": Quiz(
        (True, False),
        {
            "a": (False, "Compare the costs that `iddfs` and `ucs` find on your problem."),
            "b": (True, "Look at the memory of `astar` with your heuristic."),
            "c": (True, "What could happen to a cheapest path if h overestimated on it?"),
            "d": (False, "Consistency saves a closed set from reopening. Is there one here?"),
            "e": (False, "What does it do each time that it raises its limit?"),
        },
        explanation="That is a justified choice: the promise, its condition, and its price.",
    ),
}
