"""A*, and the comparison of the methods."""

from math import inf

from ...algorithms.deepening import iddfs
from ...algorithms.search import astar, bfs, ucs
from ...algorithms.space import state_space
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...widgets.experiment import effective_branching
from ...words import listed, number
from .. import Counterexample, Exercise, Function, Order, Quiz
from ..kinds import NO_PATH, at_least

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


EXERCISES = LESSON_9 | LESSON_10
