"""The entries of a collection that may be a frontier, and how they change from copy to copy."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from inspect import unwrap
from math import isclose
from typing import Any, NamedTuple, TypeAlias

from ..algorithms.frontiers import NOISE, LowestF, LowestH, PriorityQueue
from ..algorithms.ties import Tie
from ..problems.problem import State
from .copies import Copy, parts_of

Place: TypeAlias = tuple[Any, ...]  # the indices and names that lead into an entry, to a state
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


@dataclass(slots=True, repr=False)
class Told:
    """In place of a copy: a node of a frontier that lists itself."""

    state: State
    why: str = ""
    rank: Rank | None = None

    def __repr__(self) -> str:
        return repr(self.state)


def told(frontier: Any, look: int) -> Callable[[Any], Told]:
    """What the frontier says of a node that has just joined it."""
    keys: dict[int, tuple[Any, ...]] = {}

    def describe(node: Any) -> Told:
        if not hasattr(frontier, "why"):
            return Told(node.state)
        if not keys and isinstance(frontier, PriorityQueue):
            keys.update({id(entry[-1]): entry for entry in frontier.heap})
        rank = rank_of(node, frontier, keys.get(id(node), ())[:-1], look)
        return Told(node.state, frontier.why(node), rank)

    return describe


def rank_of(node: Any, frontier: Any, key: tuple[Any, ...], joined: int) -> Rank:
    weight, h = frontier.weight if isinstance(frontier, LowestF) else None, None
    made_by = getattr(unwrap(frontier.priority), "__func__", None) if key else None
    if made_by is LowestH.priority:
        h = key[0]
    elif made_by is LowestF.priority and weight:
        weighted = key[1].own if isinstance(key[1], Tie) else key[1]
        h = weighted if weight == 1 else weighted / weight
    numbers = frontier.numbers(node) if hasattr(frontier, "numbers") else {}
    reason_by = getattr(frontier.why, "__func__", None)
    return Rank(type(frontier), reason_by, joined, node.g, key, h, weight, numbers)


@dataclass(eq=False)
class Entry:
    """One item of a frontier. `why` and `formula` are known only if the frontier tells them."""

    item: Any  # its copy; of a dictionary's, the key and the value
    places: dict[Place, State]  # each state that stands in it
    place: Place = ()  # which of them is its own
    state: State = UNKNOWN
    text: str = ""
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

    @property
    def tier(self) -> tuple[Any, ...]:
        """A priority of several parts, such as a level and an h: no one number shows it."""
        first = self.rank.key[0] if self.rank and self.rank.key else ()
        return first if isinstance(first, tuple) else ()

    def ties_with(self, other: "Entry") -> bool:
        """Whether the two have the same priority, but for rounding noise."""
        if self.tier or self.priority is None or other.priority is None:
            return bool(self.tier) and self.tier == other.tier
        return isclose(self.priority, other.priority, rel_tol=NOISE)


class Changed(NamedTuple):
    """A frontier changed: `entries` now stand in the place of its slice `span`."""

    side: int  # 1 for the second of two frontiers
    span: slice
    entries: list[Entry]
    added: list[Entry]
    removed: list[Entry]


class EntryReader:
    """Compares each copy of a collection with the one before."""

    def __init__(self, states: Container[State]) -> None:
        self.states = states
        self._ids: list[object] = []
        self._entries: list[Entry] = []

    def read(self, copy: Copy) -> Changed | None:
        """What has changed, if anything."""
        items, ids = copy.items, list[object](map(id, copy.items))
        if copy.keys is not None:
            items = tuple(zip(copy.keys, items, strict=True))
            ids = list(zip(map(id, copy.keys), ids, strict=True))
        if ids == self._ids:
            return None
        head = common_length(ids, self._ids)
        tail = common_length(ids[head:][::-1], self._ids[head:][::-1])
        span = slice(head, len(self._ids) - tail)
        before: dict[object, list[Entry]] = {}
        for key, entry in zip(self._ids[span], self._entries[span], strict=True):
            before.setdefault(key, []).append(entry)
        entries, added = [], []
        for i in range(head, len(ids) - tail):
            if not before.get(ids[i]):
                added.append(self._entry(items[i]))
            entries.append(before[ids[i]].pop(0) if before.get(ids[i]) else added[-1])
        self._ids, self._entries[span] = ids, entries
        return Changed(0, span, entries, added, [it for same in before.values() for it in same])

    def _entry(self, item: Any) -> Entry:
        if isinstance(item, Told):
            return Entry(item, {("state",): item.state}, why=item.why, rank=item.rank)
        return Entry(item, dict(self._states_in(item, ())))

    def _states_in(self, item: Any, place: Place) -> Iterator[tuple[Place, State]]:
        if item in self.states:
            yield place, item
        elif len(place) < 3 and (parts := parts_of(item)):
            if isinstance(parts[0][0], int):  # of a path, the ends matter
                parts = [(-1, parts[-1][1]), *parts[: 6 if len(parts) <= 6 else 1]]
            for index, part in parts:
                yield from self._states_in(part, (*place, index))


def common_length(a: list[object], b: list[object]) -> int:
    """For how many items two lists begin alike."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((i for i, (x, y) in pairs if x != y), min(len(a), len(b)))
