"""Model-written searches in the styles of public tutorials, made without sight of the recorder.

None is copied. The four graphs have the same edges, and the usual search is from "S" to "G".
"""

# ruff: noqa: C420, SIM110

import heapq
from collections import deque
from queue import PriorityQueue, Queue

graph = {
    "S": ["A", "B"],
    "A": ["C", "D"],
    "B": ["D", "E"],
    "C": [],
    "D": ["S", "G"],
    "E": ["G"],
    "G": [],
}
Graph_nodes = {
    "S": [("A", 1), ("B", 4)],
    "A": [("C", 2), ("D", 7)],
    "B": [("D", 2), ("E", 1)],
    "C": [],
    "D": [("S", 3), ("G", 5)],
    "E": [("G", 3)],
    "G": [],
}
GRAPH_OF_DICTS = {node: dict(edges) for node, edges in Graph_nodes.items()}
GRAPH_OF_SETS = {node: set(neighbours) for node, neighbours in graph.items()}
H = {"S": 6, "A": 6, "B": 4, "C": 7, "D": 4, "E": 3, "G": 0}
POSITIONS = {
    "S": (0, 0),
    "A": (0, 1),
    "B": (1, 0),
    "C": (0, 2),
    "D": (1, 1),
    "E": (2, 0),
    "G": (2, 2),
}


def heuristic(a, b):
    (x1, y1), (x2, y2) = POSITIONS[a], POSITIONS[b]
    return abs(x1 - x2) + abs(y1 - y2)


queue = []


def bfs(visited, graph, node):
    """Graph: dict of lists. Takes an empty list, uses a global queue, prints. Returns None."""
    visited.append(node)
    queue.append(node)
    while queue:
        m = queue.pop(0)
        print(m, end=" ")
        for neighbour in graph[m]:
            if neighbour not in visited:
                visited.append(neighbour)
                queue.append(neighbour)


def dfs(visited, graph, node):
    """Graph: dict of lists. Takes an empty set, and prints each node. Returns None."""
    if node not in visited:
        print(node)
        visited.add(node)
        for neighbour in graph[node]:
            dfs(visited, graph, neighbour)


def bfs_traversal(graph, start):
    """Graph: dict of lists. Has no goal. Returns the nodes in the order of their visits."""
    order = []
    seen = {start}
    q = deque([start])
    while q:
        vertex = q.popleft()
        order.append(vertex)
        for w in graph.get(vertex, []):
            if w not in seen:
                seen.add(w)
                q.append(w)
    return order


def dfs_reachable(graph, start):
    """Graph: dict of sets. Has no goal. Returns the set of visited nodes."""
    visited, stack = set(), [start]
    while stack:
        vertex = stack.pop()
        if vertex not in visited:
            visited.add(vertex)
            stack.extend(graph[vertex] - visited)
    return visited


def bfs_shortest_path(graph, start, goal):
    """Graph: dict of lists. Returns the path, or a sentence if there is none to give."""
    if start == goal:
        return "Start and goal are the same"
    explored = []
    paths = [[start]]
    while paths:
        path = paths.pop(0)
        node = path[-1]
        if node not in explored:
            for neighbour in graph[node]:
                new_path = path + [neighbour]
                paths.append(new_path)
                if neighbour == goal:
                    return new_path
            explored.append(node)
    return "No path exists"


def BFS(start, goal):
    """Graph: the global `graph`, a dict of lists. Prints the path with arrows. Returns None."""
    visited = {node: False for node in graph}
    parent = {node: None for node in graph}
    q = Queue()
    visited[start] = True
    q.put(start)
    while not q.empty():
        u = q.get()
        if u == goal:
            path = []
            while u is not None:
                path.append(u)
                u = parent[u]
            print("Path:", " -> ".join(reversed(path)))
            return
        for v in graph[u]:
            if not visited[v]:
                visited[v] = True
                parent[v] = u
                q.put(v)
    print("Goal not reachable")


def find_path(graph, start, end, path=[]):  # noqa: B006
    """Graph: dict of lists. Recursive. Returns the first path found, or None."""
    path = path + [start]
    if start == end:
        return path
    if start not in graph:
        return None
    for node in graph[start]:
        if node not in path:
            extended = find_path(graph, node, end, path)
            if extended:
                return extended
    return None


def dfs_paths(graph, start, goal):
    """Graph: dict of lists. Returns a generator of every path without a cycle."""
    stack = [(start, [start])]
    while stack:
        vertex, path = stack.pop()
        for nxt in graph[vertex]:
            if nxt == goal:
                yield path + [nxt]
            elif nxt not in path:
                stack.append((nxt, path + [nxt]))


def dfs_search(start, goal, graph):
    """Graph: dict of lists, given last. Prints the path with arrows. Returns True or False."""
    stack = [[start]]
    visited = set()
    while stack:
        path = stack.pop()
        node = path[-1]
        if node == goal:
            print(" -> ".join(path))
            return True
        if node not in visited:
            visited.add(node)
            for child in graph[node][::-1]:
                stack.append(path + [child])
    return False


def DLS(src, target, limit):
    if src == target:
        return True
    if limit <= 0:
        return False
    for i in graph[src]:
        if DLS(i, target, limit - 1):
            return True
    return False


def IDDFS(src, target, max_depth):
    """Graph: the global `graph`, a dict of lists. Returns whether the target is within reach."""
    for depth in range(max_depth + 1):
        if DLS(src, target, depth):
            return True
    return False


def uniform_cost_search(graph, start, goal):
    """Graph: dict of lists of (state, cost). Returns (cost, path), or (inf, [])."""
    pq = [(0, start, [])]
    visited = set()
    while pq:
        cost, node, path = heapq.heappop(pq)
        if node in visited:
            continue
        visited.add(node)
        path = path + [node]
        if node == goal:
            return cost, path
        for neighbor, weight in graph[node]:
            if neighbor not in visited:
                heapq.heappush(pq, (cost + weight, neighbor, path))
    return float("inf"), []


def ucs(start, goal, graph):
    """Graph: dict of dicts, given last. Returns (path, cost), or (None, None)."""
    frontier = PriorityQueue()
    frontier.put((0, [start]))
    explored = set()
    while not frontier.empty():
        cost, path = frontier.get()
        current = path[-1]
        if current == goal:
            return path, cost
        if current not in explored:
            explored.add(current)
            for city in graph[current]:
                frontier.put((cost + graph[current][city], path + [city]))
    return None, None


def dijkstra(graph, source):
    """Graph: dict of dicts. Has no goal. Returns a dict of the distances to all nodes."""
    distances = {vertex: float("inf") for vertex in graph}
    distances[source] = 0
    heap = [(0, source)]
    while heap:
        d, u = heapq.heappop(heap)
        if d > distances[u]:
            continue
        for v, weight in graph[u].items():
            if d + weight < distances[v]:
                distances[v] = d + weight
                heapq.heappush(heap, (distances[v], v))
    return distances


def dijkstra_table(graph, start, goal):
    """Graph: dict of dicts. Settles all nodes, and prints the cost and path. Returns None."""
    unvisited = list(graph)
    shortest = dict.fromkeys(graph, 999999)
    shortest[start] = 0
    predecessor = {}
    while unvisited:
        nearest = min(unvisited, key=lambda n: shortest[n])
        for child, weight in graph[nearest].items():
            if shortest[nearest] + weight < shortest[child]:
                shortest[child] = shortest[nearest] + weight
                predecessor[child] = nearest
        unvisited.remove(nearest)
    if shortest[goal] == 999999:
        print("Path not reachable")
        return
    path = [goal]
    while path[0] != start:
        path.insert(0, predecessor[path[0]])
    print("Shortest distance is", shortest[goal])
    print(" -> ".join(str(n) for n in path))


def greedy_best_first(graph, start, goal, h=H):
    """Graph: dict of lists of (state, cost); h is a table. Returns the path, or None."""
    open_list = [(h[start], start, [start])]
    closed = set()
    while open_list:
        _, node, path = heapq.heappop(open_list)
        if node == goal:
            return path
        closed.add(node)
        for neighbor, _ in graph[node]:
            if neighbor not in closed:
                heapq.heappush(open_list, (h[neighbor], neighbor, path + [neighbor]))
    return None


def best_first_search(graph, start, goal, heuristics):
    """Graph: dict of lists; heuristics is a table. Returns the order of the visits, not a path."""
    pq = PriorityQueue()
    pq.put((heuristics[start], start))
    seen = {start}
    order = []
    while not pq.empty():
        node = pq.get()[1]
        order.append(node)
        if node == goal:
            break
        for n in graph[node]:
            if n not in seen:
                seen.add(n)
                pq.put((heuristics[n], n))
    return order


def a_star_search(graph, start, goal):
    """Graph: dict of dicts; calls heuristic(a, b). Returns (came_from, cost_so_far)."""
    frontier = [(0, start)]
    came_from = {start: None}
    cost_so_far = {start: 0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            break
        for neighbor, step in graph[current].items():
            new_cost = cost_so_far[current] + step
            if new_cost < cost_so_far.get(neighbor, float("inf")):
                came_from[neighbor] = current
                cost_so_far[neighbor] = new_cost
                heapq.heappush(frontier, (new_cost + heuristic(neighbor, goal), neighbor))
    return came_from, cost_so_far


def get_neighbors(v):
    return Graph_nodes.get(v, [])


def aStarAlgo(start_node, stop_node):
    """Graph: the global `Graph_nodes`, of (state, cost) pairs; global H. Returns a path or None."""
    open_set = {start_node}
    closed_set = set()
    g = {start_node: 0}
    parents = {start_node: start_node}
    while len(open_set) > 0:
        n = None
        for v in open_set:
            if n is None or g[v] + H[v] < g[n] + H[n]:
                n = v
        if n == stop_node:
            path = [n]
            while parents[n] != n:
                n = parents[n]
                path.append(n)
            path.reverse()
            print(f"Path found: {path}")
            return path
        open_set.remove(n)
        closed_set.add(n)
        for m, weight in get_neighbors(n):
            if m not in g or g[m] > g[n] + weight:
                g[m] = g[n] + weight
                parents[m] = n
                closed_set.discard(m)
                open_set.add(m)
    print("There is no path")
    return None


def path_f_cost(path):
    return sum(cost for _, cost in path) + H[path[-1][0]]


def a_star_sorted_paths(graph, start, goal):
    """Graph: dict of lists of (state, cost); global H. Returns [(state, step cost)], or None."""
    visited = []
    paths = [[(start, 0)]]
    while paths:
        paths.sort(key=path_f_cost)
        path = paths.pop(0)
        node = path[-1][0]
        if node in visited:
            continue
        visited.append(node)
        if node == goal:
            return path
        for node2, cost in graph.get(node, []):
            new_path = path.copy()
            new_path.append((node2, cost))
            paths.append(new_path)
    return None


def astar(graph, start, goal, h=H):
    """Graph: dict of dicts; h is a table. Prints with arrows. Returns (path, cost), or None."""
    frontier = [(h[start], 0, start, [start])]
    best = {}
    while frontier:
        f, g, node, path = heapq.heappop(frontier)
        print(f"Expanding {node} (g={g}, f={f})")
        if node == goal:
            print("Optimal path:", " -> ".join(path))
            return path, g
        if node in best and best[node] <= g:
            continue
        best[node] = g
        for nbr, w in graph[node].items():
            heapq.heappush(frontier, (g + w + h[nbr], g + w, nbr, path + [nbr]))
    return None


SAMPLES = [
    bfs,
    dfs,
    bfs_traversal,
    dfs_reachable,
    bfs_shortest_path,
    BFS,
    find_path,
    dfs_paths,
    dfs_search,
    IDDFS,
    uniform_cost_search,
    ucs,
    dijkstra,
    dijkstra_table,
    greedy_best_first,
    best_first_search,
    a_star_search,
    aStarAlgo,
    a_star_sorted_paths,
    astar,
]
