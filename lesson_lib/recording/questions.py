"""The questions of the prediction game, and what a tutor would say to each answer."""

from dataclasses import dataclass
from math import isclose

from ..problems.words import counted, number
from .narration import is_next, numbers_of
from .replay import Replay, Spot


@dataclass
class Choice:
    """A state in the frontier. `clue` is what the student needs to work out its turn."""

    spot: Spot
    name: str
    clue: str
    rank: float | None  # its priority, if it has one
    formula: str


@dataclass
class Question:
    """Which of these leaves the frontier next? They stand in the frontier's own order."""

    choices: list[Choice]
    explained: bool  # whether the frontier tells its order
    answer: Choice | None = None
    reason: str = ""

    def settle(self, replay: Replay, taken: Spot | None) -> None:
        """Note what the search did next. It may have been none of the choices, or a restart."""
        for choice in self.choices if taken and not replay.turn.restarted else ():
            if taken and choice.spot.state == taken.state and self.answer is None:
                self.answer, self.reason = choice, is_next(replay, taken)

    def judge(self, pick: Choice) -> tuple[bool, str]:
        """Whether the pick counts as right, and why."""
        answer = self.answer
        assert answer
        if pick.spot.state == answer.spot.state:
            return True, f"Right. {self.reason}"
        if rule := self._tie_rule(pick, answer):
            return True, f"That counts: {pick.name} ties with {answer.name}, {rule}."
        if pick.rank is not None and self.explained:
            lower = sum(it.rank is not None and it.rank < pick.rank for it in self.choices)
            states = "one state is" if lower == 1 else f"{lower} states are"
            return False, f"Not yet. {pick.name} has {pick.formula}; {states} lower."
        if self.explained:
            ahead = counted(self.choices.index(pick), "state")
            rule = answer.spot.entry.why if answer.spot.entry else ""
            return False, (
                f"Not yet. {pick.name} {pick.clue}, and waits behind {ahead}. "
                f"The next state is next because {rule}."
            )
        stored = f" as {pick.spot.entry.text}" if pick.spot.entry else ""
        return False, f"Not yet. {pick.name} is waiting{stored}, but the function takes another."

    def _tie_rule(self, pick: Choice, answer: Choice) -> str:
        if pick.rank is None or answer.rank is None:
            if self.explained and pick.spot.parent is answer.spot.parent:
                return "as they joined together. Then the earlier action goes first"
            return ""
        if not isclose(pick.rank, answer.rank):
            return ""
        mine, theirs = (it.spot.entry.numbers if it.spot.entry else {} for it in (pick, answer))
        if not self.explained:
            rule = "the function's own tie rule decides"
        elif theirs.get("h", 0) < mine.get("h", 0):
            rule = "the smaller h goes first"
        else:
            rule = "the earlier entry goes first"
        return f"at {number(pick.rank)}. On a tie {rule}, so {answer.name} is taken"


def question_at(replay: Replay, joined: dict[Spot, int]) -> Question:
    """The question for the frontier as it stands. `joined` has the step at which each came in."""
    choices = []
    for entry, spot in replay.frontier():
        if spot is not None:
            numbers = entry.numbers if entry else {}
            known = [f"{it} = {number(numbers[it])}" for it in ("g", "h") if it in numbers]
            clue = ", ".join(known) or numbers_of(replay, entry, spot)
            choices.append(
                Choice(
                    spot,
                    replay.problem.label(spot.state),
                    clue or (entry.text if entry and numbers else f"joined at step {joined[spot]}"),
                    [None, *numbers.values()][-1],
                    entry.formula if entry else "",
                )
            )
    return Question(choices, explained=bool(replay.entries and replay.entries[0].why))
