"""Exported pages and pictures, with no kernel and no network."""

from io import BytesIO

import numpy as np
import pytest
from animations import regions_of
from PIL import Image
from reading import sentence
from stills import ANIMATIONS, difference, looks_alike, still

import lesson_lib as L
from lesson_lib import astar, export, record, romania, show
from lesson_lib.drawing.background import SCALE


def test_an_exported_page_plays_with_no_kernel_and_no_network(browser, tmp_path):
    export(record(astar, romania()), tmp_path / "run.html")
    page, asked = browser.new_page(offline=True), []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    page.goto((tmp_path / "run.html").as_uri())
    page.wait_for_selector("[data-step]")
    page.get_by_role("slider").fill("3")
    assert sentence(page).startswith("Rimnicu is next")
    page.get_by_label("Step by").select_option("line")
    assert sentence(page).startswith("Line") and set(asked) <= {"file", "data"}
    page.close()


@pytest.mark.parametrize(
    ("players_step", "step", "opening"),
    [(0, 3, 3), (0, -2, 5), (0, None, 0), (4, None, 4), (4, 0, 0)],
)
def test_a_page_opens_at_its_step(browser, tmp_path, players_step, step, opening):
    export(show(astar, romania(), step=players_step), tmp_path / "run.html", step=step)
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "run.html").as_uri())
        assert page.wait_for_selector("[data-step]").get_attribute("data-step") == str(opening)
        assert page.get_by_role("slider").input_value() == str(opening)


@pytest.mark.parametrize("name", ANIMATIONS)
def test_a_browser_shows_an_exported_svg_and_a_page_as_the_still(name, browser, tmp_path):
    animation = ANIMATIONS[name]()
    L.export(animation, tmp_path / "run.svg")
    L.export(animation, tmp_path / "run.html", step=-1)
    with browser.new_page(offline=True, viewport={"width": 1500, "height": 900}) as page:
        page.goto((tmp_path / "run.svg").as_uri())
        clip = page.locator("svg").bounding_box()
        assert looks_alike(animation, Image.open(BytesIO(page.screenshot(clip=clip))))
        page.goto((tmp_path / "run.html").as_uri())
        shown = Image.open(BytesIO(page.locator(".ll-picture").first.screenshot()))
    (x, y), (width, height), _ = regions_of(animation, -1)[0]
    box = [round(SCALE * it) for it in (x, y, x + width, y + height)]
    assert difference(still(animation).crop(box), shown) < 40


def test_walls_finer_than_a_pixel_blend_into_an_even_grey(browser, tmp_path):
    animation = L.draw(L.Maze([".#" * 256] * 512, (0, 0), (511, 0)))
    L.export(animation, tmp_path / "maze.html")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "maze.html").as_uri())
        shown = Image.open(BytesIO(page.locator(".ll-picture").screenshot()))
    for image in (shown, still(animation)):
        row, middle = np.asarray(image.convert("L"))[150], image.width // 2
        assert np.ptp(row[middle - 80 : middle + 80]) < 30
