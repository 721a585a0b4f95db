"""More model-written path searches, made without sight of the recorder."""

import bisect
import copy
import heapq
import itertools
import math
import queue
import sys
from collections import OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field

from lesson_lib import Node, path_to


class Stack:
    def __init__(self):
        self.list = []

    def push(self, item):
        self.list.append(item)

    def pop(self):
        return self.list.pop()

    def isEmpty(self):
        return len(self.list) == 0


def depthFirstSearch(problem):
    "*** YOUR CODE HERE ***"
    fringe = Stack()
    fringe.push((problem.initial, []))
    closed = []
    while not fringe.isEmpty():
        currState, moves = fringe.pop()  # frontier: [e[0] for e in fringe.list]
        if problem.is_goal(currState):
            return list(itertools.accumulate(moves, problem.result, initial=problem.initial))
        if currState not in closed:
            closed.append(currState)
            for succ in problem.successors(currState):  # way: replay(moves)
                fringe.push((succ[1], moves + [succ[0]]))
    return None


def BFS_shortest(graph):
    explored = []
    q = [[graph.initial]]
    if graph.is_goal(graph.initial):
        return q[0]
    while q:
        path = q.pop(0)  # frontier: [p[-1] for p in q]
        node = path[-1]
        if node not in explored:
            neighbours = [x[1] for x in graph.successors(node)]  # way: path
            for neighbour in neighbours:
                new_path = list(path)
                new_path.append(neighbour)
                q.append(new_path)
                if graph.is_goal(neighbour):
                    return new_path
            explored.append(node)


def a_star_search(graph):
    frontier = queue.PriorityQueue()
    frontier.put((0, graph.initial))
    came_from = {graph.initial: None}
    cost_so_far = {graph.initial: 0}
    while not frontier.empty():
        current = frontier.get()[1]  # frontier: [e[1] for e in frontier.queue]
        if graph.is_goal(current):
            break
        for move in graph.actions(current):  # way: path_to(current, came_from)
            nxt = graph.result(current, move)
            new_cost = cost_so_far[current] + graph.cost(current, move)
            if nxt not in cost_so_far or new_cost < cost_so_far[nxt]:
                cost_so_far[nxt] = new_cost
                frontier.put((new_cost + graph.h(nxt), nxt))
                came_from[nxt] = current
    else:
        return None
    path = []
    while current is not None:
        path.append(current)
        current = came_from[current]
    return path[::-1]


def A_Star(p):
    openSet = {p.initial}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf, {p.initial: 0})
    fScore = defaultdict(lambda: math.inf, {p.initial: p.h(p.initial)})
    while openSet:
        current = min(sorted(openSet), key=fScore.get)  # frontier: list(openSet)
        if p.is_goal(current):
            total_path = [current]
            while current in cameFrom:
                current = cameFrom[current]
                total_path.insert(0, current)
            return total_path
        openSet.remove(current)
        for _, neighbor, d in p.successors(current):  # way: path_to(current, cameFrom)
            tentative_gScore = gScore[current] + d
            if tentative_gScore < gScore[neighbor]:
                cameFrom[neighbor] = current
                gScore[neighbor] = tentative_gScore
                fScore[neighbor] = tentative_gScore + p.h(neighbor)
                openSet.add(neighbor)


class TreeNode:
    def __init__(self, state, parent=None, path_cost=0):
        self.state, self.parent, self.path_cost = state, parent, path_cost

    def __eq__(self, other):
        return isinstance(other, TreeNode) and self.state == other.state

    def __hash__(self):
        return hash(self.state)

    def expand(self, problem):
        acts = problem.actions(self.state)  # way: lineage(self, "state", "parent")
        return [self.child_node(problem, a) for a in acts]

    def child_node(self, problem, a):
        cost = self.path_cost + problem.cost(self.state, a)
        return TreeNode(problem.result(self.state, a), self, cost)

    def solution(self):
        return (self.parent.solution() if self.parent else []) + [self.state]


def breadth_first_graph_search(problem):
    node = TreeNode(problem.initial)
    if problem.is_goal(node.state):
        return node.solution()
    frontier, explored = deque([node]), set()
    while frontier:
        node = frontier.popleft()  # frontier: [n.state for n in frontier]
        explored.add(node.state)
        for child in node.expand(problem):
            if child.state not in explored and child not in frontier:
                if problem.is_goal(child.state):
                    return child.solution()
                frontier.append(child)
    return None


def wrong_uniformCost(prob):
    """Marks a city as seen when it is pushed, so a cheaper way to it is thrown away."""
    heap = [(0, [prob.initial])]
    seen = {prob.initial: True}
    while len(heap) > 0:
        total, route = heapq.heappop(heap)  # frontier: [e[1][-1] for e in heap]
        if prob.is_goal(route[-1]):
            return route
        for _, city, km in prob.successors(route[-1]):  # way: route
            if not seen.get(city):
                seen[city] = True
                heapq.heappush(heap, (total + km, [*route, city]))


visited_nodes = []
answer = []


def dfs_util(g, v):
    visited_nodes.append(v)
    answer.append(v)
    if g.is_goal(v):
        return True
    for _, w, _ in g.successors(v):  # way: list(answer)
        if w not in visited_nodes and dfs_util(g, w):
            return True
    answer.pop()
    return False


def run_dfs(g):
    visited_nodes.clear()
    answer.clear()
    return answer[:] if dfs_util(g, g.initial) else None


def iterative_deepening_search(problem):
    def recursive_dls(state, limit, above):
        if problem.is_goal(state):
            return [state]
        if limit == 0:
            return "cutoff"
        cutoff_occurred = False
        for action in problem.actions(state):  # way: calls("state")
            child = problem.result(state, action)
            if child == state or child in above:
                continue
            result = recursive_dls(child, limit - 1, above | {state})
            if result == "cutoff":
                cutoff_occurred = True
            elif result is not None:
                return [state] + result
        return "cutoff" if cutoff_occurred else None

    for depth in range(sys.maxsize):
        result = recursive_dls(problem.initial, depth, frozenset())  # pass
        if result != "cutoff":
            return result


def busqueda_voraz(problema):
    abiertos = [{"estado": problema.initial, "padre": None}]
    cerrados = []
    while abiertos != []:
        abiertos.sort(key=lambda n: problema.h(n["estado"]))
        actual = abiertos[0]  # frontier: [n["estado"] for n in abiertos]
        abiertos = abiertos[1:]
        cerrados.append(actual["estado"])
        camino, aux = [], actual
        while aux:
            camino = [aux["estado"]] + camino
            aux = aux["padre"]
        if problema.is_goal(actual["estado"]):
            return camino
        for _, hijo, _ in problema.successors(actual["estado"]):  # way: camino
            if hijo not in cerrados and all(n["estado"] != hijo for n in abiertos):
                abiertos.append({"estado": hijo, "padre": actual})


class PriorityQueue:
    def __init__(self):
        self.heap, self.count = [], 0

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def update(self, item, priority):
        for index, (p, c, i) in enumerate(self.heap):
            if i == item:
                if p > priority:
                    del self.heap[index]
                    self.heap.append((priority, c, item))
                    heapq.heapify(self.heap)
                break
        else:
            heapq.heappush(self.heap, (priority, self.count, item))
            self.count += 1


def uniformCostSearch(problem):
    pq = PriorityQueue()
    pq.update(problem.initial, 0)
    info = {problem.initial: (0, [problem.initial])}
    while pq.heap:
        xy = pq.pop()  # frontier: [e[2] for e in pq.heap]
        soFar, trail = info[xy]
        if problem.is_goal(xy):
            return trail
        for _, nextXY, stepCost in problem.successors(xy):  # way: trail
            if nextXY not in info or soFar + stepCost < info[nextXY][0]:
                info[nextXY] = (soFar + stepCost, trail + [nextXY])
                pq.update(nextXY, soFar + stepCost)


def bfs_levels(puzzle):
    parent = {puzzle.initial: None}
    level = [puzzle.initial]
    while level:
        next_level = []
        for i in range(len(level)):
            u = level[i]  # frontier: level[i:] + next_level
            if puzzle.is_goal(u):
                return path_to(u, parent)
            for _, v, _ in puzzle.successors(u):  # way: path_to(u, parent)
                if v not in parent:
                    parent[v] = u
                    next_level.append(v)
        level = next_level


def ida_star(problem):
    FOUND = -1
    path = [problem.initial]

    def search(g, bound):
        node = path[-1]
        f = g + problem.h(node)
        if f > bound:
            return f
        if problem.is_goal(node):
            return FOUND
        minimum = math.inf
        for _, succ, cost in problem.successors(node):  # way: list(path)
            if succ not in path:
                path.append(succ)
                t = search(g + cost, bound)
                if t == FOUND:
                    return FOUND
                minimum = min(minimum, t)
                path.pop()
        return minimum

    bound = problem.h(problem.initial)
    while bound != math.inf:
        bound = search(0, bound)  # pass
        if bound == FOUND:
            return path


class Cell:
    def __init__(self, parent=None, position=None):
        self.parent, self.position = parent, position
        self.g = self.h = self.f = 0


def wrong_astar(maze):
    """Adds 1 to g for each step, as the grid tutorial did, whatever the step costs."""
    open_list, closed_list = [Cell(None, maze.initial)], []
    while len(open_list) > 0:
        current_index = 0  # frontier: [c.position for c in open_list]
        for index, item in enumerate(open_list):
            if item.f < open_list[current_index].f:
                current_index = index
        cur = open_list.pop(current_index)
        closed_list.append(cur)
        if maze.is_goal(cur.position):
            path = []
            while cur is not None:
                path.append(cur.position)
                cur = cur.parent
            return path[::-1]
        # way: lineage(cur, "position", "parent")
        children = [Cell(cur, s[1]) for s in maze.successors(cur.position)]
        for child in children:
            if any(c.position == child.position for c in closed_list):
                continue
            child.g = cur.g + 1
            child.h = maze.h(child.position)
            child.f = child.g + child.h
            if not any(o.position == child.position and o.g <= child.g for o in open_list):
                open_list.append(child)


class StackFrontier:
    def __init__(self):
        self.frontier = []

    def add(self, node):
        self.frontier.append(node)

    def contains_state(self, state):
        return any(node.state == state for node in self.frontier)


class QueueFrontier(StackFrontier):
    def remove(self):
        node = self.frontier[0]
        self.frontier = self.frontier[1:]
        return node


def shortest_path(problem):
    frontier, explored = QueueFrontier(), set()
    frontier.add(Node(problem.initial))
    while True:
        if not frontier.frontier:
            return None
        node = frontier.remove()  # frontier: [n.state for n in frontier.frontier]
        if problem.is_goal(node.state):
            cells = [node.state]
            while node.parent is not None:
                node = node.parent
                cells.append(node.state)
            cells.reverse()
            return cells
        explored.add(node.state)
        for _, state, _ in problem.successors(node.state):  # way: lineage(node, "state", "parent")
            if not frontier.contains_state(state) and state not in explored:
                frontier.add(Node(state, node))


def bidirectional_bfs(pr):
    if pr.initial == pr.goal:
        return [pr.goal]
    src_q, dst_q = deque([pr.initial]), deque([pr.goal])
    src_par, dst_par = {pr.initial: None}, {pr.goal: None}

    def layer(q, mine, theirs):
        for _ in range(len(q)):
            x = q.popleft()  # frontier: list(src_q) + list(dst_q)
            for _, y, _ in pr.successors(x):  # way: path_to(x, mine)
                if y not in mine:
                    mine[y] = x
                    q.append(y)
                    if y in theirs:
                        return path_to(y, src_par) + path_to(y, dst_par)[-2::-1]

    while src_q and dst_q:
        joined = layer(src_q, src_par, dst_par) or layer(dst_q, dst_par, src_par)
        if joined:
            return joined


@dataclass(order=True)
class Entry:
    priority: float
    spent: float = field(compare=False)
    city: object = field(compare=False)
    prev: object = field(compare=False, default=None)


class RoutePlanner:
    def __init__(self, world):
        self.world, self.open, self.best = world, [], {}

    def offer(self, city, spent, prev):
        if spent < self.best.get(city, math.inf):
            self.best[city] = spent
            heapq.heappush(self.open, Entry(spent + self.world.h(city), spent, city, prev))

    def unwind(self, e):
        return [] if e is None else [*self.unwind(e.prev), e.city]

    def plan(self):
        self.offer(self.world.initial, 0, None)
        while self.open:
            e = heapq.heappop(self.open)  # frontier: [x.city for x in self.open]
            if e.spent > self.best[e.city]:
                continue
            if self.world.is_goal(e.city):
                return self.unwind(e)
            for _, c, d in self.world.successors(e.city):  # way: lineage(e, "city", "prev")
                self.offer(c, e.spent + d, e)


def plan_route(world):
    return RoutePlanner(world).plan()


def dfs_paths(graph, start, path):
    if graph.is_goal(start):
        yield path
        return
    for nxt in sorted({s for _, s, _ in graph.successors(start)} - set(path)):  # way: path
        yield from dfs_paths(graph, nxt, path + [nxt])


def first_dfs_path(graph):
    return next(dfs_paths(graph, graph.initial, [graph.initial]), None)


def wrong_breadthFirst(problem):
    """Appends and pops at the same end of the deque, so it is depth first."""
    myQueue = deque()
    myQueue.append((problem.initial,))
    alreadyVisited = {problem.initial}
    while myQueue:
        soFar = myQueue.pop()  # frontier: [t[-1] for t in myQueue]
        if problem.is_goal(soFar[-1]):
            return list(soFar)
        for a in problem.actions(soFar[-1]):  # way: list(soFar)
            s = problem.result(soFar[-1], a)
            if s not in alreadyVisited:
                alreadyVisited.add(s)
                myQueue.append(soFar + (s,))


def dijkstra(G):
    unvisited, visited, previous = {G.initial: 0}, {}, {}
    while unvisited:
        # frontier: list(unvisited)
        u, dist = sorted(unvisited.items(), key=lambda kv: kv[1])[0]
        visited[u] = unvisited.pop(u)
        if G.is_goal(u):
            return path_to(u, previous)
        for _, v, w in G.successors(u):  # way: path_to(u, previous)
            if v not in visited and dist + w < unvisited.get(v, float("inf")):
                unvisited[v] = dist + w
                previous[v] = u


def ids(problem, max_depth=30):
    depth = 0
    while depth <= max_depth:
        stack = [(problem.initial, 0, [])]  # pass
        went_deeper = False
        while stack:
            state, d, before = stack.pop()  # frontier: [e[0] for e in stack]
            if problem.is_goal(state):
                return before + [state]
            if d == depth:
                went_deeper = True
                continue
            kids = list(problem.successors(state))  # way: before + [state]
            stack.extend((k, d + 1, before + [state]) for _, k, _ in kids[::-1] if k not in before)
        if not went_deeper:
            break
        depth += 1


def tim_kiem_rong(bai_toan):
    hang_doi, cha = [bai_toan.initial], [-1]
    dau = 0

    def duong_di(k):
        return [] if k == -1 else duong_di(cha[k]) + [hang_doi[k]]

    while dau < len(hang_doi):
        dinh = hang_doi[dau]  # frontier: hang_doi[dau:]
        if bai_toan.is_goal(dinh):
            return duong_di(dau)
        for _, ke, _ in bai_toan.successors(dinh):  # way: duong_di(dau)
            if ke not in hang_doi:
                hang_doi.append(ke)
                cha.append(dau)
        dau += 1


SearchNode = namedtuple("SearchNode", "loc back g")


def generic_search(problem, evaluate):
    tie = itertools.count()
    agenda, expanded = [(0, next(tie), SearchNode(problem.initial, None, 0))], set()
    while agenda:
        *_, n = heapq.heappop(agenda)  # frontier: [e[2].loc for e in agenda]
        if problem.is_goal(n.loc):
            out = deque()
            while n:
                out.appendleft(n.loc)
                n = n.back
            return list(out)
        if n.loc in expanded:
            continue
        expanded.add(n.loc)
        for _, loc, c in problem.successors(n.loc):  # way: lineage(n, "loc", "back")
            kid = SearchNode(loc, n, n.g + c)
            heapq.heappush(agenda, (evaluate(kid), next(tie), kid))


def gbfs(problem):
    return generic_search(problem, lambda n: problem.h(n.loc))


def wrong_aStarSearch(problem):
    """Carries f forward as if it were g, so the heuristics along a path pile up."""
    fringe = [[problem.h(problem.initial), problem.initial, []]]
    expanded = set()
    while fringe:
        top = heapq.heappop(fringe)  # frontier: [e[1] for e in fringe]
        history = top[2] + [top[1]]
        if problem.is_goal(top[1]):
            return history
        if top[1] not in expanded:
            expanded.add(top[1])
            for i in problem.successors(top[1]):  # way: history
                heapq.heappush(fringe, [top[0] + i[2] + problem.h(i[1]), i[1], history])


def dfs_iter(task):
    if task.is_goal(task.initial):
        return [task.initial]
    trail, grey = [task.initial], {task.initial}
    todo = [iter(task.successors(task.initial))]  # way: list(trail)
    while todo:
        try:
            _, s, _ = next(todo[-1])
        except StopIteration:
            todo.pop()
            trail.pop()
            continue
        if s not in grey:
            grey.add(s)
            trail.append(s)
            if task.is_goal(s):
                return trail
            todo.append(iter(task.successors(s)))  # way: list(trail)


def UCS(problem):
    nodes, costs, paths = [problem.initial], [0], [[problem.initial]]
    done = []
    while len(nodes) != 0:
        idx = costs.index(min(costs))  # frontier: list(nodes)
        n, c, p = nodes[idx], costs[idx], paths[idx]
        del nodes[idx], costs[idx], paths[idx]
        if problem.is_goal(n):
            return p
        done.append(n)
        for _, m, w in problem.successors(n):  # way: p
            temp = copy.deepcopy(p)
            temp.append(m)
            if m in nodes:
                j = nodes.index(m)
                if c + w < costs[j]:
                    costs[j], paths[j] = c + w, temp
            elif m not in done:
                nodes.append(m)
                costs.append(c + w)
                paths.append(temp)


def aStarAlgo(gr):
    open_set, closed_set = [gr.initial], []
    g, parents = {gr.initial: 0}, {gr.initial: gr.initial}

    def trace(n):
        reconst_path = [n]
        while parents[n] != n:
            n = parents[n]
            reconst_path.append(n)
        return list(reversed(reconst_path))

    while len(open_set) > 0:
        n = None  # frontier: list(open_set)
        for v in open_set:
            if n is None or g[v] + gr.h(v) < g[n] + gr.h(n):
                n = v
        if gr.is_goal(n):
            return trace(n)
        for _, m, weight in gr.successors(n):  # way: trace(n)
            if m not in open_set and m not in closed_set:
                open_set.append(m)
                parents[m], g[m] = n, g[n] + weight
            elif g[m] > g[n] + weight:
                parents[m], g[m] = n, g[n] + weight
                if m in closed_set:
                    closed_set.remove(m)
                    open_set.append(m)
        open_set.remove(n)
        closed_set.append(n)


def DLS(problem, src, maxDepth, visited):
    if problem.is_goal(src):
        return [src]
    if maxDepth <= 0:
        return None
    visited.add(src)
    for _, i, _ in problem.successors(src):  # way: calls("src")
        if i not in visited and (rest := DLS(problem, i, maxDepth - 1, visited)):
            return [src, *rest]


def wrong_IDDFS(problem):
    """Keeps one visited set for a whole pass, so a deep visit blocks a shallower one."""
    for i in range(25):
        res = DLS(problem, problem.initial, i, set())  # pass
        if res:
            return res


def breitensuche(problem):
    schlange = queue.Queue()
    schlange.put(problem.initial)
    wege = {problem.initial: [problem.initial]}
    gefunden, ergebnis = False, None
    while schlange.qsize() > 0 and not gefunden:
        knoten = schlange.get()  # frontier: list(schlange.queue)
        if problem.is_goal(knoten):
            gefunden, ergebnis = True, wege[knoten]
        else:
            for aktion in problem.actions(knoten):  # way: wege[knoten]
                nachbar = problem.result(knoten, aktion)
                if nachbar not in wege:
                    schlange.put(nachbar)
                    wege[nachbar] = wege[knoten] + [nachbar]
    return ergebnis


def branch_and_bound_ucs(net):
    agenda, extended = [(0, [net.initial])], set()
    while agenda:
        length, partial = agenda.pop()  # frontier: [e[1][0] for e in agenda]
        head = partial[0]
        if net.is_goal(head):
            return partial[::-1]
        if head in extended:
            continue
        extended |= {head}
        for _, x, edge in net.successors(head):  # way: partial[::-1]
            if x not in partial:
                bisect.insort(agenda, (length + edge, [x] + partial), key=lambda e: -e[0])


def bidirectional_ucs(problem):
    qf, qb = [(0, problem.initial)], [(0, problem.goal)]
    df, db = {problem.initial: 0}, {problem.goal: 0}
    pf, pb = {}, {}
    mu, meet = (0, problem.goal) if problem.initial == problem.goal else (math.inf, None)
    while qf and qb and qf[0][0] + qb[0][0] < mu:
        if qf[0][0] <= qb[0][0]:
            d, u = heapq.heappop(qf)  # frontier: [e[1] for e in qf + qb]
            q, dist, other, pred = qf, df, db, pf
        else:
            d, u = heapq.heappop(qb)  # frontier: [e[1] for e in qf + qb]
            q, dist, other, pred = qb, db, df, pb
        if d > dist[u]:
            continue
        for _, v, w in problem.successors(u):  # way: path_to(u, pred)
            if d + w < dist.get(v, math.inf):
                dist[v], pred[v] = d + w, u
                heapq.heappush(q, (d + w, v))
            if v in other and dist[v] + other[v] < mu:
                mu, meet = dist[v] + other[v], v
    if meet is not None:
        return path_to(meet, pf)[:-1] + path_to(meet, pb)[::-1]


def parcours_profondeur(pb):
    pile = queue.LifoQueue()
    pile.put((pb.initial, None))
    peres = {}
    while not pile.empty():
        sommet, pere = pile.get()  # frontier: [e[0] for e in pile.queue]
        if sommet in peres:
            continue
        peres[sommet] = pere
        if pb.is_goal(sommet):
            return path_to(sommet, peres)
        voisins = [v for _, v, _ in pb.successors(sommet)]  # way: path_to(sommet, peres)
        for v in sorted(voisins, reverse=True):
            if v not in peres:
                pile.put((v, sommet))


def wrong_best_first(problem):
    """Returns the order in which it visited the states as though that were the path."""
    pq = queue.PriorityQueue()
    pq.put((problem.h(problem.initial), problem.initial))
    marked, path = {problem.initial}, []
    while pq.qsize():
        _, u = pq.get()  # frontier: [e[1] for e in pq.queue]
        path.append(u)
        if problem.is_goal(u):
            return path
        for _, v, _ in problem.successors(u):
            if v not in marked:
                marked.add(v)
                pq.put((problem.h(v), v))


class PuzzleState:
    def __init__(self, game, board, came=None, moves=0):
        self.board, self.came, self.moves = board, came, moves
        self.score = moves + game.h(board)
        self.dead = False

    def __lt__(self, other):
        return (self.score, -self.moves) < (other.score, -other.moves)

    def history(self):
        if self.came:
            yield from self.came.history()
        yield self.board


def solve_astar(game):
    root = PuzzleState(game, game.initial)
    heap, entry_finder = [root], {root.board: root}
    while heap:
        st = heapq.heappop(heap)  # frontier: [x.board for x in heap]
        if st.dead:
            continue
        if game.is_goal(st.board):
            return list(st.history())
        for _, b, c in game.successors(st.board):  # way: lineage(st, "board", "came")
            new, old = PuzzleState(game, b, st, st.moves + c), entry_finder.get(b)
            if old:
                if old.moves <= new.moves:
                    continue
                old.dead = True
            entry_finder[b] = new
            heapq.heappush(heap, new)


def bfs_rec(problem, waiting=None, seen=()):
    if waiting is None:
        waiting, seen = [[problem.initial]], (problem.initial,)
    if not waiting:
        return None
    first, *rest = waiting  # frontier: [w[-1] for w in waiting]
    if problem.is_goal(first[-1]):
        return first
    fresh = [s for _, s, _ in problem.successors(first[-1]) if s not in seen]  # way: first
    return bfs_rec(problem, rest + [first + [s] for s in fresh], seen + tuple(fresh))


def IDAstar_stack(env):
    threshold = env.h(env.initial)
    while True:
        pruned = []  # pass
        S = [{"g": 0, "p": [env.initial]}]
        while S:
            item = S.pop(-1)  # frontier: [e["p"][-1] for e in S]
            last = item["p"][-1]
            if env.is_goal(last):
                return item["p"]
            for _, s2, c in env.successors(last):  # way: item["p"]
                if s2 in item["p"]:
                    continue
                f = item["g"] + c + env.h(s2)
                if f <= threshold:
                    S.append({"g": item["g"] + c, "p": item["p"] + [s2]})
                else:
                    pruned.append(f)
        if not pruned:
            return None
        threshold = min(pruned)


def wrong_ucs_search(problem):
    """Tests for the goal when it generates a child, so it can return a dearer path."""
    if problem.is_goal(problem.initial):
        return [problem.initial]
    frontier, explored = [(problem.initial, [problem.initial], 0)], set()
    while frontier:
        best = min(frontier, key=lambda t: t[2])  # frontier: [t[0] for t in frontier]
        frontier.remove(best)
        name, route, cost = best
        explored.add(name)
        for _, child, step in problem.successors(name):  # way: route
            if problem.is_goal(child):
                return route + [child]
            if child not in explored:
                frontier += [(child, route + [child], cost + step)]


class Agent:
    def __init__(self, problem):
        self.problem = problem
        self.fringe = OrderedDict({problem.initial: None})
        self.tree, self.result = {}, None

    def step(self):
        here, origin = self.fringe.popitem(last=False)  # frontier: list(self.fringe)
        self.tree[here] = origin
        if self.problem.is_goal(here):
            self.result = path_to(here, self.tree)
            return
        for _, there, _ in self.problem.successors(here):  # way: path_to(here, self.tree)
            if there not in self.tree:
                self.fringe.setdefault(there, here)


def bfs_agent(problem):
    agent = Agent(problem)
    while agent.fringe and agent.result is None:
        agent.step()
    return agent.result


def depth_first(problem):
    OPEN, CLOSED = [(problem.initial, None)], []
    while OPEN:
        pair = OPEN[0]  # frontier: [p[0] for p in OPEN]
        N = pair[0]
        CLOSED = [pair] + CLOSED
        if problem.is_goal(N):
            return path_to(N, dict(CLOSED))
        moveGen = [t[1] for t in problem.successors(N)]  # way: path_to(N, dict(CLOSED))
        known = [p[0] for p in OPEN + CLOSED]
        OPEN = [(c, N) for c in moveGen if c not in known] + OPEN[1:]


def astar_buckets(P):
    buckets, closed = {P.h(P.initial): [(P.initial, 0, ())]}, {}
    while buckets:
        f = min(buckets)  # frontier: [e[0] for b in buckets.values() for e in b]
        s, g, plan = buckets[f].pop()
        if not buckets[f]:
            del buckets[f]
        if closed.get(s, math.inf) <= g:
            continue
        closed[s] = g
        if P.is_goal(s):
            states = [P.initial]
            for a in plan:
                states.append(P.result(states[-1], a))
            return states
        for a, t, c in P.successors(s):  # way: replay(list(plan))
            buckets.setdefault(g + c + P.h(t), []).append((t, g + c, (*plan, a)))


class GoalFound(Exception):
    pass


class Deepener:
    def __init__(self, problem):
        self.problem, self.limit, self.depth_of = problem, 0, {}

    def visit(self, route):
        tip = route[-1]
        self.depth_of[tip] = len(route)
        if self.problem.is_goal(tip):
            raise GoalFound(route)
        if len(route) <= self.limit:
            for _, nb, _ in self.problem.successors(tip):  # way: route
                if self.depth_of.get(nb, 10**9) > len(route) + 1:
                    self.visit(route + [nb])


def iddfs_q4(problem):
    d, reached = Deepener(problem), -1
    try:
        while len(d.depth_of) > reached:
            reached, d.depth_of = len(d.depth_of), {}  # pass
            d.visit([problem.initial])
            d.limit += 1
    except GoalFound as e:
        return e.args[0]


SAMPLES = [
    depthFirstSearch,
    BFS_shortest,
    a_star_search,
    A_Star,
    breadth_first_graph_search,
    wrong_uniformCost,
    run_dfs,
    iterative_deepening_search,
    busqueda_voraz,
    uniformCostSearch,
    bfs_levels,
    ida_star,
    wrong_astar,
    shortest_path,
    bidirectional_bfs,
    plan_route,
    first_dfs_path,
    wrong_breadthFirst,
    dijkstra,
    ids,
    tim_kiem_rong,
    gbfs,
    wrong_aStarSearch,
    dfs_iter,
    UCS,
    aStarAlgo,
    wrong_IDDFS,
    breitensuche,
    branch_and_bound_ucs,
    bidirectional_ucs,
    parcours_profondeur,
    wrong_best_first,
    solve_astar,
    bfs_rec,
    IDAstar_stack,
    wrong_ucs_search,
    bfs_agent,
    depth_first,
    astar_buckets,
    iddfs_q4,
]
