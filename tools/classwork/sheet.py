"""One student's page: their graph, the rules, and a blank table for each question."""

import textwrap
from collections.abc import Iterator

from matplotlib.figure import Figure

from lesson_lib import GraphProblem
from lesson_lib.drawing.looks import look_for
from lesson_lib.drawing.marks import Lines, Mark, Point, Text, blank_figure, paint_all, pixel_axes
from lesson_lib.drawing.palette import WHITE
from lesson_lib.drawing.problem_film import plain_map
from lesson_lib.words import shortened

from .people import Person
from .plan import SEARCHES, Plan

PAGE, MARGIN = (595, 842), 36  # A4, in points
WIDTH = PAGE[0] - 2 * MARGIN
GRAPH_TOP = 76
TYPE, LINE, LETTERS = 8.5, 11.5, 112  # of the rules: their size, their pitch, and a line's length
GAP, HEADING, LOW_ROW, HIGH_ROW = 10, 30, 13, 34  # of the tables
TASK = (
    "Search from S to G. An arrow goes one way, and the number on it is its cost. "
    "For each question, hand in the states in the order in which they are taken: "
    "only their letters, from S to G, with spaces between them."
)


class Layout:
    """What is the same on all the pages of one homework."""

    def __init__(self, plan: Plan) -> None:
        self.plan, count = plan, len(plan.algorithms)
        self.columns, self.bands = (count, 1) if count <= 3 else ((count + 1) // 2, 2)
        self.graph_size = WIDTH, 300 if self.bands == 1 else 225
        questions = [plan.question_in_words(key) for key in plan.algorithms]
        texts = [TASK, plan.rules_in_words(), *(f"{i}. {it}" for i, it in enumerate(questions, 1))]
        self.marks: list[Mark] = []
        top = GRAPH_TOP + self.graph_size[1] + 10.0
        for paragraph, text in enumerate(texts):
            for row in textwrap.wrap(text, LETTERS, subsequent_indent="    " * (paragraph > 1)):
                self.marks.append(Text("text", (MARGIN, top), row, TYPE, "start"))
                top += LINE
            top += 4 * (paragraph < 2)
        height = (PAGE[1] - MARGIN - top) / self.bands
        self.rows = min(plan.states + 3, int((height - HEADING) / LOW_ROW))
        width = (WIDTH + GAP) / self.columns
        for i, key in enumerate(plan.algorithms):
            corner = MARGIN + width * (i % self.columns), top + height * (i // self.columns)
            self.marks += self._table(i + 1, key, corner, (width - GAP, height))

    def _table(self, number: int, key: str, corner: Point, size: Point) -> Iterator[Mark]:
        """Its rows are as many as any answer may need, so they do not tell how long this one is."""
        (left, top), search = corner, SEARCHES[key]
        yield Text("bold", (left, top + 9), f"{number}. {search.title}", 10, "start")
        headings = {0: "Taken", 38: "Frontier after it"}
        if not search.repeats:
            headings = {0: "Limit", 38: "Taken in this pass"}
        for x, heading in headings.items():
            yield Text("text", (left + x + 3, top + HEADING - 7), heading, 8, "start")
        pitch = min(HIGH_ROW, (size[1] - HEADING) / self.rows)
        ys = [top + HEADING + pitch * row for row in range(self.rows + 1)]
        across = (((left, y), (left + size[0], y)) for y in ys)
        down = (((left + x, ys[0]), (left + x, ys[-1])) for x in (*headings, size[0]))
        yield Lines("rule", (*across, *down))

    def page(self, student: Person, code: str, problem: GraphProblem) -> Figure:
        figure, look = blank_figure(PAGE), look_for(problem, self.graph_size)
        figure.set_facecolor(WHITE)
        stage = look.map({})
        assert stage
        axes = pixel_axes(figure, (MARGIN, GRAPH_TOP), self.graph_size)
        stage.backdrop(axes)
        paint_all(axes, plain_map(look, stage, []).marks(0))
        header = [
            fitting("bold", 42, self.plan.title, 16, WIDTH - 100),
            fitting("text", 63, str(student), 12, WIDTH),
            Text("text", (PAGE[0] - MARGIN, 42), f"Sheet {code}", 11, "end"),
        ]
        paint_all(pixel_axes(figure, (0, 0), PAGE), [*header, *self.marks])
        return figure


def fitting(style: str, y: float, text: str, size: float, width: float) -> Text:
    """A line that gets smaller type if it is long."""
    text = shortened(text, 100)
    return Text(style, (MARGIN, y), text, min(size, width / 0.68 / max(1, len(text))), "start")
