"""The player in a real JupyterLab."""

import re

import nbformat
from lab import PANEL, button
from outside import scenarios
from reading import IMPORT, picture, sentence, slider_step, step


def test_known_answers_and_the_fit_on_a_laptop(lab):
    cells = [
        "compare([bfs, dfs, ucs, greedy, astar], lesson_maze())",
        "compare([greedy, astar], romania())",
    ]
    with lab.open(lab.write(IMPORT, *cells, "show(astar, lesson_maze())")) as tab:
        for player in tab.page.locator(".ll-player").all():
            button(player, "End").click()
        ends = tab.page.locator(".ll-panel .ll-sentence").all_inner_texts()
        found = [
            tuple(map(int, re.search(r"(\d+) steps and costs (\d+)", it).groups())) for it in ends
        ]
        assert found == [(25, 37), (31, 59), (25, 25), (31, 59), (25, 25), (3, 450), (4, 418)]
        counts = tab.page.locator(".ll-counts").all_inner_texts()
        assert "expanded 49" in counts[2] and "expanded 37" in counts[4]
        room = tab.page.locator(".jp-WindowedPanel-outer").bounding_box()
        for output in tab.page.locator(".jp-OutputArea-output").all():
            assert output.bounding_box()["height"] <= room["height"]
            assert output.evaluate("it => it.scrollWidth <= it.clientWidth + 1")
        assert (
            tab.cell("show(")
            .locator(".ll-sentence[aria-live=polite]")
            .inner_text()
            .startswith("(8, 13) is next")
        )


OWN_BFS = """
def wide(problem):
    todo = [[problem.initial]]
    while not problem.is_goal((path := todo.pop(0))[-1]):  # <img src=x>
        todo += [path + [it[1]] for it in problem.successors(path[-1])]
    return path
show(wide, UniformTree(30, 1), step=1)"""


def test_a_students_code_its_variables_and_a_frontier_that_does_not_fit(lab):
    with lab.open(lab.write(IMPORT, OWN_BFS)) as tab:
        player = tab.page.locator(".ll-player")
        chips = player.locator(".ll-chip").all_inner_texts()
        [more] = [int(re.search(r"\d+", it)[0]) for it in chips if "more" in it]
        assert len(chips) - 1 + more == 30 and len(chips) < 12
        for box in (".ll-chips", ".ll-source"):
            assert player.locator(box).evaluate("it => it.scrollWidth <= it.clientWidth")
        rows = player.locator(".ll-source > div").all()
        assert len({row.bounding_box()["height"] for row in rows}) == 1
        colours = player.locator("code span").evaluate_all(
            "all => all.map(it => getComputedStyle(it).color)"
        )
        assert len(set(colours)) >= 4 and not player.locator(".ll-source img").count()
        button(player, "Forward").click()
        assert "path = [(0, 0), (1, 0)]" in player.locator(".ll-changed").all_inner_texts()


def test_controls(lab):
    cells = ["one = show(astar, lesson_maze())\none", "display(one)", "show(bfs, romania())"]
    with lab.open(lab.write(IMPORT, *cells)) as tab:
        one, twin, other = map(tab.cell, ["one = ", "display(", "romania"])
        one.locator(".ll-player").focus()
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
            tab.page.keyboard.press(key)
        assert step(one) == slider_step(one) == step(twin) == 1

        one.get_by_label("Step by").select_option("line")
        marked = one.locator(".ll-running").inner_text()
        button(one, "Forward").click()
        tab.wait()
        assert (
            one.locator(".ll-running").inner_text() != marked and step(one) == slider_step(one) > 5
        )
        one.get_by_label("Step by").select_option("step")
        tab.wait()
        assert step(one) == slider_step(one) == 1

        one.get_by_label("Speed").select_option("10")
        button(one, "Play").click()
        tab.page.wait_for_function(
            "it => it.dataset.step > 4", arg=one.locator(".ll-player").element_handle()
        )
        button(one, "Pause").click()
        paused = step(one), picture(one)
        tab.wait()
        assert (step(one), picture(one)) == paused and slider_step(one) == paused[0] < 38

        # Note what each painting of the page shows, while the second view plays at full speed.
        button(twin, "Start").click()
        twin.get_by_label("Speed").select_option("30")
        twin.locator(".ll-player").evaluate("""player => {
            window.seen = [];
            const look = () => {
                const pictures = player.querySelectorAll(".ll-picture").length;
                seen.push([+player.dataset.step, player.offsetHeight, pictures]);
                requestAnimationFrame(() => setTimeout(look));
            };
            look();
        }""")
        button(twin, "Play").click()
        tab.page.wait_for_function("seen.at(-1)[0] === 38")
        steps, heights, pictures = zip(*tab.page.evaluate("seen"), strict=True)
        assert set(steps) == set(range(39)) and len(set(heights)) == 1 and set(pictures) == {1}
        assert step(other) == 0


def test_work_is_saved_from_inside_a_player(lab):
    name = lab.write(IMPORT, "answer = 0", "show(bfs, romania())", "predict(bfs, romania())")
    parts = [
        ("show(", "button:text('Forward')"),
        ("show(", ".ll-picture"),
        ("show(", "select"),
        ("predict(", ".ll-chip"),
    ]
    with lab.open(name) as tab:
        for before, (player, part) in enumerate(parts):
            tab.rerun("answer", str(before), str(before + 1))
            control = tab.cell(player).locator(f".ll-player {part}").first
            if part == "select":
                control.focus()
            else:
                control.click()
            tab.wait()
            assert tab.page.evaluate("!!document.activeElement.closest('.ll-player')"), part
            tab.page.keyboard.press("Control+s")
            tab.page.wait_for_function(f"!{PANEL}.context.model.dirty", timeout=30_000)
            saved = nbformat.read(lab.folder / name, 4).cells[1].source
            assert saved == f"answer = {before + 1}", part


def test_the_player_takes_only_its_own_keys(lab):
    with lab.open(lab.write(IMPORT, "show(bfs, romania())", "after = 1")) as tab:
        cell, press = tab.cell("show("), tab.page.keyboard.press

        def active():
            return tab.page.evaluate(f"{PANEL}.content.activeCellIndex")

        button(cell, "Forward").click()
        for key in ("Enter", "Space", "ArrowRight"):  # the first two press the button again
            press(key)
        assert (step(cell), active()) == (4, 1)
        cell.get_by_label("Speed").focus()
        press("ArrowDown")
        assert (cell.get_by_label("Speed").input_value(), active()) == ("10", 1)
        tab.page.evaluate("""() => {
            jupyterapp.commands.addCommand("heard", {execute: () => window.heard = true});
            window.binding = jupyterapp.commands.addKeyBinding(
                {command: "heard", keys: ["Escape"], selector: ".ll-player"});
        }""")
        press("Escape")
        tab.page.wait_for_function("window.heard", timeout=9000)
        tab.page.evaluate("binding.dispose()")
        button(cell, "Forward").click()
        press("Shift+Enter")
        tab.wait()
        assert (step(cell), active()) == (0, 2)  # the cell ran again


def test_nothing_piles_up(lab):
    count = """
import gc, ipywidgets, matplotlib.pyplot as pyplot
gc.collect()
alive = [type(it).__name__ for it in gc.get_objects()]
print(len(ipywidgets.widgets.widget._instances), alive.count("Animation"), pyplot.get_fignums())"""
    with lab.open(lab.write(IMPORT, "show(bfs, numbered_tree())", count)) as tab:
        before = tab.cell("gc.").locator(".jp-OutputArea-output").inner_text().split()
        for _ in range(6):
            tab.rerun("show(")
        tab.rerun("gc.")
        after = tab.cell("gc.").locator(".jp-OutputArea-output").inner_text().split()
        assert (after[0], after[2]) == (before[0], "[]")
        assert int(after[1]) <= 3  # IPython holds on to its last three outputs
        button(tab.cell("show("), "End").click()
        assert "is a goal" in sentence(tab.cell("show("))


def test_failures_are_seen_and_the_kernel_lives(lab):
    spin = "def spin(problem):\n    while True:\n        x = 1\nshow(spin, romania(), step=-1)"
    tuned = "tune(lambda n=2: 1 / (3 - n) and show(bfs, romania()), n=[2, 3])"
    with lab.open(lab.write(IMPORT, spin, tuned)) as tab:
        assert "does not seem to end" in sentence(tab.cell("spin"))
        tab.cell("tune(").locator(".widget-dropdown select").select_option("3")
        tab.wait()
        assert "ZeroDivisionError" in sentence(tab.cell("tune("))
        assert "division by zero" in str(tab.errors())


def test_a_setting_keeps_the_students_place(lab):
    tuned = "tune(lambda pick=0: show([astar, bfs][pick], lesson_maze()), pick=[0, 1])"
    with lab.open(lab.write(IMPORT + tuned)) as tab:
        cell = tab.cell("tune(")
        for press, pick, expected in [("Forward", "1", 1), ("End", "0", 38), ("End", "1", 74)]:
            button(cell, press).click()
            tab.wait()
            cell.locator(".widget-dropdown select").select_option(pick)
            tab.wait()
            assert step(cell) == slider_step(cell) == expected


def test_quick_changes_of_a_setting_stay_at_the_end(lab):
    tuned = "tune(lambda n=5: show(bfs, lesson_maze(), max_expanded=n, step=-1), n=(5, 60, 5))"
    with lab.open(lab.write(IMPORT + tuned)) as tab:
        cell = tab.cell("tune(")
        cell.locator(".noUi-handle").first.focus()
        for _ in range(10):
            tab.page.keyboard.press("ArrowRight", delay=60)
        tab.wait()
        assert step(cell) == slider_step(cell) == 56


def test_the_arrows_step_after_a_choice_in_a_menu(lab):
    with lab.open(lab.write(IMPORT + "show(bfs, romania())")) as tab:
        cell = tab.cell("show(")
        menu = cell.get_by_label("Step by")
        for choose in (lambda: menu.select_option("line"), menu.focus):
            choose()
            before = step(cell)
            for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
                tab.page.keyboard.press(key)
            assert (step(cell), menu.input_value()) == (before + 1, "line")


def test_a_saved_notebook_reopens_with_its_pictures(lab):
    name = lab.write(
        IMPORT + "show(astar, romania())", "predict(bfs, romania())", "check('bfs', dfs)"
    )
    with lab.open(name) as tab:
        tab.command("docmanager:save")
        assert tab.page.locator(".ll-player").count() == 3
    with lab.open(name, run=False) as tab:
        tab.page.wait_for_selector(".jp-OutputArea-output img")
        assert tab.page.locator(".jp-OutputArea-output img").count() == 3
        assert "model not found" not in tab.page.inner_text("body")


def test_long_work_shows_its_progress(lab):
    with lab.open(lab.write(IMPORT + "puzzle_experiment([16], 10)"), run=False) as tab:
        tab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        tab.page.wait_for_selector(".jp-OutputArea :text('Depth 16, ')")
        tab.wait()
        assert not tab.page.locator(".jp-OutputArea :text('Depth 16, ')").count()
        assert "Nodes generated" in tab.cell("experiment").inner_text()


def test_the_dark_theme(lab):
    with lab.open(lab.write(IMPORT + "show(astar, romania())")) as tab:
        tab.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
        tab.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        colours = tab.page.locator(".ll-source").evaluate(
            "it => [getComputedStyle(it).color, getComputedStyle(it).backgroundColor]"
        )
        tab.command("apputils:change-theme", {"theme": "JupyterLab Light"})
        text, back = (int(re.search(r"\d+", colour)[0]) for colour in colours)
        assert text > 200 and back < 60


def test_a_benchmark_map_plays(lab, shared):
    start, goal, length = scenarios(shared, "arena")[-1]
    maze = f"Maze.load({str(shared / 'movingai' / 'arena.map')!r}, {start}, {goal})"
    with lab.open(lab.write(f"{IMPORT}show(astar, {maze})")) as tab:
        button(tab.page.locator(".ll-player"), "End").click()
        assert f"costs {length:.2f}".rstrip("0") in sentence(tab.page)
