"""Watching leaves a run as it is, and a reason is stated only if it is true."""

import re
from collections import Counter
from functools import partial

import pytest
from animations import captions, sentences
from graphs import tiny

from lesson_lib import (
    GraphProblem,
    LowestF,
    LowestG,
    LowestH,
    Queue,
    Stack,
    astar,
    beam,
    bfs,
    depth_limited,
    greedy,
    ida_star,
    iddfs,
    predict,
    record,
    romania,
    search,
    show,
)

INFORMED = [astar, greedy, ida_star, partial(beam, width=3)]


@pytest.mark.parametrize("algorithm", INFORMED)
def test_h_is_called_as_often_as_without_the_player(algorithm):
    def calls(run):
        asked = Counter()

        def h(state):
            asked[state] += 1
            return romania().h(state)

        run(partial(algorithm, h=h), romania())
        return asked

    assert calls(show) == calls(predict) == calls(lambda function, problem: function(problem))


@pytest.mark.parametrize("algorithm", [*INFORMED, lambda it, h: search(it, LowestF(h))])
@pytest.mark.parametrize("by_searching", [False, True])
def test_what_h_asks_of_the_problem_is_no_step(algorithm, by_searching):
    def looking_ahead(problem):
        def h(state):
            if by_searching:
                return bfs(problem, max_expanded=2).expanded * 0 + problem.h(state)
            moves = problem.successors(state)
            return 0 if problem.is_goal(state) else min(c + problem.h(s) for _, s, c in moves)

        return algorithm(problem, h=h)

    trace = record(looking_ahead, romania())
    assert len(trace.order) == trace.result.expanded == looking_ahead(romania()).expanded
    assert f"expanded {len(trace.order)} " in captions(show(looking_ahead, romania()))[-1].counts
    assert all(step.way and step.frontier is not None for step in trace.steps)


@pytest.mark.parametrize("algorithm", [astar, iddfs, ida_star, partial(depth_limited, depth=3)])
def test_the_player_lists_none_of_the_counting(algorithm):
    source = "\n".join(text for _, text in show(algorithm, romania()).animation.source)
    assert "frontier.pop()" in source and not re.search("(?i)meter|work|limit reached", source)
    assert ("problem.h(" in source) == (algorithm is ida_star)


def ranked(base, rule):
    """A search whose frontier is a subclass, with a priority made of g and h."""

    class Own(base):
        def priority(self, node):
            return rule(node.g, romania().h(node.state) if base is LowestG else self.h(node.state))

    return lambda problem: search(problem, Own() if base is LowestG else Own(problem.h))


@pytest.mark.parametrize(
    ("base", "rule", "reason"),
    [
        (LowestF, lambda g, h: (g + 2 * h, h), "priority = 646"),
        (LowestF, lambda g, h: (g + 2 * h, 2 * h), "priority = 646"),
        (LowestF, lambda g, h: (g + h, -g), "f = 140 + 253 = 393"),
        (LowestG, lambda g, h: (g + h, 0), "priority = 393"),
        (LowestH, lambda g, h: (h + 1, 0), "priority = 254"),
        (LowestH, lambda g, h: (h, g), "h = 253"),
        (LowestF, lambda g, h: ((h, g), 0), "its priority"),
    ],
)
def test_a_formula_is_that_of_the_priority_used(base, rule, reason):
    said = sentences(show(ranked(base, rule), romania()))
    assert said[2].startswith(f"Sibiu is next: {reason} is the smallest.")
    assert said[-1].startswith(f"Bucharest is next: {reason.split()[0]} ")


class Sorted(Queue):
    def add(self, nodes):
        self.nodes = type(self.nodes)(sorted([*self.nodes, *nodes], key=lambda it: it.state))


class Backwards(Queue):
    def pop(self):
        return self.nodes.pop()


class Bottom(Stack):
    def add(self, nodes):
        self.nodes = self.nodes.fromkeys([*nodes, *self.nodes])

    def readmits(self, old, g):
        return False


class Dearest(LowestG):
    def __iter__(self):
        return iter(sorted(self.waiting, key=lambda node: -node.g))

    def pop(self):
        self.waiting.remove(node := next(iter(self)))
        return node


@pytest.mark.parametrize("frontier", [Sorted, Backwards, Bottom, Dearest])
def test_an_inherited_reason_that_the_run_belies_is_not_given(frontier):
    said = captions(show(lambda problem: search(problem, frontier()), romania()))
    assert not any("is next:" in it.sentence or "next first" in it.heading for it in said)


def test_a_subclass_that_keeps_the_order_keeps_the_reason():
    class Counting(Queue):
        def pop(self):
            return super().pop()

    said = sentences(show(lambda problem: search(problem, Counting()), romania()))
    assert said == sentences(show(bfs, romania()))


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        (lambda g, h: (g + h, h), "the smaller h goes first, so B"),
        (lambda g, h: (g + h, 0), "the earlier entry goes first, so A"),
        (lambda g, h: (g + h, -h), "the second part of the priority decides, so A"),
        (lambda g, h: (g + h, -g), "the second part of the priority decides, so B"),
    ],
)
def test_the_reason_for_a_tie_is_the_one_that_decided(rule, verdict):
    tied = tiny("SA1 SB2 AG9 BG9", h={"A": 3, "B": 2})
    question = predict(ranked(LowestF, rule), tied).questions[0]
    [other] = [it for it in question.choices if it is not question.answer]
    assert verdict in question.judge(other)[1]


def test_a_tie_that_only_rounding_decides():
    graph = GraphProblem.from_text("S -> A 0.1\nA -> B 0.2\nS -> C 0.15\nC -> D 0.15\nD -> G 1")
    question = predict(lambda problem: search(problem, LowestG()), graph).questions[2]
    [other] = [it for it in question.choices if it is not question.answer]
    assert (
        question.answer.name == "D"
        and "digits hidden by rounding decide" in question.judge(other)[1]
    )
