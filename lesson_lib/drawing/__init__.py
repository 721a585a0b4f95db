"""Pictures of a problem, and films of a trace."""

from . import graph, maze, puzzles  # noqa: F401 (each registers its kind of picture)
