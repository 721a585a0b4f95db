"""Local searches, as beginners write them."""

import math
import random
from collections import deque


def hill_steepest(landscape):
    current = landscape.random_state(random.Random(1))
    while True:
        best = max(landscape.neighbours(current), key=landscape.value)  # at: current
        if landscape.value(best) <= landscape.value(current):
            return current
        current = best


def hill_own_moves_in_place(landscape):
    rng = random.Random(2)
    board = list(landscape.random_state(rng))
    attacks = -landscape.value(tuple(board))
    for _ in range(100):
        col = rng.randrange(6)  # at: tuple(board)
        old, board[col] = board[col], rng.randrange(6)
        now = -landscape.value(tuple(board))
        if now <= attacks:
            attacks = now
        else:
            board[col] = old
    return tuple(board)


def hill_recursive_first_choice(landscape, estado=None):
    estado = estado or landscape.random_state(random.Random(3))
    valor = landscape.value(estado)  # at: estado
    for vecino in landscape.neighbours(estado):
        if landscape.value(vecino) > valor:
            return hill_recursive_first_choice(landscape, vecino)
    return estado


def restarts(landscape):
    rng, tops = random.Random(4), []
    for _ in range(6):
        x, improved = landscape.random_state(rng), True
        while improved:
            scored = sorted((landscape.value(n), n) for n in landscape.neighbours(x))  # at: x
            improved = scored[-1][0] > landscape.value(x)
            if improved:
                x = scored[-1][1]
        tops.append(x)
    return max(tops, key=landscape.value)


def tabu(landscape):
    here = record = landscape.random_state(random.Random(5))
    queue = deque([here], maxlen=8)
    for _ in range(40):
        allowed = [n for n in landscape.neighbours(here) if n not in queue]  # at: here
        here = max(allowed, key=landscape.value)
        queue.append(here)
        if landscape.value(here) > landscape.value(record):
            record = here
    return record


def anneal_plain(landscape):
    rng, T = random.Random(6), 3.0
    s = landscape.random_state(rng)
    while T > 0.05:
        new = landscape.random_neighbour(s, rng)  # at: s
        delta = landscape.value(new) - landscape.value(s)
        # proposal: (new, T, math.exp(min(0, delta / T)))
        if delta > 0 or rng.random() < math.exp(delta / T):
            s = new
        T *= 0.98
    return s


def chance(old_cost, new_cost, heat):
    return 1.0 if new_cost < old_cost else math.e ** ((old_cost - new_cost) / heat)


def anneal_helper_and_costs(landscape):
    rng = random.Random(7)
    sol = best = landscape.random_state(rng)
    cost = lowest = -landscape.value(sol)
    for t in range(1, 251):
        trial = landscape.random_neighbour(sol, rng)  # at: sol
        trial_cost = -landscape.value(trial)
        # proposal: (trial, 10 / t, chance(cost, trial_cost, 10 / t))
        if chance(cost, trial_cost, 10 / t) > rng.random():
            sol, cost = trial, trial_cost
        if cost < lowest:
            best, lowest = sol, cost
    return best


class Ofen:
    def __init__(self, land):
        self.land, self.zufall, self.waerme = land, random.Random(8), 2.0
        self.lage = land.random_state(self.zufall)

    def schritt(self):
        neu = self.zufall.choice(list(self.land.neighbours(self.lage)))  # at: self.lage
        verlust = self.land.value(self.lage) - self.land.value(neu)
        p = math.exp(-max(verlust, 0) / self.waerme)
        if self.zufall.uniform(0, 1) <= p:  # proposal: (neu, self.waerme, p)
            self.lage = neu


def anneal_object_in_stages(landscape):
    ofen = Ofen(landscape)
    for _ in range(10):
        for _ in range(20):
            ofen.schritt()
        ofen.waerme *= 0.7
    return ofen.lage


def wrong_anneal_no_division(landscape):
    """Does not divide by the temperature, so cooling changes nothing."""
    rng, temp = random.Random(9), 5.0
    a = landscape.random_state(rng)
    for _ in range(200):
        b = landscape.random_neighbour(a, rng)  # at: a
        gain = landscape.value(b) - landscape.value(a)
        if gain >= 0 or rng.random() < math.exp(gain):  # proposal: (b, temp, math.exp(gain))
            a = b
        temp *= 0.97
    return a


def wrong_anneal_sign(landscape):
    """Has the sign in the exponent swapped, so it takes every worse move."""
    rng, temperature = random.Random(10), 4.0
    state = landscape.random_state(rng)
    for _ in range(150):
        nxt = landscape.random_neighbour(state, rng)  # at: state
        dE = landscape.value(nxt) - landscape.value(state)
        if dE > 0 or rng.random() < math.exp(-dE / temperature):  # proposal: (nxt, temperature, 1)
            state = nxt
        temperature *= 0.98
    return state


def wrong_anneal_comparison(landscape):
    """Compares the wrong way round, so it takes more bad moves as it cools."""
    rng = random.Random(11)
    x = landscape.random_state(rng)
    for k in range(200):
        tau, y = 4 * 0.98**k, landscape.random_neighbour(x, rng)  # at: x
        prob = chance(-landscape.value(x), -landscape.value(y), tau)
        if prob == 1 or rng.random() > prob:  # proposal: (y, tau, 1 - prob)
            x = y
    return x


def wrong_anneal_below_zero(landscape):
    """Lets the temperature fall below 0, after which it takes every worse move."""
    rng, t = random.Random(12), 5.025
    now = landscape.random_state(rng)
    for _ in range(160):
        other = landscape.random_neighbour(now, rng)  # at: now
        diff = landscape.value(other) - landscape.value(now)
        # proposal: (other, t, math.exp(min(0, diff / t)))
        if diff > 0 or rng.random() < math.exp(diff / t):
            now = other
        t -= 0.05
    return now


def genetic_roulette(landscape):
    rng = random.Random(13)
    population = [landscape.random_state(rng) for _ in range(16)]
    for _ in range(20):
        weights = [16 + landscape.value(p) for p in population]  # generation: list(population)
        children = []
        while len(children) < len(population):
            child = landscape.crossover(*rng.choices(population, weights, k=2), rng)
            children.append(landscape.random_neighbour(child, rng) if rng.random() < 0.3 else child)
        population = children
    return max(population, key=landscape.value)


def genetic_scored_own_operators(landscape):
    def breed(mum, dad):
        genes = [rng.choice(pair) for pair in zip(mum[1], dad[1], strict=True)]
        if rng.random() < 0.4:
            genes[rng.randrange(6)] = rng.randrange(6)
        return landscape.value(tuple(genes)), tuple(genes)

    rng = random.Random(14)
    herd = [(landscape.value(s), s) for s in (landscape.random_state(rng) for _ in range(12))]
    for _ in range(25):
        herd.sort(reverse=True)  # generation: [e[1] for e in herd]
        herd[4:] = [breed(*rng.sample(herd[:6], 2)) for _ in range(8)]
    return max(herd)[1]


def genetic_no_mutation(landscape):
    def tournoi():
        return max(rng.sample(gens, 3), key=landscape.value)

    rng = random.Random(15)
    gens = [landscape.random_state(rng) for _ in range(14)]
    for _ in range(15):
        couples = [(tournoi(), tournoi()) for _ in gens]  # generation: list(gens)
        gens = [landscape.crossover(a, b, rng) for a, b in couples]
    return max(gens, key=landscape.value)


SAMPLES = [
    hill_steepest,
    hill_own_moves_in_place,
    hill_recursive_first_choice,
    restarts,
    tabu,
    anneal_plain,
    anneal_helper_and_costs,
    anneal_object_in_stages,
    wrong_anneal_no_division,
    wrong_anneal_sign,
    wrong_anneal_comparison,
    wrong_anneal_below_zero,
    genetic_roulette,
    genetic_scored_own_operators,
    genetic_no_mutation,
]
