"""Breadth-first and depth-first searches, as beginners write them."""

import queue
from collections import deque, namedtuple

from lesson_lib import Node, path_to

Step = namedtuple("Step", "before here")
TODO = []
CAME_FROM = {}


def bfs_paths(problem):
    q, visited = [[problem.initial]], []
    while len(q) > 0:
        path = q.pop(0)  # frontier: [p[-1] for p in q]
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in visited:
            visited.append(path[-1])
            for move in problem.successors(path[-1]):  # way: path
                q.append(path + [move[1]])


def bfs_early_nodes(problem):
    if problem.is_goal(problem.initial):
        return [problem.initial]
    fringe, explored = deque([Node(problem.initial)]), set()
    while fringe:
        node = fringe.popleft()  # frontier: [n.state for n in fringe]
        explored.add(node.state)
        for a in problem.actions(node.state):  # way: node.path()
            child = Node(problem.result(node.state, a), node, a)
            if child.state not in explored and all(n.state != child.state for n in fringe):
                if problem.is_goal(child.state):
                    return child.path()
                fringe.append(child)


def bfs_cola(problema):
    cola, padres = queue.Queue(), {problema.initial: None}
    cola.put(problema.initial)
    while not cola.empty():
        actual = cola.get()  # frontier: list(cola.queue)
        if problema.is_goal(actual):
            return path_to(actual, padres)
        for _, vecino, _ in problema.successors(actual):  # way: path_to(actual, padres)
            if vecino not in padres:
                padres[vecino] = actual
                cola.put(vecino)


def bfs_sliced_closed_called_frontier(problem):
    waiting, frontier = [([], problem.initial)], set()
    while waiting != []:
        before, s = waiting[0]  # frontier: [e[1] for e in waiting]
        waiting = waiting[1:]
        if s in frontier:
            continue
        frontier.add(s)
        if problem.is_goal(s):
            return before + [s]
        kids = [t for _, t, _ in problem.successors(s)]  # way: before + [s]
        waiting = waiting + [(before + [s], t) for t in kids]


def bfs_removed_afterwards(problem):
    open_list, closed_list, prev = [problem.initial], [], {}
    while open_list:
        x = open_list[0]  # frontier: list(open_list)
        if problem.is_goal(x):
            return path_to(x, prev)
        for _, y, _ in problem.successors(x):  # way: path_to(x, prev)
            if y not in open_list and y not in closed_list:
                prev[y] = x
                open_list.append(y)
        closed_list.append(x)
        del open_list[0]


def bfs_budget(problem, limit=5000):
    stack, seen = deque([{"depth": 0, "at": problem.initial, "via": []}]), {problem.initial}
    for _ in range(limit):
        if not stack:
            break
        item = stack.pop()  # frontier: [e["at"] for e in stack]
        route = item["via"] + [item["at"]]
        if problem.is_goal(item["at"]):
            return route
        for _, t, _ in problem.successors(item["at"]):  # way: route
            if t not in seen:
                seen.add(t)
                stack.appendleft({"depth": item["depth"] + 1, "at": t, "via": route})


def bfs_dict_as_queue(problem):
    pending, done = {problem.initial: (problem.initial,)}, set()
    while pending:
        city = next(iter(pending))  # frontier: list(pending)
        trip = pending.pop(city)
        done.add(city)
        if problem.is_goal(city):
            return list(trip)
        for _, other, _ in problem.successors(city):  # way: list(trip)
            if other not in done:
                pending.setdefault(other, (*trip, other))


def bfs_layers_of_sets(problem):
    layer, following, parent = {problem.initial}, set(), {problem.initial: None}
    while layer:
        s = min(layer)  # frontier: [*layer, *following]
        layer.remove(s)
        if problem.is_goal(s):
            return path_to(s, parent)
        for _, t, _ in problem.successors(s):  # way: path_to(s, parent)
            if t not in parent:
                parent[t] = s
                following.add(t)
        if not layer:
            layer, following = following, set()


def bfs_never_pops(problem):
    order, father, head = [problem.initial], {}, 0
    while head < len(order):
        u = order[head]  # frontier: order[head:]
        head += 1
        if problem.is_goal(u):
            return path_to(u, father)
        for _, v, _ in problem.successors(u):  # way: path_to(u, father)
            if v not in order:
                order.append(v)
                father[v] = u


def grow(problem, s):
    for _, t, _ in problem.successors(s):  # way: path_to(s, CAME_FROM)
        if t != problem.initial and t not in CAME_FROM:
            CAME_FROM[t] = s
            TODO.append(t)


def bfs_globals(problem):
    TODO.clear()
    CAME_FROM.clear()
    TODO.append(problem.initial)
    while TODO:
        s = TODO.pop(0)  # frontier: list(TODO)
        if problem.is_goal(s):
            return path_to(s, CAME_FROM)
        grow(problem, s)


class Solver:
    def __init__(self, problem):
        self.problem, self.parents = problem, {problem.initial: None}
        self.agenda = deque([problem.initial])

    def step(self):
        self.now = self.agenda.popleft()  # frontier: list(self.agenda)
        if self.problem.is_goal(self.now):
            return path_to(self.now, self.parents)
        for _, t, _ in self.problem.successors(self.now):  # way: path_to(self.now, self.parents)
            if t not in self.parents:
                self.parents[t] = self.now
                self.agenda.append(t)


def bfs_object(problem):
    solver, answer = Solver(problem), None
    while solver.agenda and answer is None:
        answer = solver.step()
    return answer


class StackFrontier:
    def __init__(self):
        self.items = []

    def add(self, item):
        self.items.append(item)

    def remove(self):
        item, self.items = self.items[-1], self.items[:-1]
        return item


def dfs_own_class(problem):
    frontier, explored = StackFrontier(), set()
    frontier.add(Node(problem.initial))
    while frontier.items:
        n = frontier.remove()  # frontier: [e.state for e in frontier.items]
        if problem.is_goal(n.state):
            return n.path()
        explored.add(n.state)
        for a, t, _ in problem.successors(n.state):  # way: n.path()
            if t not in explored and t not in [e.state for e in frontier.items]:
                frontier.add(Node(t, n, a))


def dfs_stapel_of_actions(problem):
    stapel, besucht = queue.LifoQueue(), set()
    stapel.put((problem.initial, []))
    while stapel.qsize():
        ort, zuege = stapel.get()  # frontier: [e[0] for e in stapel.queue]
        if problem.is_goal(ort):
            weg = [problem.initial]
            for zug in zuege:
                weg.append(problem.result(weg[-1], zug))
            return weg
        if ort not in besucht:
            besucht.add(ort)
            for zug in problem.actions(ort):  # way: replay(zuege)
                stapel.put((problem.result(ort, zug), zuege + [zug]))


def unwind(step):
    return unwind(step.before) + [step.here] if step else []


def dfs_closure(problem):
    todo, marked = [Step(None, problem.initial)], set()

    def expand(step):
        marked.add(step.here)
        for _, t, _ in problem.successors(step.here):  # way: lineage(step, "here", "before")
            if t not in marked:
                todo.append(Step(step, t))

    while todo:
        top = todo.pop()  # frontier: [e.here for e in todo]
        if problem.is_goal(top.here):
            return unwind(top)
        if top.here not in marked:
            expand(top)


def dfs_front_called_queue(problem):
    queue = [[problem.initial]]
    while queue:
        first, *queue = queue  # frontier: [p[0] for p in queue]
        if problem.is_goal(first[0]):
            return first[::-1]
        kids = [t for _, t, _ in problem.successors(first[0])]  # way: first[::-1]
        queue = [[t] + first for t in kids if t not in first] + queue


def dfs_pile_early(problem):
    pile, pere = deque([problem.initial]), {problem.initial: None}
    if problem.is_goal(problem.initial):
        return [problem.initial]
    while True:
        try:
            sommet = pile.popleft()  # frontier: list(pile)
        except IndexError:
            return None
        fils = [v for _, v, _ in problem.successors(sommet)]  # way: path_to(sommet, pere)
        fils = [v for v in fils if v not in pere]
        pere.update(dict.fromkeys(fils, sommet))
        for v in fils:
            if problem.is_goal(v):
                return path_to(v, pere)
        pile.extendleft(reversed(fils))


def wrong_bfs_pops_last(problem):
    """Takes from the end at which it adds, so it is not breadth-first."""
    q, seen = deque([(problem.initial, [problem.initial])]), {problem.initial}
    while q:
        s, path = q.pop()  # frontier: [e[0] for e in q]
        if problem.is_goal(s):
            return path
        for _, t, _ in problem.successors(s):  # way: path
            if t not in seen:
                seen.add(t)
                q.append((t, path + [t]))


def wrong_bfs_overwrites_parents(problem):
    """Gives a waiting state a new parent, so the path can be too long."""
    fringe, closed, parent = [problem.initial], set(), {}
    while fringe:
        s = fringe.pop(0)  # frontier: list(fringe)
        closed.add(s)
        if problem.is_goal(s):
            return path_to(s, parent)
        for _, t, _ in problem.successors(s):  # way: path_to(s, parent)
            if t not in closed:
                parent[t] = s
                if t not in fringe:
                    fringe.append(t)


def wrong_dfs_shared_path(problem):
    """Returns everything it has visited as if that were the path."""
    stack, path = [problem.initial], []
    while stack:
        s = stack.pop()  # frontier: list(stack)
        if s not in path:
            path.append(s)
            if problem.is_goal(s):
                return path
            stack += [t for _, t, _ in problem.successors(s)]


SAMPLES = [
    bfs_paths,
    bfs_early_nodes,
    bfs_cola,
    bfs_sliced_closed_called_frontier,
    bfs_removed_afterwards,
    bfs_budget,
    bfs_dict_as_queue,
    bfs_layers_of_sets,
    bfs_never_pops,
    bfs_globals,
    bfs_object,
    dfs_own_class,
    dfs_stapel_of_actions,
    dfs_closure,
    dfs_front_called_queue,
    dfs_pile_early,
    wrong_bfs_pops_last,
    wrong_bfs_overwrites_parents,
    wrong_dfs_shared_path,
]
