"""What can be told only by looking at a whole trace: where its turns lie, and whom it linked."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from ..problems.problem import State
from .events import Event, Expanded, Restarted, Tested, Unwatched
from .frontier_reader import Changed
from .tracer import Line

Rule: TypeAlias = Literal["first", "cheapest", "latest"]


def has_passes(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Restarted) for event in events)


def takes_one_by_one(events: Sequence[Event]) -> bool:
    """Whether an entry leaves the frontier for each expansion. One that holds a level does not."""
    last: Expanded | None = None
    for event in events:
        if isinstance(event, Unwatched) or (isinstance(event, Tested) and event.is_goal):
            break
        if isinstance(event, Changed) and event.removed:
            last = None
        elif isinstance(event, Expanded):
            if last and last.state != event.state:
                return False
            last = event
    return True


def turn_starts(events: Sequence[Event]) -> list[int]:
    """The events that open a turn: expansions and, under a limit, tests that lead to none."""
    starts = [i for i, event in enumerate(events) if isinstance(event, Expanded)]
    if has_passes(events):
        asked = [(i, it) for i, it in enumerate(events) if isinstance(it, Tested | Expanded)]
        for (i, it), (_, after) in pairwise([*asked, (0, Tested(None, False))]):
            expanded = isinstance(after, Expanded) and after.state == it.state
            if isinstance(it, Tested) and not it.is_goal and not expanded:
                starts.append(i)
    return sorted(starts)


def turn_ends(events: Sequence[Event], starts: list[int], initial: State) -> set[int]:
    """The events before which a turn is complete.

    A turn lasts until the function has added the children and reaches for the next state.
    """
    limited, ends, just_taken = has_passes(events), set(), list[State]()
    for first, last in pairwise([-1, *starts, len(events)]):
        opener = events[first] if first >= 0 else None
        # Some functions remove a state only after they expand it. That is part of its turn.
        owed = None
        if isinstance(opener, Expanded) and not limited and opener.state not in just_taken:
            owed = [opener.state]
        ends.add(end_of_turn(events, first, last, owed, [initial] if limited and opener else []))
        changes = [it for it in events[first + 1 : last] if isinstance(it, Changed)]
        just_taken = [entry.state for entry in changes[-1].removed] if changes else []
    return ends


def end_of_turn(
    events: Sequence[Event], first: int, last: int, owed: list[State] | None, anew: list[State]
) -> int:
    """Go back from the next turn's opener, over all that belongs to that turn and not to this.

    Removing the `owed` states belongs to this turn. Adding one of `anew` begins the next pass.
    """
    end = last
    for i in range(last - 1, first, -1):
        event = events[i]
        if isinstance(event, Restarted):
            end = i
        elif isinstance(event, Changed):
            if event.added and not any(entry.state in anew for entry in event.added):
                break
            if [entry.state for entry in event.removed] != owed:
                end = line_of_event(events, i, first)
    return end


def line_of_event(events: Sequence[Event], index: int, floor: int) -> int:
    """Where the line that caused the event begins, if that is after the event `floor`."""
    return next((i for i in range(index, floor, -1) if isinstance(events[i], Line)), index)


def linking_rule(events: Sequence[Event], path: list[State]) -> Rule:
    """Which discoverer of a state the function kept as its parent, judged by the path it gave.

    BFS keeps the first, UCS and A* the cheapest, DFS the latest.
    """
    if not path:
        return "first"
    expansions = [event for event in events if isinstance(event, Expanded)]
    for rule in ("first", "cheapest", "latest"):
        g: dict[State, float] = {path[0]: 0}
        parents, closed = {}, set()
        for state, moves in expansions:
            closed.add(state)
            for _, child, cost in moves:
                cost += g.get(state, 0)
                cheaper = rule == "cheapest" and cost < g.get(child, 0)
                if child not in g or cheaper or (rule == "latest" and child not in closed):
                    g[child], parents[child] = cost, state
        if all(parents.get(child) == state for state, child in pairwise(path)):
            return rule
    return "first"
