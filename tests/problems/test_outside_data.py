"""Known answers, from files that are not part of the project."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from outside import rows, scenarios

from lesson_lib import (
    GraphProblem,
    Maze,
    SlidingPuzzle,
    astar,
    bfs,
    ida_star,
    puzzle_experiment,
    show,
    state_space,
    ucs,
)


@pytest.mark.parametrize(
    ("name", "sample"), [("arena", 0), ("den312d", 0), ("Berlin_0_256", 40), ("maze512-1-0", 8)]
)
@pytest.mark.slow
def test_moving_ai(shared, name, sample):
    cases = scenarios(shared, name)
    maze = Maze.load(shared / "movingai" / f"{name}.map", *cases[0][:2])
    for start, goal, length in random.Random(0).sample(cases, sample) if sample else cases:
        assert astar(maze.between(start, goal)).cost == pytest.approx(length, abs=0.001)


def test_a_scenario_plays(shared):
    start, goal, length = scenarios(shared, "den312d")[-1]
    animation = show(astar, Maze.load(shared / "movingai" / "den312d.map", start, goal)).animation
    assert f"costs {length:.2f}".rstrip("0") in animation.panels[0].captions[-1].sentence
    assert animation.steps > 100


@pytest.mark.parametrize(
    ("name", "moves"),
    [("tinyMaze.lay", 8), ("mediumMaze.lay", 68), ("maze1.txt", 10), ("maze2.txt", 30)],
)
def test_mazes(shared, name, moves):
    path = shared / "mazes" / name
    assert bfs(Maze.load(path)).steps == astar(Maze.load(path)).steps == moves


def test_roads(shared):
    for row in rows(shared, "roads/answers.csv"):
        problem = GraphProblem.load(shared / "roads" / row["file"], row["source"], row["target"])
        if row["fewest_edges"].isdigit():
            assert bfs(problem).steps == int(row["fewest_edges"])
            assert astar(problem).cost == pytest.approx(float(row["length_m"]), abs=0.001)
            assert astar(problem).expanded <= ucs(problem).expanded
        else:
            assert astar(problem).status == "no solution"


@pytest.mark.slow
def test_fifteen_puzzles(shared):
    for row in rows(shared, "tables/korf_15puzzle.csv"):
        puzzle = SlidingPuzzle(row["tiles"], goal=range(16))
        result = ida_star(puzzle)
        assert puzzle.h(puzzle.initial) == int(row["manhattan"])
        assert result.steps == int(row["optimal_length"])
        assert result.peak_stored < 4 * result.steps


@pytest.mark.slow
def test_states_at_each_depth(shared):
    table = rows(shared, "tables/8puzzle_states_per_depth.csv")
    found = Counter(state_space(SlidingPuzzle([*range(1, 9), 0])).depth.values())
    assert found == {int(row["depth"]): int(row["states"]) for row in table}


@pytest.mark.slow
def test_the_experiment_follows_russell_and_norvig(shared):
    """They break ties their own way, and their BFS tests early, which saves up to a level."""
    means = puzzle_experiment([6, 8, 10, 12, 14]).means
    for row, deeper in pairwise(rows(shared, "tables/aima4_8puzzle.csv")[:6]):
        depth = int(row["depth"])
        breadth = means["BFS"][depth].generated
        assert int(row["bfs_generated"]) < breadth < int(deeper["bfs_generated"])
        for title, h in {"A*, misplaced": "misplaced", "A*, Manhattan": "manhattan"}.items():
            ours = means[title][depth]
            assert 0.5 < ours.generated / int(row[f"astar_{h}_generated"]) < 2
            assert ours.branching == pytest.approx(float(row[f"{h}_ebf"]), rel=0.12)
