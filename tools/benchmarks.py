"""Measures speed and size. A time is only ever compared with another from the same run.

python tools/benchmarks.py                  all of them
python tools/benchmarks.py astar browser    some of them, by name

`astar` reads two Moving AI maps from $SEARCH_DATA/movingai, and `browser` needs Chromium.
"""

import gc
import os
import random
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace
from typing import Any

import networkx as nx
from matplotlib import pyplot
from matplotlib.figure import Figure

import lesson_lib as course
from lesson_lib import LowestF, Maze, astar, record, show, ucs
from lesson_lib.algorithms.meter import seldom_collecting
from lesson_lib.algorithms.search import find_goal
from lesson_lib.drawing.film import Panel
from lesson_lib.drawing.marks import paint_all, pixel_axes
from lesson_lib.problems.maze import DIAGONAL

TOOLS = Path(__file__).resolve().parent
sys.path.append(str(TOOLS.parent / "tests"))  # for `lab` and `outside`

ROOM = Maze(["." * 512] * 512, (0, 0), (511, 511))


def medians(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median seconds of each, taking turns, after one round to warm up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            gc.collect()
            began = perf_counter()
            work()
            taken.append(perf_counter() - began)
    return [median(taken[1:]) for taken in times]


def report(what: str, ours: float, theirs: float) -> None:
    print(f"{what}: {ours:.4g} / {theirs:.4g} = {ours / theirs:.2f}", flush=True)


def with_pyplot(panel: Panel, step: int) -> Figure:
    """The picture of a step alone, with no words or legend, on a new pyplot figure."""
    figure = pyplot.figure(figsize=(panel.size[0] / 72, panel.size[1] / 72), dpi=72)
    axes = pixel_axes(figure, (0, 0), panel.size)
    if panel.backdrop:
        panel.backdrop(axes)
    paint_all(axes, panel.marks(panel.frame(step)))
    return figure


def astar_against_networkx() -> None:
    if "SEARCH_DATA" not in os.environ:
        print("A* is left out: SEARCH_DATA must name the folder that holds movingai/.")
        return
    for name in ("Berlin_0_256", "maze512-1-0"):
        astar_on(Path(os.environ["SEARCH_DATA"]), name)


def graph_of(path: Path) -> "nx.Graph[Any]":
    """A Moving AI map for networkx, built as its users would, with none of our code."""
    graph: nx.Graph[Any] = nx.Graph()
    rows = path.read_text().splitlines()[4:]
    free = {(r, c) for r, row in enumerate(rows) for c, char in enumerate(row) if char == "."}
    for r, c in sorted(free):
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            if {(r + down, c + right), (r + down, c), (r, c + right)} <= free:
                cost = DIAGONAL if down and right else 1
                graph.add_edge((r, c), (r + down, c + right), weight=cost)
    return graph


def astar_on(folder: Path, name: str) -> None:
    from outside import scenarios

    cases = random.Random(1).sample(scenarios(folder, name), 20)
    path = folder / "movingai" / f"{name}.map"
    maze, graph = Maze.load(path, *cases[0][:2]), graph_of(path)
    problems = [maze.between(start, goal) for start, goal, _ in cases]

    def route(graph: "nx.Graph[Any]", problem: Maze) -> Any:
        h = problem.h
        return nx.astar_path(graph, problem.initial, problem.goal, lambda cell, _: h(cell))

    def theirs(graph: "nx.Graph[Any]") -> list[Any]:
        return [route(graph, it) for it in problems]

    def warm(maze: Maze) -> list[Any]:
        return [astar(maze.between(it.initial, it.goal)).cost for it in problems]

    def cold() -> list[Any]:
        return [astar(Maze(it.rows, it.initial, it.goal, diagonal=True)) for it in problems]

    @seldom_collecting
    def unmetered() -> None:
        for it in problems:
            moves = it.checked_moves
            assert moves is not None
            bare: Any = SimpleNamespace(
                initial=it.initial, is_goal=it.is_goal, successors=moves.__getitem__
            )
            find_goal(bare, LowestF(it.h), {})

    for cost, way, (*_, length) in zip(warm(maze), theirs(graph), cases, strict=True):
        assert isclose(cost, length, abs_tol=0.001)
        assert isclose(nx.path_weight(graph, way, "weight"), length, abs_tol=0.001)
    works = partial(theirs, graph), partial(warm, maze), unmetered, cold
    networkx, *ours = medians(*works, rounds=5)
    cases_of_ours = (
        "searched before",
        "searched before, the loop with no meter",
        "a new Maze each time",
    )
    for what, taken in zip(cases_of_ours, ours, strict=True):
        report(f"A* on {name}, {what}, seconds against networkx", taken, networkx)
    from_file = medians(
        lambda: warm(Maze.load(path, *cases[0][:2])), lambda: theirs(graph_of(path)), rounds=3
    )
    report(f"A* on {name}, from the file to the 20 answers", *from_file)


def bare_ucs(problem: Maze) -> float | None:
    arrivals = count()
    frontier = [(0.0, next(arrivals), problem.initial)]
    best, parent = {problem.initial: 0.0}, {}
    while frontier:
        g, _, state = heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return g
        for _, child, cost in problem.successors(state):
            if child not in best or g + cost < best[child]:
                best[child], parent[child] = g + cost, state
                heappush(frontier, (g + cost, next(arrivals), child))
    return None


def ucs_against_a_bare_loop() -> None:
    maze = course.random_maze(300, 300)
    walled_off = maze.paint((299, 299), ".").between((0, 0), (299, 299))
    maze = maze.between(maze.initial, record(ucs, walled_off).order[-1])  # the furthest cell
    assert ucs(maze).cost == bare_ucs(maze)
    times = medians(partial(ucs, maze), partial(bare_ucs, maze), rounds=15)
    report("UCS over a whole maze, seconds against a bare loop", *times)


def growth_of_a_recording() -> None:
    def steps(expansions: int) -> object:
        return record(ucs, ROOM, expansions).steps

    runs, peaks = [partial(steps, 200_000), partial(steps, 20_000)], []
    report("The steps of 10× the expansions, seconds", *medians(*runs, rounds=3))
    for run in runs:
        tracemalloc.start()
        run()
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    report("The steps of 10× the expansions, MB", *peaks)


def what_the_browser_gets() -> None:
    players = {
        "512 × 512": partial(show, ucs, ROOM),
        "Helsinki": partial(course.compare, [ucs, astar], course.helsinki()),
        "an 8-puzzle": partial(show, course.bfs, course.SlidingPuzzle("8 6 7 2 5 4 3 0 1")),
    }
    for name, make in players.items():
        began, size = perf_counter(), len(make().film.packed())
        print(f"A player on {name}: {size / 1e6:.2f} MB, made in {perf_counter() - began:.1f} s")


TO_THE_LIMIT = """
import resource, time
from lesson_lib import *
puzzle, began = SlidingPuzzle("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", range(16)), time.time()
{0}
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # Linux counts in kB
print(f"{0}, to the limit: {{time.time() - began:.0f}} s, {{peak:.0f}} MB")
"""


def the_default_budget() -> None:
    """Each in a new process, which has a peak of its own."""
    for code in ("bfs(puzzle)", "record(bfs, puzzle)", "record(bfs, puzzle).steps"):
        subprocess.run([sys.executable, "-c", TO_THE_LIMIT.format(code)], check=True)


SET_UP = f"""
import sys
sys.path.insert(0, {str(TOOLS)!r})
from benchmarks import pyplot, with_pyplot
from ipywidgets import interact
from lesson_lib import *
[panel] = show(astar, lesson_maze()).film.panels
def redraw(step=0):
    with_pyplot(panel, step)
    pyplot.show()
"""
# Milliseconds from the next key or click until the cell's picture has changed and been painted.
STOPWATCH = """cell => {
    const picture = () =>
        cell.querySelector(".ll-picture")?.innerHTML ?? cell.querySelector("img")?.src;
    const before = picture();
    window.lap = new Promise(done => {
        const start = () => {
            const began = performance.now();
            const look = () => {
                const now = picture();
                if (now && now !== before) setTimeout(() => done(performance.now() - began));
                else requestAnimationFrame(look);
            };
            requestAnimationFrame(look);
            for (const kind of ["keydown", "pointerdown"]) removeEventListener(kind, start, true);
        };
        for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, start, true);
    });
}"""


def lap(tab: Any, cell: Any, act: Callable[[], object]) -> float:
    cell.evaluate(STOPWATCH)
    act()
    taken: float = tab.page.evaluate("lap")
    tab.wait()
    return taken


def response_in_the_browser() -> None:
    from lab import button, chromium, jupyter_lab, point_at

    cells = ["interact(redraw, step=(0, 38));", "show(astar, lesson_maze(), step=0)", "edit_maze()"]
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_lab(folder, browser) as lab,
        lab.open(lab.write(SET_UP, *cells)) as tab,
    ):
        times, forward = [], partial(tab.page.keyboard.press, "ArrowRight")
        for cell in map(tab.cell, cells[:2]):
            cell.scroll_into_view_if_needed()
            cell.locator(".noUi-handle").focus()
            times.append(median(lap(tab, cell, forward) for _ in range(38)))
        editor, clicks = tab.cell("edit_maze()"), []
        for tool in ["Wall", "Erase"] * 8:
            button(editor, tool).click()
            clicks.append(
                lap(tab, editor, partial(tab.page.mouse.click, *point_at(editor, (8, 3))))
            )
    report("Slider to picture, ms against interact", times[1], times[0])
    report("Editor, click to result, ms against interact", median(clicks), times[0])


BENCHMARKS = {
    "budget": the_default_budget,  # first, since a new process inherits its parent's peak
    "astar": astar_against_networkx,
    "ucs": ucs_against_a_bare_loop,
    "growth": growth_of_a_recording,
    "size": what_the_browser_gets,
    "browser": response_in_the_browser,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(BENCHMARKS)}")
    for name, benchmark in BENCHMARKS.items():
        if name in (sys.argv[1:] or BENCHMARKS):
            benchmark()
