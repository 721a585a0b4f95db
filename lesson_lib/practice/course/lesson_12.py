"""The exercises of lesson 12: the summary and the final project. Their answers stand below."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from ...algorithms.meter import LimitReached, Result
from ...algorithms.search import astar, bfs, dfs, greedy, ucs
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import Move, Problem, State
from ...recording.solutions import NotASolution, follow
from ...recording.standing_in import stand_in
from ...runs import record
from ...widgets.display import Display, compare, show_path
from ...words import Algorithm, number, quoted
from .. import Encoding, Exercise, Quiz, Report, ScoredHeuristic
from ..exercise import Fault, JudgedBy, NotAttempted, exceeds, need_function, same
from ..guarded import call, explore
from ..kinds import repair, written_problem
from .projects import GROUND, PILE, SAMPLES, WALKERS, Bridge, Pancakes, Rover

FIELD = Maze.from_text("""
    .............
    .............
    ......~~~....
    ...S..~~~..G.
    ......~~~....
    .............
    .............
""")
STRANGERS: dict[str, tuple[Algorithm, str, str]] = {
    "V": (ucs, "UCS", "Does it expand more towards G? Does the mud slow it down?"),
    "W": (greedy, "greedy", "Does it use the position of G? Does it use the cost of a move?"),
    "X": (bfs, "BFS", "Does it spread evenly? Does the mud slow it down?"),
    "Y": (astar, "A*", "Does it expand more towards G? Does its path avoid the mud?"),
    "Z": (dfs, "DFS", "Does its first move bring it nearer to G?"),
}
ORDERS = [PILE, (4, 6, 5, 1, 3, 2), (3, 5, 4, 6, 2, 1), (5, 3, 1, 2, 4, 6)]
PATIENCE = 5_000  # expansions, after which a student's method is stopped
COUNTS = "Return what the library's search returns, with all its counts."


def strangers(problem: Problem) -> dict[str, Algorithm]:
    """Five real runs on the problem, replayed without the frontier that would give them away."""

    def disguised(algorithm: Algorithm) -> Algorithm:
        trace = record(algorithm, problem)

        def replay(watched: Problem) -> list[State] | None:
            for state in trace.order:
                watched.successors(state)
            return trace.path or None

        return replay

    return {title: disguised(algorithm) for title, (algorithm, _, _) in STRANGERS.items()}


def line_up(problem: Problem) -> Display:
    """The strangers, side by side."""
    return compare(strangers(problem), problem, step=5)


@dataclass(repr=False)
class Project:
    """One choice of final project: its problems, today's first, and the limits to meet on them."""

    problems: Sequence[Any]
    states: str  # how a student must write one
    target: int  # for A* with the student's heuristic
    max_held: int
    max_work: int
    slack: float = 1  # a solution may cost so many times the lowest

    def __post_init__(self) -> None:
        self.today = self.problems[0]
        self.start, self.picture = self.today.initial, self.today.picture
        self.encoding = JudgedBy(partial(judge_moves, self.today))
        self.heuristic = ScoredHeuristic(self.today, self.target)
        self.method = JudgedBy(partial(judge_method, self))

    def __repr__(self) -> str:
        times = "" if self.slack == 1 else f"at most {self.slack} times "
        return (
            f"{self.states}\nproject.start is {self.start}.\n\n"
            f"Target for your heuristic: {self.target} expansions.\n"
            f"Limits for your method: it guarantees {times}the lowest cost,\n"
            f"holds at most {self.max_held:,} nodes at once, and expands at most {self.max_work:,}."
        )

    def demo(self, *actions: object) -> Display:
        """Play these moves from the start."""
        path = [self.start]
        for action in actions:
            path.append(self.today.result(path[-1], action))
        player = show_path(self.today, path)
        player.still_step = 0
        return player

    def reasons(self, method: Algorithm) -> Exercise:
        """The quiz on the student's own method."""
        return JudgedBy(partial(judge_reasons, self, method))

    def broken_limit(self, method: Algorithm) -> str:
        """The first limit that the method breaks, if any."""
        need_function(method)
        for problem in self.problems:
            result, best = watched(method, problem)[0], ucs(problem).cost or 0
            where = f"On {problem.initial} it"
            if not isinstance(result, Result):
                return COUNTS
            if result.status == "limit reached":
                return f"{where} has not ended after {result.expanded:,} expansions."
            try:
                paid = follow(problem, result.path).g if result.path else inf
            except NotASolution as fault:
                return f"On {problem.initial} its path is not a solution. {fault}"
            if paid > self.slack * best:
                found = "finds no solution" if paid == inf else f"returns a path of cost {paid}"
                return f"{where} {found}, and the lowest cost is {best}."
            is_counted = result.expanded >= (result.steps or 0) and result.peak_stored
            if result.cost != paid or not is_counted:
                return COUNTS
            if result.peak_stored > self.max_held:
                return f"{where} holds {result.peak_stored:,} nodes. Only {self.max_held:,} fit."
            if result.expanded > self.max_work:
                return f"{where} expands {result.expanded:,} nodes, over {self.max_work:,}."
        return ""

    def broken_promise(self, method: Algorithm, slack: float) -> str:
        """Tests the guarantee: the first trap on which the path is too expensive, if any."""
        for trap, best in self.traps(slack):
            if exceeds(paid := method(trap).cost or inf, slack * best):
                return (
                    "It meets the limits here, but only by luck. On a test graph made of the same "
                    f"states, it returns a path of cost {number(paid)}, and the lowest cost is "
                    f"{best}. What does this method guarantee, and does your heuristic meet the "
                    "condition?"
                )
        return ""

    def traps(self, slack: float) -> Iterator[tuple[Problem, float]]:
        """Graphs of the puzzle's states, and their lowest costs. An admissible h stays so on them.

        Each has one cheap path, and a direct move that is just too expensive. The last has so many
        dead ends beside the path that a beam drops it.
        """
        true = self.heuristic.inspector.true
        goal = min(true, key=true.__getitem__)
        start, *others = sorted(filter(true.get, true), key=true.__getitem__)
        for crowd in [*([state] for state in others[::20]), others]:
            via = crowd[-1]
            best = true[start] + true[via]
            moves = dict.fromkeys(crowd, true[start]) | {goal: slack * best + 0.01}
            yield GraphProblem({start: moves, via: {goal: true[via]}}, start, goal), best


def watched(method: Algorithm, problem: Problem) -> tuple[Any, set[State]]:
    """What the method returns, and the states that it reached. A hopeless run is cut short."""
    reached, turns = {problem.initial}, iter(range(PATIENCE))

    def successors(state: State) -> Iterable[Move]:
        if next(turns, None) is None:
            raise LimitReached
        moves = list(problem.successors(state))
        reached.update(child for _, child, _ in moves)
        return moves

    return method(stand_in(problem, successors=successors)), reached


def judge_moves(reference: Problem, answer: Any) -> Report:
    """Judge an encoding whose states have a given form, so a wrong move can be pointed out."""
    problem = written_problem(answer)
    report, ours = Encoding(reference).judge(problem), explore(reference)
    if problem.initial != reference.initial:
        return Report(False, "Keep `initial = project.start`. If you did, run the cell again.")
    theirs = explore(problem, 2 * len(ours.depth))
    for state in filter(theirs.costs.__contains__, ours.costs):
        is_goal = state in ours.goals
        if is_goal != (state in theirs.goals):
            truth = "is a goal" if is_goal else "is not a goal"
            return Report(False, f"{state} {truth}, but your is_goal says otherwise.")
        if not is_goal and (mistake := wrong_move(state, theirs.costs[state], ours.costs[state])):
            return Report(False, f"From {state}, {mistake}.")
    return report


def wrong_move(state: State, given: dict[State, float], wanted: dict[State, float]) -> str:
    """The first difference between two tables of moves. One that changes nothing is forgiven."""
    for child, cost in given.items():
        if child not in wanted and child != state:
            lacking = [it for it in wanted if it not in given]
            instead = f". The move to {lacking[0]} is missing" if len(lacking) == 1 else ""
            return f"you have a move to {quoted(child)}, and the puzzle has none{instead}"
        if not same(cost, wanted.get(child, cost)):
            return f"the move to {child} costs {wanted[child]}, not {number(cost)}"
    return next((f"the move to {it} is missing" for it in wanted if it not in given), "")


def judge_method(project: Project, answer: Any) -> Report:
    """Judge a search, which must keep the limits, and not by luck. A pass plays its solution."""
    fault = call(project.broken_limit, answer, doing="Your search fails.")
    if fault := fault or call(project.broken_promise, answer, project.slack):
        return Report(False, fault)
    result = answer(project.today)
    words = f"It meets the limits from all {len(project.problems)} starts. The first:\n{result}"
    return Report(True, words, picture=partial(show_path, project.today, result))


def judge_reasons(project: Project, method: Algorithm, answer: Any) -> Report:
    """Judge statements about a method that has passed. The first two are settled by running it."""
    if isinstance(answer, dict) and all(given is ... for given in answer.values()):
        raise NotAttempted
    if not project.method.judge(method):
        raise Fault("These are about your method, so finish the exercise above first.")
    result, reached = watched(method, project.today)
    is_optimal = not project.broken_promise(method, slack=1)
    questions = {
        "a": (is_optimal, "What does the course on one page say that your method finds?"),
        "b": (result.peak_stored >= len(reached), "Does it remember more than one path?"),
        "c": (False, "How many starts were tried, and how many states are there?"),
        "d": (True, "What could happen to a cheapest path if h overestimated on it?"),
        "e": (False, "Does your method ever reject a cheaper path to a state?"),
        "f": (False, "Would it have to stay consistent? Could f take more values?"),
    }
    verdict = "That is a justified choice: the guarantee, its condition, and its time and memory."
    return Quiz((True, False), questions, explanation=verdict).judge(answer)


PANCAKES = Project(
    [Pancakes(pile) for pile in ORDERS],
    "A state is a tuple of the sizes, from the top down.",
    target=40,
    max_held=30,
    max_work=1_000,
)
BRIDGE = Project(
    [
        Bridge(),
        Bridge((WALKERS[1:], (1,), "far")),
        Bridge(((1, 5, 8, 12, 17, 23), (2,), "near")),
        Bridge(((1, 2, 8, 12, 17), (5, 23), "far")),
    ],
    "A state is (near, far, torch): a sorted tuple of the walkers' minutes for each bank,\n"
    "and the torch's bank, 'near' or 'far'.",
    target=105,
    max_held=1_000,
    max_work=50,
    slack=1.5,
)
ROVER = Project(
    [
        Rover(),
        Rover(((0, 0), SAMPLES[1:])),
        Rover(((4, 4), SAMPLES[:4])),
        Rover(((1, 0), SAMPLES[1:])),
    ],
    "A state is (cell, samples): the rover's (row, column), and a sorted tuple of the cells\n"
    f"that still hold a sample. The rows of the ground are\n{GROUND}.",
    target=150,
    max_held=1_000,
    max_work=200,
)


EXERCISES = {
    "name-the-strangers": Quiz(
        ("BFS", "DFS", "UCS", "greedy", "A*"),
        {title: (name, nudge) for title, (_, name, nudge) in STRANGERS.items()},
        explanation="Moving towards G shows the use of h; reacting to mud shows the use of g.",
    ),
    "one-line": partial(repair, "ucs", "cheapest_path", "paths"),
}
