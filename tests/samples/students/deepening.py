"""Recursive, deepening and bidirectional searches, as beginners write them."""

import heapq
from collections import deque
from itertools import count
from math import inf

from lesson_lib import Node, path_to


def dfs_recursive(problem, path=None, visited=None):
    if path is None:
        path, visited = [problem.initial], set()
    visited.add(path[-1])
    if problem.is_goal(path[-1]):
        return path
    for _, t, _ in problem.successors(path[-1]):  # way: path
        if t not in visited and (found := dfs_recursive(problem, path + [t], visited)):
            return found


def dfs_path_on_return(problem):
    gesehen = set()

    def besuche(ort):
        gesehen.add(ort)
        if problem.is_goal(ort):
            return [ort]
        for zug in problem.actions(ort):  # way: calls("ort")
            weiter = problem.result(ort, zug)
            if weiter not in gesehen and (rest := besuche(weiter)):
                return [ort] + rest

    return besuche(problem.initial)


class Walker:
    def __init__(self, problem):
        self.problem, self.stack = problem, []

    def walk(self, s, fuel):
        self.stack.append(s)
        if self.problem.is_goal(s):
            return True
        if fuel > 0:
            for _, t, _ in self.problem.successors(s):  # way: list(self.stack)
                if t not in self.stack and self.walk(t, fuel - 1):
                    return True
        self.stack.pop()
        return False


def depth_limited_object(problem):
    walker = Walker(problem)
    return walker.stack if walker.walk(problem.initial, 8) else None


def depth_limited_stack(problem, max_depth=6):
    todo = [(0, problem.initial, [problem.initial])]
    while todo:
        depth, s, path = todo.pop()  # frontier: [e[1] for e in todo]
        if problem.is_goal(s):
            return path
        if depth < max_depth:
            for _, t, _ in problem.successors(s):  # way: path
                if t not in path:
                    todo.append((depth + 1, t, path + [t]))


def dls(node, problem, limit):
    if problem.is_goal(node.state):
        return node
    if limit == 0:
        return "cutoff"
    outcome = None
    for a, t, _ in problem.successors(node.state):  # way: node.path()
        if t not in node.path():
            result = dls(Node(t, node, a), problem, limit - 1)
            if isinstance(result, Node):
                return result
            outcome = outcome or result
    return outcome


def iddfs_textbook(problem):
    for depth in count():
        result = dls(Node(problem.initial), problem, depth)  # pass
        if result != "cutoff":
            return result.path() if result else None


def iddfs_one_function(problem):
    k, deeper = 0, True
    while deeper:
        pila, deeper = [[problem.initial]], False  # pass
        k += 1
        while pila:
            camino = pila.pop()  # frontier: [p[-1] for p in pila]
            if problem.is_goal(camino[-1]):
                return camino
            if len(camino) == k:
                deeper = True
                continue
            for _, t, _ in problem.successors(camino[-1]):  # way: camino
                if t not in camino:
                    pila.append(camino + [t])


def iddfs_generator(problem):
    def routes(trail):
        if problem.is_goal(trail[-1]):
            yield list(trail)
        elif len(trail) <= n:
            for _, t, _ in problem.successors(trail[-1]):  # way: list(trail)
                if t not in trail:
                    yield from routes((*trail, t))

    n = 0
    while n < 25:
        answer = next(routes((problem.initial,)), None)  # pass
        if answer:
            return answer
        n += 1


def idastar_shared_path(problem):
    def search(g, bound):
        f = g + problem.h(path[-1])
        if f > bound:
            return f
        if problem.is_goal(path[-1]):
            return "FOUND"
        smallest = inf
        for _, t, c in problem.successors(path[-1]):  # way: list(path)
            if t not in path:
                path.append(t)
                r = search(g + c, bound)
                if r == "FOUND":
                    return r
                smallest = min(smallest, r)
                path.pop()
        return smallest

    path, threshold = [problem.initial], problem.h(problem.initial)
    while threshold != inf:
        threshold = search(0, threshold)  # pass
        if threshold == "FOUND":
            return path


def idastar_stack(problem):
    too_far = [problem.h(problem.initial)]
    while too_far:
        seuil, too_far, pile = min(too_far), [], [Node(problem.initial)]  # pass
        while pile:
            n = pile.pop()  # frontier: [e.state for e in pile]
            if problem.is_goal(n.state):
                return n.path()
            for a, t, c in problem.successors(n.state):  # way: n.path()
                if t in n.path():
                    continue
                if n.g + c + problem.h(t) > seuil:
                    too_far.append(n.g + c + problem.h(t))
                else:
                    pile.append(Node(t, n, a, n.g + c))


def recursive_best_first(problem):
    def rbfs(path, g, f, f_limit):
        if problem.is_goal(path[-1]):
            return path, f
        kids = []
        for _, t, c in problem.successors(path[-1]):  # way: path
            if t not in path:
                kids.append([max(f, g + c + problem.h(t)), g + c, t])
        while kids:
            kids.sort()
            best = kids[0]
            if best[0] > f_limit or best[0] == inf:
                return None, best[0]
            second = kids[1][0] if len(kids) > 1 else inf
            found, best[0] = rbfs(path + [best[2]], best[1], best[0], min(f_limit, second))
            if found:
                return found, best[0]
        return None, inf

    return rbfs([problem.initial], 0, problem.h(problem.initial), inf)[0]


def bidirectional_bfs(problem):
    def advance(q, mine, theirs):
        for _ in range(len(q)):
            s = q.popleft()  # frontier: [*front, *back]
            if s in theirs:
                return path_to(s, from_start) + path_to(s, from_goal)[-2::-1]
            for _, t, _ in problem.successors(s):  # way: path_to(s, mine)
                if t not in mine:
                    mine[t] = s
                    q.append(t)
                    if t in theirs:
                        return path_to(t, from_start) + path_to(t, from_goal)[-2::-1]

    front, back = deque([problem.initial]), deque([problem.goal])
    from_start, from_goal = {problem.initial: None}, {problem.goal: None}
    while front and back:
        if path := advance(front, from_start, from_goal) or advance(back, from_goal, from_start):
            return path


def bidirectional_ucs(problem):
    heaps = [[(0, problem.initial)], [(0, problem.goal)]]
    dist, prev = [{problem.initial: 0}, {problem.goal: 0}], [{}, {}]
    best, meet = (0, problem.goal) if problem.initial == problem.goal else (inf, None)
    while all(heaps) and heaps[0][0][0] + heaps[1][0][0] < best:
        side = 0 if heaps[0][0][0] <= heaps[1][0][0] else 1
        d, s = heapq.heappop(heaps[side])  # frontier: [e[1] for e in heaps[0] + heaps[1]]
        if d > dist[side][s]:
            continue
        for _, t, c in problem.successors(s):  # way: path_to(s, prev[side])
            if d + c < dist[side].get(t, inf):
                dist[side][t], prev[side][t] = d + c, s
                heapq.heappush(heaps[side], (d + c, t))
                if d + c + dist[1 - side].get(t, inf) < best:
                    best, meet = d + c + dist[1 - side][t], t
    if meet is not None:
        return path_to(meet, prev[0]) + path_to(meet, prev[1])[-2::-1]


def wrong_iddfs_visited(problem):
    """Keeps a visited set within each pass, so a long way blocks a short one."""

    def go(s, left, visited):
        visited.add(s)
        if problem.is_goal(s):
            return [s]
        if left:
            for _, t, _ in problem.successors(s):  # way: calls("s")
                if t not in visited and (rest := go(t, left - 1, visited)):
                    return [s] + rest

    for d in range(20):
        path = go(problem.initial, d, set())  # pass
        if path:
            return path


def wrong_dfs_first_child_only(problem, path=()):
    """Returns the first child's answer even if it is None, so it never backtracks."""
    path = path or [problem.initial]
    if problem.is_goal(path[-1]):
        return path
    for _, t, _ in problem.successors(path[-1]):  # way: path
        if t not in path:
            return wrong_dfs_first_child_only(problem, path + [t])


SAMPLES = [
    dfs_recursive,
    dfs_path_on_return,
    depth_limited_object,
    depth_limited_stack,
    iddfs_textbook,
    iddfs_one_function,
    iddfs_generator,
    idastar_shared_path,
    idastar_stack,
    recursive_best_first,
    bidirectional_bfs,
    bidirectional_ucs,
    wrong_iddfs_visited,
    wrong_dfs_first_child_only,
]
