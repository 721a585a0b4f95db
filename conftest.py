"""How many processes run the tests, and how notebooks are tested.

Only the course's own notebooks are tested, unless others are named. None is run in place.
"""

import os
from contextlib import ExitStack

import nbval.plugin
import psutil
import pytest
from course import NOTEBOOKS, own_notebooks, scratch_folder
from xdist.scheduler import LoadFileScheduling

LESSON_TESTS = "tests/notebooks/"
MAX_WORKERS = 4
MEMORY_PER_WORKER = 2 * 10**9  # bytes: enough for a browser with its kernel, or a runaway search


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One worker for each core, as far as the memory allows. 0 means a run without workers."""
    cores = yield
    is_one_file = len(config.args) == 1 and not os.path.isdir(config.args[0])
    shows_prints = config.getoption("capture") == "no"  # a worker's prints would be lost
    workers = min(cores, MAX_WORKERS, psutil.virtual_memory().available // MEMORY_PER_WORKER)
    if is_one_file or shows_prints or workers < 2:
        return 0
    return workers


class Scheduling(LoadFileScheduling):
    """Each file runs on one worker, in its own order. A notebook's cells depend on that.

    All of tests/notebooks/ runs on one worker too, as its files share one run of each lesson.
    """

    def _split_scope(self, nodeid):
        if nodeid.startswith(LESSON_TESTS):
            return LESSON_TESTS
        return super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


def pytest_ignore_collect(collection_path):
    if NOTEBOOKS in collection_path.parents:
        return not any(it.is_relative_to(collection_path) for it in own_notebooks()) or None


def pytest_collectstart(collector):
    """Our HTML holds pictures, which differ by machine. Its words are compared as plain text."""
    if isinstance(collector, nbval.plugin.IPyNbFile):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval starts a kernel in the notebook's own folder, and has no option for another."""
    start = nbval.plugin.RunningKernel

    def start_in_scratch(*arguments, **options):
        folders = ExitStack()
        item.config.add_cleanup(folders.close)
        options["cwd"] = str(folders.enter_context(scratch_folder(item.path)))
        return start(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nbval.plugin, "RunningKernel", start_in_scratch)
        return (yield)
