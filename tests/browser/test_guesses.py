"""A guess hides its answer until the student commits: live, saved, and on the static site."""

import re

import nbformat
import pytest
from lab import button
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

COST = """from lesson_lib import bfs, draw, guess, lesson_maze, results_table, show, ucs
maze = lesson_maze()
guess("Its cost?", bfs(maze).cost, show(bfs, maze), results_table([bfs], maze), draw(maze))"""
CHOICE = 'guess("Is <i>it</i> $dry$?</script>", bfs(maze).cost == 25, "wet <b>feet</b>")'
WHY = '<details class="why"><summary>Why</summary>\n\nBecause of the **{}**.\n\n</details>'


def written(folder, name):
    cells = [new_code_cell(COST), new_markdown_cell(WHY.format("mud"))]
    cells += [new_code_cell(CHOICE), new_markdown_cell(WHY.format("puddles"))]
    notebook = new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / name)
    return folder / name


def on_screen(page):
    return page.locator(".jp-Notebook, main").first.inner_text()


def commit_to_both(page):
    page.locator(".ll-guess").nth(1).wait_for()
    assert not re.search(r"37|Why|Because", on_screen(page))
    assert not page.locator(".ll-hidden :is(img, svg, table):visible").count()
    assert page.locator(".ll-player[data-step='0']").is_visible(), "a player is never hidden"
    assert "Is <i>it</i> $dry$?</script>" in page.locator(".ll-guess").nth(1).inner_text()
    button(page, "That is my guess").click()
    assert "37" not in on_screen(page), "an empty box is no guess"
    page.locator(".ll-guess input").press_sequentially("25\n")
    assert "You said 25. The answer is 37." in on_screen(page)
    assert "Because of the mud" in on_screen(page) and "puddles" not in on_screen(page)
    assert page.locator(".ll-hidden table").is_visible()
    assert page.locator(".ll-hidden img").first.is_visible()
    button(page.locator(".ll-player"), "End").click()
    assert "costs 37" in page.locator(".ll-sentence").first.inner_text()
    page.locator(".ll-guess").get_by_role("button", name="No").press("Enter")
    assert "You said No, and that is right." in on_screen(page) and "puddles" in on_screen(page)
    assert "wet <b>feet</b>" in page.locator(".ll-hidden").nth(1).inner_text()


def test_it_waits_for_a_guess_and_does_not_ask_again_after_an_edit(lab):
    with lab.open(written(lab.folder, "guesses.ipynb").name) as tab:
        commit_to_both(tab.page)
        tab.wait()
        tab.rerun("Its cost?")
        assert "You said 25. The answer is 37." in on_screen(tab.page)
        tab.rerun("Its cost?", "bfs(maze).cost", "ucs(maze).cost")
        assert "The answer was 37. With your changes, it is 25." in on_screen(tab.page)
        assert tab.page.locator(".ll-player").is_visible()


def test_with_no_kernel_the_answer_is_in_a_closed_fold(lab):
    name = written(lab.folder, "saved_guesses.ipynb").name
    with lab.open(name) as tab:
        tab.command("docmanager:save")
    with lab.open(name, run=False) as tab:
        assert "Guess first. Its cost?" in on_screen(tab.page)
        assert not re.search(r"37|Because", on_screen(tab.page))
        assert tab.page.locator(".jp-OutputArea img:visible").count() == 1, "the player's still"
        tab.page.get_by_text("Decide, then open the answer").first.click()
        assert "The answer is 37." in on_screen(tab.page)
        assert tab.page.locator("details img").first.evaluate("it => it.naturalWidth") > 100


@pytest.mark.needs("latex2mathml")
def test_on_the_static_site_it_works_as_in_the_notebook(browser, tmp_path):
    from build_site import build

    build(tmp_path, [written(tmp_path, "guesses.ipynb")])
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "guesses.html").as_uri())
    commit_to_both(page)
