"""The code that lessons 9 and 10 print, and what their exercises say to wrong answers."""

import random

import networkx as nx
import pytest
from lessons import run

from lesson_lib import (
    GraphProblem,
    Maze,
    Rules,
    astar,
    bfs,
    check,
    dfs,
    greedy,
    record,
    romania,
    state_space,
    ucs,
)


@pytest.fixture(scope="module")
def names():
    return run("09_a_star")[0]


@pytest.mark.parametrize("edition", [None, 4])
def test_the_opening_question_has_one_answer_in_both_editions(names, edition):
    trace = record(names["a_star"], romania(edition=edition))
    assert trace.order[:3] == ["Arad", "Sibiu", "Rimnicu"] and "Fagaras" in trace.order
    assert trace.result.cost == 418


def test_the_run_in_the_maze_bears_out_the_theorem(names):
    maze, order = names["maze"], names["run"].order
    graph = nx.DiGraph()
    for cell, children in state_space(maze).costs.items():
        graph.add_weighted_edges_from((cell, child, cost) for child, cost in children.items())
    g = nx.single_source_dijkstra_path_length(graph, maze.initial)
    f = {cell: g[cell] + maze.h(cell) for cell in g}
    assert names["f"].items() <= f.items()
    values = [names["f"][cell] for cell in order]
    assert values == sorted(values) and values[-1] == g[maze.goal] == 25
    assert {cell for cell in g if f[cell] < 25} <= set(order)


def test_in_the_room_greedy_search_is_fastest_and_not_optimal(names):
    wide, fast, best = (
        record(names[it], names["room"]).result for it in ("ucs", "greedy", "a_star")
    )
    assert fast.expanded < best.expanded < wide.expanded / 2
    assert fast.cost > best.cost == wide.cost


def test_the_path_in_the_maze_changes_at_the_weight_7(names):
    costs = [names["weighted"](weight).cost for weight in range(11)]
    assert costs[:7] == [25] * 7 and min(costs[7:]) > 25


def test_the_rule_for_ties_decides_the_work_in_an_empty_room():
    room = Maze(["." * 30] * 30, start=(0, 0), goal=(29, 29))
    assert astar(room).expanded == 58
    assert astar(room, rules=Rules(ties="first in")).expanded == 899


def test_each_pass_of_ida_star_in_romania_adds_at_most_one_town(names):
    passes = " ".join(record(names["iterative_a_star"], romania()).order).split("Arad")[1:]
    assert [len(towns.split()) for towns in passes] == [0, 1, 2, 3, 4, 4]


def test_the_faulty_a_star_fails_with_a_cause_and_the_printed_one_is_no_repair(names):
    assert "when a state is generated" in check("astar-repair", names["faulty_a_star"]).message
    assert "another function" in check("astar-repair", names["a_star"]).message
    assert not check("astar-misled", names["inconsistent"])


def test_a_star_wins_the_first_race_and_only_it_and_ucs_are_optimal():
    maze = run("10_comparison")[0]["maze"]
    results = {it: it(maze) for it in (bfs, dfs, ucs, greedy, astar)}
    assert min(results, key=lambda it: results[it].expanded) is astar
    assert [it for it in results if results[it].cost == ucs(maze).cost] == [ucs, astar]


def test_searching_from_both_ends_finds_the_fewest_steps():
    bidirectional = run("10_comparison")[0]["bidirectional"]
    for seed in range(300):
        rng = random.Random(seed)
        graph = nx.gnp_random_graph(14, rng.uniform(0.05, 0.3), seed=rng)
        start, goal = rng.choices(list(graph), k=2)
        problem = GraphProblem(graph, start, goal)
        problem.goal = goal
        path = bidirectional(problem)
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
