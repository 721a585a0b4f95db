"""Refreshing notebooks and building the static site, and which notebooks the tools take."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from lessons import NOTEBOOKS, PAGES
from nbconvert import HTMLExporter

ROOT = NOTEBOOKS.parent


@pytest.mark.slow
def test_refreshing_twice_changes_nothing(tmp_path):
    path = shutil.copy(NOTEBOOKS / "04_breadth_first.ipynb", tmp_path / "lesson.ipynb")
    versions = []
    for _ in range(2):
        subprocess.run([sys.executable, ROOT / "tools" / "refresh.py", path], check=True)
        versions.append(path.read_bytes())
    assert versions[0] == versions[1] and b"jupyter.widget" not in versions[0]


def write_notebook(path, *sources, **metadata):
    cells = [*map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


@pytest.fixture
def used(tmp_path):
    """A course of one notebook, which reads a file and has exported one, beside a teacher's own."""
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (folder := tmp_path / "notebooks").mkdir()
    code = "import lesson_lib as L; L.export(L.record(L.bfs, L.Maze.load('mine.txt')), 'run.md')"
    write_notebook(folder / "playground.ipynb", code)
    write_notebook(folder / "13_exam_key.ipynb", "open('ran', 'w').close()", authors=["me"])
    write_notebook(folder / "Untitled.ipynb")
    for name, text in {"mine.txt": "S.G", "run.md": "my export", "util.py": "1 / 0"}.items():
        (folder / name).write_text(text)
    return tmp_path


def changed_by(course, *command):
    """The files in notebooks/ that the command has made or changed; and what it printed."""

    def contents():
        return {(it.name, it.read_bytes()) for it in (course / "notebooks").iterdir()}

    before = contents()
    said = subprocess.check_output([sys.executable, *command], cwd=course, text=True)
    return {name for name, _ in before ^ contents()}, said


@pytest.mark.slow
def test_refresh_takes_other_notebooks_only_if_told(used):
    assert changed_by(used, "tools/refresh.py")[0] == {"playground.ipynb"}
    key = used / "notebooks" / "13_exam_key.ipynb"
    assert changed_by(used, "tools/refresh.py", key)[0] == {key.name}
    assert nbformat.read(key, 4).metadata.authors == ["me"]


@pytest.mark.slow
def test_the_tests_take_other_notebooks_only_if_told(used):
    for named, tested in [("notebooks", "playground"), ("notebooks/13_exam_key.ipynb", "13_exam")]:
        changed, said = changed_by(used, "-m", "pytest", "-n0", named)
        assert not changed and "1 passed" in said and tested in said


@pytest.mark.slow
@pytest.mark.needs("latex2mathml")
def test_the_site_takes_other_notebooks_only_if_told(used):
    (used / "site").mkdir()
    (used / "site" / "last_year.html").touch()
    changed, said = changed_by(used, "tools/build_site.py")
    assert not changed and "before you publish: last_year" in said
    assert {it.stem for it in (used / "site").iterdir()} == {"index", "playground", "last_year"}
    changed_by(used, "tools/build_site.py", "notebooks/Untitled.ipynb")
    assert "Untitled" in (used / "site" / "index.html").read_text()


def test_every_lesson_that_is_linked_is_listed():
    linked = re.findall(r"notebooks/(\w+)\.ipynb", (ROOT / "README.md").read_text("utf-8"))
    assert linked == PAGES


def test_a_committed_notebook_converts_to_stills():
    notebook = nbformat.read(NOTEBOOKS / "09_a_star.ipynb", as_version=4)
    players = sum(
        "lesson_lib" in it.get("metadata", {})
        for c in notebook.cells
        for it in c.get("outputs", [])
    )
    html, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    assert html.count("data:image/png") >= players > 3
