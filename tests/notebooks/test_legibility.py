"""Every picture of a lesson can be read."""

import pytest
from lessons import PAGES, run
from stills import smallest_type

from lesson_lib.drawing.animation import Animation
from lesson_lib.practice import Report


def animations_in(value):
    """The animations that a cell's value shows: its own, a report's, and those behind a guess."""
    if isinstance(value, Report) and value.picture:
        value = value.picture()
    for hidden in getattr(value, "shown", ()):
        yield from animations_in(hidden)
    if isinstance(animation := getattr(value, "animation", value), Animation):
        yield animation


@pytest.mark.parametrize("name", PAGES)
def test_no_lesson_has_type_too_small_to_read(name):
    sizes = [
        (id, smallest_type(it)) for id, value in run(name)[1].items() for it in animations_in(value)
    ]
    assert sizes and [(id, size) for id, size in sizes if size < 10] == []
