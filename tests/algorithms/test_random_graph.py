"""random_graph, judged by networkx and by the plain program."""

import os
import subprocess
import sys
from itertools import combinations
from math import dist

import networkx as nx
import pytest
from plain_rules import Plain

from lesson_lib import GraphProblem, Rules, random_graph

WISHES = ["no ties", "cheaper way", "cycle", "greedy fails", "reopening"]


def plain(name, problem, **rules):
    return Plain(name, problem, vars(Rules(**rules)))


def shows(problem, wish):
    if wish == "no ties":
        return all(
            plain(name, problem).taken == plain(name, problem, ties=rule).taken
            for name in ("ucs", "greedy", "astar")
            for rule in ("first in", "last in", "alphabetical")
        )
    if wish == "cheaper way":
        kept = plain("ucs", problem, repeats="cheaper").waiting
        return any(len(set(it)) < len(it) for it in kept)
    if wish == "cycle":
        return not nx.is_directed_acyclic_graph(problem.graph)
    if wish == "greedy fails":
        return plain("greedy", problem).end.g > nx.dijkstra_path_length(problem.graph, "S", "G")
    expanded = plain("astar", problem).expanded
    return len(set(expanded)) < len(expanded)


@pytest.mark.parametrize("wanted", [[], *([it] for it in WISHES), WISHES])
@pytest.mark.parametrize("states", [8, 6, 12])
def test_it_is_solvable_admissible_and_shows_what_was_wanted(states, wanted):
    for seed in range(3):
        problem = random_graph(states, seed, wanted)
        true = nx.shortest_path_length(problem.graph, target="G", weight="weight")
        assert len(nx.descendants(problem.graph, "S")) == states - 1
        assert all(0 <= problem.h(it) <= cost for it, cost in true.items())
        assert all(type(cost) is int for *_, cost in problem.graph.edges(data="weight"))
        assert all(shows(problem, wish) for wish in wanted)
        for name in ("bfs", "dfs", "ucs", "greedy", "astar"):
            assert len(plain(name, problem).expanded) >= 4
        drops = [problem.h(a) - problem.h(b) > c for a, b, c in problem.graph.edges(data="weight")]
        assert any(drops) == ("reopening" in wanted)


@pytest.mark.parametrize("states", [14, 3, 5, 8, 11, 20])
def test_it_can_be_read(states):
    for seed in range(10):
        problem = random_graph(states, seed)
        at = {state: problem.position(state) for state in problem.costs}
        side = max(max(axis) - min(axis) for axis in zip(*at.values(), strict=True))
        assert min(dist(*pair) for pair in combinations(at.values(), 2)) >= 0.1 * side
        assert min(at, key=at.get) == "S" and nx.is_planar(problem.graph)
        for a, b in problem.graph.edges:
            (x, y), (u, v) = at[a], at[b]
            along = [(x + (u - x) * i / 50, y + (v - y) * i / 50) for i in range(51)]
            gaps = (dist(at[state], it) for state in at.keys() - {a, b} for it in along)
            assert min(gaps) >= 0.045 * side


def test_the_seed_alone_decides():
    code = "from lesson_lib import *; print(random_graph(9, 'x', {'cycle', 'no ties'}).to_text())"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", code], text=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    here = random_graph(9, "x", ["no ties", "cycle"])
    assert elsewhere.strip() == here.to_text().strip()
    assert GraphProblem.from_text(elsewhere).costs == here.costs
    assert len({random_graph(seed=seed).to_text() for seed in range(30)}) == 30


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((2,), "from 3 to 20"),
        ((8, 0, "cycles"), "Did you mean 'cycle'"),
        ((3, 0, ["reopening"]), "needs at least 4 states"),
        ((4, 0, ["reopening", "cycle"]), "was found"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        random_graph(*arguments)
