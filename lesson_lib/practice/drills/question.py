"""What every drill asks: some words, a picture, and one or more parts to answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ...drawing.film import SIZE, Layer, Panel
from ...drawing.looks import look_for
from ...drawing.marks import Point, Text
from ...graph_maker import Tests, climb
from ...problems.graph import GraphProblem
from ...words import number
from ..exercise import Exercise, Fault, NotAttempted, Report, is_blank
from .reading import pieces


@dataclass
class Part(Exercise):
    """A short answer. It is right if `read` makes the same of it as of `answer`."""

    label: str
    answer: str
    why: str
    read: Callable[[Any], object] = str
    choices: Sequence[str] = ()  # each has a button

    def judge(self, answer: Any) -> Report:
        return Report(self.read(answer) == self.read(self.answer), self.why)

    @property
    def solution(self) -> str:
        return f"{self.label} {self.answer}. {self.why}"


@dataclass
class Question(Exercise):
    """`places` says where the choices of its one part stand in the picture."""

    text: str
    parts: Sequence[Part]
    problem: Any = None
    picture: Panel | None = None
    places: Mapping[str, Point] = field(default_factory=dict)

    def judge(self, answer: Any) -> Report:
        if len(self.parts) == 1:
            return self.parts[0].judge(answer)
        answers = pieces(answer) if isinstance(answer, str) else answer
        if not isinstance(answers, list | tuple) or len(answers) != len(self.parts):
            labels = " ".join(f"({i}) {it.label}" for i, it in enumerate(self.parts, start=1))
            raise Fault(f"Give {len(self.parts)} answers, with commas between them: {labels}")
        if all(map(is_empty, answers)):
            raise NotAttempted
        pairs = zip(self.parts, answers, strict=True)
        slips = [part for part, given in pairs if is_empty(given) or not part.judge(given)]
        right = len(self.parts) - len(slips)
        lines = [f"Parts right: {right} of {len(self.parts)}. The rest should read:"] * bool(slips)
        lines += [part.solution for part in slips or self.parts]
        return Report(not slips, "\n".join(lines), credit=right / len(self.parts))

    @property
    def answer(self) -> str:
        """The right answer, as it may be typed."""
        return ", ".join(part.answer for part in self.parts)


def is_empty(answer: object) -> bool:
    return is_blank(answer) or (isinstance(answer, str) and not answer.strip(". "))


def graph_that(
    tests: Tests, sizes: Sequence[int], dice: Random, is_consistent: bool = True
) -> GraphProblem:
    """A graph of one of these sizes that passes the tests."""
    while not (graph := climb(dice.choice(sizes), dice, tests, is_consistent)):
        pass
    return graph


def on_graph(text: str, parts: Iterable[Part], graph: GraphProblem, with_h: bool) -> Question:
    """A question beside the bare graph."""
    stage = look_for(graph, SIZE).map({})
    assert stage and stage.number_at
    picture = stage.panel(SIZE)
    for state in graph.costs if with_h else ():
        h = Text("name", stage.number_at(state), f"h={number(graph.h(state))}", 12)
        picture.put(Layer.LABELS, state, h)
    places = {state: stage.place(state) for state in graph.costs}
    return Question(text, list(parts), graph, picture, places)
