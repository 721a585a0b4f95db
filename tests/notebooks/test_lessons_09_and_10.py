"""The code that lessons 9 and 10 print, and what their exercises say to wrong answers."""

import gc
import random

import networkx as nx
import pytest
from lessons import read, run, run_cell

from lesson_lib import (
    GraphProblem,
    Node,
    Rules,
    astar,
    beam,
    check,
    helsinki,
    path_to,
    random_maze,
    record,
)
from lesson_lib.practice.course.lesson_09 import BUDGET_GRAPHS


def source(notebook, id):
    return next(cell.source for cell in read(notebook).cells if cell.id == id)


def defined(text, **names):
    """The variables of a cell, without its last statement's picture or guess."""
    names |= {"GraphProblem": GraphProblem, "path_to": path_to}
    run_cell(text, names, f"<cell {hash(text)}>")
    return names


def printed_a_star(*edits):
    text = source("09_a_star", "cell-05").split("\nguess(")[0]
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return defined(text)["a_star"]


TAKES_BUDGET = ("(problem):", "(problem, budget):")


def after_pop(test):
    return "if state in closed:", f"if {test}: return None\n        if state in closed:"


def before_push(test, action):
    return "heappush(frontier,", f"if {test}: {action}\n                heappush(frontier,"


AT_THE_GOAL = ("path_to(state, parent)", "path_to(state, parent) if f <= budget else None")
NEVER_REOPENS = ("closed.discard(child)", "pass")


def test_the_printed_a_star_is_no_answer_to_the_budget():
    assert "two arguments" in check("astar-budget", printed_a_star()).message
    assert "over the budget" in check("astar-budget", printed_a_star(TAKES_BUDGET)).message


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([AT_THE_GOAL], "can be within the budget"),
        ([after_pop("g[state] > budget")], "can be within the budget"),
        ([after_pop("f >= budget")], "costs exactly"),
        ([before_push("f > budget", "return None")], "give up while others wait"),
        ([before_push("f > budget", "continue")], "It expands S"),
        ([after_pop("f > budget"), NEVER_REOPENS], "a closed state"),
        ([after_pop("f > budget"), (" or g[state] + cost < g[child]", "")], "every cheaper way"),
        ([after_pop("f > budget"), ("f = g[child] + h", "f = g[child]")], "would have stopped"),
        ([after_pop("f > budgte")], "NameError"),
    ],
)
def test_a_wrong_use_of_the_budget_is_told_why(edits, reason):
    report = check("astar-budget", printed_a_star(TAKES_BUDGET, *edits))
    assert not report.passed and reason in report.message


def test_the_budget_may_be_tested_in_several_places():
    hopeless_start = ("while frontier:", "while frontier and frontier[0][0] <= budget:")
    goal_first = ("closed.add(state)", "if f > budget: return None\n        closed.add(state)")
    for edits in ([after_pop("f > budget")], [hopeless_start], [goal_first, AT_THE_GOAL]):
        assert check("astar-budget", printed_a_star(TAKES_BUDGET, *edits)).passed


def test_the_budgets_graphs_have_admissible_heuristics():
    for text in BUDGET_GRAPHS:
        graph = GraphProblem.from_text(text, directed=True)
        true = nx.shortest_path_length(graph.graph, target="G", weight="weight")
        assert all(graph.h(state) <= cost for state, cost in true.items())


@pytest.mark.parametrize(
    ("id", "exercise", "function"),
    [
        ("exercise-astar-bug", "astar-repair", "suspect"),
        ("exercise-ida-star-bug", "ida-star-repair", "recursive_ida_star"),
    ],
)
def test_a_function_to_mend_fails_with_a_cause(id, exercise, function):
    text = "from heapq import *\nfrom itertools import count\n" + source("09_a_star", id)
    report = check(exercise, defined(text, check=check)[function])
    assert not report.passed and "Likely cause" in report.message


def test_ida_star_plays_with_the_limits_that_the_lesson_names():
    names = defined(source("09_a_star", "ida-star-code"), show=record)
    trace = record(names["iterative_a_star"], names["fork"])
    assert list(dict.fromkeys(step.variables["limit"] for step in trace.steps)) == ["4", "5", "7"]
    assert "4, 5 and 7" in source("09_a_star", "ida-star-seen")


def test_the_forgetful_beam_counts_the_nodes_that_are_really_alive():
    def alive():
        return sum(type(it) is Counted for it in gc.get_objects(generation=0))

    class Counted(Node):
        pass

    city, seen = helsinki(), []
    names = defined(source("09_a_star", "beam-forgets"), city=city)
    names["Node"], is_goal = Counted, city.is_goal
    city.is_goal = lambda state: seen.append(alive()) or is_goal(state)
    gc.collect()
    gc.disable()
    try:
        found = names["forgetful_beam"](city, width=5)
    finally:
        gc.enable()
    assert found["memory"] == max(seen)
    assert found["cost"] == round(beam(helsinki(), 5, rules=Rules(repeats="path")).cost)
    assert found["cost"] > beam(helsinki(), 5).cost > astar(helsinki()).cost


def test_searching_from_both_ends_finds_the_fewest_steps():
    names = defined(source("10_comparison", "both-ends-code"), maze=random_maze(3, 3))
    for seed in range(300):
        rng = random.Random(seed)
        graph = nx.gnp_random_graph(14, rng.uniform(0.05, 0.3), seed=rng)
        start, goal = rng.choices(list(graph), k=2)
        problem = GraphProblem(graph, start, goal)
        problem.goal = goal
        path = names["both_ends"](problem)
        if nx.has_path(graph, start, goal):
            assert path in list(nx.all_shortest_paths(graph, start, goal))
        else:
            assert path is None


@pytest.mark.parametrize(
    ("levels", "cause"),
    [
        ("range(depth + 1)", "begins with 1"),
        ("range(1, depth)", "a level early"),
        ("range(depth)", "levels 0 to d - 1"),
        ("range(1, depth + 2)", "one level too many"),
        ("[depth]", "only the last level"),
        ("range(1, 2 * depth + 1)", None),
    ],
)
def test_b_star_names_the_usual_slips_and_no_others(levels, cause):
    def b_star(generated, depth):
        low, high, powers = 0, generated, eval(levels)
        while high - low > 0.001:
            b = (low + high) / 2
            low, high = (b, high) if sum(b**i for i in powers) < generated else (low, b)
        return high

    report = check("b-star", b_star)
    assert not report.passed
    assert cause in report.message if cause else "cause" not in report.message


def test_the_printed_searches_are_no_repairs():
    names = run("09_a_star")[0]
    for exercise, printed in (("astar-repair", "a_star"), ("ida-star-repair", "iterative_a_star")):
        assert "another function" in check(exercise, names[printed]).message


def test_of_two_slips_in_ida_star_the_one_that_the_case_shows_is_named():
    (cell,) = (it for it in read("09_a_star").cells if it.id == "exercise-ida-star-bug")
    source = cell.source.replace("min(too", "max(too").replace("...", "recursive_ida_star")
    report = run_cell(source, {"check": check}, "<two slips>")
    assert "although its f is over the limit" in report.message
