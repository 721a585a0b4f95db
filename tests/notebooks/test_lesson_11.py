"""Lesson 11: its cells do what the library does, and its prose says what its runs show."""

import random

import pytest
from lessons import run

from lesson_lib import Queens, check, genetic, random_restart, random_tour


@pytest.fixture(scope="module")
def names():
    return run("11_local_search")[0]


def test_the_cell_breeds_as_the_library_does(names):
    for seed in range(10):
        bred = genetic(Queens(12), size=10, generations=6, seed=seed)
        assert names["evolve"](Queens(12), 10, 6, seed=seed) == bred.state


def test_the_climb_ends_on_a_local_maximum_that_is_not_global(names):
    curve = names["curve"]
    end = names["hill_climbing"](curve)
    highest_neighbour = max(map(curve.value, curve.neighbours(end)))
    assert highest_neighbour < curve.value(end) < max(curve.heights)


def test_the_annealing_is_not_one_lucky_run(names, monkeypatch):
    curve, seeded, ends = names["curve"], random.Random, {0.997: [], 0.9: []}
    for seed in range(40):
        monkeypatch.setattr(random, "Random", lambda _, seed=seed: seeded(seed))
        for cooling, values in ends.items():
            values.append(curve.value(names["annealing"](curve, cooling=cooling)))
    assert ends[0.997].count(10.4) >= 20 and ends[0.9].count(10.4) <= 4


def test_annealing_halves_the_tour(names):
    cities = random_tour(20)
    assert cities.value(names["anneal_a_tour"](cities)) > cities.value(tuple(range(20))) / 2


def test_restarts_succeed_as_often_as_independent_climbs_would():
    solved = [random_restart(Queens(8), restarts=3, seed=seed).value == 0 for seed in range(200)]
    assert sum(solved) / 200 == pytest.approx(1 - (1 - 0.14) ** 4, abs=0.1)


def test_descent_converges_up_to_the_rate_that_the_lesson_names(names):
    def loss(eta):
        return -float(repr(names["descend"](eta)).partition("value ")[2].partition(";")[0])

    assert loss(0.06) < loss(0.01) < loss(0.13) < 30 < loss(0.14)


def test_the_faulty_annealing_fails_and_the_printed_one_is_no_repair(names):
    report = check("anneal-repair", names["faulty_annealing"])
    assert not report and report.attempted
    assert "another function" in check("anneal-repair", names["annealing"]).message
