"""How a problem is pictured. Its own `position` and `picture` are read here, and only here."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from time import perf_counter
from typing import Any, TypeAlias, TypeVar, cast

from ...algorithms.space import Space, cheapest, state_space
from ...guards import moves_from
from ...layout import MAX_SPRUNG, arranged, is_tree
from ...problems.given import label_in, name_in
from ...problems.graph import GraphProblem, credit_of
from ...problems.problem import Move, State
from ...recording.recorder import MAX_LINES
from ...recording.standing_in import stand_in
from ...words import quoted, shortened, written_out
from ..film import Film
from ..marks import Point
from .graph import MAX_NAMED, Graph, graph_stage
from .stage import Icon, Stage, label_icon, tile_icon

T = TypeVar("T")
Met: TypeAlias = Mapping[State, Iterable[Move]]  # states that a map must have, and known moves

MAX_MAPPED = 3000  # states; of a larger space, a map has only those that were met
MAX_EDGES = 50_000  # likewise, on such a map
MAX_NAME = 24  # characters; longer names would bury a graph that a search is played on
MAX_ROWS, MAX_COLUMNS = 50, 100  # of a picture
WANTED = {"position": "two numbers, (x, y)", "picture": "rows of text"}


class Look:
    """The look of any problem. A subclass gives one kind a `map` or an `icon` of its own."""

    is_wary = False  # if so, it explores only a copy of the problem, and gives up on a slow one

    def __init__(self, problem: Any, size: Point) -> None:
        self.problem, self.size, self.label = problem, size, partial(name_in, problem)
        self.note = ""  # what the film should say of its picture
        self.credit = credit_of(problem)

    def lines_to_play(self) -> int:
        """How many of a function's lines are worth recording for this picture."""
        return MAX_LINES

    def map(self, met: Met) -> Stage | None:
        """A place for each state, if the problem knows where its states are."""
        if not self.position(self.problem.initial):
            return None
        space = self._explored(MAX_MAPPED)
        if space.complete:
            return self._placed(space.costs) if met.keys() <= space.costs.keys() else None
        costs = {state: cheapest(met[state] if len(met) < MAX_EDGES else ()) for state in met}
        costs |= self._explored(MAX_NAMED // 2).costs
        states = dict.fromkeys([*costs, *(child for out in costs.values() for child in out)])
        self.note = f"The space is large, so the map has only {len(states):,} of its states."
        return self._placed({state: costs.get(state, {}) for state in states})

    def graph(self) -> Stage | None:
        """All the states, laid out, if they are few enough to be named."""
        if not (space := self.small_space) or None in space.depth:
            return None
        graph = Graph(self.problem.initial, space.goals, space.costs, self.label)
        return graph_stage(graph, arranged(space.costs, graph.initial), self.size, stretch=1)

    def stage(self, met: Met) -> Stage | None:
        """What a search is played on. Without one, the player draws the search tree."""
        if stage := self.map(met):
            return stage
        space = self.small_space if len(met) <= MAX_NAMED and not self.has_pictures else None
        if space and met.keys() <= space.depth.keys():
            is_wordy = any(len(self.label(state)) > MAX_NAME for state in space.depth)
            return None if is_wordy or is_tree(space.costs, self.problem.initial) else self.graph()
        return None

    def icon(self, sample: Sequence[State], scale: float = 1) -> Icon:
        """A state in a box that fits those of the sample: its picture, or else its label."""
        if any(map(self.is_tile, sample)):
            return tile_icon(lru_cache(1000)(self.rows), sample, scale)
        return self.plain_icon(sample, scale)

    def plain_icon(self, sample: Sequence[State], scale: float) -> Icon:
        """For a problem that brings no picture."""
        return label_icon(self.label, sample, scale)

    def actions_to(self, state: State, moves: Iterable[Move]) -> str:
        """The words for the branch to a state. An action that only names the state needs none."""
        actions = (written_out(action) for action, child, _ in moves if child == state)
        said = [it for it in actions if it not in (written_out(state), "None")]
        if any(it.isdigit() for it in said):
            self.note = self.note or "A number on a branch is an action, not a cost."
        return " ".join(" or ".join(said).split())

    def poster(self, path: Sequence[State], caption: str) -> Film | None:
        """A picture of the whole space that is better than a map, if there is one."""
        return None

    def estimates(self) -> dict[State, float]:
        """The values of h that belong in a picture of the problem."""
        return {}

    @cached_property
    def has_pictures(self) -> bool:
        """Whether a state's icon shows more than its name would on a map."""
        return type(self).plain_icon is not Look.plain_icon or self.is_tile(self.problem.initial)

    def position(self, state: State) -> Point | None:
        return self._ask("position", state, as_point)

    def is_tile(self, state: State) -> bool:
        """Whether the problem gives it a picture, or a label of several lines."""
        return bool(self._ask("picture", state, as_rows)) or len(self.rows(state)) > 1

    @cached_property
    def small_space(self) -> Space | None:
        space = self._explored(MAX_NAMED)
        return space if space.complete else None

    def rows(self, state: State) -> list[str]:
        """The state's picture, or else the lines of its label."""
        rows = self._ask("picture", state, as_rows)
        rows = rows or label_in(self.problem, state).splitlines() or [""]
        rows = rows if len(rows) <= MAX_ROWS else [*rows[: MAX_ROWS - 1], "…"]
        return [shortened(row.expandtabs(), MAX_COLUMNS) for row in rows]

    def _ask(self, name: str, state: State, read: Callable[[Any], T | None]) -> T | None:
        """A method of that name may be meant for something else, so a bad answer is only noted."""
        if not callable(method := getattr(self.problem, name, None)):
            return None
        try:
            if (answer := read(given := method(state))) is not None:
                return answer
            fault = f"gave {quoted(given, 40)}. It must return {WANTED[name]}"
        except Exception as error:
            fault = f"fails with {quoted(error, 80)}"
        self.note = f"{name}({quoted(state, 40)}) {fault}."
        return None

    def _placed(
        self, costs: Mapping[State, Mapping[State, float]], stretch: float = 1.3
    ) -> Stage | None:
        positions = {}
        for state in costs:
            if state is None or not (point := self.position(state)):
                return None
            positions[state] = point
        goals = set(filter(self.problem.is_goal, costs))
        graph = Graph(self.problem.initial, goals, costs, self.label)
        return graph_stage(graph, positions, self.size, stretch)

    def _explored(self, most: int) -> Space:
        if not self.is_wary:
            return state_space(self.problem, most)
        problem, deadline = copy.copy(self.problem), perf_counter() + 1 + most / 3000

        def successors(state: State) -> Iterable[Move]:
            if perf_counter() > deadline:
                raise TimeoutError
            return cast(Iterable[Move], problem.successors(state))

        try:
            return state_space(stand_in(problem, successors=successors), most)
        except TimeoutError:
            return Space({}, {}, [], complete=False)


def as_rows(drawn: Any) -> list[str] | None:
    """A picture may be one text, a list of rows, or a list of lists of cells."""
    if not isinstance(drawn, Iterable):
        return None
    rows = [drawn] if isinstance(drawn, str) else drawn
    texts = ("".join(map(str, row)) if isinstance(row, Iterable) else str(row) for row in rows)
    return [line for text in texts for line in text.splitlines() or [""]]


def as_point(at: Any) -> Point | None:
    try:
        x, y = at
        return (float(x), float(y)) if math.isfinite(x) and math.isfinite(y) else None
    except (TypeError, ValueError):
        return None


class GraphLook(Look):
    """A GraphProblem is drawn with all its nodes, whether or not the start leads to them."""

    def map(self, met: Met) -> Stage | None:
        nodes = self.problem.costs
        own_position = getattr(self.problem.position, "__func__", None) is not GraphProblem.position
        is_laid_out = not (own_position or self.problem.is_placed)
        if is_laid_out and len(nodes) > MAX_SPRUNG:
            return None  # a layout of so many would be a tangle
        if self.problem.initial in nodes and met.keys() <= nodes.keys():
            costs: dict[State, dict[State, float]] = {state: {} for state in nodes}
            for state in nodes:
                with suppress(Exception):  # a subclass need have no rule for, say, leaving the goal
                    costs[state] = cheapest(moves_from(self.problem, state))
            if all(out.keys() <= nodes.keys() for out in costs.values()):
                return self._placed(costs, 1) if is_laid_out else self._placed(costs)
        return super().map(met) if own_position else None  # a subclass with states of its own

    def estimates(self) -> dict[State, float]:
        nodes = self.problem.costs
        is_shown = self.problem.estimate and self.problem.initial in nodes
        return {state: self.problem.h(state) for state in nodes} if is_shown else {}
