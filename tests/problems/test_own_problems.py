"""Problems that students make by subclassing, mixing in, patching, or with no base class."""

from dataclasses import dataclass

import pytest
from animations import sentences

from lesson_lib import (
    GraphProblem,
    Hanoi,
    Maze,
    Problem,
    SlidingPuzzle,
    astar,
    bfs,
    check_heuristic,
    compare,
    draw,
    draw_tree,
    ida_star,
    iddfs,
    lesson_maze,
    predict,
    record,
    results_table,
    romania,
    show,
    show_path,
    state_space,
    ucs,
)


@pytest.mark.parametrize("h", [-1, -0.5, -1000])
def test_ida_star_ends_with_a_negative_h(h):
    assert ida_star(romania(), h=lambda state: h, max_expanded=20_000).cost == 418


@pytest.mark.parametrize(
    ("base", "arguments"),
    [
        (SlidingPuzzle, ["1 2 3 0 4 6 7 5 8"]),
        (Hanoi, [2]),
        (Maze, [["..~."], (0, 0), (0, 3)]),
        (GraphProblem, [romania().graph, "Arad", "Bucharest"]),
    ],
)
def test_successors_may_build_on_the_inherited_ones(base, arguments):
    class Doubled(base):
        def successors(self, state):
            for action, child, cost in super().successors(state):
                yield action, child, 2 * cost

    class Rewritten(base):
        def successors(self, state):
            return [(a, self.result(state, a), self.cost(state, a)) for a in self.actions(state)]

    best = ucs(base(*arguments)).cost
    assert ucs(Doubled(*arguments)).cost == record(ucs, Doubled(*arguments)).result.cost == 2 * best
    assert ucs(Rewritten(*arguments)).cost == best


@pytest.mark.parametrize("use", [ucs, iddfs, ida_star, state_space, draw, draw_tree])
@pytest.mark.parametrize(
    ("move", "message"),
    [(("on", 1, -5), "costs -5"), (("on", [1], 1), "not hashable"), ((1, 1), "It must give")],
)
def test_moves_are_checked_wherever_they_come_from(use, move, message):
    class Moves:
        def successors(self, state):
            return [move]

    class Mixed(Moves, Problem):
        initial = 0

        def is_goal(self, state):
            return state == 1

    patched = Hanoi(4)
    patched.successors = Moves().successors
    for problem in (Mixed(), patched):
        with pytest.raises((TypeError, ValueError), match=message):
            use(problem)
        assert message in str(record(bfs, problem).error)


@pytest.mark.parametrize("searched_before", [False, True])
def test_a_cost_put_on_one_maze_is_that_mazes_alone(searched_before):
    maze = lesson_maze()
    twin = maze.between(maze.initial, maze.goal)
    if searched_before:
        ucs(maze)
    maze.cost = lambda state, action: 100
    maze.mud = 5
    assert ucs(maze).cost == 100 * bfs(lesson_maze()).steps
    assert ucs(twin).cost == ucs(maze.between(maze.initial, maze.goal)).cost == 25


class Duck:
    initial = 1

    def successors(self, state):
        return [("+1", state + 1, 1), ("×2", state * 2, 1)] if state < 6 else []

    def is_goal(self, state):
        return state == 6


@dataclass(frozen=True, slots=True)
class Slotted:
    initial: int = 1
    successors = Duck.successors
    is_goal = Duck.is_goal


class Subclassed(Duck, Problem):
    pass


@pytest.mark.parametrize("kind", [Duck, Slotted])
def test_whatever_bfs_accepts_can_be_watched_and_drawn(kind):
    def by_actions(problem):
        path = [problem.initial]
        while not problem.is_goal(path[-1]):
            path.append(problem.result(path[-1], problem.actions(path[-1])[0]))
        return path

    def all_of(problem):
        players = [show(it, problem) for it in (bfs, astar, by_actions)]
        players += compare([bfs, ucs], problem), predict(bfs, problem)
        players += show_path(problem, bfs(problem)), draw_tree(problem), draw(problem)
        others = results_table([bfs, ida_star], problem), check_heuristic(problem)
        return [*map(sentences, players), *map(repr, others)]

    assert all_of(kind()) == all_of(Subclassed())


def test_successors_may_ask_the_cost_of_another_states_move():
    class Jumping(Subclassed):
        def successors(self, state):
            yield from ((action, child, 2) for action, child, _ in super().successors(state))
            if state == 1:
                yield "jump", self.result(2, "+1"), 2 + self.cost(2, "+1")

    assert ("jump", 3, 4) in Jumping().successors(1)


def test_a_duck_keeps_its_own_helpers_and_attributes():
    class Helped(Duck):
        calls = 0

        def after(self, state):
            return list(self.successors(state))[0][1]

        def is_goal(self, state):
            self.calls += 1
            return state == 3

    def walk(problem):
        return [1, problem.after(1), problem.after(2)] if isinstance(problem, Helped) else None

    assert record(walk, Helped()).order == [1, 2]
    assert bfs(duck := Helped()).path == [1, 2, 3] and duck.calls == 3


def test_a_run_on_another_problem_than_the_given_one_is_noted():
    assert "Only steps on" in show(lambda _: bfs(romania()).path, romania()).animation.note
