"""State spaces."""

from collections.abc import Iterator

from ...problems.problem import Move, Problem
from ...problems.puzzles import Hanoi
from .. import Choice, Encoding, Number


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


def nodes_in_row(problem: Problem, steps: int) -> int:
    row = [problem.initial]
    for _ in range(steps):
        row = [child for state in row for _, child, _ in problem.successors(state)]
    return len(row)


EXERCISES = {
    "hanoi-successors": Choice(
        {child for _, child, _ in Hanoi().successors((2, 1, 3))},
        {
            frozenset({(1, 1, 3), (3, 1, 3)}): "Those two are right, but another disk can move.",
            frozenset({(1, 1, 3), (3, 1, 3), (2, 2, 3)}): "Look at (2, 2, 3): what is on peg 2?",
            frozenset({113, 313, 233}): "Write each state as a tuple: 113 is (1, 1, 3).",
            frozenset({(2, 1), (2, 3), (1, 3)}): "Those are the actions. Where do they lead?",
        },
        explanation="The small disk has two moves, the middle one has one, and the large one none.",
    ),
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
    "two-jugs": Encoding(Jugs(), explanation="In each state, one jug or both are full or empty."),
}
