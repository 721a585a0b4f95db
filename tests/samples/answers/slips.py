"""Slips of Python, each in several differently written searches. The entries are as in wrong.py."""

from samples.answers.wrong import ASTAR, BFS, DFS, GREEDY, IDDFS, UCS, edit

NODES = """
class Knot:
    def __init__(self, spot, before=None, paid=0):
        self.spot, self.before, self.paid = spot, before, paid

    def route(self):
        return (self.before.route() if self.before else []) + [self.spot]

def answer(task):
    todo, done = [Knot(task.initial)], []
    while todo:
        knot = todo.pop(0)
        if task.is_goal(knot.spot):
            return knot.route()
        if knot in done:
            continue
        done.append(knot)
        for how, where, price in task.successors(knot.spot):
            todo.append(Knot(where, knot, knot.paid + price))
    return None
"""
HEAP = """
def answer(p):
    g, came = {p.initial: 0}, {}
    pq, tick = [(0, 0, p.initial)], count(1)
    while pq:
        here = heappop(pq)[-1]
        if p.is_goal(here):
            way = [here]
            while way[-1] in came:
                way.append(came[way[-1]])
            return way[::-1]
        for a in p.actions(here):
            there = p.result(here, a)
            paid = g[here] + p.cost(here, a)
            if paid < g.get(there, inf):
                g[there], came[there] = paid, here
                heappush(pq, (paid + p.h(there), next(tick), there))
"""
STACK = """
def answer(problem):
    stack, closed = [[problem.initial]], set()
    while stack:
        path = stack.pop()
        if path[-1] in closed:
            continue
        if problem.is_goal(path[-1]):
            return path
        closed.add(path[-1])
        for action, child, cost in problem.successors(path[-1]):
            if child not in closed:
                stack.append(path + [child])
    return None
"""
DEEPENING = """
def dive(problem, path, left):
    if problem.is_goal(path[-1]):
        return path
    if left == 0:
        return "cutoff"
    outcome = None
    for action, child, cost in problem.successors(path[-1]):
        if child not in path:
            found = dive(problem, path + [child], left - 1)
            if isinstance(found, list):
                return found
            outcome = outcome or found
    return outcome

def answer(problem):
    for depth in count():
        found = dive(problem, [problem.initial], depth)
        if found == "cutoff":
            continue
        return found
"""
SIX = {"bfs": BFS, "dfs": DFS, "iddfs": IDDFS, "ucs": UCS, "greedy": GREEDY, "astar": ASTAR}
SLIPS = {}


def add(words, **answers):
    """Each name begins with its exercise."""
    for name, source in answers.items():
        SLIPS[f"{name}: {words}"] = name.split("_")[0], source, words


def in_all_six(label, *changes):
    return {f"{name}_{label}": edit(source, *changes) for name, source in SIX.items()}


PAIRS = edit(HEAP, "(0, 0, p", "(0, p", "next(tick), ", "")
KNOT_HEAP = edit(
    NODES, "[Knot(task.initial)], []", "[(0, Knot(task.initial))], {}",
    "todo.pop(0)", "heappop(todo)[1]",
    "knot in done", "done.get(knot.spot, inf) <= knot.paid",
    "done.append(knot)", "done[knot.spot] = knot.paid",
    "todo.append(Knot(where, knot, knot.paid + price))",
    "heappush(todo, (knot.paid + price + task.h(where), Knot(where, knot, knot.paid + price)))",
)  # fmt: skip
add("priorities tie", astar_nodes=KNOT_HEAP, ucs_nodes=edit(KNOT_HEAP, " + task.h(where)", ""))
# These are right wherever the states have an order.
COMPARING = dict(  # noqa: C408
    astar_states=PAIRS,
    astar_paths=edit(ASTAR, "next(tick), ", ""),
    astar_sorted=edit(PAIRS, "here = heappop(pq)", "pq.sort(); here = pq.pop(0)"),
    astar_min=edit(PAIRS, "here = heappop(pq)", "pq.remove(top := min(pq)); here = top"),
    astar_lists=edit(PAIRS, "(0, p.initial)", "[0, p.initial]", "(paid + p.h(there), there)",
                     "[paid + p.h(there), there]"),
    astar_still_count=edit(HEAP, "next(tick)", "0"),
    astar_lt_by_state=edit(
        KNOT_HEAP, "    def route", "    def __lt__(a, b): return a.spot < b.spot\n    def route"
    ),
    ucs_states=edit(PAIRS, " + p.h(there)", ""),
    ucs_queue="from queue import PriorityQueue" + edit(
        PAIRS, " + p.h(there)", "", "[(0, p.initial)], count(1)",
        "PriorityQueue(), 0; pq.put((0, p.initial))", "while pq", "while not pq.empty()",
        "heappop(pq)", "pq.get()", "heappush(pq, ", "pq.put(",
    ),
)  # fmt: skip

MARKED_BEFORE = edit(
    DEEPENING, "(problem, path, left)", "(problem, path, left, seen)", "child not in path:",
    "child not in seen and not seen.add(child):", "left - 1)", "left - 1, seen)", "depth)",
    "depth, {problem.initial})",
)  # fmt: skip
add(
    "one closed set for all branches",
    iddfs_marks_before=MARKED_BEFORE,
    iddfs_start_unmarked=edit(MARKED_BEFORE, "{problem.initial}", "set()"),
)

MOVE = "action, child, cost in"
add(
    "in the wrong order",
    **in_all_six("state_first", MOVE, "child, action, cost in"),
    **in_all_six("state_last", MOVE, "cost, action, child in"),
    ucs_cost_first=edit(UCS, MOVE, "cost, child, action in"),
    bfs_nodes=edit(NODES, "how, where, price", "where, price, how"),
    bfs_indexed=edit(BFS, f"{MOVE} problem.successors(state)",
                     "child in [move[0] for move in problem.successors(state)]"),
    bfs_and_reversed=edit(BFS, MOVE, "child, _, _ in", "path[::-1]", "path"),
)  # fmt: skip
add(
    "as two values",
    **in_all_six("state_and_cost", MOVE, "child, cost in"),
    iddfs_action_and_state=edit(DEEPENING, MOVE, "action, child in"),
)
add(
    "a whole successor",
    bfs=edit(BFS, MOVE, "child in"),
    dfs=edit(DFS, MOVE, "child in"),
    iddfs=edit(DEEPENING, MOVE, "child in"),
    astar=edit(ASTAR, MOVE, "child in", "g + cost", "g + problem.cost(state, child)"),
)
add(
    "Write problem.cost(state, action)",
    astar=edit(HEAP, "cost(here, a)", "cost(here, there)"),
    astar_three=edit(HEAP, "cost(here, a)", "cost(here, a, there)"),
    ucs=edit(UCS, "g + cost", "g + problem.cost(state, child)"),
    bfs=edit(NODES, "+ price", "+ task.cost(knot.spot, where)"),
)
add(
    "ask problem.is_goal(state)",
    **in_all_six("goal", "problem.is_goal(", "problem.goal == ("),
    astar_goal_state=edit(HEAP, "p.is_goal(here)", "here == p.goal_state"),
    astar_in_h=edit(HEAP, "p.h(there)", "p.h(there, p.goal)"),
    bfs_goal_test=edit(NODES, "is_goal", "goal_test"),
)
add(
    "The start is problem.initial",
    **in_all_six("start", ".initial", ".start"),
    astar_initial_state=edit(HEAP, ".initial", ".initial_state"),
)
add("no problem.neighbors. Use its", bfs=edit(BFS, "successors", "neighbors"))

LAST = "\n    return None"
add(
    "is inside a loop",
    bfs_while=edit(BFS, LAST, "\n        return None"),
    bfs_for=edit(BFS, LAST, "\n            return None"),
    bfs_if=edit(BFS, LAST, "\n                return None"),
    bfs_path=edit(BFS, "return path", "    return path"),
    bfs_nodes=edit(NODES, LAST, "\n        return []"),
    astar_while=edit(ASTAR, LAST, "\n        return None"),
    astar_path=edit(HEAP, "return way", "    return way"),
    ucs_for=edit(UCS, LAST, "\n            return"),
    greedy_while=edit(GREEDY, LAST, "\n        return path"),
    dfs_stack=edit(STACK, LAST, "\n        return None"),
    dfs_first_child=edit(DFS, "found = visit", "return visit", "if found:", "",
                         "return found", ""),
    dfs_for=DFS.replace("return found\n", "return found\n        return None\n"),
    dfs_else=edit(DFS, "return found", "return found\n            else:\n                return"),
    iddfs_outcome=edit(DEEPENING, "    return outcome", "        return outcome"),
    iddfs_one_pass=edit(IDDFS, "if not cut:\n            return", "return"),
    iddfs_in_the_pass=edit(IDDFS, "if not cut:\n", "    if not cut:\n    "),
)  # fmt: skip

KEEP = ("    while ", "    kept = None\n    while ", LAST, "\n    return kept")
add(
    "continues to search",
    bfs=edit(BFS, "return path[::-1]", "kept = path[::-1]; continue", LAST, "\n    return kept",
             "    parent = {", "    kept = None\n    parent = {"),
    bfs_nodes=edit(NODES, *KEEP, "return knot.route()", "kept = knot.route()", "knot in done",
                   "knot.spot in done", "append(knot)", "append(knot.spot)"),
    bfs_last_state=edit(NODES, *KEEP, "return knot.route()", "kept = True", "return kept",
                        "return kept and knot.route()"),
    bfs_inner_break=edit(
        STACK, *KEEP, "pop()", "pop(0)", "            if child not in closed",
        "            if problem.is_goal(child): kept = path + [child]; break\n"
        "            if child not in closed",
    ),
    dfs=edit(STACK, *KEEP, "return path", "kept = path"),
    dfs_recursive=edit(DFS, "return path", "ALL.append(path); return", "    return visit(",
                       "    global ALL; ALL = []; visit(", "set())",
                       "set())\n    return ALL[0] if ALL else None"),
    ucs=edit(UCS, *KEEP, "return path", "kept = kept or path"),
    astar=edit(ASTAR, *KEEP, "return path", "kept = path"),
    greedy=edit(GREEDY, *KEEP, "return path", "kept = path"),
    ucs_until_empty=edit(UCS, "while frontier", "while True", "return path", "kept = path"),
    iddfs_for_ever=edit(IDDFS, "return path", "kept = path", "if not cut", "if False"),
    iddfs=edit(IDDFS, "    for limit", "    kept = None\n    for limit", "return path",
               "kept = kept or path", "return None", "return kept"),
)  # fmt: skip

IN_A_SET = edit(NODES, ")], []", ")], set()", "done.append", "done.add")
add(
    "no __eq__",
    bfs_list=NODES,
    bfs_set=IN_A_SET,
    bfs_state_among_nodes=edit(NODES, "knot in done", "knot.spot in done"),
    bfs_slots=edit(NODES, "class Knot:", "class Knot:\n    __slots__ = 'spot', 'before', 'paid'"),
    bfs_inner_class="def answer(task):" + NODES.replace("\n", "\n    ") + "return answer(task)",
    bfs_our_node="from lesson_lib import Node" + edit(
        NODES, "[Knot(", "[Node(", "Knot(where, knot,", "Node(where, knot, how,",
        "knot.spot", "knot.state", "knot.paid", "knot.g", "knot.route", "knot.path",
    ),
    dfs=edit(IN_A_SET, "pop(0)", "pop()"),
    ucs=edit(IN_A_SET, "knot = todo", "todo.sort(key=lambda it: it.paid); knot = todo"),
    greedy=edit(IN_A_SET, "knot = todo", "todo.sort(key=lambda it: task.h(it.spot)); knot = todo"),
)  # fmt: skip

UNGUARDED = edit(STACK, "if path[-1] in closed", "if False")
CHILDREN = "problem.successors(path[-1])"
add(
    "a second path to a state",
    dfs_stack=UNGUARDED,
    dfs_reversed=edit(UNGUARDED, CHILDREN, f"reversed(list({CHILDREN}))"),
    dfs_sorted=edit(UNGUARDED, CHILDREN, f"sorted({CHILDREN})"),
    dfs_asking_twice=edit(UNGUARDED, "closed.add", "problem.actions(path[-1]); closed.add"),
    dfs_path_only=edit(DFS, "not in seen", "not in path"),
    dfs_copied_set=edit(DFS, "[child], seen)", "[child], set(seen))"),
    dfs_start_unmarked=edit(UNGUARDED, "closed.add(path[-1])", "", "stack.append",
                            "closed.add(child); stack.append"),
)  # fmt: skip

# Each looks like one of the slips above, and is another.
add(
    None,
    bfs_never_pushes=edit(BFS, "frontier.append(child)", "pass", "while frontier:",
                          "while True:\n        if not frontier:\n            return None"),
    bfs_attribute_of_a_state=edit(BFS, "is_goal(state)", "is_goal(state.goal)"),
    bfs_unpacks_its_own_entry=edit(BFS, "state = frontier", "state, g = frontier"),
    bfs_pushes_actions=edit(BFS, "frontier.append(child)", "frontier.append(action)"),
    bfs_goal_alone=edit(STACK, "pop()", "pop(0)", "return path", "return path[-1:]"),
    iddfs_flag_never_set=edit(IDDFS, "cut = True", "pass"),
    iddfs_cutoff_lost=edit(DEEPENING, 'return "cutoff"', "return None"),
    ucs_none_for_a_cost=edit(UCS, "new < best.get(child, inf)", "child not in best or new < None"),
)  # fmt: skip
add('no state is ""', bfs=edit(BFS, "initial: None", 'initial: ""', "is not None", '!= ""'))
add("repeats a cycle", bfs_nodes_and_no_test=edit(NODES, "knot in done", "False"))
