"""`stage_for` and `icon_for`: a look, asked for and registered one function at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isclass
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from ..problems.problem import State
from .film import SIZE
from .looks import LOOKS, look_for
from .looks.look import nearest
from .looks.stage import Icon, Stage

__all__ = ["Icon", "Stage", "icon_for", "stage_for"]

T = TypeVar("T")


class Adapter(Generic[T]):
    """A function with a `register` like that of `functools.singledispatch`."""

    def __init__(self, ask: Callable[..., T], install: Callable[[type, Any], None]) -> None:
        self.ask, self.install = ask, install

    def __call__(self, *arguments: Any, **named: Any) -> T:
        return self.ask(*arguments, **named)

    def register(self, kind: Any, function: Any = None) -> Any:
        if function is None:
            if isclass(kind) or get_args(kind):
                return partial(self.register, kind)
            kind, function = next(iter(get_type_hints(kind).values())), kind
        for each in get_args(kind) or [kind]:
            self.install(each, function)
        return function


def amend(kind: type, **methods: Any) -> None:
    LOOKS[kind] = type(f"{kind.__name__}Look", (nearest(LOOKS, kind),), methods)


def icon_of(problem: object, sample: Sequence[State], scale: float = 1) -> Icon:
    return look_for(problem, SIZE).icon(sample, scale)


def install_icon(kind: type, make: Callable[..., Icon]) -> None:
    def icon(look: Any, sample: Sequence[State], scale: float = 1) -> Icon:
        return make(look.problem, sample) if scale == 1 else make(look.problem, sample, scale)

    amend(kind, icon=icon, plain_icon=icon, can_shrink=False)


stage_for = Adapter(
    lambda problem, size: look_for(problem, size).map({}),
    lambda kind, make: amend(kind, map=lambda look, met: make(look.problem, look.size)),
)
icon_for = Adapter(icon_of, install_icon)
