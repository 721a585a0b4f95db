"""What a student waits for, beside the same in an earlier commit.

python tools/waits.py [COMMIT]

The two take turns, each in processes of its own. The large maps are read from
$SEARCH_DATA/movingai.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from course import NOTEBOOKS, PAGES
from nbclient import NotebookClient

ROOT = NOTEBOOKS.parent
RELEASE, ROUNDS = "bccf75a", 5
TIMED = """
import gc, os, pathlib, statistics, time
import lesson_lib
from lesson_lib import *
from outside import scenarios
assert pathlib.Path(lesson_lib.__file__).is_relative_to(os.getcwd())
def ready(player):
    player._repr_mimebundle_()
    player.close()
def across(name):
    data = pathlib.Path(os.environ["SEARCH_DATA"])
    start, goal, _ = max(scenarios(data, name), key=lambda case: case[2])
    return Maze.load(data / "movingai" / f"{{name}}.map", start, goal)
maze, times = {maze}, []
ready(show(bfs, romania())), ucs(maze)
for _ in range({repeats}):
    gc.collect()
    began = time.perf_counter()
    {work}
    times.append(time.perf_counter() - began)
print(statistics.median(times))
"""
EXPORT = "export(record(astar, maze), os.environ['SCRATCH'] + '/run.{}', overwrite=True)"
SMALL = {
    "show(astar, lesson_maze()), until its output is ready": ("ready(show(astar, maze))", 7),
    "That run as a PNG": (EXPORT.format("png"), 3),
    "That run as a GIF": (EXPORT.format("gif"), 1),
}
LARGE = {"ucs": "ucs(maze)", "show(ucs, …)": "ready(show(ucs, maze))"}


def environment(tree: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tree, ROOT / "tests"]))}


def seconds(maze: str, work: str, repeats: int, tree: Path) -> float:
    code = TIMED.format(maze=maze, work=work, repeats=repeats)
    with TemporaryDirectory() as scratch:
        env = environment(tree) | {"SCRATCH": scratch}
        return float(subprocess.check_output([sys.executable, "-c", code], cwd=tree, env=env))


def run_all(name: str, tree: Path) -> float:
    """From the start of the first cell to the end of the last, in a new kernel."""
    notebook = nbformat.read(tree / "notebooks" / f"{name}.ipynb", as_version=4)
    with TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, store_widget_state=False)
        client.execute(cwd=scratch, env=environment(tree), stderr=subprocess.DEVNULL)
    first, *_, last = (it.metadata.execution for it in notebook.cells if "execution" in it.metadata)
    began, ended = map(
        datetime.fromisoformat, [first["iopub.status.busy"], last["iopub.status.idle"]]
    )
    return (ended - began).total_seconds()


def compared(what: str, measure: Callable[[Path], float], earlier: Path) -> float:
    """Print the median of each tree, and give ours."""
    pairs = [(measure(ROOT), measure(earlier)) for _ in range(ROUNDS)]
    now, then = map(median, zip(*pairs, strict=True))
    print(f"{what}: {now:.3g} s / {then:.3g} s = {now / then:.2f}", flush=True)
    return float(now)


def against(earlier: Path) -> None:
    *_, png, gif = (
        compared(what, partial(seconds, "lesson_maze()", *work), earlier)
        for what, work in SMALL.items()
    )
    print(f"  The GIF takes as long as {gif / png:.1f} PNG exports.")
    for name in ("Berlin_0_256", "maze512-1-0") if "SEARCH_DATA" in os.environ else ():
        search, player = (
            compared(f"{what} on {name}", partial(seconds, f"across({name!r})", work, 1), earlier)
            for what, work in LARGE.items()
        )
        print(f"  The player takes {player / search:.1f} times as long as the search.")
    for name in PAGES:
        compared(f"Run All on {name}", partial(run_all, name), earlier)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        tree = Path(folder).resolve()
        commit = sys.argv[1] if sys.argv[1:] else RELEASE
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
        against(tree)
