"""A search on a map: a token for each state, or dots where the states are too many."""

from collections.abc import Iterable

from ..problems.problem import State
from ..recording.replay import Replay, Spot
from .film import Layer, Panel
from .marks import Point, dots, token
from .stage import Stage


def number_on(replay: Replay, spot: Spot) -> tuple[str, float]:
    """The name and the value of the number that a state shows. The name is '' if it has none."""
    if spot.entry and spot.entry.numbers:
        return next(reversed(spot.entry.numbers.items()))
    visits = replay.visits[spot.state]
    return ("visits" if visits and len(replay.passes) > 1 else ""), visits


class FineView:
    """Draws the states whose role has changed since the last frame."""

    frames = 1500, 100  # how many steps are shown one by one, and in how many groups the rest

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
            panel.put(Layer.TOKENS, state, *tokens)
            links = []
            if spot.parent and shown and not (limited and look == "closed"):
                links = [stage.link("link", spot.parent.state, state)]
            panel.put(Layer.LINKS, state, *links)
            name, value = number_on(replay, spot) if shown and self.numbered else ("", 0)
            self.number_name = name or self.number_name
            panel.put(Layer.LABELS, state, *(stage.number(state, name, value) if name else ()))
        self.held = held
        panel.put(Layer.ROUTE, "path", *stage.route(list(held)))


class CoarseView:
    """Draws what a group of steps has closed as one mark, with at most a dot in 2 × 2 pixels."""

    frames = 0, 300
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
                panel.put(Layer.LINKS, batch)
            self.painted, self.batches, self.passes = set(), 0, len(replay.passes)
        closed = self.pixels(spot for spot in changed if spot.state in replay.closed)
        if new := [at for at in closed if at not in self.painted]:
            self.painted.update(new)
            panel.put(Layer.LINKS, self.batches, dots("closed-dots", new))
            self.batches += 1
        if changed:
            waiting = self.pixels(replay.waiting)
            waiting = waiting[:: 1 + len(waiting) // 1500]
            marks = dots("frontier-rims", waiting), dots("frontier-dots", waiting)
            panel.put(Layer.ROUTE, "frontier", *marks)
        now = [token("current", stage.place(replay.current.state), 9)] if replay.current else []
        panel.put(Layer.LABELS, "current", *now)
        if replay.solution:
            panel.put(Layer.TOKENS, "path", *stage.route([spot.state for spot in replay.solution]))

    def pixels(self, spots: Iterable[Spot]) -> list[Point]:
        places = (self.stage.place(spot.state) for spot in spots)
        return list(dict.fromkeys((round(x / 2) * 2, round(y / 2) * 2) for x, y in places))
