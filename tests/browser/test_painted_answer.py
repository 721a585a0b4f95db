"""A student paints an answer in JupyterLab, and real nbgrader marks it."""

import shutil
from itertools import product

import pytest
from classwork.release import release
from grading import autograded, nbgrader
from lab import button, point_at
from lessons import NOTEBOOKS

from lesson_lib import check, lesson_maze


@pytest.mark.slow
@pytest.mark.needs("nbgrader")
@pytest.mark.skipif(not (NOTEBOOKS / "solutions").is_dir(), reason="the solutions are removed")
def test_a_painted_answer_gets_the_mark_that_the_student_saw(lab, tmp_path):
    maze, course = lesson_maze(), tmp_path / "course"
    walls = (it for it in product(range(9), range(14)) if maze.rows[it[0]][it[1]] == "#")
    shortcut = next(it for it in walls if check("long-way-round", maze.paint(it, "~")))
    name = release("2", course, points=[1, 2, 4]).name
    nbgrader(course, "generate_assignment", name)
    handed_out, work = course / "release" / name, lab.folder / "assignment"
    shutil.copytree(handed_out, work)

    with lab.open(f"assignment/{name}.ipynb", run=False) as tab:
        for text in ("paint=False", "editor = "):
            tab.rerun(text)
        editor = tab.cell("editor = ")
        button(editor, "Mud").click()
        tab.page.mouse.click(*point_at(editor, shortcut))
        tab.wait()
        tab.rerun("editor = ", "# only", "# edited after painting; only")
        tab.rerun("my_maze = ...", "my_maze = ...", "my_maze = editor.maze")
        assert tab.errors()  # the stub's NotImplementedError
        tab.rerun("my_maze = editor.maze", "raise NotImplementedError()")
        tab.rerun("long-way-round")
        assert "Correct" in tab.cell("long-way-round").inner_text()
        tab.command("docmanager:save")

    shutil.copytree(work, course / "submitted" / "painter" / name)
    shutil.copytree(handed_out, course / "submitted" / "idle" / name)
    assert autograded(course, name) == {"painter": 2, "idle": 0}
