"""Real nbgrader, with this Python as its kernel."""

import csv
import json
import os
import subprocess
import sys

from needs import NBGRADER


def nbgrader(course, *arguments):
    kernel = course.parent / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True, exist_ok=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": argv, "display_name": "Python", "language": "python"}))
    path = os.path.dirname(NBGRADER) + os.pathsep + os.environ["PATH"]  # it calls alembic
    settings = os.environ | {"JUPYTER_PATH": str(course.parent), "PATH": path}
    subprocess.run([NBGRADER, *arguments], cwd=course, env=settings, check=True)


def autograded(course, assignment):
    """Each student's points."""
    nbgrader(course, "autograde", assignment)
    nbgrader(course, "export")
    rows = csv.DictReader((course / "grades.csv").read_text().splitlines())
    return {row["student_id"]: float(row["score"]) for row in rows}
