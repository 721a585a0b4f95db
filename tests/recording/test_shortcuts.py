"""What the recorder does for speed gives what the plain way gives."""

import re
from collections import deque
from random import Random

import pytest
from graphs import Table

import lesson_lib as L
from lesson_lib.drawing.search_film import search_film
from lesson_lib.recording.inference.plan import Plan
from lesson_lib.recording.recorder import Recorder
from lesson_lib.recording.tree import Routine


@pytest.mark.parametrize("max_lines", [0, 100])
def test_our_own_code_is_not_traced_to_the_end(max_lines):
    recorder = Recorder(L.ucs, L.random_maze(41, 41), max_lines=max_lines)
    assert recorder.run().result.expanded > 500
    assert not recorder.tracer.met_student and recorder.ask != recorder.tracer.untraced


def test_a_vast_maze_has_fewer_lines_and_says_how_many():
    def watched(side):
        maze = L.Maze(["." * side] * side, (0, 0), (30, 30))
        return int(re.search(r"for the first (\d+) expansions", L.show(L.bfs, maze).film.note)[1])

    assert 30 < watched(200) < watched(100) / 4


def early_bfs(problem):
    queue, parent = deque([problem.initial]), {problem.initial: None}
    while queue:
        state = queue.popleft()
        for _, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = state
                if problem.is_goal(child):
                    return L.path_to(child, parent)
                queue.append(child)


def with_a_stray(problem):
    """It also expands a state that nothing has led to."""
    seen, waiting = {problem.initial}, [problem.initial]
    while waiting:
        state = -1 if len(seen) > 40 and -1 not in seen else waiting.pop(0)
        seen.add(state)
        for _, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def tangle(seed):
    """With loops, parallel edges, and an h that makes A* reopen states."""
    rng = Random(seed)
    moves = {
        state: [(rng.randrange(80), rng.randint(1, 9)) for _ in range(3)] for state in range(-1, 80)
    }
    for state in rng.sample(range(80), 30):
        moves[state] += [(moves[state][0][0], 1), (state, 2)]
    problem = Table(moves, 0, 79 if seed % 2 else 80)
    problem.h = lambda state: state * 7 % 23
    return problem


def all_that_is_told(algorithm, problem):
    trace = Recorder(algorithm, problem, max_lines=150).run()
    steps = [(it.state, it.way, it.sentence, it.frontier) for it in trace.steps]
    film, spots = search_film({"run": trace}), [(it.state, it.g) for it in trace.story.spots]
    [panel] = film.panels
    marks = [
        {(it.style, run) for it in panel.marks(frame) for run in getattr(it, "runs", [it])}
        for frame in panel.modes["step"][::7]
    ]
    has_routine = any(isinstance(it, Routine) for it in trace.story.moments)
    return has_routine, (steps, spots, panel.captions, film.note, marks, trace.table().rows)


@pytest.mark.parametrize("algorithm", [L.bfs, L.dfs, L.ucs, L.astar, early_bfs, with_a_stray])
def test_a_leap_over_routine_turns_tells_what_they_tell_one_by_one(algorithm, monkeypatch):
    problems = [*map(tangle, range(8))]
    if algorithm is not with_a_stray:
        problems += [L.random_maze(15, 23, loops=0.4), L.random_maze(61, 61, loops=0.4)]
    leaps, told = zip(*(all_that_is_told(algorithm, it) for it in problems), strict=True)
    monkeypatch.setattr(Plan, "_take_out_routine", lambda plan: [])
    assert sum(leaps) >= 4
    for problem, quick in zip(problems, told, strict=True):
        assert all_that_is_told(algorithm, problem) == (False, quick)
