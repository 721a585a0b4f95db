"""Model-written local searches, made without sight of the recorder."""

import itertools
import math
import random


def HILL_CLIMBING(problem):
    current = problem.random_state(random.Random(1))
    while True:
        neighbor = max(problem.neighbours(current), key=problem.value)  # at: current
        if problem.value(neighbor) <= problem.value(current):
            return current
        current = neighbor


def hill_climb_in_place(queens):
    board = list(queens.random_state(random.Random(42)))
    improved = True
    while improved:
        improved = False  # at: tuple(board)
        top = queens.value(tuple(board))
        for col in range(len(board)):
            original = board[col]
            for row in range(len(board)):
                board[col] = row
                score = queens.value(tuple(board))
                if score > top:
                    top, move, improved = score, (col, row), True
            board[col] = original
        if improved:
            board[move[0]] = move[1]
    return tuple(board)


def simulated_annealing(problem):
    rng = random.Random(3)

    def schedule(t):
        return 20 * math.exp(-0.03 * t) if t < 250 else 0

    current = problem.random_state(rng)
    for t in itertools.count():
        T = schedule(t)
        if T == 0:
            return current
        nxt = problem.random_neighbour(current, rng)  # at: current
        delta_e = problem.value(nxt) - problem.value(current)
        # proposal: (nxt, T, math.exp(min(0, delta_e) / T))
        if delta_e > 0 or rng.random() < math.exp(delta_e / T):
            current = nxt


def genetic_algorithm(problem):
    rng = random.Random(4)
    population = [problem.random_state(rng) for _ in range(16)]
    for _ in range(30):
        fitness = list(map(problem.value, population))  # generation: list(population)
        weights = [f - min(fitness) + 1 for f in fitness]
        population2 = []
        while len(population2) < len(population):
            parent1, parent2 = rng.choices(population, weights, k=2)
            child = problem.crossover(parent1, parent2, rng)
            if rng.random() < 0.15:
                child = problem.random_neighbour(child, rng)
            population2.append(child)
        population = population2
    return max(population, key=problem.value)


def climb(land, spot):
    height = land.value(spot)  # at: spot
    for other in land.neighbours(spot):
        if land.value(other) > height:
            return climb(land, other)
    return height, spot


def restarts_recursive(land):
    dice = random.Random(5)
    peaks = [climb(land, land.random_state(dice)) for _ in range(6)]
    return sorted(peaks)[-1][1]


def wrong_annealing_sign(landscape):
    """The exponent has the wrong sign, so every worse move is taken."""
    r = random.Random(6)
    temp = 50.0
    solution = landscape.random_state(r)
    while temp > 0.5:
        candidate = landscape.random_neighbour(solution, r)  # at: solution
        diff = landscape.value(candidate) - landscape.value(solution)
        if diff > 0:  # proposal: (candidate, temp, 1.0)
            solution = candidate
            temp *= 0.97
            continue
        if r.uniform(0, 1) < math.e ** (-diff / temp):
            solution = candidate
        temp *= 0.97
    return solution


def hillClimbSideways(L):
    gen = random.Random(7)
    history = [L.random_state(gen)]
    flatMoves = 0
    while flatMoves < 10 and len(history) < 100:
        scores = {n: L.value(n) for n in L.neighbours(history[-1])}  # at: history[-1]
        bestScore = max(scores.values())
        gain = bestScore - L.value(history[-1])
        if gain < 0:
            break
        flatMoves = flatMoves + 1 if gain == 0 else 0
        history.append(gen.choice([n for n in scores if scores[n] == bestScore]))
    return history[-1]


class Individual:
    def __init__(self, genes, world):
        self.genes = list(genes)
        self.fitness = world.value(tuple(genes))

    def mate(self, partner, world, rng):
        baby = []
        for mine, theirs in zip(self.genes, partner.genes, strict=True):
            p = rng.random()
            baby.append(mine if p < 0.45 else theirs if p < 0.9 else rng.randrange(len(self.genes)))
        return Individual(baby, world)


def genetic_with_elite(world):
    rng = random.Random(8)
    pop = [Individual(world.random_state(rng), world) for _ in range(20)]
    for _ in range(25):
        pop.sort(key=lambda x: -x.fitness)  # generation: [tuple(i.genes) for i in pop]
        pop[2:] = [rng.choice(pop[:10]).mate(rng.choice(pop[:10]), world, rng) for _ in pop[2:]]
    return tuple(max(pop, key=lambda x: x.fitness).genes)


class Annealer:
    def __init__(self, landscape):
        self.land, self.rng, self.T = landscape, random.Random(9), 4.0
        self.state = self.best = landscape.random_state(self.rng)

    def energy(self, s):
        return -self.land.value(s)

    def acceptance_probability(self, old, new):
        return 1.0 if new < old else math.exp((old - new) / self.T)

    def tick(self):
        trial = self.land.random_neighbour(self.state, self.rng)  # at: self.state
        ap = self.acceptance_probability(self.energy(self.state), self.energy(trial))
        if ap > self.rng.random():  # proposal: (trial, self.T, ap)
            self.state = trial
        if self.energy(self.state) < self.energy(self.best):
            self.best = self.state


def annealing_in_stages(landscape):
    sa = Annealer(landscape)
    while sa.T > 0.05:
        for _ in range(20):
            sa.tick()
        sa.T = sa.T * 0.7
    return sa.best


def stochastic_hillclimbing(objective, n_iterations=200):
    rand = random.Random(10)
    solution = objective.random_state(rand)
    solution_eval = objective.value(solution)
    for _ in range(n_iterations):
        k = rand.randint(0, len(solution) - 1)  # at: solution
        candidate = solution[:k] + (rand.randint(0, len(solution) - 1),) + solution[k + 1 :]
        candidate_eval = objective.value(candidate)
        if candidate_eval >= solution_eval:
            solution, solution_eval = candidate, candidate_eval
    return solution


def wrong_restarts_keep_last(problem):
    """Never updates the best score, so it returns the last peak instead of the highest."""
    rnd = random.Random(11)
    best, best_score, tries = None, -9999, 0
    x = problem.random_state(rnd)
    while tries < 5:
        ranked = sorted((problem.value(n), n) for n in problem.neighbours(x))  # at: x
        v, y = ranked.pop()
        if v > problem.value(x):
            x = y
            continue
        if problem.value(x) > best_score:
            best = x
        tries += 1
        x = problem.random_state(rnd)
    return best


def recuit_annealing(paysage):
    hasard = random.Random(12)
    etat = list(paysage.random_state(hasard))
    note = paysage.value(tuple(etat))
    for k in range(280):
        T = 2 * (1 - k / 280)  # at: tuple(etat)
        i = hasard.randrange(len(etat))
        ancien = etat[i]
        etat[i] = (ancien + hasard.randrange(1, len(etat))) % len(etat)
        perte = note - paysage.value(tuple(etat))
        # proposal: (tuple(etat), T, math.exp(-max(perte, 0) / T))
        if perte > 0 and hasard.random() > math.exp(-perte / T):
            etat[i] = ancien
        else:
            note -= perte
    return tuple(etat)


def tournament(scored, rng):
    return max(rng.sample(scored, 3))[1]


def ga_two_children(env):
    rng = random.Random(13)
    boards = [env.random_state(rng) for _ in range(12)]
    champion = boards[0]
    gen = 0
    while gen < 40:
        scored = [(env.value(b), b) for b in boards]  # generation: list(boards)
        boards.clear()
        for _ in range(6):
            mum, dad = tournament(scored, rng), tournament(scored, rng)
            cut = rng.randint(1, len(mum) - 1)
            boards += [mum[:cut] + dad[cut:], dad[:cut] + mum[cut:]]
        for i in rng.sample(range(12), 4):
            boards[i] = env.random_neighbour(boards[i], rng)
        champion = max([champion, max(scored)[1], *boards], key=env.value)
        gen += 1
    return champion


def uphill_walk(hills, rng):
    me = {"pos": hills.random_state(rng)}
    while True:
        yield me["pos"]
        me["alt"] = hills.value(me["pos"])  # at: me["pos"]
        better = list(filter(lambda n: hills.value(n) > me["alt"], hills.neighbours(me["pos"])))
        if not better:
            return
        me["pos"] = rng.choice(better)


def shotgun_restarts(hills):
    results = {}
    for seed in range(100, 108):
        *_, summit = uphill_walk(hills, random.Random(seed))
        results[hills.value(summit)] = summit
    return results[max(results)]


SAMPLES = [
    HILL_CLIMBING,
    hill_climb_in_place,
    simulated_annealing,
    genetic_algorithm,
    restarts_recursive,
    wrong_annealing_sign,
    hillClimbSideways,
    genetic_with_elite,
    annealing_in_stages,
    stochastic_hillclimbing,
    wrong_restarts_keep_last,
    recuit_annealing,
    ga_two_children,
    shotgun_restarts,
]
