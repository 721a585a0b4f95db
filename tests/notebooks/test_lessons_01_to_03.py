"""What is particular to lessons 1 to 3: typed moves, what stays secret, and wrong answers."""

import random
from itertools import permutations

import networkx as nx
import pytest
from lessons import read, run, run_cell

import lesson_lib
from lesson_lib import (
    Hanoi,
    Maze,
    astar,
    bfs,
    check,
    dfs,
    edit_maze,
    greedy,
    lesson_maze,
    record,
    state_space,
    ucs,
)
from lesson_lib.drawing.panels import BY_STEP, SIZE
from lesson_lib.drawing.renderers.maze import MazeLayout

ONE, TWO, THREE = "01_state_spaces", "02_the_maze", "03_common_skeleton"


@pytest.mark.parametrize("moves", [[(1, 2)], [[1, 2]], ([1, 2],), [1, 2], (1, 2)])
def test_a_legal_move_is_taken_however_it_is_bracketed(moves, capsys):
    assert Hanoi().play(moves) == [(1, 1, 1), (2, 1, 1)]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("moves", "made", "words"),
    [
        ([(1, 2), (1, 2), (1, 3)], 1, "Move 2, (1, 2), is against the rules: peg 2 holds a small"),
        ([[2, 1]], 0, "against the rules: peg 2 is empty"),
        ([(1, 2), (1, 4)], 1, "The pegs are 1, 2 and 3"),
        ((0, 1), 0, "The pegs are 1, 2 and 3"),
        ([(1, 1)], 0, "two different pegs"),
        *(
            (moves, 0, "is not a pair of pegs. Write moves like this")
            for moves in ("12", ["12"], [("1", "2")], [1, 2, 1, 3], [(1, 2, 3)], [{1, 2}], 12, ...)
        ),
    ],
)
def test_a_move_that_cannot_be_made_is_told_why(moves, made, words, capsys):
    assert len(Hanoi().play(moves)) == made + 1
    said = capsys.readouterr().out
    assert words in said and ("rules" in said) == ("rules" in words)


def test_typed_moves_agree_with_three_stacks_of_disks(capsys):
    dice, hanoi = random.Random(0), Hanoi(4)
    pegs, moves = {1: [4, 3, 2, 1], 2: [], 3: []}, []
    for _ in range(150):
        source, target = move = dice.sample([1, 2, 3], 2)
        is_legal = bool(pegs[source]) and pegs[source][-1] < min(pegs[target], default=9)
        path = hanoi.play([*moves, move])
        assert ("against the rules" in capsys.readouterr().out) != is_legal
        if is_legal:
            pegs[target].append(pegs[source].pop())
            moves.append(move)
            assert (hanoi.result(path[-2], move), hanoi.cost(path[-2], move)) == (path[-1], 1)
        assert all(disk in pegs[peg] for disk, peg in enumerate(path[-1], start=1))


def controls(editor):
    return list(editor.widget.children[0].children)


def test_a_walk_offers_no_way_to_see_the_route():
    walk = edit_maze(paint=False)
    assert [it.description for it in controls(walk)] == ["Undo", "Start over"]
    assert walk.screen.input == "walk" and repr(walk) == "A path of 0 steps, cost 0"


def test_an_editor_with_no_algorithm_shows_only_the_route():
    editor = edit_maze(Maze.from_text("S~G\n..."), None)
    shown = controls(editor)
    assert editor.tools in shown and editor.menu not in shown
    captions = [repr(editor)]
    for cell in (1, 1), (0, 1):
        x, y = MazeLayout(editor.maze, SIZE).place(cell)
        editor.on_input(editor.screen, {"kind": "press", "x": x, "y": y}, None)
        captions.append(repr(editor))
    routes = [f"A cheapest path: {it}." for it in ("4 steps, cost 4", "2 steps, cost 6")]
    assert captions == [*routes, "There is no path."]
    assert editor.animation.steps == 1 and editor.animation.panels[0].size == editor.grid.size


def test_the_maze_has_just_the_two_shortest_routes_that_lesson_2_shows():
    maze, names = lesson_maze(), run(TWO)[0]
    graph = nx.DiGraph({state: list(out) for state, out in state_space(maze).costs.items()})
    routes = nx.all_shortest_paths(graph, maze.initial, maze.goal)
    assert sorted(routes) == sorted([names["path"], names["best"].path])


def test_the_tower_and_the_maze_are_formulated_as_in_the_library():
    assert state_space(run(ONE)[0]["tower"]).costs == state_space(Hanoi(3)).costs
    assert state_space(run(TWO)[0]["MazeProblem"]()).costs == state_space(lesson_maze()).costs


def test_the_menu_gives_five_orders_which_are_those_of_the_five_algorithms():
    names = run(THREE)[0]
    frontiers = {"Queue": bfs, "Stack": dfs, "LowestG": ucs, "LowestH": greedy, "LowestF": astar}
    orders = set()
    for frontier, algorithm in frontiers.items():
        panel = names["play"](frontier).animation.panels[0]
        said = (panel.captions[frame].sentence for frame in panel.modes[BY_STEP])
        selected = [sentence[0] for sentence in said if sentence[1:].startswith(" is next")]
        assert selected[:6] == record(algorithm, names["mine"]).order
        orders.add(tuple(selected))
    assert len(orders) == 5


def test_the_loop_that_forgets_its_closed_set_solves_the_cave_and_fails_with_a_cause():
    names = run(THREE)[0]
    assert names["find_path"](names["cave"]) == ["S", "B", "D", "G"]
    assert "repeats a cycle" in check("skeleton-repair", names["find_path"]).message
    assert "another function" in check("skeleton-repair", names["my_search"]).message


FOUR_DISKS = [(1, 2, 1, 3), (3, 2, 1, 3), (2, 2, 3, 3)]


def test_the_successors_of_four_disks_pass_in_any_order():
    for states in permutations(FOUR_DISKS):
        assert check("hanoi-four-disks", [list(state) for state in states])


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (FOUR_DISKS[:2], "Another disk can move"),
        (FOUR_DISKS[1:], "Something is missing"),
        ([*FOUR_DISKS, (2, 1, 1, 3)], "lies under the smallest"),
        ([*FOUR_DISKS, [2, 2, 2, 3]], "onto a smaller one"),
        ([(2, 1), (2, 3), (1, 3)], "is an action"),
        ([(1, 1, 1, 1)], "(1, 1, 1, 1) does not belong"),
        *((it, "Give a list of tuples") for it in ([1213, 3213], "1213", (1, 2, 1, 3))),
    ],
)
def test_wrong_successors_are_told_why(answer, why):
    report = check("hanoi-four-disks", answer)
    assert not report and why in report.message


def jugs(spills=False, stops=False):
    class Jugs(lesson_lib.Problem):
        initial = (0, 0)

        def successors(self, state):
            large, small = state
            both = large + small
            into_large = min(5, both), 0 if spills else max(0, both - 5)
            into_small = max(0, both - 3), min(3, both)
            children = {(5, small), (0, small), (large, 3), (large, 0), into_large, into_small}
            return [] if stops and large == 4 else [(it, it, 1) for it in children - {state}]

        def is_goal(self, state):
            return state[0] == 4

    return Jugs


@pytest.mark.parametrize("stops", [False, True])
def test_the_jugs_may_be_written_in_any_way_but_must_not_overflow(stops):
    assert check("two-jugs", jugs(stops=stops))
    assert not check("two-jugs", jugs(spills=True, stops=stops))


def test_the_knight_must_be_mended_at_both_edges():
    names = run(TWO)[0]
    assert not check("maze-knight", names["MazeProblem"])
    (cell,) = (it for it in read(TWO).cells if it.id == "exercise-maze-knight")
    source = cell.source.replace("...", "Knight")
    for old in ("no change", "row <", "column <"):
        report = run_cell(source.replace(old, f"0 <= {old}"), dict(names), f"<knight {old}>")
        assert not report and report.attempted and "-" in report.message
