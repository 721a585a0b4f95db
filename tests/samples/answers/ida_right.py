"""IDA* in the fair forms that students, books and AIs give it. Every `ida_` function is one."""

import random
from dataclasses import dataclass
from math import inf

FOUND = "FOUND"


def ida_recursive(problem):
    def search(path, g, limit):
        state = path[-1]
        f = g + problem.h(state)
        if f > limit:
            return None, f
        if problem.is_goal(state):
            return path, f
        smallest = inf
        for _, child, cost in problem.successors(state):
            if child not in path:
                found, over = search([*path, child], g + cost, limit)
                if found:
                    return found, over
                smallest = min(smallest, over)
        return None, smallest

    limit = problem.h(problem.initial)
    while limit < inf:
        found, limit = search([problem.initial], 0, limit)
        if found:
            return found
    return None


def search_from(problem, path, g, bound):
    node = path[-1]
    f = g + problem.h(node)
    if f > bound:
        return f
    if problem.is_goal(node):
        return FOUND
    minimum = inf
    for _, successor, cost in problem.successors(node):
        if successor not in path:
            path.append(successor)
            t = search_from(problem, path, g + cost, bound)
            if t == FOUND:
                return FOUND
            if t < minimum:
                minimum = t
            path.pop()
    return minimum


def ida_with_found(problem):
    bound = problem.h(problem.initial)
    path = [problem.initial]
    while True:
        t = search_from(problem, path, 0, bound)
        if t == FOUND:
            return path
        if t == inf:
            return None
        bound = t


def ida_stack(problem):
    limit = problem.h(problem.initial)
    while True:
        stack, next_limit = [(0, [problem.initial])], inf
        while stack:
            g, path = stack.pop()
            f = g + problem.h(path[-1])
            if f > limit:
                next_limit = min(next_limit, f)
                continue
            if problem.is_goal(path[-1]):
                return path
            for _, child, cost in problem.successors(path[-1]):
                if child not in path:
                    stack.append((g + cost, [*path, child]))
        if next_limit == inf:
            return None
        limit = next_limit


def ida_stack_pruning_before_the_push_from_0(problem):
    limit = 0
    while True:
        stack, over = [(problem.initial, 0, [])], []
        while stack:
            state, g, before = stack.pop()
            if problem.is_goal(state):
                return [*before, state]
            for _, child, cost in problem.successors(state):
                if child == state or child in before:
                    continue
                f = g + cost + problem.h(child)
                if f <= limit:
                    stack.append((child, g + cost, [*before, state]))
                else:
                    over.append(f)
        if not over:
            return None
        limit = min(over)


def ida_recursive_from_0(problem):
    def visit(state, g):
        nonlocal next_limit
        if g + problem.h(state) > limit:
            next_limit = min(next_limit, g + problem.h(state))
            return None
        if problem.is_goal(state):
            return [state]
        on_path.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in on_path and (rest := visit(child, g + problem.cost(state, action))):
                return [state, *rest]
        on_path.remove(state)
        return None

    limit, on_path = 0, set()
    while limit != inf:
        next_limit = inf
        if path := visit(problem.initial, 0):
            return path
        limit = next_limit
    return None


def ida_sorted_and_pruning_before_the_call(problem):
    def search(path, g, threshold):
        if problem.is_goal(path[-1]):
            return path
        moves = [move for move in problem.successors(path[-1]) if move[1] not in path]
        lowest = inf
        for _, child, cost in sorted(moves, key=lambda move: move[2] + problem.h(move[1])):
            f = g + cost + problem.h(child)
            if f > threshold:
                return min(lowest, f)
            result = search([*path, child], g + cost, threshold)
            if isinstance(result, list):
                return result
            lowest = min(lowest, result)
        return lowest

    threshold = problem.h(problem.initial)
    while threshold != inf:
        threshold = search([problem.initial], 0, threshold)
        if isinstance(threshold, list):
            return threshold
    return None


def ida_generator(problem):
    def solutions(path, g):
        f = g + problem.h(path[-1])
        if f > limit:
            cut.add(f)
        elif problem.is_goal(path[-1]):
            yield path
        else:
            for _, child, cost in problem.successors(path[-1]):
                if child not in path:
                    yield from solutions([*path, child], g + cost)

    cut = {problem.h(problem.initial)}
    while cut:
        limit, cut = min(cut), set()
        for path in solutions([problem.initial], 0):
            return path
    return None


def ida_stack_of_iterators_with_an_early_test(problem):
    if problem.is_goal(problem.initial):
        return [problem.initial]
    bound = problem.h(problem.initial)
    while bound < inf:
        path, costs, next_bound = [problem.initial], [0], inf
        moves = [iter(problem.successors(problem.initial))]
        while moves:
            move = next(moves[-1], None)
            if move is None:
                moves.pop(), path.pop(), costs.pop()
            elif move[1] not in path:
                child, g = move[1], costs[-1] + move[2]
                if g + problem.h(child) > bound:
                    next_bound = min(next_bound, g + problem.h(child))
                elif problem.is_goal(child):
                    return [*path, child]
                else:
                    path.append(child), costs.append(g)
                    moves.append(iter(problem.successors(child)))
        bound = next_bound
    return None


@dataclass
class Knot:
    state: object
    parent: object
    g: float
    f: float

    def states(self):
        return [*(self.parent.states() if self.parent else []), self.state]


def ida_contours_with_pathmax(problem):
    def contour(node, f_limit):
        if node.f > f_limit:
            return None, node.f
        if problem.is_goal(node.state):
            return node, f_limit
        next_f = inf
        for _, state, cost in problem.successors(node.state):
            if state not in node.states():
                g = node.g + cost
                child = Knot(state, node, g, max(node.f, g + problem.h(state)))
                solution, new_f = contour(child, f_limit)
                if solution:
                    return solution, f_limit
                next_f = min(next_f, new_f)
        return None, next_f

    root = Knot(problem.initial, None, 0, problem.h(problem.initial))
    f_limit = root.f
    while f_limit < inf:
        solution, f_limit = contour(root, f_limit)
        if solution:
            return solution.states()
    return None


def ida_shuffled_with_a_table_of_costs(problem):
    limit = problem.h(problem.initial)
    while limit < inf:
        stack, best, over = [([problem.initial], 0)], {}, inf
        while stack:
            path, g = stack.pop()
            state = path[-1]
            if best.get(state, inf) <= g:
                continue
            is_goal, f = problem.is_goal(state), g + problem.h(state)
            if f > limit + 1e-9:
                over = min(over, f)
                continue
            if is_goal:
                return path
            best[state] = g
            moves = list(problem.successors(state))
            random.shuffle(moves)
            stack += [([*path, child], g + cost) for _, child, cost in moves]
        limit = over
    return None


def ida_asking_again_for_each_child(problem):
    limit = problem.h(problem.initial)
    while limit < inf:
        stack, over = [[problem.initial, 0, 0]], inf
        while stack:
            state, g, tried = stack[-1]
            if problem.is_goal(state):
                return [entry[0] for entry in stack]
            moves = list(problem.successors(state))
            if tried == len(moves):
                stack.pop()
                continue
            stack[-1][2] += 1
            _, child, cost = moves[tried]
            if all(child != entry[0] for entry in stack):
                f = g + cost + problem.h(child)
                if f > limit:
                    over = min(over, f)
                else:
                    stack.append([child, g + cost, 0])
        limit = over
    return None


def ida_with_a_budget_that_shrinks(problem):
    def search(path, budget):
        excess = problem.h(path[-1]) - budget
        if excess > 0:
            return None, excess
        if problem.is_goal(path[-1]):
            return path, 0
        least = inf
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                found, excess = search([*path, child], budget - cost)
                if found:
                    return found, 0
                least = min(least, excess)
        return None, least

    limit = problem.h(problem.initial)
    while limit < inf:
        found, excess = search([problem.initial], limit)
        if found:
            return found
        limit += excess
    return None
