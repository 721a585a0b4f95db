"""Reads what a player shows."""

from lesson_lib.drawing.figures import Painted
from lesson_lib.drawing.marks import Text
from lesson_lib.drawing.renderers import renderer_for


def map_of(problem, size):
    """Where a picture of that size puts the states, or None if the problem has no map."""
    return renderer_for(problem, size).map({})


def panel_of(player):
    return getattr(player, "animation", player).panels[0]


def captions(player):
    panel = panel_of(player)
    return [panel.captions[frame] for frame in panel.modes["step"]]


def sentences(player):
    return [caption.sentence for caption in captions(player)]


def at_step(player, step):
    panel = panel_of(player)
    return panel.marks(panel.frame(step))


def of_style(marks, *styles):
    return [mark for mark in marks if getattr(mark, "style", None) in styles]


def shades_in(marks):
    """The style that lies on top at each filled place."""
    filled = (mark for mark in marks if "expanded" in mark.style)
    return {at: mark.style for mark in filled for at in mark.centres}


def words_in(box, marks):
    """The texts that stand inside the box, from the top down."""
    inside = [
        mark
        for mark in marks
        if isinstance(mark, Text)
        and all(abs(mark.at[axis] - box.at[axis]) < box.size[axis] / 2 for axis in (0, 1))
    ]
    return [mark.text for mark in sorted(inside, key=lambda mark: mark.at[1])]


def figure_of(animation, step):
    return animation.stills([step]).figure(step, animation.small_print())


def regions_of(animation, step):
    return animation.stills([step]).regions(step, animation.small_print())


def written(animation, step=-1):
    """The texts among all the marks of an exported picture."""
    return texts_in(figure_of(animation, step))


def texts_in(figure):
    marks = (mark for it in figure.findobj(Painted) for mark in it.marks)
    return [mark for mark in marks if isinstance(mark, Text) and mark.text]
