"""Theory against measurement: the work that searches do on random 8-puzzles, depth by depth."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from ..problems.errors import check_count
from ..problems.puzzles import SlidingPuzzle
from .result import Result
from .space import state_space

DEEPEST = 31  # no 8-puzzle needs more moves


class Measurement(NamedTuple):
    """Means over some boards."""

    generated: float
    peak_stored: float
    branching: float  # b*


def random_boards(depths: Sequence[int], boards: int, seed: int) -> dict[int, list[SlidingPuzzle]]:
    """For each depth, boards drawn evenly from all that need exactly so many moves."""
    if not depths or not all(depth in range(1, DEEPEST + 1) for depth in depths):
        raise ValueError(f"Give a list of depths, each from 1 to {DEEPEST}.")
    check_count("boards", boards, 1, 1000)
    # Every move can be undone, so the distance from the goal is the distance to it.
    space = state_space(SlidingPuzzle([*range(1, 9), 0]), max_depth=max(depths))
    rng, chosen = random.Random(seed), {}
    for depth in depths:
        level = [board for board, moves in space.depth.items() if moves == depth]
        chosen[depth] = [SlidingPuzzle(board) for board in rng.choices(level, k=boards)]
    return chosen


def measure(
    algorithm: Callable[[SlidingPuzzle], Result], puzzles: Sequence[SlidingPuzzle], depth: int
) -> Measurement | None:
    """The means, or None if a board was not solved: a mean without it would flatter."""
    results = []
    for puzzle in puzzles:
        results.append(algorithm(puzzle))
        if results[-1].status != "solved":
            return None
    return Measurement(
        fmean(result.generated for result in results),
        fmean(result.peak_stored for result in results),
        fmean(effective_branching(result.generated, depth) for result in results),
    )


def effective_branching(generated: float, depth: int) -> float:
    """The b* for which b* + b*² + … + b*^depth is the number of nodes generated."""
    low, high = 0.0, max(1.0, generated ** (1 / depth))
    while high - low > 1e-9:
        b = (low + high) / 2
        if sum(b**level for level in range(1, depth + 1)) < generated:
            low = b
        else:
            high = b
    return high
