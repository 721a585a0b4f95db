"""CSV files as forms and spreadsheets export them, and as spreadsheets open them."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lesson_lib.files import read_text
from lesson_lib.problems.read_csv import Row, csv_rows

MAX_ROWS, MAX_ABOVE_HEADER = 10_000, 50
FORMULA = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])")


class Sheet(NamedTuple):
    """Each row has at least as many cells as the header."""

    header: list[str]
    rows: list[Row]
    delimiter: str


def read_sheet(path: Path, meaning: Callable[[str], str], advice: str) -> Sheet:
    """The header is the row in which most cells have a `meaning`; of two such, the terser."""
    lines, candidates = read_text(path).split("\n"), []
    for delimiter in "\t,;|":  # a file of one column is read with the first, and keeps its commas
        with suppress(ValueError):
            for line, row in islice(csv_rows(lines, delimiter), MAX_ABOVE_HEADER):
                known = [cell for cell in row if meaning(cell)]
                rank = -len(known), len("".join(known)), line
                candidates += [(rank, line, row, delimiter)] * bool(known)
    if not candidates:
        raise ValueError(f"{path} has no header that can be used. {advice}")
    _, first, header, delimiter = min(candidates, key=lambda it: it[0])
    below = ((at, row) for at, row in csv_rows(lines, delimiter) if at > first and row != header)
    filled = ((at, row) for at, row in below if re.search(r"[^\W_]", "".join(row)))
    rows = list(islice(filled, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ValueError(f"{path} is over the limit of {MAX_ROWS:,} rows.")
    width = 1 + max(i for i, cell in enumerate(header) if cell)
    padded = [(at, row + [""] * (width - len(row))) for at, row in rows]
    return Sheet(header[:width], padded, delimiter)


def as_csv(rows: Iterable[Sequence[object]], delimiter: str) -> bytes:
    """Excel needs the byte-order mark to show accents.

    An apostrophe keeps text from being a formula, even where another separator splits the cell.
    """
    file = StringIO()
    writer = csv.writer(file, delimiter=";" if delimiter == ";" else ",")
    writer.writerows([FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")
