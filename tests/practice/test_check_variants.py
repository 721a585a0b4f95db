"""The exercises "bfs-early" and "ida_star", on right and on wrong answers."""

import random
import re
from functools import partial
from itertools import cycle

import networkx as nx
import pytest
from checking import (
    IDA,
    defined,
    first_failure,
    flaws_on_unseen_cases,
    likely_cause,
    sentence_shown,
)
from graphs import random_problem
from samples.answers import more_right, more_wrong, right
from samples.answers.ida_wrong import EDITS, FORMS, SLIPS, slipped
from samples.answers.wrong import BFS, edit

import lesson_lib
from lesson_lib import Rules, check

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


@pytest.mark.parametrize("name", EARLY_FORMS)
def test_an_early_test_passes_both_exercises(name):
    for exercise in ("bfs-early", "bfs"):
        report = check(exercise, EARLY_FORMS[name])
        assert report.passed, report.message
    assert not flaws_on_unseen_cases("bfs-early", EARLY_FORMS[name], 150)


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
        (("return path + [child]", "found = found or path + [child]"), "continues to search"),
        (("popleft", "pop"), "depth-first"),
        (("child not in seen", "True"), "repeats a cycle"),
        (("return path + [child]", "return path"), "is missing the goal"),
    ],
)
def test_a_slip_in_the_early_test_is_named(changes, cause):
    assert cause in cause_in(check("bfs-early", defined(edit(EARLY, *changes))))


def test_what_fails_as_bfs_fails_with_the_early_test():
    wrong = [it for name, it in vars(more_wrong).items() if name.startswith("bfs_")]
    assert wrong and all(first_failure("bfs-early", it) for it in wrong)


@pytest.mark.parametrize("name", IDA)
def test_a_fair_ida_star_passes(name):
    report = check("ida_star", IDA[name])
    assert report.passed and "\n" not in report.message, report.message
    assert not flaws_on_unseen_cases("ida_star", IDA[name], 150)


@pytest.mark.parametrize("name", IDA)
def test_networkx_agrees_that_it_is_fair(name):
    rng = random.Random(0)
    for problem in (random_problem(rng) for _ in range(40)):
        path, graph = IDA[name](problem), problem.graph
        path = getattr(path, "path", path)
        least = nx.shortest_path_length(graph, 0, weight="weight").get(len(graph) - 1)
        assert (path and nx.path_weight(graph, path, "weight")) == least


# Each slip is made in three forms of IDA*. The cause is sought for all three, and the small case,
# which takes much longer to find, for one.
EDITED = {f"{slip}, {form}" for slip in EDITS for form in FORMS}
IN_FULL = [f"{slip}, {form}" for slip, form in zip(EDITS, cycle(FORMS))]
IN_FULL += [name for name in SLIPS if name not in EDITED]


@pytest.mark.parametrize("name", [name for name in SLIPS if name not in IN_FULL])
def test_a_slip_in_ida_star_has_the_same_cause_in_the_other_forms(name):
    source, cause = SLIPS[name]
    named = likely_cause(first_failure("ida_star", defined(source)))
    assert cause in named if cause else not named


@pytest.mark.parametrize("name", IN_FULL)
def test_a_slip_in_ida_star_gets_a_small_case_and_no_false_cause(name):
    source, cause = SLIPS[name]
    report = check("ida_star", defined(source))
    assert cause in cause_in(report) if cause else not cause_in(report), report.message
    assert len(report.counterexample.graph) <= (11 if "cap" in name else 6), report.message
    assert report.picture().animation.steps


@pytest.mark.parametrize("seed", range(8))
def test_two_slips_in_ida_star_get_a_cause_that_is_true_or_none(seed):
    rng = random.Random(seed)
    slips = rng.choice(list(EDITS)[:7]), rng.choice(list(EDITS)[7:19])
    named = cause_in(check("ida_star", defined(slipped(rng.choice(list(FORMS)), *slips))))
    assert not named or any((EDITS[it][0] or "no cause") in named for it in slips), (slips, named)


def test_iterative_deepening_is_not_blamed_for_a_limit_on_f():
    assert not cause_in(check("ida_star", lesson_lib.iddfs))


def test_a_second_pass_that_goes_everywhere_is_not_taken_for_plain_dfs():
    assert not cause_in(check("ida_star", defined(slipped("recursive", "largest", "h alone"))))


@pytest.mark.parametrize(
    ("algorithm", "cause"),
    [("astar", "that is A*"), ("ucs", "uniform-cost")],
)
def test_another_search_is_recognised(algorithm, cause):
    assert cause in cause_in(check("ida_star", getattr(lesson_lib, algorithm)))
