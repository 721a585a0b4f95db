"""The picture of a maze."""

from dataclasses import dataclass
from math import ceil

from PIL import Image

from ...problems.maze import Maze
from ...problems.read_maze import TERRAIN, Cell
from ..backdrop import Ground
from ..marks import Box, Lines, Mark, Picture, Point, Text, badge
from ..palette import MUD, PAPER, WALL, WATER
from .look import Look, Met
from .stage import Stage

COLOURS = dict.fromkeys(TERRAIN, MUD) | {"#": WALL, ".": PAPER, "1": PAPER, "W": WATER}
PALETTE = b"".join(bytes.fromhex(COLOURS.get(chr(code), PAPER)[1:]) for code in range(128))
RIPPLE = [(x / 10, 0.05 * (-1) ** x) for x in range(-4, 5)]


@dataclass
class Grid:
    """Where a maze's cells lie in a picture."""

    maze: Maze
    size: Point

    def __post_init__(self) -> None:
        (width, height), maze = self.size, self.maze
        self.cell = min((width - 22) / maze.width, (height - 20) / maze.height, 56)
        self.left = (width - self.cell * maze.width) / 2 + 7
        self.top = (height - self.cell * maze.height) / 2 + 6

    def place(self, cell: tuple[float, float]) -> Point:
        return self.left + (cell[1] + 0.5) * self.cell, self.top + (cell[0] + 0.5) * self.cell

    def cell_at(self, x: float, y: float) -> Cell | None:
        row, column = int((y - self.top) // self.cell), int((x - self.left) // self.cell)
        inside = 0 <= row < self.maze.height and 0 <= column < self.maze.width
        return (row, column) if inside else None

    def cells(self, terrain: str) -> list[Cell]:
        rows = enumerate(self.maze.rows)
        return [(r, c) for r, row in rows for c, char in enumerate(row) if char in terrain]

    def ground(self) -> Ground:
        """Walls, floor and mud; on a small maze also the grid, and ripples on the mud."""
        maze, cells = self.maze, "".join(self.maze.rows).encode("ascii")
        image = Image.frombytes("P", (maze.width, maze.height), cells)
        image.putpalette(PALETTE)
        size = maze.width * self.cell, maze.height * self.cell
        if self.cell < 1:  # blend the cells, as picking some of them would make false patterns
            image = image.convert("RGB").resize((ceil(size[0]), ceil(size[1])))
        marks: list[Mark] = [Picture(image, (self.left, self.top), size)]
        if self.cell >= 9:
            rows, columns = ([it - 0.5 for it in range(n + 1)] for n in (maze.height, maze.width))
            rules = [[(row, columns[0]), (row, columns[-1])] for row in rows]
            rules += [[(rows[0], column), (rows[-1], column)] for column in columns]
            ripples = [
                [(row + down + y, column + x) for x, y in RIPPLE]
                for row, column in self.cells("~")
                for down in (-0.4, 0, 0.4)
            ]
            for style, runs in (("grid", rules), ("faint-ripple", ripples)):
                marks.append(Lines(style, tuple(tuple(map(self.place, run)) for run in runs)))
        middle = self.left + size[0] / 2, self.top + size[1] / 2
        return Ground([*marks, Box("frame", middle, size)])

    def labels(self) -> list[Mark]:
        """Row and column numbers, the cost of cells with their own, and S and G."""
        maze, marks = self.maze, list[Mark]()
        every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500, 10**4, 10**7) if n * self.cell > 19)
        for row in range(0, maze.height, every):
            marks.append(
                Text("note", (self.left - 3, self.place((row, 0))[1]), str(row), 10, "end")
            )
        for column in range(0, maze.width, every):
            marks.append(Text("note", (self.place((0, column))[0], self.top - 7), str(column), 10))
        if self.cell >= 16:
            for row, column in self.cells("23456789"):
                corner = self.place((row + 0.34, column + 0.36))
                marks.append(Text("name", corner, maze.rows[row][column], 10))
        # Where tokens are drawn, a frame marks the cell, and the badge moves to its corner.
        aside, width = (0.36, min(14, max(11, self.cell * 0.6))) if self.cell >= 9 else (0, 14)
        goals = [("G", goal, aside) for goal in sorted(maze.goals)]
        for letter, (row, column), by in [("S", maze.initial, -aside), *goals]:
            if aside:
                marks.append(Box("end", self.place((row, column)), (self.cell, self.cell)))
            marks += badge(letter, self.place((row + by, column + by)), width)
        return marks


class MazeLook(Look):
    def lines_to_play(self) -> int:
        """Where a cell is smaller than a dot, one expansion cannot be told from the next."""
        is_vast = Grid(self.problem, self.size).cell < 2
        return super().lines_to_play() // (5 if is_vast else 1)

    def map(self, met: Met) -> Stage | None:
        if len(self.problem.initial) != 2:  # a subclass whose states hold more than a cell
            return super().map(met)
        grid = Grid(self.problem, self.size)
        return Stage(
            place=grid.place,
            states=lambda: grid.cells(TERRAIN.replace("#", "")),
            token=grid.cell * 0.7,
            backdrop=grid.ground(),
            labels=grid.labels(),
            key={"mud": "mud"} if any("~" in row for row in self.problem.rows) else {},
        )
