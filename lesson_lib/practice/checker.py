"""`check`, and the list of exercises that it knows by name."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ..problems.words import did_you_mean
from . import course
from .exercise import Exercise, Fault, NotAttempted, is_blank
from .report import Report


def check(exercise: str | Exercise, answer: object, *, strict: bool = False) -> Report:
    """Judge an answer. With `strict`, anything but a pass raises AssertionError, for graders."""
    exercise = exercise if isinstance(exercise, Exercise) else named(exercise)
    try:
        if is_blank(answer):
            raise NotAttempted
        report = exercise.judge(answer)
    except Fault as fault:
        report = Report(False, str(fault), attempted=fault.attempted)
    if strict and not report.passed:
        raise AssertionError(report.message)
    return report


def named(name: object) -> Exercise:
    """The course's exercise of that name."""
    if not isinstance(name, str):
        raise TypeError('Name the exercise first, then give the answer: check("bfs", my_bfs).')
    if name not in exercises():
        hint = did_you_mean(name, exercises()) or " Copy the name from the exercise's cell."
        raise ValueError(f"There is no exercise {name!r}.{hint}")
    return exercises()[name]


@cache
def exercises() -> dict[str, Exercise]:
    """Everything that the modules in course/ list."""
    found: dict[str, Exercise] = {}
    for module in iter_modules(course.__path__):
        for name, exercise in import_module(f"{course.__name__}.{module.name}").EXERCISES.items():
            if name in found:
                raise ValueError(f"Two exercises are named {name!r}. Rename {module.name}'s.")
            found[name] = exercise
    return found
