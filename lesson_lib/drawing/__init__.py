"""Pictures of a problem, and films of a trace."""

from . import graph, hanoi, landscapes, maze, puzzles  # noqa: F401 (each registers its look)
