"""The rules that every lesson keeps."""

import ast
import random
import re
from xml.etree import ElementTree

import pytest
from graphs import random_problem
from lessons import (
    LESSONS,
    NOTEBOOKS,
    PAGES,
    definitions_of,
    exercises,
    outputs,
    printed,
    prose,
    read,
    run,
)
from timing import calls, timing

import lesson_lib
from lesson_lib import lesson_maze, record, romania
from lesson_lib.drawing.animation import Animation
from lesson_lib.drawing.marks import svg
from lesson_lib.practice.guess import Guess

NUMBER = r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?(?!\w)"
NOT_FIGURES = (
    r"\$\$.*?\$\$|\$.*?\$|`.*?`|\[[^\]]*\]\(.*?\)"
    r"|\d+ minutes(?:, and \d+ more)?|\d+ a second|\b(?:19|20)\d\d\b|15-puzzle|Theorem \d"
)
# Functions in lessons' cells, and the library's function that each repeats.
REPEATS = {
    "oldest_first": "bfs",
    "breadth_first": "bfs",
    "depth_first": "dfs",
    "iterative_deepening": "iddfs",
    "uniform_cost": "ucs",
    "greedy_search": "greedy",
    "a_star": "astar",
    "iterative_a_star": "ida_star",
}
WHY = r'<details class="why"><summary>Why</summary>\n\n.+\n\n</details>'


def numbers(text):
    return {float(found.replace(",", "")) for found in re.findall(NUMBER, text)}


@pytest.mark.parametrize("name", PAGES)
def test_is_committed_with_stills_and_no_widgets(name):
    text = (NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8")
    assert len(text.encode()) < 1_000_000
    assert "jupyter.widget" not in text
    assert any("image/png" in output.get("data", {}) for output in outputs(name))
    assert not [
        it for it in outputs(name) if it.output_type == "error" or it.get("name") == "stderr"
    ]


def figures(text):
    """The bold numbers, and all others past the small ones that a reader can count."""
    text = re.sub(NOT_FIGURES, "", text, flags=re.S)
    return numbers(" ".join(re.findall(r"\*\*(.+?)\*\*", text))) | {
        it for it in numbers(text) if it > 12
    }


@pytest.mark.parametrize("name", PAGES)
def test_no_figure_in_the_prose_can_go_stale(name):
    """Each stands in the output just above its words, or in a cell that its metadata `quotes`."""
    cells, above, unfounded = {cell.id: cell for cell in read(name).cells}, set(), {}
    for cell in cells.values():
        if cell.cell_type == "code":
            above = numbers(printed(cell))
            continue
        named = set()
        for id, pattern in cell.metadata.get("quotes", {}).items():
            found = re.search(pattern, f"{printed(cells[id])}\n{cells[id].source}")
            named |= numbers(" ".join(found.groups()))
        assert named <= figures(cell.source), cell.id
        if stale := figures(cell.source) - above - named:
            unfounded[cell.id] = stale
    assert unfounded == {}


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
    assert "## What to remember" in text
    assert len(exercises(name)) >= 3
    assert text.count("<summary>Hint 1</summary>") >= len(exercises(name))
    assert text.count("<details") == text.count("</details>")
    last = [cell for cell in read(name).cells if cell.cell_type == "code"][-1]
    assert last.id.startswith("drill")


@pytest.mark.parametrize("name", LESSONS)
def test_opens_with_a_question_and_a_picture(name):
    words, code = read(name).cells[:2]
    assert "?" in words.source and code.cell_type == "code"
    assert len(re.findall(r"(?m)^(?:from|import) ", code.source)) <= 2
    assert any("image/png" in it.get("data", {}) for it in code.outputs)
    assert not any(re.search(r"import [(*]", cell.source) for cell in read(name).cells)


@pytest.mark.parametrize("name", LESSONS)
def test_says_how_long_it_takes(name):
    _, minutes, optional = timing(NOTEBOOKS / f"{name}.ipynb")
    more = f", and {optional} more" * bool(optional)
    assert f"about {minutes} minutes{more}" in read(name).cells[0].source
    plan = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert re.search(rf"(?m)^\| {int(name[:2])} [^|]+\| {minutes} \| {optional} \|", plan)
    assert minutes <= 60 or "A good place for a break" in prose(name)


@pytest.mark.parametrize("name", LESSONS)
def test_a_guess_has_a_real_answer_and_hides_it_with_its_reason(name):
    cells, values = read(name).cells, run(name)[1]
    assert "guess first" not in prose(name).lower().replace("**guess first**", "")
    for cell, following in zip(cells, cells[1:], strict=False):
        asked = values.get(cell.id)
        assert isinstance(asked, Guess) == bool(re.fullmatch(WHY, following.source, re.S)), cell.id
        if isinstance(asked, Guess):
            (call,) = (it for it in calls(cell) if ast.unparse(it.func) == "guess")
            assert not isinstance(call.args[1], ast.Constant), cell.id
            assert asked.answer in asked.options or (not asked.options and numbers(asked.answer))


@pytest.mark.parametrize("name", LESSONS)
def test_blank_exercises_do_not_pass(name):
    _, values, _ = run(name)
    for cell in exercises(name):
        assert not values[cell.id].passed
        assert "not attempted yet" in values[cell.id].message.lower()


@pytest.mark.parametrize("name", PAGES)
def test_every_step_of_every_player_can_be_shown(name):
    values = (it for value in run(name)[1].values() for it in getattr(value, "shown", [value]))
    shown = (getattr(value, "animation", value) for value in values)
    animations = [animation for animation in shown if isinstance(animation, Animation)]
    assert animations
    for animation in animations:
        for panel in animation.panels:
            assert set().union(*panel.modes.values()) <= set(range(len(panel.captions)))
            for track in panel.tracks.values():
                ElementTree.fromstring(f"<g>{''.join(map(svg, track.values()))}</g>")
            for frame, caption in enumerate(panel.captions if animation.steps > 1 else ()):
                assert caption.sentence and (panel.background or panel.marks(frame))
                assert caption.row is None or animation.source[caption.row][1].strip()


@pytest.fixture(scope="module")
def definitions():
    return [definitions_of(name) for name in LESSONS]


@pytest.mark.parametrize(("function", "ours"), REPEATS.items())
def test_cells_search_as_the_library_does(function, ours, definitions):
    copies = [names[function] for names in definitions if function in names]
    assert copies
    problems = [lesson_maze(), romania(), *(random_problem(random.Random(n)) for n in range(60))]
    for problem in problems:
        expected = record(getattr(lesson_lib, ours), problem)
        for copy in copies:
            trace = record(copy, problem)
            assert (trace.order, trace.result.path) == (expected.order, expected.result.path)
