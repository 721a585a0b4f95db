"""Searches that were written for other courses."""

import heapq
import math
from collections import deque
from random import Random

import networkx as nx
import pytest
from films import captions, sentences
from graphs import random_problem, tiny

from lesson_lib import Hanoi, adapt, check, lesson_maze, record, results_table, romania, show


def by_names(graph, start, goal):
    queue, parent = deque([start]), {start: None}
    while queue:
        if (node := queue.popleft()) == goal:
            path = [goal]
            while parent[path[-1]] is not None:
                path.append(parent[path[-1]])
            return path[::-1]
        if graph.get(node):
            for other in graph[node]:
                if other not in parent:
                    parent[other] = node
                    queue.append(other)
    return []


def recursive(graph, start, goal, visited=None):
    visited = set() if visited is None else visited
    visited.add(start)
    if start == goal:
        return [start]
    for other in graph[start]:
        if other not in visited and (rest := recursive(graph, other, goal, visited)):
            return [start, *rest]


def by_pairs(graph, start, goal, estimate):
    heap, best, count = [(estimate[start], 0, 0, [start])], {start: 0}, 0
    while heap:
        _, _, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path, g
        for other, cost in graph[path[-1]] if g == best[path[-1]] else ():
            if g + cost < best.get(other, math.inf):
                best[other], count = g + cost, count + 1
                heapq.heappush(
                    heap, (g + cost + estimate(other, goal), count, g + cost, [*path, other])
                )
    return None, math.inf


def by_costs(graph, start, goal):
    far, paths, waiting = dict.fromkeys(graph, math.inf) | {start: 0}, {start: [start]}, [start]
    while waiting:
        waiting.remove(node := min(waiting, key=far.get))
        if node == goal:
            return far[goal], paths[goal]
        for other in graph[node]:
            if far[node] + graph[node][other] < far[other]:
                waiting += [other] * (other not in waiting)
                far[other], paths[other] = far[node] + graph[node][other], [*paths[node], other]


def pacman(problem, heuristic=lambda state, problem=None: 0):
    fringe, best = [(0, problem.getStartState(), [])], {}
    while fringe:
        fringe.remove(entry := min(fringe, key=lambda it: it[0]))
        _, state, actions = entry
        if problem.isGoalState(state):
            return actions
        if problem.getCostOfActions(actions) < best.get(state, math.inf):
            best[state] = problem.getCostOfActions(actions)
            for other, action, cost in problem.getSuccessors(state):
                fringe.append(
                    (best[state] + cost + heuristic(other, problem), other, [*actions, action])
                )
    return []


ALL = [
    (by_names, "names", "bfs"),
    (recursive, "names", "dfs"),
    (by_pairs, "pairs", "astar"),
    (by_costs, "costs", "ucs"),
    (pacman, "pacman", "astar"),
]


@pytest.mark.parametrize(("function", "style", "exercise"), ALL)
def test_it_passes_its_check_and_plays_its_own_lines(function, style, exercise):
    adapted = adapt(function, style)
    assert check(exercise, adapted), check(exercise, adapted).message
    assert show(adapted, romania()).film.source[0][1].startswith(f"def {function.__name__}(")
    trace = record(adapted, lesson_maze())
    assert len(trace.order) == len(set(trace.order)) and all(it.way for it in trace.steps)
    assert trace.taken[-1] == lesson_maze().goal and adapted(lesson_maze()) == trace.result.path
    assert results_table([adapted], Hanoi(2)).rows[0][:2] == [function.__name__, "solved"]


@pytest.mark.parametrize(("function", "style", "_"), ALL[2:])
def test_it_finds_what_networkx_finds(function, style, _):
    for problem in (random_problem(Random(seed)) for seed in range(30)):
        costs = nx.single_source_dijkstra_path_length(problem.graph, 0)
        result = record(adapt(function, style), problem).result
        assert result.cost == costs.get(len(problem.graph) - 1)


@pytest.mark.parametrize(("function", "style", "exercise"), ALL)
def test_without_it_the_message_gives_the_very_call(function, style, exercise):
    call = f'adapt({function.__name__}, "{style}").'
    assert str(record(function, romania()).error).endswith(call)
    assert sentences(show(function, romania()))[-1].endswith(call)
    assert check(exercise, function).message.endswith(call)


def test_the_frontier_has_its_own_name():
    assert "“heap”" in captions(show(adapt(by_pairs, "pairs"), tiny("SA1 AG1")))[1].heading


def test_a_helper_that_takes_a_problem_is_not_sent_to_adapt():
    def dive(problem, path, limit):
        return problem.is_goal(path[-1])

    assert "missing 2 required" in str(record(dive, romania()).error)


def test_slips_in_calling_it():
    with pytest.raises(ValueError, match="Did you mean 'pairs'"):
        adapt(by_pairs, "pair")
    with pytest.raises(TypeError, match=r"must take \(graph, start, goal\)"):
        adapt(pacman, "names")
    with pytest.raises(TypeError, match="as in max_depth=50"):
        adapt(lambda graph, start, goal, max_depth: None, "names")


def test_other_habits_of_tutorials():
    def habits(graph, start, goal, h):
        seen, backwards = {start}, {goal: None}
        assert h(goal, start) == h(start, goal) == 366 and backwards
        assert graph[start] - {"Sibiu"} == ["Zerind", "Timisoara"] and goal not in seen
        return math.inf if graph["Bucharest"] else 0

    trace = record(adapt(habits, "names"), romania())
    assert trace.error is None and trace.result.status == "no solution"


@pytest.mark.parametrize(("function", "style", "_"), ALL[:4])
@pytest.mark.parametrize("make", [romania, lesson_maze])
def test_a_wrong_style_is_told_the_right_one(function, style, _, make):
    wrong = "names" if style == "pairs" else "pairs"
    call = f'adapt({function.__name__}, "{style}").'
    assert str(record(adapt(function, wrong), make()).error).endswith(call)
    assert call in check("bfs", adapt(function, wrong)).message


def test_a_crash_in_the_right_style_gets_no_advice():
    def crashes(graph, start, goal):
        return graph[start][99]

    assert "adapt" not in str(record(adapt(crashes, "names"), romania()).error)


def test_pacman_code_is_told_where_util_comes_from():
    def needs_util(problem):
        return util.Stack(problem.getStartState())  # noqa: F821

    for function in (needs_util, adapt(needs_util, "pacman")):
        assert "Copy util.py" in str(record(function, romania()).error)


def test_the_goal_prints_as_its_state(capsys):
    record(adapt(lambda graph, start, goal: print(goal, f"{goal:>10}", [goal]), "names"), romania())
    assert capsys.readouterr().out == "Bucharest  Bucharest ['Bucharest']\n"
