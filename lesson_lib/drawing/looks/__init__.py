"""How each kind of problem is pictured."""

from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ..marks import Point
from .look import GraphLook, Look, nearest
from .maze import MazeLook
from .puzzles import BoardLook, PegsLook

LOOKS: dict[type, type[Look]] = {
    object: Look,
    GraphProblem: GraphLook,
    Maze: MazeLook,
    SlidingPuzzle: BoardLook,
    Hanoi: PegsLook,
}


def look_for(problem: object, size: Point) -> Look:
    return nearest(LOOKS, type(problem))(problem, size)
