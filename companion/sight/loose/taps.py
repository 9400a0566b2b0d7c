"""Takes the perspective, and the finger's error, out of taps on a photo of loose tiles."""

from collections.abc import Sequence

import numpy as np

from companion.core.maps import Point
from companion.sight.loose.spread import WIDTH, find_spread
from companion.sight.pictures import Pixels
from companion.sight.plan import project

_FURTHEST = 1.0
"""A tap may be this many tile widths from the middle of its tile."""


def flattened(photo: Pixels, tiles: Sequence[Point], others: Sequence[Point]) -> tuple[Point, ...]:
    """Returns where each tap is, in tile widths; none unless it finds the tiles that were tapped.

    The taps are in widths of the photo. One on a tile is moved to its middle.
    """
    spread = find_spread(photo, len(tiles))
    if spread is None or len(spread.middles) != len(tiles):
        return ()
    taps = project(np.array([*tiles, *others]) * photo.shape[1], np.linalg.inv(spread.where))
    apart = np.linalg.norm(taps[: len(tiles), None] - spread.middles[None], axis=2)
    for _ in tiles:
        tap, tile = np.unravel_index(apart.argmin(), apart.shape)
        if not apart[tap, tile] < _FURTHEST * WIDTH:
            return ()
        taps[tap], apart[tap], apart[:, tile] = spread.middles[tile], np.inf, np.inf
    return tuple((x, y) for x, y in (taps / WIDTH).round(2).tolist())
