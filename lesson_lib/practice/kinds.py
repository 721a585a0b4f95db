"""The kinds of exercise that take a few lines to set. A pass shows the `explanation`."""

import copy
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from itertools import islice, zip_longest
from numbers import Real
from typing import Any

from ..algorithms.search import astar
from ..algorithms.space import Space
from ..drawing.pictures import draw
from ..problems.graph import GraphProblem
from ..problems.maze import Maze
from ..problems.problem import Problem, State, check_problem
from ..problems.words import counted, listed, number
from ..recording.record import record
from ..recording.recorder import Algorithm
from ..recording.replay import Replay
from ..recording.trace import Trace
from .exercise import Exercise, Fault, call, explore, is_blank, need_function, quoted
from .inspector import Survey, estimates
from .report import Report, player_at


@dataclass
class Explained(Exercise):
    """An exercise with something to say once it is solved."""

    _: KW_ONLY
    explanation: str = ""

    def right(self, figures: str = "") -> Report:
        return Report(True, f"{figures} {self.explanation}")


@dataclass
class Order(Explained):
    """The states in the order that a real run expands them; only the `first` few, if given."""

    algorithm: Algorithm
    problem: Problem
    first: int | None = None

    def judge(self, answer: Any) -> Report:
        trace = record(self.algorithm, self.problem)
        labels = [self.problem.label(state) for state in trace.order]
        path = trace.result.path if trace.result else None
        goal = [self.problem.label(path[-1])] if path else []
        given = self.names(answer, labels + goal)
        asked = len(labels[: self.first])
        wanted = (labels + goal)[: max(asked, len(given))]  # more is fine, the goal included
        for place, (theirs, ours) in enumerate(zip_longest(given, wanted)):
            so_far = f"Right for {counted(place, 'state')}. " if place else ""
            if theirs is None:
                return Report(False, f"{so_far}Go on: {asked - place} more to come.")
            if ours is None:
                return Report(False, f"{so_far}But the search ends there, before {theirs}.")
            if plain(theirs) != plain(ours):
                wrong = f"{so_far}Number {place + 1} is {ours}, not {theirs}."
                picture = partial(player_at, trace, place, before=True)
                return Report(False, f"{wrong} {why(trace, place, theirs)}", place + 1, picture)
        return self.right()

    def names(self, answer: Any, labels: list[str]) -> list[str]:
        """The answer's states by name, from a list or from text such as 'S A B' or 'S → A'."""
        if isinstance(answer, list | tuple):
            return [it if isinstance(it, str) else self.problem.label(it) for it in answer]
        if not isinstance(answer, str):
            raise Fault(Report(False, 'Give the states as a list, or as text such as "S A B".'))
        if all(len(label) == 1 for label in labels) and answer.strip().isalnum():
            return list(answer.strip())
        spaced = [re.escape(it) for it in sorted(labels, key=len, reverse=True) if " " in it]
        name = "|".join([*spaced, r"\([^)]*\)", r"""[^\s,;→>'"\[\]]+"""])
        return re.findall(name, re.sub(r"->|\s-\s", " ", answer), re.IGNORECASE)


def why(trace: Trace, place: int, pick: str) -> str:
    """What the real frontier has to say against the pick, after so many expansions."""
    if place == 0:
        return "The start comes first."
    if plain(pick) in (plain(trace.problem.label(state)) for state in trace.order[:place]):
        excuse = f"{pick} has been expanded already."
    else:
        excuse = f"{pick} is not in the frontier then."
    replay, waiting = Replay(trace), {}
    for moment in replay:
        if replay.limit is not None:
            return "Each pass begins at the start. A state at the limit is tested, not expanded."
        if moment == "turn" and replay.turns == place:
            frontier = [(entry, spot) for entry, spot in replay.frontier() if entry and spot]
            waiting = {plain(trace.problem.label(spot.state)): entry for entry, spot in frontier}
    taken = trace.order[place:] or (trace.result and trace.result.path or [])[-1:]
    due, picked = waiting.get(plain(trace.problem.label(taken[0]))), waiting.get(plain(pick))
    if due is None:
        return ""
    if not due.why:
        return "" if picked else excuse
    reason = f"It is next because {due.why}."
    if picked is None:
        return f"{reason} {excuse}"
    if picked.numbers and [*picked.numbers.values()][-1] == [*due.numbers.values()][-1]:
        rule = "the smaller h, then " * ("f" in due.numbers) + "the earlier entry"
        return f"They tie, and a tie goes to {rule}."
    return f"{reason} {pick} " + (f"has {picked.formula}." if picked.formula else "must wait.")


def plain(text: str) -> str:
    """The text without what a typist may vary."""
    return "".join(text.split()).casefold()


@dataclass
class Number(Explained):
    """The number that `compute` gives. `remarks` say what is behind some wrong values."""

    compute: Callable[[], float | None]
    remarks: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = 0

    def judge(self, answer: Any) -> Report:
        if isinstance(answer, bool) or not isinstance(answer, Real):
            return Report(False, f"The answer is {quoted(answer)}. Give a number, with no quotes.")
        if same(answer, self.compute(), self.tolerance):
            return self.right()
        remarks = (it for wrong, it in self.remarks.items() if same(answer, wrong, self.tolerance))
        return Report(False, f"It is not {answer}. {next(remarks, '')}")


@dataclass
class Choice(Explained):
    """An exact value; in text, case and spaces do not count. A set may be given in any order."""

    correct: object
    remarks: Mapping[Any, str] = field(default_factory=dict)
    options: Sequence[object] = ()

    def judge(self, answer: Any) -> Report:
        if alike(answer, self.correct):
            return self.right()
        if self.options and not any(alike(answer, option) for option in self.options):
            options = listed([repr(option) for option in self.options], most=12)
            return Report(False, f"The answer is {quoted(answer)}. The choices are {options}.")
        remarks = (it for wrong, it in self.remarks.items() if alike(answer, wrong))
        return Report(False, f"It is not {quoted(answer)}. {next(remarks, '')}")


@dataclass
class Quiz(Explained):
    """A dictionary of short answers. Each question has its right option, and a nudge towards it."""

    options: Sequence[object]
    questions: Mapping[str, tuple[object, str]]

    def judge(self, answer: Any) -> Report:
        if not isinstance(answer, Mapping) or set(answer) != set(self.questions):
            return Report(False, f"Give a dictionary with the keys {list(self.questions)}.")
        if all(given is ... for given in answer.values()):
            return Report(False, "Not attempted yet.", attempted=False)
        for key, (correct, nudge) in self.questions.items():
            if (given := answer[key]) is ...:
                return Report(False, f"Right so far. Go on with {key!r}.")
            if not any(alike(given, option) for option in self.options):
                options = listed([repr(option) for option in self.options], most=12)
                return Report(False, f"{key!r} is {quoted(given)}. The choices are {options}.")
            if not alike(given, correct):
                return Report(False, f"Look at {key!r} again. {nudge}")
        return self.right()


def alike(given: Any, wanted: Any) -> bool:
    """Whether a typed answer means the wanted one."""
    if isinstance(wanted, str):
        return isinstance(given, str) and plain(given) == plain(wanted)
    if isinstance(wanted, set | frozenset) and isinstance(given, set | frozenset | list | tuple):
        return all(any(alike(a, b) for b in wanted) for a in given) and all(
            any(alike(a, b) for a in given) for b in wanted
        )
    if isinstance(wanted, list | tuple) and isinstance(given, list | tuple):
        return len(given) == len(wanted) and all(map(alike, given, wanted))
    if isinstance(wanted, dict) and isinstance(given, dict):
        return given.keys() == wanted.keys() and all(alike(given[k], wanted[k]) for k in wanted)
    return same(given, wanted)


def same(given: Any, wanted: Any, tolerance: float = 0) -> bool:
    """Equality that forgives rounding noise, and a list in place of a tuple."""
    if isinstance(given, int) and isinstance(wanted, int):
        return abs(given - wanted) <= tolerance
    if isinstance(given, Real) and isinstance(wanted, Real):
        return math.isclose(given, wanted, abs_tol=tolerance + 1e-12)
    if isinstance(given, list | tuple) and isinstance(wanted, list | tuple):
        pairs = zip(given, wanted, strict=False)
        return len(given) == len(wanted) and all(same(a, b, tolerance) for a, b in pairs)
    return bool(given == wanted)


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
            return Report(False, f"The answer is {quoted(answer)}. Give your subclass of Problem.")
        parts = ("initial", "actions", "successors")
        if any(is_blank(getattr(problem, name, None)) for name in parts):
            return Report(False, "Not attempted yet.", attempted=False)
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
                why = "A forbidden move is allowed, or one situation has several spellings."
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


@dataclass
class Counterexample(Explained):
    """Anything for which `test` gives (True, a sentence with the figures that it measured).

    If `kind` is Maze or GraphProblem, the answer is one of those, or the text of one.
    """

    test: Callable[[Any], tuple[bool, str]]
    kind: type[Maze] | type[GraphProblem] | None = None

    def judge(self, answer: Any) -> Report:
        if self.kind and isinstance(answer, str):
            if answer.strip() in ("", "..."):
                return Report(False, "Not attempted yet.", attempted=False)
            answer = call(self.kind.from_text, answer, doing="The text cannot be read.")
        if self.kind and not isinstance(answer, self.kind):
            wanted = f"Give a {self.kind.__name__}, or the text of one."
            return Report(False, f"The answer is {quoted(answer)}. {wanted}")
        passed, figures = call(self.test, answer, doing="The answer cannot be measured.")
        report = self.right(figures) if passed else Report(False, figures)
        report.picture = partial(draw, answer) if self.kind else None
        return report


@dataclass
class ScoredHeuristic(Explained):
    """An admissible heuristic with which A* expands at most `target` states."""

    problem: Problem
    target: int

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.problem)

    def judge(self, answer: Any) -> Report:
        if not isinstance(answer, Mapping):
            need_function(answer)
        estimates(self.problem, answer, [self.problem.initial])  # a blank need not wait
        values = estimates(self.problem, answer, self.survey.space.depth)
        verdict = self.survey.verdict(values)
        if not verdict.admissible:
            return Report(False, verdict.message, verdict.counterexample, verdict.picture)
        expanded = astar(self.problem, values).expanded
        score = f"It is admissible, and A* expands {counted(expanded, 'state')} with it"
        if expanded <= self.target:
            return self.right(f"{score} (the target is {self.target:,}).")
        advice = "Raise the estimates, but never above the true cost."
        return Report(False, f"{score}. The target is {self.target:,} or fewer. {advice}")


@dataclass
class Function(Explained):
    """A function that agrees with `reference`. A case is a tuple of arguments; simplest first."""

    reference: Callable[..., Any]
    cases: Iterable[tuple[Any, ...]]
    tolerance: float = 0

    def __post_init__(self) -> None:
        self.cases = list(self.cases)
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise TypeError("Give the cases as tuples of arguments, such as [(1,), (2,)].")

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        for case in self.cases:
            asked = f"{getattr(answer, '__name__', 'f')}({', '.join(map(quoted, case))})"
            wanted = outcome(self.reference, copy.deepcopy(case))
            given = call(outcome, answer, copy.deepcopy(case), doing=f"{asked} fails.")
            if not same(given, wanted, self.tolerance):
                message = f"{asked} gives {quoted(given)}, but should give {quoted(wanted)}."
                return Report(False, message + " Is a return missing?" * (given is None), case)
        return self.right(f"It is right on {counted(len(list(self.cases)), 'case')}.")


def outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What the function returns, or a list of what it yields."""
    value = function(*arguments)
    return list(islice(value, 100_000)) if isinstance(value, Iterator) else value
