"""The probability that a function really used: what it compared a random draw with."""

import ast
import linecache
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from ..problems.problem import State
from ..recording.copies import Copier

PURE = (math.exp, math.pow, min, max, abs, float, pow)
REFUSALS = ("continue", "pass", "break", "return False")
DRAWS = (".random()", ".rand()", ".uniform(0, 1)", ".uniform(0.0, 1.0)")


class Gamble(NamedTuple):
    """The right side of `rng.random() < …`."""

    formula: CodeType
    callee: str  # the function's name, if it is a call


@lru_cache(maxsize=256)
def gambles(code: CodeType) -> dict[int, Gamble]:
    """By line. There are none if the source cannot be had."""
    try:
        nodes = list(ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))))
    except SyntaxError:
        return {}

    def is_draw(node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and f".{ast.unparse(node)}".endswith(DRAWS)

    found, lines = {}, {line for *_, line in code.co_lines()}
    assigned = [it for it in nodes if isinstance(it, ast.Assign) and it.lineno in lines]
    drawn = {ast.unparse(it.targets[0]) for it in assigned if is_draw(it.value)}
    for node in nodes:
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and node.lineno in lines:
            low, high = node.left, node.comparators[0]
            if isinstance(node.ops[0], ast.Gt | ast.GtE):
                low, high = high, low
            if is_draw(low) or ast.unparse(low) in drawn:
                callee = ast.unparse(high.func).split(".")[-1] if isinstance(high, ast.Call) else ""
                text = f"({ast.unparse(high)}) if {' and '.join(guards(node, nodes))} else None"
                found[node.lineno] = Gamble(compile(text, "<odds>", "eval"), callee)
    return found


def guards(node: ast.expr, nodes: list[ast.AST]) -> Iterator[str]:
    """What must hold for the draw alone to decide, in the condition that it is part of."""
    yield "True"
    for outer in (it for it in nodes if isinstance(it, ast.expr | ast.If) and it is not node):
        test = getattr(outer, "test", outer)
        if node not in ast.walk(test):
            continue
        if isinstance(outer, ast.BoolOp):
            sign = "not " * isinstance(outer.op, ast.Or)
            others = (it for it in outer.values if node not in ast.walk(it))
            yield from (f"{sign}({ast.unparse(it)})" for it in others)
        elif isinstance(outer, ast.UnaryOp):
            yield "False"
        elif isinstance(outer, ast.If) and ast.unparse(outer.body[-1]) in REFUSALS:
            yield str(len(outer.body) > 1)


def worked_out(
    gamble: Gamble,
    frame: FrameType,
    copier: Copier,
    subject: object,
    value: Callable[[State], float],
) -> object:
    """The formula's value, if it needs only arithmetic and the landscape's values."""

    def harmless(thing: object, depth: int = 1) -> Any:
        if thing is subject:
            return SimpleNamespace(value=value)
        if isinstance(thing, ModuleType):
            return math if thing.__name__ in ("math", "numpy") else None
        if depth and (fields := copier.fields(thing)):
            return SimpleNamespace(**{name: harmless(it, 0) for name, it in fields.items()})
        is_data = type(thing) in copier.atoms or type(thing) in (tuple, list)
        return thing if is_data or any(thing is it for it in PURE) else None

    names: dict[str, Any] = {"__builtins__": {}}
    for scope in (frame.f_builtins, frame.f_globals, frame.f_locals):
        names |= {it: harmless(scope[it]) for it in gamble.formula.co_names if it in scope}
    with suppress(Exception):
        return eval(gamble.formula, names)
    return None
