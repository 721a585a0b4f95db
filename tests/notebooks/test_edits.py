"""What the lessons say of their edits, apart from the figures."""

import re
from contextlib import chdir

import pytest
from edits import edited
from lessons import run, run_cell, source

from lesson_lib import bfs, record, romania


def order(edit, function, problem, **limits):
    """The expansions of an edited function."""
    return record(edit.names[function], edit.names.get(problem, problem), **limits).order


def test_a_state_that_forgets_the_key_loses_the_solution():
    names = run("01_state_spaces")[0]
    assert bfs(names["FetchKey"]()).path == [(2, 0), (3, 0), (4, 1), (3, 1), (2, 1), (1, 1)]
    assert edited("01_state_spaces", "edits-key", 1).names["best"].status == "no solution"


def test_the_maze_cannot_be_solved_by_moving_only_towards_the_goal():
    assert edited("02_the_maze", "edits-formulation", 2).names["best"].status == "no solution"


def test_a_stack_goes_deep_and_as_a_tree_search_never_ends():
    stack, forgetful = (edited("03_common_skeleton", "edits-skeleton", n) for n in (1, 2))
    assert order(stack, "my_search", "cave") == list("SACEBD")
    assert order(forgetful, "my_search", "cave", max_expanded=30) == ["S", "A"] * 15


@pytest.mark.parametrize(
    ("lesson", "id", "number", "cost"),
    [
        ("04_breadth_first", "edits-breadth-first", 1, "25"),
        ("04_breadth_first", "edits-breadth-first", 2, "25"),
        ("06_uniform_cost", "edits-uniform-cost", 1, "450"),
        ("06_uniform_cost", "edits-uniform-cost", 2, "733"),
    ],
)
def test_a_guess_follows_the_edited_function(lesson, id, number, cost):
    asked, player = edited(lesson, id, number).shown
    assert asked.answer == cost and f"cost {cost};" in repr(player)


def test_an_edit_that_crashes_still_gets_its_player():
    text = source("04_breadth_first", "breadth-first").replace("popleft()", "popfirst()")
    names = dict(run("04_breadth_first")[2]["breadth-first"])
    assert "popfirst" in repr(run_cell(text, names, "<crash>"))


def test_the_order_of_the_children_decides_where_dfs_goes():
    names = run("05_depth_first")[0]
    assert record(names["depth_first"], names["tree"]).order[:6] == list("ABDHIE")
    edit = edited("05_depth_first", "edits-depth-first", 1)
    assert order(edit, "depth_first", "tree")[:2] == ["A", "C"]


def test_deepening_under_other_limits():
    too_low, by_twos = (edited("05_depth_first", "edits-deepening", n) for n in (1, 2))
    assert too_low.names["iterative_deepening"](too_low.names["tree"]) is None
    trace = record(by_twos.names["iterative_deepening"], by_twos.names["tree"])
    assert trace.taken.count("A") == 3 and trace.path[-1] == "M"


def test_the_path_through_the_mud_is_left_above_a_cost_of_3():
    with_mud = run("06_uniform_cost")[0]["with_mud"]
    assert [with_mud(cost).cost for cost in (2.5, 3, 3.5, 6)] == [18, 20, 20, 20]


def test_the_verdicts_on_the_edited_heuristics():
    edits = [("edits-manhattan", 1), ("edits-manhattan", 2), ("edits-two-goals", 1)]
    reports = [edited("07_heuristics", *it).shown[-1] for it in edits]
    assert [it.admissible for it in reports] == [True, False, False]
    assert reports[0].closeness < run("07_heuristics")[1]["manhattan"][-1].closeness


def test_greedy_search_with_equal_priorities_is_bfs():
    edit = edited("08_greedy", "edits-greedy", 1)
    assert order(edit, "greedy_search", "trip") == record(bfs, romania()).order


def test_with_no_mutation_the_boards_become_nearly_equal():
    edit = edited("11_local_search", "edits-genetic", 1)
    last = record(edit.names["evolve"], edit.names["queens"]).steps[-1]
    assert len({member.state for member in last.population}) == 2


def test_the_playgrounds_edit_gets_a_small_case_and_its_cause():
    report = edited("playground", "edits-check", 1).shown[-1]
    assert not report and "last edge" in report.message


@pytest.mark.parametrize("rule", ['goal_test="generated"', 'goal_test="taken"'])
def test_the_playgrounds_key_is_the_table_above_it(rule, tmp_path):
    names = {}
    cell = source("playground", "graph-code").replace('goal_test="taken"', rule)
    table = run_cell(cell, names, f"<graph {rule}>")
    (lines,) = re.findall(r"```python\n(.*?)```", source("playground", "export"), re.S)
    with chdir(tmp_path):
        run_cell(lines, names, "<export>")
    assert (tmp_path / "key.md").read_text(encoding="utf-8").startswith(table.markdown())
    assert names["run"].result.cost == (10 if "generated" in rule else 8)
