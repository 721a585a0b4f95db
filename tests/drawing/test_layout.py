"""A small graph can be solved from its picture alone. The geometry here is the tests' own."""

import math
import os
import subprocess
import sys
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import pytest
from animations import at_step, map_of, of_style

from lesson_lib import GraphProblem, draw, numbered_tree, show, show_path, ucs
from lesson_lib.drawing.palette import STYLES
from lesson_lib.drawing.panels import SIZE

SHAPES = {
    "any": lambda n, rng: nx.gnm_random_graph(n, rng.randint(n // 2, 2 * n), rng, directed=True),
    "hubs": lambda n, rng: nx.barabasi_albert_graph(n, 2, rng).to_directed(),
    "ring": lambda n, rng: nx.watts_strogatz_graph(n, 4, 0.3, rng),
    "deep": lambda n, rng: nx.DiGraph((max(0, i - rng.randint(1, 2)), i) for i in range(1, n)),
    "wide": lambda n, rng: nx.DiGraph((rng.randint(0, i > 6), i) for i in range(1, n)),
    "chain": lambda n, rng: nx.path_graph(n),
}


def problems(shape):
    """In each, no two edges have the same cost, unless they are opposite."""
    for size in range(6, 15):
        graph = SHAPES[shape](size, Random(size))
        costs = {}
        for a, b, edge in graph.edges(data=True):
            edge["weight"] = costs.setdefault(
                (a, b) if shape == "any" else frozenset((a, b)), len(costs) + 2
            )
        yield GraphProblem(graph, 0, size - 1, h=dict.fromkeys(graph, 7))


def gap(point, run):
    """From a point to a run of joined points."""
    shares = [i / 100 for i in range(101)]
    return min(
        math.dist(point, (x + (u - x) * it, y + (v - y) * it))
        for (x, y), (u, v) in pairwise(run)
        for it in (shares if len(run) == 2 else shares[::10])
    )


def painted(problem):
    """The lines and the arrowheads under the picture."""
    marks = map_of(problem, SIZE).background.marks
    return [of_style(marks, style)[0].runs for style in ("edge", "arrowhead")]


@pytest.mark.parametrize("shape", SHAPES)
def test_states_keep_clear_of_each_other_and_of_edges(shape):
    for problem in problems(shape):
        for place in (problem.position, map_of(problem, SIZE).place):
            at = {state: place(state) for state in problem.costs}
            side = max(max(it) - min(it) for it in zip(*at.values(), strict=True))
            assert min(math.dist(*it) for it in combinations(at.values(), 2)) > 0.1 * side
            for a, b in problem.graph.edges:
                assert min(gap(at[c], [at[a], at[b]]) for c in at.keys() - {a, b}) > 0.045 * side


@pytest.mark.parametrize("shape", SHAPES)
def test_each_cost_stands_on_its_own_edge_and_clear_of_all_else(shape):
    for problem in problems(shape):
        marks, (runs, _) = at_step(draw(problem), 0), painted(problem)
        at = {int(it.text): it.at for it in of_style(marks, "bold")}
        costs = of_style(marks, "cost")
        assert (
            len(costs)
            == len(runs)
            == len({c for row in problem.costs.values() for c in row.values()})
        )
        for cost in costs:
            own, other, *_ = sorted(runs, key=lambda run: gap(cost.at, run))
            a, b = (min(at, key=lambda it: math.dist(at[it], end)) for end in (own[0], own[-1]))
            assert problem.costs[a][b] == int(cost.text)
            assert gap(cost.at, own) < 2 and gap(cost.at, other) > 9
            words = [it for it in of_style(marks, "cost", "name", "bold") if it is not cost]
            assert min(math.dist(cost.at, it.at) for it in words) > 15


def test_the_start_is_on_the_left_and_a_tree_hangs_from_its_root():
    for problem in problems("chain"):
        assert sorted(problem.costs, key=problem.position).index(0) <= len(problem.costs) // 3
    tree = numbered_tree()
    assert all(tree.position(a)[1] > tree.position(b)[1] for a, b in tree.graph.edges)


def test_the_layout_does_not_depend_on_the_hash_seed():
    code = (
        "import networkx as nx; from lesson_lib import GraphProblem as G;"
        "g = nx.relabel_nodes(nx.gnm_random_graph(14, 20, 3), str); g.add_edge('x', 'y');"
        "print([*map(G(g, '0', '1').position, g)])"
    )
    runs = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    assert len({subprocess.check_output([sys.executable, "-c", code], env=it) for it in runs}) == 1


OPPOSITE = GraphProblem.from_text("S -> A 2\nA -> S 5\nA -> G 1\nG -> A 7\nA -> A 3")


def test_an_arrowhead_is_large_and_ends_its_edge_and_a_loop_has_its_cost():
    runs, heads = painted(OPPOSITE)
    assert sorted(head[0] for head in heads) == sorted(run[-1] for run in runs[:4])
    assert all(math.dist(*side) > 8 for head in heads for side in pairwise(head))
    [loop] = [it for it in of_style(at_step(draw(OPPOSITE), 0), "cost") if it.text == "3"]
    assert gap(loop.at, runs[4]) < 2


@pytest.mark.parametrize(
    ("picture", "style"),
    [
        (lambda: draw(OPPOSITE, list("SAG")), "route"),
        (lambda: show_path(OPPOSITE, list("SAG")), "route"),
        (lambda: show(ucs, OPPOSITE), "route"),
        (lambda: show(ucs, OPPOSITE), "link"),
    ],
)
def test_a_path_follows_the_bent_edge_that_it_takes(picture, style):
    marks = at_step(picture(), -1)
    legs, costs = of_style(marks, style), of_style(marks, "cost")
    assert {it.text for it in costs for leg in legs if gap(it.at, leg.runs[0]) < 2} == {"2", "1"}


def test_a_thin_path_follows_it_too():
    layout = map_of(OPPOSITE, (150, 100))
    [leg] = of_style(layout.route(["A", "S"]), "thin-route")
    costs = of_style(layout.labels, "cost")
    assert min(costs, key=lambda it: gap(it.at, leg.runs[0])).text == "5"


@pytest.mark.parametrize("picture", [lambda it: draw(it, ucs(it)), lambda it: show(ucs, it)])
def test_a_path_over_arrows_ends_each_leg_in_a_wider_head(picture):
    marks = at_step(picture(GraphProblem.from_text("S -> A 2\nA - B 1\nB -> G 3")), -1)
    legs, heads = of_style(marks, "route"), of_style(marks, "route-head")
    assert (len(legs), len(heads)) == (3, 2)
    for [(tip, left, right)] in (head.runs for head in heads):
        assert math.dist(left, right) > 2 * STYLES["route"].width
        assert min(gap(tip, leg.runs[0]) for leg in legs) > 12


@pytest.mark.parametrize("seed", range(12))
def test_no_edge_runs_under_a_state_wherever_the_states_are_put(seed):
    rng = Random(seed)
    spots = [(x, y) for x in range(5) for y in range(1 + seed % 3)]
    places = dict(enumerate(rng.sample(spots, min(7, len(spots)))))
    graph = nx.gnm_random_graph(len(places), 9, rng, directed=seed % 2)
    nx.set_node_attributes(graph, places, "pos")
    problem = GraphProblem(graph, 0, 1)
    layout = map_of(problem, SIZE)
    for run in painted(problem)[0]:
        assert min(gap(layout.place(state), run) for state in places) > layout.width / 2
        assert all(0 < x < SIZE[0] and 0 < y < SIZE[1] for x, y in run)
