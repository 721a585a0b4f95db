"""Where the nodes of a graph or a tree go."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeAlias, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float]
T = TypeVar("T", bound=Hashable)

SIZE = (520, 330)  # of a picture, in pixels
MARGIN = (SIZE[0] / 12, SIZE[1] / 11)
MAX_SPRUNG = 300  # nodes, for a spring layout


def arranged(children: Mapping[T, Collection[T]], start: T) -> dict[T, Point]:
    """Places for a graph that has none, with y up: a tree's levels, or a spring layout."""
    rows = {node: list(row) for node, row in children.items()}
    graph: nx.Graph[T] = nx.Graph()
    graph.add_nodes_from(rows)
    graph.add_edges_from((node, child) for node, row in rows.items() for child in row)
    if is_tree(children, start):
        places = fitted(tidy_tree(start, rows), SIZE, MARGIN, stretch=3)
    elif len(graph) <= MAX_SPRUNG:
        places = readable(graph, start, SIZE, MARGIN)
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


def readable(graph: "nx.Graph[Any]", start: T, size: Point, margin: Point) -> dict[T, Point]:
    """The clearest of a few seeded spring layouts, with the start on the left."""
    numbered = nx.convert_node_labels_to_integers(graph)  # so that no hash order gets in
    first = list(graph).index(start)
    pulled = nx.Graph(numbered)  # springs would let separate parts drift far apart
    pulled.add_edges_from((first, min(part)) for part in nx.connected_components(numbered))
    edges = [(a, b) for a, b in numbered.edges if a != b]
    tries = []
    for seed in range(20 if len(graph) <= 30 and len(edges) <= 60 else 1):
        # Short springs tend to cross; long ones keep apart what is not joined.
        length = (0.5 + seed % 4) / len(graph) ** 0.5
        spring = nx.spring_layout(pulled, k=length, seed=seed, iterations=80)
        points = np.array([complex(*spring[node]) for node in numbered])
        points *= np.exp(-1j * np.angle(points.mean() - points[first]))
        turned = {node: (z.real, z.imag) for node, z in zip(graph, points, strict=True)}
        tries.append(fitted(turned, size, margin, stretch=2.5))
    if len(tries) == 1:
        return tries[0]
    return max(tries, key=lambda places: clarity(np.array([*places.values()]) @ [1, 1j], edges))


def clarity(points: NDArray[np.complex128], edges: list[tuple[int, int]]) -> float:
    """Pixels in the tightest gap around a node or an edge's label, less a fine for crossings."""
    if not edges:
        return 0
    a, b = points[np.array(edges).T]
    spots = np.concatenate([points, (a + b) / 2])
    along = (spots[:, None] - a) / (b - a)  # each spot, seen from each edge: 0 to 1 lies on it
    gaps = np.abs((along - np.clip(along.real, 0, 1)) * (b - a))
    for i, ends in enumerate(edges):
        gaps[[*ends, len(points) + i], i] = np.inf
    left = along.imag > 0

    def straddles(i: int, j: int) -> bool:
        return bool(left[edges[i][0], j] != left[edges[i][1], j])

    crossings = sum(
        straddles(i, j) and straddles(j, i) and len({*edges[i], *edges[j]}) == 4
        for i, j in combinations(range(len(edges)), 2)
    )
    return round(min(float(gaps.min()), 60) - 15 * crossings, 3)
