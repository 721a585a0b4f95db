"""The check of an annealing loop passes every right way to write it, and no wrong one."""

import random

import pytest
from samples.annealers import RIGHT, SLIPS, WRONG, annealer

from lesson_lib import anneal, check


@pytest.mark.parametrize("function", RIGHT)
def test_a_right_annealer_passes(function, capsys):
    assert check("anneal", function, quiet=True)
    assert not capsys.readouterr().out


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_one_is_told_which_rule_it_breaks(name):
    parts, words = WRONG[name]
    report = check("anneal", annealer(**parts))
    assert not report.passed and words in report.message, report.message


@pytest.mark.parametrize("function", SLIPS)
def test_it_must_move_to_what_it_weighed_and_return_the_last_or_the_best(function):
    assert not check("anneal", function)


def test_the_librarys_own_does_not_pass_as_marked_work():
    def borrowing(land, start, heat):
        return anneal(land, start, steps=len(heat), schedule=heat.__getitem__)

    assert check("anneal", borrowing)
    assert "Write the loop" in check("anneal", borrowing, quiet=True).message


def test_one_with_a_schedule_of_its_own_is_told_the_arguments():
    assert "temperatures" in check("anneal", lambda landscape, start: [start]).message


def test_every_check_says_the_same_and_leaves_random_alone():
    before, function = random.getstate(), annealer(**WRONG["base 2"][0])
    assert check("anneal", function).message == check("anneal", function).message
    assert random.getstate() == before


def test_one_that_passes_is_played():
    animation = check("anneal", annealer()).picture().animation
    assert animation.steps > 100 and not animation.panels[0].captions[-1].alarm
