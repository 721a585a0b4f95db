"""The exercises of lesson 7, on heuristics."""

from ...algorithms.search import ucs
from ...algorithms.space import state_space
from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from .. import Counterexample, Function, Number, ScoredHeuristic
from ..heuristics import check_heuristic
from ..kinds import NO_PATH

PUZZLE = SlidingPuzzle([7, 2, 4, 5, 0, 6, 8, 3, 1])
BOARDS = [*state_space(SlidingPuzzle(PUZZLE.goal), max_depth=6).depth, PUZZLE.initial]


def admissible_only(graph: GraphProblem) -> tuple[bool, str]:
    for state, edges in graph.costs.items():
        for child, cost in edges.items():
            if cost != 1 or state not in graph.costs[child]:
                return False, f"The edge from {state} to {child} must go both ways and cost 1."
    if not state_space(graph).goals:
        return False, NO_PATH
    verdict = check_heuristic(graph)
    if verdict.admissible and not verdict.consistent:
        return True, verdict.message
    return False, f"You need an h that is admissible, but not consistent. Yours: {verdict.message}"


EXERCISES = {
    "tiles-by-hand": Number(
        lambda: PUZZLE.manhattan(PUZZLE.initial),
        {
            6: "That is h1. Add the distance of each tile from its goal square.",
            16: "Did you count the blank? It is not a tile.",
        },
        explanation="A move takes one tile one square, so no solution can be shorter.",
    ),
    "tiles-bug": Function(
        PUZZLE.manhattan,
        [(board,) for board in BOARDS],
        explanation="Counting the blank as well would count a move twice.",
    ),
    "admissible-only": Counterexample(admissible_only, GraphProblem),
    "hanoi-heuristic": ScoredHeuristic(Hanoi(4), target=ucs(Hanoi(4)).expanded // 2),
}
