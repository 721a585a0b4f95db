"""Measures still pictures, and compares them with other images of the same run."""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
from animations import figure_of, texts_in
from matplotlib.text import Text as Written
from PIL import Image

import lesson_lib as L
from lesson_lib.drawing.marks import svg

ANIMATIONS = {
    "maze": lambda: L.show(L.astar, L.lesson_maze()).animation,
    "graph": lambda: L.compare([L.astar, L.bfs], L.romania()).animation,
    "heat": lambda: L.draw(L.lesson_maze(), values=L.lesson_maze().h),
}


def still(animation, step=-1):
    return Image.open(BytesIO(b64decode(animation.still(step)[0]["image/png"])))


def difference(a, b, height=None):
    """Of the block of 12 × 12 pixels that differs most, out of 255."""
    size = a.width // 18, a.height // 18
    a, b = (np.asarray(it.convert("RGB").resize(size, Image.Resampling.BOX), int) for it in (a, b))
    return abs(a - b)[:height].max()


def looks_alike(animation, image):
    """The still and the image, as far down as the pictures and their words go."""
    ours = still(animation)
    top = image.crop((0, 0, image.width, ours.height * image.width / ours.width))
    return difference(ours, top, 22) < 30


def smallest_type(animation):
    """In pixels: of the marks at any step, and of all that matplotlib writes in the still."""
    tracks = (track for panel in animation.panels for track in panel.tracks.values())
    marks = {mark for track in tracks for marks in track.values() for mark in marks}
    sizes = re.findall(r'font-size="(.*?)"', svg(marks))
    figure = figure_of(animation, -1)
    sizes += [it.font_size for it in texts_in(figure)]
    sizes += [it.get_fontsize() for it in figure.findobj(Written) if it.get_text()]
    return min(map(float, sizes))
