"""Homework from roster to marks. docs/teaching.md walks through each job."""

import argparse
import sys
from pathlib import Path

from classwork.marking import mark
from classwork.release import release
from classwork.setting import set_homework


def parser() -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser(description=__doc__)
    jobs = whole.add_subparsers(dest="job", required=True)

    sets = jobs.add_parser("set", help="make a sheet and a key for each student")
    sets.add_argument("plan", type=Path, help="a TOML file: the algorithms, the rules and a seed")
    sets.add_argument("roster", type=Path, help="a CSV file with the students' names")
    sets.add_argument("folder", type=Path, help="where the sheets, the booklet and the keys go")

    marks = jobs.add_parser("mark", help="turn typed answers into marks")
    marks.add_argument("folder", type=Path, help="the folder that `set` wrote, or its keys")
    marks.add_argument("answers", type=Path, help="a CSV file with a row for each student")
    marks.add_argument("marks", type=Path, help="the CSV file to write")

    releases = jobs.add_parser("release", help="turn a lesson into an nbgrader assignment")
    releases.add_argument("lesson", help="its number, or the path of a notebook")
    releases.add_argument("course", type=Path, help="nbgrader's course folder")
    each = "for every exercise, or one number for each"
    releases.add_argument("--points", type=float, nargs="+", default=[1], help=each)

    for job in (sets, marks, releases):
        job.add_argument("--overwrite", action="store_true", help="replace files that exist")
    return whole


def run(asked: argparse.Namespace) -> list[str]:
    """Do the job, and give the lines that report on it."""
    if asked.job == "set":
        return set_homework(asked.plan, asked.roster, asked.folder, asked.overwrite)
    if asked.job == "mark":
        return mark(asked.folder, asked.answers, asked.marks, asked.overwrite)
    points = asked.points if asked.points[1:] else asked.points[0]
    folder = release(asked.lesson, asked.course, points, asked.overwrite)
    return [f"Wrote {folder}. In {asked.course}, run: nbgrader generate_assignment {folder.name}"]


def main(arguments: list[str] | None = None) -> None:
    try:
        report = "\n".join(run(parser().parse_args(arguments)))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    encoding = sys.stdout.encoding or "utf-8"  # a Windows pipe cannot carry every name
    print(report.encode(encoding, "replace").decode(encoding))


if __name__ == "__main__":
    main()
