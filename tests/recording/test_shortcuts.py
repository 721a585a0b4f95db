"""The recorder follows fewer lines where they would only cost time."""

import re

import pytest

import lesson_lib as L
from lesson_lib.recording.recorder import Recorder


@pytest.mark.parametrize("max_lines", [0, 100])
def test_our_own_code_is_not_traced_to_the_end(max_lines):
    recorder = Recorder(L.ucs, L.random_maze(41, 41), max_lines=max_lines)
    assert recorder.run().result.expanded > 500
    assert not recorder.tracer.met_student and recorder.ask != recorder.tracer.untraced


def test_a_vast_maze_has_fewer_lines_and_says_how_many():
    def watched(side):
        maze = L.Maze(["." * side] * side, (0, 0), (30, 30))
        return int(
            re.search(r"for the first (\d+) expansions", L.show(L.bfs, maze).animation.note)[1]
        )

    assert 30 < watched(200) < watched(100) / 4
