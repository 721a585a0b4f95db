"""Finds the optional tools that a test names with `@pytest.mark.needs(...)`."""

import os
import shutil
from importlib.util import find_spec

from lab import CHROMIUM

NBGRADER = os.environ.get("NBGRADER") or shutil.which("nbgrader")
DEV = "pip install -r requirements-dev.txt"
# For each tool: whether it is here, and how to get it.
TOOLS = {
    "chromium": (CHROMIUM, "install it, and put it on the PATH"),
    "playwright": (find_spec("playwright"), DEV),
    "hatchling": (find_spec("hatchling"), DEV),
    "latex2mathml": (find_spec("latex2mathml"), DEV),
    "pdflatex": (shutil.which("pdflatex"), "install LaTeX"),
    "pdftotext": (shutil.which("pdftotext"), "install poppler"),
    "pdftoppm": (shutil.which("pdftoppm"), "install poppler"),
    "nbgrader": (NBGRADER, "install it, and put it on the PATH or name its command in NBGRADER"),
}


def missing(names):
    """For each of these tools that is not here, its name and how to get it."""
    found = []
    for name in names:
        is_here, remedy = TOOLS[name]
        if not is_here:
            found.append(f"{name} ({remedy})")
    return found
