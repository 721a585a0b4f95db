"""The exercises "bfs-early" and "ida_star", on right and on wrong answers."""

import random
import re
from functools import partial

import networkx as nx
import pytest
from checking import IDA, defined, sentence_shown
from graphs import random_problem
from samples.answers import more_right, more_wrong, right
from samples.answers.ida_wrong import EDITS, FORMS, SLIPS, slipped
from samples.answers.wrong import BFS, edit

import lesson_lib
from lesson_lib import Rules, check
from lesson_lib.practice.exercise import exercises
from lesson_lib.practice.searches.cases import random_case
from lesson_lib.practice.searches.runs import Run

EARLY = """
def answer(problem):
    if problem.is_goal(problem.initial):
        return [problem.initial]
    frontier, seen, found = deque([[problem.initial]]), {problem.initial}, None
    while frontier:
        path = frontier.popleft()
        for action, child, cost in problem.successors(path[-1]):
            if child not in seen:
                if problem.is_goal(child):
                    return path + [child]
                seen.add(child)
                frontier.append(path + [child])
    return found
"""
START = "    if problem.is_goal(problem.initial):\n        return [problem.initial]\n"
EARLY_FORMS = {
    "plain": defined(EARLY),
    "with the late test left in": defined(
        edit(
            EARLY,
            START,
            "",
            "popleft()",
            "popleft()\n        if problem.is_goal(path[-1]): return path",
        )
    ),
    "the goal jumps the queue": defined(
        edit(
            BFS,
            "frontier.append(",
            "(frontier.appendleft if problem.is_goal(child) else frontier.append)(",
        )
    ),
    "it asks about its path again": defined(
        edit(EARLY, "return path +", "return [it for it in path if problem.actions(it)] +")
    ),
    "with actions": right.bfs_early_test_with_actions,
    "from a textbook": more_right.bfs_textbook_early_test,
    "ours": partial(lesson_lib.bfs, rules=Rules(goal_test="generated")),
}
LATE = [
    function
    for module in (right, more_right)
    for name, function in vars(module).items()
    if name.startswith("bfs_") and "early" not in name
]


def cause_in(report):
    assert report.attempted and not report.passed
    return report.message.partition("Likely cause: ")[2]


def flaws(answer, exercise):
    """On graphs that the checker does not use."""
    strategy = exercises()[exercise].strategy
    cases = (random_case(it, tree=it % 3 == 0, consistent=it % 2 == 0) for it in range(100, 250))
    return [flaw for case in cases if (flaw := Run(answer, strategy, case).flaw)]


@pytest.mark.parametrize("name", EARLY_FORMS)
def test_an_early_test_passes_both_exercises(name):
    for exercise in ("bfs-early", "bfs"):
        report = check(exercise, EARLY_FORMS[name])
        assert report.passed, report.message
    assert not flaws(EARLY_FORMS[name], "bfs-early")


@pytest.mark.parametrize("answer", [*LATE, lesson_lib.bfs])
def test_a_late_test_is_shown_at_its_needless_expansion(answer):
    report = check("bfs-early", answer)
    assert "comes too late" in cause_in(report)
    assert len(report.counterexample.graph) == (4 if "sets" in answer.__name__ else 3)
    needless = re.search(r"but expands (\w)", report.message)[1]
    assert f"{needless} is next" in sentence_shown(report)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ((START, ""), "needs a goal test of its own"),
        (("return path + [child]", "found = found or path + [child]"), "goes on searching"),
        (("popleft", "pop"), "depth-first"),
        (("child not in seen", "True"), "round a cycle"),
        (("return path + [child]", "return path"), "lacks the goal"),
    ],
)
def test_a_slip_in_the_early_test_is_named(changes, cause):
    assert cause in cause_in(check("bfs-early", defined(edit(EARLY, *changes))))


def test_what_fails_as_bfs_fails_with_the_early_test():
    wrong = [it for name, it in vars(more_wrong).items() if name.startswith("bfs_")]
    assert wrong and not any(check("bfs-early", it).passed for it in wrong)


@pytest.mark.parametrize("name", IDA)
def test_a_fair_ida_star_passes(name):
    report = check("ida_star", IDA[name])
    assert report.passed and "\n" not in report.message, report.message
    assert not flaws(IDA[name], "ida_star")


@pytest.mark.parametrize("name", IDA)
def test_networkx_agrees_that_it_is_fair(name):
    rng = random.Random(0)
    for problem in (random_problem(rng) for _ in range(40)):
        path, graph = IDA[name](problem), problem.graph
        path = getattr(path, "path", path)
        least = nx.shortest_path_length(graph, 0, weight="weight").get(len(graph) - 1)
        assert (path and nx.path_weight(graph, path, "weight")) == least


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_in_ida_star_gets_a_small_case_and_no_false_cause(name):
    source, cause = SLIPS[name]
    report = check("ida_star", defined(source))
    assert cause in cause_in(report) if cause else not cause_in(report), report.message
    assert len(report.counterexample.graph) <= (11 if "cap" in name else 6), report.message
    assert report.picture().film.steps


@pytest.mark.parametrize("seed", range(8))
def test_two_slips_in_ida_star_get_a_cause_that_is_true_or_none(seed):
    rng = random.Random(seed)
    slips = rng.choice(list(EDITS)[:7]), rng.choice(list(EDITS)[7:19])
    named = cause_in(check("ida_star", defined(slipped(rng.choice(list(FORMS)), *slips))))
    assert not named or any(EDITS[it][0] in named for it in slips), (slips, named)


def test_a_second_pass_that_goes_everywhere_is_not_taken_for_plain_dfs():
    assert not cause_in(check("ida_star", defined(slipped("recursive", "largest", "h alone"))))


@pytest.mark.parametrize(
    ("algorithm", "cause"),
    [("astar", "that is A*"), ("ucs", "uniform-cost"), ("iddfs", "iterative deepening")],
)
def test_another_search_is_recognised(algorithm, cause):
    assert cause in cause_in(check("ida_star", getattr(lesson_lib, algorithm)))
