import heapq
import queue
import sys
from collections import deque
from functools import partial

import pytest
from graphs import Table, tiny

from lesson_lib import (
    Maze,
    Problem,
    Result,
    UniformTree,
    astar,
    bfs,
    dfs,
    iddfs,
    lesson_maze,
    numbered_tree,
    record,
    romania,
    show,
)
from lesson_lib.algorithms import meter as budgets
from lesson_lib.recording import tracer


def with_paths(problem):
    frontier, seen = deque([[problem.initial]]), {problem.initial}
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            return path
        for action in problem.actions(path[-1]):
            child = problem.result(path[-1], action)
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])


def with_depths_and_a_helper(problem):
    def push(state, depth):
        frontier.append((state, depth))

    frontier = [(problem.initial, 0)]
    while frontier:
        state, depth = frontier.pop(0)
        for _, child, _ in problem.successors(state):
            push(child, depth + 1)


def with_a_heap(problem):
    frontier, closed = [(0, [problem.initial])], set()
    while frontier:
        g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost, path + [child]))


def recursive(problem):
    seen = set()

    def visit(state):
        seen.add(state)
        if problem.is_goal(state):
            return [state]
        for _, child, _ in problem.successors(state):
            if child not in seen and (rest := visit(child)):
                return [state, *rest]

    return visit(problem.initial)


def recursive_deepening(problem):
    def visit(path, limit):
        if problem.is_goal(path[-1]):
            return path
        for _, child, _ in problem.successors(path[-1]) if limit else ():
            if child not in path and (found := visit(path + [child], limit - 1)):
                return found

    for limit in range(30):
        if found := visit([problem.initial], limit):
            return found


def frontiers(algorithm, problem):
    turns = record(algorithm, problem).replay.play_steps()
    return [[node.state for *_, node in tree.frontier()] for _, tree in turns][1:]


@pytest.mark.parametrize("algorithm", [bfs, with_paths, with_depths_and_a_helper])
def test_the_queue_after_each_expansion(algorithm):
    expected = [[2, 3, 4], [3, 4, 5, 6], [4, 5, 6], [5, 6, 7, 8]]
    assert frontiers(algorithm, numbered_tree())[:4] == expected


def test_the_stack_and_its_stand_in():
    expected = [
        [2, 3, 4],
        [5, 6, 3, 4],
        [9, 10, 6, 3, 4],
        [10, 6, 3, 4],
        [6, 3, 4],
        [3, 4],
        [4],
        [7, 8],
    ]
    assert frontiers(dfs, numbered_tree())[:8] == expected
    assert [*map(set, frontiers(recursive, numbered_tree()))][:8] == [*map(set, expected)]
    assert record(dfs, numbered_tree()).table().rows[2] == ["2", "2", "5, 6, 3, 4", "1, 2"]


@pytest.mark.parametrize(
    ("algorithm", "cost"),
    [(with_paths, 37), (with_a_heap, 25), (recursive, 59), (recursive_deepening, 37)],
)
def test_plain_functions(algorithm, cost):
    trace = record(algorithm, lesson_maze())
    assert (trace.result.cost, trace.error) == (cost, None)
    *_, (_, tree) = trace.replay.play()
    # The links that were drawn are the ones that the function's own path follows.
    assert all(node in tree.visited for node in tree.solution[:-1])


def test_a_second_copy_that_is_skipped_belongs_to_the_next_step():
    assert frontiers(with_a_heap, tiny("SA1 SB4 AB1 BG9"))[2] == ["B", "G"]


def test_a_skipped_copy_is_told():
    [panel] = show(with_a_heap, tiny("SA1 SB4 AB1 BG9")).animation.panels
    assert panel.captions[-1].sentence.startswith("B is already closed, and is skipped.")


def test_a_result_is_not_trusted_either():
    trace = record(lambda problem: Result("solved", ["Arad", "Bucharest"], cost=1), romania())
    assert trace.result is None and "no action does that" in str(trace.error)


@pytest.mark.parametrize("claimed", [3, "450"])
@pytest.mark.parametrize("actions", [None, [], ["by train"] * 3])
def test_a_result_costs_what_its_path_costs(claimed, actions):
    path = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    trace = record(lambda problem: Result("solved", path, actions, claimed), romania())
    assert trace.result.cost == 140 + 99 + 211


def test_a_result_that_takes_the_dearer_of_two_actions_keeps_its_cost():
    class Ferry(Problem):
        initial = "here"

        def successors(self, state):
            return [("swim", "there", 9), ("sail", "there", 2)]

        def is_goal(self, state):
            return state == "there"

    trace = record(bfs, Ferry())
    assert trace.result is trace.returned and trace.result.cost == 9


def test_a_maze_made_inside_a_watched_function_has_its_own_goal():
    def backwards(maze):
        return astar(maze.between(maze.goal, maze.initial)).path[::-1]

    assert record(backwards, lesson_maze()).result.path == backwards(lesson_maze())


def test_a_state_removed_after_its_expansion_belongs_to_that_step():
    def peeks(problem):
        frontier = [problem.initial]
        while frontier:
            frontier.extend(child for _, child, _ in problem.successors(frontier[0]))
            del frontier[0]

    assert frontiers(peeks, numbered_tree())[:2] == [[2, 3, 4], [3, 4, 5, 6]]


def test_a_heap_is_shown_as_stored_with_no_claim_of_order():
    caption = show(with_a_heap, romania()).animation.panels[0].captions
    after = next(it for it in caption if it.sentence.startswith("Arad is next"))
    assert after.heading == "Frontier, as stored" and "smallest" not in after.sentence
    assert [name for name, _ in after.chips][1] == "(140, [Arad, Sibiu])"


@pytest.mark.parametrize("algorithm", [iddfs, recursive_deepening])
def test_passes_and_repeated_work(algorithm):
    sizes, limits = [], []
    for _, tree in record(algorithm, UniformTree(2, 3)).replay.play():
        sizes.append(tree.frontier_size)
        limits.append(tree.limit.value)
    assert (tree.tally.passes, sorted(set(limits)), max(sizes)) == ([1, 3, 7, 15], [0, 1, 2, 3], 4)
    assert [tree.tally.visits[level, 0] for level in range(4)] == [4, 3, 2, 1]


def crashes(problem):
    for _, child, _ in problem.successors(problem.initial):
        return {}[child]


def spins(problem):
    list(problem.successors(problem.initial))
    while True: pass  # fmt: skip # noqa: E701


def swallows(problem):
    while True:
        try:  # noqa: SIM105
            spins(problem)
        except:  # noqa: E722
            pass


def waits(problem):
    frontier = queue.Queue()
    return frontier.get()


def recurses(problem):
    return recurses(problem)


def circles(problem):
    while True:
        problem.successors(problem.initial)


@pytest.mark.parametrize(
    ("algorithm", "message", "line"),
    [
        (crashes, "KeyError: 'Zerind'", "return {}[child]"),
        (spins, "does not seem to end", "while True"),
        (swallows, "does not seem to end", ""),
        (waits, "empty queue", "frontier.get()"),
        (recurses, "RecursionError", "recurses(problem)"),
        (circles, "50 expansions", "problem.successors"),
    ],
)
def test_a_failure_is_shown_with_its_line(algorithm, message, line):
    animation = show(algorithm, romania(), max_expanded=50).animation
    last = animation.panels[0].captions[-1]
    assert last.alarm and message in last.sentence and line in animation.source[last.row][1]


def test_going_in_circles_is_stopped_early_unless_a_budget_is_given():
    assert "same few states" in record(circles, romania()).error.message
    assert record(circles, romania(), max_expanded=12_000).result.expanded == 12_000


def test_an_endless_method_of_the_problem_is_stopped():
    class Stuck(Table):
        def is_goal(self, state):
            while state:
                pass

    error = record(bfs, Stuck({}, 1, 2)).error
    assert error.stopped and error.line.code.co_name == "is_goal"


def test_time_and_memory_are_watched(monkeypatch):
    monkeypatch.setattr(tracer, "MAX_SECONDS", 0)
    message = record(spins, romania()).error.message
    assert "seconds" in message and "max_expanded" not in message
    monkeypatch.undo()
    monkeypatch.setattr(budgets, "MAX_MEMORY", -(10**12))
    assert "memory" in record(spins, romania()).error.message


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (["G", "S"], "begins with 'G'"),
        (["S"], "not a goal"),
        (["S", "G"], "no action"),
        (7, "list"),
    ],
)
def test_what_is_no_solution_is_not_shown_as_one(returned, message):
    trace = record(lambda problem: returned, tiny("SA1 AG1"))
    assert trace.result is None and message in trace.error.message


def test_an_earlier_tracer_is_put_back():
    before, mine = sys.gettrace(), lambda *_: None
    sys.settrace(mine)
    try:
        record(crashes, romania())
        assert sys.gettrace() is mine
    finally:
        sys.settrace(before)


@pytest.mark.slow
def test_a_long_run_keeps_its_expansions_and_says_what_it_dropped():
    room = Maze(["." * 70] * 70, (0, 0), (69, 69))
    assert len(record(with_paths, room).order) == 70 * 70 - 1
    note = show(with_paths, room).animation.note
    assert "grouped" in note and "recorded for the first" in note


def test_the_algorithms_own_budget_is_respected():
    assert record(partial(astar, max_expanded=3), lesson_maze()).result.expanded == 3
    assert record(astar, lesson_maze(), max_expanded=4).error is None
