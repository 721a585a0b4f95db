"""The texts of the variables, and the pane that lists them."""

import re
from collections import UserList, deque, namedtuple
from dataclasses import dataclass

import pytest
from animations import captions, panel_of
from graphs import tiny

from lesson_lib import Node, astar, bfs, dfs, lesson_maze, lettered_tree, record, romania, show
from lesson_lib.recording import containers

Pair = namedtuple("Pair", "cost state")


@dataclass
class Knot:
    f: float
    g: float
    h: float
    parent: object
    town: object


def text_of(value):
    def holding(problem, held=value):
        problem.successors(problem.initial)

    return record(holding, romania()).steps[0].variables["held"]


@pytest.mark.parametrize(
    "value",
    [
        (1,),
        [(1,), ()],
        {"A": None, "B": "A"},
        list("ABCDEFGHIJKLMNOP"),
        [[1, 2], [3]],
        Pair(1, "A"),
    ],
)
def test_a_short_value_is_written_as_python_writes_it(value):
    assert text_of(value) == repr(value)


@pytest.mark.parametrize("kind", [list, deque, tuple])
@pytest.mark.parametrize("size", [15, 21, 5000])
def test_a_long_collection_shows_both_ends_and_counts_the_rest(kind, size):
    text = text_of(kind(f"the town number {i}" for i in range(size)))
    shown = [int(number) for number in re.findall(r"number (\d+)", text)]
    hidden = int(re.search(r"… ([\d,]+) more", text)[1].replace(",", ""))
    assert shown[:2] == [0, 1] and shown[-1] == size - 1 and len(shown) + hidden == size
    assert len(text) < 140


def test_a_node_shows_its_state_wherever_it_stands():
    root = Knot(1, 2, 3, None, "Arad")
    for value in (root, [root], [(1, 0, root)], {"key": root}, [(5, Node("Arad"))]):
        assert "'Arad'" in text_of(value)


def pane_rows(animation, caption):
    return [animation.variables[row][:2] for row in caption.variables]


@pytest.mark.parametrize("algorithm", [bfs, dfs, astar])
@pytest.mark.parametrize("make", [romania, lesson_maze])
def test_the_pane_has_each_child_and_the_entry_that_is_next(algorithm, make):
    player, steps = show(algorithm, make()), record(algorithm, make()).steps
    for step, following, caption in zip(steps, steps[1:], captions(player)[1:], strict=False):
        pane = dict(pane_rows(player.animation, caption))
        assert pane["frontier"].startswith(f"[Node({following.state!r},")
        assert pane["node"].startswith(f"Node({step.state!r},") and "more" not in pane["children"]


def dive(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    for _, child, _ in problem.successors(path[-1]) if limit else ():
        if found := dive(problem, path + [child], limit - 1):
            return found


def deepening(problem):
    for limit in range(9):
        if found := dive(problem, [problem.initial], limit):
            return found


def test_in_a_recursion_each_variable_stands_under_its_call():
    player = show(deepening, lettered_tree("E"))
    at_d = captions(player)[-2]
    rows = [text for name, text in pane_rows(player.animation, at_d) if name in ("", "limit")]
    assert "limit 2" in at_d.counts
    assert "dive, call 3" in rows[0] and "deepening" in rows[2] and rows[1::2] == ["0", "2"]
    variables = record(deepening, lettered_tree("E")).steps[-2].variables
    assert (variables["limit"], variables["limit (in deepening)"]) == ("0", "2")


def test_a_change_through_another_name_shows_on_its_own_line():
    def through_an_alias(problem):
        table = {"row": [0]}
        row = table["row"]
        row.append(1)
        push = row.append
        push(2)
        problem.successors(problem.initial)

    animation = show(through_an_alias, romania()).animation
    panel = panel_of(animation)
    shown = [
        dict(pane_rows(animation, panel.captions[i]))["table"] for i in panel.modes["line"][1:5]
    ]
    assert shown == [repr({"row": row}) for row in ([0], [0, 1], [0, 1], [0, 1, 2])]


def test_one_more_row_adds_a_kind_of_container(monkeypatch):
    """The classes of a library are not looked into, until the table names them."""

    def with_a_library_class(problem):
        frontier = UserList([[problem.initial]])
        while not problem.is_goal((path := frontier.pop(0))[-1]):
            frontier += [[*path, child] for _, child, _ in problem.successors(path[-1])]
        return path

    assert record(with_a_library_class, tiny("SA1 SG1")).steps[0].frontier is None
    monkeypatch.setitem(containers.CONTAINERS, UserList, lambda container: container.data)
    containers.reader_for.cache_clear()
    try:
        assert record(with_a_library_class, tiny("SA1 SG1")).steps[0].frontier == ["A", "G"]
    finally:
        containers.reader_for.cache_clear()


def test_a_typed_number_keeps_its_decimals():
    def search(problem, cooling=0.997, third=1 / 3, whole=4.0):
        problem.successors(problem.initial)

    variables = record(search, romania()).steps[0].variables
    assert [variables[it] for it in ("cooling", "third", "whole")] == ["0.997", "0.33", "4"]
