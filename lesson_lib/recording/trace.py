"""What a path search leaves behind: its steps, and their table."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from ..problems.problem import State
from ..table import Table
from ..unseen import shown_if_dropped
from ..words import number
from .events import Seen
from .narration import DISCOVERED, STACK, f_of, on_hand
from .steps import Step, Story, steps_of
from .tree import Tree, Waiting

NOT_TAKEN = " (goal, found without its turn)"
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

    @shown_if_dropped
    def table(self, rows: int = 200) -> Table:
        """OPEN and CLOSED after each step, or what the run has in their place."""
        body: list[list[str]] = []
        found, orders = self.story.found, set()
        for turn, tree in self.story.turns():
            if turn is self.story.ending and not tree.solution:
                break
            if len(body) > rows:
                body.append(["…", "", f"only the first {rows} steps are listed", ""])
                break
            taken = [tree.name(tree.current)] if tree.current else []
            if tree.current and (f := f_of(tree, tree.current)) is not None:
                taken.append(f"f = {number(f)}")
            if taken and tree.limit is not None:
                taken.append(f"limit {number(tree.limit)}")
            elif taken and found.has_passes:
                taken.append(f"pass {len(tree.tally.passes)}")
            goal = "" if turn is not self.story.ending else " (goal)" if turn.spot else NOT_TAKEN
            size, items = on_hand(tree)
            waiting = joined((with_priority(tree, it) for it in items), size)
            closed = joined(map(tree.name, tree.closed.values()), len(tree.closed))
            body.append([str(len(body)), ", ".join(taken) + goal, waiting, closed])
            if waiting:
                orders.add(tree.container.order)
        order = orders.pop() if len(orders) == 1 else ""
        title = ", ".join(filter(None, ["OPEN", order])) if found.frontiers else DISCOVERED
        header = ["Step", "Taken", STACK if found.recurses else title]
        header += ["CLOSED"] * (found.has_closed and not found.forgets)
        return Table(header, [row[: len(header)] for row in body])


def with_priority(tree: Tree, item: Waiting) -> str:
    """'Sibiu (393)'. An entry of a student's own shows its priority by itself."""
    if item.entry and item.entry.why and item.spot:
        value = f_of(tree, item.spot) if item.entry.priority is None else item.entry.priority
        return item.name if value is None else f"{item.name} ({number(value)})"
    return item.name


def joined(names: Iterable[str], count: int) -> str:
    """The names, up to a length that a table can hold, and how many more there are."""
    more = [f"… {count - MAX_LISTED:,} more"] * (count > MAX_LISTED)
    return ", ".join([*islice(names, MAX_LISTED), *more])
