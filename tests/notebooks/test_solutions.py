"""The solutions pass in their lessons, as the marked work that nbgrader is given.

nbval runs each notebook of solutions by itself, and holds it to its stored outputs.
"""

import json
import re

import nbformat
import pytest
from classwork.release import release
from lessons import LESSONS, NOTEBOOKS, exercises, printed, run, run_cell

SOLUTION = re.compile(r"### BEGIN SOLUTION.*### END SOLUTION", re.S)

pytestmark = pytest.mark.skipif(
    not (NOTEBOOKS / "solutions").is_dir(), reason="the solutions have been removed"
)


@pytest.mark.parametrize("name", LESSONS)
def test_each_exercise_has_a_solution_that_is_shown_to_pass(name):
    solutions = exercises(f"solutions/{name}")
    assert [cell.id for cell in solutions] == [cell.id for cell in exercises(name)]
    for cell in solutions:
        assert "✓ Correct." in printed(cell), cell.id


@pytest.mark.parametrize("name", LESSONS)
def test_the_solutions_earn_all_and_the_starter_code_nothing(name, tmp_path):
    assignment = nbformat.read(release(name, tmp_path) / f"{name}.ipynb", as_version=4)
    cells = {cell.id: cell for cell in assignment.cells}
    _, _, before = run(name)
    solved = {}  # a later exercise may build on an earlier one
    for lessons_cell in exercises(name):
        id = lessons_cell.id
        starter, test = SOLUTION.sub("raise NotImplementedError", cells[id].source), f"test-{id}"
        assert starter.startswith(lessons_cell.source.rpartition("check(")[0].rstrip())
        names = dict(before[id])
        run_cell(starter.removesuffix("\n\nraise NotImplementedError"), names, f"<blank {id}>")
        with pytest.raises(AssertionError):
            run_cell(cells[test].source, names, f"<{test}>")
        names = before[id] | solved
        run_cell(cells[id].source, names, f"<solved {id}>")
        assert run_cell(cells[test].source, names, f"<{test}>").passed
        solved |= {key: it for key, it in names.items() if before[id].get(key) is not it}
    assert not re.search(r"<summary>(?!Why)|\.ipynb\)", json.dumps(list(cells.values())))
    assert not any(cell.get("outputs") for cell in cells.values())
