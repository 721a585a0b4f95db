"""Wrong answers to the coding exercises of lessons 4 to 6, and what they are told."""

import ast
from collections import deque
from heapq import heappop, heappush
from itertools import count, pairwise, permutations

import pytest
from lessons import NOTEBOOKS, read, run

from lesson_lib import GraphProblem, bfs, check, path_to, state_space, ucs
from lesson_lib.practice.course.lesson_05 import mislists
from lesson_lib.practice.on_graphs import small_graphs

LESSONS = ["04_breadth_first", "05_depth_first", "06_uniform_cost"]
TASKS = {
    "bfs-early": "my_bfs",
    "bfs-count-routes": "count_routes",
    "dfs-cycle": "has_cycle",
    "dfs-all-routes": "all_routes",
    "ucs-all-costs": "lowest_costs",
    "ucs-range": "smallest_range",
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
    graphs = [it for it in run("06_uniform_cost")[0].values() if isinstance(it, GraphProblem)]
    assert len(graphs) >= 5 and not any(check("ucs-toll", it) for it in graphs)


def test_a_path_is_told_what_was_asked_for():
    printed = functions()
    assert "asks for a number" in check("ucs-range", printed["uniform_cost"]).message
    assert "a list of routes" in check("dfs-all-routes", printed["depth_first"]).message


def test_the_bugs_show_their_evidence():
    printed = functions()
    assert "no cycle. Two ways lead to" in check("dfs-cycle", printed["has_cycle"]).message
    message = check("ucs-all-costs", printed["lowest_costs"]).message
    assert "g*(G) = 4" in message and "expands C (g* = 3) before B (g* = 2)" in message


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("bfs-count-routes", "+= routes[state]", "+= 1", "Routes meet at C"),
        ("bfs-count-routes", "+= routes[state]", "= routes[state]", "Routes meet at G"),
        ("bfs-count-routes", "level[child] == level[state] + 1", "True", "does not count"),
        ("bfs-count-routes", "return 0", "return None", "asks for a number"),
        ("bfs-count-routes", "return 0", "return 1", "the answer is 0"),
        ("bfs-count-routes", "+ 1, 0)", "+ 1, routes[child])", "KeyError"),
        ("dfs-cycle", "child in marked or ", "", "again and again"),
        ("dfs-cycle", "or visit(child)", "", "is a cycle"),
        ("dfs-all-routes", "routes.append(path)", "return [path]", "is missing"),
        ("dfs-all-routes", "routes.append(path)", "routes += [path, path]", "is there twice"),
        ("dfs-all-routes", "routes.append(path)", "routes.append(path[1:])", "is not a route"),
        ("dfs-all-routes", "child not in path", "True", "again and again"),
        ("ucs-all-costs", "return g", "return g | {'Z': 1}", "'Z' is not a state"),
        ("ucs-all-costs", "min(g[child], g[state] + cost)", "g[child]", "g*(G) = 3, by S → A → G"),
        ("ucs-all-costs", "key=g.get", "", "by S → B → A → G"),
        ("ucs-range", "max(needed, cost)", "needed + cost", "the sum of the steps"),
        ("ucs-range", "problem.is_goal(state)", "state == problem.goal", "Use problem.initial"),
        ("ucs-range", "max(needed, cost)", "cost", "only its last step"),
    ],
)
def test_a_slip_is_told_why(task, old, new, words):
    report = check(task, functions("solutions/", old, new)[TASKS[task]])
    assert not report.passed and words in report.message
    assert report.counterexample and report.picture()


def test_the_cheapest_route_need_not_have_the_smallest_range():
    def by_ucs(problem):
        path = ucs(problem).path
        return path and max((problem.costs[a][b] for a, b in pairwise(path)), default=0)

    assert "the dearest step of S → A → G" in check("ucs-range", by_ucs).message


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


def test_routes_must_be_counted_without_listing_them():
    all_routes = functions("solutions/")["all_routes"]

    def by_listing(problem):
        lengths = [*map(len, all_routes(problem))]
        return lengths.count(min(lengths, default=0))

    assert "too many to follow" in check("bfs-count-routes", by_listing).message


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
            assert not mislists(case, [*by_brute_force(case.problem())], [])
    all_routes = functions("solutions/")["all_routes"]
    assert check("dfs-all-routes", lambda problem: (tuple(it) for it in all_routes(problem)))


def test_marked_work_may_not_borrow_a_search():
    def borrowing(problem):
        space = state_space(problem)
        return {it: ucs(type(problem)(problem.graph, "S", it)).cost for it in space.depth}

    assert check("ucs-all-costs", borrowing)
    assert "library's" in check("ucs-all-costs", borrowing, quiet=True).message
    assert not check("bfs-count-routes", bfs)


def test_the_alphabet_is_not_the_answer_to_the_trace():
    assert not check("bfs-trace", "S A B C D E F")


def test_a_trace_that_goes_on_past_the_goal_is_told_so():
    assert "G is a goal, so the search ends." in check("bfs-trace", "S C E A F B D A").message
