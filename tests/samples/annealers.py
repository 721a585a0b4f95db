"""Ways to write simulated annealing: right ones, and wrong ones with the words that they earn."""

import math
import random
from functools import cache

import numpy as np


def metropolis(delta, T):
    return delta >= 0 or random.random() < math.exp(delta / T)


def annealer(
    takes=metropolis,
    schedule=lambda temperatures: temperatures,
    pick=lambda land, state: random.choice(land.neighbours(state)),
    against="current",
    answer="state",
):
    """The usual loop, with any of its parts replaced."""

    def function(land, start, temperatures):
        state = best = candidate = gained = start
        values = dict.fromkeys(["current", "start", "best", "last"], land.value(start))
        for T in schedule(temperatures):
            candidate = pick(land, state)
            value = land.value(candidate)
            if takes(value - values[against], T):
                gained = candidate if value > values["current"] else gained
                state, values["current"] = candidate, value
                if value > values["best"]:
                    best, values["best"] = state, value
            values["last"] = value
        states = {"state": state, "best": best, "start": start, "candidate": candidate}
        return (states | {"gained": gained, "value": value, "pair": (state, value)}).get(answer)

    return function


def best_of_those_visited(landscape, state, temperatures):
    visited = [state]
    for T in temperatures:
        other = random.choice(landscape.neighbours(state))
        if metropolis(landscape.value(other) - landscape.value(state), T):
            state = other
            visited.append(state)
    return max(visited, key=landscape.value)


def pops_its_temperatures(land, state, temps):
    rng, temps = random.Random(), temps[::-1]
    while temps:
        other = land.random_neighbour(state, rng)
        delta = land.value(other) - land.value(state)
        if rng.random() < math.exp(min(0, delta) / temps.pop()):
            state = other
    return state


def asks_twice_and_prints(land, here, temperatures):
    while temperatures:
        T = temperatures.pop(0)
        other = land.neighbours(here)[random.randint(0, len(land.neighbours(here)) - 1)]
        print(here, T)
        if metropolis(land.value(other) - land.value(here), T):
            here = other
    return here


def with_numpy(land, state, temperatures):
    rng, best = np.random.default_rng(), state
    for T in temperatures:
        options = land.neighbours(state)
        other = options[rng.integers(len(options))]
        if rng.random() < np.exp((land.value(other) - land.value(state)) / T):
            state = other
        best = max(best, state, key=land.value)
    return best


def by_costs(land, state, temperatures):
    cost, rng = cache(lambda it: -land.value(it)), random.Random(42)
    for T in temperatures:
        options = land.neighbours(state)
        rng.shuffle(options)
        if cost(options[0]) - cost(state) <= T * rng.expovariate(1):
            state = options[0]
    return state


def asks_only_after_a_move(land, state, temperatures):
    options = land.neighbours(state)
    for T in temperatures:
        other = random.choice(options)
        p = math.exp(min(0, land.value(other) - land.value(state)) / T)
        if random.choices([True, False], [p, 1 - p])[0]:
            state, options = other, land.neighbours(other)
    return state


def best_of_pairs(land, state, temperatures):
    seen = [(land.value(state), state)]
    for T in temperatures:
        other = np.random.choice(land.neighbours(state))
        if metropolis(land.value(other) - land.value(state), T):
            state = other
            seen.append((land.value(state), state))
    return max(seen)[1]


def slipping(moves_to=lambda land, state, other: other, returns=lambda land, visited: visited[-1]):
    def function(land, state, temperatures):
        visited = [state]
        for T in temperatures:
            other = random.choice(land.neighbours(state))
            if metropolis(land.value(other) - land.value(state), T):
                state = moves_to(land, state, other)
                visited.append(state)
        return returns(land, visited)

    return function


def last_above_the_start(land, visited):
    return [it for it in visited if land.value(it) >= land.value(visited[0])][-1]


SLIPS = [
    slipping(moves_to=lambda land, state, other: random.choice(land.neighbours(state))),
    slipping(returns=lambda land, visited: max(visited)),
    slipping(returns=last_above_the_start),
]
RIGHT = [
    annealer(), annealer(answer="best"), best_of_those_visited, pops_its_temperatures,
    asks_twice_and_prints, with_numpy, by_costs, asks_only_after_a_move, best_of_pairs, slipping(),
]  # fmt: skip


def losses(rule):
    return {"takes": lambda delta, T: delta >= 0 or rule(delta, T, random.random())}


WRONG = {
    "never a loss": (losses(lambda d, T, r: False), "almost 1 for a loss"),
    "every loss": (losses(lambda d, T, r: True), "almost 0 for a loss"),
    "no draw": (losses(lambda d, T, r: math.exp(d / T) > 0.5), "accepts 0%, but e^(Δ/T) is 37%"),
    "fixed odds": (losses(lambda d, T, r: r < 0.2), "for a loss"),
    "minus": (losses(lambda d, T, r: r < np.exp(-d / T)), "almost 0"),
    "comparison": (losses(lambda d, T, r: r > math.exp(d / T)), "almost 0"),
    "no T": (losses(lambda d, T, r: r < math.exp(d)), "for a loss"),
    "times T": (losses(lambda d, T, r: r < math.exp(d * T)), "almost 0"),
    "base 2": (losses(lambda d, T, r: r < 2 ** (d / T)), "e^(Δ/T) is 37%"),
    "no delta": (losses(lambda d, T, r: r < math.exp(-1 / T)), "e^(Δ/T) is 14%"),
    "T squared": (losses(lambda d, T, r: r < math.exp(d / T**2)), "e^(Δ/T) is 78%"),
    "overflow": ({"takes": lambda d, T: random.random() < math.exp(d / T)}, "OverflowError"),
    "downhill": ({"takes": lambda d, T: metropolis(-d, T)}, "gain"),
    "no level move": ({"takes": lambda d, T: d != 0 and metropolis(d, T)}, "Δ = 0"),
    "stands": ({"takes": lambda d, T: False}, "accept every gain"),
    "first T only": ({"schedule": lambda it: it[:1] * len(it)}, "once, in order"),
    "backwards": ({"schedule": reversed}, "once, in order"),
    "skips one": ({"schedule": lambda it: it[1:]}, "one move for each temperature"),
    "twice each": ({"schedule": lambda it: it * 2}, "one move for each temperature"),
    "cools more": ({"schedule": lambda it: (T * 0.99**k for k, T in enumerate(it))}, "as it is"),
    "its own": ({"schedule": lambda it: (10 * 0.99**k for k in range(999))}, "for each temp"),
    "endless": ({"schedule": lambda it: iter(lambda: 1, 0)}, "does not stop"),
    "best": ({"pick": lambda land, at: max(land.neighbours(at), key=land.value)}, "and 100%"),
    "first": ({"pick": lambda land, at: land.neighbours(at)[0]}, "0%, 0% and 0%"),
    "never the last": (
        {"pick": lambda land, at: random.choice(land.neighbours(at)[:-1])},
        "and 0%",
    ),
    "own moves": ({"pick": lambda land, at: at + random.choice([1, -1])}, "TypeError"),
    "stale": ({"against": "start"}, "current state"),
    "against the best": ({"against": "best"}, "current state"),
    "against the last": ({"against": "last"}, "current state"),
    "value": ({"answer": "value"}, "Is that its value"),
    "pair": ({"answer": "pair"}, "only the state"),
    "nothing": ({"answer": None}, "`return`"),
    "start": ({"answer": "start"}, "Return the last state"),
    "candidate": ({"answer": "candidate"}, "Return the last state"),
    "after the last gain": ({"answer": "gained"}, "Return the last state"),
}
