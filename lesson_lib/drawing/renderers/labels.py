"""Where the words on a graph go, so that each plainly belongs to its state or its edge."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from ...positions import Numbers, Spots
from ..marks import Point

# Ways out of a token, the best first: down, up, right, left, and those between.
ROUND = np.exp(1j * np.pi / 8 * np.array([4, 12, 0, 8, 2, 6, 14, 10, *range(1, 16, 2)]))
CORNERS = np.array([-1 - 1j, -1 + 1j, 1 - 1j, 1 + 1j])


class Room:
    """What fills a picture. Each thing is a cloud of points, which later things keep clear of.

    A text is a box, of which `half` is the way from the centre to a corner.
    """

    def __init__(self, size: Point) -> None:
        self.size = size
        self.clouds: dict[Hashable, Spots] = {}
        self.lines: set[Hashable] = set()

    def add_line(self, key: Hashable, points: Sequence[Point]) -> None:
        legs = pairwise(complex(*at) for at in points)
        self.clouds[key] = np.hstack([np.linspace(a, b, 2 + int(abs(b - a) / 3)) for a, b in legs])
        self.lines.add(key)

    def add_disc(self, key: Hashable, centre: complex, radius: float) -> None:
        self.clouds[key] = centre + np.r_[0, ROUND * radius / 2, ROUND * radius]

    def settle(self, key: Hashable, spots: Spots, half: complex, own: Hashable, gap: int) -> Point:
        """Put a box at the first spot that has the gap, or else the best. It may touch `own`."""
        # A long name slides along the border to stay inside, unless it would cover its own token.
        slid = np.clip(spots.real, half.real + 1, self.size[0] - half.real - 1) + 1j * spots.imag
        spots = np.where(self._gaps(slid, half, [own]) > 1, slid, spots)
        others = [it for it in self.clouds if it not in (key, own)]
        words = self._gaps(spots, half, [it for it in others if it not in self.lines])
        lines = self._gaps(spots, half, [it for it in others if it in self.lines])
        before, after = spots - half, complex(*self.size) - spots - half
        hidden = np.min([words, before.real, before.imag, after.real, after.imag], axis=0)
        room = np.minimum(words, lines).clip(max=gap) + 9 * hidden.clip(max=0)  # words matter most
        best = spots[room.round(1).argmax()]
        across, down = (np.linspace(-1, 1, 2 + int(it / 3)) for it in (half.real, half.imag))
        self.clouds[key] = best + np.add.outer(across * half.real, 1j * down * half.imag).ravel()
        return float(best.real), float(best.imag)

    def _gaps(self, spots: Spots, half: complex, keys: list[Hashable]) -> Numbers:
        """From a box at each spot to the nearest of these things; below 0 if it covers one."""
        points = np.concatenate([spots[:0], *(self.clouds[it] for it in keys if it in self.clouds)])
        reach = abs(spots - spots[0]).max() + abs(half) + 20
        away = spots[:, None] - points[abs(points - spots[0]) < reach]
        gaps = np.maximum(abs(away.real) - half.real, abs(away.imag) - half.imag)
        return np.asarray(gaps.min(axis=1, initial=99))


def around(centre: complex, radius: float, half: complex) -> Spots:
    """Spots at which a box stands just outside a token: below it, above it, and so on."""
    across, down = np.clip([1.5 * ROUND.real, 1.5 * ROUND.imag], -1, 1)
    return np.asarray(centre + ROUND * radius + across * half.real + 1j * down * half.imag)


def along(line: Spots) -> Spots:
    """The points of a line, from its middle outwards."""
    return line[abs(np.arange(len(line)) - (len(line) - 1) / 2).argsort(kind="stable")]
