"""A maze's remembered moves are those that its rules give."""

import pickle
from itertools import product
from random import Random

import pytest

import lesson_lib as L


@pytest.mark.parametrize("seed", range(20))
def test_a_mazes_remembered_moves_follow_its_rules(seed):
    rng = Random(seed)
    height, width = rng.randint(1, 9), rng.randint(1, 9)
    rows = ["".join(rng.choices("....##~W3", k=width)) for _ in range(height)]
    maze = L.Maze(["." + rows[0][1:], *rows[1:]], (0, 0), (0, 0), seed % 2, mud=2.5)
    cells = list(product(range(height), range(width)))
    for cell in rng.sample(cells, len(cells)) * 2:
        assert list(maze.successors(cell)) == list(L.Problem.successors(maze, cell))
    assert pickle.loads(pickle.dumps(maze))._move_table == maze._move_table
    for outside in [(-1, 0), (0, -3), (height, 0), (0, width)]:
        with pytest.raises(ValueError, match="outside the maze"):
            maze.successors(outside)


def test_only_so_many_cells_are_remembered(monkeypatch):
    wanted = L.ucs(L.random_maze(41, 41))
    monkeypatch.setattr("lesson_lib.problems.maze.MAX_REMEMBERED", 300)
    maze = L.random_maze(41, 41)
    assert L.ucs(maze) == wanted and 0 < len(maze._move_table) <= 300


def test_a_change_to_one_maze_leaves_the_moves_that_it_shared():
    maze = L.Maze.from_text("S~.~G")
    other = maze.between(maze.initial, maze.goal)
    maze.mud = 2
    assert (L.ucs(other).cost, L.ucs(maze).cost) == (12, 6)


def test_rules_that_are_patched_into_the_class_are_obeyed_and_checked(monkeypatch):
    monkeypatch.setattr(L.Maze, "cost", lambda maze, cell, action: 3 - cell[1])
    assert L.ucs(L.Maze.from_text("S...G")).cost == 3 + 2 + 1 + 0
    with pytest.raises(ValueError, match="costs -1"):
        L.ucs(L.Maze.from_text("S....G"))
