"""Every picture of a lesson can be read, on a phone too."""

import re

import pytest
from lessons import PAGES, outputs, run
from stills import pictures_in, smallest_type

from lesson_lib.drawing.film import Film
from lesson_lib.practice import Report

PHONE = 374  # pixels across, inside the site's margins


def films_in(value):
    """The films that a cell's value shows: its own, a report's, and those behind a guess."""
    if isinstance(value, Report) and value.picture:
        value = value.picture()
    for hidden in getattr(value, "shown", ()):
        yield from films_in(hidden)
    if isinstance(film := getattr(value, "film", value), Film):
        yield film


@pytest.mark.parametrize("name", PAGES)
def test_no_lesson_has_type_too_small_to_read(name):
    sizes = [
        (id, smallest_type(it)) for id, value in run(name)[1].items() for it in films_in(value)
    ]
    assert sizes and [(id, size) for id, size in sizes if size < 10] == []


@pytest.mark.parametrize("name", PAGES)
def test_no_stored_still_shrinks_below_70_per_cent_on_a_phone(name):
    for output in outputs(name):
        if page := output.get("data", {}).get("text/html"):
            for tag, _ in pictures_in(page):
                least = re.search(r"min-width:(\d+)px", tag.get("style", ""))
                assert max(PHONE, int(least[1]) if least else 0) >= int(0.7 * int(tag["width"]))
        elif "image/png" in output.get("data", {}):
            assert 0.7 * output.metadata["image/png"]["width"] <= PHONE
