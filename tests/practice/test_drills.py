"""The drills and the practice exam, against answers that are worked out in another way."""

import re
import subprocess
from itertools import combinations, permutations, product
from random import Random

import networkx as nx
import pytest
from plain_rules import ALL, Plain, TooLong
from rule_cases import COURSE, key_of

from lesson_lib import Rules, bfs, check, drill, export, practice_exam, record, romania
from lesson_lib.practice import drills
from lesson_lib.practice.reading import amount, span
from lesson_lib.widgets.export import without_kernel


def is_reopened(run):
    return any(a.state == b.state and b.g < a.g for a, b in combinations(run.taken, 2))


@pytest.mark.parametrize("name", drills.DRILLED)
def test_every_trace_is_short_has_a_cycle_and_a_tie_and_the_plain_programs_key(name):
    for seed, rules in enumerate([COURSE] * 5 + Random(name).sample(ALL, 15)):
        made = drill(name, seed, Rules(**rules))
        problem, key = made.problem, key_of(name, made.problem, rules)
        run = Plain(name, problem, rules)
        assert made.answer.split() == key and 6 <= len(key) <= 20
        assert check(made, " → ".join(key).lower())
        expanded = [it for it in run.taken if it.state in run.expanded]
        assert any(child in way.path for way in expanded for child in problem.costs[way.state])
        rivals = [{"children": "given"}, {"children": "reversed"}]
        if name in ("ucs", "greedy", "astar"):
            rivals = [{"ties": "first in"}, {"ties": "last in"}]
        assert len({beginning(name, problem, rules | it) for it in rivals}) == 2
        if name == "astar":
            reopening = rules | {"repeats": "course"} if rules["repeats"] == "closed" else rules
            assert is_reopened(Plain(name, problem, reopening))
        if name in ("iddfs", "ida_star"):
            assert sum(way.path == ("S",) for way in run.taken) >= 3


def beginning(name, problem, rules):
    """What a search expands, or None if it goes on for long."""
    try:
        return tuple(Plain(name, problem, rules, most=100).expanded)
    except TooLong:
        return None


def test_the_first_slip_gets_its_reason_and_its_share():
    made = drill(bfs, 1)
    key = key_of("bfs", made.problem)
    report = check(made, [key[0], key[2], key[1], *key[3:]])
    assert f"Number 2 is {key[1]}, not {key[2]}. {key[2]} and {key[1]} were added" in report.message
    assert 0 < report.score < 0.5


@pytest.mark.parametrize("name", drills.DRILLED)
def test_no_slip_goes_without_a_reason(name, monkeypatch):
    # The reason must come from the run itself, and not from trying all the other rules.
    monkeypatch.setattr("lesson_lib.practice.order.MAX_RETRIED", 0)
    made = drill(name, 0)
    key = key_of(name, made.problem)
    for place, state in product(range(len(key)), "SAG"):
        assert state == key[place] or check(made, [*key[:place], state]).cause


def test_a_slip_after_a_cut_is_told_what_was_cut():
    cause = check(drill("ida_star", 0), "S S A G").cause
    assert cause.startswith("B and D are cut off: f is over the limit. C is next: it is on top")


def test_iterative_deepening_takes_only_the_list_that_is_asked_for():
    made = drill("iddfs", 1)
    assert not check(made, Plain("iddfs", made.problem, COURSE).expanded)


@pytest.mark.parametrize(
    ("name", "rules", "said", "unsaid"),
    [
        ("bfs", {}, "in alphabetical order", "equal"),
        ("dfs", {"children": "reversed"}, "reverse alphabetical", "h="),
        ("bfs", {"children": "lowest h"}, "h=", "equal"),
        ("astar", {}, "reopens", "own path"),
        ("astar", {"repeats": "closed", "ties": "last in"}, "later entry", "reopens"),
        ("iddfs", {"repeats": "closed"}, "own path", "dropped"),
        ("ucs", {"goal_test": "generated"}, "generated", "h="),
    ],
)
def test_the_question_states_the_rules_in_force(name, rules, said, unsaid):
    html = drill(name, 0, Rules(**rules)).html(is_live=True)
    words = re.sub("<.*?>", " ", html)
    assert said in words and unsaid not in words


def test_heuristics_against_trying_every_value():
    seen = set()
    for seed in range(60):
        made = drill("heuristic", seed)
        graph, h = made.problem.graph, {it: made.problem.h(it) for it in made.problem.costs}
        true = nx.shortest_path_length(graph, target="G", weight="weight")

        def verdicts(h, graph=graph, true=true):
            edges = graph.edges(data="weight")
            return all(h[s] <= true[s] for s in h), all(h[a] <= c + h[b] for a, b, c in edges)

        answer = ["yes" if it else "no" for it in verdicts(h)]
        for which in (0, 1):
            fit = [value for value in range(60) if verdicts(h | {"B": value})[which]]
            answer.append(f"{fit[0]}..{fit[-1]}" if fit else "None")
        assert check(made, answer) and check(made, ", ".join(answer)), seed
        assert check(made, [*answer[:3], "0 to 99"]).score == 0.75
        seen |= {tuple(answer[:2]), answer[3][0]}
    assert {("yes", "yes"), ("yes", "no"), ("no", "no"), "0", "2", "N"} <= seen


def listed_states(text):
    """Every state of the puzzle that the words describe."""
    numbers = [int(it) for it in re.findall(r"\d+", text.partition("\n")[0])]
    if "Hanoi" in text:
        return "Hanoi", towers(*numbers)
    if "farmer" in text:
        return "farmer", list(product("LR", repeat=numbers[0] + 1))
    cells = range(numbers[0] * numbers[1])
    if "sliding" in text:
        return "sliding", slid(*numbers) if len(cells) < 10 else None
    few = numbers[2]
    if "dirty" in text:
        return "dirt", list(product(cells, *[(True, False)] * few))
    if "walls" in text:
        return "walls", list(product(cells[few:], "NESW"))
    placings = list(permutations(cells, few))
    return ("coins", set(map(frozenset, placings))) if "coins" in text else ("robots", placings)


def reachable(start, moves):
    found, pending = {start}, [start]
    for state in pending:
        pending += (new := set(moves(state)) - found)
        found |= new
    return found


def towers(disks, pegs):
    def moves(state):
        for a, b in permutations(range(pegs), 2):
            if state[a] and (not state[b] or state[a][0] < state[b][0]):
                moved = {a: state[a][1:], b: state[a][:1] + state[b]}
                yield tuple(moved.get(i, it) for i, it in enumerate(state))

    return (
        reachable((tuple(range(disks)), *[()] * (pegs - 1)), moves) if pegs**disks < 5000 else None
    )


def slid(rows, columns):
    def moves(state):
        gap = state.index(0)
        for i, tile in enumerate(state):
            if abs(i // columns - gap // columns) + abs(i % columns - gap % columns) == 1:
                yield tuple({0: tile, tile: 0}.get(it, it) for it in state)

    return reachable(tuple(range(rows * columns)), moves)


def test_state_spaces_against_listing_the_states():
    families = set()
    for seed in range(60):
        made = drill("state space", seed)
        family, states = listed_states(made.questions[0].text)
        if states:
            families.add(family)
            assert check(made, len(states)) and not check(made, len(states) + 1), seed
            formula = check(made, 0).message.rpartition(": ")[2].partition(" = ")[0]
            assert check(made, formula)
    assert len(families) == 7


def test_mazes_against_networkx():
    detours = 0
    for seed in range(20):
        made = drill("maze", seed)
        maze = made.problem
        graph = nx.grid_2d_graph(maze.height, maze.width).to_directed()
        graph.remove_nodes_from([(r, c) for r, c in graph if maze.rows[r][c] == "#"])
        for _, (r, c), edge in graph.edges(data=True):
            edge["cost"] = 5 if maze.rows[r][c] == "~" else 1
        best = nx.shortest_path_length(graph, maze.initial, maze.goal, "cost")
        shortest = nx.all_shortest_paths(graph, maze.initial, maze.goal)
        hasty = min(nx.path_weight(graph, it, "cost") for it in shortest)
        assert check(made, best)
        if hasty > best:
            detours += 1
            assert f"the fewest, costs {hasty}." in check(made, hasty).message
    assert 7 <= detours < 20


def test_b_and_d_against_networkx():
    for seed in range(15):
        made = drill("b and d", seed)
        graph = made.problem.graph
        b, d = max(dict(graph.out_degree).values()), nx.shortest_path_length(graph, "S", "G")
        assert all(
            check(made, it) for it in ([b, d], f"{b},{d}", f"({b}, {d})", f"b = {b} and d = {d}")
        )
        assert check(made, [b, d + 1]).score == 0.5


def test_the_climber_has_one_place_to_stop():
    for seed in range(60):
        made = drill("hill climbing", seed)
        heights = [0, *made.problem.heights, 0]
        at = ord(re.search(r"starts at (\w)", made.questions[0].text)[1]) - ord("A") + 1
        while (top := max(heights[at - 1], heights[at + 1])) > heights[at]:
            assert heights[at - 1] != heights[at + 1]
            at += 1 if heights[at + 1] == top else -1
        assert [it for it in "abcdefghijkl" if check(made, it)] == [chr(ord("a") + at - 1)]


def test_answers_as_people_type_them():
    for text in (1024, "1,024", "1 024", "2^10", "4 x 2**8", "2048/2", "C* = 1024", "4!×128/3"):
        assert amount(text) == 1024
    for text in ("32 states", "There are 32 states.", "States: 32", "2^5 = 32", "32.0", "cost 32"):
        assert amount(text) == 32
    assert (
        amount("1.024")
        == amount("1'024")
        == amount("2 ^ 10")
        == amount("2¹⁰")
        == amount("24 + 10*100")
        == 1024
    )
    for text in ("2 to 5", "2..5", "2-5", "From 2 to 5", "[2, 5]", (2, 5), "2 ≤ h(B) <= 5"):
        assert span(text) == (2, 5)
    assert span("5 to 2") == (2, 5)
    assert "lowest value" in check(drill("heuristic", 0), "no, no, [0, 15), none").message
    assert span("4") == (4, 4) and span("None") is None
    for text in ("many", "1/0", "9^9^9", "1000000!", "2+", "1,5", "9" * 5000, [3], None):
        assert "Give a number" in check(drill("state space", 0), text).message
    for text in ("3 2", "2^5 = 64", "32 thousand", "32 or 64", "1.5"):
        assert "Give a number" in check(drill("state space", 0), text).message
    made = drill("heuristic", 0)
    assert "Give 4 answers" in check(made, "yes").message
    assert "yes or no" in check(made, "maybe, no, 1 to 2, none").message
    assert "lowest value" in check(made, ["no", "no", "2 < h(B) < 5", "none"]).message


def test_bad_arguments_name_the_remedy():
    with pytest.raises(ValueError, match="Did you mean 'heuristic'"):
        drill("heuristics")
    with pytest.raises(ValueError, match="library's searches"):
        drill(lambda problem: None)
    with pytest.raises(TypeError, match="seed=7"):
        drill(bfs, Rules())
    with pytest.raises(TypeError, match="Rules"):
        practice_exam(rules="alphabetical")


@pytest.mark.parametrize("name", drills.NAMES)
def test_a_seed_gives_its_question_again_and_only_the_image_varies(name):
    drills.dice.seed(0)
    first, second = drill(name), drill(name)
    assert eval(first.call).still() == first.still()
    (one, _), (other, _) = first.still(), second.still()
    assert one.pop("image/png") != other.pop("image/png") and one == other
    why = first.questions[0].parts[0].why[:15]
    before, _, fold = without_kernel(first).partition("<details>")
    assert why in fold and why not in before + first.html(True)


def pages_of(path):
    text = subprocess.check_output(["pdftotext", path, "-"]).decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.mark.needs("pdftotext")
@pytest.mark.parametrize("name", [*drills.NAMES, "exam"])
def test_the_questions_print_without_their_key_and_with_it(name, tmp_path):
    made = practice_exam(4711) if name == "exam" else drill(name, 4711)
    export(made, tmp_path / "q.pdf")
    export(made, tmp_path / "key.pdf", answers=True)
    asked, key = (" ".join(pages_of(tmp_path / it)) for it in ("q.pdf", "key.pdf"))
    assert "4711" in key and "4711" not in asked
    for question in made.questions:
        assert question.task in asked and question.task in key
        for part in question.parts:
            assert part.solution in key and part.why not in asked


def test_a_drill_is_printed_only_to_a_new_pdf(tmp_path):
    made = drill("state space", 0)
    export(made, tmp_path / "q.PDF")
    assert (tmp_path / "q.PDF").read_bytes().startswith(b"%PDF")
    with pytest.raises(FileExistsError):
        export(made, tmp_path / "q.PDF", answers=True)
    with pytest.raises(ValueError, match="q.pdf"):
        export(made, tmp_path / "q.png")
    with pytest.raises(ValueError, match="a drill or an exam"):
        export(record(bfs, romania()), tmp_path / "run.pdf", answers=True)


def test_a_word_that_is_no_state_is_sent_back_and_not_marked():
    exam = practice_exam(5)
    answers = [f"order: {it}" if it.startswith("S ") else it for it in exam.answer]
    assert "'order' is not a state" in exam.handed_in(answers)["status"]


def test_a_seed_stays_text():
    assert "<b>" not in drill("maze", "<b>").page()


def test_the_exam_is_scored_by_question():
    exam = practice_exam(5, Rules(ties="alphabetical"))
    assert check(exam, exam.answer).score == 1
    report = check(exam, [..., "what?", *exam.answer[2:]])
    assert report.score == 0.75 and report.message.startswith("Score: 6 of 8.")
    assert f"States: {exam.answer[0]}." in report.message
    assert "list of 8" in check(exam, "S A B").message
    assert not check(exam, [...] * 8).attempted


def test_a_reply_speaks_only_of_what_the_question_shows():
    for seed in range(10):
        question = drill("bfs", seed)
        assert not any(map(question.problem.h, question.problem.costs))
        left = len(question.answer.split()) - 2
        assert f"{left} more to come, and then G." in check(question, "S").message
