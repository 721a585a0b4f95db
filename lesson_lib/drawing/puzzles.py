"""The board of a sliding puzzle."""

from collections.abc import Sequence

from ..problems.problem import State
from ..problems.puzzles import Board, SlidingPuzzle
from .marks import Box, Mark, Point, Text
from .stage import Icon, icon_for


@icon_for.register
def board_icon(puzzle: SlidingPuzzle, sample: Sequence[State], scale: float = 1) -> Icon:
    tile, middle = 12.5 * min(scale, 20 / puzzle.side), (puzzle.side - 1) / 2

    def marks(board: Board, at: Point) -> list[Mark]:
        drawn: list[Mark] = []
        for place, number in enumerate(board):
            row, column = divmod(place, puzzle.side)
            centre = at[0] + (column - middle) * tile, at[1] + (row - middle) * tile
            if number:
                drawn.append(Box("plain", centre, (tile * 0.94, tile * 0.94), tile / 8))
                drawn.append(
                    Text("text", centre, str(number), tile * (0.8 if number < 10 else 0.66))
                )
        return drawn

    return Icon((tile * puzzle.side + 10, tile * puzzle.side + 10), marks)
