"""What a function was seen to keep: a bound, the costs of its ways, a closed set."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf, isclose

from ...algorithms.space import cheapest
from ...problems.problem import State
from ..clues import Source
from ..copies import Copy, parts_of
from ..events import Expanded, Seen, watched
from ..tree import Measure, Spot, Tree, Turn
from ..variables import Held, Watch
from .plan import Plan


def tracked(tree: Tree, turns: Sequence[Turn]) -> str:
    """'cost' if some number always was g, or g + h; 'steps' if g was only the way's length."""
    seen, spots = tree.seen, [turn.spot for turn in turns if turn.spot]
    if any(turn.entry and turn.entry.rank for turn in turns):
        return "cost"
    for source in turns[0].numbers if turns else ():
        values = [turn.numbers.get(source, -1) for turn in turns]
        if all(
            isinstance(it.state, int) and it.state == v for it, v in zip(spots, values, strict=True)
        ):
            continue
        for h in ({}, seen.estimates):
            pairs = zip(spots, values, strict=True)
            if all(isclose(value, spot.g + h.get(spot.state, 0)) for spot, value in pairs):
                is_cost = any(it.g != it.depth for it in spots) or stores_a_cost(tree)
                return "cost" if is_cost else "steps"
    return ""


def stores_a_cost(tree: Tree) -> bool:
    """Whether an entry or a table held a state beside a g that is no number of steps."""
    seen = tree.seen
    costs = {(it.state, it.g) for it in tree.spots if it.g != it.depth}
    costs |= {(state, g + seen.estimates.get(state, 0)) for state, g in costs}
    moves = {id(move) for spot in tree.spots for move in spot.moves} if costs else set()
    for copy in (it.copy for it in watched(seen.events) if costs and isinstance(it, Held)):
        for key, item in parts_of(copy):
            parts = [item, *(part for _, part in parts_of(item) if id(item) not in moves)]
            states = [it for it in parts + [key] * bool(copy.keys) if it in seen.states]
            if any((s, n) in costs for s in states for n in parts if type(n) in (int, float)):
                return True
    return False


def bound(seen: Seen, turns: Sequence[Turn], passes: int) -> tuple[list[float], Measure]:
    """The limit of each pass, if a variable rose from pass to pass and held the search back."""
    roots = {
        turn.round: turn.numbers for turn in reversed(turns) if turn.spot and not turn.spot.parent
    }
    rising: dict[Source, list[float]] = {}
    for source in roots.get(0, ()):
        values = [roots[i][source] for i in range(passes) if source in roots.get(i, ())]
        if len(values) == len(roots) and values == sorted(set(values)):
            rising[source] = values
    measures: dict[Measure, Callable[[Spot], float]] = {
        "f": lambda spot: spot.g + seen.estimates.get(spot.state, 0),
        "depth": lambda spot: spot.depth,
        "g": lambda spot: spot.g,
    }
    if not seen.estimates:
        del measures["f"]
    for slack in (0, 1) if passes > 1 else (0,):  # a function need not ask about the last level
        for name, measure in measures.items():
            for values in sorted(rising.values()):
                if holds_back(turns, values, measure, slack if name == "depth" else 0):
                    return values, name
    for source, values in rising.items() if passes > 1 else ():
        # With an h that we cannot see, a limit on f still begins as a number of the start's.
        steady = (it for it in roots[0] if all(at.get(it) == values[0] for at in roots.values()))
        if values[0] > 0 and any(steady) and holds_back(turns, values, measures["g"], inf):
            return rising[source], ""
    return [], ""


def holds_back(
    turns: Sequence[Turn], limits: list[float], measure: Callable[[Spot], float], slack: float
) -> bool:
    """Whether the passes go right up to these limits, and expand nothing past them."""
    reached: dict[int, float] = {}
    held_back: list[bool] = []  # for each new state that was left alone, whether the limit did it
    for turn in turns:
        if turn.spot and turn.round < len(limits):
            over = measure(turn.spot) - limits[turn.round]
            if over > NOISE and (turn.expanded or len(limits) == 1):
                return False
            if over <= NOISE:
                reached[turn.round] = max(over, reached.get(turn.round, over))
            held_back += [over >= -NOISE] * (not (turn.expanded or turn.is_goal))
            held_back += [measure(it.spot) > limits[0] for it in turn.skipped if not it.was_closed]
    first = [reached.get(i) for i in range(min(2, len(limits) - 1) or 1)]
    is_tight = all(it is not None and it >= -slack - NOISE for it in first)
    return is_tight and (len(limits) > 1 or (any(held_back) and all(held_back)))


NOISE = 1e-9


def note_what_is_over(tree: Tree, turns: Sequence[Turn]) -> None:
    """Under a limit on f: each turn's children that are over it, and how the next limit follows."""
    found, h = tree.found, tree.seen.estimates
    for round, same_pass in groupby(turns, lambda turn: turn.round):
        limit, lowest, is_whole = found.limit(round), inf, True
        for turn in same_pass:
            if not (turn.expanded and turn.spot):
                continue
            if limit is None or not (turn.is_sure and turn.clues and turn.clues.variables):
                is_whole = False
                continue
            way, moves = {it.state for it in turn.spot.lineage()}, cheapest(turn.spot.moves)
            new = {it: turn.spot.g + cost for it, cost in moves.items() if it not in way}
            fs = {it: g + h[it] for it, g in new.items() if it in h}
            turn.over = {it: f for it, f in fs.items() if f > limit and not isclose(f, limit)}
            lowest = min([lowest, *turn.over.values()])
            is_whole &= len(fs) == len(new)
        if is_whole and isclose(lowest, found.limit(round + 1) or 0):
            found.least_raised.add(round + 1)


def meeting(tree: Tree) -> tuple[State, ...]:
    """A state of the solution that both ends have reached: from the last expansion, if one is."""
    path, reached = tree.seen.path, (set[State](), set[State]())
    far_ends = [it.state for it in tree.spots if it.side and it.moves and not it.parent]
    if path[-1] not in far_ends:
        return ()
    for spot in tree.spots:
        reached[bool(spot.side)].update([spot.state], cheapest(spot.moves))
    met = reached[0] & reached[1] & set(path)
    return tuple(it for it in (*cheapest(tree.last_taken.moves), *path) if it in met)[:1]


def closed_set(plan: Plan) -> tuple[bool, bool]:
    """Whether one lasting collection holds the expanded states, and whether it gives any up."""
    order, latest, losers = list[State](), dict[Watch, tuple[Copy, int]](), set[Watch]()
    for event in watched(plan.events):
        if isinstance(event, Expanded):
            order.append(event.state)
        elif isinstance(event, Held) and event.watch.values == 1:
            watch, copy = event
            if order and watch in latest and len(copy.items) < len(latest[watch][0].items):
                losers.add(watch)
            latest[watch] = copy, len(order)
    found = set()
    for watch in latest.keys() - {it.watch for it in plan.frontiers}:
        (copy, count), loses = latest[watch], watch in losers
        items = copy.keys or copy.items
        parts = (part for item in items for _, part in [(0, item), *parts_of(item)])
        held = {it for it in parts if it in plan.seen.states}
        wanted = set(order[1 : count - 1 if copy.size != watch.copy.size else -1])
        is_diary = len(held) < len(items)  # it lists a state each time that it comes up
        # One that loses states is either a path, or the closed set of a search that reopens.
        holds_them = held.intersection(order) and len(wanted - held) <= loses * len(wanted) // 2
        if holds_them and not is_diary and (plan.frontiers or not loses):
            found.add(loses)
    return bool(found), any(found)
