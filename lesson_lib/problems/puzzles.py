"""The sliding puzzles and the Tower of Hanoi."""

import math
from collections.abc import Iterable
from itertools import permutations
from typing import TypeAlias

from .errors import check_count
from .maze import STRAIGHT
from .problem import Problem

Board: TypeAlias = tuple[int, ...]
Pegs: TypeAlias = tuple[int, ...]


class SlidingPuzzle(Problem):
    """A state lists the tiles row by row, with 0 for the blank. An action moves the blank."""

    def __init__(self, tiles: Iterable[int] | str, goal: Iterable[int] | str | None = None) -> None:
        self.initial: Board = read_board(tiles)
        size = len(self.initial)
        self.goal = (*range(1, size), 0) if goal is None else read_board(goal)
        if len(self.goal) != size:
            raise ValueError(f"The board has {size} places, so the goal must have {size} too.")
        self.side = math.isqrt(size)
        self._homes = {tile: divmod(place, self.side) for place, tile in enumerate(self.goal)}
        self._slides = [self._slides_from(place) for place in range(size)]

    def actions(self, state: Board) -> Iterable[str]:
        return list(self._slides[state.index(0)])

    def result(self, state: Board, action: str) -> Board:
        tiles, blank = list(state), state.index(0)
        other = self._slides[blank][action]
        tiles[blank], tiles[other] = tiles[other], 0
        return tuple(tiles)

    def is_goal(self, state: Board) -> bool:
        return state == self.goal

    def h(self, state: Board) -> float:
        return self.manhattan(state)

    def misplaced(self, state: Board) -> int:
        """How many tiles are not at home. The blank is not a tile."""
        return sum(tile not in (0, home) for tile, home in zip(state, self.goal, strict=True))

    def manhattan(self, state: Board) -> int:
        """The rows and columns between each tile and its home, added up."""
        total, side = 0, self.side
        for place, tile in enumerate(state):
            if tile:
                row, column = self._homes[tile]
                total += abs(place // side - row) + abs(place % side - column)
        return total

    @property
    def solvable(self) -> bool:
        """A move is one swap, and one step of the blank: the two counts are odd or even alike."""
        order = [self.goal.index(tile) for tile in self.initial]
        swaps = sum(a > b for i, a in enumerate(order) for b in order[i + 1 :])
        steps = sum(divmod(self.initial.index(0), self.side)) + sum(self._homes[0])
        return swaps % 2 == steps % 2

    def label(self, state: Board) -> str:
        tiles, gap = [str(tile or "_") for tile in state], "" if self.side < 4 else " "
        return "/".join(gap.join(tiles[i : i + self.side]) for i in range(0, len(tiles), self.side))

    def __repr__(self) -> str:
        return f"<SlidingPuzzle from {self.label(self.initial)} to {self.label(self.goal)}>"

    def _slides_from(self, place: int) -> dict[str, int]:
        row, column = divmod(place, self.side)
        return {
            action: place + down * self.side + right
            for action, (down, right) in STRAIGHT.items()
            if 0 <= row + down < self.side and 0 <= column + right < self.side
        }


def read_board(tiles: Iterable[int] | str) -> Board:
    """A square board on which each tile stands once."""
    given = tiles.replace(",", " ").split() if isinstance(tiles, str) else list(tiles)
    size = len(given)
    if size not in [side * side for side in range(2, 11)]:
        raise ValueError(f"Got {size} values. Give one flat list of 4, 9, 16, … up to 100 tiles.")
    if missing := [tile for tile in range(size) if str(tile) not in map(str, given)]:
        raise ValueError(f"The board lacks {missing}. Use each of 0 (blank) to {size - 1} once.")
    return tuple(map(int, given))


class Hanoi(Problem):
    """A state gives the peg (1, 2 or 3) of each disk, smallest first. An action is (from, to)."""

    operators = tuple(permutations((1, 2, 3), 2))

    def __init__(self, disks: int = 3) -> None:
        check_count("disks", disks, 1, 64)
        self.disks = disks
        self.initial, self.goal = (1,) * disks, (2,) * disks

    def actions(self, state: Pegs) -> list[tuple[int, ...]]:
        return [
            (source, target)
            for source, target in self.operators
            if source in state and target not in state[: state.index(source)]
        ]

    def result(self, state: Pegs, action: tuple[int, int]) -> Pegs:
        source, target = action
        top = state.index(source)
        return (*state[:top], target, *state[top + 1 :])

    def is_goal(self, state: Pegs) -> bool:
        return state == self.goal

    def __repr__(self) -> str:
        return f"Hanoi({self.disks})"
