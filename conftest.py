"""Only the course's own notebooks are tested, unless others are named. None is run in place."""

from contextlib import ExitStack

import nbval.plugin
import pytest
from course import NOTEBOOKS, own_notebooks, scratch_folder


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
