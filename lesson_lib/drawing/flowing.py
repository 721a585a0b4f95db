"""A wide still as HTML, whose pictures stand side by side only where the screen has room.

The styles are inline, and of the kinds that JupyterLab keeps in an untrusted notebook.
"""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from io import BytesIO

from PIL import Image

LEAST_SCALE = 0.7  # a picture that would have to shrink further scrolls sideways
SQUEEZE = 0.93  # pictures that would have to shrink further to share a row are stacked


def encoded(image: Image.Image) -> str:
    """The image as a PNG file, in base 64."""
    file = BytesIO()
    image.save(file, format="png", compress_level=4)  # twice as quick as 6, and a twentieth larger
    return b64encode(file.getvalue()).decode()


def picture(image: Image.Image, width: float, description: str) -> str:
    style = f"max-width:100%;min-width:{int(width * LEAST_SCALE)}px;margin:0;vertical-align:top"
    look = f'width="{width:.0f}" style="{style}" alt="{escape(description)}"'
    source = f"data:image/png;base64,{encoded(image)}"
    return f'<div style="overflow-x:auto"><img {look} src="{source}"></div>'


def paragraphs(texts: Iterable[str]) -> str:
    """Each dollar sign stands alone, so that no viewer reads a formula between two."""
    safe = (escape(text).replace("$", "<span>$</span>") for text in texts if text)
    return "".join(f"<div>{text}</div>" for text in safe)


def card(title: str, shown: str, words: Iterable[str], width: float) -> str:
    """A picture between its title and its words. It gives way a little to share a row."""
    style = f"flex:1 1 {width * SQUEEZE:.0f}px;min-width:0;max-width:{width:.0f}px"
    heading = f'<div style="font-weight:bold">{paragraphs([title])}</div>'
    return f'<div style="{style}">{heading}{shown}{paragraphs(words)}</div>'


def page(cards: Iterable[str], legend: str, small_print: Iterable[str]) -> str:
    look = 'class="ll-still tex2jax_ignore mathjax_ignore" style="width:100%;font-size:12px"'
    rows = f'<div style="display:flex;flex-wrap:wrap;gap:6px">{"".join(cards)}</div>'
    return f"<div {look}>{rows}{legend}{paragraphs(small_print)}</div>"
