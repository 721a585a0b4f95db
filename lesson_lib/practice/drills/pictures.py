"""The picture of a question's problem, for the screen and for paper."""

from ...drawing.marks import Box, Point, Text
from ...drawing.panels import Layer, Panel
from ...drawing.renderers import renderer_for
from ...local.landscapes import Curve
from ...problems.graph import GraphProblem
from ...words import number
from .question import Question
from .short import PLACES


def picture_of(question: Question, size: Point) -> tuple[Panel, dict[str, Point]]:
    """The picture, and where each state that can be clicked stands in it."""
    problem = question.problem
    if isinstance(problem, Curve):
        return bars(problem, question.start, size[0])
    layout = renderer_for(problem, size).map({})
    assert layout
    panel = layout.panel()
    if not isinstance(problem, GraphProblem):
        return panel, {}
    if question.with_h and layout.beside:
        for state in problem.costs:
            h = Text("name", layout.beside[state], f"h={number(problem.h(state))}", 12)
            panel.put(Layer.LABELS, state, h)
    return panel, {state: layout.place(state) for state in problem.costs}


def bars(curve: Curve, start: int, width: float) -> tuple[Panel, dict[str, Point]]:
    """A bar for each height, with its number above it and its letter below."""
    panel, places = Panel((width, 200)), dict[str, Point]()
    for i, (name, height) in enumerate(zip(PLACES, curve.heights, strict=True)):
        x, tall = 40 + 40 * i, 16 * height
        places[name] = x, 182
        bar = Box("current" if i == start else "closed", (x, 166 - tall / 2), (34, tall))
        words = Text("text", (x, 156 - tall), str(height), 13), Text("bold", (x, 182), name, 14)
        panel.put(Layer.TOKENS, name, bar, *words)
    return panel, places
