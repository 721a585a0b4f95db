"""The course's colours, and the styles made of them."""

from typing import NamedTuple

PAPER, INK, GREY, FAINT = "#fbfaf6", "#1d2330", "#6b7280", "#d9d6cc"
WALL, MUD, DARK_MUD, WATER = "#3c4352", "#cfa670", "#7a5222", "#9fd3e6"
BLUE, GOLD, ORANGE, PURPLE, GREEN, RED = (
    "#3572b0", "#8a6d00", "#e8701a", "#7b2d8b", "#1b7a4b", "#c0262d",
)  # fmt: skip
WHITE, SKY, YELLOW, PEACH, GRASS = "#ffffff", "#a9cbee", "#ffe37f", "#ffab6b", "#e4e9d8"
MINT, ROSE = "#a8e0bf", "#ffc9d6"  # for the side of a search that starts at the goal
HEAT = "YlGnBu"  # matplotlib's name for the scale of heights and heuristics
SERIES = (BLUE, ORANGE, PURPLE, GREEN, GOLD, RED, GREY)  # for the lines of a plot


class Style(NamedTuple):
    """How a mark looks. For text, `fill` is its colour and `stroke` the halo behind it."""

    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    dashed: bool = False
    bold: bool = False
    monospace: bool = False


STYLES = {
    **dict.fromkeys(["closed", "member"], Style(SKY + "cc", BLUE, 1)),
    "frontier": Style(YELLOW + "e6", GOLD, 1.6, dashed=True),
    "second-closed": Style(MINT + "cc", GREEN, 1),
    "second-frontier": Style(ROSE + "e6", RED, 1.6, dashed=True),
    "current": Style(PEACH, INK, 3),
    "solution": Style("#e7c9f2cc", PURPLE, 2),
    "dropped": Style(PAPER, FAINT, 1),
    "plain": Style(WHITE, GREY, 1),
    "wrong": Style("none", RED, 3, dashed=True),
    "cursor": Style("none", ORANGE, 4),
    "mud": Style(MUD),
    "grid": Style(stroke=FAINT + "99", width=0.5),
    "frame": Style(stroke=WALL, width=1.5),
    "deep": Style("#35a7c2"),  # the deepest colour of a heat map
    "badge": Style(GREEN),
    "end": Style("none", GREEN, 1.5),
    "disk": Style(BLUE, INK, 0.6),
    "third": Style(GREEN, INK, 0.6),
    "link": Style(stroke=BLUE, width=2.5),
    "route": Style(stroke=PURPLE, width=6),
    "thin-route": Style(stroke=PURPLE, width=3),
    "rule": Style(stroke=GREY, width=1),
    "edge": Style(stroke=GREY, width=1.2),
    "thin-edge": Style(stroke=GREY, width=0.4),
    "arrowhead": Style(INK),
    "ripple": Style(stroke=DARK_MUD, width=1),
    "faint-ripple": Style(stroke=DARK_MUD + "99", width=0.7),
    "closed-dots": Style(stroke="#4a94e0a0", width=3.2),
    "second-closed-dots": Style(stroke=GREEN + "a0", width=3.2),
    "frontier-rims": Style(stroke=INK, width=6),
    "frontier-dots": Style(stroke=YELLOW, width=3.5),
    "attack": Style(stroke=RED, width=2.5),
    "new-road": Style(stroke=ORANGE, width=2.5),
    "old-road": Style(stroke=PAPER, width=3.5, dashed=True),
    "other": Style(ORANGE, INK, 0.6),
    "curve": Style(stroke=BLUE, width=1.8),
    "heat": Style(stroke=ORANGE, width=1.8),
    "veil": Style(PAPER + "c8"),
    "text": Style(INK),
    "bold": Style(INK, bold=True),
    "note": Style(GREY),
    "name": Style(INK, PAPER, 3, bold=True),
    "cost": Style(WALL, PAPER, 6.5),
    "action": Style(WALL, PAPER, 4),
    "jutting": Style(INK, PAPER, 3.5),
    "tile": Style(INK, monospace=True),
    "white": Style(WHITE, bold=True),
}


def style_sheet() -> str:
    """The palette as CSS: a rule for each style, and variables for the player's own parts."""
    colours = {"paper": PAPER, "ink": INK, "red": RED, "gold": GOLD}
    colours |= {"waiting": YELLOW, "running": PEACH, "second": ROSE}
    rules = [f".ll-player{{--ll-{name}:{colour}}}" for name, colour in colours.items()]
    for name, style in STYLES.items():
        rule = f"fill:{style.fill};stroke:{style.stroke};stroke-width:{style.width}"
        if style.dashed:
            rule += ";stroke-dasharray:4 2.5;stroke-linecap:butt"
        if style.bold:
            rule += ";font-weight:bold"
        if style.monospace:
            rule += ';font-family:"DejaVu Sans Mono",Menlo,"Courier New",monospace'
        rules.append(f".ll-player .s-{name}{{{rule}}}")
    return "".join(rules)
