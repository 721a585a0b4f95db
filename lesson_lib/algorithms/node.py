"""Nodes of the search tree, the paths that they stand for, and what a search returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..problems.problem import Action, State
from ..words import counted, number

Status: TypeAlias = Literal["solved", "no solution", "cutoff", "limit reached"]

GO_FURTHER = "To go further, pass a larger max_expanded=."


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
            return f"limit reached: {work}. {GO_FURTHER}"
        return f"{self.status}: {work}"


def path_to(state: State, parent: Mapping[State, State]) -> list[State]:
    """The states from the start to this one, where `parent` says whence each was reached."""
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
        if len(path) > len(parent) + 1:
            raise ValueError("The parents go round in a circle. The start must not get a parent.")
    if len(path) > 1 and path[-1] is None:  # as in parent = {start: None}
        path.pop()
    return path[::-1]
