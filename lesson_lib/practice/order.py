"""The exercise 'in which order does this search expand the states?'."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

from ..problems.problem import Problem
from ..problems.words import counted
from ..recording.functions import Algorithm
from ..recording.questions import question_after
from ..recording.record import record
from ..recording.trace import Trace
from ..recording.turns import has_passes
from .exercise import Explained, Fault
from .matching import plain
from .report import Report, player_at


@dataclass
class Order(Explained):
    """The states in the order that a real run expands them; only the `first` few, if given."""

    algorithm: Algorithm
    problem: Problem
    first: int | None = None

    def judge(self, answer: Any) -> Report:
        trace = record(self.algorithm, self.problem)
        if trace.error:
            raise ValueError(f"The exercise's own algorithm fails. {trace.error}")
        labels = [self.problem.label(state) for state in trace.order + trace.path[-1:]]
        given = self.names(answer, labels)
        asked = len(trace.order[: self.first])
        wanted = labels[: max(asked, len(given))]  # more is fine, the goal included
        for place, (theirs, ours) in enumerate(zip_longest(given, wanted)):
            so_far = f"Right for {counted(place, 'state')}. " if place else ""
            if theirs is None:
                return Report(False, f"{so_far}Go on: {asked - place} more to come.")
            if ours is None:
                return Report(False, f"{so_far}But the search ends there, before {theirs}.")
            if plain(theirs) != plain(ours):
                wrong = f"{so_far}Number {place + 1} is {ours}, not {theirs}."
                picture = partial(player_at, trace, place, before=True)
                return Report(False, f"{wrong} {why(trace, place, theirs)}", place + 1, picture)
        return self.right()

    def names(self, answer: Any, labels: list[str]) -> list[str]:
        """The answer's states by name, from a list or from text such as 'S A B' or 'S → A'."""
        if isinstance(answer, list | tuple):
            return [it if isinstance(it, str) else self.problem.label(it) for it in answer]
        if not isinstance(answer, str):
            raise Fault('Give the states as a list, or as text such as "S A B".')
        if all(len(label) == 1 for label in labels) and answer.strip().isalnum():
            return list(answer.strip())
        spaced = [re.escape(it) for it in sorted(labels, key=len, reverse=True) if " " in it]
        name = "|".join([*spaced, r"\([^)]*\)", r"""[^\s,;→>'"\[\]]+"""])
        return re.findall(name, re.sub(r"->|\s-\s", " ", answer), re.IGNORECASE)


def why(trace: Trace, place: int, name: str) -> str:
    """What the real frontier has to say against the pick, after so many expansions."""
    if place == 0:
        return "The start comes first."
    if has_passes(trace.events):
        return "Each pass begins at the start. A state at the limit is tested, not expanded."
    if not (question := question_after(trace, place)):
        return ""
    for pick in question.choices:
        if plain(pick.name) == plain(name):
            return question.tie(pick) or question.objection(pick)
    if plain(name) in (plain(trace.problem.label(state)) for state in trace.order[:place]):
        return f"{name} has been expanded already."
    return f"{name} is not in the frontier then."
