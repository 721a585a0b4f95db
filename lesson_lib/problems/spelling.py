"""Finds names that are probably typing mistakes, each of which would become a state of its own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import networkx as nx

from ..guards import caution
from .edges import Costs, Edge

MAX_CHECKED = 5_000  # states; a larger graph was not typed, so only its letter case is checked
STRAY_SIGN = re.compile(r"^[-–—−<>←=:*•]|[-–—−<>←=:]$")
SIGNED_NAME = re.compile(r"-\d.*|<\w.*>")  # -1 and <b> are names
# Signs that do not tell two names apart. Those that belong to a number do: 1.5, -1 and 0 1.
PUNCTUATION = re.compile(r"""[()\[\]{}"“”]|(?<!\d)[ _.]|[-–—−<>=:;!? _.](?!\d)""")
IF_MEANT = "If it is right as it is, list every state in a line such as 'states: S, A, G'."


def check_case(edges: Sequence[Edge]) -> None:
    """Refuse two names that differ only in upper and lower case."""
    spellings: dict[str, str] = {}
    for edge in edges:
        for name in (edge.tail, edge.head):
            if (first := spellings.setdefault(name.casefold(), name)) != name:
                raise ValueError(f"Line {edge.line}: {name!r} was {first!r} above. Spell it so.")


def broken_names(edges: Sequence[Edge], named: set[str]) -> Iterator[str]:
    """A message for each name that holds a piece of an arrow, or may be several names.

    A name is taken as meant if it is `named` by a setting, or edges both enter and leave it.
    """
    tails, heads = {edge.tail for edge in edges}, {edge.head for edge in edges}
    states, meant = named | tails | heads, named | (tails & heads)
    for edge in edges:
        for name in (it for it in (edge.tail, edge.head) if it not in meant):
            words = name.split()
            are_letters = edge.cost is None and all(len(word) <= 2 for word in words)
            if STRAY_SIGN.search(name) and not SIGNED_NAME.fullmatch(name):
                yield f"Line {edge.line}: {name!r} has a stray sign. Write an edge as 'S -> A 2'."
            elif len(words) > 1 and (are_letters or not states.isdisjoint(words)):
                yield (
                    f"Line {edge.line}: {name!r} does not look like one name. Put commas between "
                    f"states, and write a cost as a plain number: 'S -> A 1000, B 2'. {IF_MEANT}"
                )


def misspelt_names(
    edges: Sequence[Edge], costs: Costs, start: str, named: set[str]
) -> Iterator[str]:
    """A message for each two names that seem to be one state, unless both are `named`."""
    if len(costs) > MAX_CHECKED:
        return
    lines = {name: edge.line for edge in reversed(edges) for name in (edge.tail, edge.head)}
    names = sorted(lines, key=lines.__getitem__)
    graph: nx.DiGraph[str] = nx.DiGraph([(a, b) for a in costs for b in costs[a]])
    reached = {start, *nx.descendants(graph, start)} if start in graph else set(graph)
    for a, b in alike_pairs(names, without_punctuation):
        if not ({a, b} <= named or b in nx.all_neighbors(graph, a)):
            yield f"Line {lines[b]}: {b!r} was {a!r} above. Spell both alike. {IF_MEANT}"
    for pair in alike_pairs(names, without_a_letter):
        around = [set(nx.all_neighbors(graph, name)) for name in pair]
        if set(pair) <= named or pair[0] in around[1] or around[0] == around[1]:
            continue  # an edge between them, or a common place in the graph, shows two states
        other, name = sorted(pair, key=lambda it: it not in reached)
        where = f"Line {lines[name]}: {name!r} is nearly {other!r} of line {lines[other]}"
        if name not in reached:
            yield f"{where}, and nothing leads to it from {start}. Spell both alike. {IF_MEANT}"
        elif all(len(it) == 1 for it in around):
            yield f"{where}, and each has only one edge. Spell both alike. {IF_MEANT}"
        elif any(len(it) == 1 for it in around):
            caution(f"{where}, but they are read as two states. {IF_MEANT}")


def without_punctuation(name: str) -> set[str]:
    """What 'Brno' and 'Brno.' have in common."""
    return {PUNCTUATION.sub("", name).casefold() or name}


def without_a_letter(name: str) -> set[str]:
    """The name, and the name less one letter of a long word. Sibiu and Sibu share one of these."""
    words = re.finditer(r"[^\W\d_]{4,}", name[:100])
    return {name, *(name[:i] + name[i + 1 :] for word in words for i in range(*word.span()))}


def alike_pairs(names: list[str], forms: Callable[[str], set[str]]) -> list[tuple[str, str]]:
    """The pairs of names that share one of their forms, the earlier name first.

    A name that is like several others, as in NodeA, NodeB and NodeC, is part of a series.
    """
    groups = defaultdict(list)
    for name in names:
        for form in forms(name):
            groups[form].append(name)
    alike: dict[str, set[str]] = {name: set() for name in names}
    for group in groups.values():
        for name in group:
            alike[name].update(group[:3])  # three are enough to show a series
    pairs = ((min(alike[name] - {name}), name) for name in names if len(alike[name]) == 2)
    return [(a, b) for a, b in pairs if alike[a] == alike[b] and names.index(a) < names.index(b)]
