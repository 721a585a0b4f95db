"""The picture of a state graph, from a homework exercise to a street network."""

import cmath
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from ...layout import MAX_SPRUNG, fitted
from ...problems.problem import State
from ...words import number, shortened
from ..marks import Mark, Point, Text, badge, text_width, token
from ..palette import GREY
from .stage import Stage

BEND = 0.2  # of an arrow whose way back has another cost
CLEAR = 16  # from a badge's centre to a cost's, so that they do not touch
MAX_NAMED = 45  # states; a larger graph shows no names and no costs
MAX_TOKENS = 1000  # states; a larger graph's are always dots


class Graph(NamedTuple):
    """What is to be drawn. `costs` has the edges out of every state."""

    initial: State
    goals: Collection[State]
    costs: Mapping[State, Mapping[State, float]]
    label: Callable[[State], str]


def graph_stage(
    graph: Graph, positions: Mapping[State, Point], size: Point, stretch: float
) -> Stage:
    """The graph, fitted to the size. One axis may be scaled up to `stretch` times the other."""
    states = list(graph.costs)
    upright = {state: (positions[state][0], -positions[state][1]) for state in states}
    if len(states) > MAX_SPRUNG:
        places = spread(fitted(upright, size, (10, 10), stretch=1))
        width = 3.0 if len(states) > MAX_TOKENS else max(3, usual_gap(places) * 0.66)
    else:
        places = spread(fitted(upright, size, (size[0] / 12, size[1] / 11), stretch))
        width = max(8, min(30, size[0] / 15, usual_gap(places) * 0.66))
    stage = Stage(places.__getitem__, lambda: states, width, partial(paint, graph, places, width))
    costs = list(costs_on_edges(graph, places))
    labels: list[Mark] = [*costs]
    for state in states:
        for letter, applies in (("S", state == graph.initial), ("G", state in graph.goals)):
            if applies and (graph.label(state) != letter or len(states) > MAX_NAMED):
                aside = 0 if stage.coarse else width * 0.5 * (1 if letter == "G" else -1)
                labels += badge(letter, free_corner(places[state], aside, costs))
    if len(states) <= MAX_NAMED:
        signs = [complex(*mark.at) for mark in labels if isinstance(mark, Text)]
        labels += names(graph, places, stage, size, signs)
    stage.labels = labels
    return stage


def usual_gap(places: Mapping[Any, Point]) -> float:
    """Nine places in ten are at least so far from any other."""
    points = np.array(list(places.values())) @ [1, 1j]
    gaps = np.abs(points[:, None] - points) + np.diag([np.inf] * len(points))
    return min(99, float(np.sort(gaps.min(axis=0))[len(points) // 10]))


def spread(places: dict[State, Point]) -> dict[State, Point]:
    """States that share a place stand in a ring around it, so that none hides another."""
    sharing: dict[Point, list[State]] = {}
    for state, at in places.items():
        sharing.setdefault(at, []).append(state)
    if len(sharing) == len(places) or len(sharing) > MAX_TOKENS:
        return places
    radius = min(20, usual_gap({at: at for at in sharing}) / 4)
    for (x, y), states in sharing.items():
        for i, state in enumerate(states if len(states) > 1 else ()):
            aside = cmath.rect(radius, math.tau * (i / len(states) + 0.625))
            places[state] = x + aside.real, y + aside.imag
    return places


def edges_of(graph: Graph) -> Iterator[tuple[State, State, str]]:
    """Each edge to draw: 'road' once for both ways, 'arrow', or 'bent' if the way back differs."""
    order = {state: i for i, state in enumerate(graph.costs)}
    for a, edges in graph.costs.items():
        for b, cost in edges.items():
            back = graph.costs[b].get(a)
            if back != cost:
                yield a, b, "arrow" if back is None else "bent"
            elif order[a] <= order[b]:
                yield a, b, "road"


def paint(graph: Graph, places: dict[State, Point], width: float, axes: Axes) -> None:
    """The edges, and a blank token for each state."""
    small, limits = len(places) <= MAX_NAMED, {"xlim": axes.get_xlim(), "ylim": axes.get_ylim()}
    edges = [edge for edge in edges_of(graph) if small or edge[0] != edge[1]]
    for kind in ("road", "arrow", "bent"):
        chosen = [(a, b) for a, b, it in edges if (it if small else "road") == kind]
        look: dict[str, Any] = {"arrows": kind != "road" and small}
        if look["arrows"]:
            bend = BEND if kind == "bent" else 0
            look |= {"connectionstyle": f"arc3,rad={bend}", "arrowsize": 15}
        drawn = nx.draw_networkx_edges(
            nx.DiGraph(chosen),
            places,
            ax=axes,
            edge_color=GREY,
            width=1.2 if small else 0.4,
            node_size=int((width + 3) ** 2),
            **look,
        )
        if len(chosen) > 5000 and not isinstance(drawn, list):
            drawn.set_rasterized(True)
    axes.set(**limits)
    if len(places) <= MAX_SPRUNG:
        for at in places.values():
            token("plain", at, width - 2).paint(axes, 5)


def costs_on_edges(graph: Graph, places: dict[State, Point]) -> Iterator[Text]:
    """Each edge's cost, unless the graph is large or all of them are 1."""
    edges = [(a, b, kind) for a, b, kind in edges_of(graph) if a != b]
    small = len(places) <= MAX_NAMED and len(edges) <= 2 * MAX_NAMED
    if small and any(graph.costs[a][b] != 1 for a, b, _ in edges):
        for a, b, kind in edges:
            here, there = complex(*places[a]), complex(*places[b])
            at = (here + there) / 2
            if kind == "bent":
                at += 0.5j * BEND * (there - here)
            if abs(there - here) > 30:
                size = 12 if len(edges) < 16 else 9
                yield Text("cost", (at.real, at.imag), number(graph.costs[a][b]), size)


def free_corner(centre: Point, aside: float, costs: list[Text]) -> Point:
    """A token's upper corner on that side, or the lower one if a cost is in the way."""
    corners = [(centre[0] + aside, centre[1] + down * abs(aside)) for down in (-1, 1)]
    return max(corners, key=lambda at: min([CLEAR, *(math.dist(at, it.at) for it in costs)]))


def names(
    graph: Graph,
    places: dict[State, Point],
    stage: Stage,
    size: Point,
    signs: list[complex],
) -> Iterator[Mark]:
    """Short names go inside the tokens, and numbers beside them. Long names, the other way."""
    for most in (16, 24, 32, 48):  # as short as still tells them apart
        texts = {state: shortened(graph.label(state), most) for state in places}
        if len(set(texts.values())) == len(set(map(graph.label, places))):
            break
    inside = max(map(len, texts.values())) <= 2
    font = 11 if size[0] > 400 and len(places) < 15 else 9.5 if size[0] > 400 else 8
    points = {state: complex(*at) for state, at in places.items()}
    rim = [0, *(cmath.rect(stage.token / 2 - 1, math.pi * quarter / 2) for quarter in range(4))]
    taken = [point + edge for point in points.values() for edge in rim]
    taken += [sign + complex(x, y) for sign in signs for x in (-6, 6) for y in (-5, 5)]
    for a, b, _ in edges_of(graph):
        taken += [points[a] + (points[b] - points[a]) * part / 8 for part in range(1, 8)]
    beside = {}
    for state, text in texts.items():
        half = 18 if inside else text_width(text, font) / 2 + 2
        spot = clearest_spot(points[state], stage.token / 2, half, taken, size)
        taken += [spot + complex(half * x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-7, 7)]
        beside[state] = spot.real, spot.imag
        if inside:
            yield Text("bold", places[state], text, min(14, stage.token * 0.55))
        else:
            yield Text("name", beside[state], text, font)
    if inside:
        stage.number_at = beside.__getitem__


def clearest_spot(
    centre: complex, radius: float, half: float, taken: list[complex], size: Point
) -> complex:
    """Where, around a token, a text of that half width is furthest from everything else."""

    def room(spot: complex) -> float:
        gaps = [max(abs((it - spot).real) - half, abs((it - spot).imag) - 6) for it in near]
        sides = spot.real - half, size[0] - spot.real - half, spot.imag - 4, size[1] - spot.imag
        return min(14, *sides, *gaps)

    near = [it for it in taken if radius < abs(it - centre) < 2 * half + 60]
    ways = (cmath.rect(1, math.pi * eighth / 4) for eighth in (2, 6, 0, 4, 1, 3, 7, 5))
    spots = [centre + complex(w.real * (radius + half + 2), w.imag * (radius + 9)) for w in ways]
    return max(spots, key=room)
