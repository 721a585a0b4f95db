"""The misconceptions that the checker can name. Each speaks only if the evidence singles it out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from ...algorithms.node import Node
from ...problems.problem import State
from ...recording.events import Tested
from ...recording.recorder import NotASolution, follow
from ...words import Algorithm
from .cases import UNORDERED, case
from .runs import Key, Run, Standing, Strategy


class Cause(NamedTuple):
    """Why, and the expansion at which it shows, if that is not where the flaw is."""

    text: str
    at: int | None = None


def estimates_so_far(it: Standing | None) -> float:
    return it.h + estimates_so_far(it.parent) if it else 0


# A tree with no goal, in which no two of the rules below give the same order.
PROBE = case(
    "SC24 SD14 SR18 CN25 CE21 DB2 DP21 RO9 RM2 NL8 NF17 EQ23 EK1 BJ19 BI15 PA27", "",
    S=15, C=4, D=25, R=39, N=6, E=33, B=28, P=13, O=8,
    M=37, L=7, F=14, Q=35, K=10, J=11, I=1, A=38,
)  # fmt: skip
RULES: dict[str, Key] = {
    "oldest first, as a queue does: that is breadth-first search": lambda it: it.steps,
    "newest first, as a stack does: that is depth-first search": lambda it: -it.first,
    "by g alone, with no h: that is uniform-cost search": lambda it: it.g,
    "by h alone, with no g: that is greedy search": lambda it: it.h,
    "by g + h: that is A*": lambda it: it.g + it.h,
    "by the cost of the last edge, not of the whole path": lambda it: it.edge,
    "by h plus the cost of the last edge, not of the whole path": lambda it: it.edge + it.h,
    "by h plus the number of steps, whatever they cost": lambda it: it.steps + it.h,
    "by g plus every h along the path: a priority is being used as a g": (
        lambda it: it.g + estimates_so_far(it)
    ),
    "by the sum of every h along the path": estimates_so_far,
    "by g plus the parent's h, not their own": lambda it: it.g + (it.parent or it).h,
    "by the parent's h, not their own": lambda it: (it.parent or it).h,
    "by h plus the parent's g, without the last edge": lambda it: it.g - it.edge + it.h,
    "by the parent's g, without the last edge": lambda it: it.g - it.edge,
    "largest g first": lambda it: -it.g,
    "largest h first": lambda it: -it.h,
    "largest g + h first": lambda it: -it.g - it.h,
    "by name: a tuple is sorted by its first item": lambda it: ord(it.state),
}


def wrong_priority(run: Run, kind: str) -> Cause | None:
    if kind not in ("order", "overrun"):
        return None
    probe = run.on(PROBE, 200)
    if len(set(probe.order)) < len(PROBE.edges) or probe.obeys(run.strategy.keys[0]):
        return None
    rules = [rule for rule, key in RULES.items() if probe.obeys(key)]
    if "largest g first" in rules:  # that always goes on from the newest state, like a stack
        rules = ["largest g first"]
    if len(rules) != 1:
        return None
    advice = " The limit must start at 0 and grow by 1." if run.strategy.deepens else ""
    return Cause(f"It takes states {rules[0]}.{advice}")


def early_goal_test(run: Run, kind: str) -> Cause | None:
    if kind != "dearer" or run.strategy.minimises != "cost" or run.order[-1:] != run.path[-2:-1]:
        return None
    asked = run.on(PROBE, 200).trace.asked
    opening = takewhile(lambda it: isinstance(it, Tested) or it.state == "S", asked)
    tested = {it.state for it in opening}
    reached = [state for state in run.order if run.path[-1] in run.problem.costs[state]]
    if not tested >= set(PROBE.graph["S"]) or len(reached) != 1:
        return None
    return Cause(
        "It tests for the goal when a state is generated, while a cheaper way may still be "
        "waiting. Test a state when it leaves the frontier."
    )


def second_ways(run: Run) -> Iterator[tuple[int, Node, Node]]:
    """Each expansion that shows another way to a state: its place, the best way so far, the new."""
    best = {run.problem.initial: Node(run.problem.initial)}
    for at, state in enumerate(run.order):
        if state not in best:
            continue
        for child, cost in run.problem.costs[state].items():
            cost = cost if run.strategy.minimises == "cost" else 1
            new = Node(child, best[state], None, best[state].g + cost)
            old = best.setdefault(child, new)
            if old.parent and old.parent.state != state:
                yield at, old, new
            best[child] = min(old, new, key=lambda node: node.g)


def uses(run: Run, way: Node) -> bool:
    """Whether the returned path has the way's last edge."""
    return tuple(way.path()[-2:]) in pairwise(run.path)


def cheaper_way_ignored(run: Run, kind: str) -> Cause | None:
    if kind != "dearer" or not run.strategy.ranked:
        return None
    for at, old, new in second_ways(run):
        if new.g < old.g and uses(run, old) and new.state not in run.order[:at]:
            return Cause(
                f"Expanding {run.order[at]} shows a cheaper way to {new.state}, but it keeps the "
                "first way. A cheaper way to a waiting state must replace its cost and its parent.",
                at,
            )
    return None


def stale_priority(run: Run, kind: str) -> Cause | None:
    if kind != "dearer" or not run.strategy.ranked:
        return None
    paid, best = follow(run.problem, run.path).g, run.case.best()[1]
    for at, old, new in second_ways(run):
        overtaken = old.g + (run.problem.h(old.state) if run.strategy.informed else 0) > paid
        if overtaken and new.state in best[:-1] and new.g < old.g and new.state not in run.order:
            return Cause(
                f"Expanding {run.order[at]} shows a cheaper way to {new.state}, but that state "
                "keeps its old place in the frontier. Push it again, with its new priority.",
                at,
            )
    return None


def depth_cap(run: Run, kind: str) -> Cause | None:
    steps = len(run.case.best()[1]) - 1
    if kind != "missed" or steps < 5 or steps != len(run.case.edges):
        return None
    return Cause("It solves shorter corridors, so something caps the depth. Let it grow freely.")


def worse_way_taken(run: Run, kind: str) -> Cause | None:
    if kind != "dearer" or run.strategy.deepens:
        return None
    for at, old, new in second_ways(run):
        if new.g > old.g and uses(run, new):
            return Cause(
                f"Expanding {run.order[at]} shows a worse way to {new.state}, and that way ends "
                "up in the path. A state's parent may change only for a better way.",
                at,
            )
    return None


def no_reopening(run: Run, kind: str) -> Cause | None:
    if kind != "dearer" or not run.strategy.informed:
        return None
    for at, old, new in second_ways(run):
        closed = new.state in run.order[:at] and new.state not in run.order[at:]
        if new.g < old.g and closed and not run.case.is_consistent:
            return Cause(
                f"Expanding {run.order[at]} shows a cheaper way to {new.state}, which is closed, "
                "and it is not reopened. With an h that is admissible but not consistent, "
                "A* must put such a state back in the frontier.",
                at,
            )
    return None


def shared_closed_set(run: Run, kind: str) -> Cause | None:
    passes = run.passes()
    if kind not in ("dearer", "missed") or not run.strategy.deepens or run.case.is_tree:
        return None
    if any(len(set(states)) < len(states) for states in passes):
        return None
    for before, state in pairwise(run.case.best(weighted=False)[1]):
        for states in passes:
            if before in states and state in states[: states.index(before)]:
                places = [at for at, it in enumerate(run.order) if it == before]
                earlier = sum(before in it for it in passes[: passes.index(states)])
                return Cause(
                    f"It reaches {state} by a long way first, and refuses it when the shorter way "
                    f"through {before} comes. Under a depth limit, one closed set for all branches "
                    "hides solutions. Refuse only the states on the current path.",
                    places[earlier],
                )
    return None


def no_cycle_check(run: Run, kind: str) -> Cause | None:
    if kind != "endless" or run.case.is_tree:
        return None
    rounds = run.passes() if run.strategy.deepens else [run.order]
    if not any(states.count(it) > 5 for states in rounds for it in set(states)):
        return None
    advice = "on the current path" if run.strategy.deepens else "that it has reached before"
    if run.strategy.minimises == "cost":
        advice += ", unless the whole new way is cheaper"
    return Cause(f"It goes round a cycle. It must skip the states {advice}.")


def no_solution(run: Run, kind: str) -> Cause | None:
    if run.case.best()[1] or run.on(replace(run.case, goals=run.case.goals + "A")).flaw:
        return None
    if kind == "endless" and run.strategy.deepens and len(run.passes()) > 20:
        return Cause(
            "There is no solution, but it starts one pass after another. "
            "When a pass cuts nothing off, a higher limit cannot help: return None."
        )
    if kind == "invalid" or (kind.startswith("crash") and run.case.is_tree):
        return Cause("There is no solution here. When nothing is left to expand, return None.")
    return None


def start_is_goal(run: Run, kind: str) -> Cause | None:
    if "S" not in run.case.goals:
        return None
    return Cause("The start is itself a goal here, so the answer is the path of one state, ['S'].")


def falsy_state(run: Run, kind: str) -> Cause | None:
    alias = run.case.alias
    if 0 not in alias.values():
        return None
    if run.on(replace(run.case, alias={name: it + 1 for name, it in alias.items()})).flaw:
        return None
    return Cause(
        "It is right on the same graph if no state is 0. Python takes 0 for false, so a test such "
        "as `while state:` mistakes it for 'no state' or 'no parent'. Compare with None."
    )


def compared_on_a_tie(run: Run, kind: str) -> Cause | None:
    if not run.strategy.ranked or "not supported between instances" not in str(run.exception):
        return None
    tied = run.on(UNORDERED[1]).exception or run.on(UNORDERED[2]).exception
    if not tied or run.on(UNORDERED[0]).flaw:
        return None
    return Cause(
        "When two priorities tie, Python compares the next items of the entries, and those have "
        "no order. Put a running count right after the priority: (priority, count, state)."
    )


def misshapen_path(run: Run, kind: str) -> Cause | None:
    if kind != "invalid" or not isinstance(run.path, list | tuple) or len(run.path) < 2:
        return None
    path, start, best = list(run.path), run.problem.initial, run.case.best()[1]
    repairs = {
        "The path is reversed. It must run from the start to the goal.": path[::-1],
        "The path lacks the start. Both ends belong to it.": [start, *path],
        "The path lacks the goal. Both ends belong to it.": path + best[-1:],
        "The path is reversed, and lacks the start.": [start, *path[::-1]],
        "The path is reversed, and lacks the goal.": path[::-1] + best[-1:],
        "The path has the start twice.": path[1:] if path[0] == path[1] else None,
        "The path has the goal twice.": path[:-1] if path[-1] == path[-2] else None,
        "The path is one of several things returned. Return it alone.": next(
            (it for it in path if isinstance(it, list)), None
        ),
    }
    for text, repaired in repairs.items():
        if is_solution(run, repaired):
            return Cause(text)
    if path == [f"to {state}" for state in best[1:]]:
        return Cause("These are the actions. Return the states, from the start to the goal.")
    if best and path == [*run.order, best[-1]]:
        return Cause("These are all the states that it visited, not just those on the way.")
    return None


def is_solution(run: Run, path: object) -> bool:
    try:
        return bool(follow(run.problem, path))
    except NotASolution:
        return False


def goal_dropped(run: Run, kind: str) -> Cause | None:
    asked = run.trace.asked
    found = [it for it in asked if isinstance(it, Tested) and it.is_goal]
    if found and kind == "missed":
        return Cause("It does find the goal, but no path comes back. Look at each return.")
    if len(found) == 1 and asked[-1] is found[0] and run.trace.error and run.trace.error.stopped:
        return Cause(
            "It finds the goal, but never finishes the path. Each round must go one parent back, "
            "and that must end at the start, which therefore may never get a parent."
        )
    return None


CAUSES: list[Callable[[Run, str], Cause | None]] = [
    falsy_state, start_is_goal, compared_on_a_tie, misshapen_path, goal_dropped, wrong_priority,
    no_cycle_check, no_solution, shared_closed_set, early_goal_test, no_reopening,
    cheaper_way_ignored, stale_priority, worse_way_taken, depth_cap,
]  # fmt: skip


def cause_of(run: Run) -> tuple[object, Cause | None]:
    """Which misconception fits a flawed run, and its words."""
    for suspect in CAUSES:
        if run.flaw and (cause := suspect(run, run.flaw.kind)):
            return suspect, cause
    return None, None


KEPT = Cause(
    "It keeps something from one call to the next, so earlier searches spoil later ones. Look for "
    "a default such as visited=set(), or a variable that is made outside the function."
)
UNSEEN = count(1000)  # states that no call has met before


def keeps_state(answer: Algorithm, strategy: Strategy) -> bool:
    """Whether a first call spoils a second on the same problem, or leaks into another problem."""
    one, other = (
        case("SA1 AG1 AH1", "", "GH", {name: next(UNSEEN) for name in "SAGH"}) for _ in range(2)
    )
    first, second, third = (Run(answer, strategy, it, 200) for it in (one, one, other))
    met: list[State] = [it.state for it in third.trace.events if isinstance(it, Tested)]
    met += third.path if isinstance(third.path, list) else []
    return bool(second.flaw and not first.flaw) or any(it in met for it in one.alias.values())
