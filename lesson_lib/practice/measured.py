"""Exercises whose answer is put to work and measured."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

from ..algorithms.search import astar
from ..drawing.pictures import draw
from ..problems.graph import GraphProblem
from ..problems.maze import Maze
from ..problems.problem import Problem
from ..problems.words import counted, number, quoted, sentences
from .exercise import Explained, NotAttempted, need_function, wrong_kind
from .guarded import call, estimates
from .inspector import Inspector
from .matching import same
from .report import Report

NO_PATH = "There must be a path from S to G."


def at_least(wanted: float, found: float, what: str, figures: str) -> tuple[bool, str]:
    """A counterexample's verdict on a number that must be large enough. A miss names the target."""
    if found >= wanted:
        return True, figures
    return False, f"{figures} {what} must be at least {number(wanted)}."


@dataclass
class Counterexample(Explained):
    """Anything for which `test` gives (True, a sentence with the figures that it measured).

    If `kind` is Maze or GraphProblem, the answer is one of those, or the text of one.
    """

    test: Callable[[Any], tuple[bool, str]]
    kind: type[Maze] | type[GraphProblem] | None = None

    def judge(self, answer: Any) -> Report:
        if self.kind and isinstance(answer, str):
            if answer.strip() in ("", "..."):
                raise NotAttempted
            answer = call(self.kind.from_text, answer, doing="The text cannot be read.")
        if self.kind and not isinstance(answer, self.kind):
            raise wrong_kind(answer, f"Give a {self.kind.__name__}, or the text of one.")
        passed, figures = call(self.test, answer, doing="The answer cannot be measured.")
        report = self.right(figures) if passed else Report(False, figures)
        report.picture = partial(draw, answer) if self.kind else None
        return report


@dataclass
class ScoredHeuristic(Explained):
    """An admissible heuristic with which A* expands at most `target` states."""

    problem: Problem
    target: int

    @cached_property
    def inspector(self) -> Inspector:
        return Inspector(self.problem)

    def judge(self, answer: Any) -> Report:
        if not isinstance(answer, Mapping):
            need_function(answer)
        estimates(self.problem, answer, [self.problem.initial])  # a blank need not wait
        values = estimates(self.problem, answer, self.inspector.space.depth)
        verdict = self.inspector.verdict(values)
        if not verdict.admissible:
            return Report(False, verdict.message, verdict.counterexample, verdict.picture)
        expanded = astar(self.problem, values).expanded
        score = f"It is admissible, and A* expands {counted(expanded, 'state')} with it"
        if expanded <= self.target:
            return self.right(f"{score} (the target is {self.target:,}).")
        advice = "Raise the estimates, but never above the true cost."
        return Report(False, f"{score}. The target is {self.target:,} or fewer. {advice}")


@dataclass
class Function(Explained):
    """A function that agrees with `reference`. A case is a tuple of arguments; simplest first."""

    reference: Callable[..., Any]
    cases: Iterable[tuple[Any, ...]]
    tolerance: float = 0

    def __post_init__(self) -> None:
        self.cases = list(self.cases)
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise TypeError("Give the cases as tuples of arguments, such as [(1,), (2,)].")

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        for case in self.cases:
            asked = f"{getattr(answer, '__name__', 'f')}({', '.join(map(quoted, case))})"
            wanted = outcome(self.reference, copy.deepcopy(case))
            given = call(outcome, answer, copy.deepcopy(case), doing=f"{asked} fails.")
            if not same(given, wanted, self.tolerance):
                message = f"{asked} gives {quoted(given)}, but should give {quoted(wanted)}."
                hint = "Is a return missing?" if given is None else ""
                return Report(False, sentences(message, hint), case)
        return self.right(f"It is right on {counted(len(list(self.cases)), 'case')}.")


def outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What the function returns, or a list of what it yields."""
    value = function(*arguments)
    return list(islice(value, 100_000)) if isinstance(value, Iterator) else value
