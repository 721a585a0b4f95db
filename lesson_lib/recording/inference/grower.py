"""Grows the search tree, and keeps each change so that it can be played again."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ...algorithms.space import cheapest
from ...problems.problem import Move, State
from ..tree import Findings, Spot, Tree, Turn
from .findings import closed_set
from .plan import Plan

T = TypeVar("T")


class Grower:
    """`turn` is the one under way, and `next_opener` the event that will open the next."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.start, self.turn = plan, Spot(plan.initial), Turn()
        has_closed, self.reopens = closed_set(plan)
        names = [it.watch.name for it in plan.frontiers]
        found = Findings(names, bool(plan.recursions), bool(plan.restarts), has_closed)
        self.tree = Tree(plan.seen, self.start, found)
        self.next_opener: int | None = None
        self.roots = {plan.initial: self.start}
        self._first: dict[State, Spot] = {}  # most states have one spot, which needs no pair
        self._others: dict[tuple[Spot, State], Spot] = {}
        self._changes: list[Any] = []
        self._moves: tuple[Move, ...] = ()
        self._costs: dict[State, float] = {}

    def do(self, verb: Callable[[Tree, T], None], item: T) -> None:
        verb(self.tree, item)
        self._changes += verb, item

    def root(self, state: State) -> Spot:
        if state not in self.roots:
            self.roots[state] = Spot(state, side=len(self.roots))
            self.do(Tree.grow, self.roots[state])
        return self.roots[state]

    def costs_from(self, parent: Spot) -> dict[State, float]:
        """The last answer is kept, since each of thousands of children may ask."""
        if parent.moves is not self._moves:
            self._moves, self._costs = parent.moves, cheapest(parent.moves)
        return self._costs

    def child(self, parent: Spot, state: State) -> Spot:
        first = self._first.get(state) or self.tree.latest.get(state)  # `hurry` notes none
        spot = first if first and first.parent is parent else self._others.get((parent, state))
        if not spot:
            cost = self.costs_from(parent).get(state, 0)
            spot = Spot(state, parent, parent.g + cost, parent.depth + 1)
            spot.side = parent.side
            if self._first.setdefault(state, spot) is not spot:
                self._others[parent, state] = spot
            self.do(Tree.grow, spot)
        return spot

    def offspring(self, state: State) -> Spot:
        """A child of this turn's spot, whose way is as sure as that one's."""
        assert self.turn.spot
        spot = self.child(self.turn.spot, state)
        spot.is_sure = self.turn.is_sure
        return spot

    def along(self, states: Iterable[State]) -> list[Spot]:
        """The spots of a way."""
        first, *rest = states
        spots = [self.root(first)]
        for state in rest:  # a state may have been expanded by another way
            spots[-1].moves = (
                spots[-1].moves or self.tree.closed.get(spots[-1].state, spots[-1]).moves
            )
            spots.append(self.child(spots[-1], state))
        return spots

    def flush(self) -> tuple[Any, ...]:
        """The changes since the last moment."""
        changes, self._changes = tuple(self._changes), []
        self.tree.changed.clear()
        return changes
