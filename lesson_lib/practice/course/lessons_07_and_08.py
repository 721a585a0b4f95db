"""Heuristics and greedy search."""

from ...algorithms.search import greedy, ucs
from ...algorithms.space import state_space
from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from .. import Counterexample, Exercise, Function, Number, Order, ScoredHeuristic
from ..heuristics import check_heuristic
from ..kinds import NO_PATH
from .lessons_04_to_06 import pays_double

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
    return bool(verdict.admissible and not verdict.consistent), verdict.message


LESSON_7: dict[str, Exercise] = {
    "tiles-by-hand": Number(
        lambda: PUZZLE.manhattan(PUZZLE.initial),
        {
            6: "That is how many tiles are misplaced. Add up how far each is from home.",
            16: "Did you count the blank? It is not a tile.",
        },
        explanation="A move shifts one tile by one place, so no solution can be shorter.",
    ),
    "tiles-bug": Function(
        PUZZLE.manhattan,
        [(board,) for board in BOARDS],
        explanation="Counting the blank as well would count a move twice.",
    ),
    "admissible-only": Counterexample(admissible_only, GraphProblem),
    "hanoi-heuristic": ScoredHeuristic(Hanoi(4), target=ucs(Hanoi(4)).expanded // 2),
}


HOMEWORK_8 = GraphProblem.from_text(
    "S A 4\nS B 2\nA C 1\nA D 1\nB E 6\nD G 5\nE G 4\nh: S=6, A=3, B=4, C=1, D=5, E=2",
    directed=True,
)


def greedy_pays_double(maze: Maze) -> tuple[bool, str]:
    if any(cost != 1 for edges in state_space(maze).costs.values() for cost in edges.values()):
        return False, "Every step must cost 1. Use only walls and floor, with no mud."
    return pays_double("Greedy search", greedy, maze)


LESSON_8: dict[str, Exercise] = {
    "greedy-order": Order(
        greedy, HOMEWORK_8, explanation="D is on the cheapest path, yet it waits."
    ),
    "greedy-pays-double": Counterexample(greedy_pays_double, Maze),
}


EXERCISES = LESSON_7 | LESSON_8
