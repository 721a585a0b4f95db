"""In a real JupyterLab, no key and no restart throws a student's work away."""

import re

from lab import PANEL, button, point_at
from reading import IMPORT, sentence, step

from lesson_lib import drill, practice_exam

SOURCES = f"{PANEL}.content.widgets.map(it => it.model.sharedModel.getSource())"
RUNS = f"{PANEL}.content.widgets.map(it => it.model.executionCount)"


def test_letters_typed_in_any_control_leave_the_cells_alone(lab):
    places = {
        "show(bfs, romania())": [".ll-picture", "button:text('Forward')", ".noUi-handle"],
        "predict(bfs, romania())": [".ll-chip"],
        "edit_maze()": ["button:text('Mud')"],
        "drill(bfs, 1)": ["section > p", "circle[data-pick=S]"],
        "guess('Is it?', True)": ["button"],
    }
    with lab.open(lab.write(IMPORT, *places)) as tab:
        before = tab.page.evaluate(SOURCES)
        for source, parts in places.items():
            for part in parts:
                tab.cell(source).locator(f".jp-OutputArea {part}").first.click()
                tab.page.keyboard.type("abddxm")
                tab.page.keyboard.press("Shift+M")
                tab.wait()
                assert tab.page.evaluate(SOURCES) == before, (source, part)
        assert tab.page.locator(".ll-sheet input").input_value() == "SabddxmM"
        tab.page.locator(".ll-sheet input").press("Control+s")
        tab.page.wait_for_function(f"!{PANEL}.context.model.dirty", timeout=30_000)
        tab.page.locator(".ll-sheet section > p").first.click()
        tab.page.keyboard.press("Escape")
        tab.page.wait_for_function("document.activeElement.matches('.jp-Cell')", timeout=9000)


def test_shift_enter_submits_and_does_not_run_the_cell(lab):
    cells = "drill(bfs, 1)", "practice_exam(2)", "guess('How many?', 1.5)"
    with lab.open(lab.write(IMPORT, *cells)) as tab:
        runs, (one, exam, guess) = tab.page.evaluate(RUNS), map(tab.cell, cells)
        for cell, answer in [(one, drill("bfs", 1).answer), (exam, "1"), (guess, "1,5")]:
            cell.locator(".jp-OutputArea input").first.press_sequentially(answer)
            tab.page.keyboard.press("Shift+Enter")
            tab.wait()
        assert one.locator(".ll-reply").inner_text().startswith("✓")
        assert "that is right" in guess.inner_text() and "are empty" in exam.inner_text()
        for box, answer in enumerate(", ".join(practice_exam(2).answer).split(", ")):
            exam.locator(".ll-sheet input").nth(box).fill(answer)
        for _ in range(2):
            tab.page.keyboard.press("Shift+Enter")
            tab.wait()
        assert "Score: 8 of 8" in exam.inner_text() and tab.page.evaluate(RUNS) == runs


def test_a_double_click_counts_once_and_a_changed_answer_loses_its_mark(lab):
    with lab.open(lab.write(IMPORT + "drill(bfs, 1)")) as tab:
        sheet = tab.page.locator(".ll-sheet")
        box, reply = sheet.locator("input"), sheet.locator(".ll-reply")
        key = drill("bfs", 1).answer.split()
        for place, state in enumerate(key):
            sheet.locator(f"{'circle' if place % 2 else 'button'}[data-pick={state}]").dblclick()
            tab.wait()
            assert (
                box.input_value().split() == key[: place + 1] and "Number" not in reply.inner_text()
            )
        assert reply.inner_text().startswith("✓")
        tab.page.keyboard.press("Backspace")
        tab.wait()
        assert reply.inner_text() == ""


def test_all_work_comes_back_after_a_run_a_restart_a_merge_and_a_reload(lab):
    cells = ["drill(ucs)", "practice_exam()", "guess('How many?', 3)", "predict(astar, romania())"]
    name = lab.write(
        IMPORT, *cells, "above = 1", "editor = edit_maze()\neditor", "editor.maze.rows[0]"
    )

    def entered(tab):
        page = tab.page
        return [
            [re.search(r"seed=\d+", it)[0] for it in page.locator(".ll-sheet").all_inner_texts()],
            page.locator(".ll-sheet input").evaluate_all("all => all.map(it => it.value)"),
            page.locator(".ll-guess [role=status]").inner_text(),
            step(tab.cell("predict")),
        ]

    def assert_all_is_back(tab):
        tab.command("notebook:run-all-cells")
        assert entered(tab) == before and "Score: 1 of 1" in sentence(tab.cell("predict"))
        assert ".#.#.#..~~" in tab.cell("rows[0]").inner_text()

    with lab.open(name) as tab:
        tab.cell("drill").locator("circle[data-pick=S]").click()
        tab.page.keyboard.type(' "<b> Ž')
        for place in (0, 5):
            tab.cell("exam").locator(".ll-sheet input").nth(place).fill(f"answer {place}")
        tab.page.locator(".ll-guess input").press_sequentially("4\n")
        button(tab.cell("predict"), "Sibiu").click()
        tab.page.mouse.click(*point_at(tab.cell("edit_maze"), (0, 5)))
        tab.wait()
        before = entered(tab)
        assert before[1][0] == 'S "<b> Ž' and before[2:] == ["You said 4. The answer is 3.", 1]
        assert_all_is_back(tab)

        tab.page.evaluate(f"{PANEL}.content.activeCellIndex = 6")
        tab.command("notebook:merge-cell-above")
        assert len(tab.page.evaluate(SOURCES)) == 7
        tab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        tab.wait()
        tab.cell("exam").locator(".ll-sheet input").nth(1).fill("typed with no kernel")
        before = entered(tab)
        assert_all_is_back(tab)
        tab.command("docmanager:save")
        tab.errors()  # the new kernel's log, of widgets that it never knew
    with lab.open(name, run=False, reload=True) as tab:
        assert_all_is_back(tab)
