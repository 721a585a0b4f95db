"""Nodes of the search tree, and the paths that they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..problems.problem import Action, State
from ..words import number


@dataclass(slots=True, eq=False, repr=False)  # each node is equal only to itself
class Node:
    """One path to a state: from which node, by which action, and at what path cost g."""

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


def path_to(state: State, parent: Mapping[State, State]) -> list[State]:
    """The states from the start to this one, where `parent` says where each came from."""
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
        if len(path) > len(parent) + 1:
            raise ValueError("The parent links form a cycle. The start must not have a parent.")
    if len(path) > 1 and path[-1] is None:  # as in parent = {start: None}
        path.pop()
    return path[::-1]
