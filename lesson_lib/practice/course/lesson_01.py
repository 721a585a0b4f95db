"""The exercises of lesson 1, on state spaces."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import networkx as nx
from IPython.display import display

from ...algorithms.search import ucs
from ...drawing.animation import Animation
from ...drawing.of_problems import draw_tree
from ...drawing.renderers.renderer import WANTED, as_point, as_rows
from ...problems.examples import Hanoi
from ...problems.problem import Move, Problem
from ...widgets.display import draw
from ...words import quoted
from .. import Choice, Encoding, Number
from ..exercise import Report, alike, wrong_kind
from ..guarded import call, explore
from ..kinds import before_goals, written_problem


class Lift(Problem):
    initial = 0

    def successors(self, state: int) -> Iterator[Move]:
        return ((change, state + change, 1) for change in (5, -3) if 0 <= state + change <= 9)

    def is_goal(self, state: int) -> bool:
        return state == 1


class Jugs(Problem):
    initial = (0, 0)

    def successors(self, state: tuple[int, int]) -> Iterator[Move]:
        small, large = state
        pours = min(small, 5 - large), -min(large, 3 - small)
        poured = [(small - litres, large + litres) for litres in pours]
        return ((it, it, 1) for it in [(3, large), (small, 5), (0, large), (small, 0), *poured])

    def is_goal(self, state: tuple[int, int]) -> bool:
        return state[1] == 4


def moves_of(problem: Problem) -> "nx.DiGraph[Any]":
    """The moves that change the state, as far as the goals."""
    space = explore(problem)
    states = before_goals(space) - set(space.goals)
    return nx.DiGraph([(it, child) for it in states for child in space.costs[it] if child != it])


def two_jugs(answer: Any) -> Report:
    """Jugs that overflow have the right states and C*, so the moves are compared too."""
    problem = written_problem(answer)
    encoding = Encoding(Jugs(), explanation="In each state, one jug or both are full or empty.")
    report = encoding.judge(problem)
    if not report or nx.is_isomorphic(moves_of(problem), moves_of(Jugs())):
        return report
    fault = "The number of states is right, but a move or a goal is not."
    return Report(False, f"{fault} Can each jug be filled, emptied, and poured with no spill?")


def drawn_jugs(answer: Any) -> Report:
    """An encoding that also gives each state a position and a picture of its own."""
    problem = written_problem(answer)
    if not (report := Encoding(Jugs()).judge(problem)):
        return report
    for name, read in (("position", as_point), ("picture", as_rows)):
        if not callable(method := getattr(problem, name, None)):
            return Report(False, f"The class needs a method {name}(self, state).")
        owners: dict[str, object] = {}
        for state in explore(problem).depth:
            asked = f"{name}({quoted(state)})"
            given = call(method, state, doing=f"{asked} fails.")
            if not (drawn := call(read, given)):
                return Report(False, f"{asked} gives {quoted(given)}. Return {WANTED[name]}.")
            if (other := owners.setdefault(str(drawn), state)) != state:
                both = f"{quoted(other)} and {quoted(state)}"
                return Report(False, f"{both} get the same {name}. Let it tell them apart.")
    praise = "Each state has a place and a picture of its own."
    return Report(True, praise, picture=partial(map_and_tree, problem))


def map_and_tree(problem: Problem) -> Animation:
    display(draw(problem, ucs(problem), caption="Your positions, and an optimal solution."))
    return draw_tree(problem, 3, caption="Your pictures, up to three steps from the start.")


NO_SUCCESSORS = {
    "is an action. Give the state to which it leads.": Hanoi.operators,
    "moves the second disk, which lies under the smallest.": [(2, 1, 1, 3), (2, 3, 1, 3)],
    "puts a disk onto a smaller one.": [(2, 2, 2, 3), (2, 2, 1, 1), (2, 2, 1, 2)],
}


def four_disks(answer: Any) -> Report:
    """The successors of (2, 2, 1, 3). A state that is none is told which rule it breaks."""
    states = list(answer) if isinstance(answer, list | tuple | set) else [answer]
    if not all(isinstance(state, list | tuple) for state in states):
        raise wrong_kind(
            answer, "Give a list of tuples, with no quotes: [(1, 1, 1, 1), (3, 2, 1, 1)]."
        )
    for state, (reason, wrong) in product(states, NO_SUCCESSORS.items()):
        if any(alike(state, it) for it in wrong):
            return Report(False, f"{quoted(state)} {reason}")
    return Choice(
        {child for _, child, _ in Hanoi(4).successors((2, 2, 1, 3))},
        {frozenset({(1, 2, 1, 3), (3, 2, 1, 3)}): "Those are right, but another disk can move."},
        explanation="The smallest disk has two moves, the third has one, and the others none.",
    ).judge(states)


def nodes_in_row(problem: Problem, steps: int) -> int:
    row = [problem.initial]
    for _ in range(steps):
        row = [child for state in row for _, child, _ in problem.successors(state)]
    return len(row)


EXERCISES = {
    "hanoi-four-disks": four_disks,
    "hanoi-nodes": Number(
        lambda: nodes_in_row(Hanoi(), 4),
        {
            16: "That is the row three steps down.",
            27: "That is the number of states. In the tree, a state can appear many times.",
            48: "Not every state has three actions.",
        },
        explanation="That one row has more nodes than the whole puzzle has states.",
    ),
    "odd-lift": Encoding(Lift(), explanation="How you got somewhere belongs in the node."),
    "two-jugs": two_jugs,
    "drawn-jugs": drawn_jugs,
}
