"""State spaces, the maze, and the common skeleton."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

import networkx as nx
from IPython.display import display

from ...algorithms.frontiers import Frontier, Queue, Stack
from ...algorithms.node import Node
from ...algorithms.search import search, ucs
from ...algorithms.space import state_space
from ...drawing.film import Film
from ...drawing.looks.look import WANTED, as_point, as_rows
from ...drawing.problem_film import draw_tree
from ...problems.examples import Hanoi
from ...problems.graph import GraphProblem
from ...problems.maze import Maze, lesson_maze
from ...problems.problem import Move, Problem
from ...widgets.display import draw
from ...words import listed, number, quoted
from .. import Choice, Counterexample, Encoding, Exercise, Function, Number, Order
from ..exercise import Explained, Report, alike, wrong_kind
from ..guarded import call, explore
from ..kinds import NO_PATH, at_least, before_goals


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


def moves_of(problem: Problem) -> "nx.DiGraph[Any]":
    """The moves that change the state, as far as the goals."""
    space = explore(problem)
    states = before_goals(space) - set(space.goals)
    return nx.DiGraph([(it, child) for it in states for child in space.costs[it] if child != it])


class TwoJugs(Encoding):
    """Jugs that overflow have the right states and C*, so the moves are compared too."""

    def compared(self, problem: Problem) -> Report:
        if not (report := super().compared(problem)):
            return report
        if nx.is_isomorphic(moves_of(problem), moves_of(self.reference)):
            return report
        fault = "The number of states is right, but a move or a goal is not."
        return Report(False, f"{fault} Can each jug be filled, emptied, and poured with no spill?")


class Drawn(Encoding):
    """An encoding that also gives each state a position and a picture of its own."""

    def compared(self, problem: Problem) -> Report:
        if not (report := super().compared(problem)):
            return report
        for name, read in (("position", as_point), ("picture", as_rows)):
            if not callable(method := getattr(problem, name, None)):
                return Report(False, f"The class needs a method {name}(self, state).")
            owners: dict[str, object] = {}
            for state in explore(problem).depth:
                asked = f"{name}({quoted(state)})"
                given = call(method, state, doing=f"{asked} fails.")
                if not (drawn := call(read, given)):
                    return Report(False, f"{asked} gives {quoted(given)}. Return {WANTED[name]}.")
                if (other := owners.setdefault(str(drawn), state)) != state:
                    both = f"{quoted(other)} and {quoted(state)}"
                    return Report(False, f"{both} get the same {name}. Let it tell them apart.")
        return Report(True, self.explanation, picture=partial(map_and_tree, problem))


def map_and_tree(problem: Problem) -> Film:
    display(draw(problem, ucs(problem), caption="Your positions, and an optimal solution."))
    return draw_tree(problem, 3, caption="Your pictures, up to three steps from the start.")


class FourDisks(Choice):
    """The successors of (2, 2, 1, 3). A state that is none is told which rule it breaks."""

    reasons = {
        "is an action. Give the state to which it leads.": Hanoi.operators,
        "moves the second disk, which lies under the smallest.": [(2, 1, 1, 3), (2, 3, 1, 3)],
        "puts a disk onto a smaller one.": [(2, 2, 2, 3), (2, 2, 1, 1), (2, 2, 1, 2)],
    }

    def amiss(self, answer: Any) -> str:
        states = answer if isinstance(answer, list | tuple | set) else [answer]
        if not all(isinstance(state, list | tuple) for state in states):
            return "Give a list of tuples, with no quotes: [(1, 1, 1, 1), (3, 2, 1, 1)]."
        for state, (reason, wrong) in product(states, self.reasons.items()):
            if any(alike(state, it) for it in wrong):
                return f"{quoted(state)} {reason}"
        return super().amiss(list(states))


def nodes_in_row(problem: Problem, steps: int) -> int:
    row = [problem.initial]
    for _ in range(steps):
        row = [child for state in row for _, child, _ in problem.successors(state)]
    return len(row)


LESSON_1: dict[str, Exercise] = {
    "hanoi-four-disks": FourDisks(
        {child for _, child, _ in Hanoi(4).successors((2, 2, 1, 3))},
        {frozenset({(1, 2, 1, 3), (3, 2, 1, 3)}): "Those are right, but another disk can move."},
        explanation="The smallest disk has two moves, the third has one, and the others none.",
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
    "two-jugs": TwoJugs(Jugs(), explanation="In each state, one jug or both are full or empty."),
    "drawn-jugs": Drawn(Jugs(), explanation="Each state has a place and a picture of its own."),
}


MAZE, SMALL = lesson_maze(), Maze.from_text("S~.\n.#G")
WALK = "↓→↓↓→→→↑→"


class Knight(Problem):
    initial = MAZE.initial

    def successors(self, state: tuple[int, int]) -> Iterator[Move]:
        for row, column in product(range(MAZE.height), range(MAZE.width)):
            down, right = row - state[0], column - state[1]
            if abs(down * right) == 2 and MAZE.rows[row][column] != "#":
                yield (down, right), (row, column), 1

    def is_goal(self, state: tuple[int, int]) -> bool:
        return state == MAZE.goal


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
    _, least = min((space.depth[goal], paid[goal]) for goal in space.goals)
    costs = f"The best of the shortest routes costs {number(least)}"
    return least > best, f"{costs}, and C* is {number(best)}."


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
    "maze-knight": Encoding(Knight()),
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


class TakeTurns(Explained):
    """A Frontier class whose pops give the oldest node and the newest by turns."""

    # The states that are added before each pop. An odd count shows up a turn that outlives a run.
    runs = [["ABC", "", "DE", "", "FG"], ["ABCD", "E", "FGH", "", "I", "", "", "", ""]]

    def judge(self, answer: Any) -> Report:
        if not (isinstance(answer, type) and issubclass(answer, Frontier)):
            raise wrong_kind(answer, "Give your subclass of Frontier, with no brackets after it.")
        for batches in self.runs:
            if fault := self.fault(call(answer, doing="Making the frontier fails."), batches):
                return Report(False, fault)
        return self.right()

    def fault(self, frontier: Frontier, batches: list[str]) -> str:
        waiting: list[Node] = []
        for turn, batch in enumerate(batches):
            nodes = [Node(state) for state in batch]
            waiting += nodes
            call(frontier.add, nodes, doing="add fails.")
            states = listed([node.state for node in waiting], most=9)
            now = f"At pop number {turn + 1} of a new frontier, {states} wait, oldest first."
            wanted = waiting.pop(-1 if turn % 2 else 0)
            given = call(frontier.pop, doing=f"{now} pop fails.")
            if not isinstance(given, Node):
                return f"pop gives {quoted(given)}. It must return a node."
            if given is not wanted:
                whose = "newest" if turn % 2 else "oldest"
                return f"{now} It is the turn of the {whose}, but pop gives {given.state}."
            if (size := call(len, frontier)) != len(waiting):
                return f"{now} After it, len gives {size}. pop must remove just the node it gives."
        return ""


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
    "take-turns": TakeTurns(explanation="skeleton(cave, TakeTurns()) is now a search of your own."),
    "no-cycle": Counterexample(
        forgetting_doubles_the_work,
        GraphProblem,
        explanation="Two paths to one state are enough to repeat all the work beyond it.",
    ),
}


EXERCISES = LESSON_1 | LESSON_2 | LESSON_3
