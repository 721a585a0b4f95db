"""Exercises and their checker. Each kind of exercise is described in docs/exercises.md."""

from .encoding import Encoding
from .exercise import Exercise
from .measured import Counterexample, Function, ScoredHeuristic
from .order import Order
from .report import Report
from .short_answers import Choice, Number, Quiz

__all__ = [
    "Exercise", "Report",
    "Choice", "Counterexample", "Encoding", "Function", "Number", "Order", "Quiz",
    "ScoredHeuristic",
]  # fmt: skip
