"""What every search problem has in common."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, TypeAlias, TypeVar

from ..guards import lacks

T = TypeVar("T")
State: TypeAlias = Any  # any hashable value
Action: TypeAlias = Any
Move: TypeAlias = tuple[Action, State, float]  # the action, where it leads, what it costs
Heuristic: TypeAlias = Callable[[State], float]
Estimates: TypeAlias = Heuristic | Mapping[State, float] | None


class Problem:
    """Subclass this with `initial`, `actions`, `result` and `is_goal`; `cost` and `h` if needed.

    Writing `successors` does in place of `actions`, `result` and `cost`.
    """

    initial: State

    def actions(self, state: State) -> Iterable[Action]:
        """What can be done in the state."""
        if type(self).successors is Problem.successors:
            raise lacks(self, "actions(self, state)")
        return [action for action, _, _ in self.successors(state)]

    def result(self, state: State, action: Action) -> State:
        """The state that the action leads to."""
        if type(self).successors is Problem.successors:
            raise lacks(self, "result(self, state, action)")
        return self._move(state, action)[1]

    def cost(self, state: State, action: Action) -> float:
        """What the action costs."""
        return 1 if type(self).successors is Problem.successors else self._move(state, action)[2]

    def is_goal(self, state: State) -> bool:
        """Whether the search may stop here."""
        raise lacks(self, "is_goal(self, state)")

    def h(self, state: State) -> float:
        """An estimate of the cost from the state to the nearest goal."""
        return 0

    def successors(self, state: State) -> Iterator[Move]:
        """Yield (action, next state, cost) for each action."""
        for action in returned("actions", state, self.actions(state)):
            yield checked(state, (action, self.result(state, action), self.cost(state, action)))

    def label(self, state: State) -> str:
        """The state's name in pictures and sentences."""
        try:
            return str(state)
        except ValueError:  # Python refuses to write out an int of thousands of digits
            return "a huge number"

    def check_table(self, table: Mapping[State, float]) -> None:
        """A problem that knows all its states can refuse a table of h with a misspelt one."""

    def __init_subclass__(cls) -> None:
        """Give a student's own `successors` the same checks as the derived one."""
        written = vars(cls).get("successors")
        if written and not is_ours(cls):

            @wraps(written)
            def successors(self: Problem, state: State) -> Iterator[Move]:
                moves = returned("successors", state, written(self, state))
                return (checked(state, move) for move in moves)

            cls.successors = successors  # type: ignore[method-assign]

    def _move(self, state: State, action: Action) -> Move:
        for move in self.successors(state):
            if move[0] == action:
                return move
        raise ValueError(f"{action!r} is not one of the actions in the state {state!r}.")


def is_ours(thing: object) -> bool:
    """Whether it is the package's own, and so can be spared the slow checks for students' code."""
    return str(getattr(thing, "__module__", "")).startswith("lesson_lib.")


def as_function(problem: Problem, h: Estimates) -> Heuristic:
    """h as a function: the problem's own if none is given, and 0 where a table has no entry."""
    check_problem(problem)
    if isinstance(h, Mapping):
        if isinstance(problem, Problem):
            problem.check_table(h)
        return lambda state: h.get(state, 0)
    if h is None and not callable(problem.h):
        raise TypeError("The problem's h must be its heuristic. Give your own h another name.")
    if h is not None and not callable(h):
        raise TypeError("h must be a function of a state, or a table such as {'S': 4, 'A': 2}.")
    return h or problem.h


def heuristic(problem: Problem, h: Estimates) -> Heuristic:
    """h as a function, once it has given a number for the start."""
    estimate = as_function(problem, h)
    returned("h", problem.initial, estimate(problem.initial))
    return estimate


def returned(method: str, state: State, value: T | None) -> T:
    """What a student's method gave, unless it gave nothing."""
    if value is None:
        raise TypeError(f"{method}({state!r}) gave None. Is a return missing?")
    return value


def checked(state: State, move: Move) -> Move:
    """The move, if a search can use it; otherwise an error that says what to change."""
    try:
        _, child, cost = move
    except (TypeError, ValueError):
        raise TypeError(
            f"successors({state!r}) gave {move!r}. It must give (action, next state, cost)."
        ) from None
    check_state(child)
    check_cost(state, child, cost)
    return move


def check_state(state: State) -> None:
    """A search keeps states in sets, so they must be hashable."""
    try:
        hash(state)
    except TypeError:
        raise TypeError(
            f"The state {state!r} is not hashable, so a search cannot remember it. "
            "Use a tuple in place of a list, and a frozenset in place of a set."
        ) from None


def check_cost(state: State, child: State, cost: float) -> None:
    """A negative cost, or one that is no number, would give wrong answers in silence."""
    try:
        if 0 <= cost < float("inf"):
            return
    except TypeError:
        pass
    raise ValueError(
        f"The move from {state!r} to {child!r} costs {cost!r}. "
        "Make it a finite number that is 0 or more."
    )


def check_problem(problem: Problem) -> None:
    """Catch the usual slips in handing over a problem."""
    if callable(problem) and not isinstance(problem, Problem):
        name = getattr(problem, "__name__", "it")
        raise TypeError(f"Expected a problem, not a class or function. Did you mean {name}()?")
    if not hasattr(problem, "initial"):
        raise TypeError(
            f"This {type(problem).__name__} has no `initial` state. A problem is a Maze, "
            "a GraphProblem, or your own subclass of Problem that sets `initial`."
        )
    check_state(problem.initial)
