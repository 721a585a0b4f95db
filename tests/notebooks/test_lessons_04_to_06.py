"""Wrong answers to the coding exercises of lessons 4 to 6, and what they are told."""

import ast
from collections import deque
from heapq import heappop, heappush
from itertools import count, pairwise, permutations

import pytest
from lessons import NOTEBOOKS, read, run

from lesson_lib import check, path_to, state_space, ucs
from lesson_lib.practice.course.lesson_05 import mistake_in_paths
from lesson_lib.practice.on_graphs import small_graphs

LESSONS = ["04_breadth_first", "05_depth_first", "06_uniform_cost"]
TASKS = {
    "bfs-early": "my_bfs",
    "dfs-all-routes": "all_paths",
    "ucs-all-costs": "lowest_costs",
}
TOOLS = {"deque": deque, "heappop": heappop, "heappush": heappush, "count": count}


def functions(folder="", old="", new=""):
    """The functions that the notebooks define, with one edit."""
    if not (NOTEBOOKS / folder).is_dir():
        pytest.skip("the solutions have been removed")
    cells = [it for name in LESSONS for it in read(folder + name).cells if it.cell_type == "code"]
    nodes = [node for cell in cells for node in ast.parse(cell.source).body]
    source = "\n".join(ast.unparse(it) for it in nodes if isinstance(it, ast.FunctionDef))
    assert old in source
    exec(source.replace(old, new), names := TOOLS | {"path_to": path_to})
    return {it.name: names[it.name] for it in nodes if isinstance(it, ast.FunctionDef)}


@pytest.mark.parametrize("task", TASKS)
def test_no_printed_function_passes(task):
    printed = functions()
    assert {"breadth_first", "depth_first", "uniform_cost", TASKS[task]} <= printed.keys()
    assert [name for name, function in printed.items() if check(task, function)] == []


def test_no_graph_on_the_page_is_changed_by_the_toll():
    names = run("06_uniform_cost")[0]
    assert not check("ucs-toll", names["roads"]) and not check("ucs-toll", names["edges"])


def test_a_path_is_told_what_was_asked_for():
    printed = functions()
    assert "a list of paths" in check("dfs-all-routes", printed["depth_first"]).message


def test_the_bugs_show_their_evidence():
    printed = functions()
    message = check("ucs-all-costs", printed["lowest_costs"]).message
    assert "of G is 4" in message and "expands C (lowest cost 3) before B (2)" in message


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("dfs-all-routes", "solutions.append(path)", "return [path]", "is missing"),
        ("dfs-all-routes", "solutions.append(path)", "solutions += [path, path]", "is there twice"),
        ("dfs-all-routes", "solutions.append(path)", "solutions.append(path[1:])", "is not a path"),
        ("dfs-all-routes", "child not in path", "True", "again and again"),
        ("ucs-all-costs", "return g", "return g | {'Z': 1}", "'Z' is not a state"),
        ("ucs-all-costs", "min(g[child], g[state] + cost)", "g[child]", "of G is 3, by S → A → G"),
        ("ucs-all-costs", "key=g.get", "", "by S → B → A → G"),
    ],
)
def test_a_slip_is_told_why(task, old, new, words):
    report = check(task, functions("solutions/", old, new)[TASKS[task]])
    assert not report.passed and words in report.message
    assert report.counterexample and report.picture()


def test_a_closed_set_loses_routes():
    def with_closed_set(problem):
        frontier, closed, found = [[problem.initial]], set(), []
        for path in frontier:
            if problem.is_goal(path[-1]):
                found.append(path)
            elif path[-1] not in closed:
                closed.add(path[-1])
                frontier += [[*path, child] for _, child, _ in problem.successors(path[-1])]
        return found

    assert "only once" in check("dfs-all-routes", with_closed_set).message


def test_brute_force_and_a_generator_pass():
    def by_brute_force(problem):
        others = problem.costs.keys() - {problem.initial}
        for length in range(len(others) + 1):
            for rest in permutations(others, length):
                path = (problem.initial, *rest)
                if problem.is_goal(path[-1]) and all(
                    b in problem.costs[a] for a, b in pairwise(path)
                ):
                    yield path

    for case in small_graphs():
        if len(case.graph) <= 7:
            assert not mistake_in_paths(case, [*by_brute_force(case.problem())], [])
    all_paths = functions("solutions/")["all_paths"]
    assert check("dfs-all-routes", lambda problem: (tuple(it) for it in all_paths(problem)))


def test_marked_work_may_not_borrow_a_search():
    def borrowing(problem):
        space = state_space(problem)
        return {it: ucs(type(problem)(problem.graph, "S", it)).cost for it in space.depth}

    assert check("ucs-all-costs", borrowing)
    assert "library's" in check("ucs-all-costs", borrowing, quiet=True).message


def test_the_alphabet_is_not_the_answer_to_the_trace():
    assert not check("bfs-trace", "S A B C D E F")


def test_a_trace_that_goes_on_past_the_goal_is_told_so():
    assert "G is a goal, so the search ends." in check("bfs-trace", "S C E A F B D A").message


def test_a_wrong_trace_is_shown_the_run_without_the_librarys_code():
    assert not check("bfs-trace", "S C A").picture().animation.source
