"""Exercises and their checker. Each kind of exercise is described in docs/exercises.md."""

from .exercise import Exercise, Report
from .kinds import Choice, Counterexample, Encoding, Function, Number, Quiz, ScoredHeuristic
from .order import Order

__all__ = [
    "Exercise", "Report",
    "Choice", "Counterexample", "Encoding", "Function", "Number", "Order", "Quiz",
    "ScoredHeuristic",
]  # fmt: skip
