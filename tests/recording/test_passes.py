"""To ask about the start again is not to begin again. Each function counts its own passes."""

from math import inf

import pytest

from lesson_lib import record
from lesson_lib.practice.searches.cases import random_case

begun = []


def ida_star_that_indexes_the_moves(problem):
    def dive(path, g, limit):
        if (f := g + problem.h(path[-1])) > limit:
            return f
        if problem.is_goal(path[-1]):
            return path
        lowest = inf
        for i in range(len(list(problem.successors(path[-1])))):
            _, child, cost = list(problem.successors(path[-1]))[i]
            if child not in path:
                found = dive(path + [child], g + cost, limit)
                if isinstance(found, list):
                    return found
                lowest = min(lowest, found)
        return lowest

    limit = problem.h(problem.initial)
    while limit < inf:
        begun.append(None)
        limit = dive([problem.initial], 0, limit)
        if isinstance(limit, list):
            return limit


def cost_of(problem, path):
    total = 0
    for i in range(1, len(path)):
        total += min(cost for _, it, cost in problem.successors(path[i - 1]) if it == path[i])
    return total


def ida_star_that_walks_each_path(problem):
    limit = problem.h(problem.initial)
    while limit < inf:
        begun.append(None)
        stack, lowest = [[problem.initial]], inf
        while stack:
            path = stack.pop()
            if (f := cost_of(problem, path) + problem.h(path[-1])) > limit:
                lowest = min(lowest, f)
            elif problem.is_goal(path[-1]):
                return path
            else:
                moves = problem.successors(path[-1])
                stack += [path + [child] for _, child, _ in moves if child not in path]
        limit = lowest


def ucs_that_walks_each_path(problem):
    begun.append(None)
    frontier, closed = [[problem.initial]], set()
    while frontier:
        path = min(frontier, key=lambda it: cost_of(problem, it))
        frontier.remove(path)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            frontier += [path + [child] for _, child, _ in problem.successors(path[-1])]


def passes(function, seed):
    """How many the player tells of, and how many there were."""
    begun.clear()
    steps = record(function, random_case(seed).problem()).steps
    return 1 + sum(it.new_pass for it in steps), len(begun)


@pytest.mark.parametrize(
    "function",
    [ida_star_that_indexes_the_moves, ida_star_that_walks_each_path, ucs_that_walks_each_path],
)
def test_the_player_tells_of_the_passes_that_there_were(function):
    counts = [passes(function, seed) for seed in range(40)]
    assert [told for told, _ in counts] == [made for _, made in counts]
