"""The edges of a typed graph: the four forms of a line, and the titles around them."""

import csv
import re
from collections import Counter
from typing import NamedTuple, TypeAlias

from ..guards import caution
from ..words import shortened
from .edges import NUMBER, tidy

Head: TypeAlias = tuple[str, str | None]  # a state, and the cost of going there

ONE_WAY, BOTH_WAYS, LIST, PLAIN = "S -> A 2", "S - A 2", "S: A 2, B 3", "S A 2"  # the forms
ARROW = re.compile(r"<[-–—−]+>|<=+>|[↔⟷⇔]|(?P<one_way>[-–—−]+>|=+>|[→⟶⇒➔])|--+|[–—]+| [-−] ")
WORD = re.compile(r"[^\W\d_]{3,}")
SETTING_WORD = re.compile(
    r"(?i)(at|start|initial|goal|end|state|node|vertices|edge|heuristic|estimate)s?(\b|_)|h[(*]"
)
HELP = (
    "Write one edge on each line: 'S -> A 2' for one way, or 'S - A 2' for both ways. "
    "Put # before a title or a remark."
)
SETTINGS_HELP = "The settings are 'start: S', 'goal: G, H', 'h: S=4, A=2' and 'at: S=0 0, A=1 2'."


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
    def style(self) -> tuple[str, bool]:
        """Its form, with a dash counted as an arrow, and whether it has costs."""
        form = ONE_WAY if self.form == BOTH_WAYS else self.form
        return form, any(cost for _, cost in self.heads)

    def __str__(self) -> str:
        return f"Line {self.at} ({shortened(self.text, 40)!r})"


def parsed(at: int, typed: str) -> Line:
    """The line in the first form that fits it."""
    text = tidy(typed)
    if arrow := ARROW.search(text):
        tail, rest = text[: arrow.start()].strip(), text[arrow.end() :].strip()
        if not ARROW.search(rest) and not re.search("[,;]", tail) and (heads := heads_in(rest)):
            return Line(at, text, ONE_WAY if arrow["one_way"] else BOTH_WAYS, tail, heads)
    elif dashed := re.fullmatch(rf"(\w+)-(\w+)(?:[ :,;]+({NUMBER.pattern}))?", text):
        return Line(at, text, BOTH_WAYS, dashed[1], ((dashed[2], dashed[3]),))
    elif numbers := re.fullmatch(r"(\d+) ?: ?(\d+([,;] ?\d+)+)", text):
        heads = tuple((name, None) for name in re.findall(r"\d+", numbers[2]))
        return Line(at, text, LIST, numbers[1], heads)
    elif listing := re.fullmatch(r'(?!\S+ \S+: [\d.,]+$)([^:"]+):([^:=]*)', text):
        is_ambiguous = re.fullmatch(r"\d+ ?: ?\d+( \d+)+", text)  # two states, or one and its cost
        if not is_ambiguous and ((heads := heads_in(listing[2])) or not listing[2]):
            return Line(at, text, LIST, listing[1].strip(), heads)
    elif cells := cells_in(typed):
        return Line(at, text, PLAIN, cells[0], ((cells[1], cells[2] if cells[2:] else None),))
    return Line(at, text)


def heads_in(text: str) -> tuple[Head, ...]:
    """'A 2', 'A, B' or 'A 2, B 3' as names and costs. Nothing, if it is none of these."""
    heads: list[Head] = []
    for item in re.split(r";|,(?!\d)|(?<!\d),", text):  # a comma between digits is a decimal mark
        costed = re.fullmatch(rf"(.*?[^ :=])[ :=]+({NUMBER.pattern})", item.strip())
        head = (costed[1], costed[2]) if costed else (item.strip(), None)
        is_cost_alone = heads and NUMBER.fullmatch(item.strip())
        if not head[0] or "," in head[0] or is_cost_alone or (heads and "=" in text):
            return ()
        heads.append(head)
    return tuple(heads)


def cells_in(typed: str) -> list[str]:
    """Two names and a cost, or else two names, between tabs, semicolons, commas or spaces."""
    rows = []
    for separator in (it for it in "\t;, " if it in typed):
        row = next(csv.reader([typed], delimiter=separator, skipinitialspace=True))
        row = [tidy(cell).strip(",;:") for cell in row]
        if separator != " " or not re.search("[,;]", "".join(row[:2])):
            rows.append(row)
    with_cost = [row for row in rows if len(row) == 3 and NUMBER.fullmatch(row[2])]
    return next(iter(with_cost or [row for row in rows if len(row) == 2]), [])


def name_counts(lines: list[Line], named: set[str]) -> Counter[str]:
    """In how many lines each name stands. `named` has the ends, and the names in the settings."""
    return Counter([*named, *(name for line in lines for name in set(line.names))])


def stands_apart(line: Line, counts: Counter[str]) -> bool:
    """Whether it has a word, no arrow, and no name but a number in common with another line."""
    is_alone = all(counts[name] == 1 or name.isdigit() for name in line.names)
    return is_alone and line.form != ONE_WAY and bool(WORD.search(line.text))


def split_titles(lines: list[Line], named: set[str]) -> tuple[list[Line], list[Line]]:
    """The edges, and the titles: lines above or below that stand apart, in another style."""
    counts = name_counts(lines, named)
    styles = {line.style for line in lines if line.form and not stands_apart(line, counts)}
    edges = [i for i, it in enumerate(lines) if it.style in styles or not stands_apart(it, counts)]
    first, last = (edges[0], edges[-1]) if edges else (0, len(lines) - 1)
    return lines[first : last + 1], lines[:first] + lines[last + 1 :]


def warn_of_titles(lines: list[Line], named: set[str]) -> None:
    """A title such as 'My graph' has the very style of the edge 'S A'."""
    counts = name_counts(lines, named)
    words = [name for name in counts if WORD.search(name)]
    for line in dict.fromkeys(lines[:1] + lines[-1:]):
        has_the_only_word = words == [line.tail] and counts[line.tail] == 1
        could_be_title = line.form in (PLAIN, LIST) or (line.form == BOTH_WAYS and line.at <= 2)
        if could_be_title and (has_the_only_word or stands_apart(line, counts)):
            caution(f"{line} is read as an edge. If it is a title, put # before it.")


def check_forms(lines: list[Line], start: str, named: set[str]) -> None:
    """Refuse a line that fits no form, or that has no arrow and fits one only by accident."""
    forms = {line.form for line in lines}
    entered = named | {head for line in lines for head, _ in line.heads}
    has_numbered_states = any(NUMBER.fullmatch(it) for it in [*named, *(it.tail for it in lines)])
    for line in lines:
        if not line.form:
            raise ValueError(f"{line} cannot be read. {HELP} {SETTINGS_HELP}")
    for line in (it for it in lines if it.form in (PLAIN, LIST)):
        is_new = line.tail not in entered
        is_free = is_new and any(cost == "0" for _, cost in line.heads)
        for name in {"h", "H"}.intersection(line.names) - named:
            if name.islower() != start[:1].islower() or (is_free and name == line.tail):
                raise ValueError(f"{line} seems to give h. Write it as 'h: S=4, A=2'.")
        is_prose = len(forms) > 1 and WORD.search(line.tail)
        is_misplaced = line.form == LIST and not forms <= {LIST, ONE_WAY}
        if is_misplaced or (is_new and (is_prose or SETTING_WORD.match(line.tail))):
            raise ValueError(f"{line} is unlike the edges. {HELP} {SETTINGS_HELP}")
        ends_in_number = line.style == (PLAIN, False) and NUMBER.fullmatch(line.names[1])
        if ends_in_number and not has_numbered_states:
            raise ValueError(f"{line} has one state and a number. {HELP} {SETTINGS_HELP}")


def check_is_no_matrix(lines: list[Line]) -> None:
    """Refuse a square of numbers with 0 along its diagonal, as its rows can look like edges."""
    unsigned = [line for line in lines[:1000] if line.form not in (ONE_WAY, BOTH_WAYS)]
    cells = (re.split(r"[\s,;\[\]]+", line.text) for line in unsigned)
    numbers = ([it for it in row if NUMBER.fullmatch(it) or it in ("inf", "∞")] for row in cells)
    rows = [row for row in numbers if len(row) > 1]
    if rows and all(len(row) == len(rows) and not row[i].strip("0.") for i, row in enumerate(rows)):
        raise ValueError(f"{unsigned[0]} begins an adjacency matrix, which is not read. {HELP}")


def check_is_no_count(lines: list[Line]) -> None:
    """Many books' files open with the numbers of nodes and of edges."""
    if lines[1:] and re.fullmatch(r"\d{1,7}[ ,;]+\d{1,7}", lines[0].text):
        nodes, edges = map(int, lines[0].names)
        if any(line.style != lines[0].style for line in lines):
            raise ValueError(f"{lines[0]} seems to count the nodes and edges. Delete it. {HELP}")
        if edges in (len(lines) - 1, len(lines) - 2) or nodes == len(lines) - 1 < edges:
            caution(
                f"{lines[0]} is read as an edge, but it may be a count of the nodes and edges. "
                "If so, delete it. If not, write it with a dash or an arrow."
            )
