"""Tells tiles from the table that they lie on, by what each looks like in this very picture."""

from functools import lru_cache

import cv2
import numpy as np

from companion.sight.pictures import Pixels, disc

_BINS = 32
_PER_UNIT = np.array([11, 40, 40], np.float32)
"""How many bins make a step of 1 in lightness, and in each axis of colour."""
_SHADOW_BINS = 6
"""By how many bins a shadow may darken the table."""
_MIXED_OVER, _FINER = 3, 2
"""Colours that are mixed over so many pixels are calmer, and are told apart so much more finely."""


def evenly_lit(tones: Pixels, table: Pixels) -> tuple[Pixels, Pixels]:
    """Returns the tones less those of the table, which change smoothly, and the table's own."""
    height, width = table.shape
    among = table[::8, ::8]
    terms = _terms(*among.shape)
    known, samples = terms[among], tones[::8, ::8][among]
    usual = np.median(samples, axis=0) if len(samples) else np.zeros(3)
    samples, fitted = samples - usual, np.zeros((6, 3))
    for _ in range(3):
        left = np.linalg.norm((samples - known @ fitted) * (1, 3, 3), axis=1)
        weighted = known.T / (1 + (left / 0.2) ** 2) ** 2
        fitted = np.linalg.solve(weighted @ known + np.eye(6), weighted @ samples)
    light = cv2.resize((terms @ fitted + usual).astype(np.float32), (width, height))
    return tones - light, usual


@lru_cache(maxsize=1)
def _terms(height: int, width: int) -> Pixels:
    ys, xs = np.indices((height, width)) * 2 / np.array([[[height]], [[width]]]) - 1
    return np.dstack([np.ones_like(xs), xs, ys, xs * xs, xs * ys, ys * ys])


def likeness_to_tiles(even: Pixels, tiles: Pixels, table: Pixels) -> Pixels:
    """Returns, from 0 to 1, how much more each pixel is like those of one mask than the other."""
    by_colour = _odds_by_colour(even, tiles, table)
    # A blue tile on a checked cloth has the colour of some of its squares, but not of their mix.
    mixed = _FINER * cv2.GaussianBlur(even, (0, 0), _MIXED_OVER)
    by_mix = np.clip(_odds_by_colour(mixed, tiles, table), 0, 4)
    by_mix = cv2.erode(by_mix, disc(2 * _MIXED_OVER + 1))  # The mixing has made the tiles larger.
    # A pale tile on a pale table still has its print and its rim.
    ranges = cv2.morphologyEx(even, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    busy = cv2.transform(ranges, np.array([[20, 30, 30]], np.float32))
    busy = np.minimum(busy, 15).astype(np.int32)
    in_tiles, in_table = (np.bincount(busy[m], minlength=16) + 1 for m in (tiles, table))
    by_pattern = np.log(in_tiles / in_tiles.sum() / (in_table / in_table.sum()))
    odds = by_colour + by_mix + np.clip(by_pattern, -1, 1).astype(np.float32).take(busy)
    return np.asarray(1 / (1 + np.exp(-1.2 * odds)))


def _odds_by_colour(even: Pixels, tiles: Pixels, table: Pixels) -> Pixels:
    steps = np.clip(even * _PER_UNIT + _BINS / 2, 0, _BINS - 1).astype(np.int32)
    colours = (steps[..., 0] * _BINS + steps[..., 1]) * _BINS + steps[..., 2]
    of_tiles, of_table = (_density(colours[mask]) for mask in (tiles, table))
    shaded = sum(np.roll(of_table, -by, axis=0) for by in range(1, _SHADOW_BINS))
    odds = np.log((of_tiles + 2e-4) / (of_table + 0.01 * shaded + 2e-5))
    return np.asarray(odds.astype(np.float32).take(colours))


def _density(colours: Pixels) -> Pixels:
    counts = np.bincount(colours, minlength=_BINS**3).reshape((_BINS,) * 3).astype(np.float32)
    counts = cv2.GaussianBlur(counts, (3, 3), 0.5)
    counts = 0.7 * counts + 0.15 * (np.roll(counts, 1, axis=2) + np.roll(counts, -1, axis=2))
    return np.asarray(counts / max(1, len(colours)))
