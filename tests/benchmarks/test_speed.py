"""pytest tests/benchmarks -s      Each prints its ratio; only a wrong answer fails."""

import random
import subprocess
import sys
import tracemalloc
from heapq import heappop, heappush
from io import BytesIO
from itertools import count

import networkx as nx
import pytest
from matplotlib import pyplot
from outside import scenarios
from timing import medians, report, with_pyplot

from lesson_lib import (
    Maze,
    SlidingPuzzle,
    astar,
    bfs,
    compare,
    helsinki,
    lesson_maze,
    random_maze,
    record,
    show,
    ucs,
)


@pytest.mark.parametrize("name", ["Berlin_0_256", "maze512-1-0"])
def test_astar_against_networkx(shared, name):
    cases = random.Random(1).sample(scenarios(shared, name), 20)
    maze = Maze.load(shared / "movingai" / f"{name}.map", *cases[0][:2])
    graph = nx.DiGraph()
    for cell in (
        (r, c) for r, row in enumerate(maze.rows) for c, it in enumerate(row) if it != "#"
    ):
        graph.add_weighted_edges_from((cell, to, cost) for _, to, cost in maze.successors(cell))
    problems = [maze.between(start, goal) for start, goal, _ in cases]

    def ours():
        costs = [astar(problem).cost for problem in problems]
        assert costs == pytest.approx([length for *_, length in cases], abs=0.001)

    def theirs():
        for it in problems:
            nx.astar_path(graph, it.initial, it.goal, lambda cell, _, h=it.h: h(cell))

    def cold():
        for it in problems:
            astar(Maze(it.rows, it.initial, it.goal, diagonal=True))

    warm, networkx, fresh = medians(ours, theirs, cold, rounds=3)
    report(f"A* on {name}", warm, networkx, 1.0)
    report("  the same on a new Maze each time", fresh, networkx, 1.0)


def bare_ucs(problem):
    arrivals = count()
    frontier = [(0, next(arrivals), problem.initial)]
    best, parent = {problem.initial: 0}, {}
    while frontier:
        g, _, state = heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            path = [state]
            while path[-1] in parent:
                path.append(parent[path[-1]])
            return g
        for _, child, cost in problem.successors(state):
            if child not in best or g + cost < best[child]:
                best[child], parent[child] = g + cost, state
                heappush(frontier, (g + cost, next(arrivals), child))


def test_ucs_against_a_bare_loop():
    maze = random_maze(300, 300)
    maze = maze.between(
        maze.initial, record(ucs, maze.paint((299, 299), ".").between((0, 0), (299, 299))).order[-1]
    )
    assert ucs(maze).cost == bare_ucs(maze)
    report(
        "UCS over a whole maze", *medians(lambda: ucs(maze), lambda: bare_ucs(maze), rounds=15), 1.5
    )


def test_show_against_pyplot():
    maze = lesson_maze()
    [panel] = show(astar, maze).film.panels

    def ours():
        player = show(astar, maze)
        assert "image/png" in player._repr_mimebundle_()[0]
        player.close()

    def theirs():
        with_pyplot(panel, -1).savefig(BytesIO())
        pyplot.close()

    report("show, from the call to the first picture", *medians(ours, theirs), 3)


def test_recording_grows_linearly():
    room = Maze(["." * 512] * 512, (0, 0), (511, 511))
    runs = [lambda n=n: record(ucs, room, n) for n in (200_000, 20_000)]
    report("Recording 10× the expansions, time", *medians(*runs, rounds=3), 12)
    peaks = []
    for run in runs:
        tracemalloc.start()
        assert run().result.status == "limit reached"
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    report("Recording 10× the expansions, MB", *peaks, 12)


def test_what_the_browser_gets():
    room = Maze(["." * 512] * 512, (0, 0), (511, 511))
    players = {
        "512 × 512": lambda: show(ucs, room),
        "Helsinki": lambda: compare([ucs, astar], helsinki()),
        "8-puzzle": lambda: show(bfs, SlidingPuzzle("8 6 7 2 5 4 3 0 1")),
    }
    for name, make in players.items():
        sizes = []
        [seconds] = medians(
            lambda make=make, sizes=sizes: sizes.append(len(make().film.packed())), rounds=1
        )
        report(f"Player on {name}, made in {seconds:.1f} s, MB against 5", sizes[0] / 1e6, 5, 1)


def test_the_default_budget():
    code = """
import time, psutil, threading, lesson_lib as L
peak, began = [0], time.perf_counter()
def watch():
    while True:
        peak[0] = max(peak[0], psutil.Process().memory_info().rss); time.sleep(0.05)
threading.Thread(target=watch, daemon=True).start()
result = L.bfs(L.SlidingPuzzle("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", range(16)))
print(result.status, time.perf_counter() - began, peak[0] / 1e6, sep=",")"""
    status, seconds, peak = subprocess.check_output([sys.executable, "-c", code], text=True).split(
        ","
    )
    assert status == "limit reached"
    report("BFS on a 15-puzzle, seconds against 30", float(seconds), 30, 1)
    report("BFS on a 15-puzzle, MB against 1000", float(peak), 1000, 1)
