"""Lesson 11: its cells do what the library does, and its prose says what its runs show."""

import re

import pytest
from lessons import printed, read, run

from lesson_lib import Queens, genetic

LESSON = "11_local_search"


@pytest.fixture(scope="module")
def names():
    return run(LESSON)[0]


def table(heading):
    """The numbers of a stored plot, row by row."""
    texts = (printed(cell) for cell in read(LESSON).cells if cell.cell_type == "code")
    _, *rows = next(it[it.index(heading) :] for it in texts if heading in it).splitlines()
    return [[float(found) for found in re.findall(r"[\d.]+", row)] for row in rows]


def test_the_cell_breeds_as_the_library_does(names):
    for seed in range(10):
        bred = genetic(Queens(12), size=10, generations=6, seed=seed)
        assert names["evolve"](Queens(12), 10, 6, seed=seed) == bred.state


def test_no_player_shows_a_loop_before_the_student_has_written_it():
    values, listed = run(LESSON)[1], ""
    hidden = {"exercise-hill-climb": "neighbours(", "exercise-anneal": "acceptance("}
    for id, value in values.items():
        assert id not in hidden or hidden[id] not in listed
        animation = getattr(value, "animation", None)
        listed += "".join(text for _, text in animation.source) if animation else ""
    assert "neighbours(" in listed  # the library's climber, further down
    assert "acceptance(" not in listed  # it could be pasted in as it stands


def test_the_plots_bear_out_the_prose():
    queens = dict(table("sideways moves allowed"))
    assert (queens[0], queens[100], round(run(LESSON)[0]["wins"] / 10)) == (13, 94, 14)
    small, _, large = table("budget of")  # the budget, one climb, restarts, annealing
    assert large[1] < 40 and large[3] >= 90 and small[2] >= 90 > 2 * small[3]
    restarts, annealing = table("length of")  # least, median, most
    assert annealing[1] < restarts[1] and restarts[0] < annealing[2]
    none, much = (rate for _, rate in table("probability of mutation"))
    assert 2 * none < much


def test_descent_crawls_converges_and_diverges(names):
    fit = names["fit"]
    slow, good, wild = (fit.loss(names["gradient_descent"](fit, eta)) for eta in (0.01, 0.06, 0.14))
    assert abs(fit.gradient(names["gradient_descent"](fit, 0.06))) < 1e-9
    assert good < slow < fit.loss(0) < wild


def test_descent_stops_in_a_local_minimum_and_on_a_plateau(names):
    bump, grid = names["bump"], [i / 100 for i in range(1200)]
    best, local, flat = (descent(bump) for descent in names["descents"].values())
    assert best == pytest.approx(min(grid, key=bump.loss), abs=0.02)
    assert local == pytest.approx(min(grid[400:], key=bump.loss), abs=0.02)
    assert flat == pytest.approx(11, abs=0.01) and names["arrived"] == 1
    assert bump.loss(best) < bump.loss(local) < bump.loss(flat)
