"""What a long job owes the person who waits for it."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
BAR = 30  # characters


def progress(doing: str, items: Sequence[T]) -> Iterator[T]:
    """The items, with a bar that fills as they are used."""
    try:
        for done in range(len(items) + 1):
            bar = "#" * (BAR * done // max(1, len(items)))
            print(
                f"\r{doing} [{bar:{BAR}}] {done}/{len(items)}", end="", file=sys.stderr, flush=True
            )
            yield from items[done : done + 1]
    finally:
        print(file=sys.stderr)


def need_room(paths: Iterable[Path], overwrite: bool) -> None:
    """Refuse before any work is done."""
    taken = next((path for path in paths if path.exists()), None)
    if taken and not overwrite:
        raise FileExistsError(f"{taken} exists already. Choose another name, or add --overwrite.")
