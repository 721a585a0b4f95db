"""How each kind of problem is pictured."""

from collections.abc import Sequence
from functools import singledispatch

from ...problems.examples import Hanoi, SlidingPuzzle
from ...problems.graph import GraphProblem
from ...problems.maze import Maze
from ...problems.problem import State
from ..film import SIZE
from ..marks import Point
from .look import GraphLook, Look
from .maze import MazeLook
from .puzzles import BoardLook, PegsLook
from .stage import Icon, Stage

LOOKS: dict[type, type[Look]] = {
    object: Look,
    GraphProblem: GraphLook,
    Maze: MazeLook,
    SlidingPuzzle: BoardLook,
    Hanoi: PegsLook,
}


def listed_look(problem: object, size: Point) -> Look:
    return next(LOOKS[kind] for kind in type(problem).__mro__ if kind in LOOKS)(problem, size)


def look_for(problem: object, size: Point) -> Look:
    """The look of its class, with whatever a user has registered in place of a part of it."""
    look = listed_look(problem, size)
    if (stage := stage_for.dispatch(type(problem))) is not listed_stage:
        vars(look)["map"] = lambda met: stage(problem, size)
    if (icon := icon_for.dispatch(type(problem))) is not listed_icon:
        vars(look)["icon"] = lambda sample, *scale: icon(problem, sample, *scale)
        vars(look).update(has_pictures=True, can_shrink=False)
    return look


def listed_stage(problem: object, size: Point) -> Stage | None:
    return listed_look(problem, size).map({})


def listed_icon(problem: object, sample: Sequence[State], scale: float = 1) -> Icon:
    return listed_look(problem, SIZE).icon(sample, scale)


# A function that is registered for all problems does not displace a shipped picture.
stage_for, icon_for = singledispatch(listed_stage), singledispatch(listed_icon)
stage_for.register(GraphProblem | Maze, listed_stage)
icon_for.register(SlidingPuzzle | Hanoi, listed_icon)
