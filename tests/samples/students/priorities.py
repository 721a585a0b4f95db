"""Uniform-cost, greedy and A* searches, as beginners write them."""

import bisect
import heapq
import itertools
from collections import namedtuple
from dataclasses import dataclass, field
from math import inf
from queue import PriorityQueue

from lesson_lib import Node, path_to

Entry = namedtuple("Entry", "f g city route")
OPEN = []


def ucs_queue_module(problem):
    pq, visited = PriorityQueue(), set()
    pq.put((0, [problem.initial]))
    while not pq.empty():
        cost, path = pq.get()  # frontier: [e[1][-1] for e in pq.queue]
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in visited:
            visited.add(path[-1])
            for _, t, c in problem.successors(path[-1]):  # way: path
                pq.put((cost + c, path + [t]))


def ucs_dict(problem):
    offen, fertig, vorher = {problem.initial: 0}, {}, {}
    while offen:
        ort = min(offen, key=offen.get)  # frontier: list(offen)
        fertig[ort] = offen.pop(ort)
        if problem.is_goal(ort):
            return path_to(ort, vorher)
        for _, ziel, km in problem.successors(ort):  # way: path_to(ort, vorher)
            if ziel not in fertig and fertig[ort] + km < offen.get(ziel, inf):
                offen[ziel], vorher[ziel] = fertig[ort] + km, ort


def ucs_sorted_and_sliced(problem):
    queue, frontier = [([problem.initial], problem.initial, 0)], set()
    while queue:
        queue = sorted(queue, key=lambda e: e[2])
        path, s, g = queue[0]  # frontier: [e[1] for e in queue]
        queue = queue[1:]
        if problem.is_goal(s):
            return path
        if s not in frontier:
            frontier.add(s)
            queue += [(path + [t], t, g + c) for _, t, c in problem.successors(s)]  # way: path


def ucs_parent_in_entry(problem):
    h, parent = [(0, problem.initial, problem.initial)], {}
    while h:
        d, u, v = heapq.heappop(h)  # frontier: [e[2] for e in h]
        if v in parent:
            continue
        parent[v] = u if parent else None
        if problem.is_goal(v):
            return path_to(v, parent)
        for a in problem.actions(v):  # way: path_to(v, parent)
            heapq.heappush(h, (d + problem.cost(v, a), v, problem.result(v, a)))


class BerkeleyQueue:
    def __init__(self):
        self.heap, self.count = [], 0

    def push(self, item, priority):
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def isEmpty(self):
        return len(self.heap) == 0

    def update(self, item, priority):
        for index, (p, c, i) in enumerate(self.heap):
            if i == item:
                if priority < p:
                    del self.heap[index]
                    self.heap.append((priority, c, item))
                    heapq.heapify(self.heap)
                break
        else:
            self.push(item, priority)


def ucs_berkeley(problem):
    fringe, best = BerkeleyQueue(), {problem.initial: (0, [problem.initial])}
    fringe.push(problem.initial, 0)
    while not fringe.isEmpty():
        s = fringe.pop()  # frontier: [e[2] for e in fringe.heap]
        g, path = best[s]
        if problem.is_goal(s):
            return path
        for _, t, c in problem.successors(s):  # way: path
            if t not in best or g + c < best[t][0]:
                best[t] = (g + c, path + [t])
                fringe.update(t, g + c)


def ucs_dict_entries(problem):
    todo, closed = [{"cost": 0, "state": problem.initial, "path": [problem.initial]}], []
    while todo:
        todo.sort(key=lambda e: e["cost"], reverse=True)
        cur = todo.pop()  # frontier: [e["state"] for e in todo]
        if problem.is_goal(cur["state"]):
            return cur["path"]
        closed.append(cur["state"])
        for _, t, c in problem.successors(cur["state"]):  # way: cur["path"]
            new = {"cost": cur["cost"] + c, "state": t, "path": cur["path"] + [t]}
            if t not in closed and all(e["state"] != t or e["cost"] > new["cost"] for e in todo):
                todo = [e for e in todo if e["state"] != t] + [new]


def greedy_twin_set(problem):
    heap, in_heap = [(problem.h(problem.initial), problem.initial)], {problem.initial}
    closed, came = set(), {}
    while in_heap:
        s = heapq.heappop(heap)[1]  # frontier: [e[1] for e in heap]
        in_heap.remove(s)
        closed.add(s)
        if problem.is_goal(s):
            return path_to(s, came)
        for _, t, _ in problem.successors(s):  # way: path_to(s, came)
            if t not in closed and t not in in_heap:
                came[t] = s
                in_heap.add(t)
                heapq.heappush(heap, (problem.h(t), t))


def greedy_early(problem):
    abertos, pai = [problem.initial], {problem.initial: None}
    if problem.is_goal(problem.initial):
        return abertos
    while abertos:
        abertos.sort(key=problem.h)
        atual = abertos.pop(0)  # frontier: list(abertos)
        for _, filho, _ in problem.successors(atual):  # way: path_to(atual, pai)
            if filho not in pai:
                pai[filho] = atual
                if problem.is_goal(filho):
                    return path_to(filho, pai)
                abertos.append(filho)


def greedy_closure(problem):
    options, seen = [], set()

    def offer(node):
        nonlocal options
        if node.state not in seen:
            seen.add(node.state)
            options = sorted([*options, node], key=lambda n: problem.h(n.state))

    def take():
        return options.pop(0)  # frontier: [n.state for n in options]

    offer(Node(problem.initial))
    while options:
        best = take()
        if problem.is_goal(best.state):
            return best.path()
        for a, t, c in problem.successors(best.state):  # way: best.path()
            offer(Node(t, best, a, best.g + c))


def astar_set_removed_afterwards(problem):
    open_set, g, parents = {problem.initial}, {problem.initial: 0}, {}
    while open_set:
        n = min(open_set, key=lambda v: (g[v] + problem.h(v), v))  # frontier: list(open_set)
        if problem.is_goal(n):
            return path_to(n, parents)
        for _, m, weight in problem.successors(n):  # way: path_to(n, parents)
            if g[n] + weight < g.get(m, inf):
                g[m], parents[m] = g[n] + weight, n
                open_set.add(m)
        open_set.remove(n)


class Cell:
    def __init__(self, position, previous, g, h):
        self.position, self.previous, self.g, self.h = position, previous, g, h

    def __lt__(self, other):
        return self.g + self.h < other.g + other.h

    def trace(self):
        return (self.previous.trace() if self.previous else []) + [self.position]


def astar_changed_in_place(problem):
    open_list = [Cell(problem.initial, None, 0, problem.h(problem.initial))]
    cells = {problem.initial: open_list[0]}
    while open_list:
        cur = heapq.heappop(open_list)  # frontier: [e.position for e in open_list]
        if problem.is_goal(cur.position):
            return cur.trace()
        for _, t, c in problem.successors(cur.position):  # way: cur.trace()
            cell = cells.setdefault(t, Cell(t, None, inf, problem.h(t)))
            if cur.g + c < cell.g:
                cell.g, cell.previous = cur.g + c, cur
                if cell not in open_list:
                    open_list.append(cell)
                heapq.heapify(open_list)


@dataclass(order=True)
class Item:
    priority: float
    spent: float = field(compare=False)
    where: object = field(compare=False)
    history: tuple = field(compare=False)


class Planner:
    def __init__(self, problem):
        self.p, self.best, self.q = problem, {problem.initial: 0}, PriorityQueue()
        self.q.put(Item(problem.h(problem.initial), 0, problem.initial, ()))

    def expand(self, it):
        for _, t, c in self.p.successors(it.where):  # way: [*it.history, it.where]
            if (g := it.spent + c) < self.best.get(t, inf):
                self.best[t] = g
                self.q.put(Item(g + self.p.h(t), g, t, (*it.history, it.where)))

    def solve(self):
        while not self.q.empty():
            it = self.q.get()  # frontier: [e.where for e in self.q.queue]
            if self.p.is_goal(it.where):
                return [*it.history, it.where]
            self.expand(it)


def astar_object(problem):
    return Planner(problem).solve()


def astar_global_insort(problem):
    OPEN.clear()
    OPEN.append(Entry(problem.h(problem.initial), 0, problem.initial, [problem.initial]))
    expanded = {}
    while OPEN:
        e = OPEN.pop(0)  # frontier: [x.city for x in OPEN]
        if problem.is_goal(e.city):
            return e.route
        if e.g < expanded.get(e.city, inf):
            expanded[e.city] = e.g
            for _, t, c in problem.successors(e.city):  # way: e.route
                bisect.insort(OPEN, Entry(e.g + c + problem.h(t), e.g + c, t, e.route + [t]))


def astar_counter_and_nodes(problem):
    tie, root = itertools.count(), Node(problem.initial)
    border, reached = [[problem.h(root.state), next(tie), root]], {root.state: root}
    while border:
        *_, n = heapq.heappop(border)  # frontier: [e[2].state for e in border]
        if reached[n.state] is not n:
            continue
        if problem.is_goal(n.state):
            return n.path()
        for a, t, c in problem.successors(n.state):  # way: lineage(n, "state", "parent")
            if t not in reached or n.g + c < reached[t].g:
                reached[t] = Node(t, n, a, n.g + c)
                heapq.heappush(border, [n.g + c + problem.h(t), next(tie), reached[t]])


def astar_parallel_lists(problem):
    places, scores = [problem.initial], [problem.h(problem.initial)]
    dist, back = {problem.initial: 0}, {}
    while places:
        i = scores.index(min(scores))  # frontier: list(places)
        s = places[i]
        del places[i], scores[i]
        if problem.is_goal(s):
            return path_to(s, back)
        for _, t, c in problem.successors(s):  # way: path_to(s, back)
            if dist[s] + c < dist.get(t, inf):
                dist[t], back[t] = dist[s] + c, s
                places.append(t)
                scores.append(dist[t] + problem.h(t))


def wrong_ucs_state_first(problem):
    """Puts the state before the cost, so the heap sorts by name."""
    pq, done = [(problem.initial, 0, [problem.initial])], set()
    while pq:
        s, g, path = heapq.heappop(pq)  # frontier: [e[0] for e in pq]
        if problem.is_goal(s):
            return path
        done.add(s)
        for _, t, c in problem.successors(s):  # way: path
            if t not in done:
                heapq.heappush(pq, (t, g + c, path + [t]))


def wrong_ucs_first_way_stays(problem):
    """Marks a state when it is pushed, and never takes a cheaper way to it."""
    q, parent = [(0, problem.initial)], {problem.initial: None}
    while q:
        g, s = min(q)  # frontier: [e[1] for e in q]
        q.remove((g, s))
        if problem.is_goal(s):
            return path_to(s, parent)
        for _, t, c in problem.successors(s):  # way: path_to(s, parent)
            if t not in parent:
                parent[t] = s
                q.append((g + c, t))


def wrong_astar_adds_up_h(problem):
    """Uses the parent's f as its g, so the estimates pile up."""
    fringe, closed = BerkeleyQueue(), set()
    fringe.push((problem.initial, [], 0), 0)
    while not fringe.isEmpty():
        s, before, f = fringe.pop()  # frontier: [e[2][0] for e in fringe.heap]
        if problem.is_goal(s):
            return before + [s]
        if s not in closed:
            closed.add(s)
            for _, t, c in problem.successors(s):  # way: before + [s]
                total = f + c + problem.h(t)
                fringe.push((t, before + [s], total), total)


def wrong_astar_early_goal(problem):
    """Stops as soon as it generates a goal."""
    ways = {(problem.initial,): 0}
    while ways:
        p = min(ways, key=lambda w: ways[w] + problem.h(w[-1]))  # frontier: [w[-1] for w in ways]
        for _, t, c in problem.successors(p[-1]):  # way: list(p)
            if problem.is_goal(t):
                return [*p, t]
            if t not in p:
                ways[(*p, t)] = ways[p] + c
        del ways[p]


SAMPLES = [
    ucs_queue_module,
    ucs_dict,
    ucs_sorted_and_sliced,
    ucs_parent_in_entry,
    ucs_berkeley,
    ucs_dict_entries,
    greedy_twin_set,
    greedy_early,
    greedy_closure,
    astar_set_removed_afterwards,
    astar_changed_in_place,
    astar_object,
    astar_global_insort,
    astar_counter_and_nodes,
    astar_parallel_lists,
    wrong_ucs_state_first,
    wrong_ucs_first_way_stays,
    wrong_astar_adds_up_h,
    wrong_astar_early_goal,
]
