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
from io import BytesIO
from itertools import count
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import networkx as nx
from matplotlib import pyplot
from matplotlib.figure import Figure

import lesson_lib as course
from lesson_lib import Maze, astar, lesson_maze, record, show, ucs
from lesson_lib.drawing.film import SIZE, Panel
from lesson_lib.drawing.looks.maze import Grid
from lesson_lib.drawing.marks import paint_all, pixel_axes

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


def astar_on(folder: Path, name: str) -> None:
    from outside import scenarios

    cases = random.Random(1).sample(scenarios(folder, name), 20)
    maze = Maze.load(folder / "movingai" / f"{name}.map", *cases[0][:2])
    graph: nx.DiGraph[Any] = nx.DiGraph()
    for cell in Grid(maze, SIZE).cells("."):
        graph.add_weighted_edges_from((cell, to, cost) for _, to, cost in maze.successors(cell))
    problems = [maze.between(start, goal) for start, goal, _ in cases]
    for problem, (*_, length) in zip(problems, cases, strict=True):
        assert isclose(astar(problem).cost or 0, length, abs_tol=0.001), problem

    def theirs(problem: Maze) -> None:
        h = problem.h
        nx.astar_path(graph, problem.initial, problem.goal, lambda cell, _: h(cell))

    def on_a_new_maze(problem: Maze) -> None:
        astar(Maze(problem.rows, problem.initial, problem.goal, diagonal=True))

    def on_all(solve: Callable[[Maze], object]) -> None:
        for problem in problems:
            solve(problem)

    works = (partial(on_all, solve) for solve in (astar, theirs, on_a_new_maze))
    warm, networkx, cold = medians(*works, rounds=3)
    report(f"A* on {name}, seconds against networkx", warm, networkx)
    report("  the same on a new Maze each time", cold, networkx)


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


def show_against_pyplot() -> None:
    maze = lesson_maze()
    [panel] = show(astar, maze).film.panels

    def ours() -> None:
        player = show(astar, maze)
        player._repr_mimebundle_()
        player.close()

    def theirs() -> None:
        with_pyplot(panel, -1).savefig(BytesIO())
        pyplot.close()

    report("show until its output is ready, seconds against pyplot", *medians(ours, theirs))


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
    "show": show_against_pyplot,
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
