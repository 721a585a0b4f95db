"""Makes the edits that a lesson asks for, by reading its instructions as a student would.

A cell whose id starts with `edits-` has numbered instructions, and their answers in a fold.
An instruction says "change `old` to `new`" or "delete the line `old`", once or several times.
"""

import re
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from typing import NamedTuple

from lessons import read, run, shown_by

CHANGE = re.compile(r"[Cc]hange `(.+?)` to `(.+?)`|[Dd]elete the line `(.+?)`")


class Edit(NamedTuple):
    lesson: str
    id: str
    number: int
    instruction: str
    answer: str


class Edited(NamedTuple):
    """The variables after an edit, what its cells show, and all of that as text."""

    names: dict
    shown: list
    text: str


def items(text):
    return re.findall(r"(?m)^\d\. (.+)", text)


def edits_in(lesson):
    found = []
    for cell in read(lesson).cells:
        if cell.id.startswith("edits-"):
            asked, _, fold = cell.source.partition("</summary>")
            answers = items(fold) or [fold.partition("</details>")[0].strip()]
            pairs = zip(items(asked), answers, strict=True)
            found += [Edit(lesson, cell.id, n, *pair) for n, pair in enumerate(pairs, start=1)]
    return found


@cache
def edited(lesson, id, number):
    """Change the nearest cell above that has the old text, and run it and those between."""
    (edit,) = (it for it in edits_in(lesson) if (it.id, it.number) == (id, number))
    cells = read(lesson).cells
    above = cells[: [cell.id for cell in cells].index(id)]
    code = [cell for cell in above if cell.cell_type == "code"]
    changed = []
    for old, new, deleted in CHANGE.findall(edit.instruction):
        place = max(i for i, cell in enumerate(code) if (old or deleted) in cell.source)
        assert code[place].source.count(old or deleted) == 1, f"{old or deleted} is ambiguous"
        code[place].source = code[place].source.replace(old or deleted, new)
        changed.append(place)
    again = code[min(changed) :]
    names, shown = dict(run(lesson)[2][again[0].id]), []
    with redirect_stdout(StringIO()) as printed:
        for cell in again:
            shown += shown_by(cell.source, names, f"<{lesson} {cell.id} {id} {number}>")
    return Edited(names, shown, "\n".join([printed.getvalue(), *map(repr, shown)]))
