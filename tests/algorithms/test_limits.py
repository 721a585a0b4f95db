"""Runaway memory is stopped. Each case runs in a process of its own, which reports its peak."""

import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs rlimit")]
FRAME = """
import resource
from lesson_lib import *
resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2)
def doubling(problem, start=None):
    path = [1]
    while True:
        path += path
{}
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000)
"""


def run(code, folder=None):
    """What the code prints, and the most megabytes that it held."""
    command = [sys.executable, "-c", FRAME.format(code)]
    said, _, peak = subprocess.check_output(command, cwd=folder, text=True).strip().rpartition("\n")
    return said, int(peak)


@pytest.mark.parametrize(
    "call",
    [
        "bfs(UniformTree(20_000, 5))",
        "record(dfs, UniformTree(10**12, 5))",
        "check('bfs', doubling)",
        "show(doubling, romania())",
    ],
)
def test_memory_runs_out_with_a_message(call):
    said, peak = run(f"print({call})")
    assert "before it filled the memory" in said and peak < 1200


def test_a_player_leaves_room_for_its_animation():
    said, peak = run("print(show(bfs, UniformTree(20_000, 5)))")
    assert "before it filled the memory" in said and peak < 1400


def test_the_runs_of_a_comparison_share_one_budget():
    """With a quarter of the usual budget, which is quicker. Four such budgets would take 1 GB."""
    said, peak = run(
        "import lesson_lib.algorithms.meter as meter, lesson_lib.runs as runs\n"
        "import lesson_lib.recording.recorder as recorder\n"
        "meter.MAX_MEMORY //= 4\n"
        "runs.MAX_PLAYED = recorder.MAX_PLAYED = recorder.MAX_PLAYED // 4\n"
        "print(compare([bfs, ucs, dfs, astar], UniformTree(5_000, 5)))"
    )
    assert said.count("before it filled the memory") == 4 and peak < 500


def test_the_longest_table_fits(tmp_path):
    rows = (f"Junction {i},Crossing {i},{i % 97}.5\n" for i in range(499_999))
    (tmp_path / "long.csv").write_text("from,to,cost\n" + "".join(rows))
    said, peak = run(
        "print(ucs(GraphProblem.load('long.csv', 'Junction 1', 'Crossing 1')))", tmp_path
    )
    assert "cost 1.5" in said and peak < 800
