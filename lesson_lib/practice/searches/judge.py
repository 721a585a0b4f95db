"""The exercise 'write this search': try the cases, shrink the first that fails, and explain it."""

import inspect
import random
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from typing import Any

from ...recording.tracer import Failure
from ..exercise import Exercise, need_function
from ..report import Report, player_at
from .cases import Case
from .causes import KEPT, Cause, cause_of, keeps_state
from .graphs import AIMED, INCONSISTENT, LADDER, UNORDERED, random_case
from .runs import Run, Strategy
from .shrinking import shrunk

RANDOM_CASES = 40
SHOWN_EXPANSIONS, SHOWN_LINES = 20, 2_000


@dataclass
class Search(Exercise):
    """A function from a problem to a path, which follows the strategy."""

    strategy: Strategy

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        try:
            inspect.signature(answer).bind("problem")
        except (TypeError, ValueError):
            advice = "The start is problem.initial, and the heuristic is problem.h."
            return Report(False, f"The function must take one argument, the problem. {advice}")
        dice = random.getstate()
        try:
            with redirect_stdout(StringIO()):  # a print in the answer would run thousands of times
                return self.verdict(answer)
        finally:
            random.setstate(dice)

    def verdict(self, answer: Any) -> Report:
        forgetful, runs = not keeps_state(answer, self.strategy), []
        for case in self.cases():
            run = Run(answer, self.strategy, case)
            if run.flaw and not forgetful:
                return explained(run, KEPT)
            if run.flaw:
                run = shrunk(run)
                return explained(run, cause_of(run)[1])
            runs.append(run)
        passed = f"It behaves as {self.strategy.title} should on all {len(runs)} test graphs."
        return Report(True, "\n".join([passed, *self.remarks(runs)]))

    def cases(self) -> Iterator[Case]:
        """Each aimed case in both orders of neighbours, and then random ones."""
        aimed = list(AIMED)
        if self.strategy.ranked:
            aimed += UNORDERED
        if not self.strategy.deepens:
            aimed.append(LADDER)
        if self.strategy.informed:
            aimed += INCONSISTENT
        for case in aimed:
            yield case
            if any(len(out) > 1 for out in case.graph.adj.values()):
                yield case.mirrored()
        for seed in range(RANDOM_CASES):
            yield random_case(seed, consistent=seed < RANDOM_CASES / 2)

    def remarks(self, runs: list[Run]) -> Iterator[str]:
        """What is worth knowing about a right answer."""
        keys = self.strategy.keys
        if len(keys) > 1 and not all(run.obeys(keys[0]) for run in runs):
            yield (
                "It marks a state when it is pushed, so a state that is met again keeps its old "
                "place in the stack. That is fine, but recursive DFS would go there at once."
            )
        repeats = (run.order.count(state) for run in runs for state in run.dead_ends())
        if not self.strategy.deepens and max(repeats) >= 4:
            yield (
                "It expands a state again for every way that leads there. The answers are right, "
                "but on an open grid that takes exponential time. Skip what was expanded before."
            )


def explained(run: Run, cause: Cause | None) -> Report:
    """The report on a flawed run. The player shows a second run, made with its lines recorded."""
    assert run.flaw
    strategy, case, endless = run.strategy, run.case, run.flaw.kind == "endless"
    budget = SHOWN_EXPANSIONS if endless else run.budget
    shown = Run(run.answer, strategy, case, budget, SHOWN_LINES)
    if endless and shown.trace.error:
        shown.trace.error = Failure("It was stopped here.", shown.trace.error.line, stopped=True)
    elif not endless and (shown.order, shown.path) != (run.order, run.path):
        shown = run  # it does something else each time
    with_costs = strategy.minimises == "cost" or any(cost != 1 for cost in case.edges.values())
    about = f", in which {case.about}" if case.about else ""
    lines = [f"Here is a small case{about}: {case.described(with_costs)}", run.flaw.text]
    if cause:
        lines.append(f"Likely cause: {cause.text}")
    at = cause.at if cause and cause.at is not None else run.flaw.at
    return Report(False, "\n".join(lines), case.problem(), partial(player_at, shown.trace, at))
