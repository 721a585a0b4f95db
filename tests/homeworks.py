"""A homework that is set and marked through the command line's own entry."""

import csv
import re
from io import StringIO

from homework import main

PLAN = """
title = "Week 3 $x$"
seed = "only the teacher knows"
algorithms = ["bfs", "A*"]
wanted = ["greedy fails"]
[rules]
ties = "alphabetical"
repeats = "closed"
"""
MIXED = PLAN.replace('"bfs", "A*"', '"bfs", "state space", "A*", "heuristic", "hill climbing"')
ROSTER = (
    'Name,ID,Email\nMatěj Žák,007,m@x.cz\n"Nowak, Łucja",12,l@x.pl\nJan Li,1,a@x.cz\nJan Li,2,\n'
)


def set_in(folder, plan=PLAN, roster=ROSTER, *flags):
    folder.mkdir(exist_ok=True)
    (folder / "plan.toml").write_text(plan, encoding="utf-8")
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    main(["set", *(str(folder / it) for it in ("plan.toml", "roster.csv", "out")), *flags])
    return folder / "out"


def rows_of(path):
    text = path.read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines(True), delimiter=re.search("[,;]", text)[0]))


def marks_for(homework, answers, folder, *flags):
    """The rows of the marks, for the text of a file of answers."""
    (folder / "answers.csv").write_text(answers, encoding="utf-8")
    files = homework, folder / "answers.csv", folder / "m.csv"
    main(["mark", *map(str, files), "--overwrite", *flags])
    return rows_of(folder / "m.csv")


def as_text(rows, separator=","):
    file = StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue()
