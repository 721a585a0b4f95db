"""What a teacher asks for in a few lines, and how a sheet words it."""

import re
import secrets
import tomllib
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import lesson_lib
from lesson_lib import Rules
from lesson_lib.algorithms.rules import WORDS
from lesson_lib.files import read_text
from lesson_lib.guards import check_count
from lesson_lib.practice.drills.traces import CHILDREN, ONCE, TIES
from lesson_lib.words import Algorithm, did_you_mean, listed, quoted, sentences

MAX_QUESTIONS, FEWEST_STATES, MAX_STATES, SHORTEST_SEED = 6, 6, 14, 8
CHEAPER = "A state joins again only by a cheaper way, which replaces its entry or reopens it."
MOVES_UP = "A waiting state that is met again moves to the top; an expanded one is skipped."


class Search(NamedTuple):
    """`called` finds its name in a column's heading. `repeats` is the course's rule for it."""

    title: str
    called: str
    does: str
    repeats: str = ""  # none for a search in passes
    is_ranked: bool = False


# One whose name is part of another's comes after that.
SEARCHES = {
    "ida_star": Search(
        "IDA*",
        r"\bida ?(\*|star)|deepening a ?(\*|star)",
        "goes depth-first in passes. The first limit on f = g + h is h(S), and each next one is "
        "the lowest f that was over the last. A state whose f is over the limit is not listed.",
    ),
    "iddfs": Search(
        "Iterative deepening",
        r"\b(iddfs|ids|iterative)\b",
        "goes depth-first in passes, with the limits 0, 1, 2, … on the number of steps. "
        "A state at the limit is taken, but not expanded.",
    ),
    "level_beam": Search(
        "Level beam search",
        r"\blevel.*beam",
        "goes level by level. Of each it keeps the {width} entries of lowest h, and takes the "
        "lowest first.",
        ONCE,
        True,
    ),
    "beam": Search(
        "Beam search",
        r"\bbeam\b",
        "takes the entry with the lowest f = g + h, and keeps only the best {width} entries.",
        CHEAPER,
        True,
    ),
    "greedy": Search("Greedy search", r"greedy", "takes the entry with the lowest h.", ONCE, True),
    "ucs": Search(
        "Uniform-cost search",
        r"\b(ucs|uniform|dijkstra)",
        "takes the entry with the lowest g, the cost so far.",
        CHEAPER,
        True,
    ),
    "astar": Search(
        "A*", r"\ba ?(\*|star)", "takes the entry with the lowest f = g + h.", CHEAPER, True
    ),
    "bfs": Search(
        "Breadth-first search", r"\b(bfs|breadth)", "takes the entry that has waited longest.", ONCE
    ),
    "dfs": Search(
        "Depth-first search",
        r"\b(dfs|depth)",
        "takes the top of the stack, where the child to be tried first is put.",
        MOVES_UP,
    ),
}


def search_in(text: str) -> str:
    """The key of the search that the text names, if any."""
    words = re.sub(r"[-_\s]+", " ", text.lower())
    return next((key for key, it in SEARCHES.items() if re.search(it.called, words)), "")


@dataclass
class Plan:
    """`width` is for the beam searches."""

    algorithms: list[str]
    rules: Rules = Rules()
    title: str = "Homework"
    states: int = 8
    wanted: list[str] = field(default_factory=list)
    width: int = 2

    def function(self, key: str) -> Algorithm:
        function: Algorithm = getattr(lesson_lib, key)
        return partial(function, width=self.width) if "beam" in key else function

    def rules_in_words(self) -> str:
        """The rules that the questions share."""
        rules, searches = self.rules, [SEARCHES[key] for key in self.algorithms]
        repeats = "" if rules.repeats == "course" else WORDS["repeats"][rules.repeats]
        return sentences(
            CHILDREN[rules.children],
            "They join the frontier in that order." * any(it.is_ranked for it in searches),
            only_in([it.is_ranked for it in searches], TIES[rules.ties]),
            only_in([bool(it.repeats) for it in searches], repeats),
            WORDS["goal_test"][rules.goal_test],
        )

    def question_in_words(self, key: str) -> str:
        """What the search does, and the rules that hold for it alone."""
        search, repeats = SEARCHES[key], self.rules.repeats
        said = [search.title, search.does.format(width=self.width)]
        if key in ("astar", "beam") and self.rules.ties == "course":
            said.append("On equal f, the smaller h decides before all else.")
        if not search.repeats and repeats == "any":
            said.append("It skips no child.")
        elif not search.repeats:
            said.append("It skips a child only if that is on its own path.")
        elif repeats == "course":
            said.append(search.repeats)
        if "beam" in key and repeats in ("course", "cheaper"):
            said.append("A state that was not kept has joined all the same, and is no longer new.")
        return " ".join(said)


def only_in(questions: list[bool], rule: str) -> str:
    """The rule, with the numbers of the questions that it holds for, unless that is all."""
    numbers = [str(number) for number, holds in enumerate(questions, start=1) if holds]
    if all(questions) or not (numbers and rule):
        return rule * bool(numbers)
    which = f"question{'s' * (len(numbers) > 1)} {listed(numbers, MAX_QUESTIONS)}"
    return f"In {which}, {rule[0].lower()}{rule[1:]}"


def read_plan(path: Path) -> tuple[Plan, str]:
    """The plan in a TOML file, and its seed. The rules may stand under [rules]."""
    try:
        lines = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        advice = 'Write each line as name = value, with text in plain "quotes".'
        raise ValueError(f"{path} cannot be read: {error}. {advice}") from None
    if isinstance(lines.get("rules"), dict):
        lines |= lines.pop("rules")
    lines = {re.sub(r"[ -]", "_", name.lower()): value for name, value in lines.items()}
    known = ["title", "seed", "algorithms", "states", "wanted", "width", *WORDS]
    for name in lines:
        if name not in known:
            hint = did_you_mean(name, known) or f" There are {listed(known, most=20)}."
            raise ValueError(f"{path} has the unknown setting {name!r}.{hint}")
    plan = Plan(
        algorithms_in(as_list(lines.get("algorithms", []))),
        Rules(**{name: str(lines[name]).lower() for name in WORDS if name in lines}),
        " ".join(str(lines.get("title", Plan.title)).split()),
        lines.get("states", Plan.states),
        [name.lower() for name in as_list(lines.get("wanted", []))],
        lines.get("width", Plan.width),
    )
    if plan.rules.children == "given":  # a picture has no order; random_graph's is from A to Z
        plan.rules = replace(plan.rules, children="alphabetical")
    check_count("states", plan.states, FEWEST_STATES, MAX_STATES)
    check_count("width", plan.width, 1)
    if len(seed := str(lines.get("seed", ""))) < SHORTEST_SEED:
        raise ValueError(
            f"{path} needs a seed that nobody can guess, of {SHORTEST_SEED} characters or more. "
            f'For example: seed = "{secrets.token_hex(8)}"'
        )
    return plan, seed


def as_list(value: Any) -> list[str]:
    """A list, or one text with commas in it."""
    items = value if isinstance(value, list) else str(value).split(",")
    return [str(item).strip() for item in items]


def algorithms_in(names: list[str]) -> list[str]:
    for name in names:
        if not search_in(name) or "limit" in name.lower():
            choices = listed(sorted(SEARCHES), most=20)
            raise ValueError(f"{quoted(name)} is no algorithm for a sheet. There are {choices}.")
    keys = [search_in(name) for name in names]
    if not 1 <= len(set(keys)) == len(keys) <= MAX_QUESTIONS:
        raise ValueError(
            f'Name 1 to {MAX_QUESTIONS} different searches, as in algorithms = ["bfs", "astar"].'
        )
    return keys
