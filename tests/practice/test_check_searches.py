"""The six algorithm exercises, on right and on wrong answers."""

import random
import re
from functools import partial
from heapq import heappop, heappush
from itertools import count

import networkx as nx
import pytest
from animations import sentences
from checking import defined, flaws_on_unseen_cases, sentence_shown
from samples.answers import more_right, more_wrong, right
from samples.answers.wrong import ASTAR, BFS, WRONG, edit

import lesson_lib
from lesson_lib import check, record
from lesson_lib.practice.exercise import exercises
from lesson_lib.practice.searches.cases import AIMED, INCONSISTENT, UNORDERED, random_case
from lesson_lib.practice.searches.causes import RULES, wrong_priority
from lesson_lib.practice.searches.runs import Run

NAMES = ["bfs", "dfs", "iddfs", "ucs", "greedy", "astar"]
RIGHT = [name for name in vars(right) if name.split("_")[0] in NAMES]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes(name, capsys):
    exercise, answer = name.split("_")[0], getattr(right, name)
    report = check(exercise, answer)
    assert report.passed, report.message
    assert ("when it is pushed" in report.message) == (name == "dfs_marking_when_pushed")
    assert ("exponential" in report.message) == ("checking" in name)
    assert not capsys.readouterr().out
    assert not flaws_on_unseen_cases(exercise, answer, 60)


@pytest.mark.parametrize("answers", [more_right, more_wrong])
@pytest.mark.parametrize("exercise", NAMES)
def test_answers_written_from_the_tasks_alone(answers, exercise):
    # These fail only beyond the stated demands: on states that have no order, or on costs of 0.
    excused = {"dfs_sorts_children", "ucs_no_tiebreak", "ucs_less_or_equal"}
    names = [name for name in vars(answers) if name.startswith(f"{exercise}_")]
    passed = {name for name in names if check(exercise, getattr(answers, name)).passed}
    assert names and passed == (set(names) if answers is more_right else excused & set(names))


@pytest.mark.parametrize("exercise", NAMES)
@pytest.mark.parametrize("algorithm", [*NAMES, "ida_star"])
def test_each_of_ours_passes_as_itself_and_as_nothing_else(exercise, algorithm):
    assert check(exercise, getattr(lesson_lib, algorithm)).passed == (exercise == algorithm)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_gets_a_small_case_and_no_false_cause(name):
    exercise, source, cause = WRONG[name]
    report = check(exercise, defined(source))
    assert report.attempted and not report.passed
    named = report.message.partition("Likely cause: ")[2]
    assert cause in named if cause else not named, report.message
    most = 11 if name == "small cap" else 7 if exercise == "iddfs" else 6
    assert len(report.counterexample.graph) <= most, report.message
    player = report.picture()
    assert player.first_step == player.still_step
    # It opens at the expansion that the message blames; if none is blamed, at the end.
    blamed = re.search(r"cause: Expanding (\w+) |through (\w+) first", report.message)
    blamed = blamed or re.search(r"It expands (\w+) (?:\(|again)|back for (\w+)\.", report.message)
    if blamed:
        assert f"{blamed[1] or blamed[2]} is next" in sentence_shown(report), report.message
    elif "does not seem to stop. It expands" in report.message:
        before = sentences(player)[1 : player.first_step + 1]
        taken = re.compile(r"(\w+)(?: is next|\. Expanding|\. It is not a goal)")
        *earlier, again = (taken.search(it)[1] for it in before)
        assert again in earlier
    else:
        assert player.first_step == player.animation.steps - 1, report.message


def test_the_player_opens_at_the_wrong_expansion():
    answer = defined(WRONG["stack for queue"][1])
    report = check("bfs", answer)
    order = record(answer, report.counterexample).order
    wrong = order[report.picture().first_step - 1]
    assert f"It expands {wrong} (2 steps" in report.message
    assert wrong in sentence_shown(report)


def test_a_crash_and_an_endless_loop_name_their_lines():
    crash = check("bfs", defined(WRONG["typo"][1])).message
    assert "Line 16 of answer (fronteir.append(child)): NameError" in crash
    loop = check("bfs", defined(edit(BFS, "state = parent[state]", "parent[state]"))).message
    assert any(f"Line {line} " in loop for line in (9, 10, 11))
    assert "Line 13 " in check("bfs", defined(WRONG["no memory"][1])).message


def test_state_kept_is_named_on_every_check():
    answer = defined(WRONG["default argument"][1])
    record(answer, lesson_lib.lesson_maze())
    assert all("one call to the next" in check("bfs", answer).message for _ in range(3))


def test_a_circle_that_only_a_longer_road_shows():
    source = edit(ASTAR, "new < best.get(child, inf)", "cost < best.get(child, inf)")
    assert "does not seem to stop" in check("astar", defined(source)).message


def test_two_slips_at_once_get_one_that_is_true():
    source = edit(
        ASTAR, "new < best.get(child, inf)", "child not in best", "new + problem", "problem"
    )
    assert "with no g" in check("astar", defined(source)).message


def test_the_same_answer_gets_the_same_words_and_leaves_random_alone():
    before = random.getstate()
    first, second = (check("bfs", defined(WRONG["an iterator"][1])) for _ in range(2))
    assert repr(first) == repr(second) and "0x" not in repr(first)
    assert random.getstate() == before


def test_slips_in_handing_over():
    assert "function itself" in check("bfs", lesson_lib.bfs(lesson_lib.romania())).message
    assert "one argument" in check("astar", lambda problem, h: [h]).message
    assert check("astar", partial(lesson_lib.astar, h_weight=1))


def test_a_library_that_reads_the_graph_is_no_answer():
    def answer(problem):
        return nx.shortest_path(problem.graph, problem.initial, min(problem.goals))

    assert "never expanded" in check("bfs", answer).message


def test_every_case_is_fair():
    randoms = [random_case(seed, consistent=seed % 2 == 0) for seed in range(60)]
    assert all(case.is_admissible for case in AIMED + UNORDERED + INCONSISTENT + randoms)
    assert all(case.is_consistent for case in AIMED + randoms[::2])
    assert not any(case.is_consistent for case in INCONSISTENT)


# Words of each rule, and that rule as a student writes it: from a path, its g and last edge, and h.
PRIORITIES = {
    "oldest first": lambda path, g, edge, h, arrival: arrival,
    "newest first": lambda path, g, edge, h, arrival: -arrival,
    "by g alone": lambda path, g, edge, h, arrival: g,
    "by h alone": lambda path, g, edge, h, arrival: h(path[-1]),
    "that is A*": lambda path, g, edge, h, arrival: g + h(path[-1]),
    "by the cost of the last edge": lambda path, g, edge, h, arrival: edge,
    "by h plus the cost of the last edge": lambda path, g, edge, h, arrival: edge + h(path[-1]),
    "by h plus the number of steps": lambda path, g, edge, h, arrival: len(path) + h(path[-1]),
    "by g plus every h": lambda path, g, edge, h, arrival: g + sum(map(h, path)),
    "by the sum of every h": lambda path, g, edge, h, arrival: sum(map(h, path)),
    "by g plus the parent's h": lambda path, g, edge, h, arrival: g + h(path[-2]),
    "by the parent's h": lambda path, g, edge, h, arrival: h(path[-2]),
    "by h plus the parent's g": lambda path, g, edge, h, arrival: g - edge + h(path[-1]),
    "by the parent's g": lambda path, g, edge, h, arrival: g - edge,
    "largest g first": lambda path, g, edge, h, arrival: -g,
    "largest h first": lambda path, g, edge, h, arrival: -h(path[-1]),
    "largest g + h first": lambda path, g, edge, h, arrival: -g - h(path[-1]),
    "by name": lambda path, g, edge, h, arrival: ord(path[-1]),
}


@pytest.mark.parametrize("words", PRIORITIES)
@pytest.mark.parametrize("on_a_tie", [1, -1])
def test_the_probe_tells_every_rule_from_the_others(words, on_a_tie):
    def answer(problem):
        frontier, arrivals = [(0, 0, 0, [problem.initial])], count(1)
        while frontier:
            _, _, g, path = heappop(frontier)
            for _, child, edge in problem.successors(path[-1]):
                longer, arrival = [*path, child], next(arrivals)
                priority = PRIORITIES[words](longer, g + edge, edge, problem.h, arrival)
                heappush(frontier, (priority, on_a_tie * arrival, g + edge, longer))

    assert len(PRIORITIES) == len(RULES)
    strategy = exercises()["ucs" if words == "oldest first" else "bfs"].strategy
    assert words in wrong_priority(Run(answer, strategy, AIMED[0]), "order").text
