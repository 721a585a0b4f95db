"""The checks of local search pass what is right, and name what is wrong."""

from functools import partial
from math import e, exp, log

import numpy as np
import pytest

from lesson_lib import check, hill_climb
from lesson_lib.local.algorithms import acceptance
from lesson_lib.recording.tracer import Tracer


def climber(pick=max, stops=lambda new, old: new <= old, most=None):
    def climb(landscape, state):
        for _ in iter(int, 1) if most is None else range(most):
            best = pick(landscape.neighbours(state), key=landscape.value, default=state)
            if stops(landscape.value(best), landscape.value(state)):
                break
            state = best
        return state

    return climb


def first_better(landscape, state):
    for other in landscape.neighbours(state):
        if landscape.value(other) > landscape.value(state):
            return first_better(landscape, other)
    return state


def steps_off_the_peak(landscape, state):
    while True:
        old, state = state, max(landscape.neighbours(state), key=landscape.value)
        if landscape.value(state) <= landscape.value(old):
            return state


def forgets_to_move(landscape, state):
    while max(map(landscape.value, landscape.neighbours(state))) > landscape.value(state):
        pass
    return state


def last_of_ties(options, **how):
    return max(options[::-1], **how)


@pytest.mark.parametrize(
    "climb", [climber(), climber(last_of_ties), hill_climb, partial(hill_climb, seed=5)]
)
def test_any_steepest_ascent_passes(climb):
    assert check("hill_climb", climb).passed


@pytest.mark.parametrize(
    ("climb", "words"),
    [
        (climber(min, lambda new, old: new >= old), "is reversed"),
        (climber(stops=lambda new, old: new < old), "only equal"),
        (climber(stops=lambda new, old: new <= 20), "which is lower"),
        (climber(lambda options, key, default: max(options, default=default)), "not states"),
        (climber(most=0), "stopped on the slope"),
        (steps_off_the_peak, "passed the local maximum"),
        (forgets_to_move, "never stops"),
        (lambda landscape, start: print(start), "`return`"),
        (lambda landscape, start: (start, landscape.value(start)), "only the state"),
        (climber(most=1), "stopped on the slope"),
        (climber(most=100), "no limit"),
        (climber(lambda options, key, default: max(options, key=key)), "no neighbours"),
        (first_better, "the highest value"),
        (partial(hill_climb, sideways=51), "plateau"),
        (lambda landscape, start: hill_climb(landscape, start).value, "Is that its value?"),
    ],
)
def test_a_wrong_climber_is_told_why(climb, words):
    report = check("hill_climb", climb)
    assert not report.passed and words in report.message
    assert report.picture().animation.steps


def test_a_climber_that_passes_is_played_with_its_own_source():
    animation = check("hill_climb", climber()).picture().animation
    assert animation.summary.startswith("climb: ") and "def climb(" in animation.source[0][1]


@pytest.mark.parametrize(
    "rule",
    [
        lambda d, T: exp(min(0, d) / T) if T else d >= 0,
        lambda d, T: 1 if d >= 0 else 0 if T == 0 else e ** (-abs(d) / T),
        lambda d, T: 1.0 if d >= 0 else 2 ** (d / (T * log(2))) if T > 0 else 0.0,
        lambda d, T: 1 if d >= 0 else np.exp(d / max(T, 1e-12)),
    ],
)
def test_any_right_rule_passes(rule):
    assert check("acceptance", rule).passed


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda d, T: 1 if d >= 0 else exp(-d / T), "sign is wrong"),
        (lambda d, T: 1 if d < 0 else exp(-d / T), "sign is wrong"),
        (lambda d, T: 1 if d >= 0 else exp(d), "temperature is missing"),
        (lambda d, T: 1 if d >= 0 else exp(d * T), "do not multiply"),
        (lambda d, T: min(1, exp(d / T)), "overflows"),
        (lambda d, T: exp(d / T), "at most 1"),
        (lambda d, T: 1 if d >= 0 else exp(d / T), "do not divide by T"),
        (lambda d, T: 0 if T == 0 else exp(min(0, d) / T), "also true at T = 0"),
        (lambda d, T: d >= 0, "probability itself"),
    ],
)
def test_a_wrong_rule_is_told_why(rule, words):
    report = check("acceptance", rule)
    assert not report.passed and words in report.message


def test_a_rule_is_not_blamed_for_what_it_does_not_do():
    assert "sign is wrong" not in check("acceptance", lambda d, T: 1).message
    assert "sign is wrong" in check("acceptance", lambda d, T: min(1, exp(-d / T))).message
    nearly = check("acceptance", lambda d, T: acceptance(d, T) + 0.001).message
    assert "gives 0.607" in nearly and "should give 0.606" in nearly


@pytest.mark.parametrize("name", ["hill_climb", "acceptance", "anneal"])
def test_a_skeleton_is_not_attempted(name):
    def skeleton(a, b, c=None):
        raise NotImplementedError

    assert not check(name, skeleton).attempted


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("climb-basin", 6, [3, 4, 5]),
        ("anneal-probability", 0.61, [1.65, 0.14, 0.39, 61, 0.5]),
    ],
)
def test_the_lessons_other_exercises(name, right, wrong):
    assert check(name, right).passed
    assert not any(check(name, it).passed for it in wrong)


def by_max(rounds, stays=True):
    def climb(landscape, state):
        for _ in range(rounds):
            state = max([state] * stays + landscape.neighbours(state), key=landscape.value)
        return state

    return climb


def by_hand(land, here):
    done = 0
    while done < 10_000:
        print(here)
        for other in land.neighbours(here):
            if land.value(other) > land.value(here):
                here = other
        done += 1
    return here


@pytest.mark.parametrize("climb", [by_max(10_000), by_max(100_000), by_hand])
def test_a_fixed_number_of_rounds_is_no_endless_loop(climb):
    report = check("hill_climb", climb)
    assert report.passed, report.message


def test_a_long_climb_is_judged_by_where_it_ends():
    report = check("hill_climb", by_max(10_000, stays=False))
    assert "it ends at 3, but should end at 4" in report.message
    assert report.picture().animation.steps


def idling(landscape, state):
    while True:
        landscape.value(state)


@pytest.mark.parametrize("climb", [by_max(10**18), idling, climber(stops=lambda new, old: False)])
def test_an_endless_climber_is_stopped_by_a_count_and_not_by_the_clock(climb, monkeypatch):
    failures, run = [], Tracer.run

    def noting(tracer, *arguments):
        value, failure = run(tracer, *arguments)
        failures.append(failure)
        return value, failure

    monkeypatch.setattr(Tracer, "run", noting)
    assert "never stops" in check("hill_climb", climb).message
    assert [it.spent for it in failures if it] == [False, False]  # a recorded run, and a long one


def test_an_overflow_that_numpy_forgives_is_still_one():
    report = check("acceptance", lambda d, T: min(1, np.exp(d / T)) if T else d >= 0)
    assert not report.passed and "overflows" in report.message
