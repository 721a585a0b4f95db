"""`Trace.steps`, held against what the function itself writes down as it runs."""

from collections import deque
from dataclasses import FrozenInstanceError
from heapq import heappop, heappush
from random import Random

import networkx as nx
import pytest
from animations import sentences
from graphs import Table, random_problem, tiny
from samples.answers import right

from lesson_lib import (
    Maze,
    astar,
    bfs,
    depth_limited,
    dfs,
    ida_star,
    iddfs,
    lettered_tree,
    path_to,
    record,
    romania,
    show,
    ucs,
)
from lesson_lib.recording import trace as trace_module
from lesson_lib.recording.recorder import Recorder


def queue_of_paths(problem, diary):
    frontier, seen = deque([[problem.initial]]), {problem.initial}
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            diary.append((path, False, [it[-1] for it in frontier]))
            return path
        for _, child, _ in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                frontier.append([*path, child])
        diary.append((path, True, [it[-1] for it in frontier]))


def heap_with_repeats(problem, diary):
    frontier, closed = [(0.0, [problem.initial])], set()
    while frontier:
        g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            diary.append((path, False, [it[-1] for _, it in frontier]))
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                heappush(frontier, (g + cost + 0.01, [*path, child]))
            diary.append((path, True, [it[-1] for _, it in frontier]))


def recursion(problem, diary):
    seen = set()

    def visit(path):
        seen.add(path[-1])
        diary.append((path, not problem.is_goal(path[-1]), None))
        if not diary[-1][1]:
            return path
        for _, child, _ in problem.successors(path[-1]):
            if child not in seen and (found := visit([*path, child])):
                return found

    return visit([problem.initial])


def dijkstra_with_a_set(problem, diary):
    frontier, g, parent = {problem.initial}, {problem.initial: 0}, {}
    while frontier:
        frontier.remove(state := min(frontier, key=g.get))
        diary.append(path_to(state, parent))
        if problem.is_goal(state):
            return diary[-1]
        for _, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], parent[child] = g[state] + cost, state
                frontier.add(child)


def stack_that_keeps_the_first_parent(problem, diary):
    frontier, parent, closed = [problem.initial], {}, set()
    while frontier:
        if (state := frontier.pop()) not in closed:
            closed.add(state)
            diary.append(path_to(state, parent))
            if problem.is_goal(state):
                return diary[-1]
            for _, child, _ in problem.successors(state):
                if child not in closed:
                    parent.setdefault(child, state)
                    frontier.append(child)


def steps_and_diary(function, seed):
    diary = []
    trace = record(lambda problem: function(problem, diary), random_problem(Random(seed)))
    return trace.steps, diary


@pytest.mark.parametrize("function", [queue_of_paths, heap_with_repeats])
def test_the_steps_are_what_the_function_did(function):
    for seed in range(60):
        steps, diary = steps_and_diary(function, seed)
        assert [(it.way, it.expanded, it.frontier) for it in steps] == diary, seed


def test_the_ways_of_a_recursion_are_its_calls():
    for seed in range(150):
        steps, diary = steps_and_diary(recursion, seed)
        for step, (path, expanded, _) in zip(steps, diary, strict=True):
            assert (step.state, step.expanded, step.frontier) == (path[-1], expanded, None)
            assert step.way == path, seed


@pytest.mark.parametrize("function", [dijkstra_with_a_set, stack_that_keeps_the_first_parent])
def test_a_way_that_is_noted_outside_the_frontier_is_read_from_there(function):
    for seed in range(150):
        steps, diary = steps_and_diary(function, seed)
        assert [it.way for it in steps] == diary, seed


def test_costs_that_look_like_states_are_not_taken_for_them():
    def by_dictionary(problem):
        frontier = {0: 0}
        while frontier:
            del frontier[state := min(frontier, key=frontier.get)]
            frontier |= {child: cost for _, child, cost in problem.successors(state)}

    star = Table({0: [(1, 2), (2, 3), (3, 1)]}, 0, None)
    assert record(by_dictionary, star).steps[0].frontier == [1, 2, 3]


def test_each_way_of_uniform_cost_search_is_a_cheapest_one():
    graph = romania().graph
    for step in record(ucs, romania()).steps:
        assert step.way == nx.dijkstra_path(graph, "Arad", step.state)


def test_taken_has_the_goal_and_the_states_at_the_limit():
    trace = record(iddfs, lettered_tree("E"))
    assert "".join(trace.taken) == "A" + "ABC" + "ABDE" and "".join(trace.order) == "AAB"
    assert [i for i, step in enumerate(trace.steps) if step.new_pass] == [1, 4]
    assert record(lambda it: depth_limited(it, 1), lettered_tree()).taken == ["A", "B", "C"]
    assert record(bfs, lettered_tree("A")).taken == ["A"]


def test_a_goal_that_never_had_its_turn_is_no_step():
    assert record(right.greedy_early_test, tiny("SA1 AG1")).taken == ["S", "A"]
    assert record(bfs, lettered_tree(), max_expanded=2).taken == ["A", "B"]


@pytest.mark.parametrize("algorithm", [astar, dfs, iddfs, ida_star])
def test_the_player_and_the_table_say_what_the_steps_say(algorithm):
    trace = record(algorithm, romania())
    assert sentences(show(algorithm, romania()))[1:] == [step.sentence for step in trace.steps]
    assert [row[1].split(",")[0].split()[0] for row in trace.table().rows[1:]] == trace.taken


def test_steps_are_frozen_and_worked_out_once(monkeypatch):
    trace = record(bfs, romania())
    first = trace.steps
    assert first == record(bfs, romania()).steps != record(ucs, romania()).steps
    monkeypatch.setattr(trace_module, "Replay", None)
    assert trace.steps is first and trace.table().rows
    with pytest.raises(FrozenInstanceError):
        first[0].state = "Sibiu"
    first[0].frontier.clear()
    assert first[0].frontier == ["Zerind", "Sibiu", "Timisoara"]


def test_variables_are_short_texts_of_that_moment():
    class Broken:
        def __repr__(self):
            raise AttributeError

    def walker(problem):
        path, table, odd = [problem.initial], dict.fromkeys(range(5000)), Broken()  # noqa: F841
        while not problem.is_goal(path[-1]):
            path.append(next(problem.successors(path[-1]))[1])
        return path

    steps = record(walker, tiny("SA1 AG1")).steps
    assert [step.variables["path"] for step in steps] == ["['S']", "['S', 'A']", "['S', 'A', 'G']"]
    assert (
        steps[0].variables["table"].count(": None") == 9
        and "4,991 more" in steps[0].variables["table"]
    )
    assert steps[0].variables["odd"] == "Broken"


@pytest.mark.parametrize("lines", range(8, 40, 3))
def test_no_child_is_lost_where_the_lines_stop(lines):
    steps = Recorder(bfs, lettered_tree("O"), max_lines=lines).run().steps
    for i, step in enumerate(steps[:7]):
        assert f"s {chr(66 + 2 * i)} and {chr(67 + 2 * i)}." in step.sentence
    assert "".join(step.state for step in steps) == "ABCDEFGHIJKLMNO"


def test_a_long_run_has_all_its_steps():
    trace = record(bfs, Maze(["." * 40] * 40, (0, 0), (39, 39)))
    assert trace.taken == [*trace.order, (39, 39)] and trace.steps[-1].way == trace.result.path
    assert trace.steps[0].frontier == [(0, 1), (1, 0)] and trace.steps[-2].frontier is None
