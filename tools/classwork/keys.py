"""The file from which a homework is marked. It holds each graph, and not the seed."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from lesson_lib import GraphProblem, Rules
from lesson_lib.files import read_text

from .people import Person
from .plan import Plan

VERSION, NAME = 1, "keys.json"


class Paper(NamedTuple):
    """What one student was given."""

    student: Person
    code: str
    problem: GraphProblem


def packed(plan: Plan, papers: list[Paper]) -> bytes:
    students = [
        {"name": it.name, "ids": it.ids, "code": code, "graph": problem.to_text()}
        for it, code, problem in papers
    ]
    stored = {"version": VERSION, "plan": asdict(plan), "students": students}
    return json.dumps(stored, ensure_ascii=False, indent=1).encode()


def read_keys(place: Path) -> tuple[Plan, list[Paper]]:
    """From the homework's folder, its keys folder, or the file itself."""
    path = next((it for it in (place / "keys" / NAME, place / NAME, place) if it.is_file()), None)
    if not path:
        raise FileNotFoundError(f"There is no {NAME} in {place}. Name the folder that `set` wrote.")
    try:
        stored = json.loads(read_text(path))
        if stored["version"] != VERSION:
            raise ValueError(f"it has the version {stored['version']}, so update the course")
        plan = Plan(**stored["plan"] | {"rules": Rules(**stored["plan"]["rules"])})
        return plan, [
            Paper(Person(it["name"], it["ids"]), it["code"], GraphProblem.from_text(it["graph"]))
            for it in stored["students"]
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} is not the {NAME} that `set` writes: {error}.") from None
