"""Measures the faces of tiles: their colours, and what has come onto them or left them.

A face is a square of tones round a tile's middle. Those of many tiles are measured as one stack.
"""

import cv2
import numpy as np

from companion.core.sighting import THUMBNAIL, Palette, Rgb
from companion.sight.light import as_rgb
from companion.sight.loose.spread import WIDTH
from companion.sight.pictures import Pixels, disc

_HALF = int(0.66 * WIDTH)
_SIDE = 2 * _HALF + 1
_OUT = np.hypot(*np.indices((_SIDE, _SIDE)) - _HALF) / WIDTH
_FACE, _WITH_ITS_RIM = _OUT < 0.44, _OUT < 0.62
_INNER, _A_FEW = np.flatnonzero(_OUT < 0.38), np.flatnonzero(_FACE)[::11]
_TABLE = np.flatnonzero(_OUT > 0.66)[::11]
_ALONG, _ROUND = np.linspace(0.36, 0.64, 6) * WIDTH, np.arange(24)[:, None] * np.pi / 12
_SPOKES = tuple((_HALF + _ALONG * way(_ROUND)).round().astype(int) for way in (np.sin, np.cos))
"""Rows of points that run outwards across the outline."""
_HUNDREDTH = np.pi * WIDTH**2 / 400
_STEPS = np.array([0.17, 0.075, 0.075], np.float32)
"""How much lightness, and each axis of colour, must differ for that to be no noise."""
_MOST_DRIFT = np.array([0.5, 0.1, 0.1], np.float32)
"""How much a lamp or a shadow may change one tile more than the others."""
_FAINT = 0.25
"""A white animal on a pale tile may differ by only half of those steps. This is its square."""
_COLOURS = 12
_STRING = disc(0.15 * WIDTH)
"""This fits into any piece, and into no string."""
_SQUARE: Pixels = np.ones((3, 3), np.uint8)
_FURTHEST_JOG = WIDTH // 4
_TWIST, _MOST_TWISTS = 6, 4


def cut_out(tones: Pixels, middle: Pixels, twist: float = 0, side: int = _SIDE) -> Pixels:
    """Returns what is round the middle of a tile, turned by so many degrees."""
    (x, y), half = middle.round().astype(int).tolist(), side // 2
    square = tones[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]
    if not twist and square.shape[:2] == (side, side):
        return square
    move = cv2.getRotationMatrix2D((x, y), twist, 1)
    move[:, 2] += half - x, half - y
    return cv2.warpAffine(tones, move, (side, side), borderMode=cv2.BORDER_REPLICATE)


def stack_of(tones: Pixels, middles: Pixels) -> Pixels:
    return np.array([cut_out(tones, middle) for middle in middles])


def _points(stack: Pixels, points: Pixels) -> Pixels:
    return stack.reshape(len(stack), -1, 3).take(points, axis=1)


def _column(stack: Pixels) -> Pixels:
    """Returns a stack as one tall picture, for OpenCV."""
    return stack.reshape(-1, _SIDE, 3)


def drifts(old: Pixels, new: Pixels) -> Pixels:
    """Returns by how much most of each tile has changed."""
    changes = np.sort(_points(new, _A_FEW) - _points(old, _A_FEW), axis=1)
    return changes[:, len(_A_FEW) // 2]


def differing(old: Pixels, new: Pixels, usual_drift: Pixels) -> tuple[Pixels, Pixels]:
    """Returns which pixels of each tile differ plainly, and which at least faintly."""
    drift = usual_drift + np.clip(drifts(old, new) - usual_drift, -_MOST_DRIFT, _MOST_DRIFT)
    was = _column(old)
    now = _column(new.reshape(len(new), _SIDE, -1) - np.tile(drift, _SIDE)[:, None])
    # An edge may be a pixel out, so whatever is within the range of its neighbours is the same.
    beyond = np.zeros_like(was)
    for one, other in ((was, now), (now, was)):
        outside = cv2.max(one - cv2.dilate(other, _SQUARE), cv2.erode(other, _SQUARE) - one)
        beyond = cv2.max(beyond, outside)
    apart = cv2.transform(beyond * beyond, 1 / _STEPS[None] ** 2)
    return _thick(apart > 1), _thick(apart > _FAINT)


def _thick(differs: Pixels) -> Pixels:
    """Keeps the patches of a column of tiles that are thicker than a string."""
    thick = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_OPEN, _STRING)
    return np.asarray((thick.reshape(-1, _SIDE, _SIDE) > 0) & _WITH_ITS_RIM)


def print_kept(old: Pixels, new: Pixels) -> Pixels:
    """Returns how much of each old fine pattern the new has, with faint and bold counting alike."""

    def pattern(stack: Pixels) -> Pixels:
        fine = _column(stack) - cv2.blur(_column(stack), (7, 7))
        fine = cv2.transform(fine, np.diag(3.3 / _STEPS)).reshape(stack.shape)
        return np.asarray(np.tanh(_points(fine, _INNER)).reshape(len(stack), -1))

    was, now = pattern(old), pattern(new)
    return np.asarray((was * now).sum(axis=1) / ((was * was).sum(axis=1) + 1e-6))


def share_of(differs: Pixels) -> float:
    return float(np.count_nonzero(differs & _FACE) / np.count_nonzero(_FACE))


def outline_lost(old: Pixels, new: Pixels) -> float:
    """Returns the share of a tile's outline that is gone. No shadow or piece takes much of it."""
    was, now = (np.linalg.norm(np.ptp(f[_SPOKES], axis=1) / _STEPS, axis=1) for f in (old, new))
    return float(np.mean((now < 1.5) & (now < 0.45 * was)))


def jog_of(old: Pixels, tones: Pixels, middle: Pixels) -> tuple[Pixels, float]:
    """Returns where a tile of the old view best fits the new one, and how it has turned."""
    scale = np.diag(1 / _STEPS)
    around = cv2.transform(cut_out(tones, middle, side=WIDTH + 1 + 2 * _FURTHEST_JOG), scale)

    def tried(twist: float) -> tuple[float, tuple[int, ...], float]:
        pattern = cv2.transform(cut_out(old, middle, twist, WIDTH + 1), scale)
        _, fit, _, at = cv2.minMaxLoc(cv2.matchTemplate(around, pattern, cv2.TM_CCOEFF_NORMED))
        return fit, tuple(at), twist

    best = max(map(tried, (0, -_TWIST, _TWIST)))
    while 0 < abs(best[2]) < _MOST_TWISTS * _TWIST:
        further = tried(best[2] + np.sign(best[2]) * _TWIST)
        if further < best:
            break
        best = further
    return middle + best[1] - _FURTHEST_JOG, best[2]


def palette_of(face: Pixels) -> Palette:
    scaled = (face[_FACE] / _STEPS).astype(np.float32)
    squares = (scaled * scaled).sum(axis=1)
    # Each next seed is the colour that is least like those so far, so that small things get one.
    left, seed = np.full(len(scaled), np.inf), scaled.mean(axis=0)
    groups: Pixels = np.zeros((len(scaled), 1), np.int32)
    for group in range(_COLOURS):
        apart = squares - 2 * scaled @ seed + seed @ seed
        groups[apart < left], left = group, np.minimum(left, apart)
        seed = scaled[np.argpartition(left, -8)[-8]]
    until = cv2.TERM_CRITERIA_COUNT, 4, 0
    _, groups, means = cv2.kmeans(scaled, _COLOURS, groups, until, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    shares = np.bincount(groups.ravel(), minlength=_COLOURS) * 100 / len(groups)
    rows = np.column_stack([as_rgb(means * _STEPS), shares.round()]).astype(int).tolist()
    return tuple((r, g, b, share) for r, g, b, share in sorted(rows, key=lambda r: -r[3]) if share)


def thumbnail_of(face: Pixels) -> bytes:
    rim = (_SIDE - WIDTH) // 2
    small = cv2.resize(face[rim:-rim, rim:-rim], (THUMBNAIL,) * 2, interpolation=cv2.INTER_LINEAR)
    return bytes(as_rgb(small))


def strange_colours(face: Pixels, differs: Pixels) -> tuple[Rgb, ...]:
    """Samples what differs, but for the print or the table that has come to light."""
    changed = face[differs]
    samples = changed[np.arange(_HUNDREDTH / 2, len(changed), _HUNDREDTH).astype(int)]
    for usual in (face[_FACE & ~differs][::8], face.reshape(-1, 3)[_TABLE]):
        if len(usual) > 20:
            alike = (((samples[:, None] - usual[None]) / _STEPS) ** 2).sum(axis=2) < 1
            samples = samples[alike.mean(axis=1) < 0.12]
    return tuple((red, green, blue) for red, green, blue in as_rgb(samples).tolist())
