"""Measures the face of one tile: its colours, and what has come onto it or left it."""

import cv2
import numpy as np

from companion.core.sighting import THUMBNAIL, Palette, Rgb
from companion.sight.light import as_rgb
from companion.sight.loose.spread import WIDTH
from companion.sight.pictures import Pixels, disc

_SIDE = 2 * int(0.66 * WIDTH) + 1
_OUT = np.hypot(*np.indices((_SIDE, _SIDE)) - _SIDE // 2) / WIDTH
_FACE, _WITH_ITS_RIM = _OUT < 0.44, _OUT < 0.62
_HUNDREDTH = np.pi * WIDTH**2 / 400
_STEPS = np.array([0.24, 0.11, 0.11], np.float32)
"""How much lightness, and each axis of colour, must differ for that to be no noise."""
_MOST_DRIFT = np.array([0.5, 0.06, 0.06], np.float32)
"""How much a lamp or a shadow may change one tile more than the table."""
_COLOURS = 9
_INNER = _OUT < 0.38
_STRING = disc(0.15 * WIDTH)
"""This fits into any piece, and into no string."""
_SQUARE: Pixels = np.ones((3, 3), np.uint8)
_FURTHEST_JOG = WIDTH // 4
_TWISTS = (0, -5, 5, -10, 10, -16, 16, -23, 23)


def cut_out(tones: Pixels, middle: Pixels, twist: float = 0, side: int = _SIDE) -> Pixels:
    """Returns what is round the middle of a tile, turned by so many degrees."""
    move = cv2.getRotationMatrix2D(middle.tolist(), twist, 1)
    move[:, 2] += side // 2 - middle
    return cv2.warpAffine(tones, move, (side, side), borderMode=cv2.BORDER_REPLICATE)


def palette_of(face: Pixels) -> Palette:
    tones = face[_FACE]
    scaled = tones / _STEPS
    # Each next seed is the colour that is least like those so far, so that small things get one.
    left = np.full(len(scaled), np.inf)
    groups: Pixels = np.zeros((len(scaled), 1), np.int32)
    seed = np.median(scaled, axis=0)
    for group in range(_COLOURS):
        apart = ((scaled - seed) ** 2).sum(axis=1)
        groups[apart < left], left = group, np.minimum(left, apart)
        seed = scaled[np.argpartition(left, -8)[-8]]
    until = cv2.TERM_CRITERIA_COUNT, 5, 0
    _, groups, means = cv2.kmeans(scaled, _COLOURS, groups, until, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    shares = np.bincount(groups.ravel(), minlength=_COLOURS) * 100 / len(groups)
    rows = np.column_stack([as_rgb(means * _STEPS), shares.round()]).astype(int).tolist()
    return tuple((r, g, b, share) for r, g, b, share in sorted(rows, key=lambda r: -r[3]) if share)


def thumbnail_of(face: Pixels) -> bytes:
    rim = (_SIDE - WIDTH) // 2
    small = cv2.resize(face[rim:-rim, rim:-rim], (THUMBNAIL,) * 2, interpolation=cv2.INTER_AREA)
    return bytes(as_rgb(small))


def differing(old: Pixels, new: Pixels) -> Pixels:
    """Returns which pixels of a tile differ, in patches that are thicker than a string."""
    drift = np.clip(np.median((new - old)[_FACE][::5], axis=0), -_MOST_DRIFT, _MOST_DRIFT)
    new = new - drift
    # An edge may be a pixel out, so whatever is within the range of its neighbours is the same.
    come = new - np.clip(new, cv2.erode(old, _SQUARE), cv2.dilate(old, _SQUARE))
    gone = old - np.clip(old, cv2.erode(new, _SQUARE), cv2.dilate(new, _SQUARE))
    beyond = np.maximum(np.abs(come), np.abs(gone))
    differs = cv2.transform(beyond * beyond, 1 / _STEPS[None] ** 2) > 1
    thick = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_OPEN, _STRING)
    return np.asarray((thick > 0) & _WITH_ITS_RIM)


def print_kept(old: Pixels, new: Pixels) -> float:
    """Returns how much of the old fine pattern the new has, with faint and bold counting alike."""
    was, now = (
        np.tanh((face - cv2.blur(face, (7, 7)))[_INNER] / (0.2 * _STEPS)) for face in (old, new)
    )
    return float((was * now).sum() / ((was * was).sum() + 1e-6))


def share_of(mask: Pixels) -> float:
    return float(np.count_nonzero(mask & _FACE) / np.count_nonzero(_FACE))


def jog_of(old: Pixels, tones: Pixels, middle: Pixels) -> tuple[Pixels, float]:
    """Returns where a tile of the old view best fits the new one, and how it has turned."""
    around = cut_out(tones, middle, side=WIDTH + 1 + 2 * _FURTHEST_JOG) / _STEPS
    best, found = np.inf, (middle, 0.0)
    for twist in _TWISTS:
        pattern = cut_out(old, middle, twist, WIDTH + 1) / _STEPS
        _, fit, _, at = cv2.minMaxLoc(cv2.matchTemplate(around, pattern, cv2.TM_CCOEFF_NORMED))
        if -fit < best:
            best, found = -fit, (middle + at - _FURTHEST_JOG, twist)
    return found


def strange_colours(face: Pixels, differs: Pixels) -> tuple[Rgb, ...]:
    """Samples what differs, but for the print that comes to light where something has left."""
    changed, same = face[differs], face[_FACE & ~differs][::8]
    samples = changed[np.arange(_HUNDREDTH / 2, len(changed), _HUNDREDTH).astype(int)]
    if len(same) > 20:
        alike = (((samples[:, None] - same[None]) / _STEPS) ** 2).sum(axis=2) < 1
        samples = samples[alike.mean(axis=1) < 0.1]
    return tuple((red, green, blue) for red, green, blue in as_rgb(samples).tolist())
