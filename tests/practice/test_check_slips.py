"""The checker names slips of Python as a kind, and holds an answer to its task's text."""

import sys

import pytest
from checking import defined
from samples.answers.slips import CHILDREN, DEEPENING, HEAP, NODES, SLIPS, STACK
from samples.answers.wrong import edit

from lesson_lib import Node, check


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named_on_a_small_case(name):
    exercise, source, cause = SLIPS[name]
    report = check(exercise, defined(source))
    named = report.message.partition("Likely cause: ")[2]
    assert not report.passed and (cause in named if cause else not named), report.message
    assert len(report.counterexample.graph) <= 6, report.message
    assert report.picture().film.steps


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("astar", HEAP),
        ("iddfs", DEEPENING),
        ("dfs", STACK),
        ("dfs", edit(STACK, "closed.add", "problem.actions(path[-1]); closed.add")),
        ("dfs", edit(STACK, "if child not", f"if list({CHILDREN}) and child not")),
        ("dfs", edit(STACK, "return path", "return [it for it in path if [problem.actions(it)]]")),
    ],
)
def test_without_the_slip_it_passes_however_often_it_asks_in_one_turn(exercise, source):
    report = check(exercise, defined(source))
    assert report.passed, report.message


def test_the_misplaced_return_is_named_by_its_line():
    source = SLIPS["bfs_path: is inside a loop"][1]
    assert "return on line 12 " in check("bfs", defined(source)).message


def test_the_experiments_leave_no_mark():
    answer = defined(NODES)
    check("bfs", answer)
    check("bfs", defined(SLIPS["bfs_our_node: no __eq__"][1]))
    for kind in (answer.__globals__["Knot"], Node):
        assert kind("S") != kind("S") and len({kind("S"), kind("S")}) == 2
    assert sys.getprofile() is None
