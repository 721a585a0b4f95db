"""The player against an oracle, on model-written functions in the ways that beginners write.

Run it with -s for the figures.
"""

import ast
import builtins
import importlib.util
import inspect
import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count, groupby
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from films import sentences
from graphs import random_problem
from oracle import diary_of, expansions_of
from samples.students import (
    blind_local,
    blind_paths,
    climbers,
    deepening,
    more_local,
    more_paths,
    priorities,
    queues,
    third_paths,
)

from lesson_lib import GraphProblem, Maze, Node, Queens, record, romania, show
from lesson_lib.local.animation import local_animation


def samples(*modules):
    return [pytest.param(it, id=it.__name__) for module in modules for it in module.SAMPLES]


PATHS = samples(queues, priorities, deepening, blind_paths, more_paths, third_paths)
LOCAL = samples(climbers, blind_local, more_local)
# These keep their waiting states in no one collection that a state comes out of.
NO_CONTAINER = {
    "a queue that is only read": "bfs_never_pops bfs_head_pointer bfs_for_loop tim_kiem_rong",
    "a list for each level": "bfs_layers_of_sets bfs_by_levels bfs_levels bfs_layer_by_layer",
    "a list for each cost": "ucs_buckets astar_buckets",
    "flags in a table": "dijkstra_table",
}
UNDOES_ITS_MOVES = (
    "hill_own_moves_in_place hill_climb_in_place recuit_annealing first_choice_queens"
)
# Within one step, these put a child where the state being expanded was.
MOVES_TO_A_CHILD = ["wrong_greedy_forgets_the_rest", "ucs_state_first", "dfs_iterators", "dfs_iter"]

COURSE_NAMES = ["frontier", "limit", "state", "T", "population"]


def problems(function, graphs=12):
    """Random graphs whose states are letters, pairs, or numbers that costs can be mistaken for."""
    for seed in range(graphs):
        base = random_problem(Random(seed))
        graph, h = base.graph, {it: base.h(it) for it in base.graph}
        if "bidirectional" in function.__name__ or seed % 4 == 3:
            graph, h = graph.to_undirected(), {}
        name = [lambda it: it + 1, "SABCDEFGH".__getitem__, lambda it: divmod(it, 3)][seed % 3]
        goal, h = name(len(graph) - 1), {name(it): value for it, value in h.items()}
        problem = GraphProblem(nx.relabel_nodes(graph, name), name(0), goal, h=h)
        problem.goal = goal
        yield problem
    problem = romania()
    problem.goal = "Bucharest"
    yield from (problem, Maze.from_text("S..#\n.~..\n.#.G"))


class Recorded(NamedTuple):
    function: Callable
    traces: list  # one for each of `problems`, so Romania's is the last but one


@pytest.fixture(scope="module", params=PATHS)
def recorded(request):
    """A path search with its recordings, which the tests below share."""
    function = request.param
    return Recorded(function, [record(function, problem) for problem in problems(function)])


def compared(function, trace):
    """Each expansion's step with the oracle's row, for as long as variables were recorded."""
    problem = trace.problem
    rows = expansions_of(function, problem)
    assert trace.order == [row["state"] for row in rows]
    passes = [sum(it.new_pass for it in trace.steps[: i + 1]) for i in range(len(trace.steps))]
    steps = [(it, number) for it, number in zip(trace.steps, passes, strict=True) if it.expanded]
    assert [len([*run]) for _, run in groupby(number for _, number in steps)] == [
        len([*run]) for _, run in groupby(row["pass"] for row in rows)
    ]
    # Until it is used, nothing shows that the other end of a bidirectional search is a frontier.
    is_whole = "bidirectional" not in function.__name__ or problem.goal in trace.order
    for (step, _), row in zip(steps, rows, strict=True):
        if step.variables:
            yield step, row["way"], row.get("frontier") if is_whole else None


def test_no_step_is_false_and_few_are_unknown(recorded):
    function, traces = recorded
    known, asked = Counter(), Counter()
    has_container = not any(function.__name__ in it.split() for it in NO_CONTAINER.values())
    for trace in traces:
        has_one = any(kind == "frontier" for kind, _ in diary_of(function, trace.problem))
        for step, way, frontier in compared(function, trace):
            assert step.sentence and (has_one or step.frontier is None)
            if way and way[-1] == step.state:
                assert step.way in (list(way), None)
                asked["way"], known["way"] = asked["way"] + 1, known["way"] + bool(step.way)
            if frontier is not None:
                assert step.frontier is None or Counter(step.frontier) == Counter(frontier)
                asked["frontier"] += 1
                known["frontier"] += step.frontier is not None
    if function is third_paths.bfs_two_queues:  # its ways are actions, in a queue of their own
        assert known["way"] >= 0.6 * asked.pop("way")
    if has_container:
        assert all(known[kind] >= 0.7 * total for kind, total in asked.items()), (known, asked)


def parts_in(value, place=()):
    """Each value inside a variable's copy, with the keys or indexes that lead to it."""
    if isinstance(value, Node):
        yield (*place, "state"), value.state
    elif isinstance(value, Copy | tuple):
        items, keys = getattr(value, "items", value), getattr(value, "keys", None)
        for key, item in zip(keys or count(), items, strict=False):
            yield from parts_in(item, (*place, key))
        if items:
            yield from parts_in(items[-1], (*place, -1))
        if keys:
            yield (*place, "last key"), keys[-1]
    else:
        yield place, value


def by_place(variables):
    """Every value in the variables, under a place such as ("path", -1) or ("node", "state")."""
    return {
        place: value for name, copy in variables.items() for place, value in parts_in(copy, (name,))
    }


def holders_of(turns):
    """The places that held the state being expanded, at each of these expansions."""
    holders = []
    for turn in turns:
        values = by_place(turn.clues.variables)
        holders.append({place for place, value in values.items() if value == turn.spot.state})
    return set.intersection(*holders)


def test_the_pane_holds_the_state_of_its_step(recorded, request):
    """The variable that holds the state being expanded is neither a step ahead nor behind."""
    function, trace = recorded.function, recorded.traces[-2]
    if function is blind_paths.astar_tree:
        reason = "it chooses the next state at the end of its loop, and the pane shows that one"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    turns = [it for it, _ in trace.replay.play_steps() if it.spot and it.clues and it.variables]
    if function.__name__ == "bidirectional_copy_paste":
        turns = turns[::2]  # the other end has a variable of its own
    holders = holders_of(turns)
    if trace.replay.facts.frontiers:
        turns.pop()  # the code that rebuilds the path may reuse the variable
    assert len(turns) >= 2
    for turn in turns:
        pane = by_place(turn.variables)
        places = holders & pane.keys()
        assert places, turn.spot.state
        # Judge by the most direct holder: by `state`, and not by the last item of `visited`.
        depth = min(map(len, places))
        shown = {pane[place] for place in places if len(place) == depth}
        right = {turn.spot.state}
        if function.__name__ in MOVES_TO_A_CHILD:
            right |= {child for _, child, _ in turn.spot.moves}
        assert shown & right


@pytest.mark.slow
def test_the_share_of_frontiers_that_are_found():
    found = Counter()
    for function in (it.values[0] for it in PATHS):
        *_, problem, _ = problems(function, 0)
        if any(kind == "frontier" for kind, _ in diary_of(function, problem)):
            is_listed = any(function.__name__ in it.split() for it in NO_CONTAINER.values())
            found[not is_listed, record(function, problem).steps[0].frontier is not None] += 1
    print(f"\n{len(PATHS)} path searches; (has a container, found): {dict(found)}")
    assert found[True, True] >= 0.95 * (found[True, True] + found[True, False])


@pytest.fixture(scope="module", params=LOCAL)
def recorded_locally(request):
    """A local search with its recording on six queens, which the tests below share."""
    return request.param, record(request.param, Queens(6))


def test_a_local_search_is_told_as_it_happened(recorded_locally):
    function, trace = recorded_locally
    diary, steps = diary_of(function, Queens(6)), trace.steps
    truth = {
        kind: [it for k, it in diary if k == kind] for kind in ("at", "proposal", "generation")
    }
    if function.__name__ in UNDOES_ITS_MOVES.split():
        assert not steps and "no steps are shown" in show(function, Queens(6)).film.note
    elif truth["generation"]:
        bred = [sorted(tuple(it.state) for it in step.population) for step in steps]
        assert [sorted(map(tuple, it)) for it in truth["generation"]] in (bred, bred[:-1])
    else:
        stood = [it for it, _ in groupby(tuple(step.after.state) for step in steps)]
        wanted = [it for it, _ in groupby(map(tuple, truth["at"]))]
        starts = sum(step.kind in ("start", "restart") for step in steps)
        later = iter(stood)  # the oracle does not see where the last round of a climb ends
        assert all(it in later for it in wanted) and len(stood) <= len(wanted) + starts
        proposals = [step for step in steps if step.T is not None]
        for step, (state, T, chance) in zip(proposals, truth["proposal"], strict=True):
            assert tuple(step.offer.state) == tuple(state) and math.isclose(step.T, T)
            if step.offer.value < step.at.value and 0 <= (step.chance or -1) <= 1:
                assert math.isclose(step.chance, chance)


@cache
def renamed(module, seed, folder):
    """The module, with every local called something else: often by one of the course's names."""
    tree = ast.parse(inspect.getsource(module))
    functions = [it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef | ast.Lambda)]
    inside = [node for function in functions for node in ast.walk(function)]
    names = {it.id for it in inside if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    names |= {it.arg for it in inside if isinstance(it, ast.arg)}
    names -= {it.arg for it in inside if isinstance(it, ast.keyword)}
    names -= {getattr(it, "name", "") for it in inside} | {*vars(module), *vars(builtins)}
    pool = sorted(names)
    fresh = [f"{it}_" if it in pool else it for it in COURSE_NAMES]
    pool[: len(fresh)] = [it if it not in vars(module) else f"{it}_" for it in fresh]
    new = dict(zip(sorted(names), Random(seed).sample(pool, len(pool)), strict=True))
    for node in inside:
        if isinstance(node, ast.Nonlocal) and not hasattr(node, "is_done"):
            node.names = [new.get(it, it) for it in node.names]
        for field in ("id", "arg") if not hasattr(node, "is_done") else ():
            if isinstance(node, ast.Name | ast.arg) and getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
        node.is_done = True
    path = folder / f"renamed_{seed}_{module.__name__.split('.')[-1]}.py"
    path.write_text(ast.unparse(tree), encoding="utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    spec.loader.exec_module(twin := importlib.util.module_from_spec(spec))
    return twin


def twin_of(function, seed, tmp_path_factory):
    """The same function with its variables renamed."""
    module = renamed(inspect.getmodule(function), seed, tmp_path_factory.getbasetemp())
    twin = getattr(module, function.__name__)
    assert twin.__code__.co_varnames != function.__code__.co_varnames
    return twin


def test_other_names_give_the_same_steps(recorded, tmp_path_factory):
    """One renaming is tried on Romania, and another on a graph whose states look like costs."""

    def told(trace):
        steps = [(it.state, it.way, it.frontier, it.new_pass, it.sentence) for it in trace.steps]
        return steps[: -1 if trace.error else None], trace.table().header

    for seed, trace in enumerate([recorded.traces[-2], recorded.traces[0]]):
        twin = twin_of(recorded.function, seed, tmp_path_factory)
        assert told(record(twin, trace.problem)) == told(trace)


def test_other_names_give_the_same_local_steps(recorded_locally, tmp_path_factory):
    function, trace = recorded_locally
    twins_trace = record(twin_of(function, 0, tmp_path_factory), Queens(6))
    assert twins_trace.steps == trace.steps
    twins, own = (sentences(local_animation({"run": it})) for it in (twins_trace, trace))
    assert twins[:50] == own[:50]
