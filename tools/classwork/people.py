"""Who a row of a roster or of a form is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lesson_lib.algorithms.rules import alphabetical
from lesson_lib.problems.edges import tidy

from .spreadsheets import read_sheet

MAX_STUDENTS, MAX_NAME = 2_000, 200
NOT_A_PERSON = (
    r"\b(course|class|group|section|team|teacher|tutor|file|middle|list|respon\w+|submi\w+)\b"
)
HEADINGS = {
    "email": r"\b(e ?)?mail\b",
    "code": r"^code$|\bsheet\b",
    "id": r"\b((student|user)?id|user ?name|login|matric\w*|student (number|no))\b|^number$",
    "first": r"\b(first|given|fore) ?names?\b|^first$",
    "last": r"\b(last|family|sur) ?names?\b|^last$",
    "name": r"\b(full|student)?name\d?\b|^student$",
}
ADVICE = "Above the students, put a row with Name, and with ID or Email if you have them."


def role_of(heading: str) -> str:
    """What a column says of a student, if anything. 'First and last name' is the whole name."""
    words = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    if "@" in heading or re.search(NOT_A_PERSON, words):
        return ""
    if re.search(
        r"\b(first|name) (name )?(and )?(last|surname)|(last|sur) ?name (and )?first", words
    ):
        return "name"
    return next((role for role, pattern in HEADINGS.items() if re.search(pattern, words)), "")


class Person(NamedTuple):
    """`ids` has the ID first, then any e-mail address or other handle."""

    name: str
    ids: list[str]

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else ""

    @property
    def identity(self) -> str:
        """What their sheet is made from. It outlasts a change of case, or a lost leading zero."""
        return handle(self.id) if self.ids else in_any_order(self.name)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.ids else self.name or self.id


def person_in(row: Sequence[str], roles: Sequence[str]) -> Person:
    def cells(*wanted: str) -> list[str]:
        pairs = [
            (role, tidy(cell.replace("\0", "")))
            for role, cell in zip(roles, row, strict=False)
            if cell
        ]
        return [cell for it in wanted for role, cell in pairs if role == it]

    parts = cells("first")[:1] + cells("name")[-1:] + cells("last")[:1]
    if len(parts) == 3:  # the whole name, beside its two halves
        del parts[1]
    return Person(" ".join(parts), cells("id", "email", "code"))


def handle(text: str) -> str:
    """A spreadsheet may write 007 as 7, or as 7.0."""
    return re.sub(r"^'?0*(?=.)|(?<=\d)[.,]0+$", "", "".join(text.casefold().split()))


def in_any_order(name: str) -> str:
    """'Novák, Jan' is 'Jan Novák'."""
    return " ".join(sorted(re.findall(r"[^\s,.\-'’]+", name.casefold())))


def without_accents(name: str) -> str:
    return in_any_order(alphabetical(name)[0].translate(str.maketrans("łøđı", "lodi")))


def read_roster(path: Path) -> tuple[list[Person], str]:
    """The students, and the file's separator."""
    sheet, lines, people = read_sheet(path, role_of, ADVICE), dict[str, int](), []
    roles = [role_of(heading) for heading in sheet.header]
    for line, row in sheet.rows:
        person, where = person_in(row, roles), f"Line {line} of {path}"
        if any(row[len(roles) :]):
            raise ValueError(f"{where} has more cells than the header. Quote a name with a comma.")
        if person == ("Points Possible", []):  # Canvas puts this under its header
            continue
        if not str(person):
            raise ValueError(f"{where} has no name and no ID. Add one, or delete the line.")
        cells = [cell for role, cell in zip(roles, row, strict=False) if role]
        if any(len(cell) > MAX_NAME or "\n" in cell for cell in cells):
            raise ValueError(f"{where} has a name that runs on. Is a closing quote missing?")
        if (earlier := lines.setdefault(person.identity, line)) != line:
            remedy = "Delete one, or give each an ID of their own."
            raise ValueError(f"{where} is {person}, as line {earlier} is. {remedy}")
        people.append(person)
    if not 1 <= len(people) <= MAX_STUDENTS:
        raise ValueError(f"{path} has {len(people):,} students. Give 1 to {MAX_STUDENTS:,}.")
    return people, sheet.delimiter


def doubt(given: Person, listed: Person) -> str:
    """What a row says of itself that does not fit the student whom the rest of it names."""
    words, known = (set(without_accents(it.name).split()) for it in (given, listed))
    handles = set(map(handle, listed.ids))
    if words and known and words.isdisjoint(known) and handle(given.name) not in handles:
        return f"is signed {given.name!r}"
    numbers = [it for it in given.ids if "@" not in it]  # an address may be a private one
    has_number = any("@" not in it for it in listed.ids[:-1])  # the last is the sheet's code
    if has_number and numbers and handles.isdisjoint(map(handle, given.ids)):
        return f"gives the ID {numbers[0]!r}"
    return ""


class Register:
    """Finds the students on a roster that someone could be, by their places in it."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.places: dict[tuple[str, str], set[int]] = defaultdict(set)
        for place, (name, ids) in enumerate(people):
            keys = [("name", in_any_order(name)), ("bare", without_accents(name))] * bool(name)
            for key in keys + [("id", handle(it)) for it in ids]:
                self.places[key].add(place)

    def find(self, person: Person) -> set[int]:
        """Those whom every known detail fits; or, if the details disagree, all whom any fits."""
        name, places = person.name, self.places
        by_name = places.get(("name", in_any_order(name))) or places.get(
            ("bare", without_accents(name))
        )
        by_id = [places.get(("id", handle(it))) for it in person.ids or [name]]
        fits = [it for it in (by_name, *by_id) if it]
        return set.intersection(*fits) or set.union(*fits) if fits else set()
