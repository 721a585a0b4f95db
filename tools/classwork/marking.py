"""From typed answers to marks. Every row of the answers, and every student, gets a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lesson_lib.files import write_file
from lesson_lib.words import counted, did_you_mean, listed

from .answers import PARTS, judged, stray_in
from .keys import Paper, read_keys
from .people import Person, Register, doubt, person_in, role_of
from .plan import SEARCHES, Plan, search_in
from .spreadsheets import Sheet, as_csv, read_sheet
from .terminal import need_room, progress

NO_ANSWER = r"\b(score|points|feedback|right answer)\b"  # what a form adds to each question
NO_ORDER, AN_ORDER = r"\b(path|cost|route)\b", r"\b(order|expan\w+|taken|visit\w*)\b"
NUMBERED = r"(?:(answer|response|a)|question|q|task|exercise|problem)? ?(\d)\b"


class Handed(NamedTuple):
    """A row of the answers. `places` are those on the roster whose it could be."""

    line: int
    person: Person
    answers: list[str]
    places: set[int]
    is_garbled: bool


def mark(folder: Path, answers: Path, marks: Path, overwrite: bool) -> list[str]:
    if marks.resolve() == answers.resolve():
        raise ValueError(f"The marks would replace {answers}. Give them a name of their own.")
    need_room([marks], overwrite)
    plan, papers = read_keys(folder)
    advice = f"It needs a column for the name or the ID, and one for each of {plan.algorithms}."
    sheet = read_sheet(answers, partial(meaning, plan), advice)
    columns = [column_for(key, plan, sheet.header) for key in plan.algorithms]
    by_place, strays = defaultdict[int, list[Handed]](list), list[Handed]()
    for it in handed_in(sheet, columns, papers):
        (by_place[min(it.places)] if len(it.places) == 1 else strays).append(it)

    rows: list[list[object]] = []
    for place, paper in enumerate(progress("Marks", papers)):
        rows += rows_for(paper, by_place[place], plan)
    for it in strays:
        rows.append([it.person.name, it.person.id, why_stray(it, papers), "", *unmarked(it)])
    titles = [SEARCHES[key].title for key in plan.algorithms]
    header = ["Name", "ID", "Status", "Total %", *(f"{a}: {b}" for a in titles for b in PARTS)]
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    marks.parent.mkdir(parents=True, exist_ok=True)
    write_file(marks, as_csv([header, *rows], sheet.delimiter), overwrite)

    odd = [f"  {row[0] or row[1] or 'No name'}: {row[2]}" for row in rows if row[2] != "marked"]
    read = [f"{a} is read from {sheet.header[i]!r}." for a, i in zip(titles, columns, strict=True)]
    done = f"Wrote {marks}: {len(rows) - len(odd)} of {counted(len(papers), 'student')} are done."
    return [*read, done, *["These need a look:"] * bool(odd), *odd]


def meaning(plan: Plan, heading: str) -> str:
    return question_in(heading, plan)[0] or role_of(heading)


def question_in(heading: str, plan: Plan) -> tuple[str, int]:
    """Which question a column answers, if any, and how plainly it says so."""
    words = " ".join(re.findall(r"[^\W_]+|\*", heading.lower()))
    is_order = re.search(AN_ORDER, words)
    words = words.replace("uniform cost", "uniform")
    if re.search(NO_ANSWER, words) or (re.search(NO_ORDER, words) and not is_order):
        return "", 0
    if key := search_in(words):
        return key, 3
    if (found := re.match(NUMBERED, words)) and 1 <= int(found[2]) <= len(plan.algorithms):
        is_personal = role_of(heading) and not is_order  # as in '1. Your name'
        return "" if is_personal else plan.algorithms[int(found[2]) - 1], 2 if found[1] else 1
    is_the_one = len(plan.algorithms) == 1 and (is_order or re.search(r"\banswer\b", words))
    return plan.algorithms[0] if is_the_one else "", 0


def column_for(key: str, plan: Plan, header: list[str]) -> int:
    found = {i: it[1] for i, cell in enumerate(header) if (it := question_in(cell, plan))[0] == key}
    best = [i for i in found if found[i] == max(found.values())]
    if len(best) == 1:
        return best[0]
    question = f"question {plan.algorithms.index(key) + 1}, {SEARCHES[key].title}"
    if best:
        headings = listed([repr(header[i]) for i in best])
        raise ValueError(f"The columns {headings} could each answer {question}. Rename one.")
    raise ValueError(f"No column answers {question}. Call one {key}. There are: {header}.")


def handed_in(sheet: Sheet, columns: list[int], papers: list[Paper]) -> Iterator[Handed]:
    header = [heading.lower() for heading in sheet.header]
    roles = ["" if i in columns else role_of(heading) for i, heading in enumerate(header)]
    if "completion time" in header and "id" in header:
        roles[header.index("id")] = ""  # Microsoft Forms numbers its rows so
    if not any(roles):
        raise ValueError("No column says who answered. Call one Name, ID, Email or Sheet.")
    register = Register(map(known_as, papers))
    for line, row in sheet.rows:
        answers, spilt = [row[i] for i in columns], list(filter(None, row[len(header) :]))
        if spilt:  # commas were typed with no quotes around them
            answers[columns.index(max(columns))] = ", ".join(row[max(columns) :])
        person = person_in(row, roles)
        is_garbled = bool(spilt) and columns != [len(header) - 1]
        yield Handed(line, person, answers, register.find(person), is_garbled)


def known_as(paper: Paper) -> Person:
    return Person(paper.student.name, [*paper.student.ids, paper.code])


def rows_for(paper: Paper, handed: list[Handed], plan: Plan) -> Iterator[list[object]]:
    """Which of two rows counts is the teacher's choice, so both are marked."""
    who = paper.student.name, paper.student.id
    if not handed:
        yield [*who, "missing"]
    for it in handed:
        if it.is_garbled:
            status = f"unreadable: line {it.line} has more cells than the header"
            yield [*who, status, "", *unmarked(it)]
            continue
        doubts = [doubt(it.person, known_as(paper)), *(stray_in(a, paper) for a in it.answers)]
        said = [f"check: line {it.line} {words}" for words in filter(None, doubts)]
        if others := [str(other.line) for other in handed if other is not it]:
            said.insert(0, f"doubled: this is line {it.line}; see also line {listed(others)}")
        pairs = zip(plan.algorithms, it.answers, strict=True)
        marks = [judged(key, answer, paper, plan) for key, answer in pairs]
        total = sum(mark.percent for mark in marks) // len(marks)
        yield [*who, ". ".join(said) or "marked", total, *(cell for it in marks for cell in it)]


def unmarked(it: Handed) -> list[str]:
    return [cell for answer in it.answers for cell in ("", answer, "", "")]


def why_stray(it: Handed, papers: list[Paper]) -> str:
    if it.places:
        students = listed([str(papers[place].student) for place in sorted(it.places)])
        return f"unclear: line {it.line} fits {students}"
    hint = did_you_mean(it.person.name[:200], (paper.student.name for paper in papers))
    return f"unknown: line {it.line} is nobody on the roster.{hint}"
