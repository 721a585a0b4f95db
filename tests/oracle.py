"""What a sample function really holds at each step. Its own comments say where to look.

Just before a line with such a comment runs, or the line below it, the expression is evaluated:

    # frontier: the states in its container, as the next is about to be taken
    # way: the way to the state that is being expanded
    # pass (no expression): an iterative deepening begins a pass
    # at: the current state of a local search, once a round
    # proposal: (candidate, T, the probability that this code gives a worse move)
    # generation: the population, before it breeds

Nothing of the recorder is used.
"""

import copy
import inspect
import re
import sys
from functools import cache

from lesson_lib import path_to

MARK = re.compile(r"# (frontier|way|pass|at|proposal|generation)\b(?:: (.*?))?(?:  # noqa.*)?$")


@cache
def marks_in(module):
    marks, above = {}, []
    for number, text in enumerate(inspect.getsource(module).splitlines(), start=1):
        if found := MARK.search(text):
            above.append((found[1], compile(found[2] or "None", "<mark>", "eval")))
        if not text.lstrip().startswith("#"):
            marks[number], above = above, []
    return marks


def lineage(node, state, parent):
    states = []
    while node is not None:
        get = node.get if isinstance(node, dict) else node.__getattribute__
        states.append(get(state))
        node = get(parent)
    return states[::-1]


def diary_of(function, problem):
    """(kind, value) for each comment that was passed, and ('expand', state) for each expansion."""
    module, diary, watched = inspect.getmodule(function), [], copy.copy(problem)
    lines = {}

    def replay(actions):
        states = [problem.initial]
        for action in actions:
            states.append(problem.result(states[-1], action))
        return states

    def on_line(frame, event, _):
        if frame.f_code.co_filename != module.__file__ or frame.f_code.co_name.startswith("<"):
            return None
        # From Python 3.12 on, a comprehension reports its line again for each item.
        is_new = event == "line" and lines.get(frame) != frame.f_lineno
        lines[frame] = frame.f_lineno if event == "line" else None
        for kind, expression in marks_in(module)[frame.f_lineno] if is_new else ():
            frames = [frame]
            while frames[0].f_back.f_code is not diary_of.__code__:
                frames.insert(0, frames[0].f_back)
            own = [it.f_locals for it in frames if it.f_code is frame.f_code]
            names = vars(module) | {"path_to": path_to, "lineage": lineage, "replay": replay}
            names["calls"] = lambda name, own=own: [it[name] for it in own]
            for it in frames:
                names.update(it.f_locals)
            try:
                diary.append((kind, copy.deepcopy(eval(expression, names))))
            except ValueError:  # its parents go round in a circle
                diary.append((kind, None))
        return on_line

    def noting(method):
        return lambda state: diary.append(("expand", state)) or getattr(problem, method)(state)

    if hasattr(problem, "successors"):
        watched.successors, watched.actions = noting("successors"), noting("actions")
    before = sys.gettrace()
    sys.settrace(on_line)
    try:
        function(watched)
    except Exception:  # a wrong sample may crash
        pass
    finally:
        sys.settrace(before)
    return diary


def expansions_of(function, problem):
    """For each expansion: its state, its way, which pass it is in, and the frontier after it."""
    rows, way, passes = [], None, 0
    for kind, value in diary_of(function, problem):
        if kind == "way":
            way = value
        elif kind == "pass":
            passes += 1
            if rows:
                rows[-1].setdefault("frontier", None)
        elif kind == "expand":
            rows.append({"state": value, "way": way, "pass": passes})
            way = None
        elif kind == "frontier" and rows:
            rows[-1].setdefault("frontier", value)
    return rows
