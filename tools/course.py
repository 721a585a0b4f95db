"""Which notebooks are the course's own, and a folder in which to run one without harm."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
LESSONS = [
    "01_state_spaces",
    "02_the_maze",
    "03_common_skeleton",
    "04_breadth_first",
    "05_depth_first",
    "06_uniform_cost",
    "07_heuristics",
    "08_greedy",
    "09_a_star",
    "10_comparison",
    "11_local_search",
    "12_summary",
]
PAGES = [*LESSONS, "playground"]


def own_notebooks(solutions: bool = True) -> list[Path]:
    """Those that are here: a teacher may have removed some."""
    names = PAGES + [f"solutions/{name}" for name in LESSONS if solutions]
    return [path for name in names if (path := NOTEBOOKS / f"{name}.ipynb").exists()]


@contextmanager
def scratch_folder(notebook: Path) -> Iterator[Path]:
    """A new folder, with copies of the modules beside the notebook, and of the files it reads."""
    cells = nbformat.read(notebook, as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    written = "\n".join(re.findall(r"(?m)^[^#\n]*(?:\bexport|\.save)\(\s*.*", code))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for path in notebook.parent.iterdir():
            name = re.compile(rf"""["'/]{re.escape(path.name)}["'/]""")
            if path.is_dir() and name.search(code):
                shutil.copytree(path, Path(scratch, path.name))
            elif path.suffix == ".py" or (name.search(code) and not name.search(written)):
                shutil.copy(path, scratch)
        yield Path(scratch)
