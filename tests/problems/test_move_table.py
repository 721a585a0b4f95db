"""A maze's remembered moves are those that its rules give."""

import pickle
from functools import wraps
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
    assert pickle.loads(pickle.dumps(maze)).checked_moves == maze.checked_moves
    for outside in [(-1, 0), (0, -3), (height, 0), (0, width)]:
        with pytest.raises(ValueError, match="outside the maze"):
            maze.successors(outside)


def test_only_so_many_cells_are_remembered(monkeypatch):
    wanted = L.ucs(L.random_maze(41, 41))
    monkeypatch.setattr("lesson_lib.problems.maze.MAX_REMEMBERED", 300)
    maze = L.random_maze(41, 41)
    assert L.ucs(maze) == wanted and 0 < len(maze.checked_moves) <= 300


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


def test_a_students_attribute_is_never_taken_for_checked_moves():
    class Counting(L.Hanoi):
        checked_moves = {}

    assert L.bfs(Counting(2)).steps == 3


def test_a_wrapper_of_successors_sees_each_expansion(monkeypatch):
    own, asked = L.Maze.successors, []
    counting = wraps(own)(lambda maze, cell: asked.append(cell) or own(maze, cell))
    monkeypatch.setattr(L.Maze, "successors", counting)
    assert L.astar(L.lesson_maze()).expanded == len(asked)
