"""Nodes of the search tree, the count of the work done, and what a search returns."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import psutil

from ..problems.problem import Action, Move, Problem, State, check_problem
from ..problems.words import counted, number

Status: TypeAlias = Literal["solved", "no solution", "cutoff", "limit reached"]

MAX_EXPANDED = 500_000
MAX_MEMORY = 800_000_000  # bytes, for that many expansions; a larger budget gets more


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """One way to reach a state: from which node, by which action, at what cost g in all."""

    state: State
    parent: "Node | None" = None
    action: Action = None
    g: float = 0
    replaces: "Node | None" = None  # the node that reached this state before, if one did

    def lineage(self) -> list["Node"]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def path(self) -> list[State]:
        """The states from the start to this node's."""
        return [node.state for node in self.lineage()]

    def __repr__(self) -> str:
        return f"Node({self.state!r}, g={number(self.g)})"


@dataclass(frozen=True, repr=False)
class Result:
    """How a search ended. `path`, `actions`, `cost` and `steps` are None unless it is solved."""

    status: Status
    path: list[State] | None = None
    actions: list[Action] | None = None
    cost: float | None = None
    expanded: int = 0
    generated: int = 0
    peak_stored: int = 0

    @property
    def steps(self) -> int | None:
        """How many actions the solution takes."""
        return None if self.path is None else len(self.path) - 1

    def __repr__(self) -> str:
        work = f"{self.expanded:,} expanded, {self.generated:,} generated"
        if self.steps is not None and self.cost is not None:
            return f"solved: {counted(self.steps, 'step')}, cost {number(self.cost)}; {work}"
        if self.status == "limit reached":
            return f"limit reached: {work}. To search further, pass a larger max_expanded=."
        return f"{self.status}: {work}"


class Memory:
    """Tells when a search has taken more memory than its budget of expansions allows."""

    def __init__(self, max_expanded: float) -> None:
        self.process = psutil.Process()
        allowed = MAX_MEMORY * max(1, max_expanded / MAX_EXPANDED)
        self.ceiling = self.process.memory_info().rss + allowed

    def is_full(self) -> bool:
        return self.process.memory_info().rss > self.ceiling


class Work:
    """Keeps the counts and the budget, so that the algorithms need not."""

    def __init__(self, problem: Problem, max_expanded: int = MAX_EXPANDED) -> None:
        check_problem(problem)
        if not isinstance(max_expanded, int | float) or not max_expanded >= 0:
            raise ValueError(f"max_expanded is {max_expanded!r}. Give a number, 0 or more.")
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
