"""State spaces, the maze, and the common skeleton."""

from collections.abc import Iterable, Iterator
from itertools import product

import networkx as nx

from ...algorithms.frontiers import Queue, Stack
from ...algorithms.node import Node
from ...algorithms.search import search, ucs
from ...algorithms.space import state_space
from ...problems.examples import Hanoi, romania
from ...problems.graph import GraphProblem
from ...problems.maze import Maze, lesson_maze
from ...problems.problem import Move, Problem
from ...words import number
from .. import Choice, Counterexample, Encoding, Exercise, Function, Number, Order
from ..kinds import NO_PATH, at_least


class Lift(Problem):
    initial = 0

    def successors(self, state: int) -> Iterator[Move]:
        return ((change, state + change, 1) for change in (5, -3) if 0 <= state + change <= 9)

    def is_goal(self, state: int) -> bool:
        return state == 1


class Jugs(Problem):
    initial = (0, 0)

    def successors(self, state: tuple[int, int]) -> Iterator[Move]:
        small, large = state
        pours = min(small, 5 - large), -min(large, 3 - small)
        poured = [(small - litres, large + litres) for litres in pours]
        return ((it, it, 1) for it in [(3, large), (small, 5), (0, large), (small, 0), *poured])

    def is_goal(self, state: tuple[int, int]) -> bool:
        return state[1] == 4


def nodes_in_row(problem: Problem, steps: int) -> int:
    row = [problem.initial]
    for _ in range(steps):
        row = [child for state in row for _, child, _ in problem.successors(state)]
    return len(row)


LESSON_1: dict[str, Exercise] = {
    "hanoi-successors": Choice(
        {child for _, child, _ in Hanoi().successors((2, 1, 3))},
        {
            frozenset({(1, 1, 3), (3, 1, 3)}): "Those two are right, but another disk can move.",
            frozenset({(1, 1, 3), (3, 1, 3), (2, 2, 3)}): "Look at (2, 2, 3): what is on peg 2?",
            frozenset({113, 313, 233}): "Write each state as a tuple: 113 is (1, 1, 3).",
            frozenset({(2, 1), (2, 3), (1, 3)}): "Those are the actions. Where do they lead?",
        },
        explanation="The small disk has two moves, the middle one has one, and the large one none.",
    ),
    "hanoi-nodes": Number(
        lambda: nodes_in_row(Hanoi(), 4),
        {
            16: "That is the row three steps down.",
            27: "That is the number of states. In the tree, a state can appear many times.",
            48: "Not every state has three actions.",
        },
        explanation="That one row has more nodes than the whole puzzle has states.",
    ),
    "odd-lift": Encoding(Lift(), explanation="How you got somewhere belongs in the node."),
    "two-jugs": Encoding(Jugs(), explanation="In each state, one jug or both are full or empty."),
}


MAZE, SMALL = lesson_maze(), Maze.from_text("S~.\n.#G")
WALK = "↓→↓↓→→→↑→"


def cost_of(maze: Maze, actions: Iterable[str]) -> float | None:
    state, costs = maze.initial, []
    for action in actions:
        if action not in maze.actions(state):
            return None
        costs.append(maze.cost(state, action))
        state = maze.result(state, action)
    return sum(costs)


def is_best_hole(answer: object) -> tuple[bool, str]:
    cells = product(range(MAZE.height), range(MAZE.width))
    walls = [(row, column) for row, column in cells if MAZE.rows[row][column] == "#"]
    cell = tuple(answer) if isinstance(answer, list | tuple) else answer
    if cell not in walls:
        return False, "That is not a wall of the maze. Give (row, column), both counted from 0."
    costs = [ucs(MAZE.paint(wall, ".")).cost or 0 for wall in walls]
    cost = costs[walls.index(cell)]
    verdict = "No other hole does as well." if cost == min(costs) else "Another hole does better."
    return cost == min(costs), f"With that hole, C* is {number(cost)}. {verdict}"


def no_shortest_is_cheapest(maze: Maze) -> tuple[bool, str]:
    best, space = ucs(maze).cost, state_space(maze)
    if best is None:
        return False, NO_PATH
    paid = {maze.initial: 0.0}  # for each cell, the lowest cost among its shortest paths
    for cell, edges in space.costs.items():
        for child, cost in edges.items():
            if space.depth[child] > space.depth[cell]:
                paid[child] = min(paid[cell] + cost, paid.get(child, float("inf")))
    costs = f"The best of the shortest routes costs {number(paid[maze.goal])}"
    return paid[maze.goal] > best, f"{costs}, and C* is {number(best)}."


LESSON_2: dict[str, Exercise] = {
    "maze-path-cost": Number(
        lambda: cost_of(MAZE, WALK),
        {
            9: "That is the number of steps. Some of them go into mud.",
            13: "A move pays for the cell that it enters, not the one that it leaves.",
            18: "You never enter S, so you do not pay for it.",
            19: "A step into mud costs 5 in all, not 5 more.",
        },
        explanation="Seven of the steps go onto floor, and the last two into mud.",
    ),
    "maze-best-hole": Counterexample(is_best_hole),
    "maze-edges": Encoding(MAZE),
    "cost-of-actions": Function(
        cost_of,
        [(MAZE, list(walk)) for walk in ("↓", "", "↓→", "→", "↑", "↓↑↓", WALK, WALK + "→←")]
        + [(SMALL, list(walk)) for walk in ("→", "→→↓", "↓→")]
        + [(MAZE.between((3, 4), MAZE.goal).with_mud(3), list("↑→"))],
    ),
    "long-way-round": Counterexample(no_shortest_is_cheapest, Maze),
}


CAVE = GraphProblem.from_text("S - A\nS - B\nA - B\nA - C\nB - D\nC - E\nD - G")


class LastInAlphabet(Stack):
    def __iter__(self) -> Iterator[Node]:
        return iter(sorted(self.nodes, key=lambda node: node.state, reverse=True))

    def pop(self) -> Node:
        node = next(iter(self))
        del self.nodes[node]
        return node

    def why(self, node: Node) -> str:
        return "it comes last in the alphabet"

    def readmits(self, old: Node, g: float) -> bool:
        return False


def forgetting_doubles_the_work(graph: GraphProblem) -> tuple[bool, str]:
    if len(graph.costs) > 10:
        return False, f"The graph has {len(graph.costs)} states. Ten are enough."
    if not nx.is_directed_acyclic_graph(graph.graph):
        return False, "The graph has a cycle. Use only one-way edges, and let none lead back."
    careful, forgetful = search(graph, Queue()), search(graph, Queue(), remember=False)
    if careful.path is None:
        return False, NO_PATH
    counts = f"Expansions: {careful.expanded} with memory, and {forgetful.expanded} without."
    return at_least(2 * careful.expanded, forgetful.expanded, "The second number", counts)


LESSON_3: dict[str, Exercise] = {
    "maze-branching": Number(
        lambda: max(map(len, state_space(lesson_maze()).costs.values())),
        {
            2: "That is a corridor. Look at a fork, and count the way back too.",
            4: "There are four directions, but is there a cell from which all four are open?",
        },
        explanation="Most cells have fewer, but b counts the worst case.",
    ),
    "cave-order": Order(lambda problem: search(problem, LastInAlphabet()), CAVE),
    "count-states": Function(
        lambda problem: len(state_space(problem).depth),
        [(GraphProblem.from_text("S -> G"),), (CAVE,), (romania(),), (Hanoi(),), (lesson_maze(),)],
    ),
    "no-cycle": Counterexample(
        forgetting_doubles_the_work,
        GraphProblem,
        explanation="Two paths to one state are enough to repeat all the work beyond it.",
    ),
}


EXERCISES = LESSON_1 | LESSON_2 | LESSON_3
