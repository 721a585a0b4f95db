"""The rules of the package's structure."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import lesson_lib

LAYERS = ["problems", "algorithms", "recording", "drawing", "widgets", "practice"]
ROOT = Path(lesson_lib.__file__).parent
FILES = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]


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


def test_no_modules_import_each_other_when_they_run():
    graph = {}
    for path in FILES:
        at_run_time = [it for it in parsed(path).body if not isinstance(it, ast.If)]
        nodes = [node for statement in at_run_time for node in ast.walk(statement)]
        graph[module_of(path)] = set(imports(path, nodes))
    assert len(list(TopologicalSorter(graph).static_order())) >= len(FILES)


def test_only_the_palette_names_a_colour():
    colour = re.compile(r"""["']#[0-9a-fA-F]{6}""")
    naming = [path.name for path in FILES if colour.search(path.read_text(encoding="utf-8"))]
    assert naming == ["palette.py"]


def test_every_public_name_is_documented():
    reference = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    for name in lesson_lib.__all__:
        assert getattr(lesson_lib, name) and f"`{name}" in reference, name
