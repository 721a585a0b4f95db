"""What lies under a panel's marks, and never changes."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any, TypeAlias

from PIL import Image

from .marks import Axes, Figure, Mark, Picture, Point, blank_figure, paint_all, pixel_axes, svg
from .palette import style_sheet

Painter: TypeAlias = Callable[[Axes], None]

SCALE = 1.5  # dots to a pixel, in a still and in a GIF
GROUND = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" class="ll-player" '
    'stroke-linecap="round" stroke-linejoin="round"><style>{}</style>{}</svg>'
)


@dataclass(eq=False)
class Ground:
    """A painter that has only marks. Those need no figure, which is several times quicker."""

    marks: Sequence[Mark]
    is_dense: bool = False  # if so, pixels make a smaller file than the marks would

    def __call__(self, axes: Axes) -> None:
        paint_all(axes, self.marks, 0).set_rasterized(self.is_dense)


class Backdrop:
    """What a painter paints: once, for the player and the still alike."""

    def __init__(self, painter: Painter | None, size: Point) -> None:
        self.size, self.figure = size, None
        self.marks: Sequence[Mark] = ()
        if isinstance(painter, Ground) and not painter.is_dense:
            self.marks = painter.marks
        elif painter:
            self.figure = blank_figure(size)
            painter(pixel_axes(self.figure, (0, 0), size))

    @cached_property
    def url(self) -> str:
        """As an SVG image."""
        if self.figure:
            file = saved(self.figure, "svg", 2, metadata={"Date": None})
        else:
            file = GROUND.format(*self.size, style_sheet(), svg(self.marks)).encode()
        return "data:image/svg+xml;base64," + b64encode(file).decode()

    def for_a_still(self) -> Sequence[Mark]:
        """Its own marks, or else a picture of its figure."""
        if not self.figure:
            return self.marks
        image = Image.open(BytesIO(saved(self.figure, "tiff", SCALE)))  # it is not compressed
        return [Picture(image, (0, 0), (image.width / SCALE, image.height / SCALE))]


def saved(figure: Figure, kind: str, scale: float, **options: Any) -> bytes:
    """The figure as a file of a kind such as 'png', 'svg' or 'pdf'."""
    file = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks
        figure.savefig(file, format=kind, dpi=72 * scale, **options)
    return file.getvalue()
