"""A typed graph as a whole. A line that is unlike the others is a title, or gets a message."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from ..guards import caution
from ..layout import Point
from .edges import MAX_EDGES, NUMBER, Costs, Edge, build, check_length
from .graph_lines import ARROW, BARE, BOTH_WAYS, HALF_ARROW, LIST, ONE_WAY, Line, read_lines
from .graph_settings import AT_HELP, take_settings

MAX_TITLES = 20  # lines of words above the edges, and below
SIGNS = "-–—−<>←=:"  # what is left of an arrow after a slip
SHORT = re.compile(r"[^\W\d_]\d*'*")  # a name such as A, q1 or S'
WORD = re.compile(r"[^\W\d_]{3,}")
COURSE_WORD = re.compile(
    r"(?i)\b(homework|exercise|problem|question|assignment|week|graph|total)\b"
)
SAYS_DIRECTED = re.compile(r"(?i)(?<!not )\b(directed(?!\W*(no|false))|digraph|one.?way)")
SAYS_UNDIRECTED = re.compile(r"(?i)undirected|bidirectional|(both|two).?(way|direction)")
H_HELP = "Write it as h: S=4, A=2"
HELP = (
    "Write one edge on each line: 'S -> A 2' for one way, or 'S - A 2' for both ways. "
    "Put # before a remark."
)


class Typed(NamedTuple):
    """All that the text of a graph can say."""

    costs: Costs
    start: str
    goals: set[str]
    h: dict[str, float]
    places: dict[str, Point]


def read_typed(text: str, directed: bool, start: str | None, goals: set[str] | None) -> Typed:
    """Read lines such as 'S -> A 2' and 'h: S=4, A=2'. Ends that are given overrule the text's."""
    check_length(text)
    lines, h = read_lines(text)
    if sum(len(line.heads) for line in lines) > MAX_EDGES:
        raise ValueError(f"The list is over the limit of {MAX_EDGES:,} edges.")
    settings = take_settings(lines, {start or "S", *(goals or ())})
    start = next(iter(settings.start), "S") if start is None else start
    goals = {*settings.goal} or {"G"} if goals is None else goals
    ends = {start, *goals}
    given = {*ends, *h, *settings.states, *settings.places}
    titles = pass_over_titles(lines, {*ends, *settings.states})
    pass_over_count(lines)
    check_settings(lines, ends)
    check_forms(lines)
    edges = list(edges_in(lines, directed, start, given))
    firsts = {line.form: line for line in reversed(lines)}
    lines.clear()  # a long list needs the room
    check_signs(edges, given)
    check_words(edges, given)
    costs: Costs = {name: {} for name in settings.states}
    costs |= build(edges) if edges or not costs else {}
    settings.check(costs)
    if ONE_WAY in firsts and re.search(r"> ?\d+, ?\d+$", firsts[ONE_WAY].text):
        caution(f"{firsts[ONE_WAY]} is read as a state and a cost. For two states, write 1: 2, 3")
    if ONE_WAY in firsts and BOTH_WAYS not in firsts:
        for line in (it for it in titles if SAYS_UNDIRECTED.search(it.text)):
            caution(f"{line} is passed over, and each arrow goes one way. Write - for both ways.")
    if BARE in firsts and not directed:
        if title := next((it for it in titles if SAYS_DIRECTED.search(it.text)), None):
            raise ValueError(f"{title} speaks of one-way edges. Use arrows, or pass directed=True.")
        if ONE_WAY in firsts:
            caution(
                f"{firsts[BARE]} has no arrow, so it goes both ways. Write -> or - to be clear."
            )
    return Typed(costs, start, goals, h, settings.places)


def pass_over_titles(lines: list[Line], ends: set[str]) -> list[Line]:
    """Remove the lines of words above and below the edges, and return them."""
    titles = []
    named = Counter([*ends, *(name for line in lines for name in line.names)])
    for side in (0, -1):
        for _ in range(min(MAX_TITLES, len(lines) - 1)):
            line = lines[side]
            others = named - Counter(line.names)
            if line.form == ONE_WAY or all(it in others for it in WORD.findall(line.text)):
                break
            if not is_title(line, [it for it in lines if it is not line], others, ends):
                break
            named = others
            titles.append(lines.pop(side))
    return titles


def is_title(line: Line, rest: list[Line], names: Counter[str], ends: set[str]) -> bool:
    """Whether a line with words of its own is unlike the edges. If it could be one, say so."""
    usual = max(rest, key=lambda it: (not ends.isdisjoint(it.names), it.form != BARE, it.has_cost))
    words = set(re.findall(r"\w+", line.text))
    mentioned = (it for it in names if it in words or (len(it) > 3 and it in line.text))
    mentions_state = not all(map(str.isdigit, mentioned))
    has_third_word = any(cost for _, cost in line.heads)
    fits = line.form and has_third_word == line.has_cost == usual.has_cost
    is_like_edge = fits and line.form in (usual.form, BOTH_WAYS)
    has_sign = line.form == LIST or ARROW.search(line.text) or HALF_ARROW.search(line.text)
    stands_out = line.form == BARE and not any(map(WORD.search, names))
    could_be_edge = mentions_state or line.has_cost or any(map(WORD.search, names))
    if is_like_edge and could_be_edge and (mentions_state or not COURSE_WORD.search(line.text)):
        if (stands_out and line.at < rest[0].at) or (line.form == BARE and not mentions_state):
            caution(f"{line} is read as an edge. If it is a title, put # before it.")
        return False
    if mentions_state and (has_sign or (usual.has_cost and line.text[-1].isdigit())):
        return False
    is_odd_header = re.fullmatch(r"(?i)(?!from.to\b)\w+([,;]\w+)+", line.text)
    if mentions_state or is_like_edge or is_odd_header or (line.has_cost and fits):
        caution(
            f"{line} is passed over as a title. Put # before it if that is right, "
            "or write it with an arrow if it is an edge."
        )
    return True


def pass_over_count(lines: list[Line]) -> None:
    """Many books' files open with the number of nodes and of edges."""
    found = lines[1:] and re.fullmatch(r"(\d{1,6})[ ,;](\d{1,6})( \d+)?", lines[0].text)
    if not found:
        return
    nodes, edges = int(found[1]), int(found[2])
    names = {name for line in lines[1:] for name in line.names}
    fits = nodes >= len(names) and len(lines) - edges in (1, 2)  # a query may close the file
    if not (fits or (not found[3] and edges >= len(names) and nodes == len(lines) - 1)):
        return
    if not lines[0].has_cost and (lines[1].has_cost or not any(map(str.isdigit, names))):
        del lines[0]
    else:
        caution(
            f"{lines[0]} is read as an edge, but it may be a count of the nodes and edges. "
            "If so, put # before it. If not, write it with a dash or an arrow."
        )


def check_settings(lines: list[Line], ends: set[str]) -> None:
    """'h S 4' and 'start S' have the form of edges, from a state to which nothing leads."""
    states = {*ends, *(head for line in lines for head, _ in line.heads)}
    states |= {line.tail for line in lines if line.form in (ONE_WAY, BOTH_WAYS)}
    tails = {*ends, *(line.tail for line in lines)}
    unsure = [line for line in lines if line.tail not in states]
    is_plain = not any(map(WORD.search, states)) or any(it.form != LIST for it in lines)
    for line in unsure:
        if re.match(r"(?i)(start|goal)s?( ?[:=]| \S+$)", line.text):
            raise ValueError(f"{line}: name the ends as in 'start: S' and 'goal: G, H'.")
        if re.match(r"(?i)at ?:", line.text):
            if not line.form or any(
                re.search(r" \W*\d", it) and it not in tails for it in line.names
            ):
                raise ValueError(f"{line} seems to place states. {AT_HELP}")
            caution(f"{line} is read as edges from a state {line.tail!r}. For places: {AT_HELP}")
        if re.match(r"(?i)(h[\d*]?|heur\w*|est|estimates?)\b", line.text):
            check_is_no_estimate(line, lines, ends)
        elif line.form == LIST and is_plain and WORD.search(line.tail):
            raise ValueError(f"{line} is unlike the edges, and nothing leads to it. {HELP}")
    for line in lines:
        if line.form == BARE and line.tail in ends and line.heads == (("h", "0"),):
            raise ValueError(f"{line} seems to give h. {H_HELP}")


def check_is_no_estimate(line: Line, lines: list[Line], ends: set[str]) -> None:
    """H is a state where other lines have the same form, and names of the same case."""
    siblings = (it for it in lines if it.form == line.form and it.tail != line.tail)
    is_state = SHORT.fullmatch(line.tail) and not any(cost == "0" for _, cost in line.heads)
    if not (is_state and any(it.tail.islower() == line.tail.islower() for it in siblings)):
        raise ValueError(f"{line} seems to give h. {H_HELP}")
    if line.has_cost and line.names[1] == lines[0].tail and line.names[1] in ends:
        caution(f"{line} is read as an edge. If it gives h, write h: S=4, A=2")


def check_forms(lines: list[Line]) -> None:
    """Refuse a line that fits no form, or has one that does not go with the others'."""
    forms = {line.form for line in lines}
    signed = {name for line in lines if line.form != BARE for name in line.names}
    has_numbers = any(map(NUMBER.fullmatch, signed))
    for line in lines:
        if not line.form:
            raise ValueError(f"{line} cannot be read. {HELP}")
    for line in lines:
        if line.form == LIST and forms & {BARE, BOTH_WAYS}:
            other = next(it for it in lines if it.form in (BARE, BOTH_WAYS))
            raise ValueError(f"{line} has a colon, but line {other.at} has none. {HELP}")
        if line.form == BARE and signed:
            is_prose = signed.isdisjoint(line.names) and WORD.search(line.text)
            has_third_word = line.heads[0][1] and not line.has_cost
            if is_prose or has_third_word or (NUMBER.fullmatch(line.names[1]) and not has_numbers):
                raise ValueError(f"{line} has no arrow, as the others have. {HELP}")


def edges_in(lines: list[Line], directed: bool, start: str, given: set[str]) -> Iterator[Edge]:
    """With no cost after them, the words in 'S -> A B' may be one state, or several."""
    states = given | {line.tail for line in lines}
    entered = {start, *(head for line in lines for head, _ in line.heads)}
    entered |= {line.tail for line in lines if line.form == BOTH_WAYS}

    def are_several(words: list[str]) -> bool:
        if all(it in states or it in entered or SHORT.fullmatch(it) for it in words):
            return True
        are_alike = all(it[0].isupper() for it in words) or all(it[0].islower() for it in words)
        return are_alike and any(it in states and it not in entered for it in words)

    for line in lines:
        one_way = directed if line.form == BARE else line.form != BOTH_WAYS
        for head, cost in line.heads:
            is_list = " " in head and not cost and head not in states and are_several(head.split())
            for name in head.split() if is_list else [head]:
                yield Edge(line.at, line.tail, name, cost, one_way)


def odd_names(edges: list[Edge], given: set[str]) -> dict[str, int]:
    """The names with a sign or a space that may be slips, each with its first line.

    A name is surely meant if it is an end, has an h, or is both entered and left.
    """
    tails = {edge.tail for edge in edges}
    sure = given | {edge.head for edge in edges if edge.head in tails}
    named = ((name, edge.line) for edge in reversed(edges) for name in (edge.tail, edge.head))
    odd = {name: at for name, at in named if name and not name.isalnum() and name not in sure}
    return dict(sorted(odd.items(), key=lambda it: it[1]))


def check_signs(edges: list[Edge], given: set[str]) -> None:
    """Refuse a name that has a piece of an arrow, or is another one but for signs and spaces."""
    counts = Counter([*(name for edge in edges for name in (edge.tail, edge.head)), *given])
    for name, at in odd_names(edges, given).items():
        core = re.sub(r"^-(?=\d)|^<(\w.*)>$", r"\1", name)  # -1 and <b> are names
        is_loose = re.search(rf"^>|<$|^[{SIGNS}*•.]+( |$)| [{SIGNS}.]+$", core)
        if is_loose or (counts[name] == 1 and core != core.strip(SIGNS)):
            raise ValueError(f"Line {at}: {name!r} has a stray sign. {HELP}")
    spellings: dict[str, str] = {}
    for name in filterfalse(str.isalnum, counts):
        letters = re.sub(rf"[{SIGNS} ._~|/\\]", "", name)
        twin = letters if letters in counts else spellings.setdefault(letters, name)
        slip, meant = sorted([name, twin], key=lambda it: counts[it] - (it in given))
        is_named_once = counts[slip] - (slip in given) == 1
        if slip != meant and is_named_once and re.search(r"[^\W\d]", letters):
            at = next(edge.line for edge in edges if slip in (edge.tail, edge.head))
            raise ValueError(f"Line {at}: {slip!r} is {meant!r} elsewhere. Spell both alike.")


def check_words(edges: list[Edge], given: set[str]) -> None:
    """Refuse a name that is a state with something after it, such as 'A 1' in 'S -> A 1 000'."""
    names = given.union(*((edge.tail, edge.head) for edge in edges))
    with_digits = sum(bool(re.search(r"\d", name)) for name in names)
    doubts = []
    for name, at in odd_names(edges, given).items():
        if (numbered := re.fullmatch(r"\d+[.)] (.+)", name)) and numbered[1] in names:
            raise ValueError(f"Line {at}: delete the number before {numbered[1]!r}.")
        first, *rest = words = re.split(rf"[{SIGNS} /]+", name.strip(SIGNS))
        known = [it for it in words if it in names and rest]
        is_short = " " in name and SHORT.fullmatch(first)
        has_number = any(re.match(r"\W*\d", it) for it in rest) and not WORD.search(" ".join(rest))
        if (
            known == words
            or (known and all(map(SHORT.fullmatch, words)))
            or ((first in known or is_short) and has_number)
        ):
            raise ValueError(
                f"Line {at}: {name!r} does not look like one name. Write a cost as a plain number, "
                "put commas between several states, as in 'S -> A 1000, B 2', or use _ in a name."
            )
        if " " in name and (known or (with_digits == 1 and has_number)):
            doubts.append(f"Line {at}: {name!r} is read as one state.")
    if doubts:
        caution(f"{doubts[0]} If it is two, put a comma between them; if one, join it with _.")
