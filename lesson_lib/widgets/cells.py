"""What the kernel knows of the cell that it is running."""

from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython


class RunningCell(NamedTuple):
    """Its `name` is its id; or its code, where the front end sends no id."""

    name: str
    has_id: bool
    run: int
    notebook: str  # the file's name without its ending, if the front end tells it
    code: str = ""


def running_cell() -> RunningCell | None:
    """None outside a kernel."""
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return None
    request = shell.get_parent()
    id = request.get("metadata", {}).get("cellId")
    code = request.get("content", {}).get("code", "")
    path = shell.user_ns.get("__session__") or shell.user_ns.get("__vsc_ipynb_file__")
    notebook = PureWindowsPath(str(path or "notebook")).stem  # it splits at / too
    return RunningCell(id or code, bool(id), shell.displayhook.prompt_count, notebook, code)
