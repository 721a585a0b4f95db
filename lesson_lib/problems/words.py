"""How numbers, lists and names are written in every message and picture."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def number(value: float) -> str:
    """At most two decimals, or two significant digits for a value below 0.1."""
    if 0 < abs(value) < 0.1:
        return f"{float(value):.2g}"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    """'1 step', '1,200 steps'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 4) -> str:
    """'A', 'A and B', 'A, B, C and 7 more'."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(text: str, most: int) -> str:
    """The text, cut to at most so many characters."""
    return text if len(text) <= most else text[: most - 1] + "…"


def did_you_mean(name: object, names: Iterable[object]) -> str:
    """A sentence that offers the nearest of the names, or nothing if none is near."""
    spellings = {str(known).casefold(): known for known in names}
    nearest = get_close_matches(str(name).casefold(), spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""
