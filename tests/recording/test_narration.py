"""What the player says must be true, however a student has written the function."""

from collections import deque
from math import inf
from random import Random

import pytest
from graphs import Pile, random_problem, tiny
from samples.answers import more_right, right

from lesson_lib import (
    Curve,
    Node,
    Queens,
    Result,
    anneal,
    astar,
    hill_climb,
    ida_star,
    lesson_maze,
    lettered_tree,
    predict,
    record,
    romania,
    search,
    show,
)

NAMES = ("bfs_", "dfs_", "iddfs_", "ucs_", "greedy_", "astar_")
ANSWERS = {n: it for n, it in (vars(right) | vars(more_right)).items() if n.startswith(NAMES)}


def captions(algorithm, problem):
    [panel] = show(algorithm, problem).animation.panels
    return [panel.captions[frame] for frame in panel.modes["step"]]


def sentences(algorithm, problem):
    return [caption.sentence for caption in captions(algorithm, problem)]


@pytest.mark.parametrize("name", ANSWERS)
def test_a_step_is_credited_only_with_its_own_children(name):
    for seed in range(15):
        for step in record(ANSWERS[name], random_problem(Random(seed)), 300).replay.steps:
            credited = [*step.added, *(it.node for it in step.rerouted)]
            assert {node.state for node in credited} <= step.children, seed


def test_a_list_that_holds_one_level_is_not_passed_off_as_the_frontier():
    def by_levels(problem):
        frontier = [[problem.initial]]
        while frontier:
            following = []
            for path in frontier:
                if problem.is_goal(path[-1]):
                    return path
                following += [[*path, child] for _, child, _ in problem.successors(path[-1])]
            frontier = following

    said = captions(by_levels, tiny("SA1 SB1 AC1 BD1 DG1"))
    assert said[2].sentence == "A is next. Expanding it discovers C."
    assert said[3].sentence == "B is next. Expanding it discovers D."
    assert [name for name, _ in said[2].chips] == ["B", "C"] and "Discovered" in said[2].heading


def test_two_nodes_for_one_state_keep_their_own_costs():
    def with_nodes(problem):
        frontier, best = [Node(problem.initial)], {problem.initial: 0}
        while frontier:
            node = min(frontier, key=lambda node: node.g + problem.h(node.state))
            frontier.remove(node)
            if problem.is_goal(node.state):
                return node.path()
            for action, child, cost in problem.successors(node.state):
                if node.g + cost < best.get(child, inf):
                    best[child] = node.g + cost
                    frontier.append(Node(child, node, action, node.g + cost))

    after_a = captions(with_nodes, tiny("SA1 SB5 AB1 BG1"))[2]
    assert after_a.sentence == "A is next. Expanding it finds a cheaper path to B (2, not 5)."
    assert [name for name, _ in after_a.chips] == ["Node(B, g=5)", "Node(B, g=2)"]


def test_a_new_parent_that_only_a_table_shows():
    def with_bare_states(problem):
        frontier, paths, g = [problem.initial], {"S": ["S"]}, {"S": 0}
        while frontier:
            state = min(frontier, key=g.get)
            frontier.remove(state)
            if problem.is_goal(state):
                return paths[state]
            for _, child, cost in problem.successors(state):
                if child not in g:
                    frontier.append(child)
                if g[state] + cost < g.get(child, inf):
                    g[child], paths[child] = g[state] + cost, [*paths[state], child]

    _, a, b, _ = record(with_bare_states, tiny("SA1 SB5 AB1 BG1")).steps
    assert "reaches B again" in a.sentence and b.way == ["S", "A", "B"]


def test_ida_star_tells_what_it_cuts_off():
    said = sentences(ida_star, romania())
    assert said[2].startswith("Zerind, Sibiu and Timisoara are cut off")
    assert said[3].startswith("Zerind is cut off: its f is over the limit. Sibiu is next")
    for question in predict(ida_star, romania()).questions:
        assert question.answer is question.choices[0]


def test_a_goal_that_is_found_and_not_returned():
    def forgets_to_return(problem):
        frontier = deque([problem.initial])
        while not problem.is_goal(state := frontier.popleft()):
            frontier.extend(child for _, child, _ in problem.successors(state))

    trace = record(forgets_to_return, tiny("SG1"))
    assert trace.result is None and "found the goal G, but returned None" in str(trace.error)


def test_no_order_is_claimed_for_a_frontier_that_cannot_list_itself():
    class Newest(Pile):
        def why(self, node):
            return "it is newest"

    table = record(lambda problem: search(problem, Newest()), lettered_tree()).table()
    assert table.header[2] == "OPEN, as stored"


def test_a_search_of_another_problem_is_not_passed_off():
    assert (
        "Only steps on" in show(lambda maze: astar(maze.with_mud(1)), lesson_maze()).animation.note
    )
    assert "the start is Arad" in sentences(lambda _: astar(lesson_maze()), romania())[-1]


def wrapping(landscape):
    state = 0
    return hill_climb(landscape, state)


def recursing(landscape, state=0):
    best = max(landscape.neighbours(state), key=landscape.value)
    return state if landscape.value(best) <= landscape.value(state) else recursing(landscape, best)


def looping_with_that_name(landscape):
    best = 0
    while True:
        here = best
        for state in landscape.neighbours(here):
            if landscape.value(state) > landscape.value(best):
                best = state
        if best == here:
            return here


def looking_ahead(landscape):
    state = 0
    while state < 3:
        for other in landscape.neighbours(state):
            landscape.neighbours(other)
        state += 1
    return state


def looking_ahead_in_a_helper(landscape):
    def promise(state):
        return sum(map(landscape.value, landscape.neighbours(state))) + 9 * landscape.value(state)

    state = 0
    for _ in range(3):
        state = max(landscape.neighbours(state), key=promise)
    return state


def wrapping_other_names(landscape):
    def climb(here):
        for _ in range(3):
            here = max(landscape.neighbours(here), key=landscape.value)
        return here

    state = 0
    return climb(state)


@pytest.mark.parametrize(
    "climber",
    [
        wrapping,
        wrapping_other_names,
        recursing,
        looping_with_that_name,
        looking_ahead,
        looking_ahead_in_a_helper,
    ],
)
def test_only_the_real_state_of_a_climb_is_followed(climber):
    order = record(climber, Curve([1, 2, 3, 4, 2])).order
    assert order == sorted(order) and set(order) == {0, 1, 2, 3}


def test_a_population_may_change_its_size():
    def evolve(landscape):
        rng = Random(0)
        population = [landscape.random_state(rng) for _ in range(11)]
        for _ in range(3):
            population = [landscape.crossover(*rng.sample(population, 2), rng) for _ in range(10)]
        return population[0]

    assert [len(step.population) for step in record(evolve, Queens()).steps] == [11, 10, 10, 10]


def test_a_result_gets_its_cost_and_one_for_a_changed_maze_is_believed():
    path = astar(romania()).path
    assert sentences(lambda _: Result("solved", path), romania())[-1].endswith("costs 418.")
    opened = record(lambda maze: astar(maze.paint((4, 3), ".").paint((5, 3), ".")), lesson_maze())
    assert opened.result.steps == 21


def test_a_wrapped_annealer_is_followed():
    def warm(landscape, state=0):
        return anneal(landscape, state, steps=40, schedule=lambda step: 1)

    def plain(landscape):
        return anneal(landscape, 0, steps=40, schedule=lambda step: 1)

    assert sentences(warm, Curve(range(9))) == sentences(plain, Curve(range(9)))


@pytest.mark.parametrize("in_place", [True, False])
def test_sorting_and_culling_make_no_generations(in_place):
    def evolve(landscape):
        rng = Random(0)
        population = [landscape.random_state(rng) for _ in range(10)]
        for _ in range(20):
            if in_place:
                population.sort(key=landscape.value, reverse=True)
                kin = population[:4]
            else:
                kin = population = sorted(population, key=landscape.value, reverse=True)[:4]
            while len(kin) < 10:
                child = landscape.crossover(*rng.sample(kin[:4], 2), rng)
                kin.append(landscape.random_neighbour(child, rng))
            population = kin
        return max(population, key=landscape.value)

    assert [len(step.population) for step in record(evolve, Queens()).steps] == [10] * 21
