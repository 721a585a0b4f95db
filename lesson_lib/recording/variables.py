"""The variables of the calls that are under way."""

import dis
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ..algorithms.ruled import Ruled
from .containers import StateSet, fields_of
from .texts import Writer
from .tracer import Line, is_followed, is_students, running_frames


class Scope(NamedTuple):
    """The variables of one call, as texts."""

    function: str
    depth: int  # how many calls of this function are under way; above 1 in a recursion
    texts: dict[str, str]


def followed_frames(innermost: FrameType | None = None) -> list[FrameType]:
    """The calls under way that the player steps through, outermost first."""
    return [frame for frame in running_frames(innermost) if is_followed(frame.f_code)][::-1]


def variables_of(frame: FrameType) -> dict[str, Any]:
    """A call's locals, the attributes of its `self`, and the global data that its code names."""
    variables = dict(frame.f_locals)
    if type(variables.get("frontier")) is Ruled:
        variables["frontier"] = variables["frontier"].frontier
    if "self" in variables:
        for name, value in fields_of(variables["self"]).items():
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


@lru_cache(maxsize=4096)
def names_in(line: Line) -> set[str]:
    """The names of the variables and attributes that a line uses."""
    names: set[str] = set()
    for step in dis.get_instructions(line.code):
        if step.positions and step.positions.lineno == line.number:
            arguments = step.argval if type(step.argval) is tuple else [step.argval]
            names.update(name for name in arguments if type(name) is str)
    return names | {f"self.{name}" for name in names}


class ScopeReader:
    """Writes out the variables after each line. Most lines leave most of them as they were."""

    def __init__(self, states: StateSet) -> None:
        self.writer = Writer(states)
        self._texts: dict[int, tuple[object, str]] = {}  # by id; keeping a value keeps its id
        self._frame: FrameType | None = None

    def read(self, frames: Sequence[FrameType], line: Line | None = None) -> tuple[Scope, ...]:
        """The running call, and then the innermost call of each other function of the student's.

        `line` is the only one that has run since the last reading, if that is known. A caller's
        variable is left out if an inner call has the same value under the same name.
        """
        if not (line and frames[-1] is self._frame) or self._may_change_others(frames[-1], line):
            self._texts.clear()
        self._frame = frames[-1] if frames else None
        codes = [frame.f_code for frame in frames]
        scopes: list[Scope] = []
        listed: dict[str, object] = {}
        for code, frame in reversed(dict(zip(codes, frames, strict=True)).items()):
            if scopes and not is_students(code.co_filename):
                continue
            variables = variables_of(frame)
            variables.pop("self", None)
            texts = {
                name: self._text(value)
                for name, value in variables.items()
                if name not in listed or listed[name] is not value
            }
            scopes.append(Scope(code.co_name, codes.count(code), texts))
            listed |= variables
        return tuple(scopes)

    def _text(self, value: object) -> str:
        if id(value) not in self._texts:
            self._texts[id(value)] = value, self.writer.text(value)
        return self._texts[id(value)][1]

    def _may_change_others(self, frame: FrameType, line: Line) -> bool:
        """Write the line's own values afresh. One that has changed may be part of another."""
        variables, has_changed = variables_of(frame), False
        for name in names_in(line) & variables.keys():
            if old := self._texts.pop(id(variables[name]), None):
                has_changed = has_changed or old[1] != self._text(variables[name])
        return has_changed and is_students(line.code.co_filename)


def by_name(scopes: Sequence[Scope]) -> dict[str, str]:
    """All the texts in one dictionary. A name that an inner call has too gets its function."""
    texts: dict[str, str] = {}
    for scope in scopes:
        for name, text in scope.texts.items():
            texts[f"{name} (in {scope.function})" if name in texts else name] = str(text)
    return texts
