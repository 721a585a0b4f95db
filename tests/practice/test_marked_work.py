"""Order under rules, scores, and the quiet check."""

import re
import sys
from functools import partial

import pytest
from plain_rules import Plain
from rule_cases import FORK, NAMES, algorithm_called, cases
from samples.answers import right

from lesson_lib import (
    GraphProblem,
    LowestG,
    Rules,
    SlidingPuzzle,
    astar,
    bfs,
    check,
    depth_limited,
    hill_climb,
    ida_star,
    iddfs,
    record,
    search,
    state_space,
    ucs,
)
from lesson_lib.local.algorithms import acceptance
from lesson_lib.practice import Choice, Function, Number, Order, Quiz, ScoredHeuristic
from lesson_lib.widgets.experiment import effective_branching

DOUBLING = GraphProblem({n: [2 * n, 2 * n + 1] for n in range(1, 8)}, 1, 11)


def test_russell_and_norvigs_exercise_3_15_may_list_either():
    exercise = Order(iddfs, DOUBLING)
    assert check(exercise, "1; 1 2 3; 1 2 4 5 3 6 7; 1 2 4 8 9 5 10 11")
    assert check(exercise, "1; 1 2 3; 1 2 4 5")
    wrong = check(exercise, "1; 1 2 3; 1 2 4 5 3 6 7; 1 2 4 9")
    assert "Number 15 is 8, not 9. 9 and 8 were added" in wrong.message
    assert wrong.picture().first_step == 14


@pytest.mark.parametrize("name", [*NAMES, "level_beam"])
def test_the_plain_programs_answers_and_our_own_table_pass(name):
    for problem, rules, plain in list(cases(name, 1))[::4]:
        exercise = Order(algorithm_called(name), problem, rules=rules)
        column = [row[1] for row in record(exercise.algorithm, problem, rules=rules).table().rows]
        taken = [it.state for it in plain.taken]
        for answer in (plain.expanded, taken, column[1:], "\n".join(column)):
            assert check(exercise, answer), (problem.costs, rules, answer)


def test_an_answer_that_is_right_under_other_rules_is_told_which():
    said = check(Order(ucs, FORK), "S A B C D G")
    assert not said and "alphabetical order decides" in said.message and '="' not in said.message
    assert 'ties="alphabetical"' in check(Order(ucs, FORK, rules=Rules()), "S A B C D G").message
    graph = GraphProblem.from_text("S -> A 1, G 9\nA -> B 1\nB -> G 1")
    assert "other rules" not in check(Order(ucs, graph), "S B A").message
    assert "as soon as a goal is generated" in check(Order(ucs, graph), "S G").message
    tree = check(Order(bfs, FORK, rules=Rules(repeats="path")), "S B A C D")
    assert 'repeats="course"' in tree.message


@pytest.mark.parametrize("name", ["bfs", "dfs", "ucs", "astar"])
def test_whichever_rules_are_named_do_give_the_answer(name):
    named = 0
    for problem, _, plain in list(cases(name, 1))[::7]:
        if len(plain.expanded) > 1 and not (
            said := check(Order(algorithm_called(name), problem, rules=Rules()), plain.expanded)
        ):
            settings = re.search(r'That is (.*")\.', said.message)[1]
            rules = eval(f"Rules({settings})")
            assert (
                Plain(name, problem, vars(rules)).expanded[: len(plain.expanded)] == plain.expanded
            )
            named += 1
    assert named


TOWNS = GraphProblem.from_text("""
    S - Old Town 1, B 1, A 3
    Old Town - A 1
    B - A 1, C 3
    A - C 2
    C - G 1
    h: S=3, Old Town=2, B=2, A=2, C=1
""")
NARROW = algorithm_called("level_beam")


@pytest.mark.parametrize(
    ("algorithm", "rules", "answer", "words"),
    [
        (NARROW, Rules(ties="last in"), "S Old Town", "not Old Town. Old Town is not in the"),
        (NARROW, Rules(ties="last in"), "S A C", "C has h = 1, and is behind 1 state"),
        (ida_star, None, "S Old Town A", "A is cut off: its f is over the limit."),
        (iddfs, None, "S S Old Town B A S Old Town A S", "S is not in the frontier at that step."),
        (iddfs, None, "S S Old Town B A S Old Town S", "S is not in the frontier at that step."),
        (
            ucs,
            Rules(repeats="closed"),
            "S Old Town B C",
            "C has g = 4; one state has a lower value",
        ),
        (bfs, Rules(goal_test="generated"), "S Old Town B A C A", "before A. The goal has been"),
    ],
)
def test_the_reason_for_a_slip_is_one_that_the_run_shows(algorithm, rules, answer, words):
    assert words in check(Order(algorithm, TOWNS, rules=rules), answer).message


def test_a_long_name_gets_its_true_reason():
    far = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    graph = GraphProblem({"S": {"A": 1, far: 2}, "A": {"G": 5}}, "S", "G")
    assert (
        f"{far} has g = 2; one state has a lower value"
        in check(Order(ucs, graph), ["S", far]).message
    )


def test_the_path_in_place_of_the_order_is_recognised():
    assert "This is the path" in check(Order(ucs, FORK), "S B C D G").message


@pytest.mark.parametrize(
    "answer", ["s-b-a-c-d", "S=>B=>A=>C=>D=>G.", "S – B — A ⇒ C > D", "SB AC DG", "{S, B, A, C, D}"]
)
def test_any_sign_separates_names(answer):
    assert check(Order(ucs, FORK), answer)


@pytest.mark.parametrize(
    "answer",
    [
        "S➜B➜A➜C➜D", "S\\,B\\,A\\,C\\,D", "S_B_A_C_D", "S，B，A，C，D", "“S B A C D G”!",
        "(S,0) (B,1) (A,1) (C,2) (D,3)", "s=0 b=1 a=1 c=2 d=3 g=4", "1. S 2. B 3. A 4. C 5. D",
        "S(g=0) B(g=1) A(g=1) C(g=2) D(g=3)", "ＳＢＡＣＤ",
    ],
)  # fmt: skip
def test_signs_and_numbers_separate_names(answer):
    assert check(Order(ucs, FORK), answer)
    assert not check(Order(ucs, FORK), answer.translate(str.maketrans("BAbaＢＡ", "ABabＡＢ")))


def test_a_sign_in_a_name_is_part_of_it():
    graph = GraphProblem(
        {"S": ["Cluj-Napoca"], "Cluj-Napoca": ["Pass 2"], "Pass 2": ["G"]}, "S", "G"
    )
    assert check(Order(bfs, graph), "s, cluj-napoca -> pass 2 - g")


def test_the_score_grows_with_the_right_beginning():
    answers = ["", "S", "S B C", "S B A D", "S B A C", "S B A C D A", "S B A C D"]
    scores = [check(Order(ucs, FORK), it).score for it in answers]
    assert scores == pytest.approx([0, 1 / 5, 2 / 5, 3 / 5, 4 / 5, 5 / 6, 1])


def test_every_kind_has_a_score():
    quiz = Quiz([1, 2], {"a": (1, ""), "b": (2, "")})
    assert [check(quiz, {"a": a, "b": b}).score for a, b in [(2, 1), (2, 2), (1, 2)]] == [0, 0.5, 1]
    assert check(Function(abs, [(2,), (-2,)]), int).score == 0.5
    assert [check(Number(lambda: 3), it).score for it in (..., 2, 3)] == [0, 0, 1]
    assert 0 < check("ucs", bfs).score < 1 == check("ucs", ucs).score


@pytest.mark.parametrize(
    ("exercise", "answers"),
    [
        (Order(ucs, FORK), ["S A", "S B C", "S B A C", "S B A C D G A", "S A B C D G"]),
        (Number(lambda: 3, {2: "One more."}), [2, 4]),
        (Choice({"a", "b"}), [["a"], ["a", "c"]]),
        (Quiz([1, 2], {"a": (1, "x"), "b": (2, "y")}), [{"a": 2, "b": 2}, {"a": 1, "b": ...}]),
        (Function(abs, [(2,), (-2,)]), [int, str]),
        ("bfs", [lambda problem: [problem.initial], lambda problem: 1 / 0]),
    ],
)
def test_a_quiet_check_says_the_same_of_every_wrong_answer(exercise, answers):
    for answer in answers:
        said = check(exercise, answer, quiet=True)
        assert repr(said) == "✗ Not yet. This is marked work, so there are no hints."
        assert said.picture is said.counterexample is None
        assert said.score == 0
        with pytest.raises(AssertionError, match="^This is marked work"):
            check(exercise, answer, quiet=True, strict=True)


def only_when_it_is_hard(problem):
    return (bfs if len(problem.costs) > 4 else right.bfs_late_test)(problem)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bfs", bfs),
        ("bfs", only_when_it_is_hard),
        ("bfs", lambda problem: record(bfs, problem).result),
        ("ucs", partial(astar, h_weight=0)),
        ("ucs", lambda problem: search(problem, LowestG()).path),
        (
            "iddfs",
            lambda p: next(filter(None, (depth_limited(p, d).path for d in range(31))), None),
        ),
        ("hill_climb", lambda landscape, start: hill_climb(landscape, start)),
    ],
)
def test_the_librarys_own_search_does_not_pass_as_marked_work(name, answer):
    said = check(name, answer, quiet=True)
    assert not said and said.score == 0 and "Write the loop yourself" in said.message


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("astar", lambda problem, h: [h], "must take one argument"),
        ("anneal", lambda landscape, start: start, "temperatures"),
        ("bfs", lambda graph, start, goal: [start, goal], "adapt("),
        ("read-the-table", [True, False], "Give a dictionary"),
    ],
)
def test_marked_work_is_told_when_it_has_the_wrong_form(name, answer, words):
    said = check(name, answer, quiet=True)
    assert not said and words in said.message


def test_a_search_of_ones_own_passes_quietly():
    assert repr(check("bfs", right.bfs_late_test, quiet=True)) == "✓ Correct."


BOARD = SlidingPuzzle([7, 2, 4, 5, 0, 6, 8, 3, 1])
SMALL = SlidingPuzzle([3, 2, 1, 0])


def count_states(problem):
    return len(state_space(problem).depth)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("tiles-bug", BOARD.manhattan),
        ("tiles-bug", BOARD.h),
        ("tiles-bug", lambda board: int(BOARD.manhattan(board))),
        ("b-star", effective_branching),
        ("b-star", lambda generated, depth: round(effective_branching(generated, depth), 3)),
        ("acceptance", acceptance),
        ("acceptance", lambda delta, T: acceptance(delta, T)),
        (
            "ucs-all-costs",
            lambda p: {s: ucs(GraphProblem(p.graph, "S", s)).cost for s in state_space(p).depth},
        ),
        (Function(count_states, [(FORK,)]), count_states),
        (ScoredHeuristic(SMALL, 20), SMALL.manhattan),
        (ScoredHeuristic(FORK, 20), lambda state: state_space(FORK).true_costs().get(state, 0)),
    ],
)
def test_the_librarys_own_function_does_not_pass_as_marked_work(exercise, answer):
    assert check(exercise, answer)
    said = check(exercise, answer, quiet=True)
    assert said.score == 0 and "yourself" in said.message


def test_a_heuristic_of_ones_own_may_build_on_the_librarys():
    exercise = ScoredHeuristic(SMALL, 20)
    assert check(exercise, lambda board: max(SMALL.manhattan(board), 0), quiet=True)


def test_a_strict_check_writes_nothing_to_stderr(capsys):
    def noisy(number):
        print("careful", file=sys.stderr)
        return abs(number)

    assert check(Function(abs, [(-1,)]), noisy, strict=True, quiet=True)
    written = capsys.readouterr()
    assert "careful" in written.out and not written.err
