"""A search, drawn: as tokens on a map, as dots on a large map, or as a growing tree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from ..algorithms.rules import alphabetical
from ..layout import tidy_tree
from ..problems.problem import State
from ..recording.captions import f_of
from ..recording.steps import TreeNode
from ..recording.trace import Trace
from ..recording.tree import SearchTree
from ..words import counted
from .film import ROOMY, SIZE, Layer, Panel
from .looks.look import Look
from .looks.stage import Stage, written
from .marks import Point, Text, dots, token


def number_on(tree: SearchTree, node: TreeNode) -> tuple[str, float]:
    """The name and the value of the number that a state shows. The name is '' if it has none."""
    if (entry := tree.entry_of.get(node)) and entry.numbers:
        return next(reversed(entry.numbers.items()))
    if (f := f_of(tree, node)) is not None:
        return "f", f
    visits = tree.tally.visits[node.state] * (tree.facts.limit_on != "f")
    return ("visits" if visits and len(tree.tally.passes) > 1 else ""), visits


def look_of(role: str, node: TreeNode) -> str:
    """What hangs under a second root has colours of its own."""
    return f"second-{role}" if node.side and role in ("frontier", "closed") else role


def path_in_memory(tree: SearchTree, most: int = -1) -> list[TreeNode]:
    """The current node; and the path to it, if a recursion or a limit keeps that on hand."""
    keeps_path = (tree.facts.forgets or tree.facts.recurses) and tree.has_path
    return tree.current.lineage(most if keeps_path else 1) if tree.current else []


class FineView:
    """Draws the states whose role has changed since the last frame."""

    frames = 1500, 100  # how many steps are shown one by one, and in how many groups the rest

    def __init__(self, panel: Panel, stage: Stage, numbered: bool = True) -> None:
        self.panel, self.stage, self.numbered = panel, stage, numbered
        self.number_name = ""
        self.held: dict[State, TreeNode] = {}  # the current state; under a limit, the path to it

    def update(self, tree: SearchTree) -> None:
        panel, stage, limited = self.panel, self.stage, tree.facts.forgets
        held = {node.state: node for node in tree.solution or path_in_memory(tree)}
        for state in {node.state: None for node in tree.changed} | self.held | held:
            node, role = held.get(state) or tree.standing_for(state), tree.role_of_state(state)
            if node is None:
                for layer in (Layer.TOKENS, Layer.LINKS, Layer.LABELS):
                    panel.put(layer, state)
                continue
            look = "solution" if state in held and role != "current" else role
            panel.put(
                Layer.TOKENS, state, token(look_of(look, node), stage.place(state), stage.token)
            )
            links = []
            if node.parent and not (limited and look == "closed"):
                links = [stage.link("link", node.parent.state, state)]
            panel.put(Layer.LINKS, state, *links)
            name, value = number_on(tree, node) if self.numbered else ("", 0)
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
        self.batches, self.passes = 0, 1
        self.pixel = lru_cache(20_000)(self._pixel)  # a node waits through many frames

    def update(self, tree: SearchTree) -> None:
        panel, stage = self.panel, self.stage
        changed = tree.changed
        if len(tree.tally.passes) != self.passes:  # a new pass forgets the last
            for batch in range(self.batches):
                panel.put(Layer.LINKS, batch)
            self.painted, self.batches, self.passes = set(), 0, len(tree.tally.passes)
        closed = [node for node in changed if node.state in tree.closed]
        for is_second, style in enumerate(["closed-dots", "second-closed-dots"]):
            places = self.pixels([node for node in closed if bool(node.side) == is_second])
            if new := [at for at in places if at not in self.painted]:
                self.painted.update(new)
                panel.put(Layer.LINKS, self.batches, dots(style, new))
                self.batches += 1
        if changed:
            waiting = self.pixels(tree.waiting.values())
            waiting = waiting[:: 1 + len(waiting) // 1500]
            marks = dots("frontier-rims", waiting), dots("frontier-dots", waiting)
            panel.put(Layer.ROUTE, "frontier", *marks)
        now = [token("current", stage.place(tree.current.state), 9)] if tree.current else []
        panel.put(Layer.LABELS, "current", *now)
        if tree.solution:
            panel.put(Layer.TOKENS, "path", *stage.route([node.state for node in tree.solution]))

    def pixels(self, nodes: Iterable[TreeNode]) -> list[Point]:
        return list(dict.fromkeys(map(self.pixel, nodes)))

    def _pixel(self, node: TreeNode) -> Point:
        x, y = self.stage.place(node.state)
        return (x + 1) // 2 * 2, (y + 1) // 2 * 2


MAX_WHOLE = 120  # nodes


def room_at(places: Iterable[Point]) -> dict[Point, float]:
    """For each place, how far it is to the nearest one on its level."""
    room = dict.fromkeys(sorted(places, key=lambda at: at[::-1]), 200.0)
    for left, right in pairwise(room):
        if left[1] == right[1]:
            room[left], room[right] = min(room[left], right[0] - left[0]), right[0] - left[0]
    return room


class TreeView:
    """Draws the whole tree while it fits, then the levels around the current node."""

    frames = 300, 60

    def __init__(self, panel: Panel, trace: Trace, look: Look, whole: bool, numbered: bool) -> None:
        self.panel, self.look, self.numbered, self.number_name = panel, look, numbered, ""
        self.rules, nodes = trace.rules, trace.replay.first_nodes(MAX_WHOLE)
        self.icon = look.icon([node.state for node in nodes])
        if whole and len(nodes) <= MAX_WHOLE // 2:
            self._make_room(look, nodes)
        elif look.is_tile(nodes[0].state) and panel.size == SIZE:
            panel.size = SIZE[0], max(SIZE[1], min(ROOMY[1], 4 * (self.icon.size[1] + 20) + 14))
        known = [*trace.path[-1:], getattr(trace.problem, "goal", object())]  # is_goal may crash
        kinds = {type(node.state) for node in nodes}
        self.goals = [it for it in known if type(it) in kinds and str(it) != "G"]
        width, height = self.icon.size
        self.across = max(1, int(panel.size[0] // (width + 4)))
        self.levels = max(2, int((panel.size[1] - 14) // (height + 16)))
        self.whole = self._largest_that_fits(nodes)
        self.children: dict[TreeNode | None, list[TreeNode]] = defaultdict(list)
        self.known = 1
        self.places: dict[TreeNode, Point] = {}
        self.drawn_for: object = object()

    def update(self, tree: SearchTree) -> None:
        if not tree.changed and tree.current is self.drawn_for:
            return
        self.drawn_for = tree.current
        new = islice(reversed(tree.nodes), len(tree.nodes) - self.known)
        for node in reversed(list(new)):
            self.children[node.parent].append(node)
        self.known, before = len(tree.nodes), len(self.places)
        if self.known <= len(self.whole):
            self.places = dict(zip(tree.nodes, self.whole, strict=False))
        else:
            self.places = self._around(tree.current or tree.last_taken)
        held = path_in_memory(tree, self.levels + MAX_WHOLE)
        path = {*tree.solution, *(held if len(held) > 1 else ())}
        room = room_at(self.whole if self.known <= len(self.whole) else self.places.values())
        for slot, (node, at) in enumerate(self.places.items()):
            self._draw(tree, slot, node, node in path, room[at])
        for slot in range(len(self.places), before):
            for layer in (Layer.LINKS, Layer.TOKENS, Layer.LABELS):
                self.panel.put(layer, slot)

    def _draw(
        self, tree: SearchTree, slot: int, node: TreeNode, on_path: bool, room: float
    ) -> None:
        icon, at = self.icon, self.places[node]
        role, links = tree.role(node), []
        if node.parent in self.places:
            links = [icon.branch("thin-route" if on_path else "rule", self.places[node.parent], at)]
        look = "solution" if on_path and role != "current" else role
        name, value = number_on(tree, node) if self.numbered else ("", 0)
        self.number_name = name or self.number_name
        labels = icon.badge("G", at) if node.state in self.goals else []
        if name:
            below = at[0] + 5, at[1] + icon.size[1] / 2 + 7
            labels.append(Text("name", below, written(name, value, 2), 10, "start"))
        if node.parent and links:
            words = self.look.actions_to(node.state, node.parent.moves)
            above = self.places[node.parent]
            room = min(room, 2 * at[0], 2 * (self.panel.size[0] - at[0]))
            labels = icon.action(words, above, at, room, across=not self.number_name) + labels
        self.panel.put(Layer.LINKS, slot, *links)
        self.panel.put(Layer.TOKENS, slot, *icon.framed(look_of(look, node), node.state, at))
        self.panel.put(Layer.LABELS, slot, *labels)

    def _make_room(self, look: Look, nodes: Sequence[TreeNode]) -> None:
        """Let the picture grow, and the icons shrink a little, until the whole tree fits."""
        leaves = len(nodes) - len({node.parent for node in nodes if node.parent})
        levels = 1 + max(node.depth for node in nodes)
        for scale in (1, 0.9, 0.8, 0.7):
            self.icon = self.icon if scale == 1 else look.icon([it.state for it in nodes], scale)
            size = leaves * (self.icon.size[0] + 4) + 1, levels * (self.icon.size[1] + 16) + 15
            if size[0] <= ROOMY[0] and size[1] <= ROOMY[1]:
                break
        self.panel.size = max(self.panel.size[0], size[0]), max(self.panel.size[1], size[1])

    def _largest_that_fits(self, nodes: Sequence[TreeNode]) -> list[Point]:
        """The places of as many of the first nodes as the picture can hold."""
        children: dict[TreeNode | None, list[TreeNode]] = defaultdict(list, {None: [nodes[0]]})
        count, leaves, levels = 1, 1, 1
        for node in nodes[1:]:
            more = bool(children[node.parent])
            if leaves + more > self.across or node.depth >= self.levels:
                break
            children[node.parent].append(node)
            count, leaves, levels = count + 1, leaves + more, max(levels, node.depth + 1)
        places = tidy_tree(None, {it: self._in_order(it, row) for it, row in children.items()})
        return [self._pixel(places[it][0], it.depth, leaves, levels) for it in nodes[:count]]

    def _around(self, current: TreeNode) -> dict[TreeNode, Point]:
        """The last levels of the path to the current node, with the children of each."""
        path = current.lineage(self.levels - 1)
        places = {path[0]: self._pixel(0, 0, 1, self.levels)}
        for level, parent in enumerate(path, start=1):
            row = self._in_order(parent, self.children[parent])
            wanted = row.index(path[level]) if level < len(path) else 0
            row = row[max(0, wanted + 1 - self.across) :][: self.across]
            for column, node in enumerate(row):
                places[node] = self._pixel(column, level, len(row), self.levels)
        above = f"{counted(path[0].depth, 'level')} above; " if path[0].depth else ""
        hidden = f"{above}{counted(self.known - len(places), 'node')} not shown"
        self.panel.put(Layer.TOP, "hidden", Text("note", (6, 8), hidden, 10, "start"))
        return places

    def _in_order(self, parent: TreeNode | None, children: list[TreeNode]) -> list[TreeNode]:
        """The first action's child stands on the left, however the function pushed them."""
        if self.rules.children == "alphabetical":
            return sorted(children, key=lambda child: alphabetical(self.look.label(child.state)))
        order = {move[1]: place for place, move in enumerate(parent.moves if parent else ())}
        return sorted(children, key=lambda child: order.get(child.state, 0))

    def _pixel(self, column: float, level: float, columns: int, levels: int) -> Point:
        (width, height), icon = self.panel.size, self.icon.size
        pitch = min(width / columns, icon[0] + 60)
        drop = min((height - 14) / levels, icon[1] + 60)
        return width / 2 + (column - (columns - 1) / 2) * pitch, 10 + (level + 0.5) * drop
