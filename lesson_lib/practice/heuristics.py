"""Compares a heuristic with the true cost h*, in every state that can be reached."""

from dataclasses import dataclass
from functools import partial
from math import inf
from statistics import fmean
from typing import NamedTuple

from ..algorithms.space import MAX_STATES
from ..drawing.animation import Animation
from ..drawing.palette import GOLD, GREY
from ..drawing.panels import SIZE
from ..drawing.plots import plot_estimates
from ..drawing.renderers import renderer_for
from ..drawing.renderers.graph import MAX_NAMED
from ..problems.given import as_problem
from ..problems.problem import Estimates, Problem, State
from ..recording.tracer import by_processor_time
from ..unseen import shown_if_dropped
from ..widgets.display import draw
from ..words import apart, counted, number
from .exercise import Fault, NotAttempted, Report, exceeds, is_blank
from .guarded import estimates, explore


class Overestimate(NamedTuple):
    """A state whose h is above the cost of a path from it to a goal."""

    state: State
    h: float
    true_cost: float


class Drop(NamedTuple):
    """An edge along which h decreases by more than the edge costs."""

    state: State
    next_state: State
    cost: float
    h: float
    next_h: float


@dataclass(repr=False)
class HeuristicReport(Report):
    """`admissible` and `consistent` are None without a proof. The witnesses are the worst ones.

    `closeness` is the mean of h / h*, over the states with 0 < h* < ∞.
    """

    admissible: bool | None = None
    consistent: bool | None = None
    overestimate: Overestimate | None = None
    drop: Drop | None = None
    closeness: float | None = None

    def _heading(self) -> tuple[str, str]:
        sign, colour = super()._heading()
        if self.admissible is None and self.picture:
            return "?", GREY
        return ("!", GOLD) if self.admissible and not self.consistent else (sign[0], colour)


@shown_if_dropped
@by_processor_time()
def check_heuristic(
    problem: Problem, h: Estimates = None, *, max_states: int = MAX_STATES
) -> HeuristicReport:
    """Whether h, or else the problem's own, is admissible and consistent, and how near to h*."""
    problem = as_problem(problem)
    try:
        if is_blank(h):
            raise NotAttempted
        estimates(problem, h, [problem.initial])  # a blank or a crash need not wait
        inspector = Inspector(problem, max_states)
        return inspector.verdict(estimates(problem, h, inspector.space.depth))
    except Fault as fault:
        return HeuristicReport(False, str(fault), attempted=fault.attempted)


class Inspector:
    """A problem's states and their true costs, which are upper bounds if it is not complete."""

    def __init__(self, problem: Problem, max_states: int = MAX_STATES) -> None:
        self.problem, self.space = problem, explore(problem, max_states)
        self.true = self.space.true_costs()

    def verdict(self, h: dict[State, float]) -> HeuristicReport:
        """The report on a table of estimates."""
        over = [Overestimate(s, h[s], self.true[s]) for s in h if self.too_high(s, h)]
        drops = [
            Drop(state, child, cost, h[state], h[child])
            for state, edges in self.space.costs.items()
            for child, cost in edges.items()
            if exceeds(h[state], cost + h[child])
        ]
        worst = max(over, key=lambda it: (it.h - it.true_cost, -it.true_cost), default=None)
        drop = max(drops, key=lambda it: it.h - it.next_h - it.cost, default=None)
        improper, proof = self.improper(h), self.space.complete or None
        admissible = False if over or improper else proof
        consistent = False if drops or admissible is False else proof
        shares = [h[state] / cost for state, cost in self.true.items() if cost > 0]
        closeness = fmean(shares) if shares and proof and min(shares) > -inf else None

        lines = [HEADLINES[admissible, consistent], *improper.values()]
        lines += [self.about_state(worst, len(over))] if worst else []
        lines += [self.about_edge(drop, len(drops))] if drop else []
        lines.append(self.about_reach(closeness))
        witness = worst.state if worst else next(iter(improper), drop and drop[:2])
        marked = [*improper, *(it.state for it in over)] or list(drop[:2] if drop else ())
        ringed = "the edge's two ends" if admissible is not False else "where h is not admissible"
        picture = partial(self.picture, h, marked, f"Circled: {ringed}." if marked else "")
        return HeuristicReport(
            bool(admissible),
            "\n".join(lines),
            witness,
            picture,
            admissible=admissible,
            consistent=consistent,
            overestimate=worst,
            drop=drop,
            closeness=closeness,
        )

    def too_high(self, state: State, h: dict[State, float]) -> bool:
        return exceeds(h[state], self.true.get(state, inf))

    def improper(self, h: dict[State, float]) -> dict[State, str]:
        """A state where h is negative, and a goal where it is not 0, each with its sentence."""
        rules, lowest = {}, min(h, key=h.__getitem__)
        if exceeds(0, h[lowest]):
            rules[lowest] = "never be negative"
        if goals := [goal for goal in self.space.goals if exceeds(h[goal], 0)]:
            rules[goals[0]] = "be 0 at a goal"
        return {
            state: f"h must {rule}, but at {self.problem.label(state)} it is {number(h[state])}."
            for state, rule in rules.items()
        }

    def about_state(self, worst: Overestimate, count: int) -> str:
        h, true = apart(worst.h, worst.true_cost)
        bound = "h* =" if self.space.complete else "h* is at most"
        return (
            f"It overestimates in {counted(count, 'state')}. "
            f"The worst is {self.problem.label(worst.state)}: h = {h}, but {bound} {true}."
        )

    def about_edge(self, drop: Drop, count: int) -> str:
        here, there = self.problem.label(drop.state), self.problem.label(drop.next_state)
        h, cost, next_h, _ = apart(drop.h, drop.cost, drop.next_h, drop.cost + drop.next_h)
        return (
            f"On {counted(count, 'edge')}, h decreases by more than the cost. The worst is "
            f"{here} → {there}: h goes from {h} to {next_h}, but the move costs {cost}."
        )

    def about_reach(self, closeness: float | None) -> str:
        size = len(self.space.depth)
        if not self.space.complete:
            return f"The space is too large to finish: only the first {size:,} states were checked."
        sentence = f"Every state that can be reached was checked: {size:,} in all."
        if dead := size - len(self.true):
            sentence += f" From {dead:,} of them no goal can be reached, so there h* = ∞."
        if closeness is not None and 0 <= closeness < inf:
            sentence += f" On average, h is {closeness:.0%} of h*."
        return sentence

    def picture(self, h: dict[State, float], marked: list[State], caption: str) -> Animation:
        """h beside h* on the problem's own map, or else the one plotted against the other."""
        layout = renderer_for(self.problem, SIZE).map({})
        drawable = len(h) <= MAX_NAMED and None not in h
        if layout:
            drawable = not (layout.is_coarse or layout.is_shared)
        if self.space.complete and drawable:
            both = {"h": h, "h*, the true cost": {s: self.true.get(s, inf) for s in h}}
            return draw(self.problem, values=both, marked=marked, caption=caption)
        pairs = sorted({(cost, h[state]) for state, cost in self.true.items()})
        too_high = [(cost, value) for cost, value in pairs if exceeds(value, cost)]
        others = [(cost, value) for cost, value in pairs if not exceeds(value, cost)]
        return plot_estimates(too_high, others, exact=self.space.complete)


HEADLINES = {
    (True, True): "Admissible and consistent.",
    (True, False): "Admissible, but not consistent.",
    (False, False): "Not admissible, and so not consistent.",
    (None, False): "Not consistent. There is no proof that it is admissible, or that it is not.",
    (None, None): "No fault was found, but there is no proof that it is admissible or consistent.",
}
