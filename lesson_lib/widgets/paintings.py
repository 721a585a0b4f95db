"""Keeps what is painted in an editor, so that running its cell again brings it back."""

import json
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from ..guards import caution
from ..problems.maze import Maze
from .cells import RunningCell

FOLDER = ".paintings"
MAX_UNDONE = 30  # strokes that can still be taken back after the cell has run again
made: Counter[tuple[str, int]] = Counter()  # editors, for each run of a cell


class Painting:
    """One editor's work: what each maze that it began with became, and where that was saved.

    Without a `path`, as outside a notebook, it lasts only as long as the editor.
    """

    def __init__(self, path: Path | None = None, code: str = "") -> None:
        self.path, self.starts = path, list[Maze]()
        self.code = code  # a digest of the cell's code, by which a grader finds the painting
        self.painted: dict[str, Any] = {}
        self.saved: dict[str, str] = {}  # for each file's name, what was written in it

    @classmethod
    def of(cls, cell: RunningCell | None) -> Self:
        """The painting of the next editor in the cell. A copied or renamed notebook inherits it."""
        if cell is None:
            return cls()
        made[cell.name, cell.run] += 1
        key, code = (digest(f"{it} {made[cell.name, cell.run]}") for it in (cell.name, cell.code))
        path = Path(FOLDER, f"{cell.notebook}.{key}.json").absolute()
        painting = cls(path, code)
        files = sorted(path.parent.glob("*.*.json"), key=lambda it: -it.stat().st_mtime)
        others = [it for it in files if it.name.endswith(f".{key}.json")]
        inherited = [it for it in others if passes_to(it.name.rsplit(".", 2)[0], cell.notebook)]
        if not cell.has_id:  # nbgrader and nbconvert send none
            inherited += [it for it in files if f'"code": "{code}"'.encode() in it.read_bytes()]
        if source := path if path in others else next(iter(inherited), None):
            try:
                kept = json.loads(source.read_text(encoding="utf-8"))
                for start, work in kept["painted"].items():  # a copy must not replace those files
                    painting.painted[start] = work if source == path else work | {"saved": {}}
                if cell.has_id and kept.get("code") != code:
                    with suppress(OSError):  # the first stroke will warn of that
                        painting.write()
            except (OSError, ValueError, KeyError, TypeError, AttributeError):
                caution(f"The earlier painting cannot be read from {FOLDER}/{source.name}.")
        return painting

    def begun_on(self, start: Maze) -> list[Maze]:
        """The maze after each of the last strokes on it, or else only the maze itself."""
        self.starts.append(start)
        if (kept := self.painted.get(json.dumps(shape(start)))) is None:
            return [start]
        self.saved = kept["saved"]
        return [
            start._remade(it["rows"], it["start"], it["goal"], start.mud) for it in kept["mazes"]
        ]

    def keep(self, mazes: list[Maze]) -> None:
        """Note the mazes after the last strokes, and write them down."""
        for start in reversed(self.starts):
            last = mazes[-1 - MAX_UNDONE :] if start is self.starts[0] else mazes[-1:]
            self.painted[json.dumps(shape(start))] = {
                "mazes": [*map(shape, last)],
                "saved": self.saved,
            }
        self.write()

    def write(self) -> None:
        """A crash half way leaves the earlier state whole."""
        if self.path:
            self.path.parent.mkdir(exist_ok=True)
            draft = self.path.with_suffix(".new")
            kept = {"version": 1, "code": self.code, "painted": self.painted}
            draft.write_text(json.dumps(kept), encoding="utf-8")
            draft.replace(self.path)

    def save(self, maze: Maze, name: str) -> str:
        """Write a new file, or one that is as this editor left it. Returns what to say."""
        if not name:
            return "Not saved: type a name in the box, such as my_maze.txt."
        path, first = Path(name).expanduser(), self.starts[0].to_text()
        try:
            held = path.read_bytes() if path.exists() else None
            if held is None or (name in self.saved and held == self.saved[name].encode()):
                maze.save(path, overwrite=held is not None)
            elif held == first.encode():
                self.saved[name] = first
                return "That file holds the maze that you began with. Save again to replace it."
            else:
                return "Not saved: that file exists already, with other work. Choose another name."
        except OSError as error:
            return f"Not saved: {error.strerror or 'that name is taken'}. Choose another name."
        self.saved[name] = maze.to_text()
        self.starts.append(maze)  # the cell may begin by loading this very file
        return f"Saved. Open it again with Maze.load({name!r})."


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def shape(maze: Maze) -> dict[str, Any]:
    """What painting can change, as it is stored. The goal is a cell, or a list of several."""
    goals = [list(goal) for goal in sorted(maze.goals)]
    goal = goals[0] if len(goals) == 1 else goals
    return {"rows": list(maze.rows), "start": list(maze.initial), "goal": goal}


def passes_to(owner: str, notebook: str) -> bool:
    return notebook.startswith(owner) or not Path(f"{owner}.ipynb").exists()
