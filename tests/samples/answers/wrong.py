"""Wrong answers: each is a right one with the edits of one common slip.

An entry gives the exercise, the source, and words of the true cause. None means that the checker
must name no cause.
"""

BFS = """
def answer(problem):
    frontier = deque([problem.initial])
    parent = {problem.initial: None}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            path = []
            while state is not None:
                path.append(state)
                state = parent[state]
            return path[::-1]
        for action, child, cost in problem.successors(state):
            if child not in parent:
                parent[child] = state
                frontier.append(child)
    return None
"""
DFS = """
def visit(problem, path, seen):
    seen.add(path[-1])
    if problem.is_goal(path[-1]):
        return path
    for action, child, cost in problem.successors(path[-1]):
        if child not in seen:
            found = visit(problem, path + [child], seen)
            if found:
                return found

def answer(problem):
    return visit(problem, [problem.initial], set())
"""
IDDFS = """
def answer(problem):
    for limit in count():
        frontier, cut, seen = [[problem.initial]], False, set()
        while frontier:
            path = frontier.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) > limit:
                cut = True
                continue
            for action, child, cost in problem.successors(path[-1]):
                if child not in path:
                    frontier.append(path + [child])
        if not cut:
            return None
"""
ASTAR = """
def answer(problem):
    tick = count()
    frontier = [(0, next(tick), 0, [problem.initial])]
    best, closed = {problem.initial: 0}, set()
    while frontier:
        f, *_, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        closed.add(state)
        for action, child, cost in problem.successors(state):
            new = g + cost
            if new < best.get(child, inf):
                best[child] = new
                heappush(frontier, (new + problem.h(child), next(tick), new, path + [child]))
    return None
"""
UNMOVED = """
def answer(problem):
    frontier = {problem.initial: 0}
    g, paths = {problem.initial: 0}, {problem.initial: [problem.initial]}
    while frontier:
        state = min(frontier, key=frontier.get)
        del frontier[state]
        if problem.is_goal(state):
            return paths[state]
        for action, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], paths[child] = g[state] + cost, paths[state] + [child]
                if child not in frontier:
                    frontier[child] = g[child]
"""


def edit(source, *changes):
    """The source with each old text replaced by the new one that follows it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


F, CHEAPER = "new + problem.h(child)", "new < best.get(child, inf)"
UCS, GREEDY = edit(ASTAR, F, "new"), edit(ASTAR, F, "problem.h(child)")
EARLY = (
    "new = g + cost",
    "new = g + cost\n            if problem.is_goal(child): return path + [child]",
)
MARK_LATE = (
    "        for action",
    "        closed.add(state)\n        for action",
    "if child not in parent",
    "if child not in closed",
    "    while frontier",
    "    closed = set()\n    while frontier",
)

WRONG = {
    "stack for queue": ("bfs", edit(BFS, "popleft", "pop"), "as a stack does"),
    "reversed": ("bfs", edit(BFS, "path[::-1]", "path"), "is reversed. It must"),
    "no start": ("bfs", edit(BFS, "while state is", "while parent[state] is"), "missing the start"),
    "no goal": ("bfs", edit(BFS, "path[::-1]", "path[:0:-1]"), "is missing the goal"),
    "reverse gives None": ("bfs", edit(BFS, "path[::-1]", "path.reverse()"), "each return"),
    "an iterator": ("bfs", edit(BFS, "path[::-1]", "reversed(path)"), None),
    "path and length": ("bfs", edit(BFS, "path[::-1]", "path[::-1], len(path)"), "it alone"),
    "falsy": ("bfs", edit(BFS, "while state is not None", "while state"), "treats 0 as false"),
    "falsy parent": (
        "bfs",
        edit(BFS, "child not in parent", "not parent.get(child) and child != problem.initial"),
        "treats 0 as false",
    ),
    "empty for none": ("bfs", edit(BFS, "return None", "return []"), "no solution here"),
    "pops when empty": ("bfs", edit(BFS, "while frontier", "while True"), "no solution here"),
    "no memory": ("bfs", edit(BFS, "child not in parent", "True"), "repeats a cycle"),
    "parent overwritten": ("bfs", edit(BFS, *MARK_LATE), "a worse path"),
    "start unmarked": (
        "bfs",
        edit(BFS, "{problem.initial: None}", "{}", "= parent[state]", "= parent.get(state)"),
        "never finishes the path",
    ),
    "return in the loop": ("bfs", edit(BFS, "    return None", "        return None"), "a loop"),
    "deque of the start": ("bfs", edit(BFS, "[problem.initial])", "problem.initial)"), None),
    "actions for states": (
        "bfs",
        edit(BFS, "action, child, cost in problem.successors", "child in problem.actions"),
        None,
    ),
    "typo": ("bfs", edit(BFS, "frontier.append", "fronteir.append"), None),
    "never pops": ("bfs", edit(BFS, "frontier.popleft()", "frontier[0]"), None),
    "start never tested": (
        "bfs",
        edit(BFS, "is_goal(state)", "is_goal(state) and len(parent) > 1 and parent[state] != None"),
        "itself a goal",
    ),
    "default argument": (
        "bfs",
        edit(BFS, "(problem):", "(problem, parent={}):", "parent = {problem.initial: None}",
             "parent[problem.initial] = None"),
        "one call to the next",
    ),
    "global frontier": (
        "bfs",
        "frontier = deque()" + edit(BFS, "frontier = deque([problem.initial])",
                                    "frontier.append(problem.initial)"),
        "one call to the next",
    ),
    "visited order": ("bfs", edit(BFS, "path[::-1]", "list(parent)"), "all the states"),
    "ucs as bfs": ("bfs", UCS, "by g alone"),
    "iddfs as bfs": ("bfs", IDDFS, None),
    "queue for stack": ("dfs", BFS, "as a queue does"),
    "dfs without memory": ("dfs", edit(DFS, "child not in seen", "True"), "repeats a cycle"),
    "no backtracking": ("dfs", edit(DFS, "if found:", "if True:"), None),
    "result dropped": ("dfs", edit(DFS, "return found", "break"), "each return"),
    "shared default set": (
        "dfs", edit(DFS, "path, seen):", "path, seen=set()):", ", set())", ")"), "one call to"
    ),
    "path never popped": (
        "dfs", edit(DFS, "found = visit(problem, path + [child]",
                    "path.append(child); found = visit(problem, path"), "all the states"
    ),
    "bfs as iddfs": ("iddfs", BFS, None),
    "dfs as iddfs": ("iddfs", DFS, "as a stack does"),
    "closed set in a pass": (
        "iddfs", edit(IDDFS, "not in path:", "not in seen:\n                    seen.add(child)"),
        "one closed set",
    ),
    "closed on removal in a pass": (
        "iddfs",
        edit(IDDFS, "not in path", "not in seen", "            for action",
             "            seen.add(path[-1])\n            for action"),
        "one closed set",
    ),
    "deepens for ever": ("iddfs", edit(IDDFS, "if not cut", "if False"), "one pass after"),
    "no path check": ("iddfs", edit(IDDFS, "child not in path", "True"), "repeats a cycle"),
    "limit grows by two": ("iddfs", edit(IDDFS, "count()", "count(0, 2)"), None),
    "small cap": ("iddfs", edit(IDDFS, "count()", "range(10)"), "limits the depth"),
    "passes with a queue": ("iddfs", edit(IDDFS, "pop()", "pop(0)"), None),
    "ucs tests early": ("ucs", edit(UCS, *EARLY), "when a state is generated"),
    "ucs ignores cheaper": ("ucs", edit(UCS, CHEAPER, "child not in best"), "keeps the first"),
    "last edge": ("ucs", edit(ASTAR, F, "cost"), "cost of the last edge"),
    "g never added up": ("ucs", edit(UCS, "g + cost", "cost"), "cost of the last edge"),
    "steps for cost": ("ucs", edit(UCS, "g + cost", "g + 1"), "as a queue does"),
    "max heap": ("ucs", edit(ASTAR, F, "-new"), "largest g first"),
    "append to a heap": ("ucs", edit(UCS, "heappush(frontier, ", "frontier.append("), None),
    "ucs without memory": ("ucs", edit(UCS, CHEAPER, "True"), "repeats a cycle"),
    "only the parent is refused": (
        "ucs", edit(UCS, CHEAPER, "child not in path[-2:]"), "repeats a cycle"
    ),
    "priority never lowered": ("ucs", UNMOVED, "keeps its old place"),
    "astar as ucs": ("ucs", ASTAR, "that is A*"),
    "astar as greedy": ("greedy", ASTAR, "that is A*"),
    "parent's h": ("greedy", edit(GREEDY, "h(child)", "h(state)"), "parent's h"),
    "h added up": ("greedy", edit(GREEDY, "problem.h", "f + problem.h"), "sum of every h"),
    "greedy without memory": ("greedy", edit(GREEDY, CHEAPER, "True"), "repeats a cycle"),
    "no h": ("astar", UCS, "with no h"),
    "no g": ("astar", GREEDY, "with no g"),
    "f used as g": ("astar", edit(ASTAR, F, "f + cost + problem.h(child)"), "used as a g"),
    "edge plus h": ("astar", edit(ASTAR, F, "cost + problem.h(child)"), "plus the cost of the"),
    "h of the parent": ("astar", edit(ASTAR, "h(child)", "h(state)"), "parent's h"),
    "weighted": ("astar", edit(ASTAR, "problem.h", "2 * problem.h"), None),
    "astar tests early": ("astar", edit(ASTAR, *EARLY), "when a state is generated"),
    "astar ignores cheaper": ("astar", edit(ASTAR, CHEAPER, "child not in best"), "keeps the"),
    "no reopening": (
        "astar", edit(ASTAR, CHEAPER, f"child not in closed and {CHEAPER}"), "not reopened"
    ),
    "h = 0 as the goal test": (
        "astar", edit(ASTAR, "problem.is_goal(state)", "problem.h(state) == 0"), None
    ),
}  # fmt: skip
