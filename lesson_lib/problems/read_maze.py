"""One reader for mazes as text: ours, CS50's, Pacman's and Moving AI's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..files import MAX_BYTES
from ..guards import caution
from ..words import listed, shortened
from .maze_heading import Row, split_heading

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 2048
MAX_LINES = 100_000
TERRAIN = "#.~123456789W"
MEANINGS = {"#": "a wall", ".": "free", "~": "mud", "W": "water", "S": "the start", "G": "the goal"}
SIZE = re.compile(r"\d+([\sx×,;]+\d+)?")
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
    starts: list[Cell]
    goals: list[Cell]
    settings: dict[str, Any]


def read_maze(text: str, indented: bool) -> MazeText:
    """Find the maze in the text. If it is `indented`, its left margin is not part of it."""
    if len(text) > MAX_BYTES or text.count("\n") > MAX_LINES:
        raise ValueError(f"The text is over the limit of {MAX_LINES:,} lines or 50 MB.")
    if indented:  # the spaces before the closing quotes are no row
        text = re.sub(r"(?s)\A(\n.*\n)(?:    )+\Z", r"\1", text)
    lines, settings = split_heading(list(enumerate(text.lstrip("\ufeff").splitlines(), start=1)))
    lines = without_separators(lines)
    filled = [(at, row.strip()) for at, row in lines if row.strip()]
    if not filled:
        raise ValueError("There are no rows under the header of this map.")
    check_size(len(filled), max(len(row) for _, row in filled))
    check_is_no_size(filled)
    legend = legend_of("".join(row for _, row in filled).upper(), len(filled), settings)
    if legend in (SPACED, CS50, ONES):
        lines = with_spaces_as_floor(dedented(lines) if indented else lines, legend)
    else:
        lines = filled if indented else [(at, row.rstrip()) for at, row in lines if row.strip()]
    rows = [translated(line, legend) for line in lines]
    for at, row in lines:
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Line {at} has {len(row)} cells, but line {lines[0][0]} has {len(rows[0])}. "
                "Make every row of the maze the same length."
            )
    height, width = len(rows), len(rows[0])
    stated = settings.pop("height", height), settings.pop("width", width)
    if stated != (height, width):
        raise ValueError(
            f"The header says height {stated[0]} and width {stated[1]}, "
            f"but the map has {height} rows of {width} cells."
        )
    if settings.pop("type", None):
        settings.setdefault("diagonal", True)
    starts, goals = (
        [(r, hit.start()) for r, row in enumerate(rows) for hit in re.finditer(letter, row)]
        for letter in "SG"
    )
    return MazeText([re.sub("[SG]", ".", row) for row in rows], starts, goals, settings)


def read_grid(grid: Sequence[Any]) -> tuple[str, ...]:
    """Rows of our terrain, from strings, lists or an array. Among only 0 and 1, 1 is a wall."""
    signs: dict[Any, str] = {n: str(n) for n in range(10)}  # True and 1.0 are equal to 1
    rows = [
        row if isinstance(row, str) else "".join(signs.get(it) or str(it) for it in row)
        for row in grid
    ]
    if any(len(row) != len(given) for row, given in zip(rows, grid, strict=True)):
        raise ValueError("Each cell must be one character, or a whole number from 0 to 9.")
    cells = "".join(rows)
    if "0" in cells and not cells.strip("01"):
        rows = [translated((0, row), BINARY) for row in rows]
    if re.search(f"[^{TERRAIN}]", "".join(rows)) or len({len(row) for row in rows}) != 1:
        raise ValueError(
            f"Give rows of one length, made of {TERRAIN} or of 0 (free) and 1 (wall). "
            "Or use Maze.from_text."
        )
    return tuple(rows)


def check_size(height: int, width: int) -> None:
    """Refuse a maze past the limit, before any work is spent on it."""
    if height * width > MAX_SIDE**2:
        raise ValueError(
            f"A maze of {height:,} × {width:,} cells is over the limit, "
            f"which is as many cells as {MAX_SIDE} × {MAX_SIDE}."
        )


def without_separators(lines: list[Row]) -> list[Row]:
    """Close up rows typed as 'S . . #', or saved by a spreadsheet as 'S,.,.,#'."""
    rows = [(at, row.strip()) for at, row in lines if row.strip(GAPS)]
    floor = r"[.\d]" if len(rows) > 1 else r"\."  # without one, the spaces are the floor
    for gap in GAPS:
        apart = all(set(row[1::2]) == {gap} and gap not in row[::2] for _, row in rows)
        if apart and (gap != " " or any(re.search(floor, row) for _, row in rows)):
            return [(at, row[::2]) for at, row in rows]
    return lines


def check_is_no_size(rows: list[Row]) -> None:
    """Refuse a first or last line that gives the height and the width, as it looks like costs."""
    others = [row for _, row in rows if not SIZE.fullmatch(row)]
    has_digits = any(re.search(r"\d", row) for row in others)
    for at, row in (rows[0], rows[-1]) if others else ():
        is_a_row = len(row) == len(others[0]) and (row.isdigit() or set(row) == {"1", " "})
        if SIZE.fullmatch(row) and not is_a_row and not (has_digits and row.isdigit()):
            raise ValueError(
                f"Line {at} ({shortened(row, 40)!r}) seems to give the size. Delete it: a maze is "
                "only its rows, all of one length, with # for a wall and . for a free cell."
            )


def legend_of(cells: str, height: int, settings: dict[str, Any]) -> Legend:
    """Tell the format by the characters in use."""
    if "type" in settings or "height" in settings:
        return MOVING_AI
    kinds = set(cells) - set("SG")
    if kinds in ({"0"}, {"0", "1"}):
        return BINARY
    if kinds == {"1", " "} and height > 1:
        caution("This maze has only 1 and spaces, so 1 is read as a wall. Write # to be clear.")
        return ONES
    if cells.count("%") > cells.count("#") and ("P" in cells or "S" not in cells):
        return PACMAN
    if "." in cells:
        return DOTTED
    is_cs50 = cells.count("A") + cells.count("B") > cells.count("S") + cells.count("G")
    return CS50 if is_cs50 else SPACED


def dedented(lines: list[Row]) -> list[Row]:
    """The lines of a maze whose spaces are free cells, without their common margin."""
    (at, first), *others = [(at, row.rstrip()) for at, row in lines if row.strip()]
    margin = min((len(row) - len(row.lstrip()) for _, row in others), default=len(first))
    width = max((len(row) for _, row in others), default=0)
    if at == 1 and first[0] != " " and margin >= 4 and width > len(first):
        if width - margin != len(first):
            raise ValueError(
                "Line 1 is not indented like the others, and here a space is a free cell. "
                "Begin the maze on the line after the opening quotes."
            )
        return [lines[0], *((at, row[margin:]) for at, row in lines[1:])]
    margin = min(margin, len(first) - len(first.lstrip()))
    if margin % 4 and has_way_round("".join(row[margin] for _, row in [(at, first), *others])):
        caution("The spaces at the maze's left edge count as indentation. Write . for floor.")
    return [(at, row[margin:]) for at, row in lines]


def has_way_round(edge: str, wall: str = "#") -> bool:
    """Whether a wall stands between two free cells of an edge, which floor outside would join."""
    return wall in edge.strip(wall)


def with_spaces_as_floor(lines: list[Row], legend: Legend) -> list[Row]:
    """The rows of a maze in which a space is a free cell. A row may end early."""
    wall = legend.theirs[0]
    rows = {at: row.rstrip() for at, row in lines if row.strip()}
    first, last = min(rows), max(rows)
    width = max(map(len, rows.values()))
    lengths = {len(row) for at, row in lines if at in rows}
    if legend is not CS50 and len(lengths) > 1 and " " not in "".join(rows.values()):
        return list(rows.items())  # it has no floor of spaces, so its short rows are mistakes
    right_edge = "".join(row.ljust(width)[-1] for row in rows.values())
    if len(lengths) == 1 and max(lengths) > width and has_way_round(right_edge, wall):
        caution("The spaces at the maze's right edge are floor. If not, delete them.")
        width = max(lengths)
    is_double_spaced = len(rows) > 2 and not any(at + 1 in rows for at in rows)
    kept = []
    for at, row in lines:
        is_inside = first < at < last
        is_walled_off = not is_inside and not rows[first if at < first else last].strip(wall)
        if at in rows or (len(row) >= width and not is_walled_off):
            kept.append((at, row))
        elif is_inside and not is_double_spaced:
            raise ValueError(
                f"Line {at} is empty, and in this maze a space is a free cell. "
                f"Delete the line, or give it {width} spaces if it is a row of free cells."
            )
    check_size(len(kept), width)
    return [(at, row.rstrip().ljust(width)) for at, row in kept]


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
