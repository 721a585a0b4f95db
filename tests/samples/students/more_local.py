"""More model-written local searches, made without sight of the recorder."""

import math
import random


def hillClimbing(problem):
    rng = random.Random(42)
    currentSolution = problem.random_state(rng)
    while True:
        neighbours = list(problem.neighbours(currentSolution))  # at: currentSolution
        scores = [problem.value(n) for n in neighbours]
        if max(scores) <= problem.value(currentSolution):
            return currentSolution
        currentSolution = neighbours[scores.index(max(scores))]


def first_choice_queens(q):
    board = list(q.random_state(random.Random(7)))
    improved = True
    while improved:
        improved, attacks = False, -q.value(tuple(board))  # at: tuple(board)
        for col in range(len(board)):
            original = board[col]
            for row in range(len(board)):
                board[col] = row
                if -q.value(tuple(board)) < attacks:
                    improved = True
                    break
            if improved:
                break
            board[col] = original
    return tuple(board)


def climb_once(land, x, rnd):
    sideways = 0
    for _ in range(30):
        by_value = {}  # at: x
        for y in land.neighbours(x):
            by_value.setdefault(land.value(y), []).append(y)
        top, here = max(by_value), land.value(x)
        sideways = sideways + 1 if top == here else 0
        if top < here or sideways > 3:
            break
        x = rnd.choice(by_value[top])
    return x


def random_restart(land, restarts=5):
    rnd = random.Random(2023)
    peaks = [climb_once(land, land.random_state(rnd), rnd) for _ in range(restarts)]
    return max(peaks, key=land.value)


class Climber:
    def __init__(self, space):
        self.space, self.rand = space, random.Random(5)
        self.state = space.random_state(self.rand)

    def move(self):
        now = self.space.value(self.state)  # at: self.state
        uphill = [n for n in self.space.neighbours(self.state) if self.space.value(n) > now]
        if uphill:
            self.state = self.rand.choice(uphill)
        return bool(uphill)


def stochastic_hc(space):
    c = Climber(space)
    while c.move():
        continue
    return c.state


def exp_schedule(k=20, lam=0.03, limit=200):
    return lambda t: k * math.exp(-lam * t) if t < limit else 0


def simulated_annealing(problem):
    rng, schedule = random.Random(0), exp_schedule()
    current = problem.random_state(rng)
    for t in range(300):
        T = schedule(t)
        if T == 0:
            return current
        next_choice = rng.choice(list(problem.neighbours(current)))  # at: current
        delta_e = problem.value(next_choice) - problem.value(current)
        # proposal: (next_choice, T, math.exp(min(0, delta_e / T)))
        if delta_e > 0 or math.exp(delta_e / T) > rng.uniform(0.0, 1.0):
            current = next_choice


def acceptance_probability(old_cost, new_cost, temp):
    return 1.0 if new_cost < old_cost else math.exp((old_cost - new_cost) / temp)


def anneal(queens):
    r = random.Random(99)
    sol = best = queens.random_state(r)
    old_cost, temp = -queens.value(sol), 3.0
    while temp > 0.05:
        for _ in range(10):
            new_sol = queens.random_neighbour(sol, r)  # at: sol
            new_cost = -queens.value(new_sol)
            ap = acceptance_probability(old_cost, new_cost, temp)
            if ap > r.random():  # proposal: (new_sol, temp, ap)
                sol, old_cost = new_sol, new_cost
                best = max(best, sol, key=queens.value)
        temp *= 0.85
    return best


def wrong_SA(prob):
    """Has the sign of the exponent backwards, so it takes every worse move."""
    gen = random.Random(1)
    s = prob.random_state(gen)
    for k in range(1, 151):
        temperature = 10 / k  # at: s
        s_new = prob.random_neighbour(s, gen)
        diff = prob.value(s_new) - prob.value(s)
        metropolis = math.exp(-diff / temperature)
        # proposal: (s_new, temperature, min(1.0, metropolis))
        s = s_new if diff > 0 or gen.random() < metropolis else s
    return s


def genetic_algorithm(problem, ngen=30, pmut=0.2):
    rng = random.Random(11)
    population = [problem.random_state(rng) for _ in range(20)]
    for _ in range(ngen):
        fitness = [problem.value(p) for p in population]  # generation: list(population)
        weights = [f - min(fitness) + 1 for f in fitness]
        new_population = []
        while len(new_population) < len(population):
            x, y = rng.choices(population, weights, k=2)
            child = problem.crossover(x, y, rng)
            if rng.random() < pmut:
                child = problem.random_neighbour(child, rng)
            new_population.append(child)
        population = new_population
    return max(population, key=problem.value)


class Individual:
    def __init__(self, genes, env):
        self.genes, self.fit = list(genes), env.value(tuple(genes))


def evolve(env):
    R = random.Random(314)
    pop = [Individual(env.random_state(R), env) for _ in range(16)]

    def tournament():
        return max(R.sample(pop, 3), key=lambda ind: ind.fit).genes

    for _ in range(25):
        pop.sort(key=lambda ind: -ind.fit)  # generation: [tuple(i.genes) for i in pop]
        offspring = []
        for _ in range(7):
            mum, dad, cut = tournament(), tournament(), R.randint(1, 5)
            for dna in (mum[:cut] + dad[cut:], dad[:cut] + mum[cut:]):
                mutated = [R.randrange(6) if R.random() < 0.1 else g for g in dna]
                offspring.append(Individual(mutated, env))
        pop[2:] = offspring
    return tuple(max(pop, key=lambda ind: ind.fit).genes)


def wrong_algoritmo_genetico(p):
    """Sorts in ascending order and keeps the first half, so it breeds from the least fit."""
    azar = random.Random(8)
    poblacion = [p.random_state(azar) for _ in range(12)]
    generacion = 0
    while generacion < 20:
        padres = sorted(poblacion, key=p.value)[:6]  # generation: list(poblacion)
        hijos = [p.crossover(*azar.sample(padres, 2), azar) for _ in padres]
        poblacion = padres + [p.random_neighbour(h, azar) for h in hijos]
        generacion += 1
    return max(poblacion, key=p.value)


SAMPLES = [
    hillClimbing,
    first_choice_queens,
    random_restart,
    stochastic_hc,
    simulated_annealing,
    anneal,
    wrong_SA,
    genetic_algorithm,
    evolve,
    wrong_algoritmo_genetico,
]
