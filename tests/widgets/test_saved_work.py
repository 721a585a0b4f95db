"""What a student enters comes back when the same call runs again, and only there."""

import json
from hashlib import sha256
from pathlib import Path

import nbformat
import pytest

from lesson_lib import Maze, astar, check, drill, edit_maze, guess, practice_exam, predict, romania
from lesson_lib.widgets.saved_work import SavedWork

ROOM = Maze.from_text("S..\n..G")


@pytest.fixture
def work(run_in_a_cell):
    return lambda **where: run_in_a_cell(lambda: SavedWork("test"), **where)


def save_notebook(**cells):
    made = [nbformat.v4.new_code_cell(code, id=name) for name, code in cells.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=made), "lesson.ipynb")


def test_work_follows_its_call_through_edits_and_merges(work):
    save_notebook(above="x = 1", one="make()")
    work().store("subject", 1)
    assert work(line="edited()").load("subject") == 1
    assert work(cell="merged", line="edited()", code="x = 2\nedited()").load("subject") == 1
    save_notebook(merged="x = 2\nedited()")
    work(cell="merged", line="edited()").store("subject", 2)
    assert work(cell="pasted", line="edited()").load("subject") == 2
    assert (
        work(cell="code", line="edited()", notebook="notebook", has_id=False).load("subject") == 2
    )


def test_other_calls_do_not_get_it(work, run_in_a_cell):
    save_notebook(one="make()", twin="make()")
    work().store("subject", 1)
    others = [work(cell="twin"), work(cell="two", line="other()"), work(notebook="playground")]
    others.append(work(line="other()", code="make()\nother()"))
    others.append(run_in_a_cell(lambda: [SavedWork("test") for _ in range(2)])[1])
    assert [it.load("subject") for it in others] == [None] * 5
    assert work().load("another subject") is None and work().load("subject") == 1


def test_a_renamed_notebook_keeps_it(work):
    work().store("subject", 1)
    Path("lesson.ipynb").rename("my work.ipynb")
    assert work(notebook="my work").load("subject") == 1


@pytest.mark.parametrize("damage", ["", "[]", '{"work": 1}'])
def test_a_damaged_file_is_named(work, damage):
    work().store("subject", 1)
    [path] = Path(".saved_work").iterdir()
    path.write_text(damage)
    with pytest.warns(UserWarning, match=path.name):
        assert work().load("subject") is None


def test_outside_a_notebook_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert SavedWork("test").store("subject", 1) == "" and not list(tmp_path.iterdir())


def test_a_painting_of_version_1_opens_with_its_undo_and_then_survives_a_merge(run_in_a_cell):
    stages = [["...", "..."], [".#.", "..."], [".#~", "..."]]
    mazes = [{"rows": rows, "start": [0, 0], "goal": [1, 2]} for rows in stages]
    painted = {json.dumps(mazes[0]): {"mazes": mazes, "saved": {"mine.txt": "S#~\n..G\n"}}}
    Path(".paintings").mkdir()
    path = Path(f".paintings/lesson.{sha256(b'one 1').hexdigest()[:12]}.json")
    path.write_text(json.dumps({"version": 1, "painted": painted}))
    for cell in ("one", "merged"):
        editor = run_in_a_cell(lambda: edit_maze(ROOM), cell)
        assert [list(it.rows) for it in (*editor.history, editor.maze)] == stages
        assert list(editor.painting.saved) == ["mine.txt"]
    editor = run_in_a_cell(lambda: edit_maze(ROOM))
    assert editor.widget
    editor.start_over()
    assert run_in_a_cell(lambda: edit_maze(ROOM)).maze.rows == ROOM.rows


def send(display, **message):
    display.screen._handle_custom_msg(message, [])


def test_a_walk_goes_on_until_it_reaches_the_goal(run_in_a_cell):
    for key, before in [("ArrowRight", 1), ("ArrowDown", 2), ("ArrowRight", 3), ("Home", 1)]:
        walk = run_in_a_cell(lambda: edit_maze(ROOM, paint=False))
        assert walk.widget and len(walk.path) == before
        send(walk, kind="key", key=key)


def test_a_game_goes_on_with_its_score_until_it_is_started_over(run_in_a_cell):
    def game():
        made = run_in_a_cell(lambda: predict(astar, romania()))
        assert made.widget
        return made

    send(game(), kind="pick", index=1, step=0)  # Timisoara
    send(game(), kind="pick", index=0, step=0)  # Sibiu
    again = game()
    assert (again.asked, again.score, again.screen.step) == (1, 0, 1)
    send(again, kind="again", step=1)
    assert game().asked == again.screen.step == 0


def test_a_guess_is_remembered_by_its_question(run_in_a_cell):
    def gate(question):
        return run_in_a_cell(lambda: guess(question, 3)).widget.children[0]

    gate("How many?").committed = ["4", "3"]
    assert (gate("How many?").committed, gate("How far?").committed) == (["4", "3"], [])


def shown(run_in_a_cell, make):
    sheet = run_in_a_cell(make)
    return sheet, sheet.widget.children[0]


@pytest.mark.parametrize(
    "make", [lambda: drill("any search"), lambda: drill("maze"), practice_exam]
)
def test_a_question_comes_back_until_it_is_finished(run_in_a_cell, make):
    first, form = shown(run_in_a_cell, make)
    assert shown(run_in_a_cell, make)[0].seed == first.seed
    right = [[part.answer for part in it.parts] for it in first.questions]
    begun = [[answer[:1] for answer in answers] for answers in right]
    first.heard(form, "typed", begun)
    again, form = shown(run_in_a_cell, make)
    assert (again.seed, form.typed) == (first.seed, begun)
    again.heard(form, "check", right)
    later, form = shown(run_in_a_cell, make)
    assert later.seed != first.seed and form.typed == []


def test_a_right_answer_in_code_finishes_a_drill_too(run_in_a_cell):
    first, _ = shown(run_in_a_cell, lambda: drill("bfs"))
    assert check(first, first.answer) and run_in_a_cell(lambda: drill("bfs")).seed != first.seed


def test_a_seed_gives_its_own_question_unless_another_was_begun(run_in_a_cell):
    sheet, form = shown(run_in_a_cell, lambda: drill("bfs", 7))
    sheet.heard(form, "new", [[""]])
    assert run_in_a_cell(lambda: drill("bfs", 7)).seed == 7
    sheet.heard(form, "typed", [["S A"]])
    assert run_in_a_cell(lambda: drill("bfs", 7)).seed == sheet.seed != 7
    assert run_in_a_cell(lambda: drill("bfs", 8)).seed == 8
