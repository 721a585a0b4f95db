"""What lessons 7 and 8 claim, and what their checkers tell a wrong answer."""

import random

import networkx as nx
import pytest
from graphs import random_problem, tiny
from lessons import read, run, run_cell

from lesson_lib import (
    astar,
    bfs,
    check,
    check_heuristic,
    greedy,
    record,
    romania,
    state_space,
)


def test_a_higher_heuristic_that_is_only_admissible_can_do_more_work():
    roads = tiny("SA2 SB6 AB2 BC1 CD1 DG6", h={"A": 9})
    true = nx.shortest_path_length(roads.graph, target="G", weight="weight")
    assert true["A"] == 10 and all(roads.h(state) <= true[state] for state in true)
    assert not check_heuristic(roads).consistent
    assert "".join(record(astar, roads).order) == "SBCDABCD"
    assert astar(roads, lambda state: 0).expanded == 5


def test_a_consistent_heuristic_that_dominates_expands_no_more_apart_from_ties():
    solved = 0
    for seed in range(300):
        dice = random.Random(seed)
        problem = random_problem(dice)
        true = nx.shortest_path_length(
            problem.graph, target=len(problem.graph) - 1, weight="weight"
        )
        if 0 not in true:
            continue
        g = nx.shortest_path_length(problem.graph, 0, weight="weight")
        high = {state: true.get(state, 99) // 2 for state in problem.graph}
        low = {state: dice.randint(0, h) for state, h in high.items()}
        assert check_heuristic(problem, high).consistent
        with_high, with_low = (record(lambda p, h=h: astar(p, h), problem) for h in (high, low))
        assert len(with_high.order) == len(set(with_high.order))
        assert {it for it in with_high.order if g[it] + high[it] < true[0]} <= set(with_low.order)
        solved += 1
    assert solved > 100


def test_only_one_estimate_at_b_makes_the_chain_consistent():
    chain = run("07_heuristics")[0]["chain"]
    others = {state: chain.h(state) for state in "SAG"}
    assert [h for h in range(12) if check_heuristic(chain, others | {"B": h}).consistent] == [8]


def test_the_estimate_for_several_goals_is_admissible_by_networkx():
    names = run("07_heuristics")[0]
    graph = nx.from_dict_of_lists(state_space(names["two_exits"]).costs)
    true = nx.multi_source_dijkstra_path_length(graph, set(names["two_exits"].goals))
    assert all(names["to_any_goal"](cell) <= cost for cell, cost in true.items())
    assert any(names["to_any_goal"](cell) < cost for cell, cost in true.items())


def test_greedy_tree_search_alternates_between_neamt_and_iasi():
    search = run("08_greedy")[0]["greedy_tree_search"]
    assert record(search, romania("Neamt", "Fagaras"), 40).order == ["Neamt", "Iasi"] * 20


NEAREST = "return path_to(min(reached, key=problem.h), parent)"


def nearest_ending_with(ending, old="", new=""):
    """The lesson's greedy search, with another last line."""
    source = next(it.source for it in read("08_greedy").cells if "def greedy_search" in it.source)
    source = source.partition("player = ")[0].replace("return None", ending).replace(old, new)
    run_cell(source, names := {}, f"<nearest {ending} {new}>")
    return names["greedy_search"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (["return None"], "There is always a path to return. Here it leads to A."),
        (["return path_to(state, parent)"], "It ends at B, with h = 3. But A can be reached"),
        (["return path_to(min(parent, key=problem.h), parent)"], "But S can be reached"),
        (["return min(reached, key=problem.h)"], "asks for a list of states"),
        ([NEAREST + "[::-1]"], "not a list of states from the start"),
        (["return [start, [start]]"], "not a list of states from the start"),
        ([NEAREST, "f = problem.h(child)", "f = problem.h(state)"], "greedy search expands S, B"),
    ],
)
def test_a_wrong_way_to_get_near_is_told_why(change, said):
    report = check("greedy-nearest", nearest_ending_with(*change))
    assert not report.passed and said in report.message


def test_any_greedy_way_to_get_near_passes():
    def with_whole_paths(problem):
        paths, done = [[problem.initial]], {}
        while paths:
            paths.sort(key=lambda path: -problem.h(path[-1]))
            *_, state = path = paths.pop()
            if problem.is_goal(state):
                return path
            if state not in done:
                done[state] = path
                paths += [[*path, child] for _, child, _ in problem.successors(state)]
        return done[min(done, key=problem.h)]

    assert check("greedy-nearest", with_whole_paths, quiet=True)
    assert check("greedy-nearest", nearest_ending_with(NEAREST), quiet=True)
    assert not check("greedy-nearest", lambda problem: greedy(problem).path)
    assert not check("greedy-nearest", lambda problem: bfs(problem).path)
