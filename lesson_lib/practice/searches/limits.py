"""The misconceptions that only IDA* can have. Most are shown by a run on a graph made for them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from ...problems.problem import State
from ...recording.standing_in import stand_in
from .cases import PROBE, Case, case
from .runs import Cause, Key, Run, Standing

NEXT_LIMIT = "The next limit must be the smallest f that was over the last one."
TOO_FAR = ("order", "overrun", "dearer")  # the flaws of a pass that goes further than it may

FROM_ZERO = replace(PROBE, h={**PROBE.h, "S": 0})  # any first limit is then low enough
MEASURES: dict[str, Key] = {
    "the number of steps, as in iterative deepening": lambda it: it.steps,
    "g alone": lambda it: it.g,
    "h alone": lambda it: it.h,
    "h plus the cost of the last edge": lambda it: it.edge + it.h,
    "h plus the number of steps": lambda it: it.steps + it.h,
    "g plus the parent's h": lambda it: it.g + (it.parent or it).h,
}


def peak(key: Key, it: Standing | None) -> float:
    """The lowest limit that lets a pass get to the state."""
    return max(key(it), peak(key, it.parent)) if it else 0


def wrong_measure(run: Run, kind: str) -> Cause | None:
    if kind not in TOO_FAR:
        return None
    probe = run.on(FROM_ZERO, 2_000)
    if len(set(probe.order)) < len(PROBE.edges) or len(probe.passes()) < 3:
        return None
    for words, key in MEASURES.items():
        if probe.obeys(partial(peak, key)):
            return Cause(
                f"Its limit is on {words}. It must be on f = g + h, "
                "where g is the cost of the whole path."
            )
    return None


# Each gives the next limit, from the last one and the values of f that were over it.
RAISES: dict[str, Callable[[float, list[float]], float]] = {
    "The next limit is the largest f that was over, so it jumps past cheaper paths.": (
        lambda limit, over: max(over)
    ),
    "The limit grows by 1, which jumps past cheaper paths when costs are not whole numbers.": (
        lambda limit, over: limit + 1
    ),
    "The limit is doubled. A limit of 0 then stays 0, and any other can jump too far.": (
        lambda limit, over: 2 * limit
    ),
}
FINE = Case(
    {edge: cost / 16 for edge, cost in PROBE.edges.items()},
    {name: h / 16 for name, h in PROBE.h.items()},
    goals="",
)


def reach(limit: float, raised: Callable[[float, list[float]], float]) -> Iterator[set[State]]:
    """The states of FINE that each pass expands, if the limit is raised in this way."""
    for _ in range(20):
        inside, over, stack = set[State](), [], [("S", 0.0)]
        while stack:
            name, g = stack.pop()
            if name != "S" and g + FINE.h[name] > limit:
                over.append(g + FINE.h[name])
            else:
                inside.add(name)
                stack += [(b, g + cost) for (a, b), cost in FINE.edges.items() if a == name]
        yield inside
        limit = raised(limit, over) if over else limit


def wrong_raise(run: Run, kind: str) -> Cause | None:
    def growth(passes: Iterator[set[State]]) -> list[set[State]]:
        return [states for states, _ in groupby(passes) if len(states) > 1]

    if kind not in TOO_FAR and not (kind == "endless" and run.case.best()[1]):
        return None
    seen, mirrored = (growth(map(set, run.on(it, 400).passes())) for it in (FINE, FINE.mirrored()))
    for text, raised in RAISES.items():
        if seen == mirrored and seen in [growth(reach(it, raised)) for it in (0, FINE.h["S"])]:
            return Cause(f"{text} {NEXT_LIMIT}")
    return None


def cuts_at_the_limit(run: Run, kind: str) -> Cause | None:
    """It is right once `>=` on an f acts as `>`, or `<` as `<=`, or the same from the right."""

    def is_mended(**comparisons: Any) -> bool:
        def add(a: float, b: float) -> Any:
            return lenient(float(a) + float(b))

        def h(state: State) -> Any:
            return lenient(run.problem.h(state))

        lenient = type("Lenient", (float,), {"__add__": add, "__radd__": add, **comparisons})
        return not run.obliged(lambda real: stand_in(real, h=h)).flaw

    if kind in TOO_FAR or not (
        is_mended(__ge__=float.__gt__, __lt__=float.__le__)
        or is_mended(__le__=float.__lt__, __gt__=float.__ge__)
    ):
        return None
    return Cause(
        "It cuts off a state whose f equals the limit. The limit is that very f, so no pass gets "
        "past the state. Cut off only when f > limit."
    )


CLIMB = case("SA1 AB1 BC8 CD8", "", "", S=2)  # its three passes reach B, C and D


def no_progress(run: Run, kind: str) -> Cause | None:
    if kind in TOO_FAR:
        return None
    passes = ["".join(map(str, states)) for states in run.on(CLIMB, 400).passes()]
    if passes == ["SAB", "S"]:
        return Cause(
            "A later pass refuses the states that an earlier pass has reached. "
            "Each pass must start with nothing remembered, but for the new limit."
        )
    if kind == "endless" and passes[-50:-1] in (["SAB"] * 49, ["SABC"] * 49):
        return Cause(f"Pass after pass gets no further: the limit is stuck. {NEXT_LIMIT}")
    return None


def goal_over_the_limit(run: Run, kind: str) -> Cause | None:
    """It accepts a goal in a pass that cuts the same state off when that is no goal."""
    if kind != "dearer":
        return None
    order = run.on(replace(run.case, goals=""), 400).order
    rest = [*order[len(run.order) :], run.problem.initial]
    if order[: len(run.order)] != run.order or run.path[-1] not in rest:
        return None
    if rest.index(run.path[-1]) < rest.index(run.problem.initial):
        return None
    return Cause(
        f"It accepts {run.path[-1]} although its f is over the limit, while a cheaper way is still "
        "cut off. Compare f with the limit first, and test for the goal only within it."
    )


def closed_in_a_pass(run: Run, kind: str) -> Cause | None:
    """In its last pass it takes a dear way to C, and then refuses a cheaper one."""
    if kind not in ("dearer", "missed") or run.case.is_tree:
        return None
    fork = case("SA1 SB2 AC3 BC1 SD9", "", "")
    for probe in (fork, fork.mirrored()):
        last = [it for states in run.on(probe, 400).passes()[-1:] for it in states if it != "D"]
        if last == ["S", "A", "C", "B"]:
            return Cause(
                "Once a pass has reached a state, it refuses a cheaper way to it. Refuse only the "
                "states on the current path, and take each off the path on the way back."
            )
    return None


DEAD_ENDS = case("SA1 SB1 SC1 BG1", "", S=2, A=1, B=1, C=1)  # one pass is enough


def path_never_shrinks(run: Run, kind: str) -> Cause | None:
    if kind in TOO_FAR or run.on(DEAD_ENDS, 400).path not in (list("SABG"), list("SCBG")):
        return None
    return Cause(
        "A dead end stays in the path. Whatever is added to the path on the way down must be "
        "taken off on the way back: path.pop()."
    )


LIMIT_CAUSES = [
    path_never_shrinks, no_progress, wrong_measure, goal_over_the_limit,
    wrong_raise, closed_in_a_pass,
]  # fmt: skip
