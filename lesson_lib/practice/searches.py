"""The exercise 'write this search': try the cases, shrink the first that fails, and explain it."""

import inspect
import random
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from typing import Any

from ..recording.tracer import Failure
from .cases import AIMED, INCONSISTENT, LADDER, UNORDERED, Case, random_case
from .causes import KEPT, Cause, cause_of, keeps_state
from .exercise import Exercise, need_function
from .report import Report, player_at
from .runs import Run, Strategy

RANDOM_CASES = 40
MAX_TRIES = 400  # smaller cases
SHORT_BUDGET = 150  # expansions, for a run that is already known not to end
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
        strategy = self.strategy
        aimed = AIMED + UNORDERED * strategy.ranked + [LADDER] * (not strategy.deepens)
        for case in aimed + INCONSISTENT * strategy.informed:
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


def shrunk(run: Run) -> Run:
    """The run on the smallest case found that has the same flaw, for the same cause."""

    def nature(run: Run) -> object:
        return run.flaw and (run.flaw.kind, bool(run.case.best()[1]), cause_of(run)[0])

    budget = SHORT_BUDGET if run.flaw and run.flaw.kind == "endless" else run.budget
    wanted, case = nature(run), run.case
    candidates, place, refused = list(case.smaller()), 0, 0
    for _ in range(MAX_TRIES):
        if refused >= len(candidates):
            break
        place %= len(candidates)
        smaller = candidates[place]
        if smaller.is_admissible and nature(run.on(smaller, budget)) == wanted:
            case, candidates, refused = smaller, list(smaller.smaller()), 0
        else:
            place, refused = place + 1, refused + 1
    if (run.strategy.deepens and case.edges != run.case.edges) or len(case.graph) > 4:
        budget = run.budget  # such a run may be long, and yet end
    for final in (case.relettered(), case) if case is not run.case else ():
        if nature(confirmed := run.on(final, budget)) == wanted:
            return confirmed
    return run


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
    lines = [
        f"Here is a small case{about}: {case.described(with_costs)}",
        run.flaw.text,
        *([f"Likely cause: {cause.text}"] if cause else []),
    ]
    at = cause.at if cause and cause.at is not None else run.flaw.at
    return Report(False, "\n".join(lines), case.problem(), partial(player_at, shown.trace, at))
