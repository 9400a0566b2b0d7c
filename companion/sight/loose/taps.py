"""Takes the perspective, and the finger's error, out of taps on a photo of loose tiles."""

from collections.abc import Sequence

import numpy as np

from companion.core.maps import Point
from companion.sight.loose.spread import WIDTH, find_spread
from companion.sight.pictures import Pixels
from companion.sight.plan import project

_FURTHEST = 1.0
"""A tap may be this many tile widths from the middle of its tile."""
_MOST_UNSEEN = 0.25
"""If it misses no more than this share of the tiles, the rest still show the perspective."""


def flattened(photo: Pixels, tiles: Sequence[Point], others: Sequence[Point]) -> tuple[Point, ...]:
    """Returns where each tap is, in tile widths; none unless it finds most of the tapped tiles.

    The taps are in widths of the photo. One on a tile that it finds is moved to its middle.
    """
    spread = find_spread(photo, len(tiles))
    if spread is None:
        return ()
    taps = project(np.array([*tiles, *others]) * photo.shape[1], np.linalg.inv(spread.where))
    tapped = _tiles_tapped(taps[: len(tiles)], spread.middles)
    if len(tapped) < (1 - _MOST_UNSEEN) * len(tiles):
        return ()
    taps[list(tapped)] = spread.middles[list(tapped.values())]
    return tuple((x, y) for x, y in (taps / WIDTH).round(2).tolist())


def _tiles_tapped(taps: Pixels, middles: Pixels) -> dict[int, int]:
    """Gives each tap a tile of its own, if one is near. A stray tap may be nearer to another's."""
    count, most = max(len(taps), len(middles)), (_FURTHEST * WIDTH) ** 2
    misses = np.full((count, count), most)
    squares = ((taps[:, None] - middles[None]) ** 2).sum(axis=2)
    misses[: len(taps), : len(middles)] = np.fmin(squares, most)
    tiles = np.arange(count)
    while True:
        swapped = misses[:, tiles] - misses[np.arange(count), tiles][:, None]
        one, other = np.unravel_index((swapped + swapped.T).argmin(), swapped.shape)
        if swapped[one, other] + swapped[other, one] > -1:
            return {tap: int(tile) for tap, tile in enumerate(tiles) if misses[tap, tile] < most}
        tiles[[one, other]] = tiles[[other, one]]
