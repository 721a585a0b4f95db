"""What a path search leaves behind: its steps, and their table."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from ..problems.problem import State
from ..table import Table
from ..words import number
from .events import Seen
from .steps import Step, Story, steps_of
from .tree import Waiting

MAX_LISTED = 40  # states in one cell


class Trace(Seen):
    """What was seen of a path search and, once that is asked for, what it meant."""

    @cached_property
    def story(self) -> Story:
        return Story(self)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """One for each state that was taken up."""
        return steps_of(self.story)

    @property
    def taken(self) -> list[State]:
        """The states as they were taken up, those that were only tested included."""
        return [step.state for step in self.steps]

    def table(self, rows: int = 200) -> Table:
        """OPEN and CLOSED after each step, for at most so many steps."""
        body: list[list[str]] = []
        orders = set()
        for turn, tree in self.story.turns():
            if turn is self.story.ending and not tree.solution:
                break
            if len(body) > rows:
                body.append(["…", "", f"only the first {rows} steps are listed", ""])
                break
            taken = tree.name(tree.current) if tree.current else ""
            if turn.limit is not None and taken:
                taken += f", limit {number(turn.limit)}"
            if turn is self.story.ending:
                taken += " (goal)"
            waiting = joined(map(with_priority, tree.frontier()))
            closed = joined(map(tree.name, tree.closed.values()))
            body.append([str(len(body)), taken, waiting, closed])
            if waiting:
                orders.add(tree.container.order)
        order = orders.pop() if len(orders) == 1 else ""
        return Table(["Step", "Taken", f"OPEN, {order}" if order else "OPEN", "CLOSED"], body)


def with_priority(item: Waiting) -> str:
    """'Sibiu (393)'. An entry of a student's own shows its priority by itself."""
    if item.entry and item.entry.why and item.entry.priority is not None:
        return f"{item.name} ({number(item.entry.priority)})"
    return item.name


def joined(names: Iterable[str]) -> str:
    """The names, up to a length that a table can hold."""
    first = list(islice(names, MAX_LISTED + 1))
    return ", ".join(first if len(first) <= MAX_LISTED else [*first[:-1], "…"])
