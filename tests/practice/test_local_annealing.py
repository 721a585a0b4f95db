"""The check of a whole annealing loop passes the fair ways to write it, and names each fault."""

import math
import os
import random
from functools import partial
from itertools import cycle

import numpy as np
import pytest
from samples.annealers import GENERATORS, SCHEDULES, annealer, fair, faulty

from lesson_lib import anneal, check, hill_climb

SEEDS = range(int(os.environ.get("ANNEALER_SEEDS", 1)))


def fair_names():
    """Each way to write it, once. The ways take turns with the kinds of random generator.

    The logarithmic schedule cools the least, and so is nearest to failing. It has all three kinds.
    """
    ways = [way for way in [*SCHEDULES, "best", "asks"] if way != "logarithmic"]
    names = [f"{way}, {kind}" for way, kind in zip(ways, cycle(GENERATORS))]
    names += [f"logarithmic, {kind}" for kind in GENERATORS]
    return names + [name for name in fair(0) if ", " not in name]


@pytest.mark.parametrize("name", fair_names())
def test_a_fair_annealer_passes(name):
    for seed in SEEDS:
        report = check("anneal", fair(seed)[name], quiet="library" not in name)
        assert report.passed, seed


@pytest.mark.parametrize("name", [it for it in faulty(0) if it.endswith(", seeded")])
def test_a_faulty_one_is_told_why(name):
    for seed in SEEDS:
        function, words = faulty(seed)[name]
        report = check("anneal", function)
        assert not report.passed and words in report.message, seed


def test_the_librarys_own_does_not_pass_as_marked_work():
    assert "Write the loop" in check("anneal", partial(anneal, steps=500), quiet=True).message


def test_a_climber_is_told_that_it_is_one():
    assert "hill climbing" in check("anneal", hill_climb).message


def test_one_that_never_cools_to_its_end_is_stopped(monkeypatch):
    monkeypatch.setattr("lesson_lib.practice.stairs.MAX_CALLS", 5000)
    endless = annealer(random.Random, (10**18, lambda k, n: 10))
    assert "does not stop" in check("anneal", endless).message


def test_every_check_draws_the_same_numbers_and_leaves_the_generators_alone():
    drawn = []

    def function(land, start):
        drawn.append((random.random(), random.Random().random(), np.random.rand()))
        random.seed(42)
        return annealer(lambda: random)(land, start)

    before, seed = random.getstate(), random.Random.seed
    assert check("anneal", function).passed and check("anneal", function).passed
    half = len(drawn) // 2
    assert drawn[:half] == drawn[half:] and len(set(drawn)) > 2
    assert (random.getstate(), random.Random.seed) == (before, seed)
    assert math.isclose(random.Random(0).random(), 0.8444218515250481)


@pytest.mark.parametrize("seed", [1, 3])
def test_a_fixed_seed_of_numpys_does_not_hide_that_it_never_cools(seed):
    """With either seed it would pass by luck, if the checker let it keep its seed."""

    def never_cools(land, state):
        np.random.seed(seed)
        for _ in range(200):
            options = land.neighbours(state)
            other = options[np.random.randint(len(options))]
            delta = land.value(other) - land.value(state)
            if delta >= 0 or np.random.rand() < math.exp(delta / 5):
                state = other
        return state

    assert not check("anneal", never_cools).passed


def test_one_that_passes_is_played():
    film = check("anneal", annealer(random.Random)).picture().film
    assert film.steps > 100 and not film.panels[0].captions[-1].alarm
