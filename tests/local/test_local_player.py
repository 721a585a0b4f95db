"""Recording and playing a local search: ours, and a student's own."""

import math
import sys
from functools import partial
from random import Random
from xml.etree import ElementTree

import pytest
from animations import captions, sentences

from lesson_lib import (
    Curve,
    Landscape,
    LineFit,
    Queens,
    Tour,
    anneal,
    bumpy_curve,
    compare,
    draw,
    export,
    genetic,
    hill_climb,
    plot_rates,
    plot_spread,
    random_restart,
    random_tour,
    record,
    show,
    terraces,
    tune,
)
from lesson_lib.drawing.marks import svg
from lesson_lib.drawing.panels import BY_LINE
from lesson_lib.drawing.plots import interval

FIT = LineFit([(1, 2), (2, 4)])
SHORT = [
    hill_climb,
    partial(random_restart, restarts=2),
    partial(anneal, steps=30),
    partial(genetic, size=6, generations=3),
]


class Digits(Landscape):
    """A student's own, with lists for states."""

    def value(self, state):
        return -sum((digit - 3) ** 2 for digit in state)

    def neighbours(self, state):
        for i in range(3):
            yield from (state[:i] + [state[i] + by] + state[i + 1 :] for by in (1, -1))

    def random_state(self, rng):
        return [rng.randrange(9) for _ in range(3)]

    def crossover(self, a, b, rng):
        return a[:1] + b[1:]

    def label(self, state):
        return f"<b>${sum(state)}&$"


def marked_line(player):
    return player.animation.source[player.animation.panels[0].captions[-1].row][1].strip()


@pytest.mark.parametrize("algorithm", SHORT)
@pytest.mark.parametrize(
    "landscape",
    [
        bumpy_curve(),
        terraces(),
        Queens(6),
        random_tour(7),
        Digits(),
        Curve([1]),
        Queens(1),
        Tour(distances=[[0, 1], [1, 0]]),
    ],
)
def test_every_frame_can_be_shown_and_watching_changes_nothing(algorithm, landscape):
    assert record(algorithm, landscape).result == algorithm(landscape)
    animation = show(algorithm, landscape).animation
    (panel,) = animation.panels
    assert len(panel.modes[BY_LINE]) > len(panel.modes["step"]) >= 2
    for track in panel.tracks.values():
        drawn = ElementTree.fromstring(f"<g>{''.join(map(svg, track.values()))}</g>")
        assert drawn.find("text/b") is None
    assert all(it.sentence and not it.alarm for it in panel.captions)


@pytest.mark.parametrize("proposer", ["random_neighbour", "neighbours", "own"])
def test_a_students_annealing_is_recorded_as_it_happened(proposer):
    log, curve = [], bumpy_curve()

    def mine(landscape):
        rng, state, T = Random(1), 20, 3.0
        best = state
        log.clear()
        for _ in range(400):  # well past the steps whose lines are kept
            if proposer == "random_neighbour":
                other = landscape.random_neighbour(state, rng)
            elif proposer == "neighbours":
                other = rng.choice(landscape.neighbours(state))
            else:
                other = (state + rng.choice([-1, 1])) % 41
            delta = landscape.value(other) - landscape.value(state)
            taken = delta >= 0 or rng.random() < math.exp(delta / T)
            log.append((state, other, T, taken))
            if taken:
                state = other
                best = max(best, state, key=landscape.value)
            T *= 0.99
        return state

    steps = record(mine, curve).steps[1:]
    assert [(it.at.state, it.offer.state, it.T, bool(it.to)) for it in steps] == log
    for (state, other, T, taken), said in zip(log, sentences(show(mine, curve))[1:], strict=False):
        delta = curve.value(other) - curve.value(state)
        assert f"From {state} " in said and f"propose {other} " in said and "T = " in said
        assert said.endswith("accepted." if taken else "rejected.")
        if delta < 0:
            chance = float(said.split("e^(Δ/T) = ")[1].split(". ")[0])
            assert chance == pytest.approx(math.exp(delta / T), rel=0.06)


@pytest.mark.parametrize("algorithm", SHORT)
def test_the_listing_holds_only_the_loop(algorithm):
    listing = "\n".join(text for _, text in show(algorithm, Queens(6)).animation.source)
    assert "landscape.value(" in listing
    for word in ("check_", "evaluations", "target", "seed", "sideways", "schedule", "Meter"):
        assert word not in listing


def test_the_pane_shows_the_temperature_of_the_step_that_is_told():
    animation = show(
        partial(anneal, steps=9, schedule=lambda k: 9 - k), Curve([99, 0, 99])
    ).animation
    (panel,) = animation.panels
    told = [it for i in panel.modes["step"] if "rejected" in (it := panel.captions[i]).sentence]
    assert told
    for caption in told:
        T = next(
            animation.variables[row][1]
            for row in caption.variables
            if animation.variables[row][0] == "T"
        )
        assert f"T = {T}," in caption.sentence


def test_measuring_the_scale_is_not_shown_as_steps():
    steps = record(partial(anneal, steps=200), bumpy_curve()).steps
    assert len(steps) == 201 and steps[-1].T == 0


def test_other_names_and_lists_changed_in_place_are_followed():
    def renamed(landscape):
        here = 0
        for _ in range(3):
            here = max(landscape.neighbours(here), key=landscape.value)
        return here

    def in_place(landscape):
        state = [0, 0, 0]
        for i in range(3):
            state[i] = 3
        return state

    assert record(renamed, Curve(range(9))).order == [0, 1, 2, 3]
    assert record(in_place, Digits()).order == [[0, 0, 0], [3, 0, 0], [3, 3, 0], [3, 3, 3]]
    assert "no steps are shown" in show(lambda landscape: 0, Curve([1])).animation.note


def test_restarts_and_endings_are_told():
    said = sentences(show(partial(random_restart, restarts=3), bumpy_curve()))
    assert sum(it.startswith("Restart") for it in said) == 3
    assert "plateau" in sentences(show(partial(hill_climb, start=0), Curve([1, 1, 1, 2])))[-1]


@pytest.mark.parametrize("landscape", [bumpy_curve(), terraces(), Queens()])
def test_the_end_of_a_climb_does_not_mark_a_line_of_the_next(landscape):
    search = partial(random_restart, restarts=3)
    shown = zip(record(search, landscape).steps, captions(show(search, landscape)), strict=False)
    unmarked = {(bool(step.to), it.row is None) for step, it in shown if step.kind == "decision"}
    assert unmarked == {(True, False), (False, True)}  # every move has its line, and no stay


def test_each_generation_shows_a_true_crossover():
    steps = record(partial(genetic, size=12, generations=15), Queens(12)).steps
    assert len(steps) == 16 and {len(step.population) for step in steps} == {12}
    for before, after in zip(steps, steps[1:], strict=False):
        a, b, child = after.family[:3]
        assert {a, b} <= {member.state for member in before.population}
        assert any(child == a[:cut] + b[cut:] for cut in range(12))
        assert after.family[-1] in {member.state for member in after.population}


@pytest.mark.parametrize("eta", [0.01, 0.1, 0.5, 1e40])
def test_gradient_descent_is_played_even_when_it_diverges(eta):
    def descend(model):
        state = 0.0
        for _ in range(10):
            state = state - eta * model.gradient(state)
        return state

    order = record(descend, FIT).order
    assert order[:4] == pytest.approx([2 - 2 * (1 - 5 * eta) ** k for k in range(4)])
    panel = show(descend, FIT).animation.panels[0]
    assert "nan" not in "".join(svg(it) for track in panel.tracks.values() for it in track.values())
    assert ("outside the plot" in svg(panel.marks(len(panel.captions) - 1))) == (eta > 0.4)


@pytest.mark.slow
def test_a_long_run_is_thinned_and_says_so():
    player = show(partial(anneal, steps=100_000), bumpy_curve())
    assert (
        player.animation.steps < 410
        and "100,000 steps, so some are left out" in player.animation.note
    )
    assert player.animation.panels[0].captions[-1].counts.startswith("100,000 steps")
    assert "left out" not in show(partial(anneal, steps=400), bumpy_curve()).animation.note


def test_a_crash_is_shown_on_its_line():
    def crashes(landscape):
        state = 0
        while True:
            state = state + 1
            landscape.value(state)

    before = sys.gettrace()
    player = show(crashes, Curve([1, 2, 3]))
    assert "outside the curve" in sentences(player)[-1] and len(sentences(player)) == 4
    assert marked_line(player) == "landscape.value(state)" and sys.gettrace() is before
    assert "must return a state" in str(record(lambda landscape: None, Queens()).error)


def test_endless_loops_are_stopped_on_their_line(monkeypatch):
    def paces(landscape):
        state = 0
        while True:
            try:
                state = max(landscape.neighbours(state), key=landscape.value)
            except:  # noqa: E722
                continue

    class Stuck(Digits):
        def value(self, state):
            while state:
                pass

    player = show(paces, Curve([1, 1]), max_expanded=500)
    assert "stopped after 500" in sentences(player)[-1] and marked_line(player)
    monkeypatch.setattr("lesson_lib.recording.tracer.MAX_SECONDS", 0.2)
    player = show(hill_climb, Stuck())
    assert "Stopped" in sentences(player)[-1] and marked_line(player) in ("while state:", "pass")


def test_compare_tune_table_and_export(tmp_path):
    curve, short = bumpy_curve(), partial(anneal, steps=5, schedule=lambda step: 2)
    assert len(compare([hill_climb, short, genetic], curve).animation.panels) == 3
    tuner = tune(lambda start=0: show(partial(hill_climb, start=start), curve), start=(0, 40))
    assert tuner.widget and "10.4" not in tuner.animation.summary
    tuner.knobs["start"].value = 26
    assert "10.4" in tuner.animation.summary
    trace = record(short, curve)
    assert [row[1] for row in trace.table().rows] == list(map(str, trace.order))
    assert "first 2 steps" in trace.table(2).rows[-1][1]
    for kind, mark in {"md": b"Taken", "png": b"PNG", "html": b"mount(", "gif": b"GIF"}.items():
        export(trace, tmp_path / f"run.{kind}")
        assert mark in (tmp_path / f"run.{kind}").read_bytes()


def test_a_board_shows_each_attack():
    marks = draw(Queens(4), (0, 0, 2, 1)).panels[0].marks(0)
    assert [len(mark.runs) for mark in marks if mark.style == "attack"] == [3]


def test_plots_report_what_the_trials_gave():
    rates = plot_rates({"$a$": lambda below, seed: seed < below}, [1, 3], "below", seeds=4)
    assert rates.summary.split() == ["below", "$a$", "1", "25", "%", "3", "75", "%"]
    assert rates.packed()
    spread = plot_spread({"squares": lambda seed: seed**2}, "size", seeds=5)
    assert spread.summary.split()[-3:] == ["0", "4", "16"] and spread.packed()
    assert interval(10, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
