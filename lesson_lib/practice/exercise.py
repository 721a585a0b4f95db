"""What every exercise has in common."""

import dis
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..problems.errors import lacks
from ..problems.words import quoted
from .report import Report


class Exercise:
    """Subclass this with `judge`. `check` deals with blanks before it calls that."""

    def judge(self, answer: Any) -> Report:
        """The verdict. Run the student's code through `guarded.call`, and let its Fault pass."""
        raise lacks(self, "judge(self, answer)")


@dataclass
class Explained(Exercise):
    """An exercise with something to say once it is solved."""

    _: KW_ONLY
    explanation: str = ""

    def right(self, figures: str = "") -> Report:
        return Report(True, f"{figures} {self.explanation}")


class Fault(Exception):
    """Ends the judging early, with a message for the student."""

    attempted = True


class NotAttempted(Fault):
    """The answer is still the blank that the lesson gave."""

    attempted = False

    def __init__(self, message: str = "Not attempted yet.") -> None:
        super().__init__(message)


def wrong_kind(answer: object, advice: str) -> Fault:
    """The feedback on an answer that is not the kind of thing that was asked for."""
    return Fault(f"The answer is {quoted(answer)}. {advice}")


def need_function(answer: object) -> None:
    """Catch `check("bfs", bfs(maze))`."""
    if not callable(answer):
        raise wrong_kind(answer, "Give the function itself: its name, with no brackets after it.")


def is_blank(answer: object) -> bool:
    """Whether it is `...`, a list of nothing but that, or a function that does nothing."""
    if isinstance(answer, list | tuple):
        return bool(answer) and all(item is ... for item in answer)
    if code := getattr(answer, "__code__", None):
        steps = [it for it in dis.get_instructions(code) if it.opname not in ("RESUME", "NOP")]
        idle = ("LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")
        return all(it.opname in idle and it.argval in (None, ...) for it in steps)
    return answer is ...
