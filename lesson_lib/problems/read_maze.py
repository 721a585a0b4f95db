"""One reader for mazes as text: ours, CS50's, Pacman's and Moving AI's."""

import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..files import MAX_BYTES
from ..words import shortened

Cell: TypeAlias = tuple[int, int]
Row: TypeAlias = tuple[int, str]  # its number in the text, and what it says

MAX_SIDE = 2048
MAX_LINES = 100_000
TERRAIN = "#.~123456789W"


@dataclass(frozen=True)
class Legend:
    """A format: its characters, and under each the character of ours that it stands for."""

    name: str
    theirs: str
    ours: str


DOTTED = Legend("a maze", TERRAIN + "SG", TERRAIN + "SG")
SPACED = Legend("a maze", DOTTED.theirs.replace(".", " "), DOTTED.ours)
CS50 = Legend("a CS50 maze", "# AB", "#.SG")
PACMAN = Legend("a Pacman layout", "% P.GO1234", "#.SG......")
MOVING_AI = Legend("a Moving AI map", ".GS@OTW", "...###W")

SETTING = re.compile(r"\s*(start|goal|mud|diagonal|type|height|width)\s*[:=\s]\s*(\S.*?)\s*", re.I)
VALUES = {
    "start": r"\(?(\d+)\s*,\s*(\d+)\)?",
    "goal": r"\(?(\d+)\s*,\s*(\d+)\)?",
    "mud": r"\d+(\.\d+)?(e[-+]\d+)?",
    "diagonal": "yes|no",
    "type": "octile",
    "height": r"\d+",
    "width": r"\d+",
}


@dataclass
class MazeText:
    """What a text says: rows of our terrain, the cells marked S and G, and its settings."""

    rows: list[str]
    marked: dict[str, list[Cell]]
    settings: dict[str, Any]


def read_maze(text: str, indented: bool) -> MazeText:
    """Find the maze in the text. If it is `indented`, its left margin is not part of it."""
    if len(text) > MAX_BYTES or text.count("\n") > MAX_LINES:
        raise ValueError(f"The text is over the limit of {MAX_LINES:,} lines or 50 MB.")
    lines = list(enumerate(text.lstrip("\ufeff").splitlines(), start=1))
    settings = take_heading(lines)
    if not lines:
        raise ValueError("There is no maze in this text. A small one is 'S.#\\n..G'.")
    lines = without_separators(lines)
    legend = legend_of("".join(row for _, row in lines).upper(), settings)
    lines = squared(lines, legend, indented)
    height, width = len(lines), len(lines[0][1])
    stated = settings.pop("height", height), settings.pop("width", width)
    if stated != (height, width):
        raise ValueError(
            f"The header says height {stated[0]} and width {stated[1]}, "
            f"but the map has {height} rows of {width} cells."
        )
    if settings.pop("type", None):
        settings.setdefault("diagonal", True)
    rows = [translated(line, legend) for line in lines]
    marked = {
        end: [(r, hit.start()) for r, row in enumerate(rows) for hit in re.finditer(letter, row)]
        for end, letter in (("start", "S"), ("goal", "G"))
    }
    return MazeText([re.sub("[SG]", ".", row) for row in rows], marked, settings)


def check_size(height: int, width: int) -> None:
    """Refuse a maze past the limit, before any work is spent on it."""
    if height * width > MAX_SIDE**2:
        raise ValueError(
            f"A maze of {height:,} × {width:,} cells is over the limit, "
            f"which is as many cells as {MAX_SIDE} × {MAX_SIDE}."
        )


def take_heading(lines: list[Row]) -> dict[str, Any]:
    """Remove the titles, settings and blank lines around the maze, and return the settings."""
    while lines and not lines[-1][1].strip():
        lines.pop()
    settings: dict[str, Any] = {}
    first = 0
    for at, line in lines:
        if setting := SETTING.fullmatch(line.lower()) if len(line) < 200 else None:
            name, text = setting.groups()
            if value := re.fullmatch(VALUES[name], text):
                settings[name] = setting_value(name, value)
            elif re.match(r"\s*\w+\s*[:=]", line):
                raise ValueError(
                    f"Line {at}: cannot read {line.strip()!r}. Settings look like "
                    "'start: 0, 3', 'goal: 8, 13', 'mud: 5' and 'diagonal: yes'."
                )
        elif line.strip() and not is_title(line.strip(), lines[-1][1].strip()):
            break
        first += 1
    del lines[:first]
    return settings


def setting_value(name: str, value: re.Match[str]) -> object:
    """A setting as a Python value."""
    if name in ("start", "goal"):
        return int(value[1]), int(value[2])
    if name in ("diagonal", "type"):
        return value[0] != "no"
    return int(value[0]) if value[0].isdigit() else float(value[0])


def is_title(line: str, last_row: str) -> bool:
    """A title has a word in it, and could not be a row with a typing slip."""
    if len(line) == len(last_row) and re.fullmatch(r"\S*[#.%@]\S*", line):
        return False
    words = (set(word.upper()) for word in re.findall(r"[^\W\d_]{3,}", line))
    return any(len(word) > 1 and word - set("SGTOW") for word in words)


def without_separators(lines: list[Row]) -> list[Row]:
    """Close up rows typed as 'S . . #', or saved by a spreadsheet as 'S,.,.,#'."""
    rows = [row.strip() for _, row in lines if row.strip()]
    for gap in ",;\t ":
        apart = all(set(row[1::2]) == {gap} and gap not in row[::2] for row in rows)
        floor = r"[.\d]" if len(rows) > 1 else r"\."  # without one, the spaces are the floor
        if apart and (gap != " " or any(re.search(floor, row) for row in rows)):
            return [(at, row.replace(gap, "")) for at, row in lines]
    return lines


def legend_of(characters: str, settings: dict[str, Any]) -> Legend:
    """Tell the format by the characters in use."""
    if "type" in settings or "height" in settings:
        return MOVING_AI
    count = characters.count
    if count("%") > count("#") and ("P" in characters or "S" not in characters):
        return PACMAN
    if count("A") + count("B") > count("S") + count("G") and "." not in characters:
        return CS50
    return DOTTED if "." in characters else SPACED


def squared(lines: list[Row], legend: Legend, indented: bool) -> list[Row]:
    """Rows of one width, without margins and empty lines."""
    rows = [(at, row.rstrip()) for at, row in lines if row.strip()]
    if indented:
        rows = dedented(rows) if " " in legend.theirs else [(at, it.lstrip()) for at, it in rows]
    width = max(len(row) for _, row in rows)
    check_size(len(rows), width)
    if legend is CS50 or (legend is SPACED and any(" " in row for _, row in rows)):
        return with_open_rows(lines, dict(rows), width)
    for at, row in rows:
        if len(row) != len(rows[0][1]):
            raise ValueError(
                f"Line {at} has {len(row)} cells, but line {rows[0][0]} has {len(rows[0][1])}. "
                "Make every row of the maze the same length."
            )
    return rows


def dedented(rows: list[Row]) -> list[Row]:
    """The rows without their common margin, in a maze whose spaces are free cells."""
    (at, first), *others = rows
    margins = [len(row) - len(row.lstrip()) for _, row in rows]
    if at == 1 and others and margins[0] == 0 and (margin := min(margins[1:])) >= 4:
        width = max(len(row) for _, row in others)  # the first row may follow the opening quotes
        if width - margin == len(first):
            return [(at, first), *((at, row[margin:]) for at, row in others)]
        if width > len(first):
            raise ValueError(
                "Line 1 is not indented like the others, and here a space is a free cell. "
                "Begin the maze on the line after the opening quotes."
            )
    margin = min(margins)
    return [(at, row[margin:]) for at, row in rows]


def with_open_rows(lines: list[Row], rows: dict[int, str], width: int) -> list[Row]:
    """Where a space is a free cell, a row may end early, or hold nothing but spaces."""
    double_spaced = len(rows) > 2 and not any(at + 1 in rows for at in rows)
    for at, row in lines:
        if at not in rows and len(row) < width and not double_spaced:
            raise ValueError(
                f"Line {at} is empty, and in this maze a space is a free cell. "
                f"Delete the line, or give it {width} spaces if it is a row of free cells."
            )
    kept = [at for at, row in lines if at in rows or len(row) >= width]
    check_size(len(kept), width)
    return [(at, rows.get(at, "").ljust(width)) for at in kept]


def translated(line: Row, legend: Legend) -> str:
    """A row in our characters."""
    at, row = line
    if strange := re.search(f"[^{re.escape(legend.theirs + legend.theirs.lower())}]", row):
        advice = f"In {legend.name} use only {', '.join(map(repr, legend.theirs))}."
        if strange[0] == " " and legend is DOTTED:
            advice = "Free cells are '.' here, so remove the space or make it a '.'."
        raise ValueError(
            f"Line {at}, character {strange.start() + 1}: {strange[0]!r} in "
            f"{shortened(row, 40)!r} is not a kind of cell. {advice}"
        )
    return row.upper().translate(str.maketrans(legend.theirs, legend.ours))
