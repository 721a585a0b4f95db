"""What lessons 7 and 8 claim, and what their checkers tell a wrong answer."""

import random
from itertools import combinations, permutations

import networkx as nx
import pytest
from graphs import random_problem, tiny
from lessons import read, run, run_cell

from lesson_lib import GraphProblem, astar, bfs, check, check_heuristic, greedy, record


def test_the_higher_heuristic_is_admissible_and_does_more_work_with_no_ties():
    roads = run("07_heuristics")[0]["roads"]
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


def test_the_checker_of_the_impostor_agrees_with_the_lessons_own_code():
    names, passes = run("08_greedy")[0], 0
    for edges in combinations(["SA1", "SB1", "AB1", "BA1", "AS1", "AG1", "BG1"], 4):
        for values in permutations([1, 2, 3]):
            text = " ".join(edges)
            if "A" in text and "B" in text:
                graph = tiny(text, h=dict(zip("SABG", [*values, 0], strict=True)))
                differ = names["impostor"](graph) != names["greedy_search"](graph)
                assert check("greedy-impostor", graph).passed == differ
                passes += differ
    assert passes


def test_the_advice_on_the_impostor_can_be_followed():
    edges = "S -> A\nS -> B\nA -> C\nB -> G\nC -> G\nh: S=4, A=1, "
    assert "a state that waits look better" in check("greedy-impostor", edges + "B=3, C=2").message
    assert check("greedy-impostor", edges + "B=2, C=3")


def test_no_graph_on_the_page_exposes_the_impostor():
    graphs = [it for it in run("08_greedy")[0].values() if isinstance(it, GraphProblem)]
    assert len(graphs) >= 4 and not any(check("greedy-impostor", it) for it in graphs)
    tied = "S -> A 1\nS -> B 1\nA -> B 1\nB -> G 1"
    assert "different h" in check("greedy-impostor", tied).message


NEAREST = "return path_to(min(reached, key=problem.h), parent)"


def nearest_ending_with(ending, old="", new=""):
    """The lesson's greedy search, with another last line."""
    source = next(it.source for it in read("08_greedy").cells if "def greedy_search" in it.source)
    source = source.partition("guess(\n")[0].replace("return None", ending).replace(old, new)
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
        ([NEAREST, "h = problem.h(child)", "h = problem.h(state)"], "greedy search expands S, B"),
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
