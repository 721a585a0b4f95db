"""The maze editor in a real JupyterLab."""

import nbformat
from lab import PANEL, button, point_at
from reading import IMPORT, sentence, slider_step, step


def test_the_editor(lab):
    with lab.open(
        lab.write(IMPORT + "editor = edit_maze()\neditor", "print(editor.maze.rows[7])")
    ) as tab:
        editor, mouse = tab.cell("edit_maze"), tab.page.mouse
        start, end = point_at(editor, (7, 4)), point_at(editor, (7, 13))  # a press redraws it
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()
        tab.wait()
        assert sentence(editor).startswith("No solution")
        tab.rerun("print(")
        assert ".#############" in tab.cell("print(").inner_text()
        button(editor, "Undo").click()
        tab.wait()
        assert "costs 25" in sentence(editor) and step(editor) == slider_step(editor) == 38
        button(editor, "Walk").click()
        tab.wait()
        mouse.click(*point_at(editor, (1, 0)))
        tab.page.keyboard.press("ArrowRight")
        tab.wait()
        assert editor.locator(".ll-counts").inner_text() == "2 steps, cost 2"


def test_a_painting_survives_a_reload_run_all_and_a_restart(lab):
    name = lab.write(IMPORT + "editor = edit_maze()\neditor", "print(editor.maze.rows[0])")

    def still():
        [output] = nbformat.read(lab.folder / name, 4).cells[0].outputs
        return output.data["image/png"]

    with lab.open(name) as tab:
        editor = tab.cell("edit_maze")
        tab.command("docmanager:save")
        unpainted = still()
        tab.page.mouse.click(*point_at(editor, (0, 5)))
        tab.wait()
        assert tab.page.evaluate(f"{PANEL}.context.model.dirty")
        tab.command("docmanager:save")
        painted = still()
        tab.command("notebook:run-all-cells")
        assert ".#.#.#..~~" in tab.cell("print(").inner_text() and painted != unpainted
    with lab.open(name, run=False, reload=True) as tab:
        assert tab.page.locator(".jp-OutputArea img").get_attribute("src").endswith(painted)
        tab.command("notebook:run-all-cells")
        assert ".#.#.#..~~" in tab.cell("print(").inner_text()
        assert "your painting from before" in tab.cell("edit_maze").inner_text()
        button(tab.cell("edit_maze"), "Start over").click()
        tab.wait()
        tab.command("notebook:run-all-cells")
        assert ".#.#....~~" in tab.cell("print(").inner_text()


def test_painting_by_keyboard_and_the_word_on_saving(lab):
    with lab.open(lab.write(IMPORT + "editor = edit_maze()\neditor", "editor.maze.rows[1]")) as tab:
        editor = tab.cell("edit_maze")
        button(editor, "Mud").focus()
        for key in ("Enter", "ArrowDown", "ArrowRight", "Enter"):
            tab.page.keyboard.press(key)
            tab.wait()
        assert editor.locator(".s-cursor").count() == 1
        editor.locator("input[type=text]").fill("keyboard.txt")
        button(editor, "Save").click()
        tab.wait()
        assert sentence(editor).startswith("Saved")
        button(editor, "Back").click()
        assert " is next" in sentence(editor)
        assert (lab.folder / "keyboard.txt").read_text().split()[1].startswith(".~.")


def test_the_walk(lab):
    source = IMPORT + "edit_maze(Maze.from_text('S..G'), walk=True)"
    with lab.open(lab.write(source, "after = 1")) as tab:
        walk, keyboard = tab.cell("edit_maze"), tab.page.keyboard
        walk.locator(".ll-player").focus()
        for _ in range(8):
            keyboard.down("ArrowRight")
        keyboard.up("ArrowRight")
        tab.wait()
        walk.locator(".widget-dropdown select").select_option("bfs")
        tab.wait()
        assert "No path is cheaper" in sentence(walk)
        button(walk, "Undo").click()
        tab.wait()
        for key in ("ArrowDown", "ArrowLeft"):
            keyboard.press(key)
        tab.wait()
        assert walk.locator(".ll-counts").inner_text() == "3 steps, cost 3"
        assert tab.page.evaluate(f"{PANEL}.content.activeCellIndex") == 0
        button(walk, "Start over").click()
        tab.wait()
        assert walk.locator(".ll-counts").inner_text().startswith("0 steps")
