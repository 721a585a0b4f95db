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
    changed_by(
        used, "tools/build_site.py", "notebooks/playground.ipynb", "notebooks/Untitled.ipynb"
    )
    assert "Untitled" in (used / "site" / "index.html").read_text()
    assert (used / "site" / "playground.html").exists()
    changed, said = changed_by(used, "tools/build_site.py")
    assert not changed and "before you publish: Untitled, last_year" in said
    assert {it.stem for it in (used / "site").iterdir()} == {"index", "Untitled", "last_year"}


@pytest.mark.slow
@pytest.mark.needs("latex2mathml")
def test_a_notebook_that_fails_is_named_and_the_rest_of_the_site_is_built(used):
    write_notebook(used / "notebooks" / "01_state_spaces.ipynb", "x = 1", "y = x / 0\ny")
    link = nbformat.v4.new_markdown_cell("[back](01_state_spaces.ipynb) [on](Untitled.ipynb)")
    nbformat.write(nbformat.v4.new_notebook(cells=[link]), used / "notebooks" / "02_the_maze.ipynb")
    (used / "cut.ipynb").write_text('{"cells": [')
    command = [
        sys.executable,
        "tools/build_site.py",
        "notebooks/Untitled.ipynb",
        "cut.ipynb",
        "no.ipynb",
    ]
    done = subprocess.run(command, cwd=used, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    for words in ("01_state_spaces", "y = x / 0", "ZeroDivisionError", "cut.ipynb", "no.ipynb"):
        assert words in done.stderr
    assert {it.stem for it in (used / "site").iterdir()} == {"index", "02_the_maze", "Untitled"}
    links = re.findall('href="(.*?)"', (used / "site" / "02_the_maze.html").read_text())
    assert links == ["index.html", "Untitled.html"]


@pytest.mark.slow
@pytest.mark.needs("latex2mathml")
@pytest.mark.parametrize("tool", ["build_site", "refresh", "timing"])
@pytest.mark.parametrize(("option", "code"), [("--help", 0), ("--output", 2)])
def test_an_option_is_never_taken_for_a_path(used, tool, option, code):
    before, command = set(used.iterdir()), [sys.executable, f"tools/{tool}.py", option]
    done = subprocess.run(command, cwd=used, capture_output=True, text=True)
    assert done.returncode == code and "usage" in done.stdout + done.stderr
    assert set(used.iterdir()) == before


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
