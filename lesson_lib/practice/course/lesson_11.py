"""The exercises of lesson 11, on local search."""

from typing import Any

from ...local.algorithms import hill_climb
from ...local.landscapes import Curve, LineFit
from .. import Counterexample, Number
from ..acceptance import judge_acceptance
from ..annealing import judge_annealer
from ..local import judge_climber, summits

HILLS = Curve([3, 6, 4, 2, 5, 7, 9, 8, 1, 4])
FIT = LineFit([(1, 2.4), (2, 3.6), (3, 6.5), (4, 7.7)])


def hidden_peak(heights: Any) -> tuple[bool, str]:
    """Whether the highest peak is found from at most two starts, on a long curve with no ties."""
    curve = Curve(heights)
    count, top = len(curve.heights), max(curve.heights)
    if not 10 <= count <= 100 or len(set(curve.heights)) < count:
        return False, "Give from 10 to 100 heights, all different."
    wins = sum(curve.value(summits(curve, start)[0]) == top for start in curve.states)
    figures = f"The climber reaches the highest peak from {wins} of {count} starts."
    return (True, figures) if wins <= 2 else (False, f"{figures} Bring that down to 2.")


EXERCISES = {
    "climb-basin": Number(
        lambda: sum(hill_climb(HILLS, start).value == max(HILLS.heights) for start in HILLS.states),
        {
            4: "Did you count the peak itself, and both valleys beside it?",
            5: "Look at both valleys again: from each, the climber takes the higher side.",
            7: "Look at the two 4s again: does either lead to the 9?",
            3: "That is the number of peaks. Count the starts that lead to the highest.",
        },
        explanation="Those starts are the peak's basin. A wide basin needs few restarts.",
    ),
    "hill_climb": judge_climber,
    "climb-hidden-peak": Counterexample(
        hidden_peak, explanation="The slopes say nothing of such a peak, so only luck finds it."
    ),
    "acceptance": judge_acceptance,
    "anneal": judge_annealer,
    "largest-eta": Number(
        lambda: 2 / (FIT.gradient(1) - FIT.gradient(0)),
        {
            0.067: "That rate hits the best θ in one step. Larger ones overshoot, yet converge.",
            0.13: "That is close, but it still converges. Find the third decimal.",
            0.14: "It diverges there, but it does so a little lower too. Find the third decimal.",
        },
        tolerance=0.001,
        explanation="There each step lands as far beyond the best θ as it began before it.",
    ),
}
