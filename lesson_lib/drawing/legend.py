"""The one legend of the course."""

from collections.abc import Mapping

from .marks import Box, Mark, Text, dots, line, text_width, token
from .palette import STYLES

LEGEND_WIDTH = 520  # pixels


def legend(entries: Mapping[str, str]) -> list[Mark]:
    """A row of samples. Each entry gives a style of the palette, and what it means here."""
    marks: list[Mark] = []
    x, y = 8.0, 12.0
    for style, meaning in entries.items():
        if style == "mud":
            ripple = line("ripple", *((x + 1 + 2 * i, y + (-1) ** i) for i in range(7)))
            marks += [Box(style, (x + 7, y), (14, 14)), ripple]
        elif style == "frontier-dots":
            marks += dots("frontier-rims", [(x + 7, y)]), dots(style, [(x + 7, y)])
        elif style == "closed-dots":
            marks.append(dots(style, [(x + 7, y)]))
        elif style == "other":
            marks.append(Box(style, (x + 7, y), (10, 10)))
        elif style == "text":
            x -= 11
        elif STYLES[style].fill == "none" and not STYLES[style].dashed:
            marks.append(line(style, (x + 2, y), (x + 12, y)))
        else:
            marks.append(token(style, (x + 7, y), 13))
        marks.append(Text("text", (x + 18, y), meaning, 10, "start"))
        x += 31 + text_width(meaning, 8.9)
    return marks
