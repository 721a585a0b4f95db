"""What a run meant, as data that is worked out once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..algorithms.meter import seldom_collecting
from ..problems.problem import State
from ..progress import working
from .copies import text_of
from .events import Seen
from .inference.builder import Builder
from .narration import end_sentence, turn_sentence
from .tree import Pause, Routine, Spot, Tree, Turn


class Story:
    """The lines and the turns of a run, each with what it changed in the search tree."""

    @seldom_collecting
    @working(lambda: "Working out the steps")
    def __init__(self, seen: Seen) -> None:
        builder = Builder(seen)
        self.seen, self.moments, tree = seen, builder.moments(), builder.tree
        self.found = tree.found
        self.spots, self.tally = tree.spots, tree.tally  # as they are in the end
        assert isinstance(self.moments[-1], Turn)
        self.ending: Turn = self.moments[-1]
        self._last_words = end_sentence(tree, self.ending)

    def play(
        self, wants: Callable[[int], bool] = lambda number: True
    ) -> Iterator[tuple[Pause | Turn, Tree]]:
        """Each moment, with the one tree as it stands just then.

        Routine turns are passed over unless it `wants` their number.
        """
        tree = Tree(self.seen, self.spots[0], self.found)
        for moment in self.moments:
            if not isinstance(moment, Routine):
                tree.apply(moment.changes)
                yield moment, tree
                continue
            before, done, count = tree.tally.turns, 0, len(moment.taken)
            for number in filter(wants, range(before + 1, before + count + 1)):
                tree.leap(moment, done, number - before)
                done = number - before
                yield moment.turn(done - 1), tree
            if done < count:
                tree.leap(moment, done, count)

    def turns(self) -> Iterator[tuple[Turn, Tree]]:
        """`play`, without the lines."""
        return ((it, tree) for it, tree in self.play() if isinstance(it, Turn))

    def sentence(self, turn: Turn) -> str:
        return (
            self._last_words if turn is self.ending else turn_sentence(self.seen, self.found, turn)
        )


FIELDS = ("state", "expanded", "way", "frontier", "new_pass", "sentence", "variables")


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """A state is taken up: it is expanded, or only tested when its turn comes."""

    __slots__ = ("_story", "_turn", "_spot")
    _story: Story
    _turn: Turn
    _spot: Spot

    @property
    def state(self) -> State:
        return self._spot.state

    @property
    def expanded(self) -> bool:
        return self._turn.expanded

    @property
    def way(self) -> list[State] | None:
        """The states from its root to this one, or None if they could only be guessed."""
        return [spot.state for spot in self._spot.lineage()] if self._turn.is_sure else None

    @property
    def frontier(self) -> list[State] | None:
        """The states in the function's own container after the step, or None if it is unseen."""
        return None if self._turn.frontier is None else list(self._turn.frontier)

    @property
    def new_pass(self) -> bool:
        """Whether the search starts again here."""
        return self._turn.restarted

    @property
    def sentence(self) -> str:
        return self._story.sentence(self._turn)

    @property
    def variables(self) -> dict[str, str]:
        """A short text for each of the function's locals, as it took up the state."""
        copies = self._turn.clues.variables if self._turn.clues else {}
        return {name: text_of(copy) for name, copy in copies.items()}

    def __eq__(self, other: object) -> bool:
        is_step = isinstance(other, Step)
        return is_step and all(getattr(self, name) == getattr(other, name) for name in FIELDS)

    def __hash__(self) -> int:
        return hash(self.state)

    def __repr__(self) -> str:
        return f"<Step: {self.sentence}>"


@seldom_collecting
def steps_of(story: Story) -> tuple[Step, ...]:
    turns: list[Turn] = []
    for moment in story.moments:
        if isinstance(moment, Routine):
            turns += map(moment.turn, range(len(moment.taken)))
        elif isinstance(moment, Turn):
            turns.append(moment)
    return tuple(Step(story, turn, turn.spot) for turn in turns if turn.spot)
