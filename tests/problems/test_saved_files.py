"""Texts in version 1 of the saved formats. Each must open whole in every later release."""

import pytest

from lesson_lib import GraphProblem, Maze

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("S.~\n#9G\n", (["..~", "#9."], (0, 0), (1, 2))),
        (
            "diagonal: yes\nmud: 1e-07\nstart: 0, 0\ngoal: 1, 1\nWWW\nW1W\n",
            (["WWW", "W1W"], (0, 0), (1, 1), True, 1e-7),
        ),
        ("1234\nS..G\n", (["1234", "...."], (1, 0), (1, 3))),
        ("start: 0, 0\ngoal: 1, 1\n11\n11\n", (["11", "11"], (0, 0), (1, 1))),
        ("mud: 2.5\ngoal: 0, 0\nS\n", (["."], (0, 0), (0, 0), False, 2.5)),
    ],
)
def test_mazes(text, arguments, tmp_path):
    (tmp_path / "maze.txt").write_text(text)
    maze = Maze.load(tmp_path / "maze.txt")
    assert vars(maze) == vars(Maze(*arguments)) and maze.to_text() == text


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        (
            "start: S\ngoal: G\nS - Old Town 2\nS -> A B 1\nOld Town -> G 0.30000000000000004\n",
            {
                "S": {"Old Town": 2, "A B": 1},
                "Old Town": {"S": 2, "G": 0.1 + 0.2},
                "A B": {},
                "G": {},
            },
        ),
        (
            "start = start\ngoal = goal, h\nstates: start, h, goal\nstart -> goal\nh -> start\n",
            {"start": {"goal": 1}, "h": {"start": 1}, "goal": {}},
        ),
        (
            "start: 0\ngoal: 2\nstates: 0, 2, x=1, 1, 0:3\n0 -> 1 0\n0 - 2 9\nx=1 -> 0:3 1\n",
            {"0": {"1": 0, "2": 9}, "2": {"0": 9}, "x=1": {"0:3": 1}, "1": {}, "0:3": {}},
        ),
        (
            "start: S\ngoal: G\nS -> G 1\nOak - Elm 2\n",
            {"S": {"G": 1}, "G": {}, "Oak": {"Elm": 2}, "Elm": {"Oak": 2}},
        ),
    ],
)
def test_graphs(text, costs, tmp_path):
    (tmp_path / "graph.txt").write_text(text)
    problem = GraphProblem.load(tmp_path / "graph.txt")
    assert list(problem.costs.items()) == list(costs.items()) and problem.to_text() == text


def test_a_saved_graph_with_a_doubtful_name_opens_with_a_warning():
    with pytest.warns(UserWarning, match="'Sibu' is similar to 'Sibiu'"):
        problem = GraphProblem.from_text("start: S\ngoal: G\nS -> Sibiu\nSibu -> G\n")
    assert GraphProblem.from_text(problem.to_text()).costs == problem.costs
    assert list(problem.costs) == ["S", "Sibiu", "Sibu", "G"]
