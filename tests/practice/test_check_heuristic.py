"""The inspector, against networkx and against known answers."""

import random
from math import inf, nan

import networkx as nx
import pytest

from lesson_lib import GraphProblem, Hanoi, Maze, Problem, SlidingPuzzle, check_heuristic, romania


def inspected(text):
    return check_heuristic(GraphProblem.from_text(text.replace(";", "\n"), directed=True))


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_networkx(seed):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(8, 0.25, seed, directed=True)
    nx.set_edge_attributes(graph, {edge: rng.randint(0, 5) for edge in graph.edges}, "weight")
    far = dict(nx.all_pairs_dijkstra_path_length(graph))
    true = {s: min(far[s].get(6, inf), far[s].get(7, inf)) for s in far[0]}
    h = {s: rng.choice([cost] * 6 + [0, 0, min(cost, 9) + 1]) for s, cost in true.items()}
    gaps = [h[s] - true[s] for s in h if h[s] > true[s]]
    edges = graph.subgraph(h).edges(data="weight")
    drops = [h[a] - h[b] - cost for a, b, cost in edges if h[a] > cost + h[b]]

    report = check_heuristic(GraphProblem(graph, 0, {6, 7}), h)
    assert report.admissible is report.passed is (not gaps)
    assert report.consistent is (not gaps and not drops)
    over, drop = report.overestimate, report.drop
    assert (over and over.h - over.true_cost) == max(gaps, default=None)
    assert (drop and drop.h - drop.next_h - drop.cost) == max(drops, default=None)
    assert seed % 10 or report.picture().packed()


def test_witnesses():
    report = inspected("S A 1; S B 4; A B 1; B G 5; h: A=5")
    assert (report.admissible, report.consistent, report.drop) == (True, False, ("A", "B", 1, 5, 0))
    report = inspected("S A 2; A G 2; S G 5; h: A=9")
    assert report.counterexample == "A" and "A: h = 9, but h* = 2" in report.message
    report = inspected("S A 1; A G 1; h: S=5, A=5, G=5")
    assert report.admissible is report.consistent is False
    assert "must be 0 at a goal" in report.message
    report = check_heuristic(romania(), lambda town: -1)
    assert report.admissible is False and "never be negative" in report.message


def test_rounding_noise_is_no_overestimate_but_a_small_excess_is():
    maze = Maze.from_text("S.....\n......\n......\n.....G", diagonal=True)
    report = check_heuristic(maze)
    assert report.consistent and report.closeness == pytest.approx(1)
    assert not check_heuristic(maze, lambda cell: 3 - cell[0] + 5 - cell[1]).admissible
    assert "h = 1.0001, but h* = 1." in inspected("S G 1; h: S=1.0001").message


@pytest.mark.slow
def test_the_whole_8_puzzle():
    report = check_heuristic(SlidingPuzzle([8, 6, 7, 2, 5, 4, 3, 0, 1]))
    assert report.admissible and report.consistent and "181,440" in report.message
    assert repr(report.picture()) == "A plot of h against h*"


class Endless(Problem):
    initial = 0

    def successors(self, state):
        yield "up", state + 1, 1

    def is_goal(self, state):
        return state == 10


def test_a_space_that_is_too_large_gives_faults_but_no_proof():
    report = check_heuristic(Endless(), max_states=50)
    assert report.admissible is report.consistent is report.closeness is None
    assert not report and repr(report).startswith("? ") and "no proof" in report.message
    report = check_heuristic(Endless(), {9: 2}, max_states=50)
    assert report.admissible is False and "h* is at most 1" in report.message
    assert report.picture().packed()
    report = check_heuristic(Endless(), {20: 5}, max_states=50)
    assert (report.admissible, report.consistent) == (None, False)


def test_a_heuristic_that_breaks_is_feedback():
    assert "Line " in check_heuristic(Hanoi(), lambda state: state[7]).message
    for value in (None, nan, "3"):
        report = check_heuristic(Hanoi(), lambda state, value=value: value)
        assert report.admissible is None and "not a number" in report.message
    assert not check_heuristic(Hanoi(), ...).attempted
