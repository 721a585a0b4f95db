"""How a guess words its answer, and keeps it out of its text form."""

import numpy as np
import pytest

from lesson_lib import bfs, check_heuristic, edit_maze, guess, lesson_maze, romania, show, ucs


@pytest.mark.parametrize(
    ("answer", "options", "worded", "offered"),
    [
        (111_100, (), "111,100", []),
        (25.0, [24, 25], "25", ["24", "25"]),
        (0.1 + 0.2, (), "0.3", []),
        (float("inf"), (), "∞", []),
        (np.float64(2) > 1, (), "Yes", ["Yes", "No"]),
        ("B", {"A": 1, "B": 2}, "B", ["A", "B"]),
        (None, (), "unknown, because this run has no result", []),
    ],
)
def test_answers_and_options_are_worded_alike(answer, options, worded, offered):
    asked = guess("Well?", answer, options=options)
    assert (asked.answer, asked.options) == (worded, offered)


def test_the_text_form_keeps_the_secret():
    asked = guess("Well?", 37, show(bfs, lesson_maze()), check_heuristic(romania()))
    data, _ = asked.still()
    assert data["text/plain"] == "Guess first. Well?"
    before, _, rest = data["text/html"].partition("<details>")
    fold, _, after = rest.partition("</details>")
    assert "37" in fold and "37" not in before
    assert "Admissible and consistent" in fold and fold.count("<img") == 1
    assert after.count("<img") == 1, "the player's still is outside the fold"


def test_a_player_has_the_cost_of_its_own_run():
    def crashes(problem):
        return problem.missing

    maze = lesson_maze()
    assert (show(bfs, maze).cost, show(lambda problem: ucs(problem).path, maze).cost) == (37, 25)
    assert show(crashes, maze).cost is None and show(bfs, maze, max_expanded=2).cost is None


def test_slips_get_advice():
    for arguments, options, advice in [
        ((37, "Well?"), (), "question first"),
        (("Well?", "BFS"), (), "Give options="),
        (("Well?", "BFS"), "BFS DFS", "as a list"),
        (("Well?", 1, edit_maze()), (), "cell of its own"),
    ]:
        with pytest.raises(TypeError, match=advice):
            guess(*arguments, options=options)
