"""Makes the README's animation, from a player in Chromium:  python tools/readme_animation.py"""

import argparse
import runpy
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from lesson_lib import export, lesson_maze, show

TARGET = Path(__file__).resolve().parent.parent / "docs" / "player.gif"
CELL = """from collections import deque
from lesson_lib import path_to

def my_search(maze):
    todo = deque([maze.initial])
    came_from = {maze.initial: None}
    while todo:
        here = todo.popleft()
        if maze.is_goal(here):
            return path_to(here, came_from)
        for _, there, _ in maze.successors(here):
            if there not in came_from:
                came_from[there] = here
                todo.append(there)
"""


def frames(page: Page, mode: str, count: int) -> list[Image.Image]:
    """The player after each of so many steps, by "line" or by "step"."""
    page.get_by_label("Step by").select_option(mode)
    shots = []
    for _ in range(count):
        page.locator(".ll-player").press("ArrowRight")
        page.locator(".ll-player").blur()
        shots.append(page.screenshot())
    return [Image.open(BytesIO(it)).convert("RGB") for it in shots]


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        cell, html = Path(folder, "cell.py"), Path(folder, "player.html")
        cell.write_text(CELL)
        player = show(runpy.run_path(str(cell))["my_search"], lesson_maze())
        export(player, html, step=4)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 545})
        page.goto(html.as_uri())
        by_line = frames(page, "line", 14)
        by_step = frames(page, "step", player.animation.steps - 6)
    palette = by_step[-1].quantize()  # with one for all, a frame stores only what changes
    first, *rest = (
        it.quantize(palette=palette, dither=Image.Dither.NONE) for it in by_line + by_step
    )
    times = [750] * len(by_line) + [160] * (len(by_step) - 1) + [3000]
    first.save(TARGET, save_all=True, append_images=rest, duration=times, loop=0)
