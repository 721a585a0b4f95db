"""The sentences that go with a local search."""

from statistics import fmean

from ..algorithms.local import acceptance
from ..problems.landscape import Landscape, method
from ..problems.landscapes import LineFit
from ..problems.words import counted, number
from .local_trace import LocalTrace, Pause, Step, Visit

ENDINGS = {
    "peak": "Stopped on a peak, where every neighbour is lower:",
    "plateau": "Stopped on a plateau, where no neighbour is higher but one is level:",
    "target reached": "Reached the target, which nothing can beat:",
    "finished": "Finished. It returns",
    "limit reached": "Ran out of evaluations. It returns",
}


def named(landscape: Landscape, visit: Visit) -> str:
    """'12 (value 3.5)'; only the value, if the state's name is long."""
    label, value = method(landscape, "label")(visit.state), f"value {number(visit.value)}"
    if isinstance(landscape, LineFit):
        value = f"loss {number(-visit.value)}"
    return f"{label} ({value})" if len(label) <= 20 else value


def step_sentence(landscape: Landscape, step: Step) -> str:
    """What the step weighed, and what it decided."""
    at = named(landscape, step.at)
    if step.kind in ("start", "restart"):
        return f"{step.kind.capitalize()} at {at}."
    if step.kind == "generation":
        mean = number(fmean(member.value for member in step.population))
        best = f"The best of {len(step.population)} is {at}, and the mean value is {mean}."
        return f"{best} One of the crossovers that bred them is shown." if step.family else best
    if step.is_proposal and step.offer:
        delta = step.offer.value - step.at.value
        move = f"From {at}, propose {named(landscape, step.offer)}: Δ = {number(delta)}."
        return f"{move} {odds(delta, step.T)} {'taken' if step.to else 'refused'}."
    weighing = f"From {at}, weigh {counted(step.weighed, 'neighbour')}"
    if step.to:
        rise = step.to.value - step.at.value
        way = by_sign(rise, "up to", "sideways to", "down to")
        if isinstance(landscape, LineFit):
            way = "to"  # its picture shows the loss, so up would look like down
        move = f"move {way} {named(landscape, step.to)}"
        return f"{weighing}, and {move}." if step.weighed else f"From {at}, {move}."
    if step.offer:
        best = by_sign(step.offer.value - step.at.value, "higher", "only level", "lower")
        return f"{weighing}. The best is {best}: stay."
    return f"Stay at {at}."


def odds(delta: float, T: float | None) -> str:
    """The words that lead up to the verdict on a proposal."""
    if T is None:
        return "It is"
    if delta >= 0:
        return f"T = {number(T)}. It is no worse (probability 1):"
    chance = f"e^(Δ/T) = {number(acceptance(delta, T))}" if T > 0 else "0"
    return f"T = {number(T)}, so its probability is {chance}:"


def by_sign(change: float, positive: str, zero: str, negative: str) -> str:
    if change == 0:
        return zero
    return positive if change > 0 else negative


def line_sentence(landscape: Landscape, pause: Pause) -> str:
    """What is known as a line is about to run."""
    parts = [f"Line {pause.line.number} is next."]
    if pause.here:
        parts.append(f"The search is at {named(landscape, pause.here)}.")
    if pause.offer:
        parts.append(f"It is weighing {named(landscape, pause.offer)}.")
    if pause.T is not None:
        parts.append(f"T = {number(pause.T)}.")
    return " ".join(parts)


def end_sentence(trace: LocalTrace, last: Visit | None) -> str:
    """Why the run ended, and with what."""
    if trace.result is None:
        return str(trace.error)
    answer = Visit(trace.result.state, trace.result.value)
    sentence = f"{ENDINGS[trace.result.status]} {named(trace.problem, answer)}."
    if last and abs(last.value - answer.value) > 0:
        sentence += f" It stood last at {named(trace.problem, last)}."
    return sentence
