"""Local search: keep a state, or a few, and no path. Each of these maximises the value.

The loops come first, and are what the player shows. The functions after them hand each a meter.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from ..guards import check_amount, check_count
from ..problems.problem import State
from .landscapes import Landscape, Outcome
from .meter import LandscapeMeter, Schedule

MAX_EVALUATIONS = 5_000_000
Climber = Callable[[Landscape, State, Random], Outcome]


def climb(landscape: Landscape, state: State, rng: Random) -> Outcome:
    """Move to the highest neighbour, for as long as that leads up."""
    value = landscape.value(state)
    neighbours = landscape.neighbours(state)
    while neighbours:
        best, top = highest(landscape, neighbours, rng)
        if top < value:
            break
        if top == value:
            return Outcome("plateau", state, value)
        state, value = best, top
        neighbours = landscape.neighbours(state)
    return Outcome("peak", state, value)


def climb_sideways(landscape: Landscape, state: State, rng: Random, sideways: int) -> Outcome:
    """The same, but with up to so many level moves in a row."""
    value, level_moves = landscape.value(state), 0
    neighbours = landscape.neighbours(state)
    while neighbours:
        best, top = highest(landscape, neighbours, rng)
        if top < value:
            break
        level_moves = level_moves + 1 if top == value else 0
        if level_moves > sideways:
            return Outcome("plateau", state, value)
        state, value = best, top
        neighbours = landscape.neighbours(state)
    return Outcome("peak", state, value)


def highest(landscape: Landscape, states: Iterable[State], rng: Random) -> tuple[State, float]:
    """The highest of the states, and its value. A tie is broken at random."""
    valued = [(state, landscape.value(state)) for state in states]
    top = max(value for state, value in valued)
    tied = [state for state, value in valued if value == top]
    return rng.choice(tied), top


def climb_often(landscape: Landscape, climber: Climber, attempts: Iterable[Random]) -> Outcome:
    """Climb from a random state in each attempt, and keep the best."""
    best, best_value = None, -math.inf
    for rng in attempts:
        start = landscape.random_state(rng)
        end = climber(landscape, start, rng)
        if best is None or end.value > best_value:
            best, best_value = end.state, end.value
    return Outcome("finished", best, best_value)


def cool(landscape: Landscape, state: State, temperatures: Iterable[float], rng: Random) -> Outcome:
    """Propose one move at each temperature, and keep the best state."""
    value = landscape.value(state)
    best, best_value = state, value
    for T in temperatures:
        candidate = landscape.random_neighbour(state, rng)
        new_value = landscape.value(candidate)
        if rng.random() < acceptance(new_value - value, T):
            state, value = candidate, new_value
            if value > best_value:
                best, best_value = state, value
    return Outcome("finished", best, best_value)


def acceptance(delta: float, T: float) -> float:
    """The probability of taking a move that changes the value by delta, at temperature T."""
    if delta >= 0:
        return 1.0
    return math.exp(delta / T) if T > 0 else 0.0


def breed(
    landscape: Landscape, size: int, generations: Iterable[int], mutation: float, rng: Random
) -> Outcome:
    """Replace a random population by its children, again and again."""
    population = [landscape.random_state(rng) for _ in range(size)]
    values = [landscape.value(member) for member in population]
    for _ in generations:
        children = [population[values.index(max(values))]]  # the best lives on
        while len(children) < size:
            a, b = select(population, values, rng), select(population, values, rng)
            child = landscape.crossover(a, b, rng)
            if rng.random() < mutation:
                child = landscape.random_neighbour(child, rng)
            children.append(child)
        population = children
        values = [landscape.value(member) for member in population]
    return Outcome("finished", population[values.index(max(values))], max(values))


def select(members: list[State], values: list[float], rng: Random) -> State:
    """A tournament: the best of three members drawn at random."""
    drawn = rng.choices(range(len(members)), k=3)
    return members[max(drawn, key=values.__getitem__)]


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
    meter, rng = LandscapeMeter(landscape, max_evaluations), Random(seed)
    start = meter.random_state(rng) if start is None else start
    end = climb_sideways(meter, start, rng, sideways) if sideways else climb(meter, start, rng)
    return meter.report(end)


def random_restart(
    landscape: Landscape,
    *,
    restarts: int = 50,
    sideways: int = 0,
    seed: int = 0,
    max_evaluations: int = MAX_EVALUATIONS,
) -> Outcome:
    """Climb, then restart so many times, and keep the best."""
    check_count("restarts", restarts)
    check_count("sideways", sideways)
    meter = LandscapeMeter(landscape, max_evaluations)
    climber: Climber = partial(climb_sideways, sideways=sideways) if sideways else climb
    return meter.report(climb_often(meter, climber, meter.attempts(1 + restarts, seed)))


def anneal(
    landscape: Landscape,
    start: State = None,
    *,
    steps: int = 10_000,
    schedule: Schedule | None = None,
    seed: int = 0,
) -> Outcome:
    """Simulated annealing. `schedule(step)` gives the temperature; steps count from 0."""
    check_count("steps", steps)
    if schedule is not None and not callable(schedule):
        raise TypeError("schedule must be a function, such as lambda step: 5 * 0.99**step.")
    meter, rng = LandscapeMeter(landscape), Random(seed)
    start = meter.random_state(rng) if start is None else start
    return meter.report(cool(meter, start, meter.temperatures(schedule, steps, start, rng), rng))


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
    meter = LandscapeMeter(landscape)
    return meter.report(breed(meter, size, meter.rounds(generations), mutation, Random(seed)))
