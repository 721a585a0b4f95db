"""The variables of the calls that are under way."""

import dis
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from .containers import fields_of, unwrapped
from .texts import Writer
from .tracer import is_followed, is_students, running_frames


class Scope(NamedTuple):
    """The variables of one call, as texts."""

    function: str
    depth: int  # how many calls of this function are under way; above 1 in a recursion
    texts: dict[str, str]


def followed_frames() -> list[FrameType]:
    """The calls under way that the player steps through, outermost first."""
    return [frame for frame in running_frames() if is_followed(frame.f_code)][::-1]


def variables_of(frame: FrameType) -> dict[str, Any]:
    """A call's locals, the attributes of its `self`, and the global data that its code names."""
    variables = {name: unwrapped(value) for name, value in frame.f_locals.items()}
    for name, value in fields_of(variables.get("self")).items():
        variables[f"self.{name}"] = value
    for name in globals_named(frame.f_code):
        value = frame.f_globals.get(name, len)
        if not (callable(value) or isinstance(value, ModuleType)):
            variables[name] = value
    return variables


@lru_cache(maxsize=1024)
def globals_named(code: CodeType) -> list[str]:
    """The global names that a student's function uses. The library's constants are left out."""
    if not is_students(code.co_filename):
        return []
    instructions = dis.get_instructions(code)
    return list({step.argval: None for step in instructions if step.opname.endswith("_GLOBAL")})


def scopes_of(frames: Sequence[FrameType], writer: Writer) -> tuple[Scope, ...]:
    """The running call, and then the innermost call of each other function of the student's.

    A caller's variable is left out if an inner call has the same value under the same name.
    """
    depths = Counter(frame.f_code for frame in frames)
    scopes: list[Scope] = []
    listed: set[tuple[str, int]] = set()
    for frame in reversed(frames):
        code = frame.f_code
        if code not in depths or (scopes and not is_students(code.co_filename)):
            continue
        texts = {}
        for name, value in variables_of(frame).items():
            if name != "self" and (name, id(value)) not in listed:
                listed.add((name, id(value)))
                texts[name] = writer.text(value)
        scopes.append(Scope(code.co_name, depths.pop(code), texts))
    return tuple(scopes)


def by_name(scopes: Sequence[Scope]) -> dict[str, str]:
    """All the texts in one dictionary. A name that an inner call has too gets its function."""
    texts: dict[str, str] = {}
    for scope in scopes:
        for name, text in scope.texts.items():
            texts[f"{name} (in {scope.function})" if name in texts else name] = str(text)
    return texts
