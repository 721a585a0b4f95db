"""What every exercise has in common, and the safe way to run a student's code."""

import copy
import dis
from collections.abc import Callable
from typing import Any, cast

from ..algorithms.result import MAX_EXPANDED
from ..algorithms.space import MAX_STATES, Space, state_space
from ..problems.problem import Move, Problem, State, check_problem
from ..problems.words import shortened
from ..recording.tracer import Failure, Tracer
from .report import Report


class Exercise:
    """Subclass this with `judge`. `check` deals with blanks before it calls that."""

    def judge(self, answer: Any) -> Report:
        """The verdict. Run the student's code through `call`, and let its Fault pass."""
        raise NotImplementedError(f"{type(self).__name__} needs a method judge(self, answer).")


class Fault(Exception):
    """Ends the judging early: `check` returns the report."""

    def __init__(self, report: Report) -> None:
        super().__init__(report.message)
        self.report = report


def call(function: Callable[..., Any], *arguments: Any, doing: str = "") -> Any:
    """What the function returns. A crash or an endless loop is a Fault that opens with `doing`."""
    value, failure = Tracer().run(function, *arguments)
    if failure:
        raise fault_of(failure, doing)
    return value


def fault_of(failure: Failure, doing: str = "") -> Fault:
    """The feedback for a run that gave no answer."""
    if isinstance(failure.exception, Fault):
        return failure.exception
    if is_unwritten(failure):
        where = f": line {failure.line.number} raises NotImplementedError" if failure.line else ""
        return Fault(Report(False, f"Not attempted yet{where}.", attempted=False))
    return Fault(Report(False, f"{doing}\n{failure}"))


def is_unwritten(failure: Failure) -> bool:
    """Whether the run came to a skeleton's `raise`. A method that is missing is a mistake."""
    error = failure.exception
    return isinstance(error, NotImplementedError) and "needs a method" not in str(error)


def is_blank(answer: object) -> bool:
    """Whether it is `...`, a list of nothing but that, or a function that does nothing."""
    if isinstance(answer, list | tuple):
        return bool(answer) and all(item is ... for item in answer)
    if code := getattr(answer, "__code__", None):
        steps = [it for it in dis.get_instructions(code) if it.opname not in ("RESUME", "NOP")]
        idle = ("LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")
        return all(it.opname in idle and it.argval in (None, ...) for it in steps)
    return answer is ...


def need_function(answer: object) -> None:
    """Catch `check("bfs", bfs(maze))`."""
    if not callable(answer):
        advice = "Give the function itself: its name, with no brackets after it."
        raise Fault(Report(False, f"The answer is {quoted(answer)}. {advice}"))


def quoted(value: object) -> str:
    """A value as a message shows it."""
    if isinstance(value, set) and value:  # its own order differs from run to run
        return shortened("{" + ", ".join(sorted(map(repr, value))) + "}", 120)
    return shortened(repr(value), 120)


def patient_tracer() -> Tracer:
    """A tracer for a walk through a whole state space. Set its `idle` to 0 at each state."""
    return Tracer(max_expanded=4 * MAX_EXPANDED, max_idle_lines=1_000_000)


def explore(problem: Problem, max_states: int = MAX_STATES) -> Space:
    """The state space of a problem that may be a student's."""
    check_problem(problem)
    if type(problem).__module__.startswith("lesson_lib."):
        return state_space(problem, max_states)  # ours needs no watching, which is slow
    tracer, stand_in = patient_tracer(), copy.copy(problem)
    latest = problem.initial

    def successors(state: State) -> tuple[Move, ...]:
        nonlocal latest
        latest, tracer.idle = state, 0
        return tuple(problem.successors(state))

    def is_goal(state: State) -> bool:
        nonlocal latest
        latest, tracer.idle = state, 0
        return problem.is_goal(state)

    vars(stand_in).update(successors=successors, is_goal=is_goal)
    space, failure = tracer.run(state_space, stand_in, max_states)
    if failure:
        raise fault_of(failure, f"The problem fails in the state {quoted(latest)}.")
    return cast(Space, space)
