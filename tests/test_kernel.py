"""What happens in a kernel, whatever the front end. This one sends no cell ids."""

import nbformat
import pytest
from nbclient import NotebookClient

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
