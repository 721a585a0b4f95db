"""Lets a search that was written for another course run on our problems, unchanged."""

import inspect
import math
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cached_property, partial
from io import StringIO
from typing import Any

from ..guards import moves_from
from ..problems.given import as_problem
from ..problems.graph import GraphProblem
from ..problems.problem import Action, Problem, State
from ..words import Algorithm, did_you_mean, name_of, quoted
from .standing_in import unwatched
from .tracer import Failure, Tracer, is_students

STYLES = {
    "names": "graph[s] is a list of states",
    "pairs": "it is a list of (state, cost)",
    "costs": "graph[s][t] is a cost",
    "pacman": "",
}
MAX_LISTED = 200_000  # states, for a function that goes through the whole graph


def adapt(function: Algorithm, style: str) -> Algorithm:
    """A function of a problem that calls this one in the given style, and returns its path."""
    name, place = name_of(function), 1 if style == "pacman" else 3
    if style not in STYLES:
        hint = did_you_mean(style, STYLES) or f" Choose one of: {', '.join(STYLES)}."
        raise ValueError(f"There is no style {style!r}.{hint}")
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < place:
        wanted = "(problem)" if style == "pacman" else "(graph, start, goal)"
        raise TypeError(f"In the style {style!r}, {name} must take {wanted}.")
    wants_h = len(parameters) > place and is_for_h(parameters[place], function)
    if wants_h and re.search("depth|limit|bound|max", fourth := parameters[place].name.lower()):
        advice = f"Give it a default, as in {fourth}=50: a parameter with none would get h."
        if parameters[place].default is inspect.Parameter.empty:
            raise TypeError(f"{name} needs a value for {fourth}. {advice}")
        wants_h = False

    def adapted(problem: Problem) -> object:
        problem = as_problem(problem)
        h = [Estimate(problem)] * wants_h
        if style == "pacman":
            return after_actions(problem, function(Berkeley(problem), *h))
        graph = Graph(problem, style)
        return path_in(function(graph, problem.initial, graph.goal, *h), problem.initial)

    adapted.__name__, adapted.__module__ = name, "adapted"  # it is not the library's own
    vars(adapted)["adapts"] = function, style
    return adapted


def is_for_h(parameter: inspect.Parameter, function: Algorithm) -> bool:
    """Not `limit=50`, nor the `visited=None` in which a recursion keeps its own things."""
    if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
        return False
    if parameter.default is parameter.empty or callable(parameter.default):
        return True
    code = getattr(function, "__code__", None)
    recurses = code and code.co_name in code.co_names + code.co_freevars
    is_own = recurses or parameter.name in ("visited", "seen", "explored", "closed", "path")
    return parameter.name.startswith("h") or (parameter.default is None and not is_own)


class NeedsAdapting(TypeError):
    """Says how to call `adapt`."""


def advised(function: Algorithm, failure: Failure) -> Failure:
    """If the function failed because it is written in another style, say what mends that."""
    error = failure.exception
    if isinstance(error, NameError | ImportError) and error.name == "util":
        advice = "Copy util.py from the Pac-Man project to this notebook's folder, and import util."
        return replace(failure, message=f"{failure.message.rstrip('.')}. {advice}")
    if error and (advice := call_needed(function, error)):
        return Failure(advice, exception=NeedsAdapting(advice))
    return failure


def call_needed(function: Algorithm, error: BaseException) -> str:
    """Which call of `adapt` the function needs, or '' if its style is not the trouble."""
    name = name_of(function)
    if hasattr(function, "adapts"):
        original, given = function.adapts
        if given == "pacman" or (style := style_of(original, given)) in (None, given):
            return ""
        return f'It fails in the style "{given}". Use adapt({name}, "{style}").'
    if isinstance(error, AttributeError) and error.name in vars(Berkeley(TRIAL)):
        return f'{name} is written for Pac-Man. In its place, use adapt({name}, "pacman").'
    parameters = inspect.signature(function).parameters.values()
    needed = [
        it.name for it in parameters if it.default is it.empty and it.kind < it.VAR_POSITIONAL
    ]
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    if len(needed) not in (3, 4) or {"successors", "actions", "is_goal"}.intersection(names):
        return ""
    calls = [f'adapt({name}, "{it}") if {words}' for it, words in STYLES.items() if words]
    if style := style_of(function):
        calls = [f'adapt({name}, "{style}")']
    takes = f"{name} takes ({', '.join(needed)}), not a problem."
    return f"{takes} In its place, use {'; '.join(calls)}."


def style_of(function: Algorithm, first: str = "names") -> str | None:
    """A style in which a function of (graph, start, goal) solves a small graph."""
    for style in dict.fromkeys([first, "names", "pairs", "costs"]):
        with redirect_stdout(StringIO()):
            path, _ = Tracer(max_idle_lines=10_000).run(
                lambda it: adapt(function, it)(TRIAL), style
            )
        if path == ["here", "halfway", "there"]:
            return style
    return None


TRIAL = GraphProblem.from_text("here -> halfway 2\nhalfway -> there 3", "here", "there")


class Estimate:
    """h, as `h(state)`, `h(state, goal)`, `h(goal, state)`, `h[state]` or `h.get(state)`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def __call__(self, state: State, other: State = None) -> float:
        if isinstance(state, Goal) and other is not None:
            state = other
        return self.problem.h(state.state if isinstance(state, Goal) else state)

    __getitem__ = get = __call__


class Berkeley:
    """A problem with the methods of the Pac-Man projects."""

    def __init__(self, problem: Problem) -> None:
        self.getStartState = lambda: problem.initial
        self.isGoalState = problem.is_goal
        self.getSuccessors = lambda state: [(s, a, c) for a, s, c in problem.successors(state)]
        self.getCostOfActions = partial(cost_of, problem)


def cost_of(problem: Problem, actions: Iterable[Action]) -> float:
    state, total = problem.initial, 0.0
    for action in actions:
        total, state = total + problem.cost(state, action), problem.result(state, action)
    return total


def after_actions(problem: Problem, actions: Any) -> object:
    """The states that they lead through. There, an empty list also means that there is no path."""
    if not isinstance(actions, list | tuple | deque):
        return actions or None
    real, path = unwatched(problem), [problem.initial]
    for action in actions:
        onward = [state for it, state, _ in moves_from(real, path[-1]) if it == action]
        if not onward:
            raise ValueError(
                f"It returned the action {quoted(action)}, which {quoted(path[-1])} lacks."
            )
        path.append(onward[0])
    return path if actions or real.is_goal(path[0]) else None


def path_in(returned: Any, start: State) -> object:
    """The path: also the first that is yielded, or that of (path, cost). An empty one is none."""
    if isinstance(returned, Iterator):
        returned = next(returned, None)
    if isinstance(returned, tuple):
        lists = (it for it in returned if isinstance(it, list) or it is None)
        found = [it for it in lists if not it or it[0] == start]
        returned = min(found, key=lambda it: len(it or ())) if found else returned
    if isinstance(returned, list | tuple | deque):
        return [it.state if isinstance(it, Goal) else it for it in returned] or None
    return None if returned is False or returned == math.inf else returned


class Graph(Mapping[State, Any]):
    """`graph[s]` is made when it is asked for. Going through it is an expansion."""

    def __init__(self, problem: Problem, style: str) -> None:
        self.problem, self.style, self.goal = problem, style, Goal(self)
        self.last: list[State] = []  # the state that was expanded last, until its turn is over

    @cached_property
    def states(self) -> dict[State, None]:
        real = unwatched(self.problem)
        found, line = {real.initial: None}, deque([real.initial])
        while line:
            for _, child, _ in moves_from(real, line.popleft()):
                if child not in found:
                    found[child] = None
                    line.append(child)
            if len(found) > MAX_LISTED:
                raise ValueError(
                    f"The function needs all states, and there are over {MAX_LISTED:,}."
                )
        return found

    def __getitem__(self, state: State) -> Any:
        state = state.state if isinstance(state, Goal) else state
        if self.style == "costs":
            return Costs(self, state)
        moves = self.expand(state)
        return Row(child if self.style == "names" else (child, cost) for _, child, cost in moves)

    def expand(self, state: State) -> tuple[Any, ...]:
        """`if graph[s]:` and then `for t in graph[s]:` is one expansion."""
        asked = unwatched(self.problem) if self.last == [state] else self.problem
        self.last = [state]
        return tuple(asked.successors(state))

    def __contains__(self, state: object) -> bool:
        return True

    def __iter__(self) -> Iterator[State]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)

    def __bool__(self) -> bool:
        return True


class Row(list[Any]):
    """`graph[s]`. Some courses take it for a set, as in `graph[s] - visited`."""

    def __sub__(self, others: Iterable[Any]) -> list[Any]:
        return [it for it in self if it not in others]


class Costs(Mapping[State, float]):
    """`graph[s]`, in the style "costs". Looking up one cost is no expansion."""

    def __init__(self, graph: Graph, state: State) -> None:
        self.graph, self.state, self.costs = graph, state, dict[State, float]()
        for _, child, cost in moves_from(unwatched(graph.problem), state):
            self.costs[child] = min(cost, self.costs.get(child, cost))

    def __getitem__(self, child: State) -> float:
        return self.costs[child]

    def __iter__(self) -> Iterator[State]:
        self.graph.expand(self.state)
        return iter(self.costs)

    def __reversed__(self) -> Iterator[State]:
        return iter(list(self)[::-1])

    def __len__(self) -> int:
        return len(self.costs)


class Goal:
    """Is equal to any goal, so `state == goal` is a goal test. Otherwise it acts as the goal."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.found = graph, list[State]()

    @property
    def state(self) -> State:
        """The goal that was found; before that, the problem's own, or else the nearest."""
        real = unwatched(self.graph.problem)
        goals = self.known or [it for it in self.graph.states if real.is_goal(it)]
        return (goals or self.named or [None])[0]

    @property
    def named(self) -> list[State]:
        real = unwatched(self.graph.problem)
        return [real.goal] if hasattr(real, "goal") else list(getattr(real, "goals", ()))

    @property
    def known(self) -> list[State]:
        """The goal, if it takes no search to tell."""
        is_goal = unwatched(self.graph.problem).is_goal
        return self.found or [it for it in self.named if len(self.named) == 1 and is_goal(it)]

    def __eq__(self, state: object) -> bool:
        if isinstance(state, Goal) or state is None:
            return state is self
        problem = self.graph.problem
        # To look the goal up as it makes the path is no test, and nor is a look of the recorder's.
        if self.found or not is_students(sys._getframe(1).f_code.co_filename):
            return bool(unwatched(problem).is_goal(state))
        self.graph.last = [] if self.graph.last == [state] else self.graph.last
        self.found = [state] * bool(problem.is_goal(state))
        return bool(self.found)

    def __hash__(self) -> int:
        return hash(self.state)

    def __getitem__(self, index: Any) -> Any:
        return self.state[index]

    def __repr__(self) -> str:
        return repr(self.state) if self.known else "the goal"

    def __format__(self, spec: str = "") -> str:
        return format(self.state if self.known else "the goal", spec)

    __str__ = __format__
