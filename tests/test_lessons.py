"""The rules that every lesson keeps."""

import random
import re
from xml.etree import ElementTree

import pytest
from graphs import random_problem
from lessons import LESSONS, NOTEBOOKS, PAGES, outputs, printed, prose, read, run, run_cell

import lesson_lib
from lesson_lib import lesson_maze, record, romania
from lesson_lib.drawing.film import Film, svg

NUMBER = r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?(?!\w)"
# Functions in lessons' cells, and the library's function that each repeats.
REPEATS = {
    "oldest_first": "bfs",
    "breadth_first": "bfs",
    "depth_first": "dfs",
    "iterative_deepening": "iddfs",
    "uniform_cost": "ucs",
    "greedy_search": "greedy",
    "a_star": "astar",
}


def numbers(text):
    return {float(found.replace(",", "")) for found in re.findall(NUMBER, text)}


def exercises(name):
    return [cell for cell in read(name).cells if cell.id.startswith("exercise-")]


@pytest.mark.parametrize("name", PAGES)
def test_is_committed_with_stills_and_no_widgets(name):
    text = (NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8")
    assert len(text.encode()) < 1_000_000
    assert "jupyter.widget" not in text
    assert any("image/png" in output.get("data", {}) for output in outputs(name))
    assert not [
        it for it in outputs(name) if it.output_type == "error" or it.get("name") == "stderr"
    ]


@pytest.mark.parametrize("name", PAGES)
def test_bold_figures_are_computed(name):
    bold = " ".join(re.findall(r"\*\*(.+?)\*\*", prose(name)))
    assert numbers(re.sub(r"\$.*?\$", "", bold)) <= numbers(printed(name))


@pytest.mark.parametrize("name", PAGES)
def test_no_other_figure_in_the_prose_can_go_stale(name):
    """Past the small numbers that a reader can count, each stands in an output or in the code."""
    not_figures = (
        r"\$\$.*?\$\$|\$.*?\$|`.*?`|\[[^\]]*\]\(.*?\)|\d+ minutes|\b(?:19|20)\d\d\b|15-puzzle"
    )
    stated = {n for n in numbers(re.sub(not_figures, "", prose(name), flags=re.S)) if n > 12}
    code = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "code")
    assert stated <= numbers(printed(name)) | numbers(code)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose(name))
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []
    assert not any("solutions" in link for link in links), "a teacher may remove that folder"
    if name in LESSONS:
        place = LESSONS.index(name)
        beside = {*LESSONS[max(0, place - 1) : place + 2]} - {name}
        assert {f"{other}.ipynb" for other in beside} <= set(links)


@pytest.mark.parametrize("name", LESSONS)
def test_has_the_shape_of_a_lesson(name):
    text = prose(name)
    assert re.search(r"\d+ minutes", text) and "## What to remember" in text
    assert len(exercises(name)) >= 3
    assert text.count("<summary>Hint 1</summary>") >= len(exercises(name))
    assert text.count("<details>") == text.count("</details>")


@pytest.mark.parametrize("name", LESSONS)
def test_blank_exercises_do_not_pass(name):
    _, values, _ = run(name)
    for cell in exercises(name):
        assert not values[cell.id].passed
        assert "not attempted yet" in values[cell.id].message.lower()


@pytest.mark.parametrize("name", LESSONS)
def test_solutions_pass_in_their_lesson(name):
    if not (NOTEBOOKS / "solutions").is_dir():
        pytest.skip("the solutions have been removed")
    solutions = {cell.id: cell.source for cell in exercises(f"solutions/{name}")}
    assert list(solutions) == [cell.id for cell in exercises(name)]
    _, _, before = run(name)
    solved = {}  # a later exercise may build on an earlier one
    for id, source in solutions.items():
        names = before[id] | solved
        report = run_cell(source, names, f"<solution {id}>")
        assert report.passed, f"{id}: {report.message}"
        solved |= {key: it for key, it in names.items() if before[id].get(key) is not it}


@pytest.mark.parametrize("name", PAGES)
def test_every_step_of_every_player_can_be_shown(name):
    shown = (getattr(value, "film", value) for value in run(name)[1].values())
    films = [film for film in shown if isinstance(film, Film)]
    assert films
    for film in films:
        for panel in film.panels:
            assert set().union(*panel.modes.values()) <= set(range(len(panel.captions)))
            for track in panel.tracks.values():
                ElementTree.fromstring(f"<g>{''.join(map(svg, track.values()))}</g>")
            for frame, caption in enumerate(panel.captions if film.steps > 1 else ()):
                assert caption.sentence and (panel.backdrop or panel.marks(frame))
                assert caption.row is None or film.source[caption.row][1].strip()


@pytest.mark.parametrize(("function", "ours"), REPEATS.items())
def test_cells_search_as_the_library_does(function, ours):
    copies = [run(name)[0][function] for name in LESSONS if function in run(name)[0]]
    assert copies
    problems = [lesson_maze(), romania(), *(random_problem(random.Random(n)) for n in range(60))]
    for problem in problems:
        expected = record(getattr(lesson_lib, ours), problem)
        for copy in copies:
            trace = record(copy, problem)
            assert (trace.order, trace.result.path) == (expected.order, expected.result.path)
