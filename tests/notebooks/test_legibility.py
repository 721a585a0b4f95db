"""Every picture of a lesson can be read."""

import pytest
from lessons import PAGES, run
from stills import smallest_type

from lesson_lib.drawing.animation import Animation
from lesson_lib.practice import Report


def animation_of(value):
    """The animation that a cell's value shows, as its own or under a report, or else None."""
    if isinstance(value, Report) and value.picture:
        value = value.picture()
    animation = getattr(value, "animation", value)
    return animation if isinstance(animation, Animation) else None


@pytest.mark.parametrize("name", PAGES)
def test_no_lesson_has_type_too_small_to_read(name):
    shown = [(id, animation_of(it)) for id, values in run(name)[1].items() for it in values]
    sizes = [(id, smallest_type(animation)) for id, animation in shown if animation]
    assert sizes and [(id, size) for id, size in sizes if size < 10] == []
