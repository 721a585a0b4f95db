"""Reads a function's `frontier`, whatever it is made of, and finds the state in each entry."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ..algorithms.frontiers import LowestF, LowestH, PriorityQueue
from ..problems.given import name_in
from ..problems.problem import Problem, State
from ..words import number, shortened

Place: TypeAlias = tuple[int | str, ...]  # the indices that lead into an entry, to a state
UNKNOWN = object()  # the state of an entry that holds none; None could be a real one


class Rank(NamedTuple):
    """How a node stood in a `Frontier` that explains itself. Nothing is asked of h for this."""

    kind: type
    reason_by: object  # the function that gave its `why`
    joined: int  # at which look
    g: float
    key: tuple[Any, ...]  # in a PriorityQueue's heap: the priority, the tie-breaker, the arrival
    h: float | None  # if the key shows it
    weight: float | None  # of h, in a LowestF
    numbers: dict[str, float]  # if the frontier has a `numbers` that names some


@dataclass(eq=False)
class Entry:
    """One item of a frontier. `why` and `formula` are known only if the frontier tells them."""

    text: str
    places: dict[Place, State]  # each state that stands in it
    first_number: float | None = None  # if it is a tuple or a list that begins with one
    state: State = UNKNOWN
    numbers: dict[str, float] = field(default_factory=dict)
    formula: str = ""
    why: str = ""
    rank: Rank | None = None

    @property
    def is_bare(self) -> bool:
        """Whether it is nothing but a state, and so cannot show the way there."""
        return () in self.places

    @property
    def priority(self) -> float | None:
        """The number that decides its turn, if there is one."""
        return next(reversed(self.numbers.values()), None)


class Changed(NamedTuple):
    """The frontier changed: `entries` now stand in the place of its slice `span`."""

    span: slice
    entries: list[Entry]
    added: list[Entry]
    removed: list[Entry]


class FrontierReader:
    """Compares the frontier with how it stood at the last look."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known = {problem.initial}  # every state that the problem has handed out
        self.items_read = 0
        self._keys: list[object] = []
        self._entries: list[Entry] = []
        self._items: list[Any] = []  # kept alive, so that no other object gets one of their ids

    def read(self, frontier: Any) -> Changed | None:
        """What has changed, if anything. Raises TypeError if it is no kind of collection."""
        items = items_of(frontier)
        self.items_read += len(items)
        pairs = isinstance(frontier, dict)  # its items are made anew at each look
        keys: list[object] = [tuple(map(id, it)) for it in items] if pairs else [*map(id, items)]
        if keys == self._keys:
            return None
        head = common_length(keys, self._keys)
        tail = common_length(keys[head:][::-1], self._keys[head:][::-1])
        span = slice(head, len(self._keys) - tail)
        before: dict[object, list[Entry]] = {}
        for key, entry in zip(self._keys[span], self._entries[span], strict=True):
            before.setdefault(key, []).append(entry)
        entries, added, heap = [], [], frontier.heap if isinstance(frontier, PriorityQueue) else ()
        sort_keys = {id(entry[-1]): entry[:-1] for entry in heap}
        for i in range(head, len(keys) - tail):
            if before.get(keys[i]):
                entry = before[keys[i]].pop(0)
            else:
                entry = self._entry(items[i], frontier, sort_keys.get(id(items[i]), ()))
                added.append(entry)
            entries.append(entry)
        self._keys, self._items, self._entries[span] = keys, items, entries
        return Changed(span, entries, added, [gone for same in before.values() for gone in same])

    def _entry(self, item: Any, frontier: Any, key: tuple[Any, ...]) -> Entry:
        entry = Entry(shortened(self._as_stored(item), 60), dict(self._states_in(item, ())))
        if isinstance(item, tuple | list) and item and isinstance(item[0], int | float):
            entry.first_number = item[0]
        if hasattr(frontier, "why") and hasattr(frontier, "__iter__"):
            entry.text, entry.why = name_in(self.problem, item.state), frontier.why(item)
            entry.rank = rank_of(item, frontier, key, self.items_read)
        return entry

    def _is_state(self, item: Any) -> bool:
        try:
            return item in self.known
        except TypeError:
            return False

    def _states_in(self, item: Any, place: Place) -> Iterator[tuple[Place, State]]:
        if self._is_state(item):
            yield place, item
        elif len(place) < 3:
            for index, part in parts_of(item):
                yield from self._states_in(part, (*place, index))

    def _as_stored(self, item: Any, depth: int = 0) -> str:
        if self._is_state(item):
            return name_in(self.problem, item)
        if isinstance(item, tuple | list) and depth < 3:
            shown = item if len(item) <= 5 else item[-3:]  # of a long path, the end matters
            parts = ", ".join(self._as_stored(it, depth + 1) for it in shown)
            parts = parts if shown is item else f"…, {parts}"
            return f"[{parts}]" if isinstance(item, list) else f"({parts})"
        if hasattr(item, "state") and depth < 3:
            return f"{type(item).__name__}({self._as_stored(item.state, depth + 1)})"
        if repr(item) == object.__repr__(item):
            return type(item).__name__
        return number(item) if isinstance(item, float) else repr(item)


def rank_of(node: Any, frontier: Any, key: tuple[Any, ...], joined: int) -> Rank:
    weight, h = frontier.weight if isinstance(frontier, LowestF) else None, None
    made_by = getattr(frontier.priority, "__func__", None) if key else None
    if made_by is LowestH.priority:
        h = key[0]
    elif made_by is LowestF.priority and weight:
        h = key[1] if weight == 1 else key[1] / weight
    numbers = frontier.numbers(node) if hasattr(frontier, "numbers") else {}
    reason_by = getattr(frontier.why, "__func__", None)
    return Rank(type(frontier), reason_by, joined, node.g, key, h, weight, numbers)


def parts_of(item: Any) -> Iterable[tuple[int | str, Any]]:
    """Where in an entry a state might stand, and what does stand there."""
    if hasattr(item, "state"):
        return [("state", item.state)]
    if isinstance(item, tuple | list | deque) and item:
        return [(-1, item[-1]), *(enumerate(item) if len(item) <= 6 else ())]
    return (item if isinstance(item, dict) else getattr(item, "__dict__", {})).items()


def items_of(frontier: Any) -> list[Any]:
    """The items, without using any up. A class that cannot list them keeps them in a list."""
    if isinstance(frontier, dict):
        return list(frontier.items())
    if isinstance(frontier, set | frozenset):
        return sorted(frontier, key=repr)  # a set has no order, and its hash order varies
    if isinstance(frontier, Iterable) and not isinstance(frontier, Iterator):
        return list(frontier)
    for value in vars(frontier).values():
        if isinstance(value, list | deque):
            return list(value)
    raise TypeError("not a collection")


def common_length(a: list[object], b: list[object]) -> int:
    """For how many items two lists begin alike."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((i for i, (x, y) in pairs if x != y), min(len(a), len(b)))
