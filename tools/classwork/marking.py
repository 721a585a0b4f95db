"""From typed answers to marks. Every row of the answers, and every student, gets a row."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from lesson_lib.practice.drills import SHORT
from lesson_lib.problems.read_csv import Row
from lesson_lib.words import counted, did_you_mean, listed

from .answers import PARTS, judged
from .columns import Columns, as_list
from .keys import Paper, read_keys
from .plan import Plan, title_of
from .register import Owner, Register
from .spreadsheets import MAX_ABOVE_HEADER, Sheet, as_csv, is_filled, read_rows, write_whole

Orders = tuple[str, ...]


class Handed(NamedTuple):
    """A row of the answers."""

    line: int
    owner: Owner
    answers: list[str]
    is_garbled: bool


def mark(
    folder: Path, answers: Path, marks: Path, chosen: list[str], overwrite: bool
) -> Iterator[str]:
    if marks.resolve() == answers.resolve() or marks.name in ("keys.json", "keys.csv"):
        raise ValueError(f"The marks would replace {marks}. Give them a name of their own.")
    if marks.exists() and not overwrite:
        raise FileExistsError(f"{marks} exists already. Choose another name, or add --overwrite.")
    (plan, papers), (rows, separator) = read_keys(folder), read_rows(answers)
    register = Register(papers)
    sheet = under_its_header(rows, register, plan)
    columns = [sheet.column(it) for it in chosen]
    if not columns:
        owners = (owner.places for owner in register.owners(sheet))
        known = [papers[min(places)] if len(places) == 1 else None for places in owners]
        columns = Columns(sheet, plan, known).of_the_answers()
    if not len(set(columns)) == len(columns) == len(plan.algorithms):
        raise ValueError(f"After --columns, name one column for each of {plan.algorithms}.")
    titles = [title_of(kind) for kind in plan.algorithms]
    for title, column in zip(titles, columns, strict=True):
        yield f"{title} is read from column {column + 1}, {sheet.header[column][:60]!r}."

    by_place, strays = defaultdict[int, list[Handed]](list), list[Handed]()
    for (line, cells), owner in zip(sheet.rows, register.owners(sheet, columns), strict=True):
        is_garbled = line in sheet.too_long and columns != [len(cells) - 1]
        handed = Handed(line, owner, [cells[column] for column in columns], is_garbled)
        (by_place[min(owner.places)] if len(owner.places) == 1 else strays).append(handed)
    table, right_for = list[list[object]](), by_their_orders(papers)
    for place, paper in enumerate(tqdm(papers, "Marks")):
        table += rows_for(paper, by_place[place], plan, right_for)
    table += [[it.owner.signed, "", why_stray(it, papers), "", *unmarked(it)] for it in strays]
    header = ["Name", "ID", "Status", "Total %", *(f"{a}: {b}" for a in titles for b in PARTS)]
    table = [row + [""] * (len(header) - len(row)) for row in table]
    write_whole(marks, as_csv([header, *table], separator))

    flagged = [row for row in table if row[2] != "marked"]
    done = len(table) - len(flagged)
    yield f"Wrote {marks}: {done} of {counted(len(papers), 'student')} are done."
    if flagged:
        yield "These need a look:"
    for name, id, status, *_ in flagged:
        yield f"  {name or id or 'No name'}: {status}"


def under_its_header(rows: list[Row], register: Register, plan: Plan) -> Sheet:
    """The header is the fullest of the rows above the first name or list of states."""
    above: list[list[str]] = []
    for _, cells in rows[:MAX_ABOVE_HEADER]:
        words = [cell for cell in cells if any(map(str.isalpha, cell))]
        if any(register.find(cell) or len(set(as_list(cell, plan))) > 3 for cell in words):
            break
        above.append(cells)
    if not above:
        raise ValueError(
            "The answers have no header. Add a first row, with a name for each column."
        )
    header = max(above, key=lambda cells: sum(map(is_filled, cells)))
    return Sheet(header, rows[above.index(header) + 1 :])


def without_goals(orders: list[list[str]]) -> Orders:
    return tuple("".join(states).removesuffix("G") for states in orders)


def by_their_orders(papers: list[Paper]) -> dict[Orders, list[Paper]]:
    found = defaultdict[Orders, list[Paper]](list)
    for paper in papers:
        keys = [it.answer.split() for it in paper.questions if it.kind not in SHORT]
        found[without_goals(keys)].append(paper)
    return found


def rows_for(
    paper: Paper, handed: list[Handed], plan: Plan, right_for: dict[Orders, list[Paper]]
) -> Iterator[list[object]]:
    """Which of two rows counts is the teacher's choice, so both are marked."""
    who = paper.student.name, paper.student.id
    if not handed:
        yield [*who, "missing"]
    for it in handed:
        if it.is_garbled:
            status = f"unreadable: line {it.line} has more cells than the header"
            yield [*who, status, "", *unmarked(it)]
            continue
        marks = [judged(*pair, plan) for pair in zip(paper.questions, it.answers, strict=True)]
        doubts = [f"line {it.line} {it.owner.doubt}"] if it.owner.doubt else []
        doubts += [f"answer {i} {mark.doubt}" for i, mark in enumerate(marks, 1) if mark.doubt]
        if it.owner.weak and not any(mark.percent == 100 for mark in marks):
            doubts.append(f"line {it.line} has only a number, which may count the rows")
        pairs = zip(plan.algorithms, it.answers, strict=True)
        orders = [as_list(cell, plan) for kind, cell in pairs if kind not in SHORT]
        if orders and paper not in (fitting := right_for.get(without_goals(orders), [paper])):
            doubts.append(f"the orders are right for the sheet of {fitting[0].student}")
        said = [f"check: {'; '.join(doubts)}"] if doubts else []
        if others := [str(other.line) for other in handed if other is not it]:
            said.insert(0, f"doubled: this is line {it.line}; see also line {listed(others)}")
        row = [*who, ". ".join(said) or "marked", sum(mark.percent for mark in marks) // len(marks)]
        for answer, mark in zip(it.answers, marks, strict=True):
            row += [mark.percent, answer, mark.slip, mark.cause]
        yield row


def unmarked(handed: Handed) -> list[str]:
    return [cell for answer in handed.answers for cell in ("", answer, "", "")]


def why_stray(handed: Handed, papers: list[Paper]) -> str:
    if handed.owner.places:
        students = listed([str(papers[place].student) for place in sorted(handed.owner.places)])
        return f"unclear: line {handed.line} fits {students}"
    hint = did_you_mean(handed.owner.signed[:200], (paper.student.name for paper in papers))
    return f"unknown: line {handed.line} is nobody on the roster.{hint}"
