"""Finds the patches of one colour on a tile. Each is a thing that lies there, or is printed."""

import cv2
import numpy as np

from companion.core.sighting import Patch
from companion.sight.light import Tones, as_rgb
from companion.sight.loose.faces import cut_out
from companion.sight.loose.spread import WIDTH
from companion.sight.loose.views import FlatView
from companion.sight.pictures import Pixels, disc

_ZOOM = 2
_SIDE, _WIDTH = WIDTH + 7, _ZOOM * WIDTH
_PLACES = (np.indices((_ZOOM * _SIDE,) * 2).reshape(2, -1) - _ZOOM * _SIDE / 2) / _WIDTH
"""Where each pixel is, in tile widths from the middle."""
_SAME = (0.06, 0.08, 0.08)
"""By how much lightness, and each axis of colour, may vary within a patch."""
_SMALLEST, _LARGEST = 0.012, 0.3
"""The areas that are worth a report, in square tile widths."""
_FURTHEST = 0.44
"""A patch whose middle is further out than this is the tile's rim, or the table."""


def patches_of(view: FlatView, middle: Pixels) -> tuple[Patch, ...]:
    # The view's own tones are too smooth for this, but they say how the tile is lit.
    square = cut_out(view.flat, middle, side=_SIDE)
    square = cv2.resize(square, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC)
    tones = Tones(square, np.ones(square.shape[:2], bool)).pixels
    lit = cv2.mean(cut_out(view.tones, middle, side=_SIDE))[:3]
    to_daylight = view.daylight_at(middle) + lit - cv2.mean(tones)[:3]
    cores = _cores(tones)
    labels = cv2.watershed(square, cores.copy()).clip(0).ravel()  # Borders become 0.
    areas = np.bincount(labels) / _WIDTH**2
    out = np.hypot(*(_means(axis, labels) for axis in _PLACES))
    wanted = np.flatnonzero((areas > _SMALLEST) & (areas < _LARGEST) & (out < _FURTHEST))
    wanted = wanted[wanted > 0]
    means = np.column_stack([_means(axis, cores.ravel()) for axis in tones.reshape(-1, 3).T])
    colours = map(tuple, as_rgb(means[wanted] + to_daylight).tolist())
    return tuple(zip(colours, areas[wanted].round(3).tolist(), strict=True))


def _means(values: Pixels, labels: Pixels) -> Pixels:
    return np.asarray(np.bincount(labels, values) / np.bincount(labels).clip(1))


def _cores(tones: Pixels) -> Pixels:
    """Numbers the parts that are of one colour, from the most even. Their borders are left 0."""
    smooth = cv2.GaussianBlur(tones, (5, 5), 0)
    ranges = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, disc(5))
    uneven = cv2.transform(ranges, 1 / np.array([_SAME]))
    ys, xs = np.nonzero(uneven <= cv2.erode(uneven, disc(5)))
    taken = np.zeros(np.add(uneven.shape, 2), np.uint8)
    for label, seed in enumerate(uneven[ys, xs].argsort()[:255], 1):
        if not taken[ys[seed] + 1, xs[seed] + 1]:
            flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY | label << 8
            cv2.floodFill(smooth, taken, (int(xs[seed]), int(ys[seed])), 0, _SAME, _SAME, flags)
    return taken[1:-1, 1:-1].astype(np.int32)
