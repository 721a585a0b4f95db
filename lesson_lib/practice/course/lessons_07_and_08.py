"""Heuristics and greedy search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

import networkx as nx

from ...algorithms.rules import Rules
from ...algorithms.search import dfs, greedy, ucs
from ...algorithms.space import state_space
from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ...recording.recorder import Recorder
from ...words import arrowed, number
from .. import Counterexample, Exercise, Function, Number, Order, ScoredHeuristic
from ..heuristics import check_heuristic
from ..kinds import NO_PATH
from ..on_graphs import OnGraphs
from ..searches.cases import Case, case, random_case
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


def exposes_impostor(graph: GraphProblem) -> tuple[bool, str]:
    """Lesson 8's impostor is depth-first search, with the children in order of h."""
    if len(graph.costs) > 5:
        return False, f"The graph has {len(graph.costs)} states, and may have at most 5."
    if len(set(map(graph.h, graph.costs))) < len(graph.costs):
        return False, "Give each state a different h, so that no tie decides. One left out has 0."
    ours, theirs = greedy(graph).path, dfs(graph, rules=Rules(children="lowest h")).path
    if not (ours and theirs):
        return False, NO_PATH
    if ours == theirs:
        advice = "Let a state that waits look better than every child of the last one."
        return False, f"Both return {arrowed(ours)}. {advice}"
    return True, f"Greedy search returns {arrowed(ours)}, and the impostor {arrowed(theirs)}."


class OnGraphsWithH(OnGraphs):
    """No two states have the same h, so there is one greedy order. Half have no solution."""

    def cases(self) -> Iterator[Case]:
        yield case("SA1 AG1", "", S=2, A=1)
        yield case("SA1 SB1 AG1 BG1", "", S=3, A=2, B=1)
        for s, a, b in ((2, 1, 3), (1, 2, 3), (2, 3, 1)):
            yield case("SA1 AB1 BS1", "", S=s, A=a, B=b)
        yield case("SA1", "", goals="S", A=1)
        for it in sorted(map(random_case, range(30)), key=lambda it: len(it.edges)):
            names = sorted(set(it.graph) - {"G"})
            Random(len(it.edges)).shuffle(names)
            it = replace(it, h={name: h for h, name in enumerate(names, start=1)}, goals="G")
            yield it
            yield replace(it, edges={edge: c for edge, c in it.edges.items() if "G" not in edge})


def not_nearest(case: Case, path: list[Any] | None, order: list[State]) -> str:
    problem = case.problem()
    best, h = min(["S", *nx.descendants(case.graph, "S")], key=problem.h), problem.h
    if not path:
        return f"There is always a path to return. Here it leads to {best}."
    if path[0] != "S" or any(edge not in list(case.edges) for edge in pairwise(path)):
        return "That is not a list of states from the start, each a successor of the last."
    if path[-1] != best:
        nearer = f"{best} can be reached, and has h = {number(h(best))}"
        return f"It ends at {path[-1]}, with h = {number(h(path[-1]))}. But {nearer}."
    wanted = Recorder(greedy, problem).run().order
    if list(dict.fromkeys(order)) != wanted:
        taken, due = (", ".join(map(str, it)) or "nothing" for it in (order, wanted))
        return f"That is a right path. But it expands {taken}, and greedy search expands {due}."
    return ""


LESSON_8: dict[str, Exercise] = {
    "greedy-order": Order(
        greedy, HOMEWORK_8, explanation="D is on the cheapest path, yet it waits."
    ),
    "greedy-impostor": Counterexample(exposes_impostor, GraphProblem),
    "greedy-nearest": OnGraphsWithH(list | None, "a list of states", not_nearest),
    "greedy-pays-double": Counterexample(greedy_pays_double, Maze),
}


EXERCISES = LESSON_7 | LESSON_8
