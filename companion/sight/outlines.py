"""Tells a thing by its outline, where its colour would not tell it from the place or a shadow.

A thing has new edges that run every way. A shadow's edge is soft, or runs one way.
"""

import cv2
import numpy as np

from companion.sight.pictures import Pixels, disc
from companion.sight.plan import PITCH

_RADIUS = 0.38
"""How far from the middle of a place its edges count, in pitches."""
_PRINTED = 0.1
"""An edge that is this steep in both views is print, which may be a little out or less sharp."""
_STEEP = 0.04
"""No new edge counts as steeper than this, so that a faint ring outweighs one hard line."""


def new_outlines(old: Pixels, new: Pixels, middles: Pixels) -> Pixels:
    """Returns, round each middle, how much the edges of two views' tones differ, from 0 to 1."""
    before, now = _slopes(old), _slopes(new)
    shared = np.minimum(cv2.magnitude(*before), cv2.magnitude(*now))
    points = _discs(middles, shared.shape)
    unprinted = 1 / (1 + (cv2.dilate(shared, np.ones((3, 3)))[points] / _PRINTED) ** 2)
    across, down = ((b[points] - a[points]) * unprinted for a, b in zip(before, now, strict=True))
    steepness = np.sqrt(_STEEP**2 + across**2 + down**2)
    edges = np.stack([across / steepness, down / steepness], axis=1)
    # The lesser eigenvalue is the strength of the edges in the direction that has fewest.
    least = np.linalg.eigvalsh(edges @ edges.transpose(0, 2, 1) / edges.shape[2])[:, 0]
    # Noise and fine print give every place some, and a quarter of the places are surely bare.
    usual = 1.5 * np.quantile(least, 0.25)
    return np.asarray(np.sqrt(2 * np.maximum(least - usual, 0)))


def _slopes(tones: Pixels) -> tuple[Pixels, Pixels]:
    lightness = cv2.extractChannel(tones, 0)
    return cv2.Sobel(lightness, -1, 1, 0, scale=1 / 8), cv2.Sobel(lightness, -1, 0, 1, scale=1 / 8)


def _discs(middles: Pixels, shape: tuple[int, ...]) -> tuple[Pixels, Pixels]:
    """Returns the rows and columns of all the pixels round each middle."""
    round_shape = disc(2 * _RADIUS * PITCH)
    offsets: Pixels = np.argwhere(round_shape) - len(round_shape) // 2
    down, across = offsets[:, 0], offsets[:, 1]
    xs, ys = middles.round().astype(int).T[:, :, None]
    return np.clip(ys + down, 0, shape[0] - 1), np.clip(xs + across, 0, shape[1] - 1)
