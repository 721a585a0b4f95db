"""The checker names slips of Python as a kind, and holds an answer to its task's text."""

import sys
from time import perf_counter

import pytest
from checking import defined
from samples.answers.slips import CHILDREN, COMPARING, DEEPENING, HEAP, NODES, SLIPS, STACK
from samples.answers.wrong import edit

from lesson_lib import Node, check
from lesson_lib.recording.tracer import Tracer


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named_on_a_small_case(name):
    exercise, source, cause = SLIPS[name]
    report = check(exercise, defined(source))
    named = report.message.partition("Likely cause: ")[2]
    assert not report.passed and (cause in named if cause else not named), report.message
    assert len(report.counterexample.graph) <= 6, report.message
    assert report.picture().animation.steps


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


@pytest.mark.parametrize("name", COMPARING)
def test_a_heap_of_priority_and_state_passes_with_a_remark_that_shows_the_tie(name):
    report = check(name.split("_")[0], defined(COMPARING[name]))
    assert report.score == 1 and "A ties with B" in report.message
    assert "(priority, count, state)" in report.message


def test_a_remark_speaks_of_a_tie_only_if_there_is_one():
    source = edit(
        HEAP, "p.actions(here)", "sorted(p.actions(here), key=lambda a: p.result(here, a))"
    )
    report = check("astar", defined(source))
    assert report.passed and "compared with <" in report.message and " tie" not in report.message


def test_a_global_visited_is_state_kept_between_calls():
    source = "closed = set()\n" + edit(
        STACK, "closed = [[problem.initial]], set()", "_ = [[problem.initial]], 0"
    )
    assert "one call to the next" in check("dfs", defined(source)).message


def test_a_busy_machine_changes_no_diagnosis(monkeypatch):
    """The wall clock runs as if the machine had been away for a minute in every run."""
    answer, run = defined(SLIPS["bfs_our_node: no __eq__"][1]), Tracer.run
    usual, away = check("bfs", answer).message, [0]

    def interrupted(tracer, function, *arguments):
        def later(*arguments):
            away[0] += 60
            return function(*arguments)

        return run(tracer, later, *arguments)

    monkeypatch.setattr(Tracer, "run", interrupted)
    monkeypatch.setattr(
        "lesson_lib.recording.tracer.perf_counter", lambda: perf_counter() + away[0]
    )
    assert check("bfs", answer).message == usual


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
