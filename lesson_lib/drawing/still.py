"""One step of a film as a matplotlib figure."""

import textwrap
import warnings
from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure
from PIL import Image

from .canvas import blank_figure, pixel_axes
from .legend import LEGEND_WIDTH
from .marks import Mark, Text, paint_all

if TYPE_CHECKING:
    from .film import Caption, Film

SCALE = 1.5  # dots to a pixel, in a still and in a GIF
GAP, ROW = 10, 16  # pixels between panels, and in a row of text


def figure_of(film: "Film", step: int, footer: str = "", steady: bool = False) -> Figure:
    """The pictures, their words and the legend. If `steady`, every step has the same size."""
    width, height = (max(panel.size[axis] for panel in film.panels) for axis in (0, 1))
    frames = [panel.frame(step) for panel in film.panels]
    words = [
        wrapped(panel.captions[frame], width, steady)
        for panel, frame in zip(film.panels, frames, strict=True)
    ]
    head = 22 if any(panel.title for panel in film.panels) else 0
    pitch = head + height + 6 + ROW * max(map(len, words))
    bottom = pitch * -(-len(film.panels) // film.columns)
    notes = [row for text in (film.note, footer) for row in textwrap.wrap(text, 85 * film.columns)]
    key_width, key_height = (LEGEND_WIDTH, 24) if film.legend else (0, 0)
    whole_width = max(key_width, (width + GAP) * film.columns - GAP)
    size = whole_width, bottom + key_height + ROW * len(notes) + 2
    figure = blank_figure(size)
    page: list[Mark] = []
    for i, (panel, frame, rows) in enumerate(zip(film.panels, frames, words, strict=True)):
        left, top = (width + GAP) * (i % film.columns), pitch * (i // film.columns)
        axes = pixel_axes(figure, (left, top + head), panel.size)
        if panel.backdrop:
            panel.backdrop(axes)
        paint_all(axes, panel.marks(frame))
        page.append(Text("bold", (left + width / 2, top + 12), panel.title, 12))
        for row, (style, text) in enumerate(rows):
            at = left + 8, top + head + height + 10 + ROW * row
            page.append(Text(style, at, text, 11, "start"))
    for row, note in enumerate(notes):
        page.append(Text("note", (8, size[1] - ROW * (len(notes) - row) + 6), note, 10, "start"))
    paint_all(pixel_axes(figure, (0, 0), size), page)
    paint_all(pixel_axes(figure, (0, bottom), size), film.legend)
    return figure


def wrapped(caption: "Caption", width: float, steady: bool) -> list[tuple[str, str]]:
    """The rows of text under a picture, each with its style."""
    columns = int((width - 12) / 6.1)
    rows = [("text", row) for row in textwrap.wrap(caption.sentence, columns, max_lines=4)]
    rows += [("note", row) for row in textwrap.wrap(caption.counts, columns, max_lines=2)]
    if caption.chips:
        entries = "; ".join(f"{name} {numbers}".strip() for name, numbers in caption.chips)
        listed = textwrap.wrap(f"{caption.heading}: {entries}", columns, max_lines=2)
        rows += [("note", row) for row in listed]
    return (rows + [("text", "")] * 5)[:5] if steady else rows


def saved(figure: Figure, kind: str, scale: float) -> bytes:
    """The figure as a 'png', 'svg' or 'pdf' file."""
    file = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks
        figure.savefig(file, format=kind, dpi=72 * scale)
    return file.getvalue()


def with_few_colours(figure: Figure) -> Image.Image:
    """The figure as an image with a palette, which makes a file a third of the size."""
    size = tuple(int(inches * 72 * SCALE) for inches in figure.get_size_inches())
    image = Image.frombytes("RGBA", (size[0], size[1]), saved(figure, "raw", SCALE))
    return image.convert("RGB").quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def bundle(film: "Film", step: int = -1, footer: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores for a still: the data, and its metadata."""
    figure, file = figure_of(film, step, footer), BytesIO()
    with_few_colours(figure).save(file, format="png")
    data = {"image/png": b64encode(file.getvalue()).decode(), "text/plain": film.summary}
    return data, {"image/png": {"width": round(figure.get_figwidth() * 72)}}
