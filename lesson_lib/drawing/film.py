"""A film: everything that each step shows. The player, the still and the exports all read it."""

import gzip
import json
import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..layout import SIZE as SIZE
from ..words import sentences
from . import flowing
from .backdrop import SCALE, Backdrop, Painter
from .marks import (
    LEGEND_WIDTH,
    Figure,
    Mark,
    Painted,
    Point,
    Text,
    blank_figure,
    pixel_axes,
    svg,
)
from .palette import PAPER
from .pen import advance

ROOMY = (720, 430)  # pixels, for a picture with many names
BY_STEP, BY_LINE = "step", "line"


class Layer(IntEnum):
    """What is drawn over what, bottom first."""

    LINKS, ROUTE, TOKENS, LABELS, TOP = range(5)


class Caption(NamedTuple):
    """The words that go with a frame."""

    sentence: str
    counts: str = ""
    heading: str = ""  # of the chips
    chips: Sequence[tuple[str, str]] = ()  # a name and its numbers, for each entry of a frontier
    row: int | None = None  # of the film's source, to mark
    alarm: bool = False
    variables: Sequence[int] = ()  # rows of the film's `variables`
    second: int | None = None  # the first chip of a second frontier


@dataclass
class Panel:
    """One picture: a backdrop that is painted once, and marks that change over it.

    To make one, `put` the marks that differ from the last frame, then `cut` the frame.
    """

    size: Point = SIZE
    backdrop: Painter | None = None
    title: str = ""
    captions: list[Caption] = field(default_factory=list)
    modes: dict[str, list[int]] = field(default_factory=dict)  # the frames that a slider stops at
    tracks: dict[tuple[Layer, Hashable], dict[int, tuple[Mark, ...]]] = field(default_factory=dict)

    def put(self, layer: Layer, key: Hashable, *marks: Mark) -> None:
        """From this frame on, the key shows these marks in place of its earlier ones."""
        track = self.tracks.get((layer, key))
        if marks != (track[next(reversed(track))] if track else ()):
            self.tracks.setdefault((layer, key), {})[len(self.captions)] = marks

    def cut(self, caption: Caption, *modes: str) -> None:
        """Finish a frame, and make it a stop in these modes (by step, if none is given)."""
        for mode in modes or [BY_STEP]:
            self.modes.setdefault(mode, []).append(len(self.captions))
        self.captions.append(caption)

    def frame(self, step: int, mode: str = BY_STEP) -> int:
        """The frame at a position of the slider. A panel that has finished holds its last."""
        return self.modes[mode][min(step, len(self.modes[mode]) - 1)]

    def marks(self, frame: int) -> list[Mark]:
        """What a frame shows, bottom first."""
        shown: list[Mark] = []
        for track in self._layered():
            frames = list(track)
            if latest := bisect_right(frames, frame):
                shown += track[frames[latest - 1]]
        return shown

    def described(self) -> dict[str, Any]:
        """The panel as the browser's script takes it, less its backdrop."""
        tracks = [[list(track), list(map(svg, track.values()))] for track in self._layered()]
        simple = {name: getattr(self, name) for name in ("size", "title", "captions", "modes")}
        return simple | {"tracks": tracks}

    def _layered(self) -> list[dict[int, tuple[Mark, ...]]]:
        return [self.tracks[key] for key in sorted(self.tracks, key=lambda key: key[0])]


@dataclass(repr=False)
class Film:
    """Panels on one slider. On its own in a cell, it shows as a still of its last step."""

    panels: list[Panel]
    summary: str  # the text form, which tests of the notebooks compare
    legend: Sequence[Mark] = ()
    source: Sequence[tuple[str, str]] = ()  # the number and the text of each row
    note: str = ""
    unit: str = "expansion"  # what one step is
    variables: Sequence[tuple[str, str, bool]] = ()  # a name, its text, and whether that is new
    how_to: str = ""  # follows the note in a live player, and is left out of a still
    credit: str = ""  # for the problem's data; the last words of every form of the film

    @property
    def steps(self) -> int:
        """How many positions the slider has."""
        return max(len(panel.modes[BY_STEP]) for panel in self.panels)

    @property
    def columns(self) -> int:
        return columns_for(len(self.panels))

    @cached_property
    def backdrops(self) -> list[Backdrop]:
        """One for each panel. Those of a comparison share theirs."""
        keys = [(id(panel.backdrop), *panel.size) for panel in self.panels]
        unlike = dict(zip(keys, self.panels, strict=True))
        made = {key: Backdrop(it.backdrop, it.size) for key, it in unlike.items()}
        return [made[key] for key in keys]

    def packed(self) -> bytes:
        """The whole film for the browser, as gzipped JSON."""
        film = {name: getattr(self, name) for name in ("unit", "columns", "variables")}
        film["note"] = sentences(self.note, self.how_to, self.credit)
        film["source"] = list(
            zip([number for number, _ in self.source], coloured(tuple(self.source)), strict=True)
        )
        pairs = zip(self.panels, self.backdrops, strict=True)
        film["panels"] = [panel.described() | {"backdrop": it.url} for panel, it in pairs]
        film["legend"] = svg(self.legend)
        return gzip.compress(json.dumps(film).encode(), compresslevel=4, mtime=0)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return bundle(self)

    def __repr__(self) -> str:
        return self.summary


@lru_cache(maxsize=32)
def coloured(source: tuple[tuple[str, str], ...]) -> list[str]:
    """Each row as HTML, in which all text is escaped."""
    code, lexer = "\n".join(text for _, text in source), PythonLexer(stripnl=False)
    return str(highlight(code + "\n", lexer, HtmlFormatter(nowrap=True))).split("\n")[: len(source)]


def columns_for(panels: int) -> int:
    """Up to three panels stand in one row, and more in two."""
    return panels if panels <= 3 else max(3, (panels + 1) // 2)


def size_for(panels: int) -> Point:
    """A size at which so many panels fit a laptop's screen together."""
    if panels == 1:
        return SIZE
    width = 930 // columns_for(panels) - 10
    return width, 150 if panels > 3 else min(320, round(width * 0.7))


GAP, ROW = 10, 16  # pixels between panels, and in a row of text
MAX_ROWS = 50  # of text under a picture; only names of hundreds of characters need more
# Where a row may end, best first: at a space outside 'f = 1 + 2' and '(2, 5)', any space, anywhere.
SEAMS = r"(?<=[^=+×≈<>≤≥] )(?![=+×≈<>≤≥] |[^()]{,8}\))", "(?<= )", ""


class Region(NamedTuple):
    """Marks in a rectangle of a still."""

    corner: Point
    size: Point
    marks: Sequence[Mark]

    def painted(self, page: Transform) -> Painted:
        pixels = Affine2D().translate(*self.corner) + page
        frame = Bbox([(0, 0), self.size])
        return Painted(self.marks, pixels, TransformedBbox(frame, pixels))


def laid_out(film: Film, step: int, footer: str = "", steady: int = 0) -> list[Region]:
    """Each panel, the legend, and then the whole page's words, which get at least `steady` rows."""
    width, height = (even(max(it.size[axis] for it in film.panels)) for axis in (0, 1))
    frames = [panel.frame(step) for panel in film.panels]
    words = [
        wrapped(panel.captions[frame], width, steady)
        for panel, frame in zip(film.panels, frames, strict=True)
    ]
    head = 22 if any(panel.title for panel in film.panels) else 0
    pitch = head + height + 6 + ROW * max(map(len, words))
    bottom = pitch * ceil(len(film.panels) / film.columns)
    key_width, key_height = (LEGEND_WIDTH, 24) if film.legend else (0, 0)
    whole_width = max(key_width, (width + GAP) * film.columns - GAP)
    small_print = film.note, footer, film.credit
    notes = [row for text in small_print for row in filled([text], whole_width, 10)]
    size = whole_width, bottom + key_height + ROW * len(notes) + 2
    parts, page = [], list[Mark]()
    for i, (panel, frame, rows) in enumerate(zip(film.panels, frames, words, strict=True)):
        left, top = (width + GAP) * (i % film.columns), pitch * (i // film.columns)
        parts.append(Region((left, top + head), panel.size, panel.marks(frame)))
        page.append(Text("bold", (left + width / 2, top + 12), panel.title, 12))
        for row, (style, text) in enumerate(rows):
            at = left + 8, top + head + height + 10 + ROW * row
            page.append(Text(style, at, text, 11, "start"))
    for row, note in enumerate(notes):
        page.append(Text("note", (8, size[1] - ROW * (len(notes) - row) + 6), note, 10, "start"))
    return [*parts, Region((0, bottom), (whole_width, 24), film.legend), Region((0, 0), size, page)]


def even(pixels: float) -> int:
    """So many pixels are a whole number of dots."""
    return 2 * ceil(pixels / 2)


def figure_of(film: Film, step: int) -> Figure:
    """A step as a figure, to be saved in any form and at any scale."""
    parts = laid_out(film, step)
    figure = blank_figure(parts[-1].size)
    for panel, part in zip(film.panels, parts, strict=False):
        if panel.backdrop:
            panel.backdrop(pixel_axes(figure, part.corner, part.size))
    inches = Affine2D().translate(0, -parts[-1].size[1]).scale(1 / 72, -1 / 72)
    for part in parts:
        figure.add_artist(part.painted(inches + figure.dpi_scale_trans))
    return figure


def images_of(film: Film, pages: Sequence[list[Region]]) -> Iterator[Image.Image]:
    """An image of each page. They must have one layout, as the backdrops are painted once."""
    width, height = (round(pixels * SCALE) for pixels in pages[0][-1].size)
    renderer = RendererAgg(width, height, 72 * SCALE)
    dots, page = np.asarray(renderer.buffer_rgba()), Affine2D().scale(SCALE, -SCALE)
    page.translate(0, height)
    dots.view(np.uint32)[:] = np.frombuffer(bytes.fromhex(f"{PAPER[1:]}ff"), np.uint32)
    marks_of = cache(Backdrop.for_a_still)
    for backdrop, part in zip(film.backdrops, pages[0], strict=False):
        part._replace(marks=marks_of(backdrop)).painted(page).draw(renderer)
    blank = dots.copy()
    for parts in pages:
        dots[:] = blank
        for part in parts:
            part.painted(page).draw(renderer)
        yield Image.frombytes("RGB", (width, height), dots, "raw", "RGBX")


def wrapped(caption: "Caption", width: float, steady: int = 0) -> list[tuple[str, str]]:
    """The rows of text under a picture, each with its style; at least `steady` of them."""
    rows = [("text", row) for row in filled([caption.sentence], width)]
    rows += [("note", row) for row in filled([caption.counts], width)]
    rows += [("note", row) for row in filled(listed(caption), width)]
    if len(rows) > MAX_ROWS:
        rows[MAX_ROWS - 1 :] = [("note", f"… {len(rows) - MAX_ROWS + 1:,} more rows of text")]
    return rows + [("text", "")] * (steady - len(rows))


def listed(caption: Caption) -> list[str]:
    """The chips under their heading, as the parts of a line of text."""
    entries = [" ".join(f"{name} {numbers}".split()) for name, numbers in caption.chips]
    return entries and [f"{caption.heading}:", *(f"{it};" for it in entries[:-1]), entries[-1]]


def filled(parts: Iterable[str], width: float, size: float = 11) -> list[str]:
    """Rows of text for a picture so wide. A part is split only if no row could hold it."""

    def fits(text: str) -> bool:
        return sum(map(advance, text)) * size <= width - 20

    def split(text: str, seams: Sequence[str]) -> list[str]:
        if fits(text) or len(text) == 1:
            return [text]
        return [it for piece in re.split(seams[0], text) for it in split(piece, seams[1:])]

    rows = [""]
    for part in parts:
        for piece in split(re.sub(r"\s", " ", part) + " ", SEAMS):
            if not fits(rows[-1] + piece):
                rows.append("")
            rows[-1] += piece
    return [row.strip() for row in rows if row.strip()]


def with_few_colours(image: Image.Image) -> Image.Image:
    """The image with a palette, which makes a file a third of the size."""
    return image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def bundle(film: Film, step: int = -1, footer: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores for a still: the data, and its metadata."""
    parts = laid_out(film, step, footer)
    [image], width = map(with_few_colours, images_of(film, [parts])), parts[-1].size[0]
    data = {"image/png": flowing.encoded(image), "text/plain": film.summary}
    if width > SIZE[0]:  # too wide for a phone
        data["text/html"] = in_pieces(film, step, footer, parts, image)
    return data, {"image/png": {"width": width}}


def in_pieces(film: Film, step: int, footer: str, parts: list[Region], image: Image.Image) -> str:
    """The still as HTML: its pictures and its legend, cut out of its image, and its words."""

    def piece(corner: Point, size: Point, description: str) -> str:
        left, top = corner
        box = left * SCALE, top * SCALE, (left + size[0]) * SCALE, (top + size[1]) * SCALE
        return flowing.picture(image.crop(box), size[0], description)

    cards = []
    for panel, part in zip(film.panels, parts, strict=False):
        caption = panel.captions[panel.frame(step)]
        shown = piece(part.corner, panel.size, panel.title or film.summary)
        words = caption.sentence, caption.counts, " ".join(listed(caption))
        cards.append(flowing.card(panel.title, shown, words, panel.size[0]))
    key = piece(parts[-2].corner, (LEGEND_WIDTH, 24), "The legend") if film.legend else ""
    return flowing.page(cards, key, [film.note, footer, film.credit])
