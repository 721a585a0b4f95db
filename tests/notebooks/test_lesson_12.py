"""The three final projects: their spaces, their limits, and what a wrong answer is told."""

import random
from functools import cache, partial
from itertools import combinations, permutations

import networkx as nx
import pytest
from lessons import NOTEBOOKS, definitions_of, prose, read, run, run_cell

import lesson_lib
from lesson_lib import astar, beam, bfs, check, dfs, greedy, ida_star, iddfs, ucs
from lesson_lib.practice.course import lesson_12
from lesson_lib.practice.course.projects import GROUND, SAMPLES, WALKERS

PROJECTS = {"pancakes": lesson_12.PANCAKES, "bridge": lesson_12.BRIDGE, "rover": lesson_12.ROVER}
RIGHT = {"pancakes": ida_star, "bridge": partial(astar, h_weight=1.5), "rover": astar}
STEPS = ("encoding", "heuristic", "method", "reasons")
each = pytest.mark.parametrize("name", PROJECTS)


def subsets(things):
    return [it for size in range(len(things) + 1) for it in combinations(things, size)]


def pancake_moves():
    for pile in permutations(range(1, 7)):
        for k in range(2, 7):
            yield pile, (*reversed(pile[:k]), *pile[k:]), k


def bridge_moves():
    def rest(party):
        return tuple(sorted(set(WALKERS) - set(party)))

    for more, fewer in permutations(subsets(WALKERS), 2):
        if set(fewer) < set(more) and len(gone := set(more) - set(fewer)) <= 2:
            before, after = (more, rest(more), "near"), (fewer, rest(fewer), "far")
            yield from [(before, after, max(gone)), (after, before, max(gone))]


def rover_moves():
    grid = nx.grid_2d_graph(len(GROUND), len(GROUND[0])).to_directed()
    for left in subsets(SAMPLES):
        for here, (r, c) in grid.edges:
            if GROUND[r][c] != "#":
                after = (r, c), tuple(sorted(set(left) - {(r, c)}))
                yield (here, left), after, 3 if GROUND[r][c] == "~" else 1


@cache
def oracle(name):
    """The state graph, built from the rules alone, and h* by networkx."""
    moves = {"pancakes": pancake_moves, "bridge": bridge_moves, "rover": rover_moves}[name]
    graph, start = nx.DiGraph(), PROJECTS[name].start
    graph.add_weighted_edges_from(moves())
    graph = graph.subgraph({start} | nx.descendants(graph, start)).copy()
    done = {"bridge": lambda it: it[1] == WALKERS, "rover": lambda it: it[1] == ()}
    goals = list(filter(done.get(name, (1, 2, 3, 4, 5, 6).__eq__), graph))
    return graph, nx.multi_source_dijkstra_path_length(graph.reverse(), goals)


@cache
def solved(name):
    """The variables of the solutions notebook once it has solved the project, and its reports."""
    if not (NOTEBOOKS / "solutions").is_dir():
        pytest.skip("the solutions have been removed")
    sources = {cell.id: cell.source for cell in read("solutions/12_summary").cells}
    names = definitions_of("solutions/12_summary")
    run_cell(sources["cell-01"], names, f"<{name} opening>")
    prefix = "exercise" if name == "pancakes" else name
    reports = [run_cell(sources[f"{prefix}-{step}"], names, f"<{name} {step}>") for step in STEPS]
    return names, reports


@each
def test_the_problem_is_the_one_that_its_rules_describe(name):
    (graph, true), space = oracle(name), lesson_lib.state_space(PROJECTS[name].today)
    assert space.costs == {a: {b: it["weight"] for b, it in graph[a].items()} for a in graph}
    assert space.true_costs() == true
    assert all(problem.initial in graph for problem in PROJECTS[name].problems)


@each
def test_the_solution_passes_and_networkx_agrees(name):
    (names, reports), (graph, true), project = solved(name), oracle(name), PROJECTS[name]
    assert names["project"] is project and all(reports)
    assert all(0 <= names["my_h"](state) <= true[state] for state in graph)
    for problem in project.problems:
        path = names["my_search"](problem).path
        assert true[path[-1]] == 0
        assert nx.path_weight(graph, path, "weight") <= project.slack * true[problem.initial]


@each
def test_every_state_has_a_picture_of_its_own(name):
    states, mine = oracle(name)[0], solved(name)[0]["MyProblem"]()
    assert len({tuple(mine.picture(state)) for state in states}) == len(states)


@each
def test_only_the_right_method_passes_and_only_with_a_heuristic(name):
    project, h = PROJECTS[name], solved(name)[0]["my_h"]
    informed = [greedy, astar, ida_star, *(partial(astar, h_weight=w) for w in (1.05, 1.7, 3))]
    informed += [partial(beam, width=width) for width in (1, 3, 20, 100)]
    wrong = [partial(method, h=h) for method in informed if method is not RIGHT[name]]
    assert not [
        it for it in [bfs, dfs, iddfs, ucs, RIGHT[name], *wrong] if check(project.method, it)
    ]
    assert not check(project.heuristic, lambda state: 0)


@pytest.mark.parametrize(
    ("name", "h"),
    [
        ("pancakes", lambda it: max((k for k in range(1, 7) if it[k - 1] != k), default=0)),
        ("bridge", lambda it: max(it[0], default=0)),
        ("bridge", lambda it: sum(it[0][::-2])),
        ("rover", lambda it: len(it[1])),
    ],
)
def test_a_first_heuristic_is_admissible_and_told_to_improve(name, h):
    report = check(PROJECTS[name].heuristic, h)
    assert not report and "It is admissible" in report.message


@each
def test_the_promise_holds_with_an_inconsistent_heuristic(name):
    project, (_, true), rolls = PROJECTS[name], oracle(name), random.Random(0)
    h = {state: rolls.randint(cost // 2, cost) for state, cost in true.items()}
    assert not lesson_lib.check_heuristic(project.today, h).consistent
    assert RIGHT[name](project.today, h=h).cost <= project.slack * true[project.start]
    assert not project.broken_promise(partial(RIGHT[name], h=h.get), project.slack)


@each
def test_each_wrong_reason_is_refused(name):
    names = solved(name)[0]
    quiz, right = PROJECTS[name].reasons(names["my_search"]), names["reasons"]
    for key in right:
        assert f"Look at {key!r}" in check(quiz, right | {key: not right[key]}).message
    assert "finish the exercise above" in check(PROJECTS[name].reasons(bfs), right).message


def test_the_reasons_follow_the_method_that_was_used():
    perfect = partial(astar, h=oracle("bridge")[1].get)  # so good that it needs no weight
    assert check(lesson_12.BRIDGE.reasons(perfect), solved("bridge")[0]["reasons"] | {"a": True})


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"cost": lambda self, state, k: 1}, "costs 2, not 1"),
        ({"actions": lambda self, state: range(2, 6)}, "(5, 3, 4, 2, 1, 6) is missing"),
        ({"result": lambda self, state, k: state[k:] + state[:k]}, "the puzzle has none"),
        ({"is_goal": lambda self, state: state == sorted(state)}, "5, 6) is a goal"),
        ({"__init__": lambda self: None, "initial": "612435"}, "project.start"),
    ],
)
def test_a_wrong_encoding_is_shown_its_slip(slip, words):
    report = check(lesson_12.PANCAKES.encoding, type("Mine", (lesson_12.Pancakes,), slip))
    assert not report and words in report.message


def test_the_one_line_must_be_mended_in_place():
    assert "another function" in check("one-line", ucs).message
    assert "greedy" in check("one-line", run("12_summary")[0]["cheapest_path"]).message


def test_no_hint_on_the_project_gives_its_answer():
    hints = prose("12_summary").partition("### 3.")[2].partition("### 6.")[0].lower()
    assert not [word for word in ("gap", "ida\\*", "weighted", "manhattan") if word in hints]


def test_a_move_that_is_nearly_right_is_shown_beside_the_right_one():
    class Unsorted(lesson_12.Bridge):
        def successors(self, state):
            for party, (near, far, torch), cost in super().successors(state):
                yield party, (near, far[::-1] if far == (1, 2) else far, torch), cost

    report = str(check(lesson_12.BRIDGE.encoding, Unsorted()))
    assert "(2, 1), 'far'), and the puzzle has none" in report
    assert "The move to ((5, 8, 12, 17, 23), (1, 2), 'far') is missing" in report
