"""The cases: those that aim at one misconception each, and random ones."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from ...problems.problem import State
from .cases import LETTERS, Case, Edges


@dataclass(frozen=True)
class UnorderedState:
    """A state that cannot be compared with <."""

    name: str

    def __repr__(self) -> str:
        return self.name


def case(
    edges: str, about: str, goals: str = "G", alias: Mapping[str, State] | None = None, **h: float
) -> Case:
    """A case from text in which 'SA2' is an edge from S to A that costs 2."""
    costs: Edges = {(it[0], it[1]): int(it[2:]) for it in edges.split()}
    return Case(costs, h, goals, alias or {}, about)


def random_case(seed: int, tree: bool = False, consistent: bool = True) -> Case:
    """A graph of five to nine states that has a solution, with an admissible heuristic."""
    rng = random.Random(seed)
    goals = rng.choice(["G", "G", "GH"])
    names = ["S", *rng.sample(LETTERS[:6], rng.randint(3, 6)), *goals]
    pairs = [(rng.choice(names[max(0, i - 3) : i]), names[i]) for i in range(1, len(names))]
    if not tree:
        pairs += [(rng.choice(names[:-1]), rng.choice(names)) for _ in range(len(names) - 1)]
        pairs += [(b, a) for a, b in pairs if rng.random() < 0.25]
    rng.shuffle(pairs)
    unit = rng.choice([1, 1, 1, 0.25])  # quarters add up without rounding noise
    edges: Edges = {pair: unit * rng.choice([1, 1, 2, 3, 4, 6, 9]) for pair in pairs}
    # True costs on cheaper edges are consistent, and anything below those is admissible.
    relaxed = {pair: cost - unit * rng.randint(0, 1) for pair, cost in edges.items()}
    below = Case(relaxed, goals=goals).true_costs()
    h = {name: below.get(name, max(below.values())) for name in names}
    if not consistent:
        h = {name: rng.choice([0, value // 2, value, value]) for name, value in h.items()}
    return Case(edges, h, goals)


CELLS = {name: divmod(i, 3) for i, name in enumerate("SABCG")}
PLACES = {name: UnorderedState(name) for name in "SABCG"}
FORK = "SA1 SB2 AC4 BD1 CE1 DF5 EG1"
CORRIDOR = ["S", *(f"{letter}{row}" for row in "12" for letter in LETTERS[:14]), "G"]

# The simplest come first: that an answer passed them is part of the evidence for a later cause.
AIMED = [
    case("SA1 AG1", "one road leads to the goal"),
    case("SA1 SB1 BG1", "one road is a dead end"),
    case(FORK, "two roads compete for the next turn", S=5, A=5, B=4, C=2, D=3, E=1, F=1),
    case("SA2 SB1 AC1 AD3 BE3 BF6 CI5 EJ1 JK1 IG1", "the roads fork twice", A=3, C=2, D=1),
    *(random_case(seed, tree=True) for seed in range(8)),
    case("SA1", "the start is a goal", goals="S"),
    case("SA1", "no goal can be reached"),
    case("SA1 AB1 BA1", "there is a cycle, and no goal can be reached"),
    case("SA1 AB1 BC1 CA1", "there is a cycle of three, and no goal can be reached"),
    case("SA1 AS1 AB1 BA1", "every move can be undone, and no goal can be reached"),
    case("SA1 AS1 AB1 BA1 BC1 CB1", "a longer road can be walked back, and leads to no goal"),
    case("SA1 AS1 AB1 BA1 BG1", "every move can be undone"),
    case("SS1 SA1 AA1 AG1", "some moves change nothing"),
    case("SA1 SG8 AG2", "the first way to the goal is short, but dear"),
    case("SA1 SB5 AB1 BG1", "a cheaper way to a waiting state turns up"),
    case("SA1 SB2 AB5 BG1", "a dearer way to a waiting state turns up"),
    case("SA1 SB8 AB1 BG3 SG7", "a waiting state must move forward in the frontier"),
    case("SA1 AB1 BC1 CD1 DG1 SE1 EC1", "a long way and a short way meet"),
    case("SA1 SB1 SC1 AC1 CA1 BG1", "a state is met again while it waits"),
    case("SA1 AG5 SB2 BC1 CH1", "there are two goals", goals="GH"),
    case("SA1 AG1", "the states are numbers", alias={"S": 0, "A": 1, "G": 2}),
    case("SA1 AG1", "the states are numbers", alias={"S": 1, "A": 0, "G": 2}),
    case("SA1 AG1", "the states are numbers", alias={"S": 2, "A": 1, "G": 0}),
    case("SA1 SB1 AB1 BG1", "the states are numbers", alias={"S": 0, "A": 1, "B": 2, "G": 3}),
    case("SA1 AS1 SB2 BC1 CG1", "the states are tuples, as in a maze", alias=CELLS),
    Case(dict.fromkeys(pairwise(CORRIDOR), 1), about="the goal is far away"),
]
UNORDERED = [
    case("SA1 SB2 BG2", "the states have no order", alias=PLACES, S=2, A=3, B=1),
    case("SA1 SB1 AG1", "states that have no order tie", alias=PLACES),
    case("SA1 SB1 AC1 BC1 CG1", "two ways to a state tie", alias=PLACES),
]
LADDER = case("SA1 SB1 AC1 BC1 CD1 CE1 DF1 EF1", "roads part and meet, and none is a solution")
INCONSISTENT = [
    case("SA1 SB4 AB1 BG5", "h is admissible, but not consistent", A=5),
    case("SA1 SB4 AB1 BG5 SG8", "h is admissible, but not consistent", A=5),
    case("SA1 SB3 AB1 BC1 CG5 SG9", "h is admissible, but not consistent", A=6),
]
