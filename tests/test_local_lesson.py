"""Lesson 11: its cells do what the library does, and its prose says what its runs show."""

import re
from random import Random

import pytest
from lessons import outputs, run

from lesson_lib import Curve, Queens, anneal, check, genetic, hill_climb, random_tour, record

LESSON = "11_local_search"


@pytest.fixture(scope="module")
def names():
    return run(LESSON)[0]


def table(heading):
    """The numbers of a stored plot, row by row."""
    texts = (output.get("data", {}).get("text/plain", "") for output in outputs(LESSON))
    _, *rows = next(text for text in texts if text.startswith(heading)).splitlines()
    return [[float(found) for found in re.findall(r"[\d.]+", row)] for row in rows]


def test_the_cells_search_as_the_library_does(names):
    tour = random_tour(9)
    for seed in range(10):
        curve = Curve(Random(seed).sample(range(100), 20))
        assert all(names["climb"](curve, at) == hill_climb(curve, at).state for at in range(20))
        start = tour.random_state(Random(seed))
        ours = anneal(tour, start, steps=80, schedule=lambda step: 64 * 0.9**step, seed=seed)
        assert names["annealing"](tour, start, 64, 0.9, seed, steps=80) == ours.state
        bred = genetic(Queens(12), size=10, generations=6, seed=seed)
        assert names["evolve"](Queens(12), 10, 6, seed=seed) == bred.state
    assert check("hill_climb", names["climb"]).passed
    assert "negative" in check("hill_climb", names["suspect"]).message


def test_the_annealing_cell_has_one_step_for_each_proposal(names):
    trace = record(lambda curve: names["annealing"](curve, 3, 4, 0.99, 0), names["curve"])
    assert [step.is_proposal for step in trace.steps] == [False] + [True] * 1000


def test_the_plots_bear_out_the_prose():
    queens = dict(table("sideways moves"))
    assert (queens[0], queens[100]) == (14, 94)
    small, _, large = table("budget")  # the budget, one climb, restarts, annealing
    assert large[1] < 40 and large[3] >= 90 and small[2] >= 90 > 2 * small[3]
    restarts, annealing = table("length")  # least, median, most
    assert annealing[1] < restarts[1] and restarts[0] < annealing[2]
    none, _, much = (rate for _, rate in table("probability of mutation"))
    assert 2 * none < much < queens[100]


def test_descent_crawls_converges_and_diverges(names):
    fit = names["fit"]
    slow, good, wild = (fit.loss(names["gradient_descent"](fit, eta)) for eta in (0.01, 0.06, 0.14))
    assert abs(fit.gradient(names["gradient_descent"](fit, 0.06))) < 1e-9
    assert good < slow < fit.loss(0) < wild
