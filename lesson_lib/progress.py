"""A line under a cell that says how far the work has come, once it has taken a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

PATIENCE, REFRESH = 1.0, 0.25  # seconds before the line appears, and between its changes
SIGN = "lesson_lib_progress"  # marks the output, which is left empty and is not worth saving

_under_way: list[Callable[[], str]] = []


@contextmanager
def working(words: Callable[[], str] = lambda: "Working") -> Iterator[None]:
    """The innermost work gives the words. The outermost shows them, if a cell is running."""
    done, teller = Event(), None
    if not _under_way and (ipython := _ipython_in_a_cell()):
        teller = Thread(target=_tell, args=(ipython.display.DisplayHandle(), done), daemon=True)
        teller.start()
    _under_way.append(words)
    try:
        yield
    finally:
        _under_way.pop()
        done.set()
        if teller:
            teller.join()


def _ipython_in_a_cell() -> Any:
    """A widget's callback has no cell, and what it displays would go to JupyterLab's log."""
    ipython: Any = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    is_cell = hasattr(shell, "kernel") and shell.get_parent().get("msg_type") == "execute_request"
    return ipython if is_cell else None


def _tell(output: Any, done: Event) -> None:
    """The output is born empty, as nbval compares that form of it and ignores the later ones."""
    if done.wait(PATIENCE):
        return
    form = {"raw": True, "metadata": {SIGN: {}}}
    output.display({}, **form)
    while not done.is_set():
        for words in _under_way[-1:]:
            output.update({"text/plain": f"{words()} …"}, **form)
        done.wait(REFRESH)
    output.update({}, **form)
