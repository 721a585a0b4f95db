"""Local search: keep a state, or a few, and no path. Each of these maximises the value."""

import math
from collections.abc import Callable
from random import Random

from ..guards import check_amount, check_count
from ..problems.problem import State
from .landscapes import Landscape, Outcome, Survey

MAX_EVALUATIONS = 5_000_000


def hill_climb(
    landscape: Landscape,
    start: State = None,
    *,
    sideways: int = 0,
    seed: int = 0,
    max_evaluations: int = MAX_EVALUATIONS,
) -> Outcome:
    """Steepest ascent, with up to `sideways` level moves in a row. Ties are broken at random."""
    check_count("sideways", sideways)
    check_amount("max_evaluations", max_evaluations)
    land, rng = Survey(landscape), Random(seed)
    state = land.random_state(rng) if start is None else start
    value, level_moves = land.value(state), 0
    while options := list(land.neighbours(state)):
        if land.evaluations + len(options) > max_evaluations:
            return land.outcome("limit reached", state, value)
        values = [land.value(option) for option in options]
        top = max(values)
        if top < value:
            break
        level_moves = level_moves + 1 if top == value else 0
        if level_moves > sideways:
            return land.outcome("plateau", state, value)
        best = [options[i] for i in range(len(options)) if values[i] == top]
        state, value = rng.choice(best), top
    return land.outcome("peak", state, value)


def random_restart(
    landscape: Landscape,
    *,
    restarts: int = 50,
    sideways: int = 0,
    seed: int = 0,
    max_evaluations: int = MAX_EVALUATIONS,
) -> Outcome:
    """Climb, then start afresh so many times, and keep the best."""
    check_count("restarts", restarts)
    check_amount("max_evaluations", max_evaluations)
    land, rng = Survey(landscape), Random(seed)
    best = None
    for _ in range(1 + restarts):
        left = max_evaluations - land.evaluations
        climb = hill_climb(landscape, sideways=sideways, seed=seed, max_evaluations=left)
        land.evaluations += climb.evaluations
        if best is None or climb.value > best.value:
            best = climb
        if best.value >= land.target:
            return land.outcome("target reached", best.state, best.value)
        if climb.status == "limit reached" or land.evaluations >= max_evaluations:
            return land.outcome("limit reached", best.state, best.value)
        seed = rng.getrandbits(64)
    assert best
    return land.outcome("finished", best.state, best.value)


def acceptance(delta: float, T: float) -> float:
    """The probability of taking a move that changes the value by delta, at temperature T."""
    if delta >= 0:
        return 1.0
    return math.exp(delta / T) if T > 0 else 0.0


def anneal(
    landscape: Landscape,
    start: State = None,
    *,
    steps: int = 10_000,
    schedule: Callable[[int], float] | None = None,
    seed: int = 0,
) -> Outcome:
    """Simulated annealing. `schedule(step)` gives the temperature; steps count from 0."""
    check_count("steps", steps)
    if schedule is not None and not callable(schedule):
        raise TypeError("schedule must be a function, such as lambda step: 5 * 0.99**step.")
    land, rng = Survey(landscape), Random(seed)
    state = best = land.random_state(rng) if start is None else start
    value = best_value = land.value(state)
    if schedule is None:
        schedule = cooling(land.typical_change(state, rng, min(50, steps)), steps)
    for step in range(steps):
        if best_value >= land.target:
            break
        T = schedule(step)
        candidate = land.random_neighbour(state, rng)
        new_value = land.value(candidate)
        if rng.random() < acceptance(new_value - value, T):
            state, value = candidate, new_value
            if value > best_value:
                best, best_value = state, value
    return land.finish(best, best_value)


def cooling(scale: float, steps: int) -> Callable[[int], float]:
    """The default schedule, for a landscape where a move changes the value by about `scale`."""
    # From twice the scale: quickly at first, then slowly, and to exactly zero at the last step.
    return lambda step: 2 * scale * (steps - 1 - step) / (steps + 15 * step)


def genetic(
    landscape: Landscape,
    *,
    size: int = 40,
    generations: int = 100,
    mutation: float = 0.8,
    seed: int = 0,
) -> Outcome:
    """Breed a population of that size. `mutation` is the chance that a child makes a move."""
    check_count("size", size, 2)
    check_count("generations", generations)
    check_amount("mutation", mutation, most=1)
    land, rng = Survey(landscape), Random(seed)
    population = [land.random_state(rng) for _ in range(size)]
    values = [land.value(member) for member in population]
    for _ in range(generations):
        if max(values) >= land.target:
            break
        children = [population[values.index(max(values))]]  # the best lives on
        while len(children) < size:
            a, b = select(population, values, rng), select(population, values, rng)
            child = land.crossover(a, b, rng)
            if rng.random() < mutation:
                child = land.random_neighbour(child, rng)
            children.append(child)
        population = children
        values = [land.value(member) for member in population]
    return land.finish(population[values.index(max(values))], max(values))


def select(members: list[State], values: list[float], rng: Random) -> State:
    """A tournament: the best of three members drawn at random."""
    drawn = rng.choices(range(len(members)), k=3)
    return members[max(drawn, key=values.__getitem__)]
