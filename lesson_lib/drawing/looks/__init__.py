"""How each kind of problem is pictured."""

from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ..marks import Point
from .look import GraphLook, Look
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
    """The look that is listed for the problem's class, or for its nearest base class."""
    kind = next(kind for kind in type(problem).__mro__ if kind in LOOKS)
    return LOOKS[kind](problem, size)
