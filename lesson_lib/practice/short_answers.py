"""Exercises that are answered with a number, a word, or a few words."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from ..problems.words import listed, quoted
from .exercise import Explained, Fault, NotAttempted, wrong_kind
from .matching import alike, same
from .report import Report


@dataclass
class Number(Explained):
    """The number that `compute` gives. `remarks` say what is behind some wrong values."""

    compute: Callable[[], float | None]
    remarks: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = 0

    def judge(self, answer: Any) -> Report:
        if isinstance(answer, bool) or not isinstance(answer, Real):
            raise wrong_kind(answer, "Give a number, with no quotes.")
        if same(answer, self.compute(), self.tolerance):
            return self.right()
        remarks = (it for wrong, it in self.remarks.items() if same(answer, wrong, self.tolerance))
        return Report(False, f"It is not {answer}. {next(remarks, '')}")


@dataclass
class Choice(Explained):
    """An exact value; in text, case and spaces do not count. A set may be given in any order."""

    correct: object
    remarks: Mapping[Any, str] = field(default_factory=dict)
    options: Sequence[object] = ()

    def judge(self, answer: Any) -> Report:
        if alike(answer, self.correct):
            return self.right()
        need_option("The answer", answer, self.options)
        remarks = (it for wrong, it in self.remarks.items() if alike(answer, wrong))
        return Report(False, f"It is not {quoted(answer)}. {next(remarks, self.amiss(answer))}")

    def amiss(self, answer: Any) -> str:
        """Where a set is wanted: the first item that is wrong, or else that there are more."""
        if not (isinstance(self.correct, Set) and isinstance(answer, Set | list)):
            return ""
        wrong = [it for it in answer if not any(alike(it, right) for right in self.correct)]
        return f"{quoted(wrong[0])} does not belong." if wrong else "Something is missing."


@dataclass
class Quiz(Explained):
    """A dictionary of short answers. Each question has its right option, and a nudge towards it."""

    options: Sequence[object]
    questions: Mapping[str, tuple[object, str]]

    def judge(self, answer: Any) -> Report:
        if not isinstance(answer, Mapping) or set(answer) != set(self.questions):
            return Report(False, f"Give a dictionary with the keys {list(self.questions)}.")
        if all(given is ... for given in answer.values()):
            raise NotAttempted
        for key, (correct, nudge) in self.questions.items():
            if (given := answer[key]) is ...:
                return Report(False, f"Right so far. Go on with {key!r}.")
            need_option(repr(key), given, self.options)
            if not alike(given, correct):
                return Report(False, f"Look at {key!r} again. {nudge}")
        return self.right()


def need_option(what: str, given: object, options: Sequence[object]) -> None:
    """Tell a slip of the pen from a wrong choice."""
    if options and not any(alike(given, option) for option in options):
        choices = listed([repr(option) for option in options], most=12)
        raise Fault(f"{what} is {quoted(given)}. The choices are {choices}.")
