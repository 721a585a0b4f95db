"""How each kind of problem is pictured."""

from . import graph, maze, puzzles  # noqa: F401
