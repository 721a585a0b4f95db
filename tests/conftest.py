import importlib.util
import os
import shutil
from pathlib import Path

import pytest
from course import own_notebooks
from lab import CHROMIUM, chromium, jupyter_lab

ROOT = Path(__file__).resolve().parent.parent
QUICK_LESSON = ROOT / "notebooks" / "03_common_skeleton.ipynb"


def pytest_addoption(parser):
    words = "one case of each family, one lesson, and nothing that is slow or needs a browser"
    parser.addoption("--quick", action="store_true", help=words)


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
    if not (CHROMIUM and importlib.util.find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("browser tests need chromium on the PATH, and requirements-dev.txt")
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
