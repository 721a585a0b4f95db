"""The words for a moment of a replay: what happened and, where we can know it, why."""

from ..algorithms.node import GO_FURTHER, Result
from ..words import counted, listed, number, sentences, shortened
from .events import Expanded, Restarted, Tested
from .frontier_reader import Changed, Entry
from .replay import Replay, Spot
from .tracer import limit_reached

SKIPPED = {
    "closed": ("is closed already, and is skipped", "are closed already, and are skipped"),
    "over the limit": ("is cut off: its f is over the limit", "are cut off: f is over the limit"),
    "unknown": ("is skipped", "are skipped"),
}


def names(replay: Replay, spots: list[Spot]) -> str:
    return listed([replay.problem.label(spot.state) for spot in spots])


def is_next(replay: Replay, spot: Spot) -> str:
    """'Rimnicu is next: f = 220 + 193 = 413 is the smallest.'"""
    name, entry = replay.problem.label(spot.state), spot.entry
    if entry and entry.why and replay.watching:
        return f"{name} is next: {entry.why}."
    if entry and entry.numbers and not entry.why:
        return f"{name} is next, from the entry {entry.text}."
    return f"{name} is next."


def skipping(replay: Replay) -> str:
    """What came out of the frontier and was not expanded and, where we can see it, why."""
    said = []
    for excuse, (one, several) in SKIPPED.items():
        spots = list({it.state: it for it, why in replay.skipped if why == excuse}.values())
        if spots:
            said.append(f"{names(replay, spots)} {one if len(spots) == 1 else several}.")
    return sentences(*said)


def turn_sentence(replay: Replay) -> str:
    """What one whole turn did."""
    turn, limit = replay.turn, number(replay.limit or 0)
    if turn.spot is None:
        return f"The search starts at {names(replay, [replay.start])}. Nothing is expanded yet."
    opening = is_next(replay, turn.spot)
    if turn.restarted:
        start = names(replay, [turn.spot])
        opening = f"Forget everything, raise the limit to {limit}, and start again at {start}."
    opening = sentences(skipping(replay), opening)
    if not turn.expanded:
        reason = f" lies at the limit, {limit}, so it" if turn.spot.depth == replay.limit else ""
        return f"{opening} It is no goal. It{reason} is not expanded."
    effects = [f"adds {names(replay, turn.added)}"] if turn.added else []
    for old, new in turn.rerouted[:2]:
        name = names(replay, [new])
        if new.g < old.g and not (new.entry and new.entry.why and not new.entry.numbers):
            effects.append(f"finds a cheaper way to {name} ({number(new.g)}, not {number(old.g)})")
        else:
            effects.append(f"meets {name} again and takes this way to it")
    if turn.dropped:
        effects.append(f"pushes {names(replay, turn.dropped)} out of the frontier")
    nothing = "adds nothing new" if turn.spot.moves else "adds nothing: it has no successors"
    return f"{opening} Expanding it {'; it '.join(effects) or nothing}."


def line_sentence(replay: Replay) -> str:
    """What the marked line did, or else the line itself."""
    label, said = replay.problem.label, []
    for event in replay.news:
        if isinstance(event, Tested):
            said.append(f"{label(event.state)} is {'a' if event.is_goal else 'not a'} goal.")
        elif isinstance(event, Expanded):
            children = listed([label(child) for _, child, _ in event.moves]) or "nothing"
            said.append(f"{label(event.state)} is expanded: it leads to {children}.")
        elif isinstance(event, Restarted):
            said.append(f"A pass begins, with the limit at {number(event.limit)}.")
        elif isinstance(event, Changed):
            said.append(change_sentence(event))
    assert replay.line
    told = " ".join(said[:3]) or shortened(replay.line.text, 100)
    return f"Line {replay.line.number}: {told}"


def change_sentence(change: Changed) -> str:
    """What went into the frontier, and what came out."""
    if len(change.removed) == 1 and not change.added and change.removed[0].why:
        return f"{change.removed[0].text} leaves the frontier: {change.removed[0].why}."
    moves = [
        f"{verb} {listed([entry.text for entry in entries], most=3)}"
        for verb, entries in (("gives up", change.removed), ("takes in", change.added))
        if entries
    ]
    return f"The frontier {' and '.join(moves) or 'is put in a new order'}."


def end_sentence(replay: Replay) -> str:
    """How the run ended."""
    result, error = replay.trace.result, replay.trace.error
    if error and error.stopped:
        where = f"It was on line {error.line.number}." if error.line else ""
        return sentences(error.message, repetition(replay), where)
    if error or result is None:
        return str(error)
    if result.steps is None or result.cost is None:
        return unsolved_sentence(replay, result)
    goal = replay.solution[-1]
    found = f"{names(replay, [goal])} is a goal."
    if goal.entry and goal.entry.why and replay.watching:
        found = f"{is_next(replay, goal)} It is a goal."
    size = f"The path has {counted(result.steps, 'step')} and costs {number(result.cost)}."
    return sentences(skipping(replay), found, size)


def repetition(replay: Replay) -> str:
    """Says so, if a search in passes spent most of its work on states that it had met before."""
    if not 0 < 2 * len(replay.visits) < replay.expanded:
        return ""
    different = counted(len(replay.visits), "different state")
    return f"It met only {different}, but reached them by path after path."


def unsolved_sentence(replay: Replay, result: Result) -> str:
    """Why there is no path."""
    if result.status == "limit reached":
        stopped = limit_reached(result.expanded, "expansion")
        return sentences(stopped, repetition(replay), GO_FURTHER)
    if result.status == "cutoff":
        return "Cutoff: no goal was found, but part of the space was left out. One may lie there."
    if replay.trace.returned is not None:
        return "No solution: every state that can be reached was expanded, and none is a goal."
    if not replay.expanded:
        return "The function returned None without expanding a state of the problem it was given."
    left = f", with {counted(len(replay.waiting), 'state')} not expanded" if replay.waiting else ""
    return f"The function returned None: it found no solution{left}."


def counts(replay: Replay) -> str:
    """The running totals."""
    totals = f"expanded {replay.expanded:,} · generated {replay.generated:,}"
    if replay.limit is None:
        return f"{totals} · in the frontier {replay.frontier_size:,}"
    latest = ", ".join(f"{visits:,}" for visits in replay.passes[-4:])
    passes = latest if len(replay.passes) <= 4 else f"…, {latest}"
    return f"limit {number(replay.limit)} · visits per pass {passes} · {totals}"


def frontier_heading(replay: Replay) -> str:
    """Says what the order of the listed frontier means."""
    if replay.entries is None:
        return "Discovered, not yet expanded"
    return f"Frontier, {replay.listing_order}" if replay.entries else "Frontier"


def numbers_of(replay: Replay, entry: Entry | None, spot: Spot | None) -> str:
    """g, h and f, where they matter."""
    if entry and entry.why:
        return entry.formula
    if spot and spot.state in replay.trace.estimates:
        return f"g = {number(spot.g)}, h = {number(replay.trace.estimates[spot.state])}"
    return ""
