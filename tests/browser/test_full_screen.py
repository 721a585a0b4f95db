"""A player on a projector, in JupyterLab and as an exported page."""

import pytest
from lab import PANEL, button
from reading import IMPORT, sentence, step

import lesson_lib as L

PROJECTOR = {"width": 1920, "height": 1080}
CUT_OFF = """player => [...player.querySelectorAll(".ll-words, svg, .ll-chip, .ll-note")]
    .filter(it => it.scrollHeight > it.clientHeight + 2
        || it.getBoundingClientRect().bottom > innerHeight)
    .map(it => it.outerHTML.slice(0, 80))"""


def assert_it_fills_the_screen_and_obeys_a_remote(page, player, least_width):
    page.wait_for_function("document.fullscreenElement?.matches('.ll-full')")
    assert (
        sum(it.bounding_box()["width"] for it in player.locator(".ll-picture").all()) > least_width
    )
    size = player.locator(".ll-sentence:visible").first.evaluate(
        "it => getComputedStyle(it).fontSize"
    )
    assert float(size[:-2]) >= 22 and player.locator(".ll-player").evaluate(CUT_OFF) == []
    for key in ("PageDown", "PageDown", "ArrowDown", "ArrowRight", "PageUp", "b", "F5"):
        page.keyboard.press(key)
    assert step(player) == 3


def test_in_the_notebook(lab):
    with lab.open(lab.write(IMPORT + "show(astar, romania())")) as tab:
        cell, laptop = tab.cell("show("), tab.page.viewport_size
        tab.page.set_viewport_size(PROJECTOR)
        button(cell, "Full screen").click()
        assert_it_fills_the_screen_and_obeys_a_remote(tab.page, cell, 1000)
        button(cell, "Leave full screen").click()
        tab.page.wait_for_selector(".ll-full", state="detached")
        tab.page.set_viewport_size(laptop)
        assert cell.locator(".ll-picture").bounding_box()["width"] <= 520
        assert tab.page.evaluate(f"{PANEL}.content.widgets.length") == 1


@pytest.mark.parametrize(
    ("make", "least_width"),
    [
        (lambda: L.show(L.astar, L.lesson_maze()), 1000),
        (lambda: L.show(L.astar, L.romania(), code=False), 1100),
        (lambda: L.compare([L.bfs, L.ucs, L.astar], L.lesson_maze()), 1800),
        (lambda: L.show(L.hill_climb, L.Queens(8)), 1000),
    ],
)
def test_as_an_exported_page(browser, tmp_path, make, least_width):
    L.export(make(), tmp_path / "run.html")
    with browser.new_page(offline=True, viewport=PROJECTOR) as page:
        page.goto((tmp_path / "run.html").as_uri())
        page.wait_for_selector("[data-step]")
        assert page.locator(".ll-picture").first.bounding_box()["width"] > 600  # before any click
        button(page, "Full screen").click()
        assert_it_fills_the_screen_and_obeys_a_remote(page, page, least_width)


def test_the_last_words_of_a_game_are_all_in_view(lab):
    with lab.open(lab.write(IMPORT + "predict(ucs, romania(), rounds=1)")) as tab:
        game = tab.cell("predict")
        game.locator(".ll-player").evaluate("it => it.style.width = '330px'")
        button(game, "Zerind").click()
        tab.wait()
        assert "Final score" in sentence(game)
        words = game.locator(".ll-sentence:visible")
        assert words.evaluate("it => it.scrollHeight <= it.clientHeight && it.clientHeight > 45")
