"""The game of `predict` in a real JupyterLab."""

import os

import pytest
from lab import PANEL, button
from reading import IMPORT, sentence, step


def test_a_game_under_tune_can_be_played_and_changed(lab):
    source = "tune(lambda how=astar: predict(how, romania()), how=[astar, ucs])"
    with lab.open(lab.write(IMPORT + source)) as tab:
        game = tab.cell("predict")
        for name in ("Sibiu", "Rimnicu"):
            button(game, name).click()
            tab.wait()
        assert "Score: 2 of 2" in sentence(game)
        game.locator(".widget-dropdown select").select_option("ucs")
        tab.wait()
        assert step(game) == 0
        button(game, "Zerind").click()
        tab.wait()
        assert "Score: 1 of 1" in sentence(game) and step(game) == 1


def test_the_game_to_its_end(lab):
    with lab.open(lab.write(IMPORT + "predict(astar, romania())")) as tab:
        game = tab.cell("predict")
        game.locator(".ll-player").focus()
        for key in ("ArrowRight", "Enter"):
            tab.page.keyboard.press(key)
        tab.wait()
        assert sentence(game).startswith("Right. Sibiu")
        button(game, "Fagaras").click()
        tab.wait()
        assert "417; one state has a lower value" in sentence(game)
        for name in ("Rimnicu", "Pitesti", "Fagaras", "Bucharest"):
            button(game, name).click()
            tab.wait()
        assert "Final score: 4 of 5" in sentence(game)


@pytest.mark.skipif("FIREFOX" in os.environ, reason="its driver cannot send a slow double click")
def test_a_double_click_is_one_answer_and_a_dead_game_says_so(lab):
    with lab.open(lab.write(IMPORT + "predict(astar, romania())")) as tab:
        game, mouse = tab.cell("predict"), tab.page.mouse
        button(game, "Sibiu").hover()
        for count in (1, 2):
            mouse.down(click_count=count)
            mouse.up(click_count=count)
            tab.page.wait_for_function("document.querySelector('.ll-player').dataset.step > 0")
        tab.wait()
        assert "Score: 1 of 1" in sentence(game)
        tab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        tab.wait()
        button(game, "Rimnicu").click()
        game.get_by_text("kernel has not answered").wait_for()
        tab.wait()
        assert not [it for it in tab.errors() if "No such comm" not in it]  # the new kernel's log
