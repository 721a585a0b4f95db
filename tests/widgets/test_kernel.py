"""What happens in a kernel, whatever the front end. This one sends no cell ids."""

import nbformat
import pytest
from nbclient import NotebookClient

from lesson_lib.widgets.saving import keep_stills

pytestmark = pytest.mark.slow
SET_UP = """
from lesson_lib import *
tree = numbered_tree()
def mine(): return show(bfs, tree)
def drawing(problem): draw(problem)"""
SHOWN = {
    "for a in (bfs, dfs): show(a, tree)": ["bfs: solved", "dfs: solved"],
    "check('bfs', ...)\nprint('done')": ["○ Not attempted", "done"],
    "mine()\nx = 1": ["bfs: solved"],
    "show(dfs, tree) if tree else mine()\nx = 1": ["dfs: solved"],
    "results_table([bfs], tree)\nx = 1": ["Algorithm"],
    "mine()": ["bfs: solved"],
    "mine();": [],
    "x = mine()\nx = [show(a, tree) for a in (bfs, dfs)]\nx = 1": [],
    "if not check('bfs', ...): print('no')": ["no"],
    "check('bfs', bfs, strict=True)\nx = 1": [],
    "x = record(drawing, tree)": [],
    "%timeit -q -n 1 -r 1 check('bfs', ...)": [],
    "for _ in range(99): check('bfs', ...)": ["○"] * 30 + ["Only the first 30"],
}


def printed(sources, folder):
    """The text of each output of each cell."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    keep_stills(notebook)  # a busy machine may bring a sign of progress
    return [[it.get("text") or it.data["text/plain"] for it in c.outputs] for c in notebook.cells]


def test_a_result_that_is_thrown_away_is_shown(tmp_path):
    outputs = printed([SET_UP, *SHOWN], tmp_path)[1:]
    for (source, wanted), texts in zip(SHOWN.items(), outputs, strict=True):
        assert len(texts) == len(wanted), source
        assert all(start in text for start, text in zip(wanted, texts, strict=True)), source


def test_players_with_the_same_code_stay_alive_but_do_not_pile_up(tmp_path):
    alive = "print(sum(bool(it._parts) for it in players))"
    play = "players.append(mine())\nplayers[-1]"
    outputs = printed([SET_UP + "\nplayers = []", play, play, alive, *[play] * 9, alive], tmp_path)
    assert (outputs[3], outputs[-1]) == (["2\n"], ["8\n"])


SLOW = """
import time
def dawdle(problem):
    problem.successors(problem.initial)
    time.sleep(2)
    return bfs(problem)
show(dawdle, tree)"""


def test_a_slow_cell_tells_how_far_it_is_and_leaves_no_trace_of_that(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [SET_UP, SLOW])])
    said = []

    class Listening(NotebookClient):
        def process_message(self, message, *others):
            if message["msg_type"] == "update_display_data":
                said.append(message["content"]["data"].get("text/plain"))
            return super().process_message(message, *others)

    Listening(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert "Running dawdle: 1 expanded …" in said and said[-1] is None
    assert notebook.cells[1].outputs[0].data == {}
    keep_stills(notebook)
    assert [it.output_type for it in notebook.cells[1].outputs] == ["execute_result"]
