"""Landscapes and local search, against independent answers."""

import math
from functools import partial
from itertools import combinations, permutations
from random import Random
from statistics import median

import pytest

from lesson_lib import (
    Curve,
    Landscape,
    LineFit,
    Queens,
    Surface,
    Tour,
    anneal,
    bumpy_curve,
    genetic,
    hill_climb,
    lesson_maze,
    random_restart,
    random_tour,
    terraces,
)
from lesson_lib.local.algorithms import acceptance
from lesson_lib.local.meter import cooling

ALL = [hill_climb, random_restart, partial(anneal, steps=300), partial(genetic, generations=5)]


class Ring:
    """A flat landscape that has the three methods, and is no subclass."""

    def value(self, state):
        return 1

    def neighbours(self, state):
        yield from ((state - 1) % 6, (state + 1) % 6)

    def random_state(self, rng):
        return rng.randrange(6)


class Watched(Curve):
    """Notes where each proposal is made from, and counts the evaluations."""

    def __init__(self, heights):
        super().__init__(heights)
        self.stood, self.asked = [], []

    def value(self, state):
        self.asked.append(state)
        return super().value(state)

    def random_neighbour(self, state, rng):
        self.stood.append(state)
        return super().random_neighbour(state, rng)


@pytest.mark.parametrize(("sideways", "rate"), [(0, 0.14), (100, 0.94)])
@pytest.mark.slow
def test_eight_queens_gives_the_known_rates(sideways, rate):
    wins = sum(hill_climb(Queens(8), sideways=sideways, seed=s).value == 0 for s in range(1000))
    print(f"8 queens, sideways={sideways}: {wins} of 1,000")
    assert wins / 1000 == pytest.approx(rate, abs=0.025)


@pytest.mark.slow
def test_annealing_ends_on_the_peak_that_climbing_misses():
    heights = bumpy_curve().heights
    peak = heights.index(max(heights))
    climbed = returned = stood = 0
    for seed in range(100):
        first, second = Watched(heights), Watched(heights)
        climbed += hill_climb(first, seed=seed).state == peak
        returned += anneal(second, seed=seed).state == peak
        stood += second.stood[-1] == peak
        assert first.asked[0] == second.asked[0]
    print(f"of 100 seeds: climbing {climbed}, annealing {returned}, ending there {stood}")
    assert climbed < 40 and returned >= stood >= 90


@pytest.mark.parametrize(("name", "optimum"), [("berlin52", 7542), ("eil51", 426)])
@pytest.mark.slow
def test_annealing_comes_near_the_best_known_tours(shared, name, optimum):
    rows = [row.split() for row in (shared / "tours" / f"{name}.tsp").read_text().splitlines()]
    points = [(float(row[1]), float(row[2])) for row in rows if row and row[0].isdigit()]
    tour = Tour(distances=[[int(math.dist(a, b) + 0.5) for b in points] for a in points])
    lengths = [-anneal(tour, steps=100_000, seed=seed).value for seed in range(7)]
    print(f"{name}: median {median(lengths):.0f}, worst {max(lengths):.0f}")
    assert optimum <= min(lengths) and median(lengths) <= 1.04 * optimum


def test_the_default_schedule_cools_to_zero_at_any_scale():
    heat = list(map(cooling(3, 100), range(100)))
    assert heat == sorted(heat, reverse=True) and heat[0] > 3 and heat[-1] == 0
    small, large = (Watched(h * k for h in bumpy_curve().heights) for k in (2**-30, 2**30))
    anneal(small, steps=500), anneal(large, steps=500)
    assert small.stood == large.stood


@pytest.mark.parametrize("schedule", [lambda step: 0, lambda step: 0.5**step])
def test_a_cold_run_takes_no_worse_move(schedule):
    curve = Watched(bumpy_curve().heights)
    assert anneal(curve, 0, steps=2000, schedule=schedule).evaluations == 2001
    values = [curve.heights[state] for state in curve.stood[0 if schedule(0) == 0 else 10 :]]
    assert values == sorted(values)


def test_a_huge_change_does_not_overflow():
    assert anneal(Curve([0, 1e6]), 0, steps=50, schedule=lambda step: 0.001).state == 1
    assert [acceptance(1e6, 0.001), acceptance(-1e6, 0.001), acceptance(-1, 5e-324)] == [1, 0, 0]


def test_worse_moves_are_taken_as_often_as_the_rule_says():
    curve = Watched([0, -1])
    anneal(curve, 0, steps=20_000, schedule=lambda step: 2)
    assert curve.stood.count(1) / curve.stood.count(0) == pytest.approx(math.exp(-0.5), abs=0.02)


def test_annealing_returns_the_best_state_seen():
    for seed in range(20):
        curve = Watched(bumpy_curve().heights)
        outcome = anneal(curve, steps=60, schedule=lambda step: 100, seed=seed)
        assert outcome.value >= max(curve.heights[state] for state in curve.stood)


def test_a_plateau_stops_the_climb_unless_it_may_move_sideways():
    stuck = hill_climb(Curve([1, 1, 1, 2]), 0)
    assert (stuck.state, stuck.status) == (0, "plateau")
    for seed in range(20):
        across = hill_climb(Curve([1, 1, 1, 2]), 0, sideways=100, seed=seed)
        assert (across.value, across.status) == (2, "peak")
    ring = hill_climb(Ring(), sideways=100)
    assert (ring.status, ring.evaluations) == ("plateau", 1 + 2 * 101)


def test_a_climb_ends_where_no_neighbour_is_higher():
    for seed in range(100):
        rng = Random(seed)
        surface = Surface([[rng.randrange(5) for _ in range(5)] for _ in range(4)])
        end = hill_climb(surface, sideways=seed % 3, seed=seed)
        top = max(map(surface.value, surface.neighbours(end.state)))
        assert top <= end.value and end.status == ("peak" if top < end.value else "plateau")


@pytest.mark.parametrize("algorithm", ALL)
def test_outcomes_are_true_and_repeatable(algorithm):
    curve = Watched(bumpy_curve().heights)
    assert algorithm(curve).evaluations == len(curve.asked)
    tiny = [Curve([1]), Queens(1), Tour([(0, 0)]), Tour([(0, 0), (1, 1)]), random_tour(3)]
    for landscape in [terraces(), Queens(5), random_tour(7), *tiny]:
        outcome = algorithm(landscape, seed=3)
        assert outcome == algorithm(landscape, seed=3)
        assert outcome.value == landscape.value(outcome.state)
    assert len({algorithm(random_tour(12), seed=seed) for seed in range(4)}) > 1


def test_restarts_keep_to_their_budget_and_stop_at_the_target():
    for budget in range(1, 300, 7):
        outcome = random_restart(bumpy_curve(), restarts=1000, max_evaluations=budget)
        assert outcome.status == "limit reached" and budget - 2 <= outcome.evaluations <= budget
    assert {random_restart(Queens(), seed=seed).status for seed in range(10)} == {"target reached"}


def test_a_target_met_only_while_measuring_does_not_end_the_annealing():
    curve = Curve([0, 1])
    curve.target = 1
    outcome = anneal(curve, 0)
    assert (outcome.status, outcome.state, outcome.evaluations) == ("target reached", 1, 52)


def test_breeding_beats_as_many_random_boards():
    queens, bred, drawn = Queens(8), 0, 0
    for seed in range(20):
        outcome, rng = genetic(queens, seed=seed), Random(seed)
        bred += outcome.value == 0
        drawn += any(not queens.value(queens.random_state(rng)) for _ in range(outcome.evaluations))
    assert bred >= 10 and drawn <= 2


def test_queens_counts_the_attacking_pairs():
    for seed in range(200):
        queens = Queens(1 + seed % 9)
        board = queens.random_state(Random(seed))
        pairs = combinations(enumerate(board), 2)
        assert queens.value(board) == -sum(abs(r - s) in (0, d - c) for (c, r), (d, s) in pairs)
    assert sum(Queens(6).value(board) == 0 for board in permutations(range(6))) == 4


def test_a_move_on_a_tour_swaps_two_roads():
    def roads(order):
        return {frozenset((order[i - 1], order[i])) for i in range(len(order))}

    tour, start = random_tour(8), tuple(range(8))
    moved = [roads(it) for it in tour.neighbours(start)]
    assert all(len(it - roads(start)) == 2 for it in moved)
    assert len(set(map(frozenset, moved))) == 8 * 5 // 2
    best = max(tour.value((0, *rest)) for rest in permutations(range(1, 8)))
    assert anneal(tour).value == best
    one_way = Tour(distances=[[0, 1, 9], [9, 0, 1], [1, 9, 0]])
    assert hill_climb(one_way, (0, 2, 1)).value == -3


@pytest.mark.parametrize("landscape", [bumpy_curve(), terraces(), Queens(5), random_tour(6)])
def test_a_random_neighbour_is_any_of_the_neighbours(landscape):
    rng = Random(0)
    state = landscape.random_state(rng)
    drawn = {landscape.random_neighbour(state, rng) for _ in range(500)}
    assert drawn == set(landscape.neighbours(state))


def test_the_gradient_is_the_slope_of_the_loss():
    fit = LineFit([(1, 2), (2, 3), (-4, 1)])
    assert fit.gradient(0.7) == pytest.approx((fit.loss(0.701) - fit.loss(0.699)) / 0.002)


class Forgetful(Ring):
    def value(self, state):
        pass


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: hill_climb(lesson_maze()), "Maze is not a landscape"),
        (lambda: hill_climb(Queens), "not a class"),
        (lambda: hill_climb(Landscape()), "needs a method random_state"),
        (lambda: hill_climb(Forgetful()), "must return a number"),
        (lambda: hill_climb(Curve([1, 2]), -1), "outside the curve"),
        (lambda: hill_climb(Queens(4), (1, 2, 3, 4)), "from 0 to 3"),
        (lambda: hill_climb(random_tour(3), (0, 1, 1)), "each city"),
        (lambda: genetic(Ring()), "needs a method crossover"),
        (lambda: genetic(Queens(), size=1), "2 or more"),
        (lambda: genetic(Queens(), mutation=5), "from 0 to 1"),
        (lambda: anneal(Queens(), steps=-1), "whole number"),
        (lambda: anneal(Queens(), schedule=0.9), "must be a function"),
        (lambda: Queens(0), "from 1 to 1,000,000"),
        (lambda: Tour([(i, 0) for i in range(2001)]), "to 2,000"),
        (lambda: hill_climb(Queens(301)), "up to a size of 300"),
        (lambda: hill_climb(random_tour(301)), "Use anneal"),
        (lambda: Curve([1, math.nan]), "finite"),
        (lambda: Surface([[1, 2], [3]]), "same length"),
        (lambda: Tour(), "Give points"),
        (lambda: Tour([(1, 2, 3)]), "two numbers"),
        (lambda: Tour(distances=[[0, 1], [1]]), "a row and a column"),
    ],
)
def test_bad_input_is_explained(mistake, words):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        mistake()
