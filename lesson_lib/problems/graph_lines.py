"""The grammar of one line of a typed graph, as docs/formats.md states it."""

import math
import re
from typing import NamedTuple, TypeAlias

from ..words import shortened
from .edges import NUMBER, read_number, tidy
from .read_csv import csv_rows

Head: TypeAlias = tuple[str, str | None]  # a state, and the cost of going there

ONE_WAY, BOTH_WAYS, LIST, BARE = "S -> A 2", "S - A 2", "S: A 2, B 3", "S A 2"  # the forms
ARROW = re.compile(r"<[-–—−]+>|<=+>|[↔⟷⇔]|(?P<one_way>[-–—−]+>|=+>|[→⟶⇒➔])|--+|[–—]+| [-−] ")
HALF_ARROW = re.compile("[<>←=]")
ESTIMATES = re.compile(r"h\s*:(?=.*=)|(?=h\s*\(.*=)", re.I)


class Line(NamedTuple):
    """A line of the text. It has no form if it fits none."""

    at: int
    text: str
    form: str = ""
    tail: str = ""
    heads: tuple[Head, ...] = ()

    @property
    def names(self) -> list[str]:
        return [self.tail, *(head for head, _ in self.heads)] if self.form else []

    @property
    def has_cost(self) -> bool:
        return any(cost and re.fullmatch(r"\S*\d", cost) for _, cost in self.heads)

    def __str__(self) -> str:
        return f"Line {self.at} ({shortened(self.text, 40)!r})"


def read_lines(text: str) -> tuple[list[Line], dict[str, float]]:
    """The h table, and the other lines that are no comment, underlining or blank."""
    lines, h = [], dict[str, float]()
    for at, typed in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        typed = re.sub(r"(^|\s)#.*|^\s*[-=_*]{3,}\s*$", "", typed).strip().rstrip(",; \t")
        if table := ESTIMATES.match(typed):
            add_estimates(h, at, tidy(typed[table.end() :]))
        elif typed:
            lines.append(parsed(at, typed))
    return lines, h


def add_estimates(h: dict[str, float], at: int, typed: str) -> None:
    """Read 'S=4, A=2' or 'h(S) = 4 h(A) = 2'."""
    *pairs, rest = re.split(r"= ?((?:[^ ,;]|,(?=\d))*)[ ,;]*", typed)
    if rest:
        raise ValueError(f"Line {at}: cannot read {rest.strip()!r}. Write h: S=4, A=2")
    for name, text in zip(pairs[::2], pairs[1::2], strict=True):
        name = re.sub(r"^[hH] ?\( ?(.*?) ?\)$", r"\1", name.strip())
        is_endless = text.lower() in ("inf", "infinity", "∞")
        value = math.inf if is_endless else read_number(at, text, f"h of {name}")
        if h.setdefault(name, value) != value:
            raise ValueError(f"Line {at}: h of {name} is both {h[name]} and {value}. Keep one.")


def parsed(at: int, typed: str) -> Line:
    """The line in the first form that fits it."""
    text = tidy(typed)
    heads: tuple[Head, ...] | None = None
    if arrow := ARROW.search(text):
        form = ONE_WAY if arrow["one_way"] else BOTH_WAYS
        tail, rest = text[: arrow.start()].strip(), text[arrow.end() :].strip()
        if not (ARROW.search(rest) or re.search("[,;]", tail)):
            heads = heads_in(rest)
    elif dashed := re.fullmatch(r"(\w+)-(\w+(?::? [-\d.,]+)?)", text):
        form, tail, heads = BOTH_WAYS, dashed[1], heads_in(dashed[2])
    elif ":" not in text and (row := quoted_cells(typed)):
        form, tail, heads = BARE, row[0], ((row[1], row[2] if row[2:] else None),)
    elif HALF_ARROW.search(text):
        pass
    elif listing := re.fullmatch(r"(?!\S+ \S+: [\d.,]+$)([^:]+?) ?:(?!\d) ?([^:]*)", text):
        form, tail, heads = LIST, listing[1], listed_heads(*listing.groups())
    elif cells := re.fullmatch(r"([^,;\t]+)([,;\t])([^,;\t]+)\2 *(-?[\d.,]+)", typed):
        form, tail, heads = BARE, tidy(cells[1]), ((tidy(cells[3]), cells[4]),)
    elif len(words := re.split(r" ?[,;] ?|:? ", text, maxsplit=2)) > 1 and " " not in words[-1]:
        form, tail, heads = BARE, words[0], ((words[1], words[2] if words[2:] else None),)
    return Line(at, text) if heads is None else Line(at, text, form, tail, heads)


def quoted_cells(typed: str) -> list[str]:
    """The two or three cells of a row of CSV with quotes in it."""
    rows = (row for mark in ",;\t" if '"' in typed for _, row in csv_rows(typed, mark))
    return next(([*map(tidy, row)] for row in rows if len(row) in (2, 3)), [])


def listed_heads(tail: str, text: str) -> tuple[Head, ...] | None:
    """What follows a colon. Among numbered states, '1: 2 3' lists two, and has no cost."""
    if not text or (tail.isdigit() and re.fullmatch(r"\d+( \d+)*|\d+(, ?\d+)*", text)):
        return tuple((name, None) for name in re.findall(r"\d+", text))
    return heads_in(text)


def heads_in(text: str) -> tuple[Head, ...] | None:
    """'A 2', 'A, B' or 'A 2, B 3' as names and costs. None, if it is none of these."""
    if not re.search("[,;]", (head := costed(text))[0]):
        return (head,)
    heads = tuple(costed(item.strip()) for item in re.split(r"[,;](?!\d)|(?<!\d)[,;]", text))
    is_mixed = len({bool(NUMBER.fullmatch(name)) for name, _ in heads}) > 1
    has_signs = "=" in text or any(re.search(r"[,;()\[\]{}]", it) for it, _ in heads)
    return None if is_mixed or has_signs else heads


def costed(text: str) -> Head:
    found = re.fullmatch(r"(.*?[^ :,=])[ :,=]+(-?[\d.,]*\d(?:[eE][-+]?\d+)?)", text)
    return (found[1], found[2]) if found else (text, None)
