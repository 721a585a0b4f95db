"""Keeps what is painted in an editor, so that running its cell again brings it back."""

import json
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from ..guards import caution
from ..problems.maze import Maze
from .cells import RunningCell

FOLDER = ".paintings"
made: Counter[tuple[str, int]] = Counter()  # editors, for each run of a cell


class Painting:
    """One editor's work: what each maze that it began with became, and the files that it saved.

    Without a `path`, as outside a notebook, it lasts only as long as the editor.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path, self.starts = path, list[Maze]()
        self.painted: dict[str, Any] = {}
        self.saved: dict[str, str] = {}  # for each file's name, what was written in it

    @classmethod
    def of(cls, cell: RunningCell | None) -> Self:
        """The painting of the next editor in the cell. A copied or renamed notebook inherits it."""
        if cell is None:
            return cls()
        made[cell.name, cell.run] += 1
        key = sha256(f"{cell.name} {made[cell.name, cell.run]}".encode()).hexdigest()[:12]
        path = Path(FOLDER, f"{cell.notebook}.{key}.json").absolute()
        painting = cls(path)
        others = sorted(path.parent.glob(f"*.{key}.json"), key=lambda it: -it.stat().st_mtime)
        inherited = (it for it in others if passes_to(it.name.rsplit(".", 2)[0], cell.notebook))
        if source := path if path in others else next(inherited, None):
            try:
                kept = json.loads(source.read_text(encoding="utf-8"))
                painting.painted = dict(kept["painted"])
                painting.saved = dict(kept["saved"]) if source == path else {}
            except (OSError, ValueError, KeyError, TypeError):
                caution(f"The earlier painting cannot be read from {FOLDER}/{source.name}.")
        return painting

    def begun_on(self, start: Maze) -> Maze:
        """What this maze was painted into, or else the maze itself."""
        self.starts.append(start)
        if (kept := self.painted.get(json.dumps(shape(start)))) is None:
            return start
        return start._remade(kept["rows"], kept["start"], kept["goal"], start.mud)

    def keep(self, maze: Maze) -> None:
        """Write it down. A crash half way leaves the earlier state whole."""
        self.painted |= {json.dumps(shape(start)): shape(maze) for start in self.starts}
        if self.path:
            self.path.parent.mkdir(exist_ok=True)
            draft = self.path.with_suffix(".new")
            kept = {"version": 1, "painted": self.painted, "saved": self.saved}
            draft.write_text(json.dumps(kept), encoding="utf-8")
            draft.replace(self.path)

    def save(self, maze: Maze, name: str) -> None:
        """Write a new file, or one of this editor's that nobody has changed since."""
        path = Path(name).expanduser()
        is_own = name in self.saved and path.is_file()
        maze.save(path, overwrite=is_own and path.read_bytes() == self.saved[name].encode())
        self.saved[name] = maze.to_text()
        self.starts.append(maze)  # the cell may begin by loading this very file


def shape(maze: Maze) -> dict[str, Any]:
    return {"rows": list(maze.rows), "start": list(maze.initial), "goal": list(maze.goal)}


def passes_to(owner: str, notebook: str) -> bool:
    return notebook.startswith(owner) or not Path(f"{owner}.ipynb").exists()
