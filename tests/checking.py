"""Answers to hand to the checker, and what its report shows."""

import linecache
from functools import cache

from samples.answers import ida_right
from samples.answers.ida_wrong import FORMS

import lesson_lib
from lesson_lib.practice.exercise import exercises
from lesson_lib.practice.searches.cases import random_case
from lesson_lib.practice.searches.causes import cause_of
from lesson_lib.practice.searches.runs import Run

SHORT_BUDGET = 600  # expansions
IMPORTS = "from collections import *; from heapq import *; from itertools import *; inf = 1e999"


def defined(source):
    """The function `answer`, as if the source had been run in a cell."""
    filename, names = f"<cell {hash(source)}>", {}
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(IMPORTS, names)
    exec(compile(source, filename, "exec"), names)
    return names["answer"]


def sentence_shown(report):
    """The sentence of the step at which the report's player opens."""
    player = report.picture()
    panel = player.animation.panels[0]
    return panel.captions[panel.frame(player.first_step)].sentence


# Every right form of IDA*, by its name.
IDA = {name: it for name, it in vars(ida_right).items() if name.startswith("ida_")}
IDA |= {name: defined(source) for name, source in FORMS.items()} | {"ours": lesson_lib.ida_star}


@cache
def unseen_case(seed):
    """A graph that the checker does not use."""
    return random_case(100 + seed, tree=(100 + seed) % 3 == 0, consistent=seed % 2 == 0)


def flaws_on_unseen_cases(exercise, answer, count):
    strategy = exercises()[exercise].strategy
    runs = (Run(answer, strategy, unseen_case(seed)) for seed in range(count))
    return [run.flaw for run in runs if run.flaw]


def first_failure(exercise, answer):
    """The run on the first of the checker's cases that the answer fails, or None.

    This is the verdict of `check` without its slow parts: it seeks no smaller case, and it gives
    up on an endless answer sooner.
    """
    search = exercises()[exercise]
    runs = (Run(answer, search.strategy, case, SHORT_BUDGET) for case in search.cases())
    return next((run for run in runs if run.flaw), None)


def likely_cause(run):
    """The cause that the checker names for a failed run, or an empty text."""
    _, cause = cause_of(run)
    return cause.text if cause else ""
