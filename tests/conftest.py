"""The options of the test run, and the fixtures that several folders share."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from course import own_notebooks
from lab import chromium, jupyter_lab
from needs import missing

from lesson_lib.widgets.cells import RunningCell

RUNS = count()
ROOT = Path(__file__).resolve().parent.parent
QUICK_LESSON = ROOT / "notebooks" / "03_common_skeleton.ipynb"
# What a test needs because it uses a fixture. `shared` skips by itself, as it cannot be installed.
FIXTURE_NEEDS = {"browser": ["chromium", "playwright"], "shared": []}


def pytest_addoption(parser):
    words = "one case of each family, one lesson, and nothing that is slow or needs a browser"
    parser.addoption("--quick", action="store_true", help=words)
    words = "a test whose optional tool is missing fails, and does not skip"
    parser.addoption("--require-tools", action="store_true", help=words)


def pytest_itemcollected(item):
    for fixture, tools in FIXTURE_NEEDS.items():
        if fixture in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.needs(*tools))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    tools = [tool for mark in item.iter_markers("needs") for tool in mark.args]
    if absent := missing(tools):
        reason = f"needs {' and '.join(absent)}"
        if item.config.getoption("require_tools"):
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    families = {}
    for item in items:
        needs_browser = "browser" in getattr(item, "fixturenames", ())
        is_other_lesson = item.path.suffix == ".ipynb" and item.path != QUICK_LESSON
        if not (needs_browser or is_other_lesson or item.get_closest_marker("slow")):
            families.setdefault(item.nodeid.partition("[")[0], item)
    kept = list(families.values())
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


@pytest.fixture(scope="session")
def shared():
    """Other people's benchmark files, which are kept beside the project and not in it."""
    folder = Path(os.environ.get("SEARCH_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the outside benchmark files are not here; SEARCH_DATA names their folder")
    return folder


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """JupyterLab on a copy of the notebooks."""
    folder = tmp_path_factory.mktemp("lab")
    for path in own_notebooks(solutions=False):
        shutil.copy(path, folder)
    with jupyter_lab(folder, browser) as started:
        yield started


@pytest.fixture
def run_in_a_cell(tmp_path, monkeypatch):
    """Calls a function as if a line of a cell did, in a notebook in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson.ipynb").touch()

    def run(make, cell="one", line="make()", notebook="lesson", has_id=True, code=""):
        running = RunningCell(cell, has_id, next(RUNS), notebook, code or line, line)
        with monkeypatch.context() as patch:
            patch.setattr("lesson_lib.widgets.saved_work.running_cell", lambda: running)
            return make()

    return run
