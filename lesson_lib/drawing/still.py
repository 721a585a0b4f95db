"""One step of a film as a matplotlib figure."""

import textwrap
import warnings
from base64 import b64encode
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from .film import Caption, Film, blank_figure, pixel_axes
from .marks import Mark, Text

GAP, ROW = 10, 16  # pixels between panels, and in a row of text


def figure_of(film: Film, step: int, footer: str = "", steady: bool = False) -> Figure:
    """The pictures, their words and the legend. If `steady`, every step has the same size."""
    width, height = (max(panel.size[axis] for panel in film.panels) for axis in (0, 1))
    frames = [panel.frame(step) for panel in film.panels]
    words = [
        wrapped(panel.captions[frame], width, steady)
        for panel, frame in zip(film.panels, frames, strict=True)
    ]
    head = 22 * any(panel.title for panel in film.panels)
    pitch = head + height + 6 + ROW * max(map(len, words))
    bottom = pitch * -(-len(film.panels) // film.columns)
    notes = textwrap.wrap(film.note, 85 * film.columns) + [footer] * bool(footer)
    whole_width = max(520 * bool(film.legend), (width + GAP) * film.columns - GAP)
    size = whole_width, bottom + 24 * bool(film.legend) + ROW * len(notes) + 2
    figure = blank_figure(size)
    page: list[Mark] = []
    for i, (panel, frame, rows) in enumerate(zip(film.panels, frames, words, strict=True)):
        left, top = (width + GAP) * (i % film.columns), pitch * (i // film.columns)
        axes = pixel_axes(figure, (left, top + head), panel.size)
        if panel.backdrop:
            panel.backdrop(axes)
        for order, mark in enumerate(panel.marks(frame), start=10):
            mark.paint(axes, order)
        page.append(Text("bold", (left + width / 2, top + 12), panel.title, 12))
        for row, (style, text) in enumerate(rows):
            page.append(
                Text(style, (left + 8, top + head + height + 10 + ROW * row), text, 11, "start")
            )
    for row, note in enumerate(notes):
        page.append(Text("note", (8, size[1] - ROW * (len(notes) - row) + 6), note, 10, "start"))
    for marks, corner in ((page, (0, 0)), (film.legend, (0, bottom))):
        axes = pixel_axes(figure, corner, size)
        for order, mark in enumerate(marks):
            mark.paint(axes, order)
    return figure


def wrapped(caption: Caption, width: float, steady: bool) -> list[tuple[str, str]]:
    """The rows of text under a picture, each with its style."""
    columns = int((width - 12) / 6.1)
    rows = [("text", row) for row in textwrap.wrap(caption.sentence, columns, max_lines=4)]
    rows += [("note", row) for row in textwrap.wrap(caption.counts, columns, max_lines=2)]
    if caption.chips:
        entries = "; ".join(f"{name} {numbers}".strip() for name, numbers in caption.chips)
        listed = textwrap.wrap(f"{caption.heading}: {entries}", columns, max_lines=2)
        rows += [("note", row) for row in listed]
    return (rows + [("text", "")] * 5)[:5] if steady else rows


def saved(figure: Figure, kind: str, scale: float = 1.5) -> bytes:
    """The figure as a 'png', 'svg' or 'pdf' file."""
    file = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks
        figure.savefig(file, format=kind, dpi=72 * scale)
    return file.getvalue()


def with_few_colours(figure: Figure, scale: float = 1.5) -> Image.Image:
    """The figure as an image with a palette, which makes a file a third of the size."""
    size = tuple(int(inches * 72 * scale) for inches in figure.get_size_inches())
    image = Image.frombytes("RGBA", (size[0], size[1]), saved(figure, "raw", scale))
    return image.convert("RGB").quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def bundle(film: Film, step: int = -1, footer: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores for a still: the data, and its metadata."""
    figure, file = figure_of(film, step, footer), BytesIO()
    with_few_colours(figure).save(file, format="png")
    data = {"image/png": b64encode(file.getvalue()).decode(), "text/plain": film.summary}
    return data, {"image/png": {"width": round(figure.get_figwidth() * 72)}}
