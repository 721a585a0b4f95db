"""The exercises of lesson 11, on local search."""

from functools import partial
from math import exp

from ...local.algorithms import hill_climb
from ...local.landscapes import Curve
from .. import Number
from ..acceptance import judge_acceptance
from ..annealing import judge_annealer
from ..kinds import repair
from ..local import judge_climber

HILLS = Curve([3, 6, 4, 2, 5, 7, 9, 8, 1, 4])

EXERCISES = {
    "climb-basin": Number(
        lambda: sum(hill_climb(HILLS, start).value == max(HILLS.heights) for start in HILLS.states),
        {
            4: "Did you count the 9 itself, and the lowest point on each side of it?",
            5: "Look at the 2 and the 1 again. From each, the climb takes the higher neighbour.",
            7: "Look at the two 4s again. Does either lead to the 9?",
            3: "That is the number of local maxima. Count the positions that lead to the highest.",
        },
        explanation="So one climb from a random position succeeds with the probability 0.6.",
    ),
    "anneal-probability": Number(
        lambda: exp((7 - 9) / 4),
        {
            exp(2 / 4): "A probability is at most 1. The move is worse, so Δ is negative.",
            exp(-2): "That is e^Δ. Divide Δ by T first.",
            1 - exp(-2 / 4): "That is the probability that it stays.",
            100 * exp(-2 / 4): "That is a percentage. Give a number from 0 to 1.",
        },
        tolerance=0.007,
        explanation="At T = 1, the same move would be accepted only about one time in seven.",
    ),
    "anneal-repair": partial(repair, "anneal", "faulty_annealing", "temperatures"),
    "hill_climb": judge_climber,
    "acceptance": judge_acceptance,
    "anneal": judge_annealer,
}
