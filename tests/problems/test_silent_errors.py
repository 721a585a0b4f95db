"""Mistakes in a problem or its heuristic that must not end in a wrong result."""

import copy
import math
import pickle
from functools import partial

import networkx as nx
import pytest

import lesson_lib as L

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

INFORMED = [L.astar, L.greedy, L.ida_star, partial(L.beam, width=9), partial(L.level_beam, width=9)]


class Counting(L.Problem):
    """From 0 up to `last`, with no return in its goal test."""

    initial = 0

    def __init__(self, last=5):
        self.last = last

    def successors(self, state):
        return [("+1", state + 1, 1)] if state < self.last else []

    def is_goal(self, state):
        state == 3  # noqa: B015


class Sparing(Counting):
    def is_goal(self, state):
        if state == 3:
            return True


def own_search(problem):
    """A student's greedy search."""
    paths = [[problem.initial]]
    while paths:
        paths.sort(key=lambda path: problem.h(path[-1]))
        path = paths.pop(0)
        if problem.is_goal(path[-1]):
            return path
        paths += [[*path, it] for _, it, _ in problem.successors(path[-1]) if it not in path]


@pytest.mark.parametrize("search", [L.bfs, L.dfs, L.ucs, L.iddfs, *INFORMED])
@pytest.mark.parametrize("rules", [None, L.Rules(goal_test="generated")])
def test_a_goal_test_with_no_return_proves_nothing(search, rules):
    with pytest.raises(TypeError, match="is_goal.*return missing"):
        search(Counting(), rules=rules)
    assert search(Sparing(), rules=rules).path == [0, 1, 2, 3]


@pytest.mark.parametrize("search", [L.bfs, own_search])
def test_the_player_names_the_missing_return(search):
    trace = L.record(search, Counting())
    assert trace.result is None and "return missing" in str(trace.error)
    assert "return missing" in repr(L.record(search, Counting(math.inf), 50))
    assert "return missing" in repr(L.show(search, Counting()))
    assert L.record(search, Sparing()).result.steps == 3


def test_a_search_that_ends_early_names_it_too():
    assert "return missing" in repr(L.bfs(Counting(math.inf), max_expanded=50))
    assert "return missing" in repr(L.depth_limited(Counting(), 4))
    assert L.depth_limited(Sparing(), 2).status == "cutoff"
    for explore in (L.state_space, L.check_heuristic):
        with pytest.warns(UserWarning, match="return missing"):
            explore(Counting())


def test_one_false_among_the_answers_makes_no_solution_a_proof():
    problem = Counting()
    problem.is_goal = lambda state: False if state == 2 else None
    assert L.bfs(problem).status == "no solution"


def flawed(value):
    return lambda city: value if city == "Rimnicu" else L.romania().h(city)


@pytest.mark.parametrize("search", INFORMED)
@pytest.mark.parametrize("value", [math.nan, None, "193"])
def test_an_h_that_gives_no_number_at_one_state(search, value):
    with pytest.raises((TypeError, ValueError), match="'Rimnicu'"):
        search(L.romania(), h=flawed(value))


def test_nan_is_refused_wherever_h_is_used():
    h = flawed(math.nan)
    problem = L.GraphProblem(L.romania().graph, "Arad", "Bucharest", h=h)
    for attempt in (
        lambda: L.astar(problem),
        lambda: L.search(L.romania(), L.LowestF(h)),
        lambda: L.search(L.romania(), L.LowestH(h)),
        lambda: L.bfs(problem, rules=L.Rules(children="lowest h")),
    ):
        with pytest.raises(ValueError, match="'Rimnicu' is nan"):
            attempt()
    assert "'Rimnicu' is nan" in str(L.record(own_search, problem).error)


@pytest.mark.parametrize(
    ("problem", "table"),
    [
        (L.lesson_maze(), {"S": 3}),
        (L.lesson_maze(), {"(0, 0)": 3}),
        (L.lesson_maze(), {(99, 99): 3}),
        (Sparing(), {"1": 2}),
        (Sparing(math.inf), {"1": 2}),
        (L.Hanoi(3), {111: 7}),
    ],
)
def test_a_table_of_h_must_have_a_state(problem, table):
    with pytest.raises(ValueError, match="No key.*is a state"):
        L.astar(problem, h=table)
    assert "No key" in L.check_heuristic(problem, table).message


def test_a_table_of_h_may_be_short_or_empty():
    assert L.astar(Sparing(), h={5: 9}).steps == L.astar(Sparing(), h={}).steps == 3
    with pytest.warns(UserWarning, match="none of the .* states near the start"):
        assert L.astar(Sparing(math.inf), h={10**9: 9}).steps == 3


def test_looking_for_a_tables_keys_is_no_part_of_the_run():
    maze = L.lesson_maze()
    assert L.record(partial(L.astar, h={maze.goal: 0}), maze).order == L.record(L.ucs, maze).order


def test_an_empty_table_overrules_the_texts_h(tmp_path):
    text = "S -> G 5\nh: S=4"
    (tmp_path / "graph.txt").write_text(text)
    assert L.GraphProblem.from_text(text).h("S") == 4
    assert L.GraphProblem.from_text(text, h={}).h("S") == 0
    assert L.GraphProblem.load(tmp_path / "graph.txt", h={}).h("S") == 0


def edge_data(graph):
    data = graph["Sibiu"]["Rimnicu"]
    return data[0] if graph.is_multigraph() else data


@pytest.mark.parametrize(
    "make", [L.romania, lambda: L.GraphProblem.from_text(L.romania().to_text())]
)
@pytest.mark.parametrize(
    "change",
    [
        lambda graph: graph.remove_edge("Sibiu", "Rimnicu"),
        lambda graph: graph.remove_node("Rimnicu"),
        lambda graph: graph.add_edge("Sibiu", "Bucharest", weight=310),
        lambda graph: edge_data(graph).update(weight=500),
        lambda graph: edge_data(graph).__setitem__("weight", 500),
    ],
)
def test_a_problems_graph_is_changed_only_through_a_copy(make, change):
    problem = make()
    with pytest.raises(TypeError, match=r"graph.copy\(\)"):
        change(problem.graph)
    with pytest.raises(TypeError, match=r"graph.copy\(\)"):
        problem.graph = problem.graph.copy()
    assert L.astar(problem).cost == 418
    change(changed := problem.graph.copy())
    cost = L.ucs(L.GraphProblem(changed, "Arad", "Bucharest")).cost
    assert cost == nx.dijkstra_path_length(changed, "Arad", "Bucharest")


def test_a_graphs_goal_is_not_changed_either():
    with pytest.raises(TypeError, match="another goal"):
        L.romania().goal = "Sibiu"


def test_a_fixed_graph_still_serves_networkx():
    graph = L.romania().graph
    for twin in (copy.deepcopy(graph), pickle.loads(pickle.dumps(graph)), graph.to_directed()):
        assert nx.dijkstra_path_length(twin, "Arad", "Bucharest") == 418


def test_the_fourth_editions_table():
    old, new = L.romania(), L.romania(edition=4)
    changed = {city: new.h(city) for city in old.costs if new.h(city) != old.h(city)}
    assert changed == {"Fagaras": 176, "Pitesti": 100}
    assert L.astar(new).cost == 418 and L.check_heuristic(new).consistent
    with pytest.raises(ValueError, match="edition is 5"):
        L.romania(edition=5)
