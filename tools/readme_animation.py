"""Makes the animation in the README:  python tools/readme_animation.py"""

from pathlib import Path

from lesson_lib import astar, export, lesson_maze, record

if __name__ == "__main__":
    target = Path(__file__).resolve().parent.parent / "docs" / "player.gif"
    export(record(astar, lesson_maze()), target, overwrite=True)
