"""One run of a student's search on one case, and what is wrong with it, if anything."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, groupby
from typing import Any, NamedTuple, TypeAlias

from ...algorithms.meter import Result
from ...problems.problem import Problem, State
from ...recording.events import Expanded, Tested
from ...recording.recorder import Recorder
from ...recording.solutions import NotASolution, follow
from ...words import Algorithm, arrowed, counted, number, quoted
from ..exercise import Fault
from ..guarded import need_written
from .cases import LETTERS, Case, UnorderedState

BUDGET = 5_000  # expansions: far more than the most wasteful right answer needs on a case
IDLE_LINES = 30_000


class Standing(NamedTuple):
    """What the expansions so far tell of a state. `first` and `latest` count expansions."""

    state: State
    h: float
    steps: int = 0
    g: float = 0
    edge: float = 0
    parent: "Standing | None" = None
    first: int = -1
    latest: int = -1


Key: TypeAlias = Callable[[Standing], float]


@dataclass(frozen=True)
class Strategy:
    """A right turn is the smallest by one of the `keys`. `figure` words a state's standing."""

    title: str
    keys: tuple[Key, ...]
    figure: Callable[[Standing], str]
    minimises: str = ""  # 'steps' or 'cost'
    informed: bool = False
    ranked: bool = False  # whether it needs a priority queue
    deepens: bool = False
    once: bool = False  # whether no state may be expanded twice
    early: bool = False  # whether a goal must be recognised when it is generated

    @property
    def limits_f(self) -> bool:
        return self.deepens and self.informed


class Flaw(NamedTuple):
    """What went wrong, and at which expansion, counted from 0; None means at the end."""

    kind: str
    text: str
    at: int | None = None


class Cause(NamedTuple):
    """Why, and the expansion at which it shows, if that is not where the flaw is."""

    text: str
    at: int | None = None


class Run:
    """Only a state's first expansion is held to the strategy, so asking twice does no harm."""

    def __init__(
        self,
        answer: Algorithm,
        strategy: Strategy,
        case: Case,
        budget: int = BUDGET,
        lines: int = 0,
    ) -> None:
        self.answer, self.strategy, self.case, self.budget = answer, strategy, case, budget
        self.problem = case.problem()
        random.seed(0)  # an answer that shuffles gets the same verdict every time
        recorder = Recorder(answer, self.problem, budget, lines, IDLE_LINES)
        self.trace, self.borrows = recorder.run(), recorder.tracer.met_search
        need_written(self.trace.error)
        if self.trace.error and self.trace.error.spent:  # there is no time to try smaller cases
            raise Fault(f"Here is a small case: {case.described(True)}\n{self.trace.error}")
        self.order, returned = self.trace.order, self.trace.returned
        self.path: Any = returned.path if isinstance(returned, Result) else returned
        self.exception = self.trace.error.exception if self.trace.error else None

    @property
    def compares_states(self) -> bool:
        """Whether it failed only because this case's states cannot be compared with <."""
        error = self.exception
        return isinstance(error, TypeError) and str(error).count(UnorderedState.__name__) == 2

    def on(self, case: Case, budget: int = BUDGET) -> "Run":
        """The same answer on another case."""
        return Run(self.answer, self.strategy, case, budget)

    def obliged(self, obliging: Callable[[Problem], Problem]) -> "Run":
        """The same answer on the same case, with a problem that answers in another form."""
        return Run(lambda real: self.answer(obliging(real)), self.strategy, self.case, 200)

    @cached_property
    def flaw(self) -> Flaw | None:
        """The earliest thing that is wrong."""
        turn, end = self.wrong_turn(), self.no_answer() or self.wrong_answer()
        if turn and end and end.kind in ("suboptimal", "missed"):
            return turn._replace(text=f"{turn.text} {end.text}")
        if self.strategy.deepens and self.case.is_tree:
            return turn or end or self.wrong_passes()
        return turn or end or self.repeats() or self.late_test()

    @cached_property
    def from_goal(self) -> list[Tested | Expanded]:
        """The first test that finds a goal, and all that is asked after it."""
        return list(dropwhile(lambda it: not getattr(it, "is_goal", False), self.trace.asked))

    @property
    def until_goal(self) -> list[State]:
        """The expansions before that test. Later ones may only rebuild the path."""
        return self.order[: len(self.order) - sum(type(it) is Expanded for it in self.from_goal)]

    def turns(self) -> Iterator[tuple[int, Standing | None, list[Standing]]]:
        """For each first expansion: its place, the state, and all that waited. Goals stay on."""
        start, h = self.problem.initial, self.problem.h
        waiting, done = {start: Standing(start, h(start))}, set()
        for at, state in enumerate(self.order):
            if state in done:
                continue
            here = waiting.get(state)
            yield at, here, list(waiting.values())
            if here is None:
                return
            done.add(state)
            if not self.problem.is_goal(state):
                del waiting[state]
            for child, cost in self.problem.costs[state].items():
                if child not in done:
                    new = Standing(child, h(child), here.steps + 1, here.g + cost, cost, here, at)
                    old = waiting.get(child, new)
                    steps, g = min(old.steps, new.steps), min(old.g, new.g)
                    waiting[child] = old._replace(steps=steps, g=g, latest=at)

    def obeys(self, key: Key) -> bool:
        """Whether it always took a state with the smallest key."""
        return all(it and key(it) <= min(map(key, waiting)) for _, it, waiting in self.turns())

    def wrong_turn(self) -> Flaw | None:
        """It expanded a state that the strategy would not have taken then."""
        keys, figure = self.strategy.keys, self.strategy.figure
        if self.strategy.deepens and not self.case.is_tree:
            return None
        if self.strategy.informed and self.strategy.minimises and not self.case.is_consistent:
            return None  # right forms of A* differ here, so only the cost is judged
        for at, taken, waiting in self.turns():
            if taken is None:
                return Flaw("stray", f"It expands {self.order[at]} before it was generated.", at)
            if all(key(taken) > min(map(key, waiting)) for key in keys):
                due = min(waiting, key=keys[0])
                text = f"It expands {taken.state} ({figure(taken)}) "
                if self.problem.is_goal(due.state):
                    text += f"when it should stop at the goal {due.state} ({figure(due)})."
                    return Flaw("overrun", text, at)
                return Flaw(
                    "order",
                    f"{text}while {due.state} ({figure(due)}) is still in the frontier.",
                    at,
                )
        return None

    def no_answer(self) -> Flaw | None:
        """It crashed, or had to be stopped."""
        error, result = self.trace.error, self.trace.result
        gave_up = result is not None and result.status == "limit reached"
        if (gave_up and len(self.order) >= self.budget) or isinstance(
            self.exception, RecursionError
        ):
            again = (at for at, state in enumerate(self.order) if state in self.order[:at])
            text = f"It does not seem to stop. It expands {', '.join(map(str, self.order[:8]))}, …"
            if not self.order:
                text = "It calls itself without end."
            if error and error.line:
                why = "RecursionError" if self.exception else "It was stopped here."
                text += f"\n{replace(error, message=why)}"
            return Flaw("endless", text, next(again, None))
        if error and not isinstance(self.exception, NotASolution):
            return Flaw(f"crash {type(self.exception).__name__}", str(error))
        return None

    def wrong_answer(self) -> Flaw | None:
        """What it returned is no solution, or not a best one."""
        by_cost = self.strategy.minimises == "cost"
        least, best = self.case.best(by_cost)
        if self.path is None:
            text = f"It returns None, but {arrowed(best)} is a solution."
            left = [state for state in best[:-1] if state not in self.order]
            text += f" It never expands {left[0]}." if left else ""
            return Flaw("missed", text) if best else None
        try:
            end = follow(self.problem, self.path)
        except NotASolution as fault:
            is_list = isinstance(self.path, list | tuple)
            shown = f"It returns {quoted(self.path, 90)}. " if is_list else ""
            return Flaw("invalid", f"{shown}{fault}")
        paid = end.g if by_cost else len(end.path()) - 1
        if self.strategy.minimises and paid > least:
            theirs, ours = (
                f"costs {number(it)}" if by_cost else f"takes {counted(int(it), 'step')}"
                for it in (paid, least)
            )
            text = f"It returns {arrowed(end.path())}, which {theirs}, but {arrowed(best)} {ours}."
            return Flaw("suboptimal", text)
        if unasked := [state for state in end.path()[:-1] if state not in self.order]:
            text = f"Its path continues from {unasked[0]}, but it never expanded that state."
            return Flaw("unasked", f"{text} Use problem.successors or problem.actions.")
        return None

    def repeats(self) -> Flaw | None:
        """It asks about a state more often than about one with as many moves and one parent."""
        order, is_tree = self.until_goal, self.case.is_tree
        for state, moves in self.problem.costs.items():
            places = [at for at, it in enumerate(order) if it == state]
            if len(places) > 1 and (self.strategy.once or (is_tree and not moves)):
                hub = "S" if state == self.problem.initial else "R"
                edges = [("S", hub), *((hub, leaf) for leaf in LETTERS[: len(moves)])]
                usual = self.on(Case({(a, b): 1 for a, b in edges if a != b})).order.count(hub)
                why = "though only one path leads there" if is_tree else "which the task forbids"
                if len(places) > usual:
                    return Flaw("repeats", f"It expands {state} again, {why}.", places[usual])
        return None

    def late_test(self) -> Flaw | None:
        """It expands a new state although a goal has been generated."""
        for at, taken, waiting in self.turns() if self.strategy.early else ():
            goal = next((it for it in waiting if self.problem.is_goal(it.state)), None)
            if taken and goal and goal.parent and not self.problem.is_goal(taken.state):
                text = f"Expanding {goal.parent.state} generates the goal {goal.state}. It could"
                return Flaw("late", f"{text} stop there, but expands {taken.state}.", at)
        return None

    def wrong_passes(self) -> Flaw | None:
        """On a tree, a search with a limit must start again, and go depth-first each time."""
        asked, start = [it.state for it in self.trace.asked], self.problem.initial
        levels = {self.strategy.keys[0](it) for _, it, _ in self.turns() if it}
        needs_passes = len(levels) > 2 and self.case.is_consistent
        if needs_passes and [it for it, _ in groupby(asked)].count(start) < 2:
            text = f"It never starts again from {start}. Each new limit needs a new pass."
            return Flaw("one pass", text)
        if len(self.passes(self.order)) < 2:
            return None
        parents = {child: state for state, out in self.problem.costs.items() for child in out}
        path: list[State] = []
        for at, state in enumerate(self.order):
            if state != start and parents[state] not in path:
                text = f"It leaves the branch of {parents[state]}, and comes back for {state}."
                return Flaw("not deep", f"{text} Each pass must be depth-first.", at)
            path = [*path[: path.index(parents[state]) + 1], state] if state != start else [start]
        return None

    def passes(self, states: list[State]) -> list[list[State]]:
        """The states that it expanded or asked about, cut wherever it goes back to the start."""
        passes: list[list[State]] = []
        for state, _ in groupby(states):
            if state == self.problem.initial or not passes:
                passes.append([])
            passes[-1].append(state)
        return passes
