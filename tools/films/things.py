"""What stands on a board or reaches over it, as flat faces in space.

x and y are the board's, in pitches, and z is the height above it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from companion.sight.pictures import Pixels

BUILDS = ("pawn", "meeple", "standee")
PLASTIC = {
    "red": (200, 40, 40),
    "yellow": (235, 200, 45),
    "green": (50, 150, 75),
    "blue": (45, 95, 190),
    "orange": (240, 125, 35),
    "purple": (125, 65, 160),
    "pink": (240, 140, 175),
    "white": (235, 232, 225),
}
SKINS = ((240, 200, 175), (205, 150, 110), (140, 90, 60), (80, 52, 40))
_CARD = np.array([228, 222, 210])


class Face(NamedTuple):
    corners: Pixels
    colour: Pixels


def _slice(at: Pixels, height: float, radius: float, colour: Pixels) -> Face:
    angles = np.arange(12) * np.pi / 6
    ring = at + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return Face(np.column_stack([ring, np.full(12, height)]), colour)


def rabbit(build: str, at: Pixels, heading: float, colour: Pixels, tall: float) -> Iterator[Face]:
    """Yields a piece from its foot upwards."""
    sideways = np.array([np.cos(heading), np.sin(heading)])
    if build == "standee":  # A card in a coloured foot, with a pale rabbit printed on it.
        yield _slice(at, 0.05, 0.33, colour * 0.85)
        for half, low, high, ink in ((0.3, 0.05, 1, colour), (0.13, 0.35, 0.85, _CARD)):
            ends = [(-half, low), (half, low), (half, high), (-half, high)]
            yield Face(np.array([[*(at + x * sideways), z * tall] for x, z in ends]), ink)
        return
    radii = (0.32, 0.3, 0.22, 0.16, 0.13, 0.19, 0.2, 0.13)
    if build == "meeple":
        radii, tall = (0.27, 0.29, 0.3, 0.29, 0.26, 0.22, 0.2, 0.15), 0.7 * tall
    for level, radius in enumerate(radii):
        height = 0.04 + level * 0.09 * tall
        yield _slice(at, height, radius, colour * (0.55 + 0.04 * level))
        yield _slice(at + 0.25 * radius, height, 0.65 * radius, colour * (0.8 + 0.03 * level))
    yield _slice(at + 0.05, 0.68 * tall, 0.04, 0.4 * colour + 150)
    for level in range(4):
        for side in (-0.1, 0.1):
            yield _slice(at + side * sideways, (0.73 + 0.08 * level) * tall, 0.06, colour * 0.9)


def slats(start: Pixels, end: Pixels, width: float, arch: float, colour: Pixels) -> Iterator[Face]:
    """Yields a plank or, with an arch, a bridge."""
    along = end - start
    across = np.array([-along[1], along[0]]) / np.linalg.norm(along) * width / 2
    for slat in range(6):
        shares = ((slat / 6, -1), (slat / 6, 1), ((slat + 1) / 6, 1), ((slat + 1) / 6, -1))
        corners = [
            [*(start + share * along + side * across), 0.03 + arch * np.sin(np.pi * share)]
            for share, side in shares
        ]
        yield Face(np.array(corners), colour * (0.8 if slat % 2 else 1))


def arm(tip: Pixels, skin: Pixels, chance: Generator) -> Iterator[Face]:
    """Yields a child's fingers, hand and sleeve, reaching for a point from any side."""
    heading = chance.uniform(0, 2 * np.pi)
    back = np.array([np.cos(heading), np.sin(heading)])
    sideways, size = np.array([-back[1], back[0]]), chance.uniform(0.8, 1.3)
    sleeve = chance.uniform(20, 230, 3) if chance.random() < 0.6 else skin
    for finger in (-0.6, -0.2, 0.2, 0.6):
        for step in np.linspace(0, 1.2, 7):
            at = tip + size * (step * back + finger * (0.6 + step / 3) * sideways)
            yield _slice(at, 0.9 + step / 2, 0.17 * size, skin * (0.85 + 0.1 * abs(finger)))
    for step in np.arange(1.7, 14, 0.4):
        colour, radius = (skin, 0.85) if step < 2.6 else (skin, 0.62) if step < 4 else (sleeve, 0.8)
        at, height = tip + size * step * back, 1.4 + step / 12
        yield _slice(at, height, radius * size, colour * chance.uniform(0.86, 0.92))
