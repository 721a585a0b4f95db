"""Watches every variable of a running function, and reports each change to a collection."""

import dis
from collections.abc import Callable, Collection, Mapping, ValuesView
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from operator import is_
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..algorithms.frontiers import Frontier
from ..algorithms.node import Node
from ..algorithms.ruled import Ruled
from ..algorithms.rules import COURSE
from .copies import MAX_INNER, Copier, Copy, text_of
from .entries import told
from .tracer import NOTHING, in_comprehensions, is_students, is_students_class

NO_PARTS: Mapping[Any, Any] = {}
MAX_GROWING = 30  # items. Of a larger collection that never loses any, only the size is kept.


class Effect(IntEnum):
    """The most that a line can do. Only so much is looked for, once it has run."""

    ASSIGNS, CALLS, STORES = range(3)


class Watch:
    """One variable or attribute, under the student's name for it."""

    def __init__(self, name: str, born: int) -> None:
        self.name, self.born, self.has_lost = name, born, False
        self.value: Any = NOTHING
        self.values = 0  # how many objects it has stood for
        self.lenders: set[Watch] = set()  # whose objects it has taken over
        self.may_change = True
        self.is_linked = False  # whether it is the head of a linked list
        self.copy: Any = None
        self.fields: dict[str, Watch] = {}
        self.raw: tuple[Any, ...] = ()  # kept alive, so that nothing else gets one of their ids
        self.members: tuple[Any, ...] = ()  # the items; of a dictionary, the keys
        self.copies: dict[int, tuple[Any, list[Collection[Any]]]] = {}  # with their views, by id
        self.inside = Inside([])


class Inside:
    """Tells whether an item of a collection was changed in place, as a node's cost may be."""

    def __init__(self, views: list[Collection[Any]]) -> None:
        self.lists = [view for view in views if not isinstance(view, ValuesView)]
        self.sizes = list(map(len, self.lists))
        self.short = [view for view in views if len(view) <= 8]
        self.parts = tuple(chain(*self.short))

    def has_changed(self, after: Effect) -> bool:
        if self.lists and self.sizes != list(map(len, self.lists)):
            return True
        return after is Effect.STORES and not all(map(is_, self.parts, chain(*self.short)))


class Held(NamedTuple):
    """A collection now holds this."""

    watch: Watch
    copy: Copy


class Watcher:
    """Gives a copy of a frame's variables, and hands each `Held` to `report`."""

    def __init__(self, subject: object, report: Callable[[Held], None] | None = None) -> None:
        kind = type(subject)
        self.copier = Copier(lambda it: is_students_class(it) and it is not kind)
        self.copier.atoms.add(Node)  # until a student's code could change one
        self.report, self.items_read, self.steps = report, 0, 0
        self.rules = COURSE  # unless a frontier is seen to stand under others
        self._scopes: dict[CodeType, dict[str, Watch]] = {}
        self._own: dict[object, Watch] = {}
        self._by_id: dict[int, Watch] = {}
        self._is_back, self._after = False, Effect.STORES

    def look(
        self, frame: FrameType, after: Effect = Effect.STORES, is_back: bool = False
    ) -> dict[str, Any]:
        """`is_back` is true when a call has just returned to the frame."""
        code, atoms, copies = frame.f_code, self.copier.atoms, dict(variables_of(frame))
        self._after = after
        if (scope := self._scopes.get(code)) is None:
            scope = self._scopes[code] = {}
            if is_students(code.co_filename):
                atoms.discard(Node)
        for name, value in copies.items():
            if type(value) in atoms or id(value) in self.copier.fixed:
                continue
            if type(value) is Ruled:
                self.rules, value = value.rules, value.frontier
            watch = scope.get(name)
            if watch is None or watch.value is not value:
                watch = scope[name] = self._watch_for(code, name, value)
                # An outer call of a recursion still has its old values, which are no news.
                self._is_back = is_back and name in code.co_varnames[: code.co_argcount]
                self._read(watch, value, 2)
                self._is_back = False
            elif after and watch.may_change:
                self._read(watch, value, 2)
            copies[name] = watch.copy
        return copies

    def _watch_for(self, code: CodeType, name: str, value: object) -> Watch:
        """A parameter stands for the caller's variable. Inner functions share an outer one's."""
        known = self._by_id.get(id(value))
        if known and known.value is value and name in code.co_varnames[: code.co_argcount]:
            return known
        is_local = name in code.co_varnames and name not in code.co_cellvars
        key = (code, name) if is_local else name
        if key not in self._own:
            self._own[key] = Watch(name, self.steps)
        return self._own[key]

    def _read(self, watch: Watch, value: Any, depth: int) -> None:
        kind: Any = type(value)
        is_new = watch.value is not value
        base, slots = self.copier.shape(kind)
        if is_new:
            if self._by_id.get(id(watch.value)) is watch:
                del self._by_id[id(watch.value)]
            if (owner := self._by_id.setdefault(id(value), watch)) is not watch and watch.values:
                watch.lenders.add(owner)
            watch.value, watch.values = value, watch.values + 1
            watch.may_change = bool(base) or slots is not None or lists_itself(kind)
            if watch.values == 1 and base in (list, tuple, dict) and base.__len__(value) <= 6:
                self.copier.note_bundle(value)
        for key, part in self.copier.bundles.get(id(value), NO_PARTS).items() if depth else ():
            if key not in watch.fields:
                watch.fields[key] = Watch(f"{watch.name}[{text_of(key)}]", self.steps)
            self._read(watch.fields[key], part, 0)
        if base is tuple or base is frozenset:
            watch.copy = self.copier.copy(value, [])
        elif base:
            self._read_collection(watch, value, base.__len__(value), is_new)
        elif lists_itself(kind):
            with suppress(Exception):  # a student's may be half built just now
                self._store(watch, None, tuple(value), is_new, told(value, self.items_read))
        elif slots is not None and depth:
            self._read_fields(watch, value, depth, is_new)
        elif is_new:
            watch.copy = value if kind in self.copier.atoms else Copy(kind)

    def _read_fields(self, watch: Watch, value: object, depth: int, is_new: bool) -> None:
        fields, copies = self.copier.fields(value), []
        for name, part in fields.items():
            is_head = name in watch.fields and watch.fields[name].is_linked
            if is_head or not (type(part) in self.copier.atoms or id(part) in self.copier.fixed):
                if name not in watch.fields:
                    is_theirs = is_students_class(type(value))
                    title = f"{watch.name}.{name}" if is_theirs else watch.name
                    watch.fields[name] = Watch(title, self.steps)
                inner, is_alike = watch.fields[name], type(part) is type(value)
                if (links := () if is_alike else self.copier.links(part)) or is_head:
                    inner.is_linked, inner.value = True, []
                    self._store(inner, None, links, inner.copy is None, None)
                else:
                    self._read(inner, part, 0 if is_alike else depth - 1)
                part = inner.copy
            copies.append(part)
        if is_new or not are_same(watch.copy.items, copies):
            watch.copy = Copy(type(value), tuple(copies), tuple(fields))

    def _read_collection(self, watch: Watch, value: object, size: int, is_new: bool) -> None:
        if size > MAX_GROWING and not watch.has_lost:
            before = watch.copy.size if type(watch.copy) is Copy and not is_new else None
            if before is not None and size < before:
                watch.has_lost = True
            elif size > MAX_INNER or (self.steps > watch.born + 2 and not is_new):
                if size != before:
                    watch.copy = Copy(type(value), size=size)
                return
        self._store(watch, *self.copier.contents(value), is_new, None)

    def _store(
        self,
        watch: Watch,
        keys: tuple[Any, ...] | None,
        items: tuple[Any, ...],
        is_new: bool,
        describe: Callable[[Any], Any] | None,
    ) -> None:
        raw, is_stale = keys + items if keys else items, watch.inside.has_changed(self._after)
        self.items_read += len(items) + 1
        if not (is_new or is_stale) and are_same(watch.raw, raw):
            return
        if isinstance(watch.value, set):
            items = in_order_of_arrival(items, watch.members)
        members = items if keys is None else keys
        watch.has_lost = watch.has_lost or not {*map(id, watch.members)} <= {*map(id, members)}
        if describe or not self.copier.are_fixed(items):
            items = self._copy_items(watch, items, is_stale, describe)
        elif watch.copies:
            watch.copies, watch.inside = {}, Inside([])
        watch.raw, watch.members = raw, members
        watch.copy = Copy(type(watch.value), items, keys, len(items))
        if self.report and not self._is_back:
            self.report(Held(watch, watch.copy))

    def _copy_items(
        self,
        watch: Watch,
        items: tuple[Any, ...],
        is_stale: bool,
        describe: Callable[[Any], Any] | None,
    ) -> tuple[Any, ...]:
        """An item that is as it was keeps its copy, which is how it is known again."""
        old, new = watch.copies, {}
        for item in items:
            pair = old.get(id(item))
            if pair is None or (is_stale and pair[1]):
                views: list[Collection[Any]] = []
                copy = describe(item) if describe else self.copier.copy(item, views)
                pair = (pair[0] if pair and copy.is_like(pair[0]) else copy), views
            new[id(item)] = pair
        watch.copies = new
        watch.inside = Inside([view for _, views in new.values() for view in views])
        return tuple([new[id(item)][0] for item in items])


class LineFollower:
    """Looks at the variables after each line. A ranking call has a watcher of its own."""

    def __init__(self, watcher: Watcher, aside: Watcher) -> None:
        self.watchers, self.is_aside, self.effect = (watcher, aside), False, Effect.STORES
        self.frame: FrameType | None = None

    def before_line(self, frame: FrameType, is_back: bool, is_aside: bool = False) -> None:
        if frame is not self.frame:
            self.watchers[is_aside].look(frame, is_back=is_back)
        self.frame, self.is_aside = frame, is_aside
        self.effect = effects(frame.f_code).get(frame.f_lineno, Effect.ASSIGNS)

    def after_line(self) -> dict[str, Any]:
        return self.watchers[self.is_aside].look(self.frame, self.effect) if self.frame else {}

    def of_all(self, frames: list[FrameType]) -> dict[str, Any]:
        """The variables of the innermost call of each function. Those of inner functions win."""
        innermost = {frame.f_code: frame for frame in reversed(frames)}.values()
        return {
            name: it
            for frame in innermost
            for name, it in self.watchers[0].look(frame, Effect.ASSIGNS).items()
        }


def are_same(a: Collection[object], b: Collection[object]) -> bool:
    """Whether they hold the very same objects. `==` would call a student's `__eq__`."""
    return len(a) == len(b) and all(map(is_, a, b))


def in_order_of_arrival(items: tuple[Any, ...], before: tuple[Any, ...]) -> tuple[Any, ...]:
    """A set's own order differs from run to run."""
    left = {id(item): item for item in items}
    kept = [left.pop(id(item)) for item in before if id(item) in left]
    return *kept, *sorted(left.values(), key=plain_text)


def plain_text(item: object) -> str:
    if type(item) is tuple:
        return " ".join(map(plain_text, item))
    return str(item) if type(item) in (str, int, float) else ""


@lru_cache(maxsize=256)
def lists_itself(kind: Any) -> bool:
    """Whether it is a frontier whose `__iter__` is there for the player to call."""
    return hasattr(kind, "__iter__") and (issubclass(kind, Frontier) or hasattr(kind, "why"))


def variables_of(frame: FrameType) -> Mapping[str, Any]:
    """The locals, and the data outside the function that a student's code names."""
    own, outside, code = frame.f_locals, frame.f_globals, frame.f_code
    if hidden := in_comprehensions(code).get(frame.f_lasti):
        own = {name: value for name, value in own.items() if name not in hidden}
    names = [it for it in globals_named(code) if it in outside and is_data(outside[it])]
    return {**own, **{it: outside[it] for it in names}} if names else own


def is_data(value: object) -> bool:
    return not callable(value) and type(value).__name__ != "module"


@lru_cache(maxsize=1024)
def globals_named(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code) if is_students(code.co_filename) else iter(())
    return list({it.argval: None for it in steps if it.opname.endswith("_GLOBAL")})


@lru_cache(maxsize=1024)
def effects(code: CodeType) -> dict[int | None, Effect]:
    """By line."""
    found: dict[int | None, Effect] = {}
    for step in dis.get_instructions(code):
        name, line = step.opname, step.positions.lineno if step.positions else None
        if name.startswith(("STORE", "DELETE")) and name.endswith(("ATTR", "SUBSCR", "SLICE")):
            found[line] = Effect.STORES
        elif name.startswith(("CALL", "FOR_ITER")) or (name == "BINARY_OP" and "=" in step.argrepr):
            found.setdefault(line, Effect.CALLS)
    return found
