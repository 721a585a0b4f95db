"""Checks of a student's hill climber, and of the rule by which annealing accepts a move."""

import math
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache, partial
from io import StringIO
from itertools import count
from numbers import Real
from typing import Any

import numpy as np

from ..local.algorithms import acceptance
from ..local.film import local_film
from ..local.landscapes import Curve, Landscape, Queens, Surface
from ..local.recorder import LocalRecorder
from ..local.steps import LocalTrace
from ..problems.problem import State
from ..recording.standing_in import stand_in
from ..recording.tracer import Tracer
from ..widgets.display import Display
from ..words import Algorithm, apart, counted, quoted, sentences
from .exercise import Exercise, Report, need_function
from .guarded import need_written

BEST = "Of all the neighbours, move to the one with the highest value."
# Where the climb starts, and what a wrong answer there suggests. The simplest come first.
CLIMBS: list[tuple[Landscape, State, str]] = [
    (Curve([10, 20, 30, 40, 50, 15]), 1, ""),
    (Curve([20, 10, 30, 50, 40]), 1, BEST),
    (Curve([40, 50, 30, 10, 20]), 3, BEST),
    (Curve([10, 30, 20, 50]), 1, "On a peak it must stop, even if there is a higher one."),
    (Curve([10, 30, 30, 20]), 0, "A level neighbour is no better: stop on a plateau."),
    (Curve([30, 30, 30, 50]), 0, "A level neighbour is no better: stop on a plateau."),
    (Curve([-40, -30, -20, -50]), 0, "Values can be negative, so do not compare them with 0."),
    (Curve([10]), 0, "A state may have no neighbours: max(…, default=state) allows for that."),
    (Curve(range(1000, 1150)), 0, "Climb for as long as it goes up, with no limit on the steps."),
    (Surface([[1, 2, 3], [4, 0, 5], [9, 2, 6]]), (0, 1), "Find moves with landscape.neighbours."),
    (Queens(5), (0, 0, 0, 0, 0), "Find moves with landscape.neighbours."),
]
BUDGET = 3000  # evaluations for one climb that is recorded
MAX_ROUNDS = 200_000  # for one that is not


def summits(landscape: Landscape, state: State) -> list[State]:
    """Where steepest ascent can end, however it breaks ties."""
    values = {it: landscape.value(it) for it in landscape.neighbours(state)}
    top = max(values.values(), default=-math.inf)
    if top <= landscape.value(state):
        return [state]
    return [end for it in values if values[it] == top for end in summits(landscape, it)]


class HillClimbing(Exercise):
    """A function of a landscape and a start, that returns where steepest ascent ends."""

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        borrowed = False
        for landscape, start, advice in CLIMBS:
            climb = partial(lambda start, land: answer(land, start), start)
            recorder = LocalRecorder(climb, landscape, BUDGET)
            trace, borrowed = recorder.run(), borrowed or recorder.tracer.met_search
            need_written(trace.error)
            if trace.error and trace.error.spent:
                return Report(False, str(trace.error))
            whole = to_the_end(climb, trace) if trace.error and trace.error.stopped else trace
            if flaw := flaw_of_climb(whole, start, advice):
                name = type(landscape).__name__.lower()
                if isinstance(landscape, Curve):
                    name = f"curve {quoted(list(landscape.heights))}"
                message = f"On the {name}, from {start}, {flaw}"
                return Report(False, message, (landscape, start), partial(player, trace))
        praise = f"It climbs rightly on {counted(len(CLIMBS), 'landscape')}."
        return Report(True, praise, borrowed=borrowed)


def to_the_end(climb: Algorithm, trace: LocalTrace) -> LocalTrace:
    """How a climb ends that is too long to record, as one of a fixed number of rounds may be."""
    land, rounds, tracer = trace.problem, count(), Tracer(max_idle_lines=1_000_000)
    known = cache(lambda state: list(land.neighbours(state)))

    def neighbours(state: State) -> list[State]:
        if next(rounds) < MAX_ROUNDS:
            tracer.idle = 0
        return known(state).copy()

    quick = stand_in(land, neighbours=neighbours, value=cache(land.value))
    with redirect_stdout(StringIO()):
        end, error = tracer.run(climb, quick)
    return replace(trace, error=error) if error else LocalRecorder(lambda _: end, land).run()


def flaw_of_climb(trace: LocalTrace, start: State, advice: str) -> str:
    """What is wrong with the run, if anything. `advice` is what this landscape was aimed at."""
    if trace.error and trace.error.stopped:
        return "it never stops.\nEach round must either move to a higher neighbour, or return."
    if trace.result is None:
        return f"it fails.\n{trace.error}\n{advice}"
    end, ends = trace.result.state, summits(trace.problem, start)
    if end in ends:
        return ""
    if not advice and trace.result.value < trace.problem.value(start):
        advice = "It went down: a sign or a comparison is flipped. Higher is better."
    elif not advice and end < ends[0]:
        advice = "It stopped on the slope, where a neighbour is still higher."
    elif not advice:
        advice = "It went past the peak. Compare before you move."
    return f"it ends at {quoted(end)}, but should end at {ends[0]}.\n{advice}"


def player(trace: LocalTrace) -> Display:
    return Display(local_film({"your climber": trace}))


GAIN = "A move that is no worse is always taken: return 1 for it, before any exp."
# delta, T, and what a wrong answer there suggests.
MOVES = [
    (-1, 2, ""),
    (-6, 4, ""),
    (-0.5, 0.1, ""),
    (2, 5, f"A probability is at most 1. {GAIN}"),
    (0, 5, GAIN),
    (1e6, 0.001, f"e^(Δ/T) overflows for a large gain. {GAIN}"),
    (-1e6, 0.001, "Keep the minus sign inside exp: exp of a large positive number overflows."),
    (-1, 0, "At T = 0 no worse move is taken: return 0, and do not divide by T."),
    (1, 0, f"That holds at T = 0 too. {GAIN}"),
    (0, 0, f"That holds at T = 0 too. {GAIN}"),
]


def slip(given: float, delta: float, T: float, for_gain: object) -> str:
    """The usual mistake that gives this for a worse move, and `for_gain` for its reverse."""
    flipped = "The sign is flipped: Δ is negative for a worse move, so use e^(Δ/T) as it stands."
    slips = [
        (math.exp(-delta / T), flipped),
        (1, sentences("" if for_gain == 1 else flipped, "Only a move with Δ ≥ 0 is certain.")),
        (math.exp(delta), "The temperature is missing: divide Δ by T."),
        (math.exp(-delta), f"The temperature is missing: divide Δ by T. {flipped}"),
        (math.exp(delta * T), "Divide Δ by the temperature, do not multiply."),
        (math.exp(delta) / T, "The temperature belongs inside the exponent: exp(delta / T)."),
        (0, "A worse move must have some chance, or this is only hill climbing."),
    ]
    return next((it for wrong, it in slips if math.isclose(given, wrong)), "The rule is e^(Δ/T).")


class AcceptanceRule(Exercise):
    """A function of Δ and T, that returns the probability of taking the move."""

    def judge(self, answer: Any) -> Report:
        need_function(answer)
        for delta, T, advice in MOVES:
            case, wanted = f"For Δ = {delta:g} and T = {T:g}", acceptance(delta, T)
            given, failure = Tracer().run(np.errstate(over="raise")(answer), delta, T)
            need_written(failure)
            if failure:
                return Report(False, f"{case} it fails.\n{failure}\n{advice}", (delta, T))
            if not isinstance(given, Real) or (isinstance(given, bool) and 0 < wanted < 1):
                advice = "Return the probability itself, a number from 0 to 1."
                return Report(False, f"{case} it gives {quoted(given)}. {advice}", (delta, T))
            if not math.isclose(given, wanted, rel_tol=1e-3, abs_tol=1e-9):
                figures = "it gives {}, but should give {}".format(*apart(float(given), wanted))
                advice = advice or slip(float(given), delta, T, Tracer().run(answer, -delta, T)[0])
                return Report(False, f"{case} {figures}. {advice}", (delta, T))
        return Report(True, "It is right for losses and gains, for a huge gain, and at T = 0.")
