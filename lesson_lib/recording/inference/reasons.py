"""Why an entry of a `Frontier` comes next. A formula or a reason must hold for the whole run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from numbers import Real

from ...algorithms.frontiers import NOISE, LowestF, LowestG, LowestH, PriorityQueue, Queue, Stack
from ...problems.problem import State
from ...words import number
from ..entries import Changed, Entry, Rank
from ..events import Event, Expanded, Tested


def explain(events: Sequence[Event], estimates: Mapping[State, float]) -> None:
    """Give the entries their numbers and reasons; or none at all, if the run belies them."""
    changes = (event for event in events if isinstance(event, Changed))
    by_kind: dict[object, list[tuple[Entry, Rank]]] = defaultdict(list)
    for entry in (entry for change in changes for entry in change.added):
        if entry.rank:
            by_kind[entry.rank.kind, entry.rank.weight].append((entry, entry.rank))
    for ranked in by_kind.values():
        named = [named_numbers(rank, estimates.get(entry.state)) for entry, rank in ranked]
        holds = all(named)
        for (entry, rank), numbers in zip(ranked, named, strict=True):
            entry.numbers = rank.numbers or (numbers if holds else bare_priority(rank))
            entry.formula = formula(entry.numbers, None if rank.numbers else rank.weight)
            if rank.reason_by is PriorityQueue.why and entry.formula:
                entry.why = f"{entry.formula} is the smallest"
    if by_kind and not all(had_its_turn(*take) for take in takes(events)):
        for entry, _ in (pair for ranked in by_kind.values() for pair in ranked):
            entry.numbers, entry.formula, entry.why, entry.rank = {}, "", "", None


def named_numbers(rank: Rank, estimate: float | None) -> dict[str, float]:
    """g, h and f, if the priority is what its class calls it; or else nothing."""
    if not bare_priority(rank):
        return {}
    priority, h = rank.key[0], estimate if rank.h is None else rank.h
    is_g = isclose(priority, rank.g, rel_tol=NOISE)
    if issubclass(rank.kind, LowestG) and is_g:
        return {"g": priority}
    if issubclass(rank.kind, LowestH) and h is not None and isclose(priority, h, rel_tol=NOISE):
        return {"h": priority}
    if issubclass(rank.kind, LowestF) and rank.weight == 0:
        return {"g": rank.g, "f": priority} if is_g else {}
    if issubclass(rank.kind, LowestF) and h is not None and rank.weight:
        is_f = isclose(priority, rank.g + rank.weight * h, rel_tol=NOISE)
        return {"g": rank.g, "h": h, "f": priority} if is_f else {}
    return {}


def bare_priority(rank: Rank) -> dict[str, float]:
    is_number = rank.key and isinstance(rank.key[0], Real)
    return {"priority": rank.key[0]} if is_number else {}


def formula(numbers: dict[str, float], weight: float | None) -> str:
    """The last of the numbers, written out. With a weight, an f is known to be g + weight × h."""
    written = {name: number(value) for name, value in numbers.items()}
    if weight is None or "f" not in written:
        return " = ".join(written.popitem()) if written else ""
    if not weight:
        return f"f = g = {written['g']}"
    weighted = written["h"] if weight == 1 else f"{number(weight)} × {written['h']}"
    return f"f = {written['g']} + {weighted} = {written['f']}"


def takes(events: Sequence[Event]) -> Iterator[tuple[Entry, list[Entry]]]:
    """Each entry that left the frontier to be tested or expanded, and all that were in it."""
    entries: list[Entry] = []
    last = None
    for event in events:
        if isinstance(event, Changed):
            if len(event.removed) == 1 and not event.added:
                last = event.removed[0], entries.copy()
            entries[event.span] = event.entries
        elif isinstance(event, Tested | Expanded) and last:
            if last[0].state == event.state:
                yield last
            last = None


def had_its_turn(taken: Entry, entries: list[Entry]) -> bool:
    """Whether it was listed first, and the reason that it inherits from our class is true."""
    if not (rank := taken.rank):
        return True
    ranks = [entry.rank for entry in entries if entry.rank]
    if taken is not entries[0]:
        return False
    if rank.reason_by is Queue.why:
        return rank.joined == min(it.joined for it in ranks)
    if rank.reason_by is Stack.why:
        return rank.joined == max(it.joined for it in ranks)
    if rank.reason_by is PriorityQueue.why and taken.priority is not None:
        return not any(it.priority < taken.priority for it in entries if it.priority is not None)
    if rank.reason_by is PriorityQueue.why:
        return bool(rank.key) and not any(it.key < rank.key for it in ranks)
    return True
