"""The words for a moment of a run: what happened and, where we can know it, why."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ..algorithms.meter import GO_FURTHER, Result
from ..problems.problem import State
from ..words import counted, listed, number, sentences, shortened
from .events import Expanded, Restarted, Seen, Tested
from .frontier_reader import Changed, Entry
from .tracer import limit_reached
from .tree import Pause, Spot, Tally, Tree, Turn

Label: TypeAlias = Callable[[State], str]

SKIPPED = {
    "closed": ("is closed already, and is skipped", "are closed already, and are skipped"),
    "over the limit": ("is cut off: its f is over the limit", "are cut off: f is over the limit"),
    "unknown": ("is skipped", "are skipped"),
}


def names(label: Label, spots: Iterable[Spot]) -> str:
    return listed([label(spot.state) for spot in spots])


def is_next(name: str, entry: Entry | None) -> str:
    """'Rimnicu is next: f = 220 + 193 = 413 is the smallest.'"""
    if entry and entry.why:
        return f"{name} is next: {entry.why}."
    if entry and entry.numbers:
        return f"{name} is next, from the entry {entry.text}."
    return f"{name} is next."


def skipping(label: Label, turn: Turn) -> str:
    """What came out of the frontier and was not expanded and, where we can see it, why."""
    said = []
    for excuse, (one, several) in SKIPPED.items() if turn.skipped else ():
        spots = list({it.state: it for it, why in turn.skipped if why == excuse}.values())
        if spots:
            said.append(f"{names(label, spots)} {one if len(spots) == 1 else several}.")
    return sentences(*said)


def turn_sentence(seen: Seen, turn: Turn) -> str:
    """What one whole turn did."""
    label, limit = seen.label, number(turn.limit or 0)
    if turn.spot is None:
        return f"The search starts at {label(seen.problem.initial)}. Nothing is expanded yet."
    name = label(turn.spot.state)
    opening = is_next(name, turn.entry)
    if turn.restarted:
        opening = f"Forget everything, raise the limit to {limit}, and start again at {name}."
    opening = sentences(skipping(label, turn), opening)
    if not turn.expanded:
        reason = f" lies at the limit, {limit}, so it" if turn.spot.depth == turn.limit else ""
        return f"{opening} It is no goal. It{reason} is not expanded."
    effects = [f"adds {names(label, turn.added)}"] if turn.added else []
    for old, new, cheaper in turn.rerouted[:2]:
        name = label(new.state)
        if cheaper:
            effects.append(f"finds a cheaper way to {name} ({number(new.g)}, not {number(old.g)})")
        else:
            effects.append(f"meets {name} again and takes this way to it")
    if turn.dropped:
        effects.append(f"pushes {names(label, turn.dropped)} out of the frontier")
    nothing = "adds nothing new" if turn.spot.moves else "adds nothing: it has no successors"
    return f"{opening} Expanding it {'; it '.join(effects) or nothing}."


def line_sentence(label: Label, pause: Pause) -> str:
    """What the marked line did, or else the line itself."""
    said = []
    for event in pause.news:
        if isinstance(event, Tested):
            said.append(f"{label(event.state)} is {'a' if event.is_goal else 'not a'} goal.")
        elif isinstance(event, Expanded):
            children = listed([label(child) for _, child, _ in event.moves]) or "nothing"
            said.append(f"{label(event.state)} is expanded: it leads to {children}.")
        elif isinstance(event, Restarted):
            said.append(f"A pass begins, with the limit at {number(event.limit)}.")
        elif isinstance(event, Changed):
            said.append(change_sentence(event))
    told = " ".join(said[:3]) or shortened(pause.line.text, 100)
    return f"Line {pause.line.number}: {told}"


def change_sentence(change: Changed) -> str:
    """What went into the frontier, and what came out."""
    lost_its_first = change.span == slice(0, 1) and not change.entries
    if lost_its_first and change.removed[0].why:
        return f"{change.removed[0].text} leaves the frontier: {change.removed[0].why}."
    moves = [
        f"{verb} {listed([entry.text for entry in entries], most=3)}"
        for verb, entries in (("gives up", change.removed), ("takes in", change.added))
        if entries
    ]
    return f"The frontier {' and '.join(moves) or 'is put in a new order'}."


def end_sentence(tree: Tree, turn: Turn) -> str:
    """How the run ended."""
    result, error = tree.seen.result, tree.seen.error
    if error and error.stopped:
        where = f"It was on line {error.line.number}." if error.line else ""
        return sentences(error.message, repetition(tree.tally), where)
    if error or result is None:
        return str(error)
    if result.steps is None or result.cost is None:
        return unsolved_sentence(tree, result)
    goal = tree.name(tree.solution[-1])
    found = f"{goal} is a goal."
    if turn.entry and turn.entry.why:
        found = f"{is_next(goal, turn.entry)} It is a goal."
    size = f"The path has {counted(result.steps, 'step')} and costs {number(result.cost)}."
    return sentences(skipping(tree.seen.label, turn), found, size)


def repetition(tally: Tally) -> str:
    """Says so, if a search in passes spent most of its work on states that it had met before."""
    if not 0 < 2 * len(tally.visits) < tally.expanded:
        return ""
    different = counted(len(tally.visits), "different state")
    return f"It met only {different}, but reached them by path after path."


def unsolved_sentence(tree: Tree, result: Result) -> str:
    """Why there is no path."""
    if result.status == "limit reached":
        stopped = limit_reached(result.expanded, "expansion")
        return sentences(stopped, repetition(tree.tally), GO_FURTHER)
    if result.status == "cutoff":
        return "Cutoff: no goal was found, but part of the space was left out. One may lie there."
    if tree.seen.returned is not None:
        return "No solution: every state that can be reached was expanded, and none is a goal."
    if not tree.tally.expanded:
        return "The function returned None without expanding a state of the problem it was given."
    left = f", with {counted(len(tree.waiting), 'state')} not expanded" if tree.waiting else ""
    return f"The function returned None: it found no solution{left}."


def counts(tree: Tree) -> str:
    """The running totals."""
    tally = tree.tally
    totals = f"expanded {tally.expanded:,} · generated {tally.generated:,}"
    if tally.limit is None:
        return f"{totals} · in the frontier {tree.frontier_size:,}"
    latest = ", ".join(f"{visits:,}" for visits in tally.passes[-4:])
    passes = latest if len(tally.passes) <= 4 else f"…, {latest}"
    return f"limit {number(tally.limit)} · visits per pass {passes} · {totals}"


def frontier_heading(tree: Tree) -> str:
    """Says what the order of the listed frontier means."""
    if tree.container.entries is None:
        return "Discovered, not yet expanded"
    return f"Frontier, {tree.container.order}" if tree.container.entries else "Frontier"


def numbers_of(tree: Tree, entry: Entry | None, spot: Spot | None) -> str:
    """g, h and f, where they matter."""
    if entry and entry.why:
        return entry.formula
    if spot and spot.state in tree.seen.estimates:
        return f"g = {number(spot.g)}, h = {number(tree.seen.estimates[spot.state])}"
    return ""
