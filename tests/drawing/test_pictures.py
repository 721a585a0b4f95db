"""Where things are in a picture, and what a still really shows there."""

import math
from base64 import b64decode
from io import BytesIO
from itertools import groupby

import networkx as nx
import pytest
from animations import at_step, map_of, of_style, shades_in, words_in
from graphs import tiny
from matplotlib.colors import to_rgb, to_rgba
from PIL import Image
from stills import smallest_type

from lesson_lib import (
    Maze,
    bfs,
    draw,
    lesson_maze,
    lettered_tree,
    record,
    romania,
    show,
    state_space,
    ucs,
)
from lesson_lib.drawing.palette import PAPER, STYLES, WALL
from lesson_lib.drawing.panels import SIZE
from lesson_lib.drawing.pen import text_width

MAPS = {"maze": lesson_maze(), "romania": romania(), "typed": tiny("SA2 SB7 AB3 BG4 SG10 AC1")}


def places(problem):
    layout = map_of(problem, SIZE)
    return {state: layout.place(state) for state in layout.states()}


def nearest(point, among):
    return min(among, key=lambda state: math.dist(point, among[state]))


def parents_by_networkx(algorithm, problem, expanded):
    """The parents, in the graph of the edges that these expansions have shown."""
    costs, seen = state_space(problem).costs, nx.DiGraph()
    seen.add_weighted_edges_from((a, b, c) for a in expanded for b, c in costs[a].items())
    if algorithm is bfs:
        return dict(nx.bfs_predecessors(seen, problem.initial))
    ways = nx.single_source_dijkstra_path(seen, problem.initial)
    return {state: way[-2] for state, way in ways.items() if way[1:]}


def test_a_state_stands_by_its_own_row_and_column_or_its_name():
    marks = at_step(show(bfs, lesson_maze()), 0)
    notes = of_style(marks, "note")
    left, top = (min(note.at[axis] for note in notes) for axis in (0, 1))
    ys = {int(it.text): it.at[1] for it in notes if it.at[0] == left}
    xs = {int(it.text): it.at[0] for it in notes if it.at[1] == top}
    assert xs[0] < xs[13] and ys[0] < ys[8]
    assert all(at == (xs[column], ys[row]) for (row, column), at in places(lesson_maze()).items())
    names = of_style(at_step(show(bfs, MAPS["typed"]), 0), "bold")
    assert {name.text: name.at for name in names} == places(MAPS["typed"])
    cities = places(romania())
    assert nearest((0, 0), cities) == "Oradea" and nearest(SIZE, cities) == "Eforie"


@pytest.mark.parametrize("problem", MAPS.values(), ids=MAPS)
@pytest.mark.parametrize("algorithm", [bfs, ucs])
def test_each_token_and_link_is_in_its_place(algorithm, problem):
    player, order, at = show(algorithm, problem), record(algorithm, problem).order, places(problem)
    for step, state in enumerate(order, start=1):
        marks, parents = (
            at_step(player, step),
            parents_by_networkx(algorithm, problem, order[:step]),
        )
        waiting = parents.keys() - set(order[:step])
        roles = {"current": [state], "closed": order[: step - 1], "frontier": waiting}
        if isinstance(problem, Maze):
            assert shades_in(marks).keys() == set(map(at.get, order[:step]))
            del roles["closed"]
        for role, states in roles.items():
            assert sorted(it.at for it in of_style(marks, role)) == sorted(map(at.get, states))
        links = [[nearest(end, at) for end in link.runs[0]] for link in of_style(marks, "link")]
        if isinstance(problem, Maze):  # an arrowhead has its tip in the child's cell
            heads = (link.runs[0] for link in of_style(marks, "link-head"))
            links = [[nearest(back, at), nearest(tip, at)] for tip, back, _ in heads]
        assert sorted((child, parent) for parent, child in links) == sorted(parents.items())


@pytest.mark.parametrize("problem", MAPS.values(), ids=MAPS)
def test_the_route_follows_the_solution(problem):
    path, at = ucs(problem).path, places(problem)
    legs = of_style(at_step(show(ucs, problem), -1), "route")
    passed = (nearest(point, at) for leg in legs for point in leg.runs[0])
    assert [state for state, _ in groupby(passed)] == path


def test_a_tree_hangs_each_state_under_its_parent():
    problem = lettered_tree("O")
    marks = at_step(show(bfs, problem, tree=True), -2)
    boxes = of_style(marks, "current", "closed", "frontier")
    at = {words_in(box, marks)[0]: box.at for box in boxes}
    branches = [it.runs[0] for it in of_style(marks, "rule")]
    assert {(nearest(a, at), nearest(b, at)) for a, b in branches} == set(problem.graph.edges)
    assert all(at[parent][1] < at[child][1] for parent, child in problem.graph.edges)


def painted(colour):
    """The red, green and blue of a colour of the palette, where it lies on the paper."""
    *parts, share = to_rgba(colour)
    return [255 * (share * a + (1 - share) * b) for a, b in zip(parts, to_rgb(PAPER), strict=True)]


def test_a_still_has_the_colours_of_its_styles_in_their_places():
    player = show(bfs, lesson_maze())
    player.still_step = 6
    data, metadata = player._repr_mimebundle_()
    image = Image.open(BytesIO(b64decode(data["image/png"]))).convert("RGB")
    scale, marks = image.width / metadata["image/png"]["width"], at_step(player, 6)
    spots = [(map_of(lesson_maze(), SIZE).place((0, 1)), WALL)]
    for role in ("current", "frontier"):
        spots += [(token.at, STYLES[role].fill) for token in of_style(marks, role)]
    spots += [((x + 14, y - 14), STYLES[it].fill) for (x, y), it in shades_in(marks).items()]
    assert len({colour for _, colour in spots}) >= 4
    for (x, y), colour in spots:
        assert image.getpixel((x * scale, y * scale)) == pytest.approx(painted(colour), abs=12)


def test_a_long_value_stays_legible_and_inside_its_cell():
    maze = lesson_maze()
    animation = draw(maze, values={"halves": lambda cell: 20.5, "thirds": lambda cell: 100 / 3})
    assert smallest_type(animation) >= 10
    for panel, wanted in zip(animation.panels, ["20.5", "≈33"], strict=True):
        numbers = [it for it in panel.marks(0) if getattr(it, "text", "") == wanted]
        across = sorted({it.at[0] for it in numbers})
        assert len(numbers) == len(places(maze))
        assert text_width(wanted, numbers[0].size) < across[1] - across[0]
