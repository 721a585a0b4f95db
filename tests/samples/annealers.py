"""Ways to write simulated annealing: fair ones, and faulty ones with the words that they earn."""

import math
import random
from functools import cache, partial

import numpy as np

from lesson_lib import anneal

SCHEDULES = {
    "geometric": (1000, lambda k, n: 10 * 0.99**k),
    "quick": (2000, lambda k, n: 100 * 0.9**k),
    "short": (100, lambda k, n: 5 * 0.95**k),
    "just a tenth": (300, lambda k, n: 0.1 ** (k / n)),
    "still warm": (1000, lambda k, n: 1000 * 0.997**k),
    "cold": (1000, lambda k, n: 0.01 * 0.99**k),
    "linear": (1000, lambda k, n: 10 * (1 - k / n)),
    "harmonic": (1000, lambda k, n: 10 / (1 + k)),
    "logarithmic": (1000, lambda k, n: 1 / math.log(2 + k)),
    "stages": (1000, lambda k, n: 8 * 0.5 ** (k // 100)),
    "floor": (2000, lambda k, n: max(0.5, 10 * 0.95**k)),
}
GENERATORS = {
    "shared": lambda seed: random,
    "seeded": random.Random,
    "unseeded": lambda seed: random.Random(),
}


def metropolis(delta, T, rng):
    return delta >= 0 or rng.random() < math.exp(delta / T)


def annealer(
    rng,
    schedule=SCHEDULES["geometric"],
    takes=metropolis,
    pick=lambda land, state, rng: rng.choice(land.neighbours(state)),
    against=lambda values: values["current"],
    answer=lambda found: found["state"],
):
    """The usual loop, with any of its parts replaced. `rng()` gives the generator."""
    steps, heat = schedule

    def function(land, start):
        state = best = candidate = start
        values, draws = (
            dict.fromkeys(["current", "start", "best", "last"], land.value(start)),
            rng(),
        )
        for k in range(steps):
            candidate = pick(land, state, draws)
            value = land.value(candidate)
            if takes(value - against(values), heat(k, steps), draws):
                state, values["current"] = candidate, value
                if value > values["best"]:
                    best, values["best"] = state, value
            values["last"] = value
        found = {"state": state, "best": best, "start": start, "candidate": candidate}
        return answer(found | {"value": values["current"]})

    return function


def until_cold(land, here):
    T = 10
    while T > 0.1:
        options = land.neighbours(here)
        other = options[random.randint(0, len(land.neighbours(here)) - 1)]
        print(here, T)
        if land.value(other) > land.value(here):  # noqa: SIM114
            here = other
        elif random.uniform(0, 1) <= math.e ** ((land.value(other) - land.value(here)) / T):
            here = other
        T *= 0.96
    return here


def with_numpy(land, state, T=5.0):
    rng, best = np.random.default_rng(), state
    for T in np.linspace(5, 0, 500):  # noqa: B020
        options = land.neighbours(state)
        other = options[rng.integers(len(options))]
        if rng.random() < np.exp((land.value(other) - land.value(state)) / T):
            state = other
        best = max(best, state, key=land.value)
    return best


def by_costs_until_stuck(land, state):
    cost, options, T, idle = cache(lambda it: -land.value(it)), None, 20, 0
    while T > 1e-3 and idle < 100:
        options = land.neighbours(state)
        random.shuffle(options)
        idle += 1
        if cost(options[0]) - cost(state) <= T * random.expovariate(1):
            state, idle = options[0], 0
        T *= 0.99
    return state


def keeps_its_neighbours(land, state):
    options = land.neighbours(state)
    for k in range(1, 800):
        other = random.choice(options)
        p = math.exp(min(0, land.value(other) - land.value(state)) * k / 50)
        if random.choices([True, False], [p, 1 - p])[0]:
            state, options = other, land.neighbours(other)
    return state


def fits_its_heat(land, start):
    T = 3 * max(abs(land.value(it) - land.value(start)) for it in land.neighbours(start))
    return annealer(random.Random, (600, lambda k, n: T * 0.99**k))(land, start)


def fair(seed):
    found = {it.__name__: it for it in (until_cold, with_numpy, by_costs_until_stuck)}
    found |= {it.__name__: it for it in (keeps_its_neighbours, fits_its_heat)}
    found["the library's"] = partial(anneal, steps=1000, seed=seed)
    for kind, generator in GENERATORS.items():
        make = partial(annealer, partial(generator, seed))
        found |= {f"{name}, {kind}": make(it) for name, it in SCHEDULES.items()}
        found[f"best, {kind}"] = make(answer=lambda it: it["best"])
        found[f"asks, {kind}"] = make(pick=lambda land, at, rng: land.random_neighbour(at, rng))
    return found


def worse(rule):
    return {"takes": lambda delta, T, rng: delta >= 0 or rule(delta, T, rng.random())}


FAULTS = {
    "never worse": (worse(lambda d, T, r: False), "never takes a worse"),
    "always": (worse(lambda d, T, r: True), "every worse move"),
    "no draw": (worse(lambda d, T, r: math.exp(d / T) > 0.5), "nothing to chance"),
    "fixed odds": (worse(lambda d, T, r: r < 0.2), "as readily"),
    "no delta": (worse(lambda d, T, r: r < T / 10), "as readily"),
    "minus": (worse(lambda d, T, r: r < math.exp(-d / T)), "sign turned round"),
    "minus in numpy": (worse(lambda d, T, r: r < np.exp(-d / T)), "every worse move"),
    "comparison": (worse(lambda d, T, r: r > math.exp(d / T)), "comparison is turned"),
    "no T": (worse(lambda d, T, r: r < math.exp(d)), "Is Δ divided"),
    "times T": (worse(lambda d, T, r: r < math.exp(d * T)), "multiply Δ"),
    "no shortcut": ({"takes": lambda d, T, rng: rng.random() < math.exp(d / T)}, "large gain"),
    "all turned": ({"takes": lambda *it: not metropolis(*it)}, "comparison is turned"),
    "downhill": ({"takes": lambda d, T, rng: metropolis(-d, T, rng)}, "goes downhill"),
    "by size": ({"takes": lambda d, T, rng: metropolis(-abs(d), T, rng)}, "refuses a gain"),
    "stands": ({"takes": lambda d, T, rng: False}, "never leaves"),
    "constant": ({"schedule": (1000, lambda k, n: 10)}, "Does T fall"),
    "constant, cold": ({"schedule": (500, lambda k, n: 0.05)}, "Does T fall"),
    "hardly": ({"schedule": (1000, lambda k, n: 10 * 0.99999**k)}, "Does T fall"),
    "rises": ({"schedule": (1000, lambda k, n: 10 / 0.99**k)}, "Does T rise"),
    "soars": ({"schedule": (1000, lambda k, n: 10 * 1.1**k)}, "Does T rise"),
    "counts up": ({"schedule": (1000, lambda k, n: 1 + k)}, "Does T rise"),
    "to zero": ({"schedule": (101, lambda k, n: 100 - k)}, "T is 0"),
    "below zero": ({"schedule": (1000, lambda k, n: 10.05 - k / 10)}, "below 0"),
    "one step": ({"schedule": (1, lambda k, n: 10)}, "too soon"),
    "best": ({"pick": lambda land, at, _: max(land.neighbours(at), key=land.value)}, "best neigh"),
    "first": ({"pick": lambda land, at, _: land.neighbours(at)[0]}, "same place"),
    "own moves": ({"pick": lambda land, at, rng: at + rng.choice([1, -1])}, "need not be a number"),
    "stale": ({"against": lambda it: it["start"]}, "current value updated"),
    "against the best": ({"against": lambda it: it["best"]}, "an old value"),
    "against the last": ({"against": lambda it: it["last"]}, "only when it moves"),
    "value": ({"answer": lambda it: it["value"]}, "Is that its value"),
    "pair": ({"answer": lambda it: (it["state"], it["value"])}, "only the state"),
    "nothing": ({"answer": lambda it: None}, "`return`"),
    "start": ({"answer": lambda it: it["start"]}, "returns neither"),
    "candidate": ({"answer": lambda it: it["candidate"]}, "returns neither"),
}


def faulty(seed):
    return {
        f"{name}, {kind}": (annealer(partial(generator, seed), **parts), words)
        for kind, generator in GENERATORS.items()
        for name, (parts, words) in FAULTS.items()
    }
