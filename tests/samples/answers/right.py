"""Right answers, each written in another way. A name begins with its exercise."""

import heapq
import random
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from math import inf
from queue import LifoQueue, PriorityQueue

from lesson_lib import Result


def path_to(state, parent):
    path = []
    while state is not None:
        path.append(state)
        state = parent[state]
    return path[::-1]


def bfs_late_test(problem):
    frontier, parent = deque([problem.initial]), {problem.initial: None}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = state
                frontier.append(child)


def bfs_early_test_with_actions(problem):
    if problem.is_goal(problem.initial):
        return [problem.initial]
    paths, seen = [[problem.initial]], {problem.initial}
    for path in paths:
        for action in reversed(problem.actions(path[-1])):
            child = problem.result(path[-1], action)
            if problem.is_goal(child):
                return path + [child]
            if child not in seen:
                seen.add(child)
                paths.append(path + [child])


def bfs_by_levels_of_sets(problem):
    level, parent = {problem.initial}, {problem.initial: None}
    while level:
        for state in filter(problem.is_goal, level):
            return tuple(path_to(state, parent))
        found = {c: s for s in level for _, c, _ in problem.successors(s) if c not in parent}
        parent.update(found)
        level = set(found)


def bfs_shuffled_and_closed_on_removal(problem):
    frontier, closed = deque([[problem.initial]]), set()
    while frontier:
        path = frontier.popleft()
        print("looking at", path)
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        children = [child for _, child, _ in problem.successors(path[-1])]
        if problem.is_goal(path[-1]):
            return path
        random.shuffle(children)
        frontier.extend(path + [child] for child in children)


def bfs_checking_only_the_path(problem):
    frontier = deque([[problem.initial]])
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            return path
        children = sorted(child for _, child, _ in problem.successors(path[-1]))
        frontier.extend(path + [child] for child in children if child not in path)


def bfs_with_a_result_and_its_actions(problem):
    path = bfs_late_test(problem)
    if path is None:
        return Result("no solution")
    steps = zip(path, path[1:], strict=False)
    actions = [next(a for a, c, _ in problem.successors(s) if c == t) for s, t in steps]
    return Result("solved", path, actions)


def dfs_recursive(problem, state=None, seen=None):
    if seen is None:
        state, seen = problem.initial, set()
    seen.add(state)
    if problem.is_goal(state):
        return [state]
    for _, child, _ in problem.successors(state):
        if child not in seen and (rest := dfs_recursive(problem, child, seen)):
            return [state] + rest


def dfs_marking_when_pushed(problem):
    frontier, parent = [problem.initial], {problem.initial: None}
    while frontier:
        state = frontier.pop()
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = state
                frontier.append(child)


def dfs_marking_when_popped(problem):
    frontier, closed = LifoQueue(), set()
    frontier.put([problem.initial])
    while not frontier.empty():
        path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, _ in reversed(list(problem.successors(path[-1]))):
                frontier.put(path + [child])


def dfs_asking_again_on_the_way_back(problem):
    path, seen = [problem.initial], {problem.initial}
    while path and not problem.is_goal(path[-1]):
        fresh = [child for _, child, _ in problem.successors(path[-1]) if child not in seen]
        if fresh:
            path.append(random.choice(fresh))
            seen.add(path[-1])
        else:
            path.pop()
    return path or None


def dfs_generator(problem):
    seen = set()

    def solutions(path):
        if problem.is_goal(path[-1]):
            yield path
        seen.add(path[-1])
        for _, child, _ in problem.successors(path[-1]):
            if child not in seen:
                yield from solutions(path + [child])

    return next(solutions([problem.initial]), None)


def limited(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for _, child, _ in problem.successors(path[-1]):
        if child not in path:
            found = limited(problem, path + [child], limit - 1)
            if found == "cutoff":
                outcome = found
            elif found:
                return found
    return outcome


def iddfs_recursive(problem):
    for limit in count():
        found = limited(problem, [problem.initial], limit)
        if found != "cutoff":
            return found


def iddfs_with_a_generous_cap(problem):
    for depth in range(1, 1000):
        found = limited(problem, [problem.initial], depth)
        if isinstance(found, list):
            return found


def iddfs_with_a_table_of_depths(problem):
    reached = 0
    for bound in count():
        frontier, depth = [[problem.initial]], {problem.initial: 0}
        while frontier:
            path = frontier.pop()
            if problem.is_goal(path[-1]):
                return path
            for _, child, _ in problem.successors(path[-1]):
                if len(path) <= bound and len(path) < depth.get(child, inf):
                    depth[child] = len(path)
                    frontier.append(path + [child])
        if len(depth) == reached:
            return None
        reached = len(depth)


def iddfs_testing_only_at_the_limit(problem):
    def ends(path, left):
        if left == 0:
            yield path
            return
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                yield from ends(path + [child], left - 1)

    for limit in count():
        path = None
        for path in ends([problem.initial], limit):
            if problem.is_goal(path[-1]):
                return path
        if path is None:
            return None


def best_first(problem, priority, ties=1):
    tick = count(step=ties)
    frontier = [(0, next(tick), problem.initial)]
    g, parent = {problem.initial: 0}, {problem.initial: None}
    while frontier:
        state = heapq.heappop(frontier)[-1]
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, cost in problem.successors(state):
            if g[state] + cost < g.get(child, inf):
                g[child], parent[child] = g[state] + cost, state
                heapq.heappush(frontier, (priority(g[child], child), next(tick), child))


def ucs_expanding_stale_entries(problem):
    return best_first(problem, lambda g, state: g, ties=-1)


def ucs_lazy_deletion(problem):
    frontier, closed, tick = PriorityQueue(), set(), count()
    frontier.put((0, next(tick), [problem.initial]))
    while not frontier.empty():
        g, _, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for action in problem.actions(path[-1]):
                child, cost = problem.result(path[-1], action), problem.cost(path[-1], action)
                frontier.put((g + cost, next(tick), path + [child]))


def ucs_decrease_key(problem):
    frontier, parent = {problem.initial: 0}, {problem.initial: None}
    while frontier:
        state = min(frontier, key=frontier.get)
        g = frontier.pop(state)
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, cost in problem.successors(state):
            if child not in parent or g + cost <= frontier.get(child, -1):
                frontier[child], parent[child] = g + cost, state


def ucs_adding_up_each_path_anew(problem):
    def cost(path):
        steps = zip(path, path[1:], strict=False)
        return sum(c for s, t in steps for _, child, c in problem.successors(s) if child == t)

    frontier, closed = [[problem.initial]], set()
    while frontier:
        frontier.sort(key=cost)
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            frontier += [path + [child] for _, child, _ in problem.successors(path[-1])]


def greedy_reopening(problem):
    return best_first(problem, lambda g, state: problem.h(state))


def greedy_early_test(problem):
    if problem.is_goal(problem.initial):
        return [problem.initial]
    frontier, parent = [problem.initial], {problem.initial: None}
    while frontier:
        frontier.sort(key=problem.h, reverse=True)
        state = frontier.pop()
        for _, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = state
                if problem.is_goal(child):
                    return path_to(child, parent)
                frontier.append(child)


def astar_with_a_table_of_costs(problem, h=None):
    h = h or problem.h
    return best_first(problem, lambda g, state: (g + h(state), h(state)) if g else 0)


@dataclass(order=True)
class Entry:
    f: float
    g: float = field(compare=False)
    path: list = field(compare=False)


def astar_with_pathmax(problem):
    frontier, closed = [Entry(problem.h(problem.initial), 0, [problem.initial])], {}
    while frontier:
        entry = heapq.heappop(frontier)
        state = entry.path[-1]
        if problem.is_goal(state):
            return entry.path
        if entry.g < closed.get(state, inf):
            closed[state] = entry.g
            for _, child, cost in problem.successors(state):
                f = max(entry.f, entry.g + cost + problem.h(child))
                heapq.heappush(frontier, Entry(f, entry.g + cost, entry.path + [child]))


def astar_with_open_and_closed_sets(problem):
    waiting, g, parent = {problem.initial}, {problem.initial: 0}, {problem.initial: None}
    while waiting:
        state = min(waiting, key=lambda s: g[s] + problem.h(s))
        if problem.is_goal(state):
            return deque(path_to(state, parent))
        waiting.remove(state)
        for _, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], parent[child] = g[state] + cost, state
                waiting.add(child)


def astar_tree_search_checking_the_path(problem):
    frontier = [(0, 0, 0, [problem.initial])]
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                f = g + cost + problem.h(child)
                heapq.heappush(frontier, (f, random.random(), g + cost, path + [child]))
