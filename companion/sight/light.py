"""Tells what has really changed between two flat views from what the light has done.

Colours are compared as logarithms, in which a lamp, a shadow or a white balance is an offset.
"""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from companion.sight.pictures import Pixels, disc
from companion.sight.plan import PITCH

_PALER = np.eye(3) * 0.8 + 0.2 / 3
"""Mixes in some grey, since a vivid colour leaves one channel with nothing but noise."""
_BLACK = 10
"""This is added to every level, so that the noise in dark parts does not count as colour."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _BLACK)
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0.7, -0.7, 0], [0.4, 0.4, -0.8]], np.float32)
"""Turns red, green and blue into lightness, red against green, and yellow against blue."""
_LIGHTNESS_STEP = 0.16
_TINT_STEP = 0.085
_LEEWAY = np.array([2, 0.05, 0.05], np.float32)
_LEAST_CONTRAST = 0.7
_CELL = 4
"""The light is worked out on cells of this many pixels each way."""


class Comparison(NamedTuple):
    old: Pixels
    """The old view's tones."""
    relit: Pixels
    """The new view's tones, as they would be in the old one's light."""
    lighter: Pixels
    """By how much each pixel is lighter than any near it in the old view; negative if darker."""
    tinted: Pixels
    """By how much each pixel's colour differs from all those near it in the old view."""
    shade: Pixels
    """The part of any darkening that is too wide for a piece: a shadow, or else a sleeve."""

    def at(self, points: tuple[Pixels, Pixels]) -> "Comparison":
        """Returns the comparison of these rows and columns alone."""
        return Comparison(*(plane[points] for plane in self))

    @property
    def difference(self) -> Pixels:
        """How much each pixel differs, but for wide shade. More than 1 is surely no noise."""
        lightness = (self.lighter + self.shade) / _LIGHTNESS_STEP
        return np.asarray(np.hypot(lightness, self.tinted / (_TINT_STEP + 0.2 * self.shade)))

    @property
    def only_dimmed(self) -> Pixels:
        """Whether each pixel differs no more than a piece's shadow, coming or going, makes it."""
        depth = np.abs(self.lighter)
        return np.asarray((depth < 0.45) & (self.tinted < _TINT_STEP + 0.6 * depth))


class Tones:
    """A flat view as lightness and two axes of colour."""

    def __init__(self, flat: Pixels, usable: Pixels) -> None:
        logarithms = cv2.LUT(cv2.transform(cv2.GaussianBlur(flat, (3, 3), 0), _PALER), _LOGARITHMS)
        self.pixels: Pixels = cv2.transform(logarithms, _OPPONENTS)
        self.usable = usable
        self.cells = _cells(self.pixels)

    @cached_property
    def to_daylight(self) -> Pixels:
        """The offset that makes the lightest parts bright, and half way to white."""
        tones = self.pixels[self.usable][::5]
        if not len(tones):
            return np.zeros(3)
        lightest = np.median(tones[tones[:, 0] >= np.percentile(tones[:, 0], 97)], axis=0)
        return np.array(
            [_LOGARITHMS[205] - lightest[0], *np.clip(-0.5 * lightest[1:], -0.15, 0.15)]
        )


def as_rgb(tones: Pixels) -> Pixels:
    levels = (np.exp(tones @ np.linalg.inv(_OPPONENTS).T) - _BLACK) @ np.linalg.inv(_PALER)
    return np.asarray(np.clip(levels, 0, 255).round().astype(np.uint8))


def compare(old: Tones, new: Tones) -> Comparison:
    usable = _cells((old.usable & new.usable).astype(np.float32)) > 0.99
    contrast, offsets = _light(old.cells, new.cells, usable)
    height, width = new.pixels.shape[:2]
    relit = cv2.transform(new.pixels, contrast) + cv2.resize(offsets, (width, height))
    # An edge may be a pixel out, or sharper in one view, so anything within its range is the same.
    near: Pixels = np.ones((3, 3), np.uint8)
    beyond = relit - np.clip(relit, cv2.erode(old.pixels, near), cv2.dilate(old.pixels, near))
    lighter, red, yellow = cv2.split(beyond)
    # Shadows and noise make a vivid colour more or less so, which says nothing of pieces.
    vivid = np.minimum(_vividness(old.pixels), _vividness(relit))
    tinted = cv2.magnitude(red, yellow) / (1 + 3 * vivid**2)
    return Comparison(old.pixels, relit, lighter, tinted, _shade(lighter))


def _vividness(tones: Pixels) -> Pixels:
    _, red, yellow = cv2.split(tones)
    return cv2.magnitude(red, yellow)


def _shade(lighter: Pixels) -> Pixels:
    darker = cv2.resize(np.maximum(-lighter, 0), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    wide = cv2.morphologyEx(darker, cv2.MORPH_OPEN, disc(0.9 * PITCH / 2))
    return cv2.resize(wide, lighter.shape[::-1])


def _light(old: Pixels, new: Pixels, usable: Pixels) -> tuple[Pixels, Pixels]:
    """Returns the matrix, and the offset of each cell, that make the new tones like the old.

    The matrix is the camera's contrast and saturation. The offsets are lamps and shadows. Both
    are fitted again without the cells that they do not explain, which are pieces and hands.
    """
    contrast: Pixels = np.eye(3, dtype=np.float32)
    if not usable.any():
        return contrast, np.zeros_like(old)
    gap = old - new
    overall = np.median(gap[usable][::3], axis=0)
    gap[~usable] = overall
    # A shadow may be deep, but light hardly changes its colour across a board. A big hand does.
    offsets = overall + np.clip(_median_around(gap - overall, 3.5), -_LEEWAY, _LEEWAY)
    for reach in (0.8, 0.5):
        left = np.linalg.norm(old - cv2.transform(new, contrast) - offsets, axis=2)
        bound = max(0.06, 2 * float(np.median(left[usable])))
        weights = np.where(usable, np.exp(-((left / bound) ** 2)), 0).astype(np.float32)
        contrast = _contrast(old, new, weights)
        offsets = _mean_around(old - cv2.transform(new, contrast), weights, reach)
    return contrast, offsets


def _contrast(old: Pixels, new: Pixels, weights: Pixels) -> Pixels:
    """Fits the matrix to the pattern of the print. A board of few colours leaves it near 1."""
    both = np.dstack([old, new])
    pattern = (both - _mean_around(both, weights, 0.8)) * np.sqrt(weights)[..., None]
    targets, sources = pattern[..., :3].reshape(-1, 3), pattern[..., 3:].reshape(-1, 3)
    stiffness = 0.002 * weights.sum() * np.eye(3)
    fitted = np.linalg.solve(sources.T @ sources + stiffness, sources.T @ targets + stiffness)
    # An arm or a deep shadow spoils the fit, and a spoiled one would wash everything out.
    turn, gains, turn_back = np.linalg.svd(fitted.T)
    return np.asarray(turn * np.maximum(gains, _LEAST_CONTRAST) @ turn_back, np.float32)


def _mean_around(values: Pixels, weights: Pixels, pitches: float) -> Pixels:
    """Returns a weighted mean round each cell, which reaches further where the weights are 0."""
    total, weight = values * weights[..., None], weights
    width = int(2 * pitches * PITCH / _CELL) | 1

    def spread(plane: Pixels) -> Pixels:
        near = cv2.blur(cv2.blur(plane, (width, width)), (width, width))
        return np.asarray(near + 0.05 * cv2.blur(plane, (5 * width, 5 * width)))

    overall = total.sum(axis=(0, 1)) / (weight.sum() + 1e-6)
    return np.asarray((spread(total) + 1e-4 * overall) / (spread(weight)[..., None] + 1e-4))


def _median_around(values: Pixels, pitches: float) -> Pixels:
    levels = np.clip(values * 64 + 128.5, 0, 255).astype(np.uint8)
    medians = cv2.medianBlur(levels, int(pitches * PITCH / _CELL) | 1)
    return np.asarray((medians.astype(np.float32) - 128) / 64)


def _cells(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    return cv2.resize(pixels, (width // _CELL, height // _CELL), interpolation=cv2.INTER_AREA)
