"""A maze may have several goals, of which any will do."""

import random

import networkx as nx
import pytest
from animations import at_step, of_style

import lesson_lib as L


@pytest.mark.parametrize("text", ["#####\n#G.S#\n#.G##", "%%%%%\n%. P%\n% .%%"])
def test_each_marked_cell_is_a_goal(text):
    maze = L.Maze.from_text(text)
    assert maze.goals == frozenset({(1, 1), (2, 2)}) and isinstance(maze.goals, frozenset)
    assert maze.paint((2, 1), "#").with_mud(2).goals == maze.goals
    assert L.Maze.from_text(text, goal=(2, 2)).goals == {(2, 2)}
    with pytest.raises(AttributeError, match="2 goals.*`goals`"):
        _ = maze.goal


@pytest.mark.parametrize("seed", range(20))
def test_the_nearest_goal_is_found_and_all_are_saved(seed):
    rng = random.Random(seed)
    rows = L.random_maze(7, 9, loops=0.4, mud=0.3, seed=seed).rows
    cells = [(r, c) for r, row in enumerate(rows) for c, char in enumerate(row) if char != "#"]
    maze = L.Maze(rows, rng.choice(cells), set(rng.sample(cells, 3)), diagonal=seed % 2 == 1)
    graph = nx.DiGraph()
    graph.add_weighted_edges_from((a, b, cost) for a in cells for _, b, cost in maze.successors(a))
    costs = nx.single_source_dijkstra_path_length(graph, maze.initial)
    assert L.astar(maze).cost == min(costs[goal] for goal in maze.goals)
    for cell in cells:
        assert maze.h(cell) == min(maze.between(cell, goal).h(cell) for goal in maze.goals)
    again = L.Maze.from_text(maze.to_text())
    assert (again.rows, again.initial, again.goals) == (maze.rows, maze.initial, maze.goals)


def test_the_picture_marks_each_goal():
    letters = of_style(at_step(L.draw(L.Maze.from_text("G.S\n.G.\n..G")), 0), "white")
    assert sorted(it.text for it in letters) == ["G", "G", "G", "S"]


def test_the_editor_moves_the_nearest_goal_and_keeps_them_all(run_in_a_cell):
    maze = L.Maze.from_text("G..S..G")
    editor = run_in_a_cell(lambda: L.edit_maze(maze))
    for editor.tool, cell in [("Move G", (0, 5)), ("Move S", (0, 2)), ("Wall", (0, 0))]:
        editor._paint(cell)
    assert editor.maze.to_text() == "G.S..G.\n"
    editor.painting.keep([editor.maze])
    assert run_in_a_cell(lambda: L.edit_maze(maze)).maze.to_text() == "G.S..G.\n"
