"""The slips of IDA*, each made in three differently written searches."""

from samples.answers.wrong import edit

RECURSIVE = """
def search(problem, path, g, limit, seen):
    state = path[-1]
    f = g + problem.h(state)
    if f > limit:
        return f
    if problem.is_goal(state):
        return "FOUND"
    over = inf
    for action, child, cost in problem.successors(state):
        if child not in path:
            path.append(child)
            f = search(problem, path, g + cost, limit, seen)
            if f == "FOUND":
                return f
            over = min(over, f)
            path.pop()
    return over

def answer(problem):
    limit, path, seen = problem.h(problem.initial), [problem.initial], set()
    while True:
        over = search(problem, path, 0, limit, seen)
        if over == "FOUND":
            return path
        if over == inf:
            return None
        limit = over
"""
STACK = """
def answer(problem):
    limit, seen = problem.h(problem.initial), set()
    while True:
        stack, over = [(0, [problem.initial])], inf
        while stack:
            g, path = stack.pop()
            state = path[-1]
            f = g + problem.h(state)
            if f > limit:
                over = min(over, f)
                continue
            if problem.is_goal(state):
                return path
            for action, child, cost in problem.successors(state):
                if child not in path:
                    stack.append((g + cost, path + [child]))
        if over == inf:
            return None
        limit = over
"""
PRUNING = """
def answer(problem):
    def visit(path, g):
        nonlocal over
        state = path[-1]
        if problem.is_goal(state):
            return path
        for action, child, cost in problem.successors(state):
            if child not in path:
                f = g + cost + problem.h(child)
                if f > limit:
                    over = min(over, f)
                elif found := visit(path + [child], g + cost):
                    return found

    limit, seen = problem.h(problem.initial), set()
    while True:
        over = inf
        if found := visit([problem.initial], 0):
            return found
        if over == inf:
            return None
        limit = over
"""
FORMS = {"recursive": RECURSIVE, "stack": STACK, "pruning": PRUNING}

MARK = "child not in path:", "child not in path and child not in seen and not seen.add(child):"
AFRESH = "while True:", "while True:\n        seen = set()"
LARGEST = "min(over, f)", "max((it for it in (over, f) if it < inf), default=inf)"

# The words of the cause, if the checker names one, and the edits.
# An edit whose text is not in a form is left out there.
EDITS = {
    "largest": (None, *LARGEST),
    "plus 1": (None, "limit = over", "limit += 1"),
    "doubled": (None, "limit = over", "limit *= 2"),
    "never raised": (None, "limit = over", "pass"),
    "at least": (None, "f > limit", "f >= limit"),
    "at most": (None, "f > limit", "limit <= f"),
    "not below": (None, "f > limit", "not f < limit"),
    "depth": (
        None,
        *("f = g + problem.h(state)", "f = len(path) - 1"),
        *("f = g + cost + problem.h(child)", "f = len(path)"),
    ),
    "g alone": (None, " + problem.h(state)", "", " + problem.h(child)", ""),
    "h alone": (None, "f = g + cost + ", "f = ", "f = g + ", "f = "),
    "last edge": (None, "g + cost", "cost"),
    "steps and h": (None, "g + cost", "g + 1"),
    "goal first": ("over the limit", "f > limit", "f > limit and not problem.is_goal(LAST)"),
    "goal when generated": (
        "over the limit",
        "child not in path:",
        "child not in path and problem.is_goal(child):\n"
        "INDENT    return GOAL\nINDENTelif child not in path:",
    ),
    "closed in a pass": (None, *MARK, *AFRESH),
    "closed across passes": (None, *MARK),
    "no check of the path": ("repeats a cycle", "child not in path", "True"),
    "only the parent checked": ("repeats a cycle", "not in path:", "not in path[-2:]:"),
    "no end": ("cuts nothing off", "if over == inf", "if False"),
    "one pass": ("is inside a loop", "limit = over", "return None"),
    "plus 2": (None, "limit = over", "limit += 2"),
    "last f": (None, "min(over, f)", "f if f < inf else over"),
    "a cap": ("limits the depth", "while True", "for _ in range(10)"),
}
WORDS = {
    "recursive": {"LAST": "state", "GOAL": "path.append(child) or 'FOUND'", "INDENT": " " * 8},
    "stack": {"LAST": "state", "GOAL": "path + [child]", "INDENT": " " * 16},
    "pruning": {"LAST": "child", "GOAL": "path + [child]", "INDENT": " " * 12},
}


def slipped(form, *slips):
    source = FORMS[form]
    for slip in slips:
        changes = EDITS[slip][1:]
        for old, new in [*zip(changes[::2], changes[1::2], strict=True), *WORDS[form].items()]:
            source = source.replace(old, new)
    return source


SLIPS = {f"{it}, {form}": (slipped(form, it), EDITS[it][0]) for it in EDITS for form in FORMS}
SLIPS |= {
    "no pop": (edit(RECURSIVE, "path.pop()", "pass"), None),
    "no pop, a new path": (
        edit(RECURSIVE, "path.pop()", "pass", "True:", "True:\n        path = path[:1]"),
        None,
    ),
    "next limit not reset": (
        edit(
            PRUNING, "        over = inf\n", "", "    while True", "    over = inf\n    while True"
        ),
        None,
    ),
    "a queue in each pass": (edit(STACK, "stack.pop()", "stack.pop(0)"), None),
    "no first limit": (
        edit(STACK, "seen = problem.h(problem.initial)", "seen = inf"),
        "depth-first search",
    ),
}
