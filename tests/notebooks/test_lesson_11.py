"""Lesson 11: its cells do what the library does, and its prose says what its runs show."""

import re

import pytest
from lessons import printed, read, run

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


def test_slower_cooling_succeeds_more_often():
    (cell,) = (it for it in read("11_local_search").cells if it.id == "annealing-rates")
    fast, middle, slow = map(int, re.findall(r"(\d+) runs", printed(cell)))
    assert fast < middle < slow and fast < 10 and slow > 50


def test_the_opening_puzzle_has_the_answer_that_the_lesson_gives(names):
    queens, board = names["queens"], names["board"]
    assert queens.value((6, *board[1:])) == max(map(queens.value, queens.neighbours(board))) == -4


def test_other_seeds_breed_a_solution(names):
    values = [Queens(8).value(names["evolve"](Queens(8), seed=seed)) for seed in range(12)]
    assert values[0] == -1 and 0 in values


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
