"""The rules of the package's structure."""

import ast
import inspect
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx

import lesson_lib

LAYERS = [
    "words", "guards", "progress", "unseen", "latex", "table", "files", "positions",
    "problems", "algorithms", "recording", "graph_maker",
    "drawing", "local", "runs", "widgets", "practice",
]  # fmt: skip
ROOT = Path(lesson_lib.__file__).parent
FILES = [path for path in ROOT.rglob("*.py") if path != ROOT / "__init__.py"]


def module_of(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)


def imports(path, nodes):
    """The package's own modules that these statements of the file import."""
    package = module_of(path).rpartition(".")[0]
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), package)
            if name.startswith("lesson_lib"):
                yield name


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_each_layer_imports_only_those_above_it():
    for path in FILES:
        allowed = LAYERS[: LAYERS.index(module_of(path).split(".")[1]) + 1]
        for name in imports(path, ast.walk(parsed(path))):
            assert name.split(".")[1] in allowed, path


def test_no_modules_import_each_other():
    """Imports under TYPE_CHECKING, and inside functions, count too."""
    graph = {module_of(path): set(imports(path, ast.walk(parsed(path)))) for path in FILES}
    assert list(nx.simple_cycles(nx.DiGraph(graph))) == []


def test_no_two_classes_share_a_name():
    classes = (node for path in FILES for node in parsed(path).body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_the_palette_names_a_colour():
    colour = re.compile(r"""["']#[0-9a-fA-F]{6}""")
    naming = [path.name for path in FILES if colour.search(path.read_text(encoding="utf-8"))]
    assert naming == ["palette.py"]


def test_every_public_name_is_documented():
    reference = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    for name in lesson_lib.__all__:
        assert getattr(lesson_lib, name) and re.search(rf"`{name}[`(]", reference), name


def test_every_import_from_outside_is_declared():
    project = tomllib.loads((ROOT.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.split("[>=]", it)[0] for it in project["dependencies"]}
    nodes = [node for path in FILES for node in ast.walk(parsed(path))]
    modules = [it.name for node in nodes if isinstance(node, ast.Import) for it in node.names]
    modules += [it.module for it in nodes if isinstance(it, ast.ImportFrom) and not it.level]
    outside = {module.split(".")[0] for module in modules} - sys.stdlib_module_names
    providers = packages_distributions()
    assert {providers[module][0].lower() for module in outside} <= declared


def test_the_docs_show_which_arguments_must_be_named():
    pages = "".join(it.read_text(encoding="utf-8") for it in (ROOT.parent / "docs").glob("*.md"))
    functions = {name: getattr(lesson_lib, name) for name in lesson_lib.__all__}
    for kind in (lesson_lib.Maze, lesson_lib.GraphProblem):
        functions |= {f"{kind.__name__}.{it}": getattr(kind, it) for it in ("from_text", "load")}
    for name, function in functions.items():
        parameters = inspect.signature(function).parameters.values()
        if named := [it.name for it in parameters if it.kind is it.KEYWORD_ONLY]:
            assert re.search(rf"`{name}\([^`]*\*\w*, {'[^`]*'.join(named)}", pages), name
