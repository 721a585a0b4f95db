"""What may stand above a maze: settings, titles and its size."""

import re
from typing import Any, TypeAlias

from ..guards import caution
from ..words import did_you_mean

Row: TypeAlias = tuple[int, str]  # its number in the text, and what it says

CELL = r"\(?(\d+)\s*[,\s]\s*(\d+)\)?"
# For each setting: what it may be called, and what its value looks like.
SETTINGS = {
    "start": ("start", CELL),
    "goal": ("goal", CELL),
    "mud": (r"(cost of )?mud([ _]costs?)?", r"\d+(\.\d+)?(e[-+]\d+)?"),
    "diagonal": (r"diagonals?([ _]moves)?", "yes|no|true|false|on|off"),
    "type": ("type", "octile"),
    "height": ("height", r"\d+"),
    "width": ("width", r"\d+"),
}
RULE = re.compile(r"diag.*allowed|allow.*diag|8.?(connect|neighbo)")
TOPIC = re.compile(
    r"\b(mud|costs?)\b.*\d|\bdiag\w*\W+(mov|step|are|is|ok|yes)|\bwith diag|connected|neighbou?rs"
    r"|\b(start|goal|end|exit)\b\D*\d+\D+\d"
)
HELP = "Settings look like 'start: 0, 3', 'goal: 8, 13', 'mud: 5' and 'diagonal: yes'."


def split_heading(lines: list[Row]) -> tuple[list[Row], dict[str, Any], list[Row]]:
    """The rows of the maze, the settings above it, and the titles."""
    filled = [line for line in lines if line[1].strip()]
    settings, titles = dict[str, Any](), []
    for at, line in filled:
        if setting := setting_in(at, line.strip()):
            name, value = setting
            if settings.setdefault(name, value) != value:
                raise ValueError(f"Line {at} sets {name} a second time. Keep one of the two.")
        elif is_title(line.strip(), filled[-1][1].strip()):
            check_is_plain(at, line.strip())
            titles.append((at, line))
        else:
            if setting_in(filled[-1][0], filled[-1][1].strip()):
                raise ValueError(f"Line {filled[-1][0]} is a setting. Move it above the maze.")
            return lines[at - 1 : filled[-1][0]], settings, titles
    raise ValueError("There is no maze in this text: # is a wall, . free, S the start, G the goal.")


def setting_in(at: int, line: str) -> tuple[str, object] | None:
    """The name and the value of the setting on the line, if it has one."""
    for name, (called, looks) in SETTINGS.items():
        if found := re.fullmatch(rf"(?:{called})[:=\s]+(?P<value>\S.{{0,99}})", line.lower()):
            if value := re.fullmatch(looks, found["value"]):
                return name, setting_value(name, value)
            if re.match(rf"{name}\s*[:=]", line.lower()):
                raise ValueError(f"Line {at}: cannot read {line!r}. {HELP}")
    return None


def setting_value(name: str, value: re.Match[str]) -> object:
    if name in ("start", "goal"):
        return int(value[1]), int(value[2])
    if name in ("diagonal", "type"):
        return value[0] not in ("no", "false", "off")
    return int(value[0]) if value[0].isdigit() else float(value[0])


def is_title(line: str, last_row: str) -> bool:
    """A title has a word in it, and could not be a row with a typing slip."""
    if len(line) == len(last_row) and re.fullmatch(r"\S*[#.%@]\S*", line):
        return False
    words = (set(word.upper()) for word in re.findall(r"[^\W\d_]{3,}", line))
    return any(len(word) > 1 and word - set("SGTOW") for word in words)


def check_is_plain(at: int, title: str) -> None:
    """A title that speaks of the rules may have been meant to set them."""
    text = title.lower()
    pair = re.fullmatch(r"([\w -]+?) ?[:=] ?\(?([\d., ]+|yes|no|true|false|on|off)\)?", text)
    is_misspelt = pair and did_you_mean(pair[1], ["start", "goal", "mud", "diagonal"])
    is_rule = RULE.search(text) and not re.search(r"^#|\b(no|not|without|4)\b", text)
    if is_rule or is_misspelt or (pair and TOPIC.search(text)):
        raise ValueError(f"Line {at}: cannot read {title!r}. {HELP}")
    if pair or TOPIC.search(text):
        caution(f"Line {at} is passed over as a title, and sets nothing. {HELP}")


def is_size(lines: list[Row], rows: list[str]) -> bool:
    """Whether the lines give the height and the width of the rows under them, or one for both."""
    texts = [text.strip() for _, text in lines]
    numbers = sorted(int(it) for text in texts for it in re.findall(r"\d+", text))
    width = max(len(row.strip()) for row in rows)
    if len(numbers) > 2 or any(it.isdigit() and len(it) >= width for it in texts):
        return False
    fits = numbers == sorted([len(rows), width]) or numbers == [len(rows)] == [width]
    if fits and not (width == 2 and re.fullmatch(r"\d[,;\s]\d", texts[0])):
        return True
    if len(lines) == 1 and (fits or not re.search(r"[\d.]", "".join(rows))):
        caution(f"Line {lines[0][0]} is read as a row of costs. If it is the size, delete it.")
    return False
