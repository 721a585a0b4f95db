"""The sentences that go with a local search."""

from statistics import fmean

from ..algorithms.local import acceptance
from ..problems.landscapes import Landscape, LineFit, method
from ..problems.words import counted
from .local_trace import LocalTrace, Pause, Step, Visit, figure

ENDINGS = {
    "peak": "Stopped on a peak, where every neighbour is lower:",
    "plateau": "Stopped on a plateau, where no neighbour is higher but one is level:",
    "target reached": "Reached the target, which nothing can beat:",
    "finished": "Finished. It returns",
    "limit reached": "Ran out of evaluations. It returns",
}


def named(landscape: Landscape, visit: Visit) -> str:
    """'12 (value 3.5)'; only the value, if the state's name is long."""
    label, value = method(landscape, "label")(visit.state), f"value {figure(visit.value)}"
    if isinstance(landscape, LineFit):
        value = f"loss {figure(-visit.value)}"
    return f"{label} ({value})" if len(label) <= 20 else value


def step_sentence(landscape: Landscape, step: Step) -> str:
    """What the step weighed, and what it decided."""
    at = named(landscape, step.at)
    if step.kind in ("start", "restart"):
        return f"{step.kind.capitalize()} at {at}."
    if step.kind == "generation":
        mean = figure(fmean(member.value for member in step.population))
        sentence = f"The best of {len(step.population)} is {at}, and the mean value is {mean}."
        return sentence + " One of the crossovers that bred them is shown." * bool(step.family)
    if step.is_proposal and step.offer:
        delta, verdict = step.offer.value - step.at.value, "taken" if step.to else "refused"
        move = f"From {at}, propose {named(landscape, step.offer)}: Δ = {figure(delta)}."
        if step.T is None:
            return f"{move} It is {verdict}."
        if delta >= 0:
            return f"{move} T = {figure(step.T)}. It is no worse (probability 1): {verdict}."
        chance = f"{'e^(Δ/T) = ' * (step.T > 0)}{figure(acceptance(delta, step.T))}"
        return f"{move} T = {figure(step.T)}, so its probability is {chance}: {verdict}."
    weighed = f", weigh {counted(step.weighed, 'neighbour')}" * bool(step.weighed)
    if step.to:
        rise = step.to.value - step.at.value
        way = "up " if rise > 0 else "down " if rise < 0 else "sideways " if rise == 0 else ""
        way *= not isinstance(landscape, LineFit)  # its picture shows the loss, upside down
        return (
            f"From {at}{weighed}, {'and ' * bool(weighed)}move {way}to {named(landscape, step.to)}."
        )
    if not step.offer:
        return f"Stay at {at}."
    rise = step.offer.value - step.at.value
    best = "higher" if rise > 0 else "only level" if rise == 0 else "lower"
    return f"From {at}{weighed}. The best is {best}: stay."


def line_sentence(landscape: Landscape, pause: Pause) -> str:
    """What is known as a line is about to run."""
    parts = [f"Line {pause.line.number} is next."]
    if pause.here:
        parts.append(f"The search is at {named(landscape, pause.here)}.")
    if pause.offer:
        parts.append(f"It is weighing {named(landscape, pause.offer)}.")
    if pause.T is not None:
        parts.append(f"T = {figure(pause.T)}.")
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
