"""The work that a search does: its counts, and its budget."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from ..guards import check_amount
from ..problems.problem import Move, Problem, State, check_problem
from .node import Node, Result, Status

MAX_EXPANDED = 500_000
MAX_MEMORY = 800_000_000  # bytes


def scaled_up(allowance: float, max_expanded: float) -> float:
    """A budget of more expansions than usual gets more memory and more time too."""
    return allowance * max(1, min(max_expanded, 1e15) / MAX_EXPANDED)


class Memory:
    """Tells when a search has taken more memory than its budget of expansions allows."""

    def __init__(self, max_expanded: float) -> None:
        self.process = psutil.Process()
        self.ceiling = self.process.memory_info().rss + scaled_up(MAX_MEMORY, max_expanded)

    def is_full(self) -> bool:
        return self.process.memory_info().rss > self.ceiling


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Nodes form no cycles, so Python's frequent hunts for cyclic garbage are wasted on them."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class Work:
    """Keeps the counts and the budget, so that the algorithms need not."""

    def __init__(self, problem: Problem, max_expanded: int = MAX_EXPANDED) -> None:
        check_problem(problem)
        check_amount("max_expanded", max_expanded)
        self.problem, self.max_expanded = problem, max_expanded
        self.expanded = self.generated = 0
        self.peak_stored = 1
        self.used_up = max_expanded == 0
        self._memory: Memory | None = None

    def expand(self, state: State) -> tuple[Move, ...]:
        """The moves from the state."""
        moves = tuple(self.problem.successors(state))
        self.expanded += 1
        self.generated += len(moves)
        if self.expanded >= self.max_expanded:
            self.used_up = True
        elif self.expanded % 1000 == 0:
            self._memory = self._memory or Memory(self.max_expanded)
            self.used_up = self._memory.is_full()
        return moves

    def holds(self, nodes: int) -> None:
        """Note how many nodes the search has in memory now."""
        if nodes > self.peak_stored:
            self.peak_stored = nodes

    def result(self, status: Status, goal: Node | None = None) -> Result:
        """The result of a search that ends now, at the `goal` node if it is solved."""
        counts = self.expanded, self.generated, self.peak_stored
        if goal is None:
            return Result(status, None, None, None, *counts)
        actions = [node.action for node in goal.lineage()[1:]]
        return Result(status, goal.path(), actions, goal.g, *counts)
