"""Rules, against published keys and against a plain program."""

import json
import random
import re
from functools import cache, partial

import pytest
from graphs import Pile
from plain_rules import ALL
from rule_cases import FORK, NAMES, SIZED, algorithm_called, cases

from lesson_lib import (
    GraphProblem,
    Rules,
    astar,
    bfs,
    bumpy_curve,
    compare,
    dfs,
    hill_climb,
    level_beam,
    predict,
    random_maze,
    record,
    results_table,
    search,
    show,
    ucs,
)
from lesson_lib.algorithms.ties import Spelling


@pytest.mark.parametrize("name", [*NAMES, *SIZED])
def test_every_combination_gives_the_plain_programs_result(name):
    for problem, rules, plain in cases(name, 12):
        result = algorithm_called(name)(problem, rules=rules)
        wanted = (list(plain.end.path), plain.end.g) if plain.end else (None, None)
        assert (result.path, result.cost, result.expanded) == (*wanted, len(plain.expanded))


@pytest.mark.parametrize("name", [*NAMES, *SIZED])
def test_every_combination_is_played_as_it_ran(name):
    for problem, rules, plain in cases(name, 1):
        trace, about = record(algorithm_called(name), problem, rules=rules), (problem.costs, rules)
        assert trace.order == plain.expanded, about
        assert [it.way for it in trace.steps] == [list(it.path) for it in plain.taken], about
        assert [it.frontier for it in trace.steps[: len(plain.waiting)]] == plain.waiting, about
        restarts = [i > 0 and len(it.path) == 1 for i, it in enumerate(plain.taken)]
        assert [it.new_pass for it in trace.steps] == restarts, about
        for step in trace.steps:
            assert ("drops" in step.sentence) <= ("beam" in name), about
            if said := re.search(r"On the tie with [^,]*, (.*?)\.", step.sentence):
                assert re.search(TIE_WORDS[rules.ties], said[1]), about


TIE_WORDS = {
    "course": "earlier|smaller h",
    "first in": "earlier",
    "last in": "later",
    "alphabetical": "alphabet",
}


def test_each_published_key_comes_out_of_one_call(shared):
    keys = json.loads((shared / "tables" / "answer_keys.json").read_text(encoding="utf-8"))
    assert keys
    for key in keys:
        arrow = "->" if key["directed"] else "-"
        text = "\n".join(f"{a} {arrow} {b} {cost}" for a, b, cost in key["edges"])
        h = {state: float(value) for state, value in key["h"].items()}
        problem = GraphProblem.from_text(text, key["start"], set(key["goals"]), h=h)
        algorithm = algorithm_called(key["algorithm"], key.get("width"))
        trace = record(algorithm, problem, rules=Rules(**key["rules"]))
        assert trace.path == key["path"], key["id"]
        assert trace.taken == key.get("taken", trace.taken), key["id"]
        assert trace.order == key.get("expanded", trace.order), key["id"]


def test_the_defaults_change_nothing():
    for name in [*NAMES, *SIZED]:
        algorithm = algorithm_called(name)
        assert record(algorithm, FORK, rules=Rules()).steps == record(algorithm, FORK).steps


def test_the_words_name_each_rule():
    assert len({str(Rules(**it)) for it in ALL}) == len(ALL)
    assert "alphabetical order" in str(Rules(children="alphabetical"))
    assert all(eval(repr(Rules(**it))) == Rules(**it) for it in ALL)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Rules(ties="alphabetic"), "Did you mean 'alphabetical'"),
        (lambda: Rules(repeats=["closed"]), "The choices are"),
        (lambda: ucs(FORK, rules="closed"), "Give it as in Rules"),
        (lambda: record(lambda p: None, FORK, rules=Rules(ties="last in")), "code decides ties"),
        (lambda: record(hill_climb, bumpy_curve(), rules=Rules()), "for path searches"),
        (lambda: level_beam(FORK, 0), "The width is 0"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises((TypeError, ValueError), match=words):
        mistake()


def test_any_function_can_be_offered_its_children_in_order():
    trace = record(lambda problem: bfs(problem), FORK, rules=Rules(children="alphabetical"))
    assert trace.order[:3] == ["S", "A", "B"] != record(bfs, FORK).order[:3]


def test_the_alphabet_knows_case_and_accents():
    towns = GraphProblem({"S": ["Zlín", "Děčín", "Čáslav", "brno", "Aš"]}, "S", set())
    for rules in (Rules(children="alphabetical"), Rules(ties="alphabetical")):
        order = record(ucs, towns, rules=rules).order
        assert order == ["S", "Aš", "brno", "Čáslav", "Děčín", "Zlín"]


def test_long_paths_are_compared_as_lists_of_names_are():
    dice, spelt = random.Random(0), cache(Spelling)
    paths = [(("S",), spelt(None, "S"))]
    for _ in range(600):
        (names, parent), name = dice.choice(paths[-4:]), dice.choice("AB")
        paths.append(((*names, name), spelt(parent, name)))
    for _ in range(5000):
        (a, one), (b, other) = dice.sample(paths, 2)
        assert (one < other) == ((a[-1], a) < (b[-1], b))


def test_decimal_costs_tie_as_on_paper():
    graph = GraphProblem.from_text("S -> X 0.1, B 0.3\nX -> A 0.2\nB -> G 1")
    trace = record(ucs, graph, rules=Rules(ties="alphabetical"))
    assert trace.order == ["S", "X", "A", "B"]
    assert "g = 0.3 is the smallest. On the tie with B, alphabetical" in trace.steps[2].sentence


def test_lowest_h_goes_by_the_h_that_the_search_was_given():
    own = partial(astar, h={"A": 1, "B": 0}, h_weight=0)
    assert record(own, FORK, rules=Rules("lowest h")).order[1] == "B"
    assert record(ucs, FORK, rules=Rules("lowest h")).order[1] == "A"


def test_a_frontier_of_ones_own_follows_the_rules():
    trace = record(lambda it: search(it, Pile(), rules=Rules("reversed", repeats="closed")), FORK)
    assert trace.taken == [*"SBCADG"] and trace.steps[1].frontier == [*"ASC"]


def test_a_tie_is_told_with_its_true_reason():
    steps = record(astar, FORK, rules=Rules(ties="alphabetical", repeats="closed")).steps
    assert "On the tie with B, alphabetical order decides." in steps[1].sentence
    assert "tie" not in steps[2].sentence
    assert "another path to C, the alphabetical order of the paths" in steps[3].sentence
    assert steps[4].sentence.startswith("C and A are already closed, and are skipped. D is next")


def test_a_goal_that_is_generated_has_no_turn_however_long_the_run():
    for problem in (FORK, random_maze(41, 41)):
        trace = record(bfs, problem, rules=Rules(goal_test="generated"))
        assert trace.taken == trace.order and trace.result.status == "solved"


@pytest.mark.parametrize(
    ("algorithm", "rules", "words"),
    [
        (ucs, Rules(ties="last in"), "the later entry goes first"),
        (ucs, Rules(ties="alphabetical"), "alphabetical order decides"),
        (bfs, Rules(children="alphabetical"), "tried in alphabetical order"),
        (dfs, Rules(children="reversed"), "tried in reverse order"),
        (partial(level_beam, width=2), Rules(ties="last in"), "the later entry goes first"),
    ],
)
def test_the_game_follows_the_rules(algorithm, rules, words):
    game = predict(algorithm, FORK, rules=rules)
    question = game.questions[0]
    assert question.answer.name == "A"
    reply = game.pick(next(it for it in question.choices if it.name == "B"))
    assert words in game.animation.note and reply.startswith("Not yet") and game.missed


def test_the_game_offers_no_entry_that_will_be_dropped():
    game = predict(bfs, FORK, rules=Rules(repeats="closed"))
    assert game.questions and all(
        it.name != "S" for asked in game.questions for it in asked.choices
    )


def test_players_and_tables_take_rules():
    rules = Rules(children="alphabetical")
    assert (
        repr(show(dfs, FORK, rules=rules))
        == f"dfs: {dfs(FORK, rules=rules)}"
        != str(show(dfs, FORK))
    )
    assert repr(dfs(FORK, rules=rules)) in repr(compare([dfs, bfs], FORK, rules=rules))
    assert results_table([dfs], FORK, rules=rules).rows[0][2] == "4"


def test_the_table_lists_paths_sums_and_parents_on_request():
    trace = record(astar, FORK, rules=Rules(ties="alphabetical"))
    assert trace.table().rows[2][1:3] == ["A", "B (3), C (4), D (7)"]
    full = trace.table(paths=True, sums=True).rows[2]
    assert full[1:3] == ["S–A", "S–B (1 + 2 = 3), S–A–C (2 + 2 = 4), S–A–D (6 + 1 = 7)"]
    assert trace.table(parents=True).rows[2][2] == "B from S (3), C from A (4), D from A (7)"
    assert trace.table().ending.endswith("\nPath: S → A → C → D → G. Cost: 5.")
    assert "\nNo solution" in record(bfs, GraphProblem({"S": []}, "S", set())).table().ending
