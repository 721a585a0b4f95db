"""A search on a map: a token for each state, or dots where the states are too many."""

from collections.abc import Iterable
from itertools import pairwise

from ..problems.problem import State
from ..problems.words import number
from ..recording.replay import Replay, Spot
from .film import LABELS, LINKS, ROUTE, TOKENS, TOP, Panel
from .marks import Lines, Mark, Point, Text, line, token
from .stage import Stage


def number_on(replay: Replay, spot: Spot) -> tuple[str, str]:
    """The name and the value of the number that a state shows, if it shows one."""
    if spot.entry and spot.entry.numbers:
        name, value = [*spot.entry.numbers.items()][-1]
        return name, number(round(value, 1) if value < 10 or value == value * 2 else round(value))
    visits = replay.visits[spot.state]
    return ("visits", f"×{visits}") if visits and len(replay.passes) > 1 else ("", "")


def link(stage: Stage, style: str, a: State, b: State) -> Lines:
    """A line from the rim of one token to the rim of the other."""
    here, there = complex(*stage.place(a)), complex(*stage.place(b))
    rim = (there - here) / (abs(there - here) or 1) * (stage.token / 2 + 1)
    return line(style, *((z.real, z.imag) for z in (here + rim, there - rim)))


def route(stage: Stage, path: list[State]) -> list[Mark]:
    """A solution, as a thick line."""
    if stage.token < 14:
        return [line("thin-route", *map(stage.place, path))]
    return [link(stage, "route", a, b) for a, b in pairwise(path)]


def number_mark(stage: Stage, state: State, name: str, text: str) -> list[Mark]:
    """A number in or beside a token, if there is room."""
    if stage.number_at and text:
        prefix = f"{name}={text}" if len(name) == 1 else text
        return [Text("name", stage.number_at(state), prefix, 10)]
    size = min(12, stage.token * 0.55, stage.token * 1.3 / max(len(text), 1))
    return [Text("text", stage.place(state), text, size)] if text and size >= 6.5 else []


class FineView:
    """Draws the states whose role has changed since the last frame."""

    def __init__(self, panel: Panel, stage: Stage, numbered: bool = True) -> None:
        self.panel, self.stage, self.numbered = panel, stage, numbered
        self.number_name = ""
        self.held: dict[State, Spot] = {}  # the current state; under a limit, the path to it

    def update(self, replay: Replay) -> None:
        panel, stage, limited = self.panel, self.stage, replay.limit is not None
        spots = replay.current.lineage(-1 if limited else 1) if replay.current else []
        held = {spot.state: spot for spot in replay.solution or spots}
        for state in {spot.state: None for spot in replay.changed} | self.held | held:
            spot, role = held.get(state) or replay.latest[state], replay.role_of_state(state)
            look = "solution" if state in held and role != "current" else role
            shown = look != "dropped"
            tokens = [token(look, stage.place(state), stage.token)] if shown else []
            panel.put(TOKENS, state, *tokens)
            links = []
            if spot.parent and shown and not (limited and look == "closed"):
                links = [link(stage, "link", spot.parent.state, state)]
            panel.put(LINKS, state, *links)
            name, text = number_on(replay, spot) if shown and self.numbered else ("", "")
            self.number_name = name or self.number_name
            panel.put(LABELS, state, *number_mark(stage, state, name, text))
        self.held = held
        panel.put(ROUTE, "path", *(route(stage, list(held)) if len(held) > 1 else ()))


class CoarseView:
    """Draws what a group of steps has closed as one mark, with at most a dot in 2 × 2 pixels."""

    number_name = ""

    def __init__(self, panel: Panel, stage: Stage) -> None:
        self.panel, self.stage = panel, stage
        self.painted: set[Point] = set()
        self.batches = self.passes = 0

    def update(self, replay: Replay) -> None:
        panel, stage = self.panel, self.stage
        changed = replay.changed
        if len(replay.passes) != self.passes:  # a new pass forgets the last
            for batch in range(self.batches):
                panel.put(LINKS, batch)
            self.painted, self.batches, self.passes = set(), 0, len(replay.passes)
        closed = self.dots(spot for spot in changed if spot.state in replay.closed)
        if new := [dot for dot in closed if dot[0] not in self.painted]:
            self.painted.update(dot[0] for dot in new)
            panel.put(LINKS, self.batches, Lines("closed-dots", tuple(new)))
            self.batches += 1
        if changed:
            waiting = self.dots(replay.waiting)
            waiting = waiting[:: 1 + len(waiting) // 1500]
            rims, dots = Lines("frontier-rims", waiting), Lines("frontier-dots", waiting)
            panel.put(ROUTE, "frontier", rims, dots)
        now = [token("current", stage.place(replay.current.state), 9)] if replay.current else []
        panel.put(LABELS, "current", *now)
        if replay.solution:
            panel.put(TOKENS, "path", *route(stage, [spot.state for spot in replay.solution]))

    def dots(self, spots: Iterable[Spot]) -> tuple[tuple[Point], ...]:
        places = (self.stage.place(spot.state) for spot in spots)
        return tuple({((round(x / 2) * 2, round(y / 2) * 2),): None for x, y in places})


def staged(panel: Panel, stage: Stage) -> Panel:
    """The panel, with the stage's backdrop under it and its labels on top."""
    panel.backdrop = stage.backdrop
    panel.put(TOP, "labels", *stage.labels)
    return panel
