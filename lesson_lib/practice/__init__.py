"""Exercises and their checker. Each kind of exercise is described in docs/exercises.md."""

from .exercise import Exercise
from .kinds import Choice, Counterexample, Encoding, Function, Number, Order, Quiz, ScoredHeuristic
from .report import Report

__all__ = [
    "Exercise", "Report",
    "Choice", "Counterexample", "Encoding", "Function", "Number", "Order", "Quiz",
    "ScoredHeuristic",
]  # fmt: skip
