"""The maze editor: paint it, walk it, and watch a search answer."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..algorithms.search import astar, bfs, dfs, greedy, ucs
from ..drawing.film import SIZE, Film
from ..drawing.looks.maze import Grid
from ..drawing.problem_film import path_film
from ..drawing.search_film import search_film
from ..problems.maze import Maze, lesson_maze
from ..problems.read_maze import Cell
from ..recording.recorder import Recorder
from ..recording.recorder import walk as walked
from ..words import Algorithm, titled
from .display import END, Display

TERRAIN = {"Wall": "#", "Mud": "~", "Erase": "."}
ARROWS = {"ArrowUp": "↑", "ArrowRight": "→", "ArrowDown": "↓", "ArrowLeft": "←"}
MAX_ROWS, MAX_COLUMNS = 32, 52  # past this, cells are too small to hit
MAX_EXPANSIONS = 20_000  # so that a search which explodes does not freeze the brush


def edit_maze(
    maze: Maze | None = None, algorithm: Algorithm = astar, *, walk: bool = False
) -> "MazeEditor":
    """An editor whose `maze` is always what it shows. With `walk`, it opens in walk mode."""
    return MazeEditor(lesson_maze() if maze is None else maze, algorithm, walk)


class MazeEditor(Display):
    footer = "A still picture. Run this cell to paint the maze or walk it."
    needs_kernel = "everything"

    def __init__(self, maze: Maze, algorithm: Algorithm, walk: bool) -> None:
        if not isinstance(maze, Maze):
            raise TypeError("The editor needs a Maze. Make one with Maze.from_text(text).")
        if maze.height > MAX_ROWS or maze.width > MAX_COLUMNS:
            raise ValueError(f"The editor takes up to {MAX_ROWS} rows of {MAX_COLUMNS} cells.")
        self.maze, self.algorithm, self.tool = maze, algorithm, "Walk" if walk else "Wall"
        self.history: list[Maze] = []  # the maze before each stroke
        self.path = [maze.initial]
        self._stroke_began_on, self._pointer = maze, (0.0, 0.0)
        super().__init__(self._film(), step=-1)

    def controls(self) -> list[Any]:
        ours: list[Algorithm] = [bfs, dfs, ucs, greedy, astar]
        algorithms = titled(ours if self.algorithm in ours else [*ours, self.algorithm])
        self.tools = widgets.ToggleButtons(options=[*TERRAIN, "Move S", "Move G", "Walk"])
        self.tools.value, self.tools.style.button_width = self.tool, "auto"
        self.menu = widgets.Dropdown(options=algorithms, value=self.algorithm, tooltip="Algorithm")
        self.file = widgets.Text("my_maze.txt", tooltip="The file to save in")
        self.menu.layout.width = self.file.layout.width = "110px"
        for control in (self.tools, self.menu):
            control.observe(self.guarded(self._on_choice), "value")
        undo, save = self._button("Undo", self.undo), self._button("Save", self._save)
        row = [*map(self.own, [self.tools, undo, self.menu, self.file, save])]
        self._show(self.film)
        return [self.own(widgets.HBox(row, layout={"flex_flow": "row wrap"}))]

    def undo(self) -> None:
        """Take back the last stroke or, in walk mode, the last step."""
        if self.tool == "Walk":
            self.path = self.path[:-1] or self.path
        elif self.history:
            self.maze = self.history.pop()
        self._show(self._film())

    def _button(self, name: str, act: Callable[[], None]) -> Any:
        button = widgets.Button(description=name, layout={"width": "auto"})
        button.on_click(self.guarded(lambda _: act()))
        return button

    def _save(self) -> None:
        try:
            self.maze.save(self.file.value)
            self.screen.said = f"Saved. Open it again with Maze.load({self.file.value!r})."
        except OSError as error:
            taken = isinstance(error, FileExistsError)
            reason = "that file exists already" if taken else error.strerror
            self.screen.said = f"Not saved: {reason}. Choose another name."

    def _film(self) -> Film:
        if self.tool != "Walk":
            trace = Recorder(self.algorithm, self.maze, MAX_EXPANSIONS).run()
            return search_film({trace.name: trace}, lines=False)
        film = path_film(self.maze, self.path, first_step=len(self.path) - 1)
        film.note = "Click the picture, then use the arrow keys. Or click a cell next to you."
        return film

    def _show(self, film: Film) -> None:
        self.load(film, END, input="walk" if self.tool == "Walk" else "paint")
        if self.tool == "Walk" and self.maze.is_goal(self.path[-1]):
            best = walked(self.maze, self.path).g <= (ucs(self.maze).cost or 0)
            verdict = "No route is cheaper." if best else "There is a cheaper route."
            self.screen.said = f"You reached the goal. {verdict} An arrow key starts again."

    def _on_choice(self, change: Any) -> None:
        redraw = change.owner is self.menu or "Walk" in (self.tool, self.tools.value)
        self.tool, self.algorithm = self.tools.value, self.menu.value
        if redraw:
            self.path = [self.maze.initial]
            self._show(self._film())

    def on_input(self, screen: Any, message: dict[str, Any], buffers: object) -> None:
        before = self.maze, self.path
        if message["kind"] == "key":
            self._press_arrow(ARROWS[message["key"]])
        else:
            for cell in self._cells_under(message):
                (self._step_to if self.tool == "Walk" else self._paint)(cell)
        if (self.maze, self.path) != before:
            self._show(self._film())

    def _cells_under(self, message: dict[str, Any]) -> list[Cell]:
        """The cells that the pointer has crossed: a quick drag reports only a few points."""
        last, self._pointer = self._pointer, (message["x"], message["y"])
        if message["kind"] == "press":
            last, self._stroke_began_on = self._pointer, self.maze
        grid = Grid(self.maze, SIZE)
        cells = (grid.cell_at(x, y) for x, y in np.linspace(last, self._pointer, 120))
        return [cell for cell in dict.fromkeys(cells) if cell]

    def _paint(self, cell: Cell) -> None:
        maze, terrain = self.maze, self.maze.rows[cell[0]][cell[1]]
        if self.tool in TERRAIN:
            if cell in (maze.initial, maze.goal) or terrain == TERRAIN[self.tool]:
                return
            self.maze = maze.paint(cell, TERRAIN[self.tool])
        elif terrain != "#" and cell not in (maze.initial, maze.goal):
            ends = (cell, maze.goal) if self.tool == "Move S" else (maze.initial, cell)
            self.maze = maze.between(*ends)
        if maze is self._stroke_began_on and self.maze is not maze:
            self.history.append(maze)

    def _press_arrow(self, action: str) -> None:
        if self.maze.is_goal(self.path[-1]):
            self.path = [self.maze.initial]
        elif action in self.maze.actions(self.path[-1]):
            self._step_to(self.maze.result(self.path[-1], action))
        else:
            self.screen.said = f"The way {action} is blocked."

    def _step_to(self, cell: Cell) -> None:
        here = self.path[-1]
        if not self.maze.is_goal(here) and cell in [to for _, to, _ in self.maze.successors(here)]:
            self.path = [*self.path, cell]
