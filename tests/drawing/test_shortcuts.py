"""What is done for speed gives what the plain way gives."""

import re
import shutil
import subprocess
from base64 import b64decode
from collections import deque
from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
from graphs import Table
from matplotlib.textpath import TextPath
from PIL import Image, ImageSequence

import lesson_lib as L
from lesson_lib.drawing.backdrop import SCALE
from lesson_lib.drawing.film import bundle, laid_out
from lesson_lib.drawing.pen import font_of, outline
from lesson_lib.drawing.search_film import search_film
from lesson_lib.recording.inference.plan import Plan
from lesson_lib.recording.recorder import Recorder
from lesson_lib.recording.tree import Routine


@pytest.mark.parametrize("max_lines", [0, 100])
def test_our_own_code_is_not_traced_to_the_end(max_lines):
    recorder = Recorder(L.ucs, L.random_maze(41, 41), max_lines=max_lines)
    assert recorder.run().result.expanded > 500
    assert not recorder.tracer.met_student and recorder.ask != recorder.tracer.untraced


def test_a_vast_maze_has_fewer_lines_and_says_how_many():
    def watched(side):
        maze = L.Maze(["." * side] * side, (0, 0), (30, 30))
        return int(re.search(r"for the first (\d+) expansions", L.show(L.bfs, maze).film.note)[1])

    assert 30 < watched(200) < watched(100) / 4


def early_bfs(problem):
    queue, parent = deque([problem.initial]), {problem.initial: None}
    while queue:
        state = queue.popleft()
        for _, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = state
                if problem.is_goal(child):
                    return L.path_to(child, parent)
                queue.append(child)


def with_a_stray(problem):
    """It also expands a state that nothing has led to."""
    seen, waiting = {problem.initial}, [problem.initial]
    while waiting:
        state = -1 if len(seen) > 40 and -1 not in seen else waiting.pop(0)
        seen.add(state)
        for _, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def tangle(seed):
    """With loops, parallel edges, and an h that makes A* reopen states."""
    rng = Random(seed)
    moves = {
        state: [(rng.randrange(80), rng.randint(1, 9)) for _ in range(3)] for state in range(-1, 80)
    }
    for state in rng.sample(range(80), 30):
        moves[state] += [(moves[state][0][0], 1), (state, 2)]
    problem = Table(moves, 0, 79 if seed % 2 else 80)
    problem.h = lambda state: state * 7 % 23
    return problem


def all_that_is_told(algorithm, problem):
    trace = Recorder(algorithm, problem, max_lines=150).run()
    steps = [(it.state, it.way, it.sentence, it.frontier) for it in trace.steps]
    film, spots = search_film({"run": trace}), [(it.state, it.g) for it in trace.story.spots]
    [panel] = film.panels
    marks = [
        {(it.style, run) for it in panel.marks(frame) for run in getattr(it, "runs", [it])}
        for frame in panel.modes["step"][::7]
    ]
    has_routine = any(isinstance(it, Routine) for it in trace.story.moments)
    return has_routine, (steps, spots, panel.captions, film.note, marks, trace.table().rows)


@pytest.mark.parametrize("algorithm", [L.bfs, L.dfs, L.ucs, L.astar, early_bfs, with_a_stray])
def test_a_leap_over_routine_turns_tells_what_they_tell_one_by_one(algorithm, monkeypatch):
    problems = [*map(tangle, range(8))]
    if algorithm is not with_a_stray:
        problems += [L.random_maze(15, 23, loops=0.4), L.random_maze(61, 61, loops=0.4)]
    leaps, told = zip(*(all_that_is_told(algorithm, it) for it in problems), strict=True)
    monkeypatch.setattr(Plan, "_take_out_routine", lambda plan: [])
    assert sum(leaps) >= 4
    for problem, quick in zip(problems, told, strict=True):
        assert all_that_is_told(algorithm, problem) == (False, quick)


def still(film, step=-1):
    return Image.open(BytesIO(b64decode(bundle(film, step)[0]["image/png"])))


def difference(a, b, height=None):
    """Of the block of 12 × 12 pixels that differs most, out of 255."""
    size = a.width // 18, a.height // 18
    a, b = (np.asarray(it.convert("RGB").resize(size, Image.Resampling.BOX), int) for it in (a, b))
    return abs(a - b)[:height].max()


FILMS = {
    "maze": lambda: L.show(L.astar, L.lesson_maze()).film,
    "graph": lambda: L.compare([L.astar, L.bfs], L.romania()).film,
    "heat": lambda: L.draw(L.lesson_maze(), values=L.lesson_maze().h),
}


def looks_alike(film, image):
    """The still and the image, as far down as the pictures and their words go."""
    return difference(still(film), image, 22) < 30


@pytest.mark.parametrize("name", FILMS)
@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_an_exported_picture_looks_as_the_still_does(name, kind, tmp_path):
    film, path = FILMS[name](), tmp_path / f"run.{kind}"
    L.export(film, path)
    if kind == "pdf":
        if not shutil.which("pdftoppm"):
            pytest.skip("needs pdftoppm")
        subprocess.run(["pdftoppm", "-r", "216", "-png", "-singlefile", path, tmp_path / "run"])
    assert looks_alike(film, Image.open(tmp_path / "run.png"))


@pytest.mark.parametrize("name", FILMS)
def test_a_browser_shows_an_exported_svg_and_a_page_as_the_still(name, browser, tmp_path):
    film = FILMS[name]()
    L.export(film, tmp_path / "run.svg")
    L.export(film, tmp_path / "run.html", step=-1)
    with browser.new_page(offline=True, viewport={"width": 1500, "height": 900}) as page:
        page.goto((tmp_path / "run.svg").as_uri())
        clip = page.locator("svg").bounding_box()
        assert looks_alike(film, Image.open(BytesIO(page.screenshot(clip=clip))))
        page.goto((tmp_path / "run.html").as_uri())
        shown = Image.open(BytesIO(page.locator(".ll-picture").first.screenshot()))
    (x, y), (width, height), _ = laid_out(film, -1)[0]
    box = [round(SCALE * it) for it in (x, y, x + width, y + height)]
    assert difference(still(film).crop(box), shown) < 40


def test_walls_finer_than_a_pixel_blend_into_an_even_grey(browser, tmp_path):
    film = L.draw(L.Maze([".#" * 256] * 512, (0, 0), (511, 0)))
    L.export(film, tmp_path / "maze.html")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "maze.html").as_uri())
        shown = Image.open(BytesIO(page.locator(".ll-picture").screenshot()))
    for image in (shown, still(film)):
        row, middle = np.asarray(image.convert("L"))[150], image.width // 2
        assert np.ptp(row[middle - 80 : middle + 80]) < 30


def test_a_gif_paints_its_backdrop_once_and_shows_each_step(tmp_path):
    film, calls = L.show(L.astar, L.romania()).film, []
    [panel] = film.panels
    counting = replace(panel, backdrop=lambda axes: calls.append(panel.backdrop(axes)))
    L.export(replace(film, panels=[counting]), tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as file:
        assert (len(calls), file.n_frames) == (1, film.steps)
        for step, frame in enumerate(ImageSequence.Iterator(file)):
            box = 0, 0, 780, 480
            assert difference(still(film, step).crop(box), frame.crop(box)) < 12


@pytest.mark.parametrize("text", ["f = 12 + 3", "Příbram → ∞", "שלום", "x"])
@pytest.mark.parametrize("form", [(False, False), (True, False), (False, True)])
def test_letters_stand_where_matplotlib_sets_them(text, form):
    theirs = TextPath((0, 0), text, prop=font_of(*form, 1)).get_extents().extents
    assert outline(text, *form)[0].get_extents().extents == pytest.approx(theirs, abs=0.06)
