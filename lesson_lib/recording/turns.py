"""What can be told only by looking at a whole trace: where its turns lie, and whom it linked."""

from itertools import pairwise

from ..problems.problem import State
from .entries import Changed
from .trace import Expanded, Restarted, Tested, Trace
from .tracer import Line


def turn_ends(trace: Trace) -> tuple[set[int], set[int]]:
    """The events that open a turn, and those before which one is complete.

    An expansion opens a turn. Under a limit, so does a state that is tested and left alone.
    The turn lasts until the function has added the children and reaches for the next state.
    """
    events = trace.events
    starts = [i for i, event in enumerate(events) if isinstance(event, Expanded)]
    limited = any(isinstance(event, Restarted) for event in events)
    if limited:
        asked = [(i, it) for i, it in enumerate(events) if isinstance(it, Tested | Expanded)]
        for (i, it), (_, after) in pairwise([*asked, (0, Tested(None, False))]):
            expanded = isinstance(after, Expanded) and after.state == it.state
            if isinstance(it, Tested) and not it.is_goal and not expanded:
                starts.append(i)
        starts.sort()

    ends, gone = set(), list[State]()
    for first, last in pairwise([-1, *starts, len(events)]):
        opener, end = events[first] if first >= 0 else None, last
        # Some functions remove a state only after they expand it. Others skip a second copy.
        late = isinstance(opener, Expanded) and not limited and opener.state not in gone
        changes = (it for it in events[first + 1 : last] if isinstance(it, Changed))
        gone = [entry.state for change in list(changes)[-1:] for entry in change.removed]
        for i in range(last - 1, first, -1):
            event = events[i]
            if isinstance(event, Restarted):
                end = i
            elif isinstance(event, Changed):
                anew = limited and any(it.state == trace.problem.initial for it in event.added)
                if event.added and not (anew and opener):
                    break
                removed = [entry.state for entry in event.removed]
                if late and isinstance(opener, Expanded) and removed == [opener.state]:
                    continue
                end = line_of_event(trace, i, first)
        ends.add(end)
    return set(starts), ends


def line_of_event(trace: Trace, index: int, floor: int) -> int:
    """Where the line that caused the event begins, if that is after the event `floor`."""
    lines = (i for i in range(index, floor, -1) if isinstance(trace.events[i], Line))
    return next(lines, index)


def linking_rule(trace: Trace) -> str:
    """Which discoverer of a state the function kept as its parent, judged by the path it gave.

    BFS keeps the 'first', UCS and A* the 'cheapest', DFS the 'latest'.
    """
    path = trace.result.path if trace.result else None
    expansions = [event for event in trace.events if isinstance(event, Expanded)]
    for rule in ("first", "cheapest", "latest") if path else ():
        g: dict[State, float] = {trace.problem.initial: 0}
        parents, closed = {}, set()
        for state, moves in expansions:
            closed.add(state)
            for _, child, cost in moves:
                cost += g.get(state, 0)
                cheaper = rule == "cheapest" and cost < g.get(child, 0)
                if child not in g or cheaper or (rule == "latest" and child not in closed):
                    g[child], parents[child] = cost, state
        if all(parents.get(child) == state for state, child in pairwise(path or ())):
            return rule
    return "first"
