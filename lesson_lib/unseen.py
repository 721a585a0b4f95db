"""Shows a result that its caller throws away, as a loop or a line in the middle of a cell does."""

import dis
import sys
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, wraps
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, ParamSpec, TypeVar

from .progress import working

P = ParamSpec("P")
T = TypeVar("T")

MAX_SHOWN = 30  # in one run of a cell
TOO_MANY = f"Only the first {MAX_SHOWN} results of this cell are shown. Use display() to see more."
shown: Counter[int] = Counter()  # for each run of a cell


def shown_if_dropped(function: Callable[P, T]) -> Callable[P, T]:
    """In a notebook, a call that stands as a statement of its own displays what it returns.

    A `strict` check has tested its own result. A slow call shows a sign of progress meanwhile.
    """

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        with working():
            result = function(*arguments, **named)
        ipython: Any = sys.modules.get("IPython")
        shell = ipython and ipython.get_ipython()
        caller = sys._getframe(1)
        if shell and not named.get("strict") and is_dropped(caller) and not is_repeated(caller):
            shown[shell.execution_count] += 1
            if (count := shown[shell.execution_count]) <= MAX_SHOWN:
                ipython.display.display(result)
            elif count == MAX_SHOWN + 1:
                print(TOO_MANY)
        return result

    return call


def is_dropped(frame: FrameType) -> bool:
    """Whether the value that the frame waits for is discarded, by it or by whom it returns to."""
    fate = next_step(frame.f_code, frame.f_lasti)
    if fate == "RETURN_VALUE" and frame.f_back:
        return is_dropped(frame.f_back)
    return fate == "POP_TOP"


@lru_cache(maxsize=256)
def next_step(code: CodeType, offset: int) -> str:
    """The name of the instruction that follows the one at the offset, past any jump."""
    for step in dis.get_instructions(code):
        if step.offset > offset and step.opname not in ("NOP", "EXTENDED_ARG"):
            if step.opname != "JUMP_FORWARD":
                return step.opname
            offset = step.argval - 1
    return ""


def is_repeated(frame: FrameType) -> bool:
    """Whether it runs under `%timeit`, or in a function that the player or the checker watches."""
    modules = (it.f_globals.get("__name__") for it, _ in walk_stack(frame))
    return frame.f_code.co_filename == "<magic-timeit>" or "lesson_lib.recording.tracer" in modules
