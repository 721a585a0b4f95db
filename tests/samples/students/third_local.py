"""A third set of model-written local searches, made without sight of the recorder.

The students were told: "call the current state `state` or `current`, the temperature `T` or
`temperature`, and a list of states `population`". All but `recuit_simule` and `evolve` do so.
"""

# ruff: noqa: B007, SIM114

import math
import random


def hill_climbing(landscape):
    rng = random.Random(1)
    current = landscape.random_state(rng)
    while True:
        neighbor = max(landscape.neighbours(current), key=landscape.value)  # at: current
        if landscape.value(neighbor) <= landscape.value(current):
            return current
        current = neighbor


def best_move(landscape, state):
    best, best_score = None, -math.inf
    for n in landscape.neighbours(state):
        score = landscape.value(n)
        if score > best_score:
            best, best_score = n, score
    return best, best_score


def steepest_with_sideways(landscape, max_sideways=5):
    state = landscape.random_state(random.Random(12))
    score = landscape.value(state)
    sideways = 0
    for step in range(100):
        candidate, candidate_score = best_move(landscape, state)  # at: state
        if candidate_score > score:
            sideways = 0
        elif candidate_score == score and sideways < max_sideways:
            sideways += 1
        else:
            break
        state, score = candidate, candidate_score
    return state


def firstChoice(problem):
    rand = random.Random(3)
    current = problem.random_state(rand)
    while True:
        options = list(problem.neighbours(current))  # at: current
        rand.shuffle(options)
        for option in options:
            if problem.value(option) > problem.value(current):
                current = option
                break
        else:
            return current


def escalada_aleatoria(paisaje):
    azar = random.Random(2025)
    state = paisaje.random_state(azar)
    fallos = 0
    while fallos < 40 and paisaje.value(state) < paisaje.target:
        vecino = paisaje.random_neighbour(state, azar)  # at: state
        if paisaje.value(vecino) > paisaje.value(state):
            state = vecino
            fallos = 0
        else:
            fallos += 1
    return state


def random_restarts(landscape):
    rng = random.Random(8)
    best = None
    for attempt in range(6):
        current = landscape.random_state(rng)
        stuck = False
        while not stuck:
            scored = [(landscape.value(n), n) for n in landscape.neighbours(current)]  # at: current
            scored.sort(reverse=True)
            if scored[0][0] > landscape.value(current):
                current = scored[0][1]
            else:
                stuck = True
        if best is None or landscape.value(current) > landscape.value(best):
            best = current
        if landscape.value(best) == landscape.target:
            break
    return best


def climb(landscape, state, rng):
    here = landscape.value(state)  # at: state
    better = [n for n in landscape.neighbours(state) if landscape.value(n) > here]
    if len(better) == 0:
        return state
    return climb(landscape, rng.choice(better), rng)


def restart_recursive_climber(landscape):
    rng = random.Random(21)
    results = []
    for i in range(4):
        start = landscape.random_state(rng)
        results.append(climb(landscape, start, rng))
    results.sort(key=landscape.value)
    return results[-1]


def simulated_annealing(landscape):
    rng = random.Random(42)
    current = landscape.random_state(rng)
    T = 5.0
    while T > 0.02:
        candidate = landscape.random_neighbour(current, rng)  # at: current
        delta = landscape.value(candidate) - landscape.value(current)
        if delta > 0:  # proposal: (candidate, T, math.exp(min(0, delta) / T))
            current = candidate
        elif rng.random() < math.exp(delta / T):
            current = candidate
        T = T * 0.98
    return current


def should_accept(energy, new_energy, temperature, rng):
    if new_energy <= energy:
        return True
    p = math.exp(-(new_energy - energy) / temperature)
    return rng.random() < p


def anneal_keep_best(landscape, start_temperature=2.0, steps=250):
    rng = random.Random(7)
    state = landscape.random_state(rng)
    energy = -landscape.value(state)
    best_state, best_energy = state, energy
    history = []
    for step in range(steps):
        temperature = start_temperature * (1 - step / steps)
        new_state = rng.choice(list(landscape.neighbours(state)))  # at: state
        new_energy = -landscape.value(new_state)
        # proposal: (new_state, temperature, math.exp(min(0, energy - new_energy) / temperature))
        if should_accept(energy, new_energy, temperature, rng):
            state, energy = new_state, new_energy
        if energy < best_energy:
            best_state, best_energy = state, energy
        history.append(energy)
        if -best_energy >= landscape.target:
            break
    return best_state


def recuit_simule(paysage):
    alea = random.Random(14)
    x = paysage.random_state(alea)
    chaleur = 4
    for palier in range(20):
        for essai in range(10):
            y = paysage.random_neighbour(x, alea)  # at: x
            ecart = paysage.value(y) - paysage.value(x)
            proba = 1 if ecart >= 0 else math.exp(ecart / chaleur)
            if alea.random() <= proba:  # proposal: (y, chaleur, proba)
                x = y
        chaleur *= 0.8
    return x


def genetic_algorithm(landscape, size=16, generations=25, mutation_rate=0.3):
    rng = random.Random(0)
    population = [landscape.random_state(rng) for _ in range(size)]
    for generation in range(generations):
        fitness = [landscape.value(p) for p in population]  # generation: population
        if max(fitness) == landscape.target:
            break
        weights = [f - min(fitness) + 1 for f in fitness]
        new_population = []
        for i in range(size):
            mum, dad = rng.choices(population, weights=weights, k=2)
            child = landscape.crossover(mum, dad, rng)
            if rng.random() < mutation_rate:
                child = landscape.random_neighbour(child, rng)
            new_population.append(child)
        population = new_population
    return max(population, key=landscape.value)


def tournament(landscape, population, rng):
    return max(rng.sample(population, 3), key=landscape.value)


def GA_with_elites(landscape):
    rng = random.Random(99)
    population = []
    while len(population) < 12:
        population.append(landscape.random_state(rng))
    gen = 0
    while gen < 20:
        population.sort(key=landscape.value, reverse=True)
        children = population[:2]  # generation: population
        while len(children) < len(population):
            parent1 = tournament(landscape, population, rng)
            parent2 = tournament(landscape, population, rng)
            state = landscape.crossover(parent1, parent2, rng)
            if rng.randint(1, 100) <= 50:
                state = landscape.random_neighbour(state, rng)
            children.append(state)
        population = children
        gen += 1
    population.sort(key=landscape.value, reverse=True)
    return population[0]


def evolve(world):
    r = random.Random(5)
    boards = [world.random_state(r) for _ in range(14)]
    for _ in range(20):
        ranked = sorted(boards, key=lambda b: -world.value(b))  # generation: boards
        survivors = ranked[:7]
        babies = [world.crossover(r.choice(survivors), r.choice(survivors), r) for _ in range(7)]
        boards = survivors + [world.random_neighbour(b, r) for b in babies]
    return max(boards, key=world.value)


SAMPLES = [
    hill_climbing,
    steepest_with_sideways,
    firstChoice,
    escalada_aleatoria,
    random_restarts,
    restart_recursive_climber,
    simulated_annealing,
    anneal_keep_best,
    recuit_simule,
    genetic_algorithm,
    GA_with_elites,
    evolve,
]
