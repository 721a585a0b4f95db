"""From a student's hand to the new picture, measured in the page."""

from pathlib import Path
from statistics import median

from test_browser import button, point_at
from timing import report

SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
from ipywidgets import interact
from lesson_lib import *
from matplotlib import pyplot
from timing import with_pyplot
[panel] = show(astar, lesson_maze()).film.panels
def redraw(step=0):
    with_pyplot(panel, step)
    pyplot.show()
"""
# Milliseconds from the next key or click until the cell's picture has changed and been painted.
STOPWATCH = """cell => {
    const picture = () =>
        cell.querySelector(".ll-picture")?.innerHTML ?? cell.querySelector("img")?.src;
    const before = picture();
    window.lap = new Promise(done => {
        const start = () => {
            const began = performance.now();
            const look = () => {
                const now = picture();
                if (now && now !== before) setTimeout(() => done(performance.now() - began));
                else requestAnimationFrame(look);
            };
            requestAnimationFrame(look);
            for (const kind of ["keydown", "pointerdown"]) removeEventListener(kind, start, true);
        };
        for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, start, true);
    });
}"""


def lap(tab, cell, act):
    cell.evaluate(STOPWATCH)
    act()
    taken = tab.page.evaluate("lap")
    tab.wait()
    return taken


def test_against_interact(lab):
    cells = ["interact(redraw, step=(0, 38));", "show(astar, lesson_maze(), step=0)", "edit_maze()"]
    with lab.open(lab.write(SET_UP, *cells)) as tab:
        times = []
        for cell in map(tab.cell, cells[:2]):
            cell.scroll_into_view_if_needed()
            cell.locator(".noUi-handle").focus()
            laps = [
                lap(tab, cell, lambda: tab.page.keyboard.press("ArrowRight")) for _ in range(38)
            ]
            times.append(median(laps))
        editor, clicks = tab.cell("edit_maze()"), []
        for tool in ["Wall", "Erase"] * 8:
            button(editor, tool).click()
            at = point_at(editor, (8, 3))
            clicks.append(lap(tab, editor, lambda at=at: tab.page.mouse.click(*at)))
        assert "costs 25" in editor.inner_text()
    report("Slider to picture, ms", times[1], times[0], 0.1)
    report("Editor, click to result, ms", median(clicks), times[0], 1)
