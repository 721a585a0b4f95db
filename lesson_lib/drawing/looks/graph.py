"""The picture of a state graph, from a homework exercise to a street network."""

import cmath
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...layout import MAX_CLEAR, MAX_SPRUNG, fitted
from ...problems.problem import State
from ...words import number, shortened
from ..backdrop import Ground
from ..marks import SMALLEST, Lines, Mark, Point, Text, badge, text_width, token
from .labels import CORNERS, ROUND, Room, along, around
from .stage import Stage

MAX_NAMED = 45  # states; a larger graph shows no names and no costs
MAX_TOKENS = 1000  # states; a larger graph's are always dots
ARROWHEAD = np.array([0, -11 + 4.5j, -11 - 4.5j]) / 30  # in widths of a token
LOOP = 13  # the radius of an edge from a state to itself

Courses: TypeAlias = dict[tuple[State, State], list[Point]]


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
    stage = Stage(places.__getitem__, lambda: states, width, lambda axes: None)
    is_named, room = len(states) <= MAX_NAMED, Room(size)
    edges = {(a, b): kind if is_named else "road" for a, b, kind in edges_of(graph)}
    stage.bent = {edge for edge, kind in edges.items() if kind == "bent"}
    course_of = stage.course if is_named else lambda a, b: [places[a], places[b]]
    courses = {(a, b): course_of(a, b) for a, b in edges if a != b}
    heads = {it: arrowhead(courses[it], width) for it in edges if edges[it] != "road"}
    if is_named:
        for state, at in places.items():
            room.add_disc(("token", state), complex(*at), width / 2)
        for edge, course in courses.items():
            room.add_line(("edge", edge), course)
        for edge, head in heads.items():
            room.add_disc(("head", edge), complex(*np.mean(head, axis=0)), width / 6)
        courses |= {(a, b): loop(stage, room, a) for a, b in edges if a == b}
    stage.backdrop = ground(stage, courses.values(), heads.values())
    labels = list(badges(graph, stage, room))
    if is_named:
        list(costs_on_edges(graph, courses, room))  # the names keep clear of these first places
        labels += names(graph, stage, room)
        labels = [*costs_on_edges(graph, courses, room), *labels]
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


def arrowhead(course: list[Point], width: float) -> list[Point]:
    before, tip = (complex(*at) for at in course[-2:])
    corners = tip + ARROWHEAD * cmath.rect(max(20, width), cmath.phase(tip - before))
    return [(z.real, z.imag) for z in corners]


def loop(stage: Stage, room: Room, state: State) -> list[Point]:
    """A ring on the token's clearest side, which starts and ends under the token."""
    centre, half = complex(*stage.place(state)), LOOP * (1 + 1j)
    spots = centre + ROUND * (stage.token / 2 + LOOP / 2)
    middle = complex(*room.settle(("edge", (state, state)), spots, half, ("token", state), 14))
    ring = middle + LOOP * np.exp(
        1j * (cmath.phase(centre - middle) + np.linspace(0, math.tau, 25))
    )
    course = [(z.real, z.imag) for z in ring]
    room.add_line(("edge", (state, state)), course)
    return course


def ground(stage: Stage, courses: Iterable[list[Point]], heads: Iterable[list[Point]]) -> Ground:
    """The edges, and a blank token for each state."""
    states, edges = stage.states(), tuple(map(tuple, courses))
    blanks = states if len(states) <= MAX_SPRUNG else ()
    marks: list[Mark] = [
        Lines("edge" if len(states) <= MAX_NAMED else "thin-edge", edges),
        Lines("arrowhead", tuple(map(tuple, heads))),
        *(token("plain", stage.place(state), stage.token - 2) for state in blanks),
    ]
    return Ground(marks, is_dense=len(edges) > 5000)


def badges(graph: Graph, stage: Stage, room: Room) -> Iterator[Mark]:
    """A sign on the clearest corner of the start and each goal, unless its name says as much."""
    for state in graph.costs:
        for letter, applies in (("S", state == graph.initial), ("G", state in graph.goals)):
            if applies and (graph.label(state) != letter or len(graph.costs) > MAX_NAMED):
                corners = np.roll(CORNERS, 2 * (letter == "G")) * stage.token / 2
                spots = complex(*stage.place(state)) + corners * (not stage.coarse)
                at = room.settle((letter, state), spots, 7 + 7j, ("token", state), 3)
                yield from badge(letter, at)


def costs_on_edges(graph: Graph, courses: Courses, room: Room) -> Iterator[Text]:
    """Each cost, as near to the middle of its edge as is clear. None, if all of them are 1."""
    if len(courses) > 2 * MAX_NAMED or all(graph.costs[a][b] == 1 for a, b in courses):
        return
    is_small = len(graph.costs) <= MAX_CLEAR
    wanted = 12 if len(courses) < 16 else 11 if is_small else SMALLEST
    size = max(SMALLEST, min(wanted, room.size[1] // 18))
    for a, b in sorted(courses, key=lambda edge: len(room.clouds["edge", edge])):
        spots, text = along(room.clouds["edge", (a, b)]), number(graph.costs[a][b])
        if is_small or len(spots) > 4:
            half = complex(text_width(text, size) / 2 + 1, size * 0.4 + 1)
            at = room.settle(("cost", (a, b)), spots, half, ("edge", (a, b)), 11)
            yield Text("cost", at, text, size)


def names(graph: Graph, stage: Stage, room: Room) -> Iterator[Mark]:
    """Short names go inside the tokens, and numbers beside them. Long names, the other way."""
    for most in (16, 24, 32, 48):  # as short as still tells them apart
        texts = {state: shortened(graph.label(state), most) for state in graph.costs}
        if len(set(texts.values())) == len(set(map(graph.label, texts))):
            break
    inside = max(map(len, texts.values())) <= 2
    font = 11 if room.size[0] > 400 and len(texts) < 15 else SMALLEST
    beside = {}
    for state, text in texts.items():
        half = complex(16 if inside else text_width(text, font) / 2 + 2, 6)
        spots = around(complex(*stage.place(state)), stage.token / 2 + 2, half)
        beside[state] = room.settle(("name", state), spots, half, ("token", state), 10)
        if inside:
            yield Text("bold", stage.place(state), text, min(14, stage.token * 0.55))
        else:
            yield Text("name", beside[state], text, font)
    if inside:
        stage.number_at = beside.__getitem__
