"""The check of a whole annealing loop, by the moves that it takes on staircases."""

from functools import partial
from typing import Any

from ..widgets.display import Display
from ..words import Algorithm
from .exercise import Exercise, Report, need_function
from .local import at_work
from .stairs import Stairs, seeded

HUGE, TINY = 2.0**40, 2.0**-100  # changes of value that dwarf any T, and that any T dwarfs
TOP = 25  # gains lead to the edge of the cliff. The highest neighbour is each of three in turn.
CLIFF = [*([HUGE * (1 + (i == stair % 3)) for i in range(3)] for stair in range(TOP)), [-HUGE]]
# Counts are judged only once there are so many moves that chance cannot sway the verdict.
ENOUGH_MOVES, MAX_RUNS, MAX_CALLS = 700, 600, 1_500_000
COOLS = 1.5  # times as many worse moves in the first tenth of a run as in the last

DELTA = "Δ is the candidate's value minus the value of where it stands now."
WARMS = "It takes more worse moves at the end than at first. Does T rise, or multiply Δ?"


class Annealing(Exercise):
    """A function of a landscape and a start, with its own schedule, that returns a state."""

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        steep, gentle = (Stairs([-drop] * 3).walked(answer) for drop in (HUGE, TINY))
        cliff = Stairs(*CLIFF).walked(answer)
        flaw = (
            flaw_of_moves(steep, gentle, cliff)
            or flaw_of_jumps(answer, steep, gentle)
            or ("" if steep.times else flaw_of_delta(answer, cliff))
            or flaw_of_cooling(answer, (cliff.times[TOP - 1] - cliff.times[0]) / (TOP - 1))
        )
        if flaw:
            return Report(False, flaw)
        praise = "It takes every gain, and some losses: fewer as it cools. Here it is at work."
        return Report(True, praise, None, partial(player, answer), borrowed=steep.tracer.met_search)


def player(function: Algorithm) -> Display:
    with seeded(0):
        return at_work(function, 3)


def flaw_of_moves(steep: Stairs, gentle: Stairs, cliff: Stairs) -> str:
    """Judge the moves that must be taken, whatever T is, and the state that it returns."""
    climbs, ascent = len(cliff.times) >= TOP, cliff.way[1 : TOP + 1]
    jumps, slides = (sum(time <= 100 for time in it.times) for it in (steep, gentle))
    if jumps >= 10 and not slides:
        return (
            "It takes huge drops, and refuses tiny ones. The comparison is turned round: "
            "move when the random number is below the probability."
        )
    if climbs and not gentle.times:
        return "It never takes a worse move, however small the drop. That is hill climbing."
    if steep.calls < 20 or (not climbs and cliff.calls < 10 * len(cliff.way)):
        return "It stops too soon. Make 100 steps or more: a refused move does not end the run."
    if not climbs and steep.times:
        return f"It goes downhill, and refuses gains: the sign of Δ is turned round. {DELTA}"
    if not climbs and not gentle.times:
        return "It never leaves the start. When a move is taken, the candidate becomes the state."
    if not climbs:
        return "It refuses a gain. A move that is no worse is always taken."
    if ascent[-1].height == 2 * HUGE * TOP:
        return "It always proposes the best neighbour. Pick one at random, and weigh only that one."
    if len({it.choice for it in ascent}) == 1:
        return "It always picks the same place among the neighbours. Draw afresh at every step."
    if cliff.end.moves < TOP or (cliff.end.moves > TOP and len(cliff.times) == TOP):
        return "It returns neither the state where it stood last, nor the best that it stood on."
    return ""


def flaw_of_delta(function: Algorithm, cliff: Stairs) -> str:
    """For one that refuses a huge drop from the start: does it measure from where it stands?"""
    if len(cliff.times) > TOP:
        return (
            "It refuses a huge drop from the start, but takes it after a climb. "
            f"Is the current value updated when it moves? {DELTA}"
        )
    dip = Stairs([-1], [2**-30]).walked(function)
    if dip.times and not dip.moves_in(9):
        return f"After a drop it refuses gains, as if it compared them with an old value. {DELTA}"
    return ""


def flaw_of_jumps(function: Algorithm, steep: Stairs, gentle: Stairs) -> str:
    """To take a huge drop is fair only for one that fits its T to the landscape."""
    if not steep.times:
        return ""
    if steep.moves_in(9) >= 10 and not steep.moves_in(0):
        return f"{WARMS} Does it fall below 0?"
    if len(steep.times) >= 20 and steep.moves_in(9) and not steep.wavers:
        if steep.times[0] > gentle.times[0]:
            return "It refuses a huge drop, then takes it. Update the value only when it moves."
        return f"It takes every worse move, even a huge drop. Is the exponent Δ/T negative? {DELTA}"
    choices: list[int] = []
    for attempt in range(MAX_RUNS):
        choices += [it.choice for it in Stairs([-1, -HUGE]).walked(function, attempt).way[1:]]
        if len(choices) >= ENOUGH_MOVES:
            break
    if sum(choices) <= 0.4 * len(choices):
        return ""
    return f"It takes a huge drop as readily as a small one. The probability is e^(Δ/T). {DELTA}"


def flaw_of_cooling(function: Algorithm, pace: float) -> str:
    """Seek a drop that it takes now and then, and compare the two ends of its runs.

    `pace` is the calls that it makes for a move that it takes at once.
    """
    drop, early, late, calls, wavers = 1.0, 0, 0, 0, False
    for attempt in range(MAX_RUNS):
        run = Stairs([-drop] * 3).walked(function, attempt)
        first, last, steps = run.moves_in(0), run.moves_in(9), run.calls / pace / 10
        calls, wavers = calls + run.calls, wavers or run.wavers
        if min(first, last) > steps / 8:
            drop *= 2
        else:
            early, late = early + first, late + last
            drop /= 1.2 if max(first, last) < steps / 12 else 1
        if early + late >= ENOUGH_MOVES or calls > MAX_CALLS:
            break
    if not wavers:
        return "It leaves nothing to chance. Draw a new random number for each worse move."
    if early + late < ENOUGH_MOVES / 4 or early > COOLS * late:
        return ""
    if late > COOLS * early:
        return WARMS
    return (
        "It takes worse moves about as often at the end as at first. "
        "Does T fall, to a tenth or less? Is Δ divided by it?"
    )
