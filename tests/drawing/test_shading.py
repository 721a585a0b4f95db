"""The expanded area of a maze is filled, and its shades show the order of the search."""

import networkx as nx
import pytest
from animations import at_step, map_of, of_style, sentences, shades_in

from lesson_lib import (
    Maze,
    Problem,
    astar,
    bfs,
    compare,
    draw,
    export,
    ida_star,
    iddfs,
    lesson_maze,
    predict,
    record,
    show,
    show_path,
    ucs,
)
from lesson_lib.drawing.marks import Picture, Squares, Text
from lesson_lib.drawing.palette import RAMPS
from lesson_lib.drawing.panels import SIZE
from lesson_lib.drawing.renderers import grid_of

darkness = RAMPS["expanded"].index


def room(height, width):
    """A wall stands between the start and the goal."""
    rows = ["." * width] + ["." * (width // 2) + "#" + "." * (width - width // 2 - 1)] * (
        height - 1
    )
    return Maze(rows, (height - 2, 2), (height - 2, width - 3))


@pytest.mark.parametrize("shape", [(6, 9), (16, 30), (50, 90)])
def test_each_expanded_cell_is_filled_whole_at_every_size(shape):
    maze = room(*shape)
    layout, player = map_of(maze, grid_of(maze, 3)[1]), compare([bfs, ucs, astar], maze)
    for algorithm, panel in zip([bfs, ucs, astar], player.animation.panels, strict=True):
        marks = panel.marks(panel.frame(-1))
        assert shades_in(marks).keys() == set(map(layout.place, record(algorithm, maze).order))
        filled = (it for it in marks if isinstance(it, Squares) and "expanded" in it.style)
        assert all(layout.side - 1 <= it.side <= layout.side for it in filled)


@pytest.mark.parametrize("algorithm", [bfs, astar])
def test_a_level_or_a_contour_has_one_shade_and_a_later_one_is_darker(algorithm):
    maze = room(11, 20)
    grid = nx.grid_2d_graph(11, 20)
    grid.remove_nodes_from((row, 10) for row in range(1, 11))
    g = nx.single_source_shortest_path_length(grid, maze.initial)
    shades, layout = shades_in(at_step(show(algorithm, maze), -1)), map_of(maze, SIZE)
    pairs = {
        (g[cell] + maze.h(cell) * (algorithm is astar), darkness(shades[layout.place(cell)]))
        for cell in record(algorithm, maze).order
    }
    levels, darknesses = zip(*sorted(pairs), strict=True)
    assert len(set(levels)) == len(levels) and list(darknesses) == sorted(darknesses)
    assert len(set(darknesses)) >= 7


def test_mud_shows_around_a_filled_cell():
    maze = Maze.from_text("S~.G")
    layout, marks = map_of(maze, SIZE), at_step(show(bfs, maze), -1)
    sides = {it.centres[0]: it.side for it in marks if isinstance(it, Squares)}
    assert sides[layout.place((0, 1))] < 0.75 * sides[layout.place((0, 2))]


@pytest.mark.parametrize("maze", [lesson_maze(), room(5, 7)])
def test_each_cell_in_the_frontier_of_ida_star_has_its_f(maze):
    player = show(ida_star, maze, max_expanded=150)
    for step in range(player.animation.steps):
        marks = at_step(player, step)
        numbered = {it.at for it in marks if isinstance(it, Text)}
        assert {it.at for it in of_style(marks, "frontier")} <= numbered


class Dots(Problem):
    """Collect every goal of the maze."""

    def __init__(self, text="G..#.\n.#S..\nG...G"):
        self.maze = Maze.from_text(text)
        self.initial = self.maze.initial, self.maze.goals

    def successors(self, state):
        for action, cell, cost in self.maze.successors(state[0]):
            yield action, (cell, state[1] - {cell}), cost

    def is_goal(self, state):
        return not state[1]

    def cell(self, state):
        return state[0]

    def dots(self, state):
        return state[1]


def dots_in(marks, problem):
    layout = map_of(problem.maze, SIZE)
    return {layout.cell_at(*it.at) for it in of_style(marks, "dot")}


@pytest.mark.parametrize("algorithm", [bfs, ucs, iddfs])
def test_a_problem_with_a_maze_is_drawn_on_it_with_the_current_dots(algorithm):
    problem = Dots() if algorithm is not iddfs else Dots("G.S.G")
    player, layout = show(algorithm, problem), map_of(problem.maze, SIZE)
    assert isinstance(player.animation.panels[0].background.marks[0], Picture)
    for step, (cell, dots) in enumerate(record(algorithm, problem).taken, start=1):
        marks = at_step(player, step)
        assert [it.at for it in of_style(marks, "current")] == [layout.place(cell)]
        assert dots_in(marks, problem) == dots
    assert not any("frozenset" in it for it in sentences(player))


def test_a_cell_with_more_expanded_states_is_darker():
    problem, counts = Dots(), {}
    for cell, _ in set(record(bfs, problem).order):
        counts[cell] = counts.get(cell, 0) + 1
    shades, layout = shades_in(at_step(show(bfs, problem), -1)), map_of(problem.maze, SIZE)
    pairs = sorted({(count, darkness(shades[layout.place(it)])) for it, count in counts.items()})
    assert len(shades) == len(counts) and len(pairs) == len(set(counts.values())) > 2
    assert [shade for _, shade in pairs] == sorted({shade for _, shade in pairs})


def test_the_dots_vanish_along_a_path():
    problem = Dots()
    path = bfs(problem).path
    player = show_path(problem, path)
    assert [dots_in(at_step(player, i), problem) for i in range(len(path))] == [
        it[1] for it in path
    ]
    assert dots_in(at_step(draw(problem, path), 0), problem) == problem.maze.goals


def test_every_kind_of_picture_serves_such_a_problem(tmp_path):
    problem = Dots()
    assert predict(bfs, problem).questions and show(bfs, problem, tree=True).animation.steps > 9
    assert "no path or value" in draw(problem, values=problem.h).note
    export(compare([bfs, ucs], problem), tmp_path / "run.png")


def test_without_dots_it_has_the_goals_of_its_maze_and_a_label_is_kept():
    plain = type("Plain", (Dots,), {"dots": None})()
    marks = at_step(show(bfs, plain), 1)
    assert [it.text for it in of_style(marks, "white")] == [*"SGGG"]
    assert sentences(show(bfs, plain))[1].startswith("(1, 2) […] is next")
    named = type("Named", (Dots,), {"label": lambda self, state: f"at {state[0]}"})()
    assert sentences(show(bfs, named))[1].startswith("at (1, 2) is next")


@pytest.mark.parametrize(
    ("name", "method", "note"),
    [
        ("cell", lambda self, state: state, "must return a (row, column)"),
        ("cell", lambda self, state: state[0][::-1], "inside the maze"),
        ("cell", lambda self, state: 1 / 0, "fails with ZeroDivisionError"),
        ("dots", lambda self, state: len(state[1]), "must return a collection of cells"),
        ("cell", lambda self, state: (0, 3), "(0, 3), which is a wall"),
        ("dots", {(0, 0)}, "is not a method"),
        ("dots", lambda self, state: (0, 0), "must return a collection of cells"),
        ("dots", lambda self, state: [(9, 9)], "inside the maze"),
    ],
)
def test_a_cell_or_dots_that_is_wrong_is_noted(name, method, note):
    player = show(bfs, type("Odd", (Dots,), {name: method})())
    assert note in player.animation.note and "costs 9" in sentences(player)[-1]
    assert name == "cell" or "dot" not in sentences(player)[-1]


@pytest.mark.parametrize(
    ("shape", "searches", "columns"), [((9, 14), 4, 2), ((5, 60), 3, 1), ((40, 9), 4, 4)]
)
def test_a_comparison_is_arranged_to_suit_its_maze(shape, searches, columns):
    assert compare([bfs] * searches, room(*shape)).animation.columns == columns


@pytest.mark.slow
def test_a_long_run_on_a_maze_stays_small_and_its_sentences_short():
    rows = ["G" + "." * 28 + "G", *["." * 30] * 5, "..G....G......S.......G...G..."]
    player = show(ucs, Dots("\n".join([*rows, *["." * 30] * 6, rows[0]])), max_expanded=15_000)
    assert len(player.animation.packed()) < 2_000_000 and player.animation.steps < 500
    assert max(map(len, sentences(player))) < 220
