"""Refreshing notebooks, the static site, and the package away from its checkout."""

import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from lessons import NOTEBOOKS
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


def test_a_committed_notebook_converts_to_stills():
    notebook = nbformat.read(NOTEBOOKS / "09_a_star.ipynb", as_version=4)
    players = sum(
        "lesson_lib" in it.get("metadata", {})
        for c in notebook.cells
        for it in c.get("outputs", [])
    )
    html, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    assert html.count("data:image/png") >= players > 3


def test_the_site_on_a_phone_with_no_network(browser, tmp_path):
    pytest.importorskip("latex2mathml")
    from build_site import build

    build(tmp_path, [NOTEBOOKS / "03_common_skeleton.ipynb", NOTEBOOKS / "04_breadth_first.ipynb"])
    page, faults = browser.new_page(offline=True, viewport={"width": 390, "height": 800}), []
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="The common skeleton").click()
    page.get_by_role("link", name="Breadth-first search →").click()
    player = page.locator(".ll-player[data-step]").first
    player.get_by_role("button", name="End").click()
    assert "The path has 25 steps" in player.inner_text()
    assert "This is a still picture" in page.inner_text("main") and "$" not in page.inner_text(
        "main"
    )
    assert page.locator("math").count() > 10
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert faults == []
    page.close()


@pytest.mark.slow
def test_the_wheel_plays_away_from_the_checkout(tmp_path):
    pytest.importorskip("hatchling", reason="building the wheel needs requirements-dev.txt")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    code = "import lesson_lib as L; print(L.__file__);"
    code += "L.export(L.show(L.astar, L.helsinki()), 'a.html')"
    used = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert used.startswith(str(tmp_path.resolve())) and "mount(" in (tmp_path / "a.html").read_text(
        "utf-8"
    )
    assert list(tmp_path.glob("*.data/data/etc/jupyter/*/lesson_lib.json"))
