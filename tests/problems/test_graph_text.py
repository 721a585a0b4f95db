"""A typed graph's settings, and writing a graph so that it reads back whole."""

import math
import random
from fractions import Fraction

import networkx as nx
import pytest

from lesson_lib import GraphProblem, dfs, helsinki, lettered_tree, numbered_tree, romania

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

EDGES = "S -> Old Town 1 / Old Town -> G 2 / "
NAMES = [*"SABGhuv", "at", "start", "goal", "states", "to", "from", "Old Town", "Town", "Room 101"]
NAMES += ["1", "2", "3", "-1", "A'", "Cluj-Napoca", "Žďár", "Week", "Total", "estimate", "q1"]


def graph(text, *ends, **options):
    return GraphProblem.from_text(text.replace(" / ", "\n"), *ends, **options)


@pytest.mark.parametrize(
    "at",
    [
        "at: S=0 0, Old Town=1.5 -2, G=-3 4",
        "AT : S = 0 0; Old  Town = 1,5 −2; G = -3 +4.",
        "At: S=(0, 0), Old Town=(1.5,-2) / at: G=[-3 4], S=0 0  # again",
        "at: S=0,0 Old Town=1.5, -2 G=-3,4,",
    ],
)
def test_places(at, tmp_path):
    (tmp_path / "graph.txt").write_text((EDGES + at).replace(" / ", "\n"), encoding="utf-8")
    for it in (
        graph(EDGES + at),
        graph(f"{at} / {EDGES}"),
        GraphProblem.load(tmp_path / "graph.txt"),
    ):
        assert [it.position(state) for state in it.costs] == [(0, 0), (1.5, -2), (-3, 4)]


def test_places_of_numbered_states():
    for at in ("1=0 5, 2=3 4", "1=0,5 2=3,4", "1=0 5,2=3 4", "1 = 0,5 2 = 3,4"):
        assert [graph(f"1 - 2 / at: {at}", 1, 2).position(it) for it in "12"] == [(0, 5), (3, 4)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("at: S=0 0, Old Twon=1 1, G=2 2", "Line 3.*Did you mean 'Old Town'"),
        ("at: S=0 0, Old Town=1 1, G=2 2 / at: S=0 1", "Line 4: the place of S is both"),
        ("at: S=0 0, G=2 2", "Line 3 is missing 'Old Town'"),
        ("at: S=0, Old Town=1 1, G=2 2", "Line 3: cannot read 'S=0"),
        ("at: S=0 0 0, Old Town=1 1, G=2 2", "Line 3"),
        ("at: S=0 0, Old Town=1 x, G=2 2", "Line 3: cannot read 'Old Town"),
        ("at: S=0 0, Old Town=1,000 1, G=2 2", "Line 3.*thousands"),
        ("at: S 0 0, Old Town 1 1, G 2 2", "Line 3.*at: S=0 0"),
        ("start: S, G", "Line 3.*second start"),
        ("goal: G, Old Twon", "Line 3.*Did you mean 'Old Town'"),
        ("states: S, G, Old Twon", "Line 3 is missing 'Old Town'"),
    ],
)
def test_a_faulty_setting_gets_a_message(line, message):
    with pytest.raises(ValueError, match=message):
        graph(EDGES + line)


def test_the_ends_come_from_the_call_or_else_from_the_text():
    text = EDGES + "Start: Old Town / goals: S, G"
    assert (graph(text).initial, graph(text).goals) == ("Old Town", {"S", "G"})
    assert (graph(text, "S", "G").initial, graph(text, "S", "G").goals) == ("S", {"G"})
    with pytest.raises(ValueError, match="Line 1.*not a state.*Old Town"):
        graph("goal: OldTwn / " + EDGES)


@pytest.mark.parametrize("title", ["Goal: find the cheapest path", "At: home"])
def test_a_title_is_no_setting(title):
    assert graph(f"{title} / {EDGES}").costs == graph(EDGES).costs


@pytest.mark.parametrize("name", ["at", "start", "goal", "states"])
def test_a_state_may_have_the_name_of_a_setting(name):
    assert graph(f"S: {name} / {name}: G, S").costs == {
        "S": {name: 1},
        name: {"G": 1, "S": 1},
        "G": {},
    }
    assert graph(f"{name}: G", name).actions(name) == ["G"]


def all_of(problem):
    """What a search or a picture can see, in order, with the states by name."""
    return str(problem.initial), [
        (
            str(state),
            [(str(child), cost) for _, child, cost in problem.successors(state)],
            (problem.is_goal(state), problem.h(state), tuple(problem.position(state))),
        )
        for state in problem.costs
    ]


def any_problem(rng):
    names = rng.sample(NAMES, rng.randint(1, 8))
    numbers = rng.choice([[1], [1, 2, 30], [0, 0.1 + 0.2, 1.234, 1e-200, 1e23, 2.0, 10**20 + 1]])
    edges = {}
    for _ in range(rng.randint(0, 12)):
        a, b = rng.choices(names, k=2)
        edges[a, b] = rng.choice(numbers)
        if rng.random() < 0.6:
            edges[b, a] = edges[a, b]
    made = nx.DiGraph()
    made.add_nodes_from(names)
    made.add_weighted_edges_from((*it, edges[it]) for it in rng.sample(list(edges), len(edges)))
    if rng.random() < 0.7:
        places = {it: (rng.uniform(-9, 9), rng.randint(-9, 9)) for it in names}
        nx.set_node_attributes(made, places, "pos")
    table = {it: rng.choice([*numbers, math.inf]) for it in names}
    goals = set(rng.choices(names, k=2))
    return GraphProblem(made, rng.choice(names), goals, h=rng.choice([None, table, table.get]))


@pytest.mark.parametrize("seed", range(4))
def test_any_graph_reads_back_whole(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "graph.txt"
    for _ in range(60):
        problem = any_problem(rng)
        problem.save(path, overwrite=True)
        told = GraphProblem.from_text(problem.to_text(), problem.initial, set(problem.goals))
        assert all_of(GraphProblem.load(path)) == all_of(told) == all_of(problem)


@pytest.mark.parametrize("make", [romania, lettered_tree, numbered_tree, helsinki])
def test_the_shipped_graphs_read_back(make):
    problem = make()
    again = GraphProblem.from_text(problem.to_text())
    assert all_of(again) == all_of(problem) and dfs(again).cost == dfs(problem).cost
    assert all(again.position(str(it)) == problem.position(it) for it in problem.costs)


def test_the_text_is_what_one_would_type():
    text = "start: S\ngoal: G\nS - A 2\nS -> B 1\nB - A 1.5\nA -> G 3\nh: S=4, A=3, B=inf, G=0\n"
    assert GraphProblem.from_text(text).to_text() == text.replace("B - A", "A - B")


def test_a_subclass_is_written_with_its_own_rules():
    class Tolls(GraphProblem):
        def cost(self, state, action):
            return 7

        def h(self, state):
            return 2

        def position(self, state):
            return ord(state), 0

    problem = Tolls.from_text("S -> G 1")
    assert all_of(GraphProblem.from_text(problem.to_text())) == all_of(problem)


@pytest.mark.parametrize("name", [(0, 1), "a, b", "A -> B", "#1", " A", "", "two\nlines"])
def test_a_name_that_would_not_read_back_is_refused(name, tmp_path):
    with pytest.raises(ValueError, match="cannot be written.*the name"):
        GraphProblem({"S": {name: 2}, name: {"G": 1}}, "S", "G").save(tmp_path / "graph.txt")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "problem",
    [
        GraphProblem({"S": [1, "1", "G"]}, "S", "G"),
        GraphProblem({"S": ["s", "G"]}, "S", "G"),
        GraphProblem({"S": {"G": Fraction(1, 3)}}, "S", "G"),
        GraphProblem({"S": ["G"]}, "S", "G", h={"S": -1}),
        GraphProblem({"S": ["G"]}, "S", set()),
    ],
)
def test_what_text_cannot_say_is_refused(problem):
    with pytest.raises(ValueError, match="written as text"):
        problem.to_text()


def test_save_keeps_a_file_and_writes_none_that_load_would_not_read(tmp_path):
    romania().save(tmp_path / "map.txt")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        lettered_tree().save(tmp_path / "map.txt")
    with pytest.raises(ValueError, match="not GraphML"):
        romania().save(tmp_path / "map.graphml")
