"""Natural slips and unusual problems: each works, or gets a message that names the cause."""

import networkx as nx
import numpy as np
import pytest

from lesson_lib import (
    Curve,
    GraphProblem,
    Hanoi,
    Maze,
    Problem,
    Queens,
    Queue,
    UniformTree,
    anneal,
    astar,
    beam,
    bfs,
    check,
    check_heuristic,
    depth_limited,
    dfs,
    draw,
    draw_tree,
    lesson_maze,
    path_to,
    record,
    romania,
    search,
    show,
    show_path,
    tune,
    ucs,
)
from lesson_lib.practice import Order


def counting(**parts):
    """A problem that counts from 1 to 3, with some of its parts replaced."""
    whole = {
        "initial": 1,
        "actions": lambda self, state: ["+1"],
        "result": lambda self, state, action: state + 1,
        "is_goal": lambda self, state: state == 3,
    }
    return type("Counting", (Problem,), whole | parts)()


def used_queue():
    search(romania(), queue := Queue())
    return queue


def roads(name):
    edges = [("S", "G", 10), ("S", "A", 1), ("A", "G", 1)]
    return nx.Graph([(a, b, {name: cost}) for a, b, cost in edges])


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: astar(counting(h=lambda self, state: None)), r"h\(1\) gave None. Is a return"),
        (lambda: bfs(counting(actions=lambda self, state: None)), r"actions\(1\) gave None"),
        (lambda: bfs(counting(successors=lambda self, state: None)), r"successors\(1\) gave None"),
        (lambda: astar(counting(h=4)), "Give your own h another name"),
        (lambda: astar(romania(), h={"Fagarash": 9}), "Did you mean 'Fagaras'"),
        (lambda: show(bfs, counting(label=lambda self, state: state)), "must return text"),
        (lambda: draw(Hanoi(3), [(1, 1, 1), (9, 9, 9)]), "is not a state"),
        (lambda: romania().actions(("Arad", 1)), "is not a node"),
        (lambda: lesson_maze().cost((0, 0), "→"), "is not allowed"),
        (lambda: search(romania(), used_queue()), r"new, empty frontier.*Queue\(\)"),
        (lambda: search(romania(), Queue), r"Queue\(\)"),
        (lambda: setattr(lesson_maze(), "mud", -2), "mud"),
        (lambda: draw_tree(counting(), 31), "over 30 levels"),
        (lambda: show(lambda it: anneal(it, steps=1), Queens(2001)), "to draw is 2001"),
        (lambda: Maze(["S.", ".G"], (0, 0), (1, 1)), "Maze.from_text"),
        (lambda: Maze(["..", "."], (0, 0), (0, 1)), "one length"),
        (lambda: Maze.from_text("S #\n      # ##\n      G #"), "after the opening quotes"),
        (lambda: path_to("A", {"A": "S", "S": "A"}), "form a cycle"),
        (lambda: draw(romania(), ["Arad", "Sibu"]), "Did you mean 'Sibiu'"),
        (lambda: tune(lambda it=ucs: show(it, romania()), it=[bfs]), "ucs, is not among"),
        (lambda: check(Order(depth_limited, romania()), "Arad"), "own algorithm fails"),
    ],
)
def test_the_cause_is_named(attempt, words):
    with pytest.raises((TypeError, ValueError, AttributeError), match=words):
        attempt()


def test_costs_that_go_unused_get_a_warning():
    with pytest.warns(UserWarning, match="Pass weight='cost'"):
        assert bfs(GraphProblem(roads("cost"), "S", "G")).path == ["S", "G"]


@pytest.mark.parametrize(
    ("name", "value", "cost"), [("mud", 2, 3), ("diagonal", True, 2**0.5), ("rows", [".."] * 2, 2)]
)
def test_a_maze_that_is_changed_after_a_search_is_searched_as_it_now_is(name, value, cost):
    maze = Maze.from_text("S~\n~G")
    twin = maze.between(maze.initial, maze.goal)
    assert ucs(maze).cost == 6
    setattr(maze, name, value)
    assert astar(maze).cost == pytest.approx(cost)
    assert ucs(twin).cost == 6


def test_limits_of_pictures_do_not_stop_other_work():
    assert bfs(counting(label=lambda self, state: state)).path == [1, 2, 3]
    assert anneal(Queens(3000), steps=1).status == "finished"
    assert "2 nodes" in draw_tree(GraphProblem.from_text("S G 1"), 10**9).summary


@pytest.mark.filterwarnings("error")
def test_a_maze_may_begin_on_the_line_of_its_quotes():
    maze = Maze.from_text("""S #
                             # #
                             G #""")
    assert maze.rows == ("..#", "#.#", "..#")
    assert Maze.from_text("S  \n # \n  G").rows == ("...", ".#.", "...")


def test_spaces_between_costs_are_not_cells():
    assert ucs(Maze.from_text("S 9 9\n9 9 9\n9 9 G")).cost == 28


def test_graphml_costs_under_a_usual_name(tmp_path):
    nx.write_graphml(roads("Distance"), tmp_path / "roads.graphml")
    assert ucs(GraphProblem.load(tmp_path / "roads.graphml", "S", "G")).cost == 2
    assert ucs(GraphProblem(roads("cost"), "S", "G", weight=None)).cost == 1


def test_a_table_of_h_may_have_more_states_but_no_misspelt_one():
    assert astar(GraphProblem.from_text("S G 2"), h={"S": 1, "G": 0, "X": 5}).cost == 2
    assert "Did you mean 'Arad'" in check_heuristic(romania(), {"arad": 9}).message


def test_menu_options_that_print_alike_stay_apart():
    mazes = [lesson_maze(), lesson_maze().with_mud(2)]
    tuner = tune(lambda maze=mazes[1]: draw(maze), maze=mazes)
    assert tuner.widget and list(tuner.knobs["maze"].options.values()) == mazes


def test_numpy_integers_are_whole_numbers():
    three = np.int64(3)
    assert depth_limited(romania(), three).steps == beam(romania(), three).steps - 1 == 3
    assert bfs(romania(), max_expanded=three).expanded == 3


def test_any_label_can_be_shown():
    assert "2 steps" in repr(show(bfs, counting(label=staticmethod(hex))))
    assert "limit reached" in repr(show(dfs, counting(initial=10**5000), max_expanded=3))


def test_a_maze_with_richer_states_is_shown_as_a_tree():
    class Keys(Maze):
        def __init__(self):
            super().__init__(["..."], (0, 1), (0, 2))
            self.initial = (0, 1, False)

        def successors(self, state):
            for action in Maze.actions(self, state[:2]):
                cell = Maze.result(self, state[:2], action)
                yield action, (*cell, state[2] or cell == (0, 0)), 1

        def is_goal(self, state):
            return state == (0, 2, True)

    assert "3 steps" in repr(show(bfs, Keys()))


def test_the_problem_may_be_asked_with_keywords():
    def asks(problem):
        return ["Arad", problem.result(state="Arad", action="Sibiu")]

    assert record(asks, romania(goal="Sibiu")).result.cost == 140


def test_a_target_that_is_no_number_is_the_students_own():
    curve = Curve([1, 2])
    curve.target = "cat"
    assert anneal(curve, steps=20).state == 1


def test_a_result_is_replayed_with_its_own_actions():
    problem = counting(successors=lambda self, state: [("walk", 3, 10), ("bus", 3, 2)])
    [panel] = show_path(problem, bfs(problem)).animation.panels
    assert panel.captions[-1].sentence.startswith("The action walk leads to 3, and costs 10.")


def test_draw_takes_a_result_and_says_what_it_leaves_out():
    maze = lesson_maze()
    [given], [expected] = draw(maze, bfs(maze)).panels, draw(maze, bfs(maze).path).panels
    assert given.marks(0) == expected.marks(0) != draw(maze).panels[0].marks(0)
    assert "8 nodes" in repr(draw(UniformTree(7, 3)))
    assert "no path or value" in draw(Hanoi(4), bfs(Hanoi(4))).note


def test_a_control_shows_the_value_that_was_used():
    tuner = tune(
        lambda start, algorithm=dfs, weight=1.5: show(algorithm, lesson_maze()),
        start=[(0, 0), (1, 1)],
        algorithm=(bfs, dfs),
        weight=(0, 3),
    )
    assert tuner.widget and tuner.values == {"start": (0, 0), "algorithm": dfs, "weight": 1.5}
    assert {name: knob.value for name, knob in tuner.knobs.items()} == tuner.values


@pytest.mark.parametrize("start", [{}, {0: None}])
def test_the_start_has_no_parent_or_none(start):
    assert path_to(2, {1: 0, 2: 1} | start) == [0, 1, 2]
    assert path_to(0, start) == [0]


def test_a_path_may_lead_through_the_state_none():
    assert path_to(2, {None: 0, 2: None}) == [0, None, 2]
