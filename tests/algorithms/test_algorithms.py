import gc
import math
import random
import subprocess
import sys
from collections import Counter
from functools import partial

import networkx as nx
import pytest
from graphs import Table, random_problem, tiny

from lesson_lib import (
    Frontier,
    GraphProblem,
    Hanoi,
    Maze,
    Problem,
    Queue,
    SlidingPuzzle,
    Stack,
    UniformTree,
    astar,
    beam,
    bfs,
    depth_limited,
    dfs,
    greedy,
    ida_star,
    iddfs,
    lesson_maze,
    lettered_tree,
    random_maze,
    record,
    romania,
    search,
    state_space,
    ucs,
)
from lesson_lib.algorithms import meter as budgets
from lesson_lib.widgets.experiment import effective_branching

ALL = [bfs, dfs, ucs, greedy, astar, iddfs, ida_star]


@pytest.mark.parametrize(
    ("algorithm", "steps", "cost"),
    [
        (bfs, 25, 37),
        (dfs, 31, 59),
        (ucs, 25, 25),
        (greedy, 31, 59),
        (astar, 25, 25),
        (iddfs, 25, 37),
    ],
)
def test_lesson_maze(algorithm, steps, cost):
    result = algorithm(lesson_maze())
    assert (result.steps, result.cost) == (steps, cost)


def test_known_work_and_routes():
    assert [it(lesson_maze()).expanded for it in (ucs, astar)] == [49, 37]
    assert [it(romania()).cost for it in (greedy, astar)] == [450, 418]
    assert record(dfs, lettered_tree()).order[:6] == list("ABDHIE")
    assert iddfs(UniformTree(10, 5)).generated == 123_450
    assert (len(state_space(Hanoi()).depth), bfs(Hanoi()).steps) == (27, 7)


@pytest.mark.parametrize("seed", range(150))
def test_agrees_with_networkx(seed):
    problem = random_problem(random.Random(seed))
    graph, [goal] = problem.graph, problem.goals
    if not nx.has_path(graph, 0, goal):
        assert {it(problem).status for it in ALL} == {"no solution"}
        return
    for algorithm in ALL:
        result = algorithm(problem)
        assert (result.path[0], result.path[-1]) == (0, goal)
        assert result.cost == nx.path_weight(graph, result.path, "weight")
    cheapest = nx.shortest_path_length(graph, 0, goal, "weight")
    assert {it(problem).cost for it in (ucs, astar, ida_star)} == {cheapest}
    assert {it(problem).steps for it in (bfs, iddfs)} == {nx.shortest_path_length(graph, 0, goal)}
    assert astar(problem, h_weight=2).cost <= 2 * cheapest
    preorder = list(nx.dfs_preorder_nodes(graph, 0))
    assert record(dfs, problem).order == preorder[: preorder.index(goal)]
    true = nx.shortest_path_length(graph, target=goal, weight="weight")
    space = state_space(problem)
    assert space.true_costs() == {n: true[n] for n in space.depth if n in true}


@pytest.mark.parametrize(
    ("algorithm", "edges", "h", "path", "cost"),
    [
        (ucs, "SA2 SB7 AB3 BG4 SG10", None, "SABG", 9),
        (astar, "SA2 SB7 AB3 BG4 SG10", None, "SABG", 9),
        (ucs, "SA1 SG8 AG2", None, "SAG", 3),
        (astar, "SA1 SB4 AB1 BG5", {"A": 5}, "SABG", 7),
        (astar, "SA2 AG2 SG5", {"A": 9}, "SG", 5),
        (iddfs, "SA1 AB1 SB1 BC1 CG1", None, "SBCG", 3),
        (ucs, "SA0 AS0 AG0 SG1", None, "SAG", 0),
    ],
)
def test_small_traps_recorded_or_not(algorithm, edges, h, path, cost):
    result = algorithm(tiny(edges, h))
    assert (result.path, result.cost) == (list(path), cost)
    assert record(algorithm, tiny(edges, h)).result == result


@pytest.mark.parametrize("algorithm", ALL)
def test_edge_cases(algorithm):
    assert algorithm(tiny("SA1 AB1 BS1")).status == "no solution"
    moves = {"s": [(0, 1), ("a", 1), ((1, 2), 1), (None, 1)], None: [("g", 1)]}
    assert algorithm(Table(moves, "s", "g")).path == ["s", None, "g"]
    there = algorithm(tiny("SA1", goal="S"))
    assert (there.path, there.cost, there.expanded) == (["S"], 0, 0)
    stopped = algorithm(lesson_maze(), max_expanded=5)
    assert (stopped.status, stopped.expanded, stopped.path) == ("limit reached", 5, None)
    assert "max_expanded=" in repr(stopped)


def test_pruning_is_a_cutoff_and_no_proof():
    assert depth_limited(lesson_maze(), 24).status == "cutoff"
    assert beam(tiny("SA1 SB2 BG1"), 1).status == "cutoff"
    assert beam(tiny("SA1 SB2 BG1"), 2).cost == 3


def test_long_corridor():
    corridor = Maze.from_text("S" + "." * 4998 + "G")
    assert dfs(corridor).steps == depth_limited(corridor, 5000).steps == 4999


def test_ties_on_open_grids():
    result = astar(Maze(["." * 30] * 30, (0, 0), (29, 29)))
    assert (result.cost, result.expanded) == (58, 58)
    slanted = astar(Maze(["." * 6] * 4, (0, 0), (3, 5), diagonal=True))
    assert (slanted.cost, slanted.expanded) == (pytest.approx(2 + 3 * math.sqrt(2)), 5)


def test_rounding_is_no_cheaper_way():
    moves = {"S": [("A", 0.1), ("B", 0.3)], "A": [("C", 0.2)], "B": [("C", 0)], "C": [("G", 9)]}
    trace = record(partial(astar, h={"B": 5}), Table(moves, "S", "G"))
    assert trace.order == list("SACB")


def test_a_frontier_of_ones_own():
    class LastInAlphabet(Frontier):
        def __init__(self):
            self.nodes = []

        def add(self, nodes):
            self.nodes = sorted(self.nodes + nodes, key=lambda node: node.state)

        def pop(self):
            return self.nodes.pop()

        def __len__(self):
            return len(self.nodes)

    trace = record(lambda problem: search(problem, LastInAlphabet()), lettered_tree("M"))
    assert trace.order == list("ACGONF")


def test_tree_search():
    loop = tiny("SA1 AS1 AG1")
    assert search(loop, Stack(), remember=False, max_expanded=50).status == "limit reached"
    assert search(loop, Queue(), remember=False).steps == 2


def test_the_budget_also_watches_memory(monkeypatch):
    monkeypatch.setattr(budgets, "MAX_MEMORY", -(10**12))
    result = bfs(UniformTree(2, 50))
    assert (
        result.status == "limit reached" and result.expanded < 50_000 and "memory" in repr(result)
    )


@pytest.mark.slow
def test_eight_puzzle():
    hardest = SlidingPuzzle("8 6 7 2 5 4 3 0 1")
    assert bfs(hardest).steps == astar(hardest).steps == 31
    near = SlidingPuzzle([1, 2, 3, 4, 5, 6, 0, 7, 8])
    assert near.misplaced(near.initial) == near.manhattan(near.initial) == 2
    swapped = SlidingPuzzle([2, 1, 3, 4, 5, 6, 7, 8, 0])
    result = bfs(swapped)
    assert (swapped.solvable, result.status, result.expanded) == (False, "no solution", 181_440)


@pytest.mark.parametrize("side", [2, 3, 4, 5])
def test_parity_for_any_width_and_goal(side):
    rng = random.Random(side)
    for _ in range(30):
        goal = board = tuple(rng.sample(range(side * side), side * side))
        puzzle = SlidingPuzzle(goal, goal)
        for _ in range(rng.randrange(40)):
            board = puzzle.result(board, rng.choice(puzzle.actions(board)))
        assert SlidingPuzzle(board, goal).solvable
        assert not SlidingPuzzle([{1: 2, 2: 1}.get(tile, tile) for tile in board], goal).solvable


@pytest.mark.parametrize("cost", [-1, math.nan, "far"])
def test_bad_costs_name_the_edge(cost):
    with pytest.raises(ValueError, match="from 'S' to 'G'.*0 or more"):
        GraphProblem(nx.DiGraph([("S", "G", {"weight": cost})]), "S", "G")
    with pytest.raises(ValueError, match="from 'S' to 'G'.*0 or more"):
        ucs(Table({"S": [("G", cost)]}, "S", "G"))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: bfs(Table({}, [1], 0)), r"\[1\] is not hashable.*tuple"),
        (lambda: bfs(Table({0: [([1], 1)]}, 0, 2)), r"\[1\] is not hashable"),
        (lambda: Maze(["#."], (0, 0), (0, 1)), r"start \(0, 0\) is on a wall"),
        (lambda: Maze([".."], (0, 0), (0, 2)), "outside the maze"),
        (lambda: romania(goal="Bukarest"), "Did you mean 'Bucharest'"),
        (lambda: astar(lesson_maze), r"lesson_maze\(\)"),
        (lambda: bfs(Problem()), "no `initial`"),
        (lambda: SlidingPuzzle([1, 1, 2, 0]), r"is missing \[3\]"),
        (lambda: record(bfs(romania()), romania()), "without calling it"),
    ],
)
def test_errors_say_what_to_change(attempt, message):
    with pytest.raises((TypeError, ValueError), match=message):
        attempt()


def test_successors_alone_gives_actions_result_and_cost():
    problem = Table({"S": [("G", 4)]}, "S", "G")
    assert (problem.actions("S"), problem.result("S", "G"), problem.cost("S", "G")) == (
        ["G"],
        "G",
        4,
    )


def test_each_answer_fits_its_own_maze():
    maze = Maze.from_text("S.G\n...")
    assert (astar(maze).cost, astar(maze.paint((0, 1), "#")).cost, astar(maze).cost) == (2, 4, 2)
    cheap = lesson_maze().with_mud(0.1)
    assert astar(cheap).cost == pytest.approx(ucs(cheap).cost)


@pytest.mark.parametrize("seed", range(10))
def test_random_mazes_are_connected_with_loops_and_mud(seed):
    maze = random_maze(15 + seed, 20, loops=0.3, seed=seed)
    assert maze.rows == random_maze(15 + seed, 20, loops=0.3, seed=seed).rows
    cells, space = Counter("".join(maze.rows)), state_space(maze)
    assert len(space.depth) == cells["."] + cells["~"] and cells["~"]
    assert sum(map(len, space.costs.values())) / 2 >= len(space.depth)


def test_effective_branching():
    assert effective_branching(52, 5) == pytest.approx(1.92, abs=0.005)  # Russell and Norvig's
    assert effective_branching(14, 3) == pytest.approx(2)


def test_solving_loads_no_drawing():
    code = (
        "import sys, lesson_lib as L; L.record(L.astar, L.romania()).table(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lesson_lib" in loaded and not {"matplotlib", "ipywidgets"} & set(loaded)


def test_a_search_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    with pytest.raises(ZeroDivisionError):
        astar(romania(), h=lambda city: 1 / (city == "Arad"))
    assert gc.get_threshold() == before
