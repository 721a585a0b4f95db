"""What is told of IDA*, against all paths by brute force, and of a search from both ends."""

import random
import re
from collections import deque
from math import inf

import networkx as nx
import pytest
from checking import IDA
from graphs import random_problem, tiny

from lesson_lib import GraphProblem, SlidingPuzzle, ida_star, path_to, record
from lesson_lib.recording.narration import sentence

FORK = tiny("SA1 SB2 AC3 AG9 BC1 CG3 AS1", h={"S": 3, "A": 2, "B": 3, "C": 1})


def f_of(problem, way):
    return nx.path_weight(problem.graph, way, "weight") + problem.h(way[-1])


def over_limit(problem, limit):
    """Each way that leaves the limit with its last step."""
    ways = [[problem.initial]]
    for way in ways:
        for longer in ([*way, it] for it in problem.graph[way[-1]] if it not in way):
            if f_of(problem, longer) > limit:
                yield longer
            else:
                ways.append(longer)


def raises(problem, from_0):
    """How often the limit must rise."""
    limit, count = 0 if from_0 else problem.h(problem.initial), 0
    costs = nx.shortest_path_length(problem.graph, problem.initial, weight="weight")
    least = min(costs.get(goal, inf) for goal in problem.goals)
    while limit < least and (over := [f_of(problem, it) for it in over_limit(problem, limit)]):
        limit, count = min(over), count + 1
    return count


@pytest.mark.parametrize("name", IDA)
def test_no_pass_and_no_limit_is_false(name):
    rng = random.Random(name)
    for problem in (random_problem(rng) for _ in range(40)):
        trace, limit = record(IDA[name], problem), None
        assert sum(step.new_pass for step in trace.steps) <= raises(problem, "push_from_0" in name)
        for step, row in zip(trace.steps, trace.table().rows[1:], strict=False):
            before, shown = limit, re.search(r"limit (\d+)", row[1])
            limit = shown and int(shown[1])
            if shown and before is not None and limit != before:
                assert step.new_pass and f" {limit}" in step.sentence
                assert limit == min(f_of(problem, it) for it in over_limit(problem, before))
            assert "cheaper" not in step.sentence or not any(it.new_pass for it in trace.steps)


def test_the_librarys_own_tells_each_f_and_each_child_over_the_limit():
    rng, cuts = random.Random(1), 0
    for problem in (random_problem(rng) for _ in range(60)):
        trace = record(ida_star, problem)
        for step, row in zip(trace.steps, trace.table().rows[1:], strict=False):
            f, limit = map(int, re.search(r"f = (\d+), limit (\d+)", row[1]).groups())
            assert f == f_of(problem, step.way) <= limit
            over = [way for way in over_limit(problem, limit) if way[:-1] == step.way]
            if step.expanded:
                assert row[3] == ", ".join(f"{it[-1]} ({f_of(problem, it)})" for it in over)
                cuts += len(over)
    assert cuts > 100


@pytest.mark.parametrize("name", IDA)
def test_a_form_with_a_limit_or_a_bound_shows_its_passes(name):
    said = " ".join(step.sentence for step in record(IDA[name], FORK).steps)
    assert said.count("A new pass") >= 2
    if name not in ("ida_sorted_and_pruning_before_the_call", "ida_contours_with_pathmax"):
        assert re.findall(r"(?:limit|bound) (?:=|raised to) (\d+)", said)[-2:] == ["5", "6"]


def test_past_the_recorded_lines_the_table_does_not_say_that_nothing_is_over():
    puzzle = SlidingPuzzle([8, 6, 7, 2, 5, 4, 3, 0, 1])
    table = record(ida_star, puzzle, max_expanded=1_000).table(1_000)
    assert table.rows[1][-1] != "not seen" == table.rows[-2][-1]


def both_ends(problem, meetings):
    start, (goal,) = problem.initial, problem.goals
    forward, from_start = deque([start]), {start: None}
    backward, from_goal = deque([goal]), {goal: None}
    while forward and backward:
        for frontier, parent in [(forward, from_start), (backward, from_goal)]:
            for _ in range(len(frontier)):
                state = frontier.popleft()
                for _, child, _ in problem.successors(state):
                    if child not in parent:
                        parent[child] = state
                        frontier.append(child)
                    if child in from_start and child in from_goal:
                        meetings.append(child)
                        return path_to(child, from_start) + path_to(child, from_goal)[-2::-1]
    return None


@pytest.mark.parametrize("seed", range(30))
def test_a_search_from_both_ends_is_said_to_end_where_they_meet(seed):
    graph, meetings = nx.connected_watts_strogatz_graph(14, 3, 0.3, seed=seed), []
    graph = nx.relabel_nodes(graph, dict(enumerate("SABCDEFGHIJKLM")))
    trace = record(lambda it: both_ends(it, meetings), GraphProblem(graph, "S", "G"))
    ending, last_row = sentence(trace.replay, trace.replay.ending), trace.table().rows[-1]
    if "G" in trace.order:
        assert ending.startswith(f"The two searches meet at {meetings[0]}. The path has")
        assert last_row[1] == f"{meetings[0]} (the two searches meet)"
    else:
        assert ending.startswith("G is a goal.")
