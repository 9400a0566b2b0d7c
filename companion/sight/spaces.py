"""Proposes where the spaces of a track are on the photo of a bare board.

Spaces are the shapes of one size, round or nearly so, that follow one another at even steps.
"""

from itertools import combinations

import cv2
import numpy as np

from companion.core.maps import Point
from companion.sight.pictures import Pixels, at_most, disc

_SIDE = 720
_RADII = 0.012, 0.07
"""The least and the most radius of a space, in lengths of the photo."""
_SAME_SIZE = 1.3
_ROUGHLY = 2.5
"""A hole may be smaller than a space by so much."""
_FEWEST = 5


def find_spaces(photo: Pixels) -> tuple[Point, ...]:
    """Returns the longest track, in widths of the photo. Which end is its start is not known."""
    small = at_most(photo, _SIDE)
    shapes = _round_shapes(small)
    radii = np.geomspace(*_RADII, 16) * max(small.shape)
    tracks = [_track(_of_one_size(shapes, radius), radius) for radius in radii]
    best, radius = max(zip(tracks, radii, strict=True), key=lambda of: len(of[0]) * of[1] ** 1.3)
    if len(best) < _FEWEST:
        return ()
    roughly_alike = shapes[np.abs(np.log(shapes[:, 2] / radius)) < np.log(_ROUGHLY), :2]
    points = (_with_gaps_filled(best, roughly_alike) / small.shape[1]).round(4).tolist()
    return tuple((x, y) for x, y in points)


def _round_shapes(photo: Pixels) -> Pixels:
    """Returns the x, y and radius of each compact patch that edges close in."""
    smooth = cv2.GaussianBlur(cv2.cvtColor(photo, cv2.COLOR_RGB2LAB), (3, 3), 0)
    edges = (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, disc(3)) * (1.0, 2.0, 2.0)).max(axis=2)
    least, most = (np.pi * (radius * max(photo.shape)) ** 2 for radius in _RADII)
    shapes = []
    for strength in (6, 9, 13, 18, 26, 38):
        plain = cv2.morphologyEx((edges < strength).astype(np.uint8), cv2.MORPH_OPEN, disc(3))
        for outline in cv2.findContours(plain, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            area = cv2.contourArea(outline)
            if least < area < most:
                (x, y), around = cv2.minEnclosingCircle(outline)
                is_solid = area > 0.85 * cv2.contourArea(cv2.convexHull(outline))
                if is_solid and area > 0.55 * np.pi * around**2:
                    shapes.append((x, y, np.sqrt(area / np.pi)))
    return np.array(shapes).reshape(-1, 3)


def _of_one_size(shapes: Pixels, radius: float) -> Pixels:
    """Returns the middles of the shapes that have about this radius, each once."""
    misfits = np.abs(np.log(shapes[:, 2] / radius))
    middles: list[Pixels] = []
    for index in np.argsort(misfits)[:300]:
        middle = shapes[index, :2]
        is_new = not middles or np.linalg.norm(middles - middle, axis=1).min() > 1.5 * radius
        if misfits[index] < np.log(_SAME_SIZE) and is_new:
            middles.append(middle)
    return np.array(middles).reshape(-1, 2)


def _track(middles: Pixels, radius: float) -> Pixels:
    """Joins the nearest neighbours first, never forking or closing a ring."""
    if len(middles) < _FEWEST:
        return middles[:0]
    apart = np.linalg.norm(middles[:, None] - middles[None], axis=2)
    step = np.median(np.sort(apart, axis=1)[:, 1])
    if step > 4.5 * radius:
        return middles[:0]
    # One space that was not found may be stepped over.
    pairs = [pair for pair in combinations(range(len(middles)), 2) if apart[pair] < 2.3 * step]
    chains = {index: [index] for index in range(len(middles))}
    """Each chain, under both of its ends."""
    for one, other in sorted(pairs, key=lambda pair: apart[pair]):
        if one in chains and other in chains and chains[one] is not chains[other]:
            first, second = chains.pop(one), chains.pop(other)
            joined = (first if first[-1] == one else first[::-1]) + (
                second if second[0] == other else second[::-1]
            )
            chains[joined[0]] = chains[joined[-1]] = joined
    return _without_strays(list(middles[max(chains.values(), key=len)]))


def _without_strays(track: list[Pixels]) -> Pixels:
    """Drops each shape that the track only swerves to, such as a flower between two spaces."""
    step = np.median(np.linalg.norm(np.diff(track, axis=0), axis=1)) if len(track) > 1 else 0
    while len(track) > _FEWEST:
        skips = np.linalg.norm(np.array(track[2:]) - track[:-2], axis=1)
        if skips.min() > 1.3 * step:
            break
        del track[skips.argmin() + 1]
    return np.array(track)


def _with_gaps_filled(track: Pixels, shapes: Pixels) -> Pixels:
    """Puts a space into each long step, since one that is left out would upset every count.

    It is the shape that lies a step from both ends, as in a bend, or else the middle.
    """
    lengths = np.linalg.norm(np.diff(track, axis=0), axis=1)
    step = np.median(lengths)
    for gap in np.flatnonzero(lengths > 1.25 * step)[::-1]:
        ends = track[gap : gap + 2]
        apart = np.linalg.norm(shapes[:, None] - track, axis=2) / step
        misfits = np.abs(apart[:, gap : gap + 2] - 1).max(axis=1) + (apart.min(axis=1) < 0.7)
        if misfits.min() < 0.2:
            track = np.insert(track, gap + 1, shapes[misfits.argmin()], axis=0)
        elif lengths[gap] > 1.6 * step:
            track = np.insert(track, gap + 1, ends.mean(axis=0), axis=0)
    return track
