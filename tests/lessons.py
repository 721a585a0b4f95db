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


def shown_by(source, names, filename):
    """Run a cell, and give the value of each line that is only an expression, the last included."""
    remember(source, filename)
    values = []
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Expr):
            values.append(eval(compile(ast.Expression(statement.value), filename, "eval"), names))
        else:
            exec(compile(ast.Module([statement], []), filename, "exec"), names)
    return values


def run_cell(source, names, filename):
    """Run a cell, and give the value of its last expression."""
    values = shown_by(source, names, filename)
    return values[-1] if values else None


@cache
def run(name):
    """The notebook's variables; and for each code cell, what it shows and the variables before."""
    names, shown, before = {"__name__": "__main__"}, {}, {}
    with scratch_folder(NOTEBOOKS / f"{name}.ipynb") as folder, chdir(folder):
        for cell in read(name).cells:
            if cell.cell_type == "code":
                before[cell.id] = dict(names)
                shown[cell.id] = shown_by(cell.source, names, f"<{name} {cell.id}>")
    return names, shown, before


def source(name, id):
    return next(cell.source for cell in read(name).cells if cell.id == id)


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
