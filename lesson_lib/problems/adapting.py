"""Lets a search that was written for another course run on our problems, unchanged."""

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from types import CodeType
from typing import Any

from ..guards import moves_from
from ..words import Algorithm, did_you_mean, name_of, quoted
from .given import as_problem
from .problem import Action, Problem, State

STYLES = {
    "names": "graph[s] is a list of states",
    "pairs": "graph[s] is a list of (state, cost)",
    "costs": "graph[s][t] is a cost",
    "pacman": "it calls getStartState",
}
MAX_LISTED = 200_000  # states, for a function that goes through the whole graph


def adapt(function: Algorithm, style: str) -> Algorithm:
    """A function of a problem that calls this one in the given style, and returns its path."""
    name = name_of(function)
    if style not in STYLES:
        choices = ", ".join(map(repr, STYLES))
        raise ValueError(f"There is no style {style!r}.{did_you_mean(style, STYLES)} Choose from {choices}.")
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < (1 if style == "pacman" else 3):
        wanted = "(problem)" if style == "pacman" else "(graph, start, goal)"
        raise TypeError(f"In the style {style!r}, {name} must take {wanted}.")
    place = 1 if style == "pacman" else 3
    wants_h = len(parameters) > place and is_for_h(parameters[place], style)

    def adapted(problem: Problem) -> object:
        problem = as_problem(problem)
        h = {parameters[place].name: Estimate(problem)} if wants_h else {}
        if style == "pacman":
            return after_actions(problem, function(Berkeley(problem), **h))
        graph = Graph(problem, style)
        return graph.path_in(function(graph, problem.initial, graph.goal, **h))

    adapted.__name__ = name
    return adapted


def is_for_h(parameter: inspect.Parameter, style: str) -> bool:
    """Not `visited=None` or `path=[]`, in which a recursion keeps its own things."""
    name, default = parameter.name.lower(), parameter.default
    is_named = name in ("h", "hs", "h_values", "h_table") or "heur" in name or "estim" in name
    is_optional = default is not parameter.empty and not callable(default)
    return parameter.kind is not parameter.VAR_POSITIONAL and (is_named or not is_optional)


def check_style(function: Algorithm) -> None:
    """Refuse a function that needs `adapt`, and say how to call that."""
    name, code = name_of(function), getattr(function, "__code__", None)
    parameters = inspect.signature(function).parameters.values()
    needed = [it.name for it in parameters if it.default is it.empty and it.kind <= it.POSITIONAL_OR_KEYWORD]
    if code and "getStartState" in names_in(code):
        raise NeedsAdapting(f'{name} is written for Pac-Man. Use adapt({name}, "pacman") in its place.')
    if len(needed) in (3, 4) and not (code and {"successors", "is_goal"} & names_in(code)):
        calls = "".join(f'\n  adapt({name}, "{it}") if {STYLES[it]}' for it in styles_for(function))
        raise NeedsAdapting(f"{name} takes ({', '.join(needed)}), and not a problem. In its place, use{calls}")


class NeedsAdapting(TypeError):
    """Gives the call of `adapt`."""


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, CodeType))
    return set(code.co_names).union(*inner)


def styles_for(function: Algorithm) -> list[str]:
    return ["names", "pairs", "costs"]


class Estimate:
    """h, as `h(state)`, `h(state, goal)`, `h[state]` or `h.get(state)`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def __call__(self, state: State, *_: object) -> float:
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
            raise ValueError(f"It returned the action {quoted(action)}, which {quoted(path[-1])} lacks.")
        path.append(onward[0])
    return path if actions or real.is_goal(path[0]) else None


def unwatched(problem: Problem) -> Problem:
    """The problem behind a recorder's stand-in. What is asked of this one is no step."""
    real: Problem = getattr(problem, "_real", problem)
    return real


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
                raise ValueError(f"The function needs all states, and there are over {MAX_LISTED:,}.")
        return found

    def __getitem__(self, state: State) -> Any:
        state = state.state if isinstance(state, Goal) else state
        if self.style == "costs":
            return Costs(self, state)
        moves = self.expand(state)
        return [child if self.style == "names" else (child, cost) for _, child, cost in moves]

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

    def path_in(self, returned: Any) -> object:
        """The path, also from (path, cost) or (cost, path). An empty one is none."""
        if isinstance(returned, tuple) and not (returned and returned[0] == self.problem.initial and not any(type(it) is list for it in returned)):
            paths = [it for it in returned if it is None or isinstance(it, list)]
            returned = paths[0] if paths else returned
        if isinstance(returned, list | tuple | deque):
            return [it.state if isinstance(it, Goal) else it for it in returned] or None
        return None if returned is False else returned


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

    def __reversed__(self) -> Iterator[State]:  # type: ignore[override]
        return reversed(list(self))

    def __len__(self) -> int:
        return len(self.costs)


class Goal:
    """Is equal to any goal, so `state == goal` is a goal test. Otherwise it acts as the goal."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.found = graph, list[State]()

    @property
    def state(self) -> State:
        """The goal that was found; before that, the problem's own, or else the nearest."""
        if not self.found:
            real = unwatched(self.graph.problem)
            named = [real.goal] if hasattr(real, "goal") else list(getattr(real, "goals", ()))
            if len(named) != 1 or not real.is_goal(named[0]):
                named = [it for it in self.graph.states if real.is_goal(it)] or named or [NOWHERE]
            return named[0]
        return self.found[0]

    def __eq__(self, state: object) -> bool:
        if isinstance(state, Goal) or state is None:
            return state is self
        if self.found and state == self.found[0]:  # it only looks the goal up, to make the path
            return True
        self.graph.last = [] if state == self.graph.problem.initial else self.graph.last
        if is_goal := bool(self.graph.problem.is_goal(state)):
            self.found = [state]
        return is_goal

    def __hash__(self) -> int:
        return hash(self.state)

    def __getitem__(self, index: Any) -> Any:
        return self.state[index]

    def __repr__(self) -> str:
        return repr(self.state)


NOWHERE = "no goal"
