"""Looks inside a function's values, without calling a method that a student has written."""

import queue
from collections import OrderedDict, deque
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import islice
from types import MemberDescriptorType, SimpleNamespace
from typing import Any, TypeAlias

from ..algorithms.frontiers import Frontier
from ..algorithms.node import Node
from .tracer import is_students_class

Reader: TypeAlias = Callable[[Any], Collection[Any]]

# The containers that can be a frontier, each with a function that gives its items as they are
# stored. A row also serves for subclasses. Its function must leave the container as it is.
CONTAINERS: dict[type, Reader] = {
    list: list.copy,
    deque: lambda container: list(deque.__iter__(container)),
    set: set.copy,
    dict: dict.items,
    OrderedDict: OrderedDict.items,
    queue.Queue: lambda container: container.queue,
}
MAX_PARTS = 8  # of a sequence or a dictionary, in which a state is looked for


def is_container(value: object) -> bool:
    kind: Any = type(value)
    return reader_for(kind) is not None


def items_of(container: object) -> Collection[Any]:
    """The items of a container. Those of a dictionary are (key, value)."""
    kind: Any = type(container)
    read = reader_for(kind)
    try:
        return read(container) if read else ()
    except Exception:  # it may be half built, in the middle of a student's method
        return ()


@lru_cache(maxsize=1024)
def reader_for(kind: type) -> Reader | None:
    """The function that gives the items of such a container, or None if it is no container."""
    if kind in (list, deque, set):
        return lambda container: container  # it has no student's methods, so it needs no copy
    if hasattr(kind, "is_hidden"):
        return None
    if lists_itself(kind):
        return lambda frontier: list(iter(frontier))
    return next((CONTAINERS[base] for base in kind.__mro__ if base in CONTAINERS), None)


def lists_itself(kind: type) -> bool:
    """Whether it is a frontier whose `__iter__` is there for the player to call."""
    return hasattr(kind, "__iter__") and (issubclass(kind, Frontier) or hasattr(kind, "why"))


def fields_of(value: object) -> dict[str, Any]:
    """The attributes of a `Node` or of a student's object, other than a problem."""
    kind: Any = type(value)
    slots = slots_of(kind)
    if slots is None:
        return {}
    fields: dict[str, Any] = {}
    if kind.__dictoffset__:
        fields.update(object.__getattribute__(value, "__dict__"))
    for slot in slots:
        try:
            fields[slot.__name__] = slot.__get__(value)
        except AttributeError:  # it has not been set yet
            continue
    return fields


@lru_cache(maxsize=1024)
def slots_of(kind: type) -> list[MemberDescriptorType] | None:
    """The slots of a class whose objects we look into, or None for any other class."""
    is_problem = hasattr(kind, "is_goal") and hasattr(kind, "successors")
    is_landscape = hasattr(kind, "value") and hasattr(kind, "neighbours")
    if is_problem or is_landscape:
        return None
    if not (is_students_class(kind) or issubclass(kind, Node | SimpleNamespace)):
        return None
    members = (member for base in kind.__mro__ for member in vars(base).values())
    slots = (member for member in members if type(member) is MemberDescriptorType)
    return [slot for slot in slots if not slot.__name__.startswith("__")]


def parts_of(value: Any) -> dict[Any, Any]:
    """The parts of a value by index, key or name. A sequence's last item has the index -1 too."""
    if isinstance(value, tuple):
        value = tuple(tuple.__iter__(value)) if type(value) is not tuple else value
    if type(value) in (list, deque, tuple):
        parts = dict(enumerate(islice(value, MAX_PARTS)))
        if parts:
            parts[-1] = value[-1]
        return parts
    if type(value) is dict:
        return {key: part for key, part in islice(value.items(), MAX_PARTS) if type(key) is str}
    return fields_of(value)


class StateSet:
    """A set of states, which can be asked about any value.

    A state's `__eq__` may expect its own class, and other values may not be hashable.
    """

    def __init__(self, states: Collection[Any] = ()) -> None:
        self.states: set[Any] = set()
        self.classes: tuple[type, ...] = ()
        self.update(states)

    def update(self, states: Collection[Any]) -> None:
        self.states.update(states)
        for state in states:
            if type(state) not in self.classes:
                self.classes += (type(state),)

    def __contains__(self, value: object) -> bool:
        try:
            return isinstance(value, self.classes) and value in self.states
        except Exception:
            return False
