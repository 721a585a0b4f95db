"""The course's own notebooks in a real JupyterLab."""

import json
import re

import pytest
from lab import PANEL, button
from lessons import PAGES
from reading import picture, sentence, slider_step, step

TESTED_BELOW = ["04_breadth_first", "playground"]  # their own tests use every control too

# A lesson has scores of controls, and to scroll the mouse to each takes long. So these scripts
# work all the controls of one kind at once. Other tests use the real mouse on each kind.
GUESS = """guesses => guesses.forEach(guess => {
    guess.querySelectorAll("input").forEach(box => box.value = "1");
    guess.querySelector("button").click();
})"""
PRESS_THE_MIDDLE = """sliders => sliders.forEach(slider => {
    const {x, y, width} = slider.getBoundingClientRect();
    const place = {clientX: x + width / 2, clientY: y, buttons: 1, bubbles: true};
    slider.dispatchEvent(new MouseEvent("mousedown", place));
})"""
POSITIONS = "sliders => sliders.map(it => it.querySelector('.noUi-handle').ariaValueNow)"
CLICK = "buttons => buttons.forEach(button => button.click())"
CHOOSE_THE_LAST = """menus => menus.forEach(menu => {
    menu.selectedIndex = menu.options.length - 1;
    for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, {bubbles: true}));
})"""


def commit_guesses(page):
    """Answer every guess, and see that its reason was hidden until then."""
    assert not page.locator(".ll-player:not(:visible)").count()
    assert not page.locator(":is(details.why, .ll-hidden):visible").count()
    page.locator(".ll-guess").evaluate_all(GUESS)
    assert page.locator("details.why[open]:visible").count() == page.locator(".ll-guess").count()


def use_every_control(tab):
    page = tab.page
    assert page.locator(".ll-player").count()
    assert not page.locator(".jp-RenderedMarkdown :is(mjx-merror, [data-mjx-error])").count()
    page.locator(".jp-OutputArea select:visible").evaluate_all(CHOOSE_THE_LAST)
    tab.wait()
    sliders = page.locator(".jp-OutputArea .noUi-base:visible")
    before = sliders.evaluate_all(POSITIONS)
    sliders.evaluate_all(PRESS_THE_MIDDLE)
    tab.wait()
    assert sliders.evaluate_all(POSITIONS) != before
    page.locator(".ll-steps button:visible").evaluate_all(CLICK)
    for game in page.locator(".ll-player[data-input=pick]").all():
        game.locator("button.ll-chip").first.click()
    for control in page.locator(".jp-OutputArea .jupyter-button:visible").all():
        control.click()
    tab.wait()
    assert "Error" not in " ".join(page.locator(".ll-sentence:not(.ll-alarm)").all_inner_texts())


@pytest.mark.parametrize("name", [name for name in PAGES if name not in TESTED_BELOW])
def test_every_control_of_a_lesson(lab, name):
    with lab.open(f"{name}.ipynb") as tab:
        commit_guesses(tab.page)
        use_every_control(tab)


def test_editing_the_cell_changes_the_animation(lab):
    with lab.open("04_breadth_first.ipynb") as tab:
        commit_guesses(tab.page)
        use_every_control(tab)
        tab.rerun("def breadth_first")
        cell = tab.cell("def breadth_first")
        start = picture(cell)
        cell.locator(".noUi-base").click()
        assert step(cell) == slider_step(cell) > 10 and picture(cell) != start
        button(cell, "End").click()
        before = picture(cell)
        assert "25 steps" in sentence(cell) and "expanded 73" in cell.inner_text()
        tab.rerun("def breadth_first", "popleft()", "pop()")
        button(cell, "End").click()
        assert "expanded 73" not in cell.inner_text() and picture(cell) != before
        assert "The answer was 37. With your changes, it is 25." in cell.inner_text()
        assert "frontier.pop()" in cell.locator(".ll-source").inner_text()


def test_the_playground_takes_ones_own_problems(lab):
    (lab.folder / "mine.txt").write_text("A  #\n # B\n    ")
    with lab.open("playground.ipynb") as tab:
        commit_guesses(tab.page)
        use_every_control(tab)
        for marker, own, cost in [
            ("my_maze = Maze.from_text(", json.dumps("S~\n#G"), 6),
            ("my_graph = GraphProblem.from_text(", json.dumps("S -> G 17"), 17),
        ]:
            source = tab.page.evaluate(
                f"{PANEL}.content.widgets.map(it => it.model.sharedModel.getSource())"
            )
            typed = re.search(r'""".*?"""', next(it for it in source if marker in it), re.S)[0]
            tab.rerun(marker, typed, own)
            button(tab.cell(marker), "End").click()
            assert f"costs {cost}." in sentence(tab.cell(marker))
        tab.rerun("my_file = None", "my_file = None", "my_file = 'mine.txt'")
        button(tab.cell("my_file = "), "End").click()
        assert "costs 4." in sentence(tab.cell("my_file = "))
