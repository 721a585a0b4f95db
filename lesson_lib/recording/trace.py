"""What a path search leaves behind: its steps, and their table."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..problems.graph import credit_of
from ..problems.problem import State
from ..table import Table
from ..unseen import shown_if_dropped
from ..words import number
from .entries import Entry
from .events import Seen
from .narration import DISCOVERED, STACK, f_of, numbers_of, on_hand, over_limit
from .steps import Step, Story, steps_of
from .tree import Spot, Tree, Turn, Waiting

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
    def table(
        self, rows: int = 200, *, paths: bool = False, sums: bool = False, parents: bool = False
    ) -> Table:
        """OPEN and CLOSED after each step, or what the run has in their place.

        An entry can be written as its whole path, with f as g + h, and with its parent.
        """
        form = Form(paths, sums, parents)
        body: list[list[str]] = []
        found, orders = self.story.found, set()
        for turn, tree in self.story.turns():
            if turn is self.story.ending and not tree.solution:
                break
            if len(body) > rows:
                body.append(["…", "", f"only the first {rows} steps are listed", ""])
                break
            taken = [form.taken(tree, tree.current, turn)] if tree.current else []
            if taken and tree.limit is not None:
                taken.append(f"limit {number(tree.limit)}")
            elif taken and found.has_passes:
                taken.append(f"pass {len(tree.tally.passes)}")
            goal = "" if turn is not self.story.ending else " (goal)" if turn.spot else NOT_TAKEN
            if turn.meeting:
                taken, goal = [self.label(*turn.meeting)], " (the two searches meet)"
            size, items = on_hand(tree)
            waiting = joined((form.waiting(tree, it) for it in items), size)
            closed = joined(map(tree.name, tree.closed.values()), len(tree.closed))
            last = self._over_limit(turn) if found.measure == "f" else closed
            body.append([str(len(body)), ", ".join(taken) + goal, waiting, last])
            if waiting:
                orders.add(tree.container.order)
        order = orders.pop() if len(orders) == 1 else ""
        title = ", ".join(filter(None, ["OPEN", order])) if found.frontiers else DISCOVERED
        header = ["Step", "Taken", STACK if found.recurses else title]
        if found.measure == "f":
            header.append("Children over the limit")
        elif found.has_closed and not found.forgets:
            header.append("CLOSED")
        return Table(header, [row[: len(header)] for row in body], self._ending())

    def _over_limit(self, turn: Turn) -> str:
        over = [f"{self.label(it)} ({f})" for it, f in over_limit(self.story.found, turn)]
        return "not seen" if turn.expanded and turn.over is None else joined(over, len(over))

    def _ending(self) -> str:
        """Any credit that a map is owed, and then the answer."""
        answer = self.story.sentence(self.story.ending)
        if self.result and self.result.cost is not None:
            path = " → ".join(map(self.label, self.path))
            answer = f"Path: {path}. Cost: {number(self.result.cost)}."
        return f"{credit_of(self.problem)}\n{answer}".strip()


class Form(NamedTuple):
    """How a table writes an entry: 'Sibiu (393)', or as much as 'Arad–Sibiu (140 + 253 = 393)'."""

    paths: bool
    sums: bool
    parents: bool

    def taken(self, tree: Tree, spot: Spot, turn: Turn) -> str:
        name = self.named(tree, spot, turn.is_sure)
        f = self.value(tree, None, spot)
        return f"{name}, f = {f}" if f else name

    def waiting(self, tree: Tree, item: Waiting) -> str:
        """An entry of a student's own shows its priority by itself, and its way if it has one."""
        if not (item.entry and item.entry.why and item.spot):
            return item.name
        name = self.named(tree, item.spot, tree.is_sure and item.spot.is_sure)
        value = self.value(tree, item.entry, item.spot)
        return f"{name} ({value})" if value else name

    def named(self, tree: Tree, spot: Spot, is_sure: bool) -> str:
        """A way that could only be guessed is left out."""
        name = "–".join(map(tree.name, spot.lineage(-1 if self.paths and is_sure else 1)))
        has_parent = self.parents and is_sure
        return f"{name} from {tree.name(spot.parent)}" if has_parent and spot.parent else name

    def value(self, tree: Tree, entry: Entry | None, spot: Spot) -> str:
        value = f_of(tree, spot) if entry is None or entry.priority is None else entry.priority
        if value is None:
            return ""
        worked_out = numbers_of(tree, entry, spot) if self.sums else ""
        return worked_out.removeprefix("f = ") if " + " in worked_out else number(value)


def joined(names: Iterable[str], count: int) -> str:
    """The names, up to a length that a table can hold, and how many more there are."""
    more = [f"… {count - MAX_LISTED:,} more"] * (count > MAX_LISTED)
    return ", ".join([*islice(names, MAX_LISTED), *more])
