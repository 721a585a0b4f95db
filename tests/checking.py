"""Answers to hand to the checker, and what its report shows."""

import linecache

from samples.answers import ida_right
from samples.answers.ida_wrong import FORMS

import lesson_lib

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
    panel = player.film.panels[0]
    return panel.captions[panel.frame(player.first_step)].sentence


# Every right form of IDA*, by its name.
IDA = {name: it for name, it in vars(ida_right).items() if name.startswith("ida_")}
IDA |= {name: defined(source) for name, source in FORMS.items()} | {"ours": lesson_lib.ida_star}
