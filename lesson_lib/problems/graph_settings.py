"""The lines of a typed graph that give its start, its goals, its states and their places."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from ..guards import caution
from ..layout import Point
from ..words import did_you_mean, listed, shortened
from .edges import read_number
from .graph_lines import Line

SETTING = re.compile(
    r"(?i)(?P<key>start|goal|states)s? ?(?P<sign>[:=]) ?(?P<names>.+)|at ?: ?(?P<places>.*=.*)"
)
COORDINATE = r"([-−–+]?(?:\d+{0}\d+|\d+\.?|\.\d+)(?:[eE][-+]?\d+)?)"
WITH_COMMA, WITH_POINT = COORDINATE.format("[.,]"), COORDINATE.format(r"\.")
PLACE = re.compile(
    rf"([^=]+?) ?= ?[(\[]? ?(?:{WITH_COMMA} {WITH_COMMA}|{WITH_POINT} ?[,;] ?{WITH_POINT})"
    r"(?: ?[)\]])?(?! ?=)(?:[ ,;]+|$)"
)
AT_HELP = "Write at: S=0 0, A=1 2.5"


@dataclass
class Settings:
    """Each name comes with the line that gives it."""

    start: dict[str, Line] = field(default_factory=dict)
    goal: dict[str, Line] = field(default_factory=dict)
    states: dict[str, Line] = field(default_factory=dict)
    placed: dict[str, Line] = field(default_factory=dict)
    places: dict[str, Point] = field(default_factory=dict)

    def add_places(self, line: Line, text: str) -> None:
        """Read 'S=0 0, A=(1, -2.5)'."""
        while text:
            if not (found := PLACE.match(text)):
                raise ValueError(f"Line {line.at}: cannot read {shortened(text, 30)!r}. {AT_HELP}")
            name, *numbers = filter(None, found.groups())
            x, y = (signed(line.at, it, f"the place of {name}") for it in numbers)
            if (old := self.places.setdefault(name, (x, y))) != (x, y):
                raise ValueError(f"Line {line.at}: {name} is both at {old} and {x, y}. Keep one.")
            self.placed[name], text = line, text[found.end() :]

    def check(self, states: Collection[str]) -> None:
        """Refuse a name that is no state, and a list that leaves a state out."""
        for name, line in (self.start | self.goal | self.placed).items():
            if name not in states:
                raise ValueError(
                    f"Line {line.at}: {name!r} is no state.{did_you_mean(name, states)}"
                )
        for given, remedy in (
            (self.states, "List every state"),
            (self.placed, "Place every state"),
        ):
            if given and (missing := [repr(it) for it in states if it not in given]):
                at = max(line.at for line in given.values())
                raise ValueError(
                    f"Line {at} lacks {listed(missing)}. {remedy}, or delete the line."
                )
        if len(self.start) > 1:
            raise ValueError(f"{[*self.start.values()][1]} gives a second start. Keep one.")


def signed(at: int, text: str, what: str) -> float:
    value = read_number(at, text.lstrip("-−–"), what)
    return -value if text[0] in "-−–" else value


def take_settings(lines: list[Line], ends: set[str]) -> Settings:
    """Remove the settings from the lines. 'goal: A' stays an edge if a state is named goal."""
    settings = Settings()
    matches = {line: found for line in lines if (found := SETTING.fullmatch(line.text))}
    if not matches:
        return settings
    named = {name for line in lines if line not in matches for name in line.names}
    known = ends | named | {name for it in matches for name, _ in it.heads}
    taken, lists = set(), []
    for line, found in matches.items():
        if found["places"]:
            settings.add_places(line, found["places"])
            taken.add(line)
        elif found["sign"] == ":" and line.tail in known:
            named.update(line.names)
        else:
            lists.append((line, found["key"].lower(), re.split(r" ?[,;] ?", found["names"])))
    states = {name for _, key, names in lists if key == "states" for name in names}
    has_states = len(named & states) >= min(2, len(named))  # 'States: 5' is a title
    named |= states if has_states else set()
    for line, key, names in lists:
        if has_states if key == "states" else named.intersection(names):
            getattr(settings, key).update(dict.fromkeys(filter(None, names), line))
            taken.add(line)
        elif key != "states" and len(names[0].split()) < 3:  # more words are surely a title
            caution(f"{line} names no state, so it gives no {key}.{did_you_mean(names[0], named)}")
    lines[:] = [line for line in lines if line not in taken]
    return settings
