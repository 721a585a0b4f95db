"""What is told of IDA*, against all paths by brute force, and of a search from both ends."""

import random
import re
from collections import Counter, deque
from math import inf

import networkx as nx
import pytest
from checking import IDA
from graphs import random_problem, tiny

from lesson_lib import GraphProblem, SlidingPuzzle, path_to, record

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
def test_no_limit_and_no_cut_is_false(name):
    rng, told = random.Random(1), Counter()
    for problem in (random_problem(rng) for _ in range(60)):
        trace = record(IDA[name], problem)
        if "asking_again" in name and set(trace.order) == {problem.initial}:
            continue  # its count of children tried then looks just like a limit
        table, limit = trace.table(), None
        assert sum(step.new_pass for step in trace.steps) <= raises(problem, "push_from_0" in name)
        for step, row in zip(trace.steps, table.rows[1:], strict=False):
            told["passes"] += step.new_pass
            before, shown = limit, re.search(r"limit (\d+)", row[1])
            limit = shown and int(shown[1])
            if not (shown and step.way):
                continue
            assert (limit != before) == (step.new_pass or before is None)
            if "the smallest f" in step.sentence:
                assert limit == min(f_of(problem, it) for it in over_limit(problem, before))
                told["raises"] += 1
            if f := re.search(r"f = (\d+)", row[1]):
                assert int(f[1]) == f_of(problem, step.way)
            cut = {
                (str(way[-1]), str(f_of(problem, way)))
                for way in over_limit(problem, limit)
                if way[:-1] == step.way
            }
            assert set(re.findall(r"(\d) \(f = (\d+)\)", step.sentence)) <= cut
            assert set(re.findall(r"(\d) \((\d+)\)", "".join(row[3:]))) <= cut
            assert "cheaper way" not in step.sentence or "f =" not in step.sentence
    assert told["raises"] >= 0.95 * told["passes"] > 0


@pytest.mark.parametrize("name", sorted(IDA.keys() - {"ida_asking_again_for_each_child"}))
def test_each_form_shows_its_limits_and_what_is_over_them(name):
    trace = record(IDA[name], FORK)
    assert trace.story.found.limits[-3:] == [3, 5, 6]
    table = trace.table()
    assert table.header[-1] == "Children over the limit"
    assert {row[1]: row[-1] for row in table.rows}["A, f = 3, limit 3"] == "C (5), G (10)"


def test_a_recursion_says_what_it_cuts_off_and_claims_no_memory():
    said = [step.sentence for step in record(IDA["ida_with_found"], FORK).steps]
    assert said[0].endswith("Expanding it leads to A and B. B (f = 5) is over the limit.")
    assert said[2].startswith("A new pass, with the limit raised to 5 (the smallest f that was cut")
    assert said[-2].endswith("Expanding it leads to G.")


def test_an_edited_entry_of_the_start_is_no_new_pass():
    steps = record(IDA["ida_asking_again_for_each_child"], FORK).steps
    assert sum(step.new_pass for step in steps) == 2


def test_past_the_recorded_lines_the_table_does_not_say_that_nothing_is_over():
    puzzle = SlidingPuzzle([8, 6, 7, 2, 5, 4, 3, 0, 1])
    table = record(IDA["ida_recursive"], puzzle, max_expanded=1_000).table(1_000)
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
    ending, last_row = trace.story.sentence(trace.story.ending), trace.table().rows[-1]
    if "G" in trace.order:
        assert ending.startswith(f"The two searches meet at {meetings[0]}. The path has")
        assert last_row[1] == f"{meetings[0]} (the two searches meet)"
    else:
        assert ending.startswith("G is a goal.")
