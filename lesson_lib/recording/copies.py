"""Copies of a function's values, and their texts. None of a student's methods is ever called."""

import queue
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from operator import is_
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from ..algorithms.node import Node
from ..words import counted, number, quoted, shortened

COLLECTIONS = (OrderedDict, dict, list, deque, set, frozenset, tuple)
MAX_INNER = 2_000  # items that are copied of a collection inside another
MAX_TEXT = 80


@dataclass(slots=True, eq=False)
class Copy:
    """A value as it was. What cannot change, such as a number or a state, is its own copy."""

    kind: type
    items: tuple[Any, ...] = ()
    keys: tuple[Any, ...] | None = None  # of a dictionary; or the names of an object's fields
    size: int | None = None  # of a collection, whose items may have been left out

    def is_like(self, other: object) -> bool:
        if not (isinstance(other, Copy) and len(self.items) == len(other.items)):
            return False
        pairs = zip(self.items, other.items, strict=True)
        changed = [(a, b) for a, b in pairs if a is not b and not (is_link(a) and is_link(b))]
        return all(type(a) is Copy and a.is_like(b) for a, b in changed)


def is_link(copy: object) -> bool:
    """Whether it may stand for the next node of a linked list, which is no part of this one."""
    return copy is None or (isinstance(copy, Copy) and copy.size is None and not copy.items)


class Slots(Mapping[str, Any]):
    """What `vars` would give, for an object that has slots."""

    def __init__(self, thing: object, slots: dict[str, Any]) -> None:
        self.thing, self.slots = thing, slots

    def __getitem__(self, name: str) -> Any:
        try:
            return self.slots[name].__get__(self.thing)
        except AttributeError:  # not set yet
            return None

    def __iter__(self) -> Iterator[str]:
        return iter(self.slots)

    def __len__(self) -> int:
        return len(self.slots)


class Copier:
    """Looks into Python's collections, and into objects of the classes that `opens` accepts."""

    def __init__(self, opens: Callable[[type], bool]) -> None:
        self.atoms: set[type] = {int, float, bool, str, bytes, range, type(None)}
        self.fixed: dict[int, object] = {}  # tuples and such that cannot change, by their ids
        self.bundles: dict[int, Mapping[Any, Any]] = {}  # a few collections in one, by its id
        self._opens = opens
        self._shapes: dict[type, tuple[Any, dict[str, Any] | None]] = {}

    def shape(self, kind: type) -> tuple[Any, dict[str, Any] | None]:
        """The built-in collection that the class is a kind of; or else its slots, if it opens."""
        if kind not in self._shapes:
            base, slots = next((it for it in COLLECTIONS if issubclass(kind, it)), None), None
            if issubclass(kind, Number | str):
                self.atoms.add(kind)
            elif not base and (self._opens(kind) or issubclass(kind, ALWAYS_OPEN)):
                members = (pair for it in kind.__mro__[:-1] for pair in vars(it).items())
                slots = {name: it for name, it in members if type(it) is MemberDescriptorType}
                slots.pop("__dict__", None)
            self._shapes[kind] = base, slots
        return self._shapes[kind]

    def fields(self, value: object) -> Mapping[str, Any]:
        """An object's attributes, as a live view. Nothing, for any other value."""
        slots = self.shape(type(value))[1]
        if slots is None or type(value) in self.atoms:
            return self.bundles.get(id(value), {})
        if isinstance(value, queue.Queue):
            return {"queue": vars(value).get("queue")}
        if slots or not type(value).__dictoffset__:
            return Slots(value, slots)
        own: dict[str, Any] = object.__getattribute__(value, "__dict__")
        return own

    def contents(self, value: Any) -> tuple[tuple[Any, ...] | None, tuple[Any, ...]]:
        """The keys, if it has any, and the items."""
        base = self.shape(type(value))[0]
        if base is None:
            fields = self.fields(value)
            return tuple(fields), tuple(fields.values())
        if base is dict or base is OrderedDict:
            return tuple(base.keys(value)), tuple(base.values(value))
        return None, tuple(base.__iter__(value))

    def links(self, head: object) -> tuple[Any, ...]:
        """The nodes of a linked list. Nothing, for any other value."""
        longest: dict[int, object] = {}
        for name, first in self.fields(head).items():
            nodes, node = dict[int, object](), head
            while (first is None or type(first) is type(head)) and type(node) is type(head):
                if id(node) in nodes or len(nodes) > MAX_INNER:
                    break
                nodes[id(node)], node = node, self.fields(node).get(name)
            longest = max(longest, nodes, key=len)
        return tuple(longest.values())

    def note_bundle(self, value: object) -> None:
        """`[ahead, behind]`, or `{"open": …, "closed": …}`, serves as an object with fields."""
        keys, items = self.contents(value)
        parts = zip(keys or range(len(items)), items, strict=True)
        inner = {key: it for key, it in parts if type(it) in (list, deque, set, dict)}
        if inner and 2 <= len(items) <= 6:
            self.fixed[-id(value)], self.bundles[id(value)] = value, inner

    def are_fixed(self, items: tuple[Any, ...]) -> bool:
        return all(map(self.fixed.__contains__, map(id, items)))

    def copy(self, value: Any, views: list[Collection[Any]], depth: int = 3) -> Any:
        """The copy. `views` gets a live view of each part that could yet change."""
        kind = type(value)
        base, _ = self.shape(kind)
        if kind in self.atoms or id(value) in self.fixed:
            self.fixed[id(value)] = value
            return value
        size = base and base.__len__(value)
        if not depth or (size or 0) > MAX_INNER:
            return Copy(kind, size=size)
        keys, items = self.contents(value)
        copies = items
        if not self.are_fixed(items):
            linked = kind if base is None else None  # a node's parent is not part of it
            copies = tuple(
                [
                    Copy(kind) if type(it) is linked else self.copy(it, views, depth - 1)
                    for it in items
                ]
            )
        if base in (tuple, frozenset):
            if all(map(is_, copies, items)):
                self.fixed[id(value)] = value
                return value
        elif base is None:
            views.append(self.fields(value).values())
        elif keys is not None or kind is base:
            views.append(value if keys is None else base.values(value))
        return Copy(kind, copies, keys, size)


ALWAYS_OPEN = queue.Queue, SimpleNamespace, Node


def parts_of(copy: Any) -> list[tuple[Any, Any]]:
    """The index, key or name of each part of a copy, with that part."""
    if type(copy) is Copy:
        return list(zip(copy.keys or range(len(copy.items)), copy.items, strict=True))
    if type(copy) is Node:
        return [("state", copy.state)]
    return list(enumerate(copy)) if isinstance(copy, tuple) else []


def text_of(copy: Any, name: Callable[[Any], str | None] | None = None, depth: int = 0) -> str:
    """A short text that is the same in every run. Of a long collection it has the last items.

    `name` may give the text for a state.
    """
    if name and (named := name(copy)) is not None:
        return named
    if isinstance(copy, tuple | frozenset) and type(copy).__module__ == "builtins":
        items = copy if isinstance(copy, tuple) else sorted(copy, key=repr)
        copy = Copy(type(copy), tuple(items), None, len(copy))
    elif isinstance(copy, tuple):
        copy = Copy(type(copy), copy, None, len(copy))
    if type(copy) is not Copy:
        with suppress(Exception):  # a state's own repr may fail, as that of a huge number does
            return number(copy) if isinstance(copy, float) else quoted(copy, MAX_TEXT)
        return type(copy).__name__
    kind, size, keys = copy.kind, copy.size, getattr(copy.kind, "_fields", copy.keys)
    if size and (not copy.items or depth > 2):
        return f"{kind.__name__} of {counted(size, 'item')}"
    if size is None and (not copy.items or depth > 2):
        return kind.__name__
    is_record = size is None or hasattr(kind, "_fields")
    from_the_front = is_record or (issubclass(kind, tuple) and len(copy.items) <= 6)
    parts: list[str] = []
    room = 34 if depth else 66 if from_the_front else 46
    for place in range(len(copy.items))[:: 1 if from_the_front else -1]:
        text = text_of(copy.items[place], name, depth + 1)
        if keys:
            key = keys[place]
            text = f"{key}={text}" if is_record else f"{text_of(key, name, depth + 1)}: {text}"
        room -= len(text) + 2
        if room < 0 and parts:
            parts.append(
                "…" if depth or from_the_front else f"… {len(copy.items) - len(parts):,} more"
            )
            break
        parts.append(text)
    inside = ", ".join(parts if from_the_front else reversed(parts))
    if is_record:
        return shortened(f"{kind.__name__}({inside})", MAX_TEXT)
    if issubclass(kind, set | frozenset) and not parts:
        return f"{kind.__name__}()"  # {} would be a dictionary
    ends = (
        "()"
        if issubclass(kind, tuple)
        else "{}"
        if issubclass(kind, dict | set | frozenset)
        else "[]"
    )
    return shortened(f"{ends[0]}{inside}{ends[1]}", MAX_TEXT)
