"""The lessons teach the textbook's terms, and avoid old-fashioned words."""

import re

import pytest
from lessons import LESSONS, NOTEBOOKS, PAGES, printed, prose, read

TERMS = {
    1: "artificial intelligence, agent, problem formulation, initial state, transition model, "
    "hashable",
    3: "frontier, fringe, explored set, completeness, optimality, time complexity, "
    "space complexity, tree search, graph search",
    4: "FIFO",
    5: "LIFO, backtracking",
    7: "informed, uninformed, relaxed problem, straight-line distance, triangle inequality",
    9: "contour, Algorithm A",
    11: "objective function, shoulder, ridge, fitness",
}


@pytest.mark.parametrize("number", TERMS)
def test_a_term_of_the_textbook_is_introduced_in_its_lesson(number):
    text = re.sub(r"\$.*?\$|`.*?`|\\\*", "", prose(LESSONS[number - 1]))  # other stars
    emphasised = " ".join(re.findall(r"\*+([^*]+)\*+", text)).lower()
    assert [term for term in TERMS[number].split(", ") if term.lower() not in emphasised] == []


@pytest.mark.parametrize("name", [*PAGES, *(f"solutions/{it}" for it in LESSONS)])
def test_no_old_fashioned_word_is_left(name):
    if not (NOTEBOOKS / f"{name}.ipynb").exists():
        pytest.skip("the solutions have been removed")
    cells = read(name).cells
    text = " ".join([it.source for it in cells] + [printed(it) for it in cells if "outputs" in it])
    old = r"\b(?:dear(?:er|est)?|mend(?:s|ed)?|slips?|terraces?|taken up|cheaper way)\b"
    assert re.findall(old, text, re.I) == []
