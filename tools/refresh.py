"""Runs notebooks again for committing: stills in place of players, and nothing that varies.

python tools/refresh.py                  every notebook
python tools/refresh.py notebooks/04*    some of them
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from lesson_lib.widgets.saving import WIDGET_VIEW

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def executed(path: Path, first: str = "") -> Any:
    """The notebook after a run from top to bottom. The code `first` runs before it, unseen."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=[f"--IPKernelApp.code_to_run={first}"] if first else [],
        resources={"metadata": {"path": path.parent}},
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if "outputs" in cell:  # a progress bar has no still, and goes altogether
            cell.outputs = [
                output
                for output in cell.outputs
                if not output.get("data", {}).pop(WIDGET_VIEW, None)
                or "lesson_lib" in output.metadata
            ]
    return notebook


def all_notebooks() -> list[Path]:
    """The lessons, the playground and the solutions."""
    return sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or all_notebooks()):
        path.write_text(nbformat.writes(executed(path)) + "\n", encoding="utf-8", newline="\n")
        print(path.name)
