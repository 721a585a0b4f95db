"""Tells by what they do which variables are the current state, the population and T."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile
from typing import Any, NamedTuple, TypeAlias, cast

from ..problems.problem import State
from ..recording.clues import Source

Variables: TypeAlias = dict[Any, Any]  # by their sources
Site: TypeAlias = tuple[int, ...]  # how far each running function has got
MOVES = ("look", "propose", "move")  # the kinds of note that ask for moves from a state


class Note(NamedTuple):
    """A call of the landscape, or a line, with the variables as they were."""

    kind: str
    state: State  # that it asks about, or that was drawn
    answer: Any
    variables: Variables
    site: Site = ()


@dataclass
class Roles:
    """Each is None if no variable was seen to play it."""

    current: Source | None = None
    population: Source | None = None
    place: Any = None  # where in a member its state stands, if the member is more than that
    T: Source | None = None
    looks_ahead: bool = False  # whether it asks for moves from states other than the current
    proposes_at: Site | None = None  # where it evaluates moves of its own, if one at a time


def key_of(state: State) -> Any:
    """What tells states apart, even lists that are changed in place."""
    key = tuple(state) if type(state) is list else state
    try:
        hash(key)
    except TypeError:
        return repr(state)
    return key


def is_same(a: object, b: object) -> bool:
    """A state's `__eq__` may expect its own kind."""
    if a is b:
        return True
    a, b = key_of(a), key_of(b)
    return (type(a) is type(b) or (is_number(a) and is_number(b))) and bool(a == b)


def history(notes: Sequence[Note], source: Source) -> list[tuple[int, Any]]:
    """Each value that the variable took, and at which note."""
    values: list[tuple[int, Any]] = []
    for i, note in enumerate(notes):
        if source in note.variables and not (
            values and is_same(values[-1][1], note.variables[source])
        ):
            values.append((i, note.variables[source]))
    return values


def roles_in(notes: Sequence[Note], returned: Sequence[State]) -> Roles:
    """All but T. `returned` holds the function's answer, if it has given one."""
    asks = [note for note in notes if note.kind in MOVES]
    presence = Counter(chain(*(it.variables for it in notes if it.kind != "line")))
    roles = Roles(by_moves(notes, asks, returned, presence) if asks else by_values(notes, returned))
    if asks and roles.current:
        held = [it for it in asks if roles.current in it.variables]
        roles.looks_ahead = not all(is_same(it.variables[roles.current], it.state) for it in held)
    roles.population, roles.place = population_in(notes, presence, roles.current)
    if roles.current and not asks:
        others = (it for it in notes if it.kind == "value" and roles.current in it.variables)
        new = (it for it in others if not is_same(it.variables[roles.current], it.state))
        roles.proposes_at = next((it.site for it in new), None)
    return roles


def by_moves(
    notes: Sequence[Note], asks: list[Note], returned: Sequence[State], presence: Counter[Source]
) -> Source | None:
    """The variable that moves are asked for from, and that holds little else."""
    stood = {key_of(it.state) for it in asks} | set(map(key_of, returned))
    first = [source for source, it in asks[0].variables.items() if is_same(it, asks[0].state)]
    histories = {source: history(notes, source) for source in first}

    def doubt(source: Source) -> tuple[float, ...]:
        is_a_helpers = presence[source] < max(presence[it] for it in first) / 2
        hits = sum(is_same(it.variables.get(source, it), it.state) for it in asks)
        held = histories[source]
        strays = sum(key_of(it) not in stood for _, it in held[: None if returned else -1])
        return is_a_helpers, -hits, strays > 1, -len(held), strays, sum(i for i, _ in held[1:])

    moving = (it for it in first if len(histories[it]) > 1 or len(stood) == 1)
    found = sorted(moving, key=doubt)
    if asks[0].kind == "move":  # a gradient may be taken ahead of where the descent stands
        found.sort(key=lambda it: not any(is_same(histories[it][-1][1], end) for end in returned))
    return next(iter(found), None)


def by_values(notes: Sequence[Note], returned: Sequence[State]) -> Source | None:
    """For a function that makes its own moves: a variable that takes states once they are weighed.

    The best so far is such a one too, but never falls. The best of one round changes more often.
    """
    weighings = [(i, it) for i, it in enumerate(notes) if it.kind == "value"]
    novel = {key_of(it.state): it for _, it in reversed(weighings)}
    values = {key: it.answer for key, it in novel.items()}
    first = weighings[0][0] if weighings else len(notes)
    doubts: dict[Source, tuple[int, ...]] = {}
    for source in dict.fromkeys(source for note in notes for source in note.variables):
        held = history(notes, source)
        keys = [key_of(it) for _, it in held]
        is_answer = not values and any(is_same(held[-1][1], it) for it in returned)
        is_weighed = all(it in values for it in keys[1:-1]) and not values.keys().isdisjoint(keys)
        is_early = held[0][0] <= first or is_same(held[0][1], notes[first].state)
        # One that holds each new state before it is weighed is a candidate, if it has a rival.
        asked = (it for key, it in novel.items() if key != keys[0])
        ahead = [is_same(it.variables.get(source, it), it.state) for it in asked]
        is_undone = all(ahead) and any(a == b for a, b in zip(keys, keys[2:], strict=False))
        if is_early and (is_weighed or is_answer) and not (ahead and is_undone):
            falls = any(b < a for a, b in pairwise(values[it] for it in keys if it in values))
            doubts[source] = len(held) == 1, 2 * sum(ahead) >= len(ahead), not falls, len(held)
    return min(doubts, key=doubts.__getitem__, default=None)


def population_in(
    notes: Sequence[Note], presence: Counter[Source], current: Source | None
) -> tuple[Source | None, Any]:
    """The list that holds the first states together, and goes on to hold others."""
    opening = list(takewhile(lambda it: it.kind not in (*MOVES, "cross"), notes))
    drawn = [key_of(it.state) for it in opening if it.kind == "draw"]
    weighed = list(dict.fromkeys(key_of(it.state) for it in opening if it.kind == "value"))
    asked = list(dict.fromkeys(key_of(it.state) for it in notes if it.kind == "look"))[:2]
    founders = next((it[:4] for it in (drawn, weighed, asked) if len(it) > 1), [])
    crosses, since = any(it.kind == "cross" for it in notes), len(notes)
    made = next((i for i, it in enumerate(notes) if it.kind != "line"), 0)
    if (
        current and not crosses and founders != asked
    ):  # a climber's list of neighbours comes after its state
        since = history(notes, current)[0][0]
    for source, _ in presence.most_common() if len(founders) > 1 else ():
        lists = [it for note in notes if type(it := note.variables.get(source)) is list]
        early = [it.variables.get(source) for it in notes[made : min(len(opening) + 1, since)]]
        for members in (it for it in early if type(it) is list and len(it) > 1):
            for place in (None, *parts(members[0])):
                keys = list(map(key_of, states_of(members, place)))
                if set(keys).issuperset(founders):
                    stays = list(map(key_of, states_of(lists[-1], place)))[:2] == keys[:2]
                    if crosses or not (stays and len(opening) < len(notes)):
                        return source, place
    return None, None


def parts(member: object) -> dict[Any, Any]:
    if isinstance(member, tuple | list):
        return dict(enumerate(member[:3]))
    return member if isinstance(member, dict) else getattr(member, "__dict__", {})


def states_of(members: Iterable[Any], place: object) -> list[State]:
    return list(members) if place is None else [parts(it).get(place) for it in members]


def temperature_in(
    notes: Sequence[Note], gambles: Sequence[tuple[float, float, Variables]]
) -> Source | None:
    """The T for which each probability was e^(Δ/T); or else the one number that only cools.

    `gambles` has Δ, the probability and the variables, for some worse moves.
    """
    weighings = [it for it in notes if it.kind == "value"]
    presence = Counter(
        s for it in weighings for s, value in it.variables.items() if is_number(value)
    )
    telling = [it for it in gambles if 1e-200 < it[1] < 1]
    for source in sorted(telling[0][2], key=lambda it: -presence[it]) if telling else ():
        heats: list[Any] = [(delta / math.log(p), held.get(source)) for delta, p, held in telling]
        if all(is_number(T) and math.isclose(T, used, rel_tol=1e-6) for used, T in heats):
            return cast(Source, source)
    taken = {abs(it) for note in weighings for it in (note.answer, note.state) if is_number(it)}
    cooling: dict[tuple[float, ...], Source] = {}
    for source, _ in presence.most_common():
        values = [it for _, it in history(weighings, source)]
        if all(map(is_number, values)) and float in map(type, values) and len(values) > 1:
            falls = sum(b < a for a, b in pairwise(values))
            if falls >= 0.95 * (len(values) - 1) and not taken.issuperset(map(abs, values)):
                cooling.setdefault((values[len(values) // 2],), source)
    return next(iter(cooling.values())) if len(cooling) == 1 else None


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
