"""Thirty correct answers, model-written as students write: five per exercise."""

import bisect
import heapq
import itertools
import math
import queue
import random
from collections import defaultdict, deque
from dataclasses import dataclass, field


class _Node:
    def __init__(self, state, parent=None, g=0):
        self.state, self.parent, self.g = state, parent, g
        self.depth = 0 if parent is None else parent.depth + 1

    def expand(self, problem):
        s = self.state
        return [
            _Node(problem.result(s, a), self, self.g + problem.cost(s, a))
            for a in problem.actions(s)
        ]

    def path(self):
        node, states = self, []
        while node:
            states.append(node.state)
            node = node.parent
        return states[::-1]


@dataclass(order=True)
class _Item:
    priority: float
    path: list = field(compare=False)


def _trace(parent, state):
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]


def bfs_textbook_early_test(problem):
    node = _Node(problem.initial)
    if problem.is_goal(node.state):
        return node.path()
    frontier, reached = deque([node]), {node.state}
    while frontier:
        for child in frontier.popleft().expand(problem):
            if problem.is_goal(child.state):
                return child.path()
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def bfs_queue_module_mark_on_pop(problem):
    todo, visited = queue.Queue(), []
    todo.put([problem.initial])
    while not todo.empty():
        path = todo.get()
        if path[-1] in visited:
            continue
        visited.append(path[-1])
        if problem.is_goal(path[-1]):
            return path
        for _, child, _ in problem.successors(path[-1]):
            todo.put(path + [child])


def bfs_level_sets_rebuilt_path(problem):
    levels, seen = [{problem.initial}], {problem.initial}
    while levels[-1]:
        goals = [s for s in levels[-1] if problem.is_goal(s)]
        if goals:
            path = [goals[0]]
            for level in reversed(levels[:-1]):
                for s in level:
                    if any(c == path[0] for _, c, _ in problem.successors(s)):
                        path.insert(0, s)
                        break
            return path
        fresh = {c for s in levels[-1] for _, c, _ in problem.successors(s)} - seen
        seen |= fresh
        levels.append(fresh)
    return None


def bfs_generator_shuffled(problem):
    parent = {}

    def walk():
        order = [problem.initial]
        for state in order:
            yield state
            children = [c for _, c, _ in problem.successors(state)]
            random.shuffle(children)
            for child in children:
                if child not in parent and child != problem.initial:
                    parent[child] = state
                    order.append(child)

    return next((_trace(parent, s) for s in walk() if problem.is_goal(s)), None)


def bfs_recursive_levels(problem):
    seen = {problem.initial}

    def level(paths):
        if not paths:
            return None
        following = []
        for path in paths:
            if problem.is_goal(path[-1]):
                return list(path)
            for action in reversed(list(problem.actions(path[-1]))):
                child = problem.result(path[-1], action)
                if child not in seen:
                    seen.add(child)
                    following.append((*path, child))
        return level(following[::-1])

    return level([(problem.initial,)])


def dfs_recursive(problem):
    visited = set()

    def visit(state):
        visited.add(state)
        if problem.is_goal(state):
            return [state]
        for _, child, _ in problem.successors(state):
            if child not in visited:
                rest = visit(child)
                if rest:
                    return [state] + rest
        return None

    return visit(problem.initial)


def dfs_mark_on_push(problem):
    stack, seen, parent = [problem.initial], {problem.initial}, {}
    while stack:
        state = stack.pop()
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                parent[child] = state
                stack.append(child)
    return None


def dfs_iterator_stack(problem):
    path, seen = [problem.initial], {problem.initial}
    if problem.is_goal(problem.initial):
        return path
    pending = [iter(problem.successors(problem.initial))]
    while pending:
        try:
            _, child, _ = next(pending[-1])
        except StopIteration:
            pending.pop()
            path.pop()
            continue
        if child not in seen:
            seen.add(child)
            path.append(child)
            if problem.is_goal(child):
                return path
            pending.append(iter(problem.successors(child)))
    return None


def dfs_lifo_queue_shuffled(problem):
    stack, explored = queue.LifoQueue(), set()
    stack.put(_Node(problem.initial))
    while stack.qsize():
        node = stack.get()
        if problem.is_goal(node.state):
            return node.path()
        if node.state not in explored:
            explored.add(node.state)
            children = node.expand(problem)
            for child in random.sample(children, len(children)):
                stack.put(child)
    return None


def dfs_maze_walker(problem):
    path, visited = [problem.initial], {problem.initial}
    while path and not problem.is_goal(path[-1]):
        options = [c for _, c, _ in problem.successors(path[-1]) if c not in visited]
        if options:
            visited.add(options[-1])
            path.append(options[-1])
        else:
            path.pop()
    return path or None


def iddfs_textbook_cutoff(problem):
    def limited(path, limit):
        if problem.is_goal(path[-1]):
            return path
        if limit == 0:
            return "cutoff"
        outcome = None
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                result = limited(path + [child], limit - 1)
                if result == "cutoff":
                    outcome = result
                elif result is not None:
                    return result
        return outcome

    for limit in itertools.count():
        result = limited([problem.initial], limit)
        if result != "cutoff":
            return result


def iddfs_stack_of_nodes(problem):
    limit, cut = 0, True
    while cut:
        stack, cut = [_Node(problem.initial)], False
        while stack:
            node = stack.pop()
            if problem.is_goal(node.state):
                return node.path()
            if node.depth >= limit:
                cut = True
            elif node.state not in node.path()[:-1]:
                stack.extend(node.expand(problem))
        limit += 1
    return None


def iddfs_depth_table(problem):
    reached = 0
    for limit in itertools.count():
        depth, stack = {problem.initial: 0}, [[problem.initial]]
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit:
                for _, child, _ in problem.successors(path[-1]):
                    if len(path) < depth.get(child, math.inf):
                        depth[child] = len(path)
                        stack.append(path + [child])
        if len(depth) == reached:
            return None
        reached = len(depth)


def iddfs_generator_exact_depth(problem):
    def paths(path, left):
        if left == 0:
            yield path
            return
        for action in problem.actions(path[-1]):
            child = problem.result(path[-1], action)
            if child not in path:
                yield from paths(path + [child], left - 1)

    for limit in itertools.count():
        path = None
        for path in paths([problem.initial], limit):
            if problem.is_goal(path[-1]):
                return path
        if path is None:
            return None


class _Deepener:
    def __init__(self, problem):
        self.problem, self.cache, self.path, self.left = problem, {}, [], {}

    def children(self, state):
        if state not in self.cache:
            self.cache[state] = [c for _, c, _ in self.problem.successors(state)]
        return self.cache[state]

    def visit(self, state, left):
        if self.left.get(state, -1) >= left:
            return False
        self.left[state] = left
        self.path.append(state)
        if self.problem.is_goal(state):
            return True
        if left and any(self.visit(c, left - 1) for c in self.children(state)):
            return True
        self.path.pop()
        return False


def iddfs_class_cached_successors(problem):
    search, limit = _Deepener(problem), 0
    while not search.visit(problem.initial, limit):
        if len(search.left) <= limit:
            return None
        search.left, limit = {}, limit + 1
    return search.path


def ucs_lazy_deletion(problem):
    tie = itertools.count()
    heap, best, parent = [(0, next(tie), problem.initial)], {problem.initial: 0}, {}
    while heap:
        g, _, state = heapq.heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            if g + cost < best.get(child, math.inf):
                best[child], parent[child] = g + cost, state
                heapq.heappush(heap, (g + cost, next(tie), child))
    return None


def ucs_sorted_list(problem):
    frontier, done = [(0, [problem.initial])], set()
    while frontier:
        frontier.sort(key=lambda entry: entry[0], reverse=True)
        g, path = frontier.pop()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done.add(path[-1])
            frontier += [(g + w, path + [c]) for _, c, w in problem.successors(path[-1])]
    return None


def ucs_decrease_key(problem):
    first = [0, 0, _Node(problem.initial)]
    heap, entries = [first], {problem.initial: first}
    while heap:
        node = heapq.heappop(heap)[2]
        if problem.is_goal(node.state):
            return node.path()
        for child in node.expand(problem):
            entry = entries.get(child.state)
            if entry is None:
                entries[child.state] = [child.g, len(entries), child]
                heapq.heappush(heap, entries[child.state])
            elif child.g < entry[0]:
                entry[0], entry[2] = child.g, child
                heapq.heapify(heap)
    return None


def ucs_priority_queue_dataclass(problem):
    frontier, closed = queue.PriorityQueue(), set()
    frontier.put(_Item(0, [problem.initial]))
    while not frontier.empty():
        item = frontier.get()
        state = item.path[-1]
        if state in closed:
            continue
        if problem.is_goal(state):
            return item.path
        closed.add(state)
        for a in problem.actions(state):
            g = item.priority + problem.cost(state, a)
            frontier.put(_Item(g, item.path + [problem.result(state, a)]))
    return None


def ucs_cost_buckets(problem):
    buckets, settled = defaultdict(list, {0: [[problem.initial]]}), set()
    while buckets:
        g = min(buckets)
        batch = buckets.pop(g)
        for path in batch:
            if problem.is_goal(path[-1]):
                return path
        for path in batch:
            if path[-1] not in settled:
                settled.add(path[-1])
                for _, child, cost in problem.successors(path[-1]):
                    buckets[g + cost].append(path + [child])
    return None


def greedy_heap_newest_first(problem):
    heap, seen, parent = [(0, 0, problem.initial)], {problem.initial}, {}
    while heap:
        state = heapq.heappop(heap)[-1]
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                parent[child] = state
                heapq.heappush(heap, (problem.h(child), -len(seen), child))
    return None


def greedy_min_of_dict(problem):
    frontier, closed = {problem.initial: [problem.initial]}, set()
    while frontier:
        state = min(frontier, key=problem.h)
        path = frontier.pop(state)
        if problem.is_goal(state):
            return path
        closed.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in closed:
                frontier[child] = path + [child]
    return None


def _best_first(problem, f):
    node = _Node(problem.initial)
    frontier, reached = [node], {node.state: node}
    while frontier:
        node = frontier.pop(0)
        if problem.is_goal(node.state):
            return node.path()
        for child in node.expand(problem):
            if child.state not in reached or child.g < reached[child.state].g:
                reached[child.state] = child
                bisect.insort(frontier, child, key=f)
    return None


def greedy_textbook_best_first(problem):
    return _best_first(problem, lambda node: problem.h(node.state))


def greedy_priority_queue(problem):
    frontier, closed = queue.PriorityQueue(), set()
    frontier.put(_Item(problem.h(problem.initial), [problem.initial]))
    while not frontier.empty():
        path = frontier.get().path
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, _ in problem.successors(path[-1]):
                frontier.put(_Item(problem.h(child), path + [child]))
    return None


def greedy_recursive_random_ties(problem):
    def step(frontier, seen):
        if not frontier:
            return None
        path, *rest = sorted(frontier, key=lambda p: (problem.h(p[-1]), random.random()))
        if problem.is_goal(path[-1]):
            return path
        fresh = {c for _, c, _ in problem.successors(path[-1])} - seen
        return step(rest + [path + [c] for c in fresh], seen | fresh)

    return step([[problem.initial]], {problem.initial})


def astar_textbook_best_first(problem):
    return _best_first(problem, lambda node: node.g + problem.h(node.state))


def astar_wikipedia_open_set(problem):
    open_set, came_from = {problem.initial}, {}
    g = defaultdict(lambda: math.inf, {problem.initial: 0})
    while open_set:
        current = min(open_set, key=lambda s: g[s] + problem.h(s))
        if problem.is_goal(current):
            return _trace(came_from, current)
        open_set.remove(current)
        for _, child, cost in problem.successors(current):
            if g[current] + cost < g[child]:
                g[child], came_from[child] = g[current] + cost, current
                open_set.add(child)
    return None


def astar_closed_costs_on_pop(problem):
    tie = itertools.count(1)
    heap, closed = [(0, 0, 0, [problem.initial])], {}
    while heap:
        _, minus_g, _, path = heapq.heappop(heap)
        g, state = -minus_g, path[-1]
        if problem.is_goal(state):
            return path
        if state in closed and closed[state] <= g:
            continue
        closed[state] = g
        for _, child, w in problem.successors(state):
            heapq.heappush(heap, (g + w + problem.h(child), -(g + w), next(tie), path + [child]))
    return None


def astar_open_closed_reopening(problem):
    opened, closed = {problem.initial: _Node(problem.initial)}, {}
    while opened:
        node = min(opened.values(), key=lambda n: (n.g + problem.h(n.state), problem.h(n.state)))
        closed[node.state] = opened.pop(node.state)
        if problem.is_goal(node.state):
            return node.path()
        for child in reversed(node.expand(problem)):
            old = opened.get(child.state) or closed.get(child.state)
            if old is None or child.g < old.g:
                closed.pop(child.state, None)
                opened[child.state] = child
    return None


def astar_priority_queue_no_closed(problem):
    frontier, best = queue.PriorityQueue(), {problem.initial: 0}
    frontier.put(_Item(problem.h(problem.initial), [problem.initial]))
    parent = {}
    while not frontier.empty():
        item = frontier.get()
        state = item.path[-1]
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            g = best[state] + cost
            if g < best.get(child, math.inf):
                best[child], parent[child] = g, state
                frontier.put(_Item(g + problem.h(child), [child]))
    return None
