"""The three problems of the final project. Each class is the answer to its encoding exercise."""

from collections.abc import Iterator
from itertools import combinations

from ...problems.maze import STRAIGHT
from ...problems.problem import Move, Problem

Pile = tuple[int, ...]
Party = tuple[int, ...]  # each walker is known by the minutes that they take
Banks = tuple[Party, Party, str]
Cell = tuple[int, int]
Trip = tuple[Cell, tuple[Cell, ...]]

PILE = (6, 1, 2, 4, 3, 5)
WALKERS = (1, 2, 5, 8, 12, 17, 23)
GROUND = ["...~~...", ".#.~....", ".....#~.", ".~~..#..", "...~...."]
SAMPLES = ((0, 0), (0, 7), (3, 7), (4, 0), (4, 4))
COSTS = {".": 1, "~": 3}


class Pancakes(Problem):
    """Sizes from the top down. An action turns over the top k, and costs k."""

    def __init__(self, pile: Pile = PILE) -> None:
        self.initial = pile

    def actions(self, state: Pile) -> range:
        return range(2, len(state) + 1)

    def result(self, state: Pile, action: int) -> Pile:
        return state[:action][::-1] + state[action:]

    def cost(self, state: Pile, action: int) -> int:
        return action

    def is_goal(self, state: Pile) -> bool:
        return list(state) == sorted(state)

    def picture(self, state: Pile) -> list[str]:
        return [f"{size} " + ("==" * size).center(2 * len(state)) for size in state]


class Bridge(Problem):
    """One or two walkers take the torch across, at the pace of the slower."""

    def __init__(self, banks: Banks = (WALKERS, (), "near")) -> None:
        self.initial = banks

    def successors(self, state: Banks) -> Iterator[Move]:
        near, far, torch = state
        here, there = (near, far) if torch == "near" else (far, near)
        for party in [*combinations(here, 1), *combinations(here, 2)]:
            left = tuple(walker for walker in here if walker not in party)
            joined = tuple(sorted(there + party))
            after = (left, joined, "far") if torch == "near" else (joined, left, "near")
            yield party, after, max(party)

    def is_goal(self, state: Banks) -> bool:
        return not state[0]

    def picture(self, state: Banks) -> list[str]:
        near, far, torch = state

        def bank(party: Party, side: str) -> str:
            places = (str(it) if it in party else " " * len(str(it)) for it in WALKERS)
            return " ".join([*places, "*" if torch == side else " "])

        river = "~~~~~~~|==|~~~~~~~"
        return [bank(far, "far"), river, river, bank(near, "near")]


class Rover(Problem):
    """It picks up a sample by driving onto its cell. A move costs what the cell entered does."""

    def __init__(self, trip: Trip = ((2, 3), SAMPLES)) -> None:
        self.initial = trip

    def successors(self, state: Trip) -> Iterator[Move]:
        (row, column), samples = state
        for arrow, (down, right) in STRAIGHT.items():
            r, c = cell = row + down, column + right
            if 0 <= r < len(GROUND) and 0 <= c < len(GROUND[r]) and GROUND[r][c] in COSTS:
                left = tuple(sample for sample in samples if sample != cell)
                yield arrow, (cell, left), COSTS[GROUND[r][c]]

    def is_goal(self, state: Trip) -> bool:
        return not state[1]

    def picture(self, state: Trip) -> list[str]:
        rover, samples = state
        signs = dict.fromkeys(samples, "*") | {rover: "R"}
        return [
            " ".join(signs.get((r, c), ground) for c, ground in enumerate(row))
            for r, row in enumerate(GROUND)
        ]
