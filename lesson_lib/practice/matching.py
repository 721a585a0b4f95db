"""When a student's value counts as the same as ours."""

import math
from numbers import Real
from typing import Any


def plain(text: str) -> str:
    """The text without what a typist may vary."""
    return "".join(text.split()).casefold()


def alike(given: Any, wanted: Any) -> bool:
    """Whether a typed answer means the wanted one."""
    if isinstance(wanted, str):
        return isinstance(given, str) and plain(given) == plain(wanted)
    if isinstance(wanted, set | frozenset) and isinstance(given, set | frozenset | list | tuple):
        nothing_extra = all(any(alike(a, b) for b in wanted) for a in given)
        return nothing_extra and all(any(alike(a, b) for a in given) for b in wanted)
    if isinstance(wanted, list | tuple) and isinstance(given, list | tuple):
        return len(given) == len(wanted) and all(map(alike, given, wanted))
    if isinstance(wanted, dict) and isinstance(given, dict):
        return given.keys() == wanted.keys() and all(alike(given[k], wanted[k]) for k in wanted)
    return same(given, wanted)


def same(given: Any, wanted: Any, tolerance: float = 0) -> bool:
    """Equality that forgives rounding noise, and a list in place of a tuple."""
    if isinstance(given, int) and isinstance(wanted, int):
        return abs(given - wanted) <= tolerance
    if isinstance(given, Real) and isinstance(wanted, Real):
        return math.isclose(given, wanted, abs_tol=tolerance + 1e-12)
    if isinstance(given, list | tuple) and isinstance(wanted, list | tuple):
        pairs = zip(given, wanted, strict=False)
        return len(given) == len(wanted) and all(same(a, b, tolerance) for a, b in pairs)
    return bool(given == wanted)


def exceeds(value: float, bound: float) -> bool:
    """Whether it is larger by more than rounding noise."""
    return value > bound and not math.isclose(value, bound, abs_tol=1e-12)
