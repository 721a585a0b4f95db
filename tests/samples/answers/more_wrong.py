"""Forty-two wrong answers, model-written as students write: seven per exercise, one bug each."""

import heapq
import itertools
import queue
from collections import deque

_ROOT = object()


def _trace(parent, state):
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]


def bfs_pops_wrong_end(problem):
    """Pops the newest path, so it is depth-first."""
    frontier = deque([[problem.initial]])
    seen = {problem.initial}
    while frontier:
        path = frontier.pop()
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):  # noqa: B007
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def bfs_no_visited(problem):
    """Never marks states, so it loops on cycles with no solution."""
    frontier = deque([[problem.initial]])
    seen = {problem.initial}
    while frontier:
        path = frontier.popleft()
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):  # noqa: B007
            if child not in seen:
                frontier.append(path + [child])
    return None


def bfs_set_of_initial(problem):
    """Writes set(initial), which crashes on states that are not iterable."""
    frontier = deque([[problem.initial]])
    seen = set(problem.initial)
    while frontier:
        path = frontier.popleft()
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):  # noqa: B007
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def bfs_default_argument(problem, seen=set()):  # noqa: B006
    """A mutable default keeps the seen set between calls."""
    frontier = deque([[problem.initial]])
    seen.add(problem.initial)
    while frontier:
        path = frontier.popleft()
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):  # noqa: B007
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def bfs_start_not_tested(problem):
    """Only children are goal-tested, never the start."""
    start = problem.initial
    todo, parent = queue.Queue(), {start: _ROOT}
    todo.put(start)
    while not todo.empty():
        state = todo.get()
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child in parent:
                continue
            parent[child] = state
            if problem.is_goal(child):
                path = [child]
                while parent[path[-1]] is not _ROOT:
                    path.append(parent[path[-1]])
                return path[::-1]
            todo.put(child)
    return None


def bfs_truthy_parent(problem):
    """Rebuilds the path while the parent is truthy, so stops at 0 or ''."""
    start = problem.initial
    if problem.is_goal(start):
        return [start]
    todo, parent = queue.Queue(), {start: None}
    todo.put(start)
    while not todo.empty():
        state = todo.get()
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child in parent:
                continue
            parent[child] = state
            if problem.is_goal(child):
                path = [child]
                while parent[path[-1]]:
                    path.append(parent[path[-1]])
                return path[::-1]
            todo.put(child)
    return None


def bfs_break_for_continue(problem):
    """Breaks at a seen child and skips its siblings."""
    start = problem.initial
    if problem.is_goal(start):
        return [start]
    todo, parent = queue.Queue(), {start: _ROOT}
    todo.put(start)
    while not todo.empty():
        state = todo.get()
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child in parent:
                break
            parent[child] = state
            if problem.is_goal(child):
                path = [child]
                while parent[path[-1]] is not _ROOT:
                    path.append(parent[path[-1]])
                return path[::-1]
            todo.put(child)
    return None


def dfs_never_unwinds(problem):
    """Does not pop on backtracking, so dead ends stay in the path."""
    visited, path = set(), []

    def visit(state):
        visited.add(state)
        path.append(state)
        if problem.is_goal(state):
            return True
        for _, child, _ in problem.successors(state):
            if child not in visited:  # noqa: SIM102
                if visit(child):
                    return True
        return False

    return path if visit(problem.initial) else None


def dfs_first_child_only(problem):
    """Returns the first child's result even when it failed."""
    visited, path = set(), []

    def visit(state):
        visited.add(state)
        path.append(state)
        if problem.is_goal(state):
            return True
        for _, child, _ in problem.successors(state):
            if child not in visited:
                return visit(child)
        path.pop()
        return False

    return path if visit(problem.initial) else None


def dfs_empty_list_on_failure(problem):
    """Returns [] instead of None when there is no solution."""
    visited, path = set(), []

    def visit(state):
        visited.add(state)
        path.append(state)
        if problem.is_goal(state):
            return True
        for _, child, _ in problem.successors(state):
            if child not in visited:  # noqa: SIM102
                if visit(child):
                    return True
        path.pop()
        return False

    visit(problem.initial)
    return path


def dfs_uses_queue(problem):
    """Pops the oldest entry, so it is breadth-first."""
    stack, visited = [(problem.initial, [])], set()
    while stack:
        state, before = stack.pop(0)
        path = before + [state]
        if problem.is_goal(state):
            return path
        if state in visited:
            continue
        visited.add(state)
        for _, child, _ in problem.successors(state):
            stack.append((child, path))
    return None


def dfs_only_checks_parent(problem):
    """Only avoids stepping straight back, so longer cycles loop."""
    stack = [(problem.initial, [])]
    while stack:
        state, before = stack.pop()
        path = before + [state]
        if problem.is_goal(state):
            return path
        if state in before[-2:]:
            continue
        for _, child, _ in problem.successors(state):
            stack.append((child, path))
    return None


def dfs_sorts_children(problem):
    """Sorts neighbours by state, which crashes on unorderable states."""
    stack, visited = [(problem.initial, [])], set()
    while stack:
        state, before = stack.pop()
        path = before + [state]
        if problem.is_goal(state):
            return path
        if state in visited:
            continue
        visited.add(state)
        for _, child, _ in sorted(problem.successors(state), key=lambda t: t[1]):
            stack.append((child, path))
    return None


def dfs_omits_goal(problem):
    """Returns the path without its last state."""
    stack, visited = [(problem.initial, [])], set()
    while stack:
        state, before = stack.pop()
        path = before + [state]
        if problem.is_goal(state):
            return before
        if state in visited:
            continue
        visited.add(state)
        for _, child, _ in problem.successors(state):
            stack.append((child, path))
    return None


def iddfs_fixed_cap(problem):
    """Gives up after depth 20."""
    for limit in range(21):
        stack, cutoff = [[problem.initial]], False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) - 1 == limit:
                cutoff = True
                continue
            for _, child, _ in problem.successors(path[-1]):
                if child not in path:
                    stack.append(path + [child])
        if not cutoff:
            return None


def iddfs_visited_per_round(problem):
    """A visited set per round blocks shorter routes to a state."""
    for limit in itertools.count():
        stack, cutoff = [[problem.initial]], False
        seen = set()
        while stack:
            path = stack.pop()
            seen.add(path[-1])
            if problem.is_goal(path[-1]):
                return path
            if len(path) - 1 == limit:
                cutoff = True
                continue
            for _, child, _ in problem.successors(path[-1]):
                if child not in seen:
                    stack.append(path + [child])
        if not cutoff:
            return None


def iddfs_never_stops(problem):
    """Keeps deepening forever when there is no solution."""
    for limit in itertools.count():
        stack = [[problem.initial]]
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) - 1 == limit:
                continue
            for _, child, _ in problem.successors(path[-1]):
                if child not in path:
                    stack.append(path + [child])


def iddfs_no_cycle_check(problem):
    """Has no cycle check, so an unsolvable cyclic graph always cuts off."""
    for limit in itertools.count():
        stack, cutoff = [[problem.initial]], False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) - 1 == limit:
                cutoff = True
                continue
            for _, child, _ in problem.successors(path[-1]):
                stack.append(path + [child])
        if not cutoff:
            return None


def iddfs_doubles_limit(problem):
    """Doubles the limit, so it may return a longer path."""

    def limited(path, left):
        if problem.is_goal(path[-1]):
            return path
        if left == 0:
            return "cutoff"
        cut = False
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                result = limited(path + [child], left - 1)
                if isinstance(result, list):
                    return result
                cut = cut or result == "cutoff"
        return "cutoff" if cut else None

    limit = 0
    while True:
        result = limited([problem.initial], limit)
        if result != "cutoff":
            return result
        limit = max(1, limit * 2)


def iddfs_cutoff_overwritten(problem):
    """Only the last child's cutoff counts, so it gives up early."""

    def limited(path, left):
        if problem.is_goal(path[-1]):
            return path
        if left == 0:
            return "cutoff"
        cut = False
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                result = limited(path + [child], left - 1)
                if isinstance(result, list):
                    return result
                cut = result == "cutoff"
        return "cutoff" if cut else None

    limit = 0
    while True:
        result = limited([problem.initial], limit)
        if result != "cutoff":
            return result
        limit += 1


def iddfs_limit_not_decreased(problem):
    """Passes the limit down unchanged, so it is plain DFS."""

    def limited(path, left):
        if problem.is_goal(path[-1]):
            return path
        if left == 0:
            return "cutoff"
        cut = False
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                result = limited(path + [child], left)
                if isinstance(result, list):
                    return result
                cut = cut or result == "cutoff"
        return "cutoff" if cut else None

    limit = 0
    while True:
        result = limited([problem.initial], limit)
        if result != "cutoff":
            return result
        limit += 1


def ucs_early_goal_test(problem):
    """Returns a goal when generated, before cheaper routes are tried."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            if problem.is_goal(child):
                return path + [child]
            new = g + cost
            if child not in best or new < best[child]:
                best[child] = new
                heapq.heappush(heap, (new, next(tie), path + [child]))
    return None


def ucs_never_improves(problem):
    """Keeps the first route to a state even when a cheaper one appears."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            new = g + cost
            if child not in best:
                best[child] = new
                heapq.heappush(heap, (new, next(tie), path + [child]))
    return None


def ucs_step_cost_priority(problem):
    """Orders by the last step's cost instead of the path cost."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        _, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            new = cost
            if child not in best or new < best[child]:
                best[child] = new
                heapq.heappush(heap, (new, next(tie), path + [child]))
    return None


def ucs_no_tiebreak(problem):
    """Has no tie-breaker, so equal costs compare states."""
    heap = [(0, [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            new = g + cost
            if child not in best or new < best[child]:
                best[child] = new
                heapq.heappush(heap, (new, path + [child]))
    return None


def ucs_append_to_heap(problem):
    """Appends to the heap list instead of using heappush."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            new = g + cost
            if child not in best or new < best[child]:
                best[child] = new
                heap.append((new, next(tie), path + [child]))
    return None


def ucs_less_or_equal(problem):
    """Re-queues on equal cost, so zero-cost cycles loop forever."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            new = g + cost
            if child not in best or new <= best[child]:
                best[child] = new
                heapq.heappush(heap, (new, next(tie), path + [child]))
    return None


def ucs_counts_steps(problem):
    """Adds one per step instead of the cost."""
    tie = itertools.count()
    heap = [(0, next(tie), [problem.initial])]
    best = {problem.initial: 0}
    while heap:
        g, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):  # noqa: B007
            new = g + 1
            if child not in best or new < best[child]:
                best[child] = new
                heapq.heappush(heap, (new, next(tie), path + [child]))
    return None


def greedy_hill_climbing(problem):
    """Drops the frontier at each step, so it cannot back out of dead ends."""
    frontier, seen = [[problem.initial]], {problem.initial}
    while frontier:
        frontier.sort(key=lambda p: problem.h(p[-1]))
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        children = [c for _, c, _ in problem.successors(path[-1])]
        frontier = []
        for child in children:
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def greedy_largest_h(problem):
    """Pops the wrong end of the sorted list, the largest h."""
    frontier, seen = [[problem.initial]], {problem.initial}
    while frontier:
        frontier.sort(key=lambda p: problem.h(p[-1]))
        path = frontier.pop()
        if problem.is_goal(path[-1]):
            return path
        children = [c for _, c, _ in problem.successors(path[-1])]
        for child in children:
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def greedy_sorted_discarded(problem):
    """Discards the result of sorted(), so it is breadth-first."""
    frontier, seen = [[problem.initial]], {problem.initial}
    while frontier:
        sorted(frontier, key=lambda p: problem.h(p[-1]))
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        children = [c for _, c, _ in problem.successors(path[-1])]
        for child in children:
            if child not in seen:
                seen.add(child)
                frontier.append(path + [child])
    return None


def greedy_no_visited(problem):
    """Never marks states, so it bounces around a local minimum forever."""
    frontier, seen = [[problem.initial]], {problem.initial}
    while frontier:
        frontier.sort(key=lambda p: problem.h(p[-1]))
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        children = [c for _, c, _ in problem.successors(path[-1])]
        for child in children:
            if child not in seen:
                frontier.append(path + [child])
    return None


def greedy_adds_step_cost(problem):
    """Orders by step cost plus h instead of h alone."""
    tie, closed = itertools.count(), set()
    heap = [(problem.h(problem.initial), next(tie), [problem.initial])]
    while heap:
        score, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        if state not in closed:
            closed.add(state)
            for _, child, cost in problem.successors(state):
                heapq.heappush(heap, (cost + problem.h(child), next(tie), path + [child]))
    return None


def greedy_parent_h(problem):
    """Scores a child with its parent's h."""
    tie, closed = itertools.count(), set()
    heap = [(problem.h(problem.initial), next(tie), [problem.initial])]
    while heap:
        score, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        if state not in closed:
            closed.add(state)
            for _, child, cost in problem.successors(state):  # noqa: B007
                heapq.heappush(heap, (problem.h(state), next(tie), path + [child]))
    return None


def greedy_accumulates_h(problem):
    """Adds up h along the path."""
    tie, closed = itertools.count(), set()
    heap = [(problem.h(problem.initial), next(tie), [problem.initial])]
    while heap:
        score, _, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        if state not in closed:
            closed.add(state)
            for _, child, cost in problem.successors(state):  # noqa: B007
                heapq.heappush(heap, (score + problem.h(child), next(tie), path + [child]))
    return None


def astar_never_reopens(problem):
    """Never reopens closed states, which fails with inconsistent h."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or (child in opened and new < g[child]):
                g[child] = new
                f[child] = new + problem.h(child)
                parent[child] = state
                opened.add(child)
    return None


def astar_ignores_h(problem):
    """Leaves h out of the priority, so it is uniform-cost search."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new
                parent[child] = state
                opened.add(child)
    return None


def astar_f_used_as_g(problem):
    """Builds g from the parent's f, so h accumulates."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = f[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new + problem.h(child)
                parent[child] = state
                opened.add(child)
    return None


def astar_parent_not_updated(problem):
    """Keeps the first parent when a cheaper route is found."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new + problem.h(child)
                parent.setdefault(child, state)
                opened.add(child)
    return None


def astar_weighted(problem):
    """Doubles h, so it overestimates."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new + 2 * problem.h(child)
                parent[child] = state
                opened.add(child)
    return None


def astar_zero_h_is_goal(problem):
    """Treats h == 0 as the goal test."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while opened:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.h(state) == 0:
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new + problem.h(child)
                parent[child] = state
                opened.add(child)
    return None


def astar_no_empty_check(problem):
    """Crashes on the empty frontier when there is no solution."""
    start = problem.initial
    g, f, parent = {start: 0}, {start: problem.h(start)}, {}
    opened = {start}
    while True:
        state = min(opened, key=f.get)
        opened.remove(state)
        if problem.is_goal(state):
            return _trace(parent, state)
        for _, child, cost in problem.successors(state):
            new = g[state] + cost
            if child not in g or new < g[child]:
                g[child] = new
                f[child] = new + problem.h(child)
                parent[child] = state
                opened.add(child)
