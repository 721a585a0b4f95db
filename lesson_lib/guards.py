"""Every check of an argument or a move, each worded once."""

from math import inf
from numbers import Integral, Real
from typing import Any

from .words import quoted


class MissingMethod(NotImplementedError):
    """A student's class lacks a method that is needed."""


def lacks(thing: object, signature: str) -> MissingMethod:
    """The error to raise from a method that a subclass must write."""
    return MissingMethod(f"{type(thing).__name__} needs a method {signature}.")


def check_count(name: str, count: Any, least: int = 0, most: float = inf) -> None:
    """The argument of that name must be a whole number."""
    if not (isinstance(count, Integral) and least <= int(count) <= most):
        span = f"{least} or more" if most == inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} is {quoted(count)}. Give a whole number, {span}.")


def check_amount(name: str, amount: Any, most: float = inf) -> None:
    """The argument of that name must be a number, and not a negative one."""
    is_number = isinstance(amount, Real)
    if not (is_number and 0 <= amount <= most):
        span = "0 or more" if most == inf else f"from 0 to {most}"
        raise ValueError(f"{name} is {quoted(amount)}. Give a number, {span}.")
