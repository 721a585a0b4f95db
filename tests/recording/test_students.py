"""The player against an oracle, on model-written functions in the ways that beginners write.

Run it with -s for the figures.
"""

import ast
import builtins
import importlib.util
import inspect
import math
import os
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import groupby
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from graphs import random_problem
from oracle import diary_of, expansions_of
from samples.students import (
    blind_local,
    blind_paths,
    climbers,
    deepening,
    fourth_paths,
    more_local,
    more_paths,
    priorities,
    queues,
    third_local,
    third_paths,
)

from lesson_lib import GraphProblem, Maze, Queens, record, romania
from lesson_lib.recording.variables import by_name


def samples(*modules):
    return [pytest.param(it, id=it.__name__) for module in modules for it in module.SAMPLES]


PATHS = samples(queues, priorities, deepening, blind_paths, more_paths, third_paths, fourth_paths)
LOCAL = samples(climbers, blind_local, more_local, third_local)
# These keep their waiting states in no one collection that a state comes out of.
NO_CONTAINER = {
    "a queue that is only read": "bfs_never_pops bfs_head_pointer bfs_for_loop tim_kiem_rong",
    "a list for each level": "bfs_layers_of_sets bfs_by_levels bfs_levels bfs_layer_by_layer"
    " leveyshaku",
    "a list for each cost": "ucs_buckets astar_buckets",
    "flags in a table": "dijkstra_table",
}
# These have one, but it is a linked list, or the start never joins it.
NOT_FOUND = ["ucsLinkedList", "astar_tree"]
# Within one step, these put a child where the state being expanded was.
MOVES_TO_A_CHILD = ["wrong_greedy_forgets_the_rest", "ucs_state_first", "dfs_iterators", "dfs_iter"]

COURSE_NAMES = ["frontier", "limit", "state", "closed", "parent"]


# The figures in the docs are for SAMPLE_GRAPHS=58, which makes 60 problems.
GRAPHS = int(os.environ.get("SAMPLE_GRAPHS", "12"))


def problems(function, graphs=GRAPHS):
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


def counts_of(function, traces):
    """How many paths and frontiers the oracle has, and how many the player knows. None is false."""
    known, asked = Counter(), Counter()
    for trace in traces:
        has_one = any(kind == "frontier" for kind, _ in diary_of(function, trace.problem))
        for step, way, frontier in compared(function, trace):
            assert step.sentence and (has_one or step.frontier is None)
            if way and way[-1] == step.state:
                assert step.way in (list(way), None)
                asked["way"] += 1
                known["way"] += step.way is not None
            if frontier is not None:
                assert step.frontier is None or Counter(step.frontier) == Counter(frontier)
                asked["frontier"] += 1
                known["frontier"] += step.frontier is not None
    return known, asked


def has_container(function):
    return not any(function.__name__ in names.split() for names in NO_CONTAINER.values())


def test_no_step_is_false_and_few_are_unknown(recorded):
    function, traces = recorded
    known, asked = counts_of(function, traces)
    assert known["way"] >= 0.6 * asked["way"]
    if has_container(function) and function.__name__ not in NOT_FOUND:
        assert known["frontier"] >= 0.7 * asked["frontier"], (known, asked)


def test_the_pane_holds_the_state_of_its_step(recorded):
    """A variable that is, or begins or ends with, the state at each expansion still is after it."""
    replay = recorded.traces[-2].replay

    def holders(scopes, state):
        quoted = re.escape(repr(state))
        pattern = rf"^{quoted}$|^\[.*{quoted}\]$|^\w*\([^\[]*{quoted}"
        return {name for name, text in by_name(scopes).items() if re.search(pattern, text)}

    steps = [step for step in replay.steps if step.expanded and step.snapshot][:-1]
    if recorded.function.__name__ == "bidirectional_copy_paste":
        steps = steps[::2]  # the other end has a variable of its own
    always = [holders(step.snapshot.scopes, step.state) for step in steps]
    always = set.intersection(*always) if len(always) >= 2 else set()
    for step in steps if always else ():
        after = replay.scopes_after(step)
        right = {step.state}
        if recorded.function.__name__ in MOVES_TO_A_CHILD:
            right |= step.children
        if always & by_name(after).keys():  # a helper's variables are gone
            assert any(always & holders(after, state) for state in right), step.state


@pytest.mark.slow
def test_the_share_of_frontiers_and_paths_that_are_found():
    found, known, asked = Counter(), Counter(), Counter()
    for function in (it.values[0] for it in PATHS):
        traces = [
            record(function, problem)
            for problem in problems(function, GRAPHS if GRAPHS > 12 else 3)
        ]
        counts = counts_of(function, traces)
        known, asked = known + counts[0], asked + counts[1]
        if any(kind == "frontier" for kind, _ in diary_of(function, traces[-2].problem)):
            found[has_container(function), traces[-2].steps[0].frontier is not None] += 1
    print(f"\n{len(PATHS)} path searches; (has a container, found): {dict(found)}")
    print(f"{known['way']} of {asked['way']} paths are known")
    assert found[True, False] == len(NOT_FOUND)
    assert known["way"] >= 0.97 * asked["way"]


def with_the_taught_names(function, folder):
    """The function, with the variables that its comments point to renamed as lesson 11 asks."""
    module = inspect.getmodule(function)
    own = inspect.getsource(function)
    new = {}
    for kind, name in (("at", "current"), ("generation", "population")):
        if found := re.search(rf"# {kind}: (?:list\()?(\w+)\)?$", own, re.MULTILINE):
            new[found[1]] = name
    if found := re.search(r"# proposal: \(\w+, ([a-zA-Z]\w*),", own):
        new[found[1]] = "T"
    changed = own
    for old, name in new.items():
        changed = re.sub(rf"(?<![.\w]){old}\b", name, changed)
    path = folder / f"named_{function.__name__}.py"
    path.write_text(inspect.getsource(module).replace(own, changed), encoding="utf-8")
    return getattr(imported(path), function.__name__), set(new.values())


@pytest.mark.parametrize("function", LOCAL)
def test_a_local_search_is_told_as_it_happened(function, tmp_path):
    """With the taught names, each is followed. Without them, only a population is lost."""
    named, names = with_the_taught_names(function, tmp_path)
    diary = diary_of(function, Queens(6))
    truth = {
        kind: [it for k, it in diary if k == kind] for kind in ("at", "proposal", "generation")
    }
    for run, is_named in ((function, False), (named, bool(names))):
        trace = record(run, Queens(6))
        assert trace.returned == function(Queens(6))
        if not trace.steps or (truth["generation"] and not trace.steps[0].population):
            assert not is_named and "“population”" in trace.note
        elif truth["generation"]:
            bred = [sorted(tuple(it.state) for it in step.population) for step in trace.steps]
            assert [sorted(map(tuple, it)) for it in truth["generation"]] in (bred, bred[:-1])
        else:
            check_moves(trace.steps, truth["at"])
            proposals = [step for step in trace.steps if step.T is not None and step.offer]
            if proposals or (is_named and "T" in names):
                for step, (state, T, _) in zip(proposals, truth["proposal"], strict=True):
                    assert tuple(step.offer.state) == tuple(state) and math.isclose(step.T, T)
                assert len(trace.steps) == 1 + len(proposals)


def check_moves(steps, true_states):
    stood = [it for it, _ in groupby(tuple(step.after.state) for step in steps)]
    wanted = [it for it, _ in groupby(map(tuple, true_states))]
    starts = sum(step.kind in ("start", "restart") for step in steps)
    later = iter(stood)  # the oracle does not see where the last round of a climb ends
    assert all(it in later for it in wanted) and len(stood) <= len(wanted) + starts


def imported(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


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
    used = {it.id for it in inside if isinstance(it, ast.Name)}
    fresh = [f"{it}_" if it in used else it for it in COURSE_NAMES]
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
    return imported(path)


def twin_of(function, seed, tmp_path_factory):
    """The same function with its variables renamed."""
    module = renamed(inspect.getmodule(function), seed, tmp_path_factory.getbasetemp())
    twin = getattr(module, function.__name__)
    assert twin.__code__.co_varnames != function.__code__.co_varnames
    return twin


def test_other_names_give_the_same_steps(recorded, tmp_path_factory):
    """One renaming is tried on Romania, and another on a graph whose states look like costs."""

    def told(trace):
        steps = [(it.state, it.way, it.frontier, it.new_pass) for it in trace.steps]
        if not trace.replay.facts.has_passes:  # a limit is quoted only if it is called so
            steps = list(zip(steps, (it.sentence for it in trace.steps), strict=True))
        return steps[: -1 if trace.error else None], trace.table().header

    for seed, trace in enumerate([recorded.traces[-2], recorded.traces[0]]):
        twin = twin_of(recorded.function, seed, tmp_path_factory)
        assert told(record(twin, trace.problem)) == told(trace)
