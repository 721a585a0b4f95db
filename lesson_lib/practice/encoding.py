"""The exercise 'write this puzzle as a Problem'."""

from dataclasses import dataclass
from typing import Any

from ..algorithms.search import astar
from ..algorithms.space import Space
from ..problems.problem import Problem, State, check_problem
from ..problems.words import counted, number, quoted
from .exercise import Explained, NotAttempted, is_blank, wrong_kind
from .guarded import call, explore
from .matching import same
from .report import Report


@dataclass
class Encoding(Explained):
    """A Problem that behaves like the `reference`, however it writes its states.

    Without `count_states`, only the cheapest solution's cost must agree.
    """

    reference: Problem
    count_states: bool = True

    def judge(self, answer: Any) -> Report:
        problem = call(answer, doing="Making the problem fails.") if callable(answer) else answer
        if not isinstance(problem, Problem):
            raise wrong_kind(answer, "Give your subclass of Problem.")
        parts = ("initial", "actions", "successors")
        if any(is_blank(getattr(problem, name, None)) for name in parts):
            raise NotAttempted
        call(check_problem, problem)
        ours = explore(self.reference)
        theirs = explore(problem, 10 * len(ours.depth) + 1000)
        wanted, found = len(ours.depth), len(theirs.depth)
        best = ours.true_costs().get(self.reference.initial)
        cost = theirs.true_costs().get(problem.initial)
        reach = f"{'' if theirs.complete else 'over '}{counted(found, 'state')}"
        if self.count_states and found not in (wanted, len(before_goals(ours))):
            some = ", ".join(map(quoted, list(theirs.depth)[-3:]))
            why = "An action is missing, is forbidden when it should not be, or has a wrong result."
            if found > wanted:
                why = (
                    "Is a forbidden move allowed? Does a state hold something that does not matter?"
                )
            counts = f"Your problem can reach {reach}, and the puzzle has {wanted:,}."
            return Report(False, f"{counts} {why}\nThe last states found: {some}.")
        if cost is None and best is not None:
            return Report(False, f"Your problem can reach {reach}, but is_goal accepts none.")
        if cost is not None and not same(cost, best):
            true = "has none" if best is None else f"needs {number(best)}"
            route = quoted(call(astar, problem, {}).path)
            costs = f"Your problem's cheapest solution costs {number(cost)}, but the puzzle {true}."
            return Report(False, f"{costs} Check each move, each cost and the end of:\n{route}")
        solution = "no solution" if cost is None else f"a cheapest solution of cost {number(cost)}"
        return self.right(f"Your problem has {reach} and {solution}.")


def before_goals(space: Space) -> set[State]:
    """The states that are left if a goal has no moves, which is a fair way to encode one."""
    pending = list(space.depth)[:1]
    reached, goals = set(pending), set(space.goals)
    for state in pending:
        new = set() if state in goals else space.costs.get(state, {}).keys() - reached
        reached |= new
        pending += new
    return reached
