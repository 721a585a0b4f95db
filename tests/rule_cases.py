"""The library's searches, and graphs on which to try them under every combination of rules."""

import random
from functools import partial

from plain_rules import ALL, Plain, TooLong

import lesson_lib
from lesson_lib import (
    GraphProblem,
    Rules,
)

NAMES = ["bfs", "dfs", "ucs", "greedy", "astar", "iddfs", "ida_star"]
SIZED = {"beam": "width", "level_beam": "width", "depth_limited": "depth"}
FORK = GraphProblem.from_text("""
    S -> B 1, A 1
    A -> C 1, D 5
    B -> C 1, S 1
    C -> A 1, D 2
    D -> G 1
    h: S=3, A=2, B=2, C=2, D=1
""")


def algorithm_called(name, size=2):
    function = getattr(lesson_lib, name)
    return partial(function, **{SIZED[name]: size}) if name in SIZED else function


def tangle(seed):
    """Few values, so ties abound; cycles, loops, an h that may be anything, maybe no solution."""
    dice = random.Random(seed)
    states = ["S", *dice.sample("ABCDEZ", dice.randint(3, 5)), "G"]
    costs = {
        a: {b: dice.randint(1, 3) for b in dice.sample(states, dice.randint(a == "S", 3))}
        for a in states
    }
    costs["S"].pop("G", None)
    return GraphProblem(costs, "S", "G", h={it: dice.randint(0, 3) for it in states[:-1]})


def cases(name, seeds):
    """For each combination of the rules, so many graphs of its own, with the plain answer."""
    for i, rules in enumerate(ALL):
        for seed in range(seeds):
            problem = tangle(f"{name} {i} {seed}")
            try:
                yield problem, Rules(**rules), Plain(name, problem, rules, most=25)
            except TooLong:
                endless = algorithm_called(name)(problem, max_expanded=25, rules=Rules(**rules))
                assert endless.status == "limit reached"


COURSE = vars(Rules())


def key_of(name, problem, rules=COURSE):
    """The answer to a drill on this search, by the plain program."""
    taken = [way.state for way in Plain(name, problem, rules).taken]
    return taken if taken[-1] == "G" else [*taken, "G"]
