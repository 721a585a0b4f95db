"""What a function's own data says of a state as it asks about it: the way there, and numbers."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeAlias

from ..algorithms.node import Node
from ..problems.problem import Move, State
from .copies import Copier
from .variables import variables_of

Way: TypeAlias = tuple[State, ...]
Source: TypeAlias = CodeType | tuple[Any, ...]  # the calls of a function; or a variable in one


class Clues(NamedTuple):
    """What was read at one goal test or expansion."""

    variables: dict[str, Any]  # copies
    ways: dict[Source, set[Way]]
    numbers: dict[Source, float]  # in variables, and in tables under this state
    adopted: list[tuple[Source, State]]  # a table gave them the last expanded state for a parent
    calls: list[CodeType]  # those under way that had asked nothing yet


class States:
    """Every state that the problem has handed out, or was asked about."""

    def __init__(self, initial: State) -> None:
        self.all, self.kinds = {initial}, {type(initial)}

    def __contains__(self, item: object) -> bool:
        """A state's `__eq__` may expect its own kind, and anything else may be unhashable."""
        try:
            return (type(item) in self.kinds or type(item) is tuple) and item in self.all
        except Exception:
            return False


class Ancestors:
    """The states above a Node. Its root has no parent, so a state under itself is a real loop."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def __iter__(self) -> Iterator[State]:
        node = self.node
        while type(node.parent) is Node:
            node = node.parent
            yield node.state


class ClueReader:
    """A way counts only if it leads from a root by moves that were seen."""

    def __init__(self, copier: Copier, states: States, roots: set[State]) -> None:
        self.copier, self.states, self.roots = copier, states, roots
        self.belied: set[Source] = set()  # it once held something else at an expansion
        self.lists: set[Source] = set()
        self._parents: dict[State, set[State]] = {}
        self._last: State = None
        self._met_again: list[State] = []  # among the children of that state
        self._expanded_in: dict[FrameType, Way] = {}  # for each call, its latest state if any

    def note(self, state: State, moves: Iterable[Move]) -> None:
        """The state was expanded."""
        self._last = state
        self._met_again = [child for _, child, _ in moves if child in self._parents]
        for _, child, _ in moves:
            self._parents.setdefault(child, set()).add(state)

    def read(
        self, frames: list[FrameType], state: State, expands: bool, variables: dict[str, Any]
    ) -> Clues:
        """The frames come innermost first. Without `variables`, moves are no longer noted."""
        clues, calls = Clues(variables, {}, {}, [], []), dict[CodeType, list[FrameType]]()
        if expands and state not in self._parents:
            self.roots.add(state)
        for frame in frames:
            calls.setdefault(frame.f_code, []).append(frame)
        before = self._expanded_in
        self._expanded_in = {frame: before.get(frame, ()) for frame in frames}
        readings: list[tuple[Source, list[Iterable[Any]]]] = []
        for code, (inner, *outer) in calls.items():
            clues.calls.extend([code] * (inner not in before))
            if expands:
                self._expanded_in[inner] = (state,)
            readings.append((code, [chain(*(before.get(it, ()) for it in outer))]))
            for source, value in self._values(inner):
                if type(value) is int or isinstance(value, float):
                    clues.numbers[source] = value
                elif self.copier.shape(type(value)) != (None, None):
                    readings.append((source, self._read_value(source, value, state, clues)))
        for source, trails in readings:
            if trails and source not in self.belied:
                if ways := {way for trail in trails if (way := self._way(state, trail))}:
                    clues.ways[source] = ways
                elif expands and variables:
                    self.belied.add(source)
        return clues

    def _values(self, frame: FrameType) -> Iterator[tuple[Source, Any]]:
        for name, value in variables_of(frame).items():
            yield (frame.f_code, name), value
            if type(value) in self.copier.atoms:
                continue
            parts = self.copier.fields(value)
            if type(value) in (dict, tuple) and value not in self.states:  # it may be an entry
                small = self._parts(value)
                parts = (
                    parts
                    if type(value) is dict and any(it in self.states for it in small)
                    else parts or small
                )
            for field, part in parts.items():
                yield (frame.f_code, name, field), part

    def _read_value(
        self, source: Source, value: Any, state: State, clues: Clues
    ) -> list[Iterable[Any]]:
        held = dict.get(value, state) if isinstance(value, dict) else value
        if isinstance(held, int | float) and not isinstance(held, bool):
            clues.numbers[source] = held
        elif held is not value and isinstance(held, tuple | dict) and held not in self.states:
            numbers = (it for it in self._parts(held).items() if type(it[1]) in (int, float))
            clues.numbers.update(((source, i), it) for i, it in numbers)
        if source in self.belied or isinstance(value, set):
            return []
        if isinstance(value, list | tuple | deque):
            self.lists.add(source)
        for child in self._met_again if isinstance(value, dict) else ():
            parents = (next(iter(trail), self) for trail in self._trails(value, child))
            if any(self._is(parent, self._last) for parent in parents):
                clues.adopted.append((source, child))
        return self._trails(value, state)

    def _trails(self, value: Any, state: State) -> list[Iterable[Any]]:
        """Each way to read the value as the states before this one, latest first."""
        if isinstance(value, dict) and dict.__contains__(value, state):
            held = dict.get(value, state)
            places = [None] if held in self.states else [None, *list(self._parts(held))[:4]]
            linked = [] if isinstance(held, dict) else self._trails(held, state)
            return [*linked, *(self._through(value, state, place) for place in places)]
        if isinstance(value, list | tuple | deque) and value not in self.states:
            items = self.copier.contents(value)[1]
            if items and isinstance(items[0], tuple | list) and items[0] not in self.states:
                items = tuple(self._parts(it).get(0, it) for it in items)  # (state, move) pairs
            ends_there = bool(items) and self._is(items[-1], state)
            is_junk = len(items) > 1 and items[0] is items[1]
            return [iter([None] if is_junk else reversed(items[: len(items) - ends_there]))]
        if type(value) is Node:
            return [Ancestors(value)] * self._is(value.state, state)
        parts = self._parts(value)
        names = [name for name, part in parts.items() if self._is(part, state)]
        links = [name for name, part in parts.items() if part is None or type(part) is type(value)]
        return [self._along(value, name, link) for name in names for link in links]

    def _through(self, table: dict[Any, Any], state: State, place: object) -> Iterator[Any]:
        while dict.__contains__(table, state):
            held = dict.get(table, state)
            state = held if place is None else self._parts(held).get(place)
            yield state

    def _along(self, node: object, name: str, link: str) -> Iterator[Any]:
        parts = self._parts(node)
        while parts := self._parts(parts.get(link)):
            yield parts.get(name)

    def _parts(self, value: Any) -> dict[Any, Any]:
        if isinstance(value, SIZED) and len(value) > 8:
            return {}
        keys, items = self.copier.contents(value)
        return dict(zip(keys or range(len(items)), items, strict=True))

    def _is(self, item: object, state: State) -> bool:
        return item is state or (item in self.states and item == state)

    def _way(self, state: State, trail: Iterable[Any]) -> Way:
        way = [state]
        for parent in trail:
            may_end = type(trail) is not Ancestors and way[-1] in self.roots
            if parent not in self.states or (may_end and parent == way[-1]):
                break  # a root's parent may be None, -1 or itself
            if parent not in self._parents.get(way[-1], ()) or len(way) > MAX_WAY:
                return ()
            way.append(parent)
        return tuple(reversed(way)) if way[-1] in self.roots else ()


SIZED = dict, list, tuple, deque, set, frozenset
MAX_WAY = 3_000  # more steps than the recorded lines can hold, so the parents go round in a circle
