"""One reader for mazes as text: ours, CS50's, Pacman's and Moving AI's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeAlias

from ..files import MAX_BYTES
from ..guards import caution
from ..words import listed, shortened
from .maze_heading import Row, is_size, split_heading

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 2048
MAX_LINES = 100_000
TERRAIN = "#.~123456789W"
MEANINGS = {"#": "a wall", ".": "free", "~": "mud", "W": "water", "S": "the start", "G": "the goal"}
SIZE = re.compile(r"\s*\d+([\sx×,;]+\d+)?\s*")
GAPS = ",;\t "  # between cells


@dataclass(frozen=True)
class Legend:
    """A format: its characters, and under each the character of ours that it stands for."""

    name: str
    theirs: str
    ours: str

    def explained(self) -> str:
        """What each of its characters means."""
        signs: dict[str, str] = {}
        for theirs, ours in zip(self.theirs, self.ours, strict=True):
            meaning = MEANINGS.get(ours, "a cell of that cost")
            signs[meaning] = f"{signs[meaning]} or {theirs!r}" if meaning in signs else repr(theirs)
        meanings = listed([f"{sign} is {meaning}" for meaning, sign in signs.items()], most=9)
        return re.sub("'1' or .* or '9'", "'1' to '9'", f"In {self.name}, {meanings}.")


DOTTED = Legend("a maze", TERRAIN + "SG", TERRAIN + "SG")
SPACED = Legend("a maze", DOTTED.theirs.replace(".", " "), DOTTED.ours)
BINARY = Legend("a grid of 0 and 1", "10SG", "#.SG")
ONES = Legend("a maze with walls of 1", "1 SG", "#.SG")
CS50 = Legend("a CS50 maze", "# AB", "#.SG")
PACMAN = Legend("a Pacman layout", "% P.GO1234", "#.SG......")
MOVING_AI = Legend("a Moving AI map", ".GS@OTW", "...###W")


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
    if indented:  # the spaces before the closing quotes are no row
        text = re.sub(r"(?s)\A(\n.*\n)(?:    )+\Z", r"\1", text)
    typed = list(enumerate(text.lstrip("\ufeff").splitlines(), start=1))
    lines, settings, titles = split_heading(typed)
    given = without_size(lines)
    lines = without_separators(given)
    is_packed = lines is given
    legend = legend_of([row.upper() for _, row in lines], settings)
    lines = squared(lines, legend, indented)
    if is_packed and legend in (SPACED, CS50, ONES):
        lines = with_open_edges(lines, typed, wall=legend.theirs[0])
    height, width = len(lines), len(lines[0][1])
    for line in titles:
        check_is_no_row(line, legend, width)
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


def read_grid(grid: Sequence[Any]) -> list[str]:
    """Rows of our terrain, from lists or an array. Where there are only 0 and 1, 1 is a wall."""
    signs: dict[Any, str] = {n: str(n) for n in range(10)}  # True and 1.0 are equal to 1
    rows = [
        row if isinstance(row, str) else "".join(signs.get(it) or str(it) for it in row)
        for row in grid
    ]
    if any(len(row) != len(given) for row, given in zip(rows, grid, strict=True)):
        raise ValueError("Each cell must be one character, or a whole number from 0 to 9.")
    if "0" in (cells := "".join(rows)) and not cells.strip("01"):
        return [translated((0, row), BINARY) for row in rows]
    return rows


def check_size(height: int, width: int) -> None:
    """Refuse a maze past the limit, before any work is spent on it."""
    if height * width > MAX_SIDE**2:
        raise ValueError(
            f"A maze of {height:,} × {width:,} cells is over the limit, "
            f"which is as many cells as {MAX_SIDE} × {MAX_SIDE}."
        )


def check_is_no_row(title: Row, legend: Legend, width: int) -> None:
    """A first row with a slip in it can look like a word."""
    text = title[1].strip().upper()
    text = text[::2] if len(set(text[1::2])) == 1 and text[1] in GAPS else text
    strange = [it for it in text if it not in legend.theirs]
    if len(set(strange)) == 1 and len(text) <= width + 1 and " " not in strange:
        translated((title[0], text), legend)
    if len(text) == width and 2 * len(strange) < width:
        caution(f"Line {title[0]} is passed over as a title, though it is as long as a row.")


def without_size(lines: list[Row]) -> list[Row]:
    """Pass over the height and the width, on one line or on two above the maze, or one below."""
    filled = [line for line in lines if line[1].strip()]
    for size in (filled[:2], filled[:1], filled[-1:]):
        if len(size) < len(filled) and all(SIZE.fullmatch(it) for _, it in size):
            rest = [line for line in filled if line not in size]
            if is_size(size, [it for _, it in without_separators(rest)]):
                return [line for line in lines if rest[0][0] <= line[0] <= rest[-1][0]]
    if re.fullmatch("1234[0-9]*", filled[0][1].strip()):
        caution(f"Line {filled[0][0]} is read as a row of costs. If it is a ruler, delete it.")
    return lines


def without_separators(lines: list[Row]) -> list[Row]:
    """Close up rows typed as 'S . . #', or saved by a spreadsheet as 'S,.,.,#'."""
    rows = [row.strip() for _, row in lines if row.strip()]
    for gap in GAPS:
        apart = all(set(row[1::2]) == {gap} and gap not in row[::2] for row in rows)
        floor = r"[.\d]" if len(rows) > 1 else r"\."  # without one, the spaces are the floor
        if apart and (gap != " " or any(re.search(floor, row) for row in rows)):
            return [(at, row.replace(gap, "")) for at, row in lines]
    return lines


def legend_of(rows: list[str], settings: dict[str, Any]) -> Legend:
    """Tell the format by the characters in use."""
    if "type" in settings or "height" in settings:
        return MOVING_AI
    characters = "".join(row.strip() for row in rows)
    count, kinds = characters.count, set(characters) - set("SG")
    if kinds in ({"0"}, {"0", "1"}):
        return BINARY
    if kinds == {"1", " "} and len(rows) > 1:
        caution("This maze has only 1 and spaces, so 1 is read as a wall. Write # to be clear.")
        return ONES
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
    is_padded = len({len(row) for _, row in lines}) == 1
    has_spaces = is_padded or any(" " in row for _, row in rows)
    if legend is CS50 or (legend in (SPACED, ONES) and has_spaces):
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


def with_open_edges(rows: list[Row], typed: list[Row], wall: str) -> list[Row]:
    """Put back the spaces around the maze that may be a way round, and no mere margin."""
    lengths = {len(typed[at - 1][1]) for at, _ in rows}
    margin = len(typed[rows[-1][0] - 1][1].rstrip()) - len(rows[-1][1].rstrip())
    spare = min(lengths) - margin - len(rows[0][1]) if len(lengths) == 1 else 0

    def is_divided(side: int) -> bool:
        column = "".join(row[side] for _, row in rows).strip(wall)
        return len(column) > 2 and bool(re.search("(?i)[^ SGAB]", column))

    if margin % 4 == 1 and typed[rows[0][0] - 1][1][0] == " " and is_divided(0):
        caution("The spaces at the maze's left edge count as indentation. Write . for floor.")
    if spare > 0 and is_divided(-1):
        caution("The spaces at the maze's right edge are floor. If not, delete them.")
        rows = [(at, row + " " * spare) for at, row in rows]
    width = len(rows[0][1])

    def open_rows(outwards: list[Row], last: str) -> list[Row]:
        blanks = {" " * max(lengths), " " * (margin + width)} if last.strip(wall) else set()
        return [(at, " " * width) for at, _ in takewhile(lambda it: it[1] in blanks, outwards)]

    above = open_rows(typed[: rows[0][0] - 1][::-1], rows[0][1])
    return above[::-1] + rows + open_rows(typed[rows[-1][0] :], rows[-1][1])


def translated(line: Row, legend: Legend) -> str:
    """A row in our characters."""
    at, row = line
    if strange := re.search(f"[^{re.escape(legend.theirs + legend.theirs.lower())}]", row):
        advice = legend.explained()
        if strange[0] == " " and legend is DOTTED:
            advice = "Free cells are '.' here, so remove the space or make it a '.'."
        raise ValueError(
            f"Line {at}, character {strange.start() + 1}: {strange[0]!r} in "
            f"{shortened(row, 40)!r} is not a kind of cell. {advice}"
        )
    return row.upper().translate(str.maketrans(legend.theirs, legend.ours))
