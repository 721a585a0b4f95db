"""Reads a notebook, and runs it in this process so that tests can look at its values."""

import ast
import linecache
from contextlib import chdir
from functools import cache

import nbformat
from course import LESSONS as LESSONS
from course import NOTEBOOKS, scratch_folder
from course import PAGES as PAGES

from lesson_lib.practice.guess import HIDDEN

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef)


def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def prose(name):
    return "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")


def outputs(name):
    return [output for cell in read(name).cells for output in cell.get("outputs", [])]


def printed(cell):
    """The text of a cell's stored outputs. nbval holds it against a fresh run."""
    forms = [{"text/plain": it.get("text", "")} | it.get("data", {}) for it in cell.outputs]
    return "\n".join(it[kind] for it in forms for kind in ("text/plain", HIDDEN) if kind in it)


def remember(source, filename):
    """Keep a cell's source where the player looks for it, as a kernel does."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)


def run_cell(source, names, filename):
    """Run a cell, and give the value of its last line."""
    remember(source, filename)
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, filename, "exec"), names)
    return eval(compile(ast.Expression(last.value), filename, "eval"), names) if last else None


@cache
def run(name):
    """The notebook's variables; and for each code cell, its value and the variables before it."""
    names, values, before = {"__name__": "__main__"}, {}, {}
    with scratch_folder(NOTEBOOKS / f"{name}.ipynb") as folder, chdir(folder):
        for cell in read(name).cells:
            if cell.cell_type == "code":
                before[cell.id] = dict(names)
                values[cell.id] = run_cell(cell.source, names, f"<{name} {cell.id}>")
    return names, values, before


def exercises(name):
    return [cell for cell in read(name).cells if cell.id.startswith("exercise-")]


def definitions_of(name):
    """What a notebook imports and the functions that it defines, by name. Nothing else is run."""
    names = {"__name__": "__main__"}
    for cell in read(name).cells:
        if cell.cell_type == "code":
            filename = f"<{name} {cell.id}>"
            remember(cell.source, filename)
            tree = ast.parse(cell.source)
            tree.body = [node for node in tree.body if isinstance(node, DEFINITIONS)]
            exec(compile(tree, filename, "exec"), names)
    return names
