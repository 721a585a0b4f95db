"""The words for a moment of a run: what happened and, where we can know it, why."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from ..algorithms.beams import Beam
from ..algorithms.meter import Result
from ..algorithms.rules import COURSE, in_words
from ..algorithms.space import cheapest
from ..algorithms.ties import Tie
from ..problems.problem import State
from ..words import apart, counted, listed, number, sentences, shortened
from .entries import Changed, Entry
from .events import Expanded, Seen, Tested
from .tracer import limit_reached
from .tree import Findings, Pause, Reroute, Routine, Skip, Spot, Tally, Tree, Turn, Waiting

Label: TypeAlias = Callable[[State], str]

DISCOVERED, STACK = "Discovered, not yet taken up", "Call stack, outermost first"
CLOSED = "is closed already, and is skipped", "are closed already, and are skipped"
OVER = "is cut off: its f is over the limit", "are cut off: f is over the limit"
SKIPPED = "is skipped", "are skipped"


def names(label: Label, spots: Iterable[Spot]) -> str:
    return listed([label(spot.state) for spot in spots])


def is_next(name: str, turn: Turn) -> str:
    """'Rimnicu is next: f = 220 + 193 = 413 is the smallest.'"""
    entry, rival = turn.entry, turn.rival
    if entry and entry.why and rival:
        other = f"another way to {name}" if rival.state == entry.state else rival.text
        return f"{name} is next: {entry.why}. On the tie with {other}, {tie_rule(entry, rival)}."
    if entry and entry.why:
        return f"{name} is next: {entry.why}."
    if entry and entry.numbers:
        return f"{name} is next, from the entry {entry.text}."
    return f"{name} is next."


def tie_rule(taken: Entry, other: Entry) -> str:
    """What put the one before the other, as far as their places in a heap show it."""
    first, second = (entry.rank.key if entry.rank else () for entry in (taken, other))
    if not (len(first) == len(second) == 3 and first < second):
        return "the function's own tie rule decides"
    if first[0] != second[0]:
        return "of the rounded numbers the last digits decide"
    if isinstance(tie := first[1], Tie):
        if tie.rule == "alphabetical" and taken.text != other.text:
            return "alphabetical order decides"
        if tie.rule == "alphabetical" and tie.spelling is not second[1].spelling:
            return "the alphabetical order of the paths decides"
        return f"the {'later' if tie.rule == 'last in' else 'earlier'} entry goes first"
    if first[1] == second[1]:
        return "the earlier entry goes first"
    for entry, key in ((taken, first), (other, second)):
        shows_h = entry.rank and entry.rank.h is not None
        if not (shows_h or key[1] == entry.numbers.get("h")):
            return "the second part of the priority decides"
    return "the smaller h goes first"


def excuse(seen: Seen, found: Findings, skip: Skip) -> tuple[str, str]:
    """Why an entry had no turn, if we can see that: in the singular, and in the plural."""
    limit, h = found.limit(skip.round), seen.estimates.get(skip.spot.state)
    if found.measure == "f" and limit is not None and h is not None and skip.spot.g + h > limit:
        return OVER
    return CLOSED if skip.was_closed and not found.forgets else SKIPPED


def skipping(seen: Seen, found: Findings, turn: Turn) -> str:
    """What came out of the frontier, and had no turn."""
    said = []
    for words in (CLOSED, OVER, SKIPPED) if turn.skipped else ():
        spots = {it.spot.state: it.spot for it in turn.skipped if excuse(seen, found, it) is words}
        if spots:
            said.append(f"{names(seen.label, spots.values())} {words[len(spots) > 1]}.")
    return sentences(*said)


def turn_sentence(seen: Seen, found: Findings, turn: Turn) -> str:
    """What one whole turn did."""
    label, spot, limit = seen.label, turn.spot, found.limit(turn.round)
    if spot is None:
        return f"The search starts at {label(seen.problem.initial)}. Nothing is expanded yet."
    name = label(spot.state)
    said = [skipping(seen, found, turn), is_next(name, turn)]
    if turn.is_repeat:
        said[1] = f"The function asks about {name} once more."
    elif turn.restarted:
        why = " (the smallest f that was cut off)" * (turn.round in found.least_raised)
        raised = "" if limit is None else f", with the limit raised to {number(limit)}{why},"
        said[1] = f"A new pass{raised} starts again at {name}."
    elif spot.side and not spot.parent:
        said.append("The search starts from there too.")
    h = seen.estimates.get(spot.state)
    if found.measure == "f" and limit is not None and h is not None and turn.is_sure:
        f, most = apart(spot.g + h, limit)
        verdict = "within" if spot.g + h <= limit or f == most else "over"
        said.append(f"f = {number(spot.g)} + {number(h)} = {f} is {verdict} the limit, {most}.")
    if turn.is_goal:
        return sentences(*said, "It is a goal, but the function goes on.")
    if not turn.expanded:
        at_limit = found.measure == "depth" and spot.depth == limit and turn.is_sure
        reason = f" lies at the limit, {spot.depth}, so it" if at_limit else ""
        return sentences(*said, f"It is no goal. It{reason} is not expanded.")
    said.append(f"Expanding it {'; it '.join(effects(label, found, turn))}.")
    waiting = {it.state for it in turn.added if turn.by_entries}  # to be cut off when they come out
    if over := [f"{label(it)} (f = {f})" for it, f in over_limit(found, turn) if it not in waiting]:
        said.append(f"{listed(over)} {'are' if len(over) > 1 else 'is'} over the limit.")
    return sentences(*said)


def over_limit(found: Findings, turn: Turn) -> list[tuple[State, str]]:
    """The children whose f is over the limit, each with digits enough to show that."""
    limit = found.limit(turn.round) or 0
    return [(state, apart(f, limit)[0]) for state, f in (turn.over or {}).items()]


def effects(label: Label, found: Findings, turn: Turn) -> list[str]:
    """What the expansion brought."""
    if found.measure == "f" and turn.spot and turn.is_sure and not turn.by_entries:
        way = {it.state for it in turn.spot.lineage()}  # nothing else is known to be remembered
        onward = [label(it) for it in cheapest(turn.spot.moves) if it not in way]
        goals = [f"finds the goal {label(goal)}" for goal in turn.found]
        return [f"leads to {listed(onward) or 'no state off the path'}", *goals]
    added, news = list(turn.added), []
    for reroute in turn.rerouted:
        if turn.is_sure and (words := rerouting(label, found, reroute)):
            news.append(words)
        elif turn.by_entries:
            added.append(reroute.new)
    verb = "adds" if turn.by_entries else "discovers"
    said = [f"{verb} {names(label, added)}"] * bool(added) + news[:2]
    if len(news) > 2:
        said.append(f"finds {counted(len(news) - 2, 'more new way')}")
    if turn.dropped:
        said.append(f"pushes {names(label, turn.dropped)} out of the frontier")
    said += [f"finds the goal {label(goal)}" for goal in turn.found]
    nothing = "adds nothing new" if turn.by_entries else "discovers no new state"
    if turn.entry and turn.entry.rank and issubclass(turn.entry.rank.kind, Beam):
        nothing = "adds nothing that the beam keeps"
    if turn.by_entries and turn.breaks_off:
        nothing = "adds nothing before the run breaks off"
    return said or [
        nothing if turn.spot and turn.spot.moves else "adds nothing: it has no successors"
    ]


def rerouting(label: Label, found: Findings, reroute: Reroute) -> str:
    """A way is called cheaper only if the function was seen to add up costs."""
    old, new, replaces, by_rank = reroute
    name, by_cost = label(new.state), found.tracks == "cost"
    if by_cost and by_rank and new.g < old.g:
        return "finds a cheaper way to {} ({}, not {})".format(name, *apart(new.g, old.g))
    if found.tracks == "steps" and new.depth < old.depth:
        return f"finds a shorter way to {name} ({counted(new.depth, 'step')}, not {old.depth})"
    return f"meets {name} again and takes this way to it" if replaces else ""


def line_sentence(label: Label, pause: Pause) -> str:
    """What the marked line did, or else the line itself."""
    said = []
    for event in pause.news:
        if isinstance(event, Tested):
            said.append(f"{label(event.state)} is {'a' if event.is_goal else 'not a'} goal.")
        elif isinstance(event, Expanded):
            children = listed([label(child) for _, child, _ in event.moves]) or "nothing"
            said.append(f"{label(event.state)} is expanded: it leads to {children}.")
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
        for verb, entries in (("loses", change.removed), ("gains", change.added))
        if entries
    ]
    return f"The frontier {' and '.join(moves) or 'is put in a new order'}."


def end_sentence(tree: Tree, turn: Turn) -> str:
    """How the run ended."""
    result, error = tree.seen.result, tree.seen.error
    if error and error.stopped:
        where = f"It was on line {error.line.place}." if error.line else ""
        return sentences(error.message, repetition(tree.tally), where)
    if error or result is None:
        return str(error)
    if result.steps is None or result.cost is None:
        return unsolved_sentence(tree, result)
    goal = tree.name(tree.solution[-1])
    found = f"{goal} is a goal."
    if turn.meeting:
        found = f"The two searches meet at {tree.seen.label(*turn.meeting)}."
    elif turn.entry and turn.entry.why:
        found = f"{is_next(goal, turn)} It is a goal."
    size = f"The path has {counted(result.steps, 'step')}"
    if tree.found.tracks == "cost" or isinstance(tree.seen.returned, Result):
        size += f" and costs {number(result.cost)}"
    return sentences(skipping(tree.seen, tree.found, turn), found, f"{size}.")


def outcome(seen: Seen, last_words: str) -> str:
    """The ending, for a comparison. That is of results, so each path has its cost."""
    result = seen.result
    if (
        result
        and result.cost not in (None, result.steps)
        and last_words.endswith(("step.", "steps."))
    ):
        return f"{last_words[:-1]} and costs {number(result.cost or 0)}."
    return last_words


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
        return sentences(stopped, repetition(tree.tally), result.advice)
    if result.status == "cutoff":
        return "Cutoff: no goal was found, but part of the space was left out. One may lie there."
    if tree.seen.returned is not None:
        return "No solution: every state that can be reached was expanded, and none is a goal."
    if not tree.tally.expanded:
        return "The function returned None without expanding a state of the problem it was given."
    count = len(tree.copies.keys() - tree.closed.keys()) * (not tree.found.has_passes)
    left = f", with {counted(count, 'state')} not expanded" if count else ""
    return f"The function returned None: it found no solution{left}."


def counts(tree: Tree) -> str:
    """The running totals."""
    tally = tree.tally
    totals = f"expanded {tally.expanded:,} · generated {tally.generated:,}"
    limit = "" if tree.limit is None else f"limit {number(tree.limit)} · "
    if tree.found.has_passes:
        latest = ", ".join(f"{visits:,}" for visits in tally.passes[-4:])
        passes = latest if len(tally.passes) <= 4 else f"…, {latest}"
        return f"{limit}visits per pass {passes} · {totals}"
    if tree.container.entries is None:
        return f"{limit}{totals}"
    return f"{limit}{totals} · in the frontier {tree.frontier_size:,}"


def shows_stack(tree: Tree) -> bool:
    return tree.found.recurses and tree.is_sure


def on_hand(tree: Tree, backwards: bool = False) -> tuple[int, Iterator[Waiting]]:
    """How many items the frontier has, and those; of a recursion, its calls."""
    if not shows_stack(tree):
        return tree.frontier_size, tree.frontier(backwards)
    calls = tree.current.lineage() if tree.current else []
    items = (Waiting(tree.name(it), None, it) for it in calls[:: -1 if backwards else 1])
    return len(calls), items


def frontier_heading(tree: Tree, moment: Pause | Turn) -> str:
    """Names what `on_hand` lists, and says what its order means."""
    names, is_step = tree.found.frontiers, isinstance(moment, Turn) and moment.spot
    if shows_stack(tree) and tree.current and not is_step:  # calls are read only at the steps
        if isinstance(moment, Pause):
            return f"Call stack when {tree.name(tree.current)} was taken up, outermost first"
        return "Path found" if tree.solution else "Call stack one step earlier, outermost first"
    if shows_stack(tree) or tree.container.entries is None:
        return STACK if shows_stack(tree) else DISCOVERED
    title = "Frontier" if names == ["frontier"] else f"Frontier “{names[0]}”"
    if len(names) > 1:
        title = f"Frontiers “{names[0]}” and “{names[1]}”"
    return ", ".join(filter(None, [title, tree.container.order]))


def f_of(tree: Tree, spot: Spot) -> float | None:
    """g + h, in a search whose limit is on that."""
    is_known = tree.found.measure == "f" and tree.is_sure and spot.state in tree.seen.estimates
    return spot.g + tree.seen.estimates[spot.state] if is_known else None


def numbers_of(tree: Tree, entry: Entry | None, spot: Spot | None) -> str:
    """g, h and f, as far as the function has worked with them."""
    if entry and entry.formula:
        return entry.formula
    if spot is None or (h := tree.seen.estimates.get(spot.state)) is None:
        return ""
    if entry not in tree.container.spot_of and not shows_stack(tree):
        return f"h = {number(h)}"
    if (f := f_of(tree, spot)) is not None:
        return f"f = {number(spot.g)} + {number(h)} = {number(f)}"
    if entry and entry.why:
        return ""
    has_g = tree.found.tracks and tree.is_sure and spot.is_sure
    return f"g = {number(spot.g)}, " * bool(has_g) + f"h = {number(h)}"


def conventions(runs: Iterable[Seen]) -> str:
    """The rules that these runs share, where they are not this course's."""
    first, *others = (run.rules.unlike(COURSE).items() for run in runs)
    return in_words(dict(it for it in first if all(it in other for other in others)))


def unseen(found: Findings, moments: Sequence[Pause | Turn | Routine]) -> str:
    """What could not be seen, to be said once."""
    sure = [it.is_sure for it in moments if isinstance(it, Turn) and it.spot]
    sure += chain.from_iterable(it.sure for it in moments if isinstance(it, Routine))
    said = []
    if len(sure) > 1 and not (found.frontiers or found.recurses):
        said.append("No frontier was found among the variables, so discovered states are listed.")
    if not all(sure):
        said.append("Where the function's choice of parent cannot be seen, the first is drawn.")
    return sentences(*said)
