"""Boards and pegs, drawn as such."""

from collections.abc import Sequence

from ..problems.problem import State
from ..problems.puzzles import Board, Hanoi, Pegs, SlidingPuzzle
from .marks import Box, Mark, Point, Text, line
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


@icon_for.register
def pegs_icon(hanoi: Hanoi, sample: Sequence[State], scale: float = 1) -> Icon:
    gap, height = 13 * scale, 16 * scale
    thick = height / (hanoi.disks + 0.6)

    def marks(pegs: Pegs, at: Point) -> list[Mark]:
        x, floor = at[0], at[1] + height / 2
        drawn: list[Mark] = [line("rule", (x - 1.5 * gap, floor), (x + 1.5 * gap, floor))]
        for peg in (1, 2, 3):
            across = x + (peg - 2) * gap
            drawn.append(line("rule", (across, floor), (across, floor - height)))
            stack = [disk for disk in reversed(range(hanoi.disks)) if pegs[disk] == peg]
            for level, disk in enumerate(stack):
                width = gap * (0.12 + 0.85 * (disk + 1) / hanoi.disks)
                drawn.append(
                    Box("disk", (across, floor - (level + 0.5) * thick), (width, thick), 1)
                )
        return drawn

    return Icon((3 * gap + 9, height + 10), marks)


def triangle_place(pegs: Pegs) -> Point:
    """Where a state of Hanoi lies in the triangle that its state graph forms.

    The largest disk picks one of three corners. In there the next disk picks again, but with
    the other two pegs' corners swapped, so that neighbouring parts meet at a legal move.
    """
    corners = {1: (0.0, -1.0), 2: (-1.0, 1.0), 3: (1.0, 1.0)}
    x = y = 0.0
    for disk in reversed(range(len(pegs))):
        x, y = x + corners[pegs[disk]][0] * 2**disk, y + corners[pegs[disk]][1] * 2**disk
        a, b = (peg for peg in corners if peg != pegs[disk])
        corners[a], corners[b] = corners[b], corners[a]
    return x, y
