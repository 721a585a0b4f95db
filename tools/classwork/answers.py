"""One typed order, and what it earns."""

import re
from typing import NamedTuple

from lesson_lib import check
from lesson_lib.practice.drills.traces import Taken
from lesson_lib.practice.order import Order, Slip
from lesson_lib.words import quoted, sentences

from .keys import Paper
from .plan import SEARCHES, Plan, search_in

PARTS = ("%", "answer", "first slip", "likely cause")  # the columns for a Mark
# A sheet's states are letters, so numbers are remarks: 'S(0)', 'A (f = 7)', '1. S', 'Limit 2:'.
REMARKS = re.compile(
    r"(?i)\([^()\d]{,9}\d[^()]{,30}\)|\b[fgh] ?=|\d+|\b(and|then|limit|pass|start|goal|order)\b"
)


class Mark(NamedTuple):
    """A whole percentage reads the same in a spreadsheet of any language."""

    percent: int
    answer: str
    slip: str = ""
    cause: str = ""


def letters_of(answer: str) -> str:
    """The answer without a heading such as 'BFS:', and without remarks."""
    heading, _, rest = answer.partition(":")
    is_heading = len(heading) < 30 and search_in(heading)
    return re.sub(r"[()]", " ", REMARKS.sub(" ", rest if rest and is_heading else answer))


def stray_in(answer: str, paper: Paper) -> str:
    """A word that is no state may be the student's slip, or our misreading."""
    words = re.findall(r"[^\W_]+", letters_of(answer))
    stray = next((it for it in words if not set(it.upper()) <= paper.problem.costs.keys()), "")
    return f"has {quoted(stray, 30)}, which is no state" if stray else ""


def judged(key: str, answer: str, paper: Paper, plan: Plan) -> Mark:
    if not answer:
        return Mark(0, "", "No answer.")
    exercise = Taken(plan.function(key), paper.problem, rules=plan.rules)
    report = check(exercise, letters_of(answer).upper())
    if not isinstance(report, Slip):
        return Mark(round(100 * report.score), answer, report.message)
    rivals = (it for it in SEARCHES if it in plan.algorithms or "beam" not in it)
    orders = {it: Order(plan.function(it), paper.problem) for it in rivals}
    fitting = [name for name, it in orders.items() if it.is_right(report.given, plan.rules)]
    if key in fitting and report.given[-1] == "G":  # the states expanded, and plainly all of them
        return Mark(100, answer)
    cause = report.cause
    if others := [SEARCHES[name].title for name in fitting if name != key]:
        cause = sentences(cause, f"The order is that of another search: {', '.join(others)}.")
    where = re.sub(r"Go on: (\d+) more to come, and then G", r"It stops \1 short", report.where)
    return Mark(round(100 * report.score), answer, where, cause)
