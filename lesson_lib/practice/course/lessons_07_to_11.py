"""Heuristics, greedy search, A*, the comparison, and local search."""

from math import inf
from typing import Any

from ...algorithms.deepening import iddfs
from ...algorithms.search import astar, bfs, greedy, ucs
from ...algorithms.space import state_space
from ...local.algorithms import hill_climb
from ...local.landscapes import Curve, LineFit
from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...widgets.experiment import effective_branching
from ...words import listed, number
from .. import Counterexample, Exercise, Function, Number, Order, Quiz, ScoredHeuristic
from ..heuristics import check_heuristic
from ..kinds import NO_PATH, at_least
from ..local import AcceptanceRule, HillClimbing, summits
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


HOMEWORK_9 = GraphProblem.from_text(
    "S A 1\nS B 4\nA B 2\nA C 3\nB D 2\nC G 7\nD G 3\nh: S=6, A=5, B=3, C=3.5, D=3", directed=True
)


def one_slip_misleads(graph: GraphProblem) -> tuple[bool, str]:
    paid, best = astar(graph).cost, ucs(graph).cost
    if paid is None or best is None:
        return False, NO_PATH
    true = state_space(graph).true_costs()
    over = [state for state in graph.costs if graph.h(state) > true.get(state, inf)]
    costs = f"A* pays {number(paid)}, and the lowest cost is {number(best)}."
    slips = f"h overestimates at {listed(over) or 'no state'}."
    if len(over) != 1:
        return False, f"{slips} It must do so at exactly one."
    if paid <= best:
        return False, f"{slips} {costs} Make the slip hide the cheapest path behind a dearer one."
    return True, f"{slips} {costs}"


LESSON_9: dict[str, Exercise] = {
    "astar-order": Order(astar, HOMEWORK_9, explanation="C's f is below C*, so A* has to look."),
    "astar-misled": Counterexample(one_slip_misleads, GraphProblem),
}


METHODS = ("BFS", "DFS", "IDDFS", "UCS", "greedy", "A*")


def iddfs_works_tenfold(maze: Maze) -> tuple[bool, str]:
    wide, deep = bfs(maze), iddfs(maze, max_expanded=20_000)
    if not wide.steps:
        return False, NO_PATH
    if deep.path is None:
        return False, "IDDFS does not finish in 20,000 expansions. Make the maze smaller."
    counts = f"Nodes generated: {deep.generated:,} by IDDFS, and {wide.generated:,} by BFS."
    return at_least(10 * wide.generated, deep.generated, "The first number", counts)


LESSON_10: dict[str, Exercise] = {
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


HILLS = Curve([3, 6, 4, 2, 5, 7, 9, 8, 1, 4])
FIT = LineFit([(1, 2.4), (2, 3.6), (3, 6.5), (4, 7.7)])


def hidden_peak(heights: Any) -> tuple[bool, str]:
    """Whether the highest peak is found from at most two starts, on a long curve with no ties."""
    curve = Curve(heights)
    count, top = len(curve.heights), max(curve.heights)
    if not 10 <= count <= 100 or len(set(curve.heights)) < count:
        return False, "Give from 10 to 100 heights, all different."
    wins = sum(curve.value(summits(curve, start)[0]) == top for start in curve.states)
    figures = f"The climber reaches the highest peak from {wins} of {count} starts."
    return (True, figures) if wins <= 2 else (False, f"{figures} Bring that down to 2.")


LESSON_11: dict[str, Exercise] = {
    "climb-basin": Number(
        lambda: sum(hill_climb(HILLS, start).value == max(HILLS.heights) for start in HILLS.states),
        {
            4: "Did you count the peak itself, and both valleys beside it?",
            5: "Look at both valleys again: from each, the climber takes the higher side.",
            3: "That is the number of peaks. Count the starts that lead to the highest.",
        },
        explanation="Those starts are the peak's basin. A wide basin needs few restarts.",
    ),
    "hill_climb": HillClimbing(),
    "climb-hidden-peak": Counterexample(
        hidden_peak, explanation="The slopes say nothing of such a peak, so only luck finds it."
    ),
    "acceptance": AcceptanceRule(),
    "largest-eta": Number(
        lambda: 2 / (FIT.gradient(1) - FIT.gradient(0)),
        {
            0.067: "That rate hits the best θ in one step. Larger ones overshoot, yet converge.",
            0.13: "That is close, but it still converges. Find the third decimal.",
            0.14: "It diverges there, but it does so a little lower too. Find the third decimal.",
        },
        tolerance=0.001,
        explanation="There each step lands as far beyond the best θ as it began before it.",
    ),
}


EXERCISES = LESSON_7 | LESSON_8 | LESSON_9 | LESSON_10 | LESSON_11
