"""A search as a growing tree. Once the tree outgrows the picture, the view follows the search."""

from collections import defaultdict
from collections.abc import Sequence

from ..problems.words import counted
from ..recording.entries import UNKNOWN
from ..recording.replay import Replay, Spot
from ..recording.trace import Trace
from .film import Layer, Panel
from .layout import tidy_tree
from .map_views import number_on
from .marks import Point, Text
from .stage import icon_for, written

MAX_WHOLE = 120  # nodes


def in_action_order(parent: Spot, children: list[Spot]) -> list[Spot]:
    """The first action's child stands on the left, however the function pushed them."""
    order = {state: place for place, (_, state, _) in enumerate(parent.moves or ())}
    return sorted(children, key=lambda child: order.get(child.state, 0))


class TreeView:
    """Draws the whole tree while it fits, then the levels around the current node."""

    frames = 300, 60

    def __init__(self, panel: Panel, trace: Trace, numbered: bool = True) -> None:
        self.panel, self.numbered, self.number_name = panel, numbered, ""
        ahead = Replay(trace)
        for _ in ahead:
            if len(ahead.spots) > MAX_WHOLE:
                break
        spots = ahead.spots[:MAX_WHOLE]
        self.icon = icon_for(trace.problem, [spot.state for spot in spots])
        known = [*trace.path[-1:], getattr(trace.problem, "goal", UNKNOWN)]  # is_goal may crash
        self.goals = [goal for goal in known if goal != "G"]
        width, height = self.icon.size
        self.across = max(1, int(panel.size[0] // (width + 4)))
        self.levels = max(2, int((panel.size[1] - 14) // (height + 16)))
        self.whole = self._largest_that_fits(spots)
        self.children: dict[Spot, list[Spot]] = defaultdict(list)
        self.known = 1
        self.places: dict[Spot, Point] = {}
        self.drawn_for: object = object()

    def update(self, replay: Replay) -> None:
        if not replay.changed and replay.current is self.drawn_for:
            return
        self.drawn_for = replay.current
        for spot in replay.spots[self.known :]:
            assert spot.parent
            self.children[spot.parent].append(spot)
        self.known, before = len(replay.spots), len(self.places)
        if self.known <= len(self.whole):
            self.places = dict(zip(replay.spots, self.whole, strict=False))
        else:
            self.places = self._around(replay.current or replay.turn.spot or replay.start)
        path = set(replay.solution)
        if replay.limit is not None and replay.current:
            path.update(replay.current.lineage(self.levels + MAX_WHOLE))
        for slot, spot in enumerate(self.places):
            self._draw(replay, slot, spot, spot in path)
        for slot in range(len(self.places), before):
            for layer in (Layer.LINKS, Layer.TOKENS, Layer.LABELS):
                self.panel.put(layer, slot)

    def _draw(self, replay: Replay, slot: int, spot: Spot, on_path: bool) -> None:
        icon, at = self.icon, self.places[spot]
        role, links = replay.role(spot), []
        if spot.parent in self.places:
            links = [icon.branch("thin-route" if on_path else "rule", self.places[spot.parent], at)]
        look = "solution" if on_path and role != "current" else role
        name, value = number_on(replay, spot) if self.numbered else ("", 0)
        self.number_name = name or self.number_name
        labels = icon.badge("G", at) if spot.state in self.goals else []
        if name:
            below = at[0] + 5, at[1] + icon.size[1] / 2 + 7
            labels.append(Text("name", below, written(name, value, 1), 9, "start"))
        self.panel.put(Layer.LINKS, slot, *links)
        self.panel.put(Layer.TOKENS, slot, *icon.framed(look, spot.state, at))
        self.panel.put(Layer.LABELS, slot, *labels)

    def _largest_that_fits(self, spots: Sequence[Spot]) -> list[Point]:
        """The places of as many of the first spots as the picture can hold."""
        children: dict[Spot, list[Spot]] = defaultdict(list)
        count, leaves, levels = 1, 1, 1
        for spot in spots[1:]:
            assert spot.parent
            more = bool(children[spot.parent])
            if leaves + more > self.across or spot.depth >= self.levels:
                break
            children[spot.parent].append(spot)
            count, leaves, levels = count + 1, leaves + more, max(levels, spot.depth + 1)
        places = tidy_tree(spots[0], {it: in_action_order(it, row) for it, row in children.items()})
        return [self._pixel(*places[spot], leaves, levels) for spot in spots[:count]]

    def _around(self, current: Spot) -> dict[Spot, Point]:
        """The last levels of the path to the current spot, with the children of each."""
        path = current.lineage(self.levels - 1)
        places = {path[0]: self._pixel(0, 0, 1, self.levels)}
        for level, parent in enumerate(path, start=1):
            row = in_action_order(parent, self.children[parent])
            wanted = row.index(path[level]) if level < len(path) else 0
            row = row[max(0, wanted + 1 - self.across) :][: self.across]
            for column, spot in enumerate(row):
                places[spot] = self._pixel(column, level, len(row), self.levels)
        above = f"{counted(path[0].depth, 'level')} above; " if path[0].depth else ""
        hidden = f"{above}{counted(self.known - len(places), 'node')} not shown"
        self.panel.put(Layer.TOP, "hidden", Text("note", (6, 8), hidden, 9, "start"))
        return places

    def _pixel(self, column: float, level: float, columns: int, levels: int) -> Point:
        (width, height), icon = self.panel.size, self.icon.size
        pitch = min(width / columns, icon[0] + 60)
        drop = min((height - 14) / levels, icon[1] + 60)
        return width / 2 + (column - (columns - 1) / 2) * pitch, 10 + (level + 0.5) * drop
