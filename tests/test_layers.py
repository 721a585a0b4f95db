import ast
from pathlib import Path

import lesson_lib

LAYERS = ["problems", "algorithms", "recording", "drawing", "widgets", "practice"]


def test_each_layer_imports_only_those_above_it():
    root = Path(lesson_lib.__file__).parent
    for rank, layer in enumerate(LAYERS):
        for path in (root / layer).glob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.level == 2:
                    assert node.module.partition(".")[0] in LAYERS[:rank], path


def test_every_public_name_is_documented():
    reference = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    for name in lesson_lib.__all__:
        assert getattr(lesson_lib, name) and f"`{name}" in reference, name
