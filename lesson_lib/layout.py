"""Where the nodes of a graph or a tree go."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float]
Spots: TypeAlias = NDArray[np.complex128]  # pixels as x + yj; a row for each layout that is tried
Numbers: TypeAlias = NDArray[Any]
T = TypeVar("T", bound=Hashable)

SIZE = (520, 330)  # of a picture, in pixels
MARGIN = (SIZE[0] / 12, SIZE[1] / 11)
MAX_SPRUNG = 300  # nodes, for a spring layout
MAX_CLIMBED = (30, 60)  # nodes and edges, for a layout that is chosen among many and improved
MAX_CLEAR = 14  # nodes; so many have room for all the gaps below
APART, ASIDE = 84, 38  # pixels wanted between two nodes, and between a node and an edge
SPLAY = 32  # degrees wanted between two edges at a node, so that their arrowheads do not merge


def arranged(costs: Mapping[T, Mapping[T, float]], start: T) -> dict[T, Point]:
    """Places for a graph that has none, with y up: a tree's levels, or a spring layout."""
    rows = {node: list(row) for node, row in costs.items()}
    graph: nx.Graph[T] = nx.Graph()
    graph.add_nodes_from(rows)
    for node, row in costs.items():
        for child, cost in row.items():
            graph.add_edge(node, child, bent=costs.get(child, {}).get(node, cost) != cost)
    if is_tree(costs, start) and (tree := roomy_tree(graph, tidy_tree(start, rows))):
        places = tree
    elif len(graph) <= MAX_SPRUNG:
        places = readable(graph, start)
    else:  # a column for each distance from the start
        columns = list(nx.bfs_layers(graph, [start]))
        reached = {node for column in columns for node in column}
        columns.append([node for node in graph if node not in reached])
        places = {node: (x, y) for x, nodes in enumerate(columns) for y, node in enumerate(nodes)}
    return {node: (x, -y) for node, (x, y) in places.items()}


def is_tree(children: Mapping[T, Collection[T]], start: T) -> bool:
    """Whether one way leads from the start to each node, and the ways branch somewhere."""
    met = [start]
    for node in met:
        met += children[node]
        if len(met) > len(children):
            return False
    return len(set(met)) == len(children) and any(len(row) > 1 for row in children.values())


def tidy_tree(root: T, children: Mapping[T, Sequence[T]]) -> dict[T, Point]:
    """Leaves one unit apart, levels one unit apart, and each parent above its children."""
    places: dict[T, Point] = {}
    leaves, pending = 0, [(root, 0, False)]
    while pending:
        node, depth, below_is_done = pending.pop()
        below = children.get(node, ())
        if not below:
            places[node] = leaves, depth
            leaves += 1
        elif below_is_done:
            places[node] = (places[below[0]][0] + places[below[-1]][0]) / 2, depth
        else:
            pending += [(node, depth, True), *((it, depth + 1, False) for it in reversed(below))]
    return places


def scaled(value: float, low: float, high: float, start: float, end: float) -> float:
    """Where a value from low to high lies between two pixels. One outside stays at the edge."""
    share = (value - low) / (high - low) if high > low else 0.5
    return start + (end - start) * min(1, max(0, share))


def fitted(places: Mapping[T, Any], size: Point, margin: Point, stretch: float) -> dict[T, Point]:
    """The places, centred in a picture. One axis is scaled at most `stretch` times the other."""
    points = np.array(list(places.values()), dtype=float)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (np.array(size) - 2 * np.array(margin)) / np.maximum(high - low, 1e-9)
    points = (points - (low + high) / 2) * np.minimum(scale, scale.min() * stretch)
    return {
        node: (x + size[0] / 2, y + size[1] / 2)
        for node, (x, y) in zip(places, points.tolist(), strict=True)
    }


def roomy_tree(graph: "nx.Graph[T]", levels: dict[T, Point]) -> dict[T, Point] | None:
    """The levels from the top down, or else from left to right. A small tree must have room."""
    for turned in (levels, {node: levels[node][::-1] for node in levels}):
        places = fitted(turned, SIZE, MARGIN, stretch=3)
        if len(graph) > MAX_CLEAR:
            return places
        spots = np.array([[complex(*places[node]) for node in graph]])
        lengths, apart, aside = Parts.of(graph, 0).gaps(spots)
        if lengths.min() >= 64 and apart.min() >= 48 and aside.min() >= 28:
            return places
    return None


def readable(graph: "nx.Graph[T]", start: T) -> dict[T, Point]:
    """The clearest of some spring layouts, each improved a node at a time."""
    first = list(graph).index(start)
    if len(graph) > MAX_CLIMBED[0] or graph.number_of_edges() > MAX_CLIMBED[1]:
        [best] = sprung(graph, first, tries=1)
    else:
        parts, tries = Parts.of(graph, first), sprung(graph, first, tries=40)
        tries = tries[parts.fines(tries).argsort(kind="stable")[:4]]
        tries = climbed(tries, parts)
        best = tries[parts.fines(tries).argmin()]
    return {node: (z.real, z.imag) for node, z in zip(graph, best.tolist(), strict=True)}


def sprung(graph: "nx.Graph[Any]", first: int, tries: int) -> Spots:
    """Fruchterman and Reingold's layout from seeded starts, with the first node on the left.

    networkx has it too, but makes one at a time, which is several times slower.
    """
    joined = nx.to_numpy_array(graph)
    for part in nx.connected_components(nx.from_numpy_array(joined)):  # or they would drift apart
        if first not in part:
            joined[first, min(part)] = joined[min(part), first] = 1
    # Short springs tend to cross; long ones keep apart what is not joined.
    length = (0.5 + np.arange(tries) % 4)[:, None, None] / len(graph) ** 0.5
    spots = np.random.RandomState(0).rand(tries, len(graph), 2) @ np.array([1, 1j])
    for step in np.linspace(0.1, 0, 80):
        away = spots[:, :, None] - spots[:, None]
        far = np.maximum(abs(away), 0.01)
        force = (away * ((length / far) ** 2 - joined * far / length)).sum(axis=2)
        spots += force * step / np.maximum(abs(force), 0.01)
    spots *= np.exp(-1j * np.angle(spots.mean(axis=1) - spots[:, first]))[:, None]
    rows = (fitted(dict(enumerate(np.c_[it.real, it.imag])), SIZE, MARGIN, 2.5) for it in spots)
    return np.array([[complex(*at) for at in row.values()] for row in rows]).round()


def climbed(tries: Spots, parts: "Parts") -> Spots:
    """Move each node in turn to the best of some random spots, until a layout is clear."""
    random, (count, nodes) = np.random.RandomState(0), tries.shape
    around = [parts.around(node) for node in range(nodes)]
    for reach in (12, 200, 100, 150, 50, 80, 25, 10):
        if parts.fines(tries).min() < 0.5:
            break
        for node in range(nodes):
            steps = random.normal(0, reach, (24, 2)) @ np.array([1, 1j])
            moved = tries[:, node, None] + np.r_[0, steps]
            x = moved.real.clip(MARGIN[0], SIZE[0] - MARGIN[0])
            y = moved.imag.clip(MARGIN[1], SIZE[1] - MARGIN[1])
            options = np.repeat(tries[:, None], moved.shape[1], axis=1)
            options[:, :, node] = (x + 1j * y).round()
            fines = around[node].fines(options.reshape(-1, nodes)).reshape(count, -1)
            tries = options[range(count), fines.argmin(axis=1)]
    return tries


class Parts(NamedTuple):
    """What can be too close in a picture. Each part is a column of node numbers."""

    edges: Numbers
    pairs: Numbers  # of nodes
    passes: Numbers  # an edge, and a third node
    meetings: Numbers  # two edges with no end in common
    forks: Numbers  # a node, and two of its neighbours
    bent: Numbers  # 1 for two nodes with a pair of bent arrows, which needs more of each gap
    room: float  # the share of the gaps that so many nodes can have
    first: int  # the node that belongs on the left

    @classmethod
    def of(cls, graph: "nx.Graph[Any]", first: int) -> "Parts":
        nodes = range(len(graph))
        edges = [(a, b) for a, b in nx.convert_node_labels_to_integers(graph).edges if a != b]
        twos = [({*a}, {*b}) for a, b in combinations(edges, 2)]
        return cls(
            as_columns(edges, 2),
            as_columns(combinations(nodes, 2), 2),
            as_columns(((*edge, node) for edge in edges for node in nodes if node not in edge), 3),
            as_columns(((*a, *b) for a, b in twos if not a & b), 4),
            as_columns(((*a & b, *a ^ b) for a, b in twos if a & b), 3),
            nx.to_numpy_array(graph, weight="bent"),
            min(1, MAX_CLEAR / len(graph)) ** 0.75,
            first,
        )

    def around(self, node: int) -> "Parts":
        """The parts that change when the node moves."""
        edges, pairs, passes, meetings, forks = (it[:, (it == node).any(axis=0)] for it in self[:5])
        return Parts(edges, pairs, passes, meetings, forks, self.bent, self.room, self.first)

    def gaps(self, spots: Spots) -> tuple[Numbers, Numbers, Numbers]:
        """For each layout: the edges' lengths, and the pixels within each pair and each pass."""
        lengths, apart = (abs(spots[:, a] - spots[:, b]) for a, b in (self.edges, self.pairs))
        tail, head, third = (spots[:, it] for it in self.passes)
        return lengths, apart, abs(third - nearest_on(tail, head, third))

    def fines(self, spots: Spots) -> Numbers:
        """For each layout, how hard it is to read. Rounded, so that noise breaks no tie."""
        lengths, apart, aside = self.gaps(spots)
        a, b, c, d = (spots[:, it] for it in self.meetings)
        cross = straddle(a, b, c, d) & straddle(c, d, a, b)
        stem, left, right = (spots[:, it] for it in self.forks)
        angles = abs(np.angle((left - stem) * (right - stem).conj(), deg=True))
        bent, (i, j, k) = self.bent, self.forks
        fines = (
            10 * short_of(apart, self.room * (APART + 36 * bent[*self.pairs])),
            10 * short_of(aside, self.room * (ASIDE + 14 * bent[*self.passes[:2]])),
            4 * short_of(angles, SPLAY + 20 * (bent[i, j] + bent[i, k])),
            1.2 * cross,
            0.3 * (spots.real < spots.real[:, [self.first]]),
            0.3 * np.maximum(0, lengths * spots.shape[1] ** 0.5 / 750 - 1) ** 2,
        )
        return np.asarray(np.hstack(fines).sum(axis=1).round(2))


def short_of(gaps: Numbers, wanted: Numbers) -> Numbers:
    """0 for a gap that is as wide as wanted, rising ever faster to 1 for none."""
    return np.asarray(np.maximum(0, 1 - gaps / wanted) ** 2)


def as_columns(parts: Iterable[tuple[int, ...]], length: int) -> Numbers:
    return np.array(list(parts), dtype=int).reshape(-1, length).T


def nearest_on(tail: Spots, head: Spots, spot: Spots) -> Spots:
    """The point of each straight line that is nearest to the spot."""
    line = head - tail
    share = ((spot - tail) * line.conj()).real / np.maximum(line.real**2 + line.imag**2, 1e-9)
    return np.asarray(tail + line * share.clip(0, 1))


def straddle(a: Spots, b: Spots, c: Spots, d: Spots) -> Numbers:
    """Whether c and d lie on opposite sides of the line through a and b."""
    across = (b - a).conj()
    return np.asarray(((c - a) * across).imag * ((d - a) * across).imag < 0)
