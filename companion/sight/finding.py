"""Finds where the board lies in a picture: afresh from any side, or close to where it was."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.sight.pictures import Pixels, at_most, grey
from companion.sight.plan import PITCH, Homography, Plan, project

_CORNERS = 160
_LEAST_AGREEING = 0.25
"""The share of the board's corners that must be where a homography puts them."""
_MOST_AGREEING = 0.6
"""With this share, no other homography is tried."""
_IN_PLACE = 0.5
"""A board that seems to have moved by fewer of the plan's pixels than this has not moved."""
_NEAR, _FAR = (600, 800), (300, 1280)
"""The sizes of the photo and the picture with which a board is sought, and then a small one."""


class Fix(NamedTuple):
    where: Homography
    agreeing: float
    """The share of the corners that were found where this homography puts them."""
    correction: float
    """By how many of the plan's pixels the rough homography was out."""


class Landmarks:
    """The corners in a flat view of the board, by which a rough homography is made exact."""

    def __init__(self, plan: Plan, flat: Pixels, usable: Pixels) -> None:
        self._plan = plan
        self._relief = _relief(flat)
        mask = usable.astype(np.uint8)
        spacing = np.sqrt(mask.sum() / _CORNERS) / 2
        found = cv2.goodFeaturesToTrack(self._relief, _CORNERS, 0.03, spacing, mask=mask)
        self._corners = np.empty((0, 1, 2), np.float32) if found is None else found

    def refine(self, picture: Pixels, rough: Homography) -> Fix | None:
        """Follows each corner into a grey picture. Those under pieces or a hand are outvoted."""
        if len(self._corners) < 12 or not _is_a_view(self._plan, rough):
            return None
        relief = _relief(self._plan.flatten(picture, rough)[0])
        until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.03)
        moved, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._relief,
            relief,
            self._corners,
            self._corners.copy(),
            winSize=(15, 15),
            maxLevel=2,
            criteria=until,
        )
        kept = followed.ravel() > 0
        origins, targets = self._corners[kept].reshape(-1, 2), moved[kept].reshape(-1, 2)
        shift = _homography(origins, targets, 1.2)
        if shift is None or not _is_a_view(self._plan, rough @ shift):
            return None
        close = np.linalg.norm(project(origins, shift) - targets, axis=1) < 1.5
        # A corner stays where it was on a blank picture too, so the two must also look alike.
        alike = _likeness(self._relief, origins[close], relief, targets[close]) > 0.5
        correction = np.abs(project(self._plan.spots, shift) - self._plan.spots).max()
        return Fix(rough @ shift, float(alike.sum() / len(self._corners)), float(correction))


class Finder:
    def __init__(self, plan: Plan, photo: Pixels) -> None:
        self._landmarks = Landmarks(plan, grey(plan.bare), plan.board)
        self._features = {sides: _on_the_plan(plan, photo, sides[0]) for sides in (_NEAR, _FAR)}

    def find(self, picture: Pixels, last: Homography | None) -> Homography | None:
        """Returns where the board is in a grey picture, trying the cheapest ways first."""
        best = None
        for rough in self._guesses(picture, last):
            fix = self._landmarks.refine(picture, rough)
            in_place = fix is not None and fix.correction < _IN_PLACE
            if fix and in_place and rough is last and fix.agreeing > 1.5 * _LEAST_AGREEING:
                return last
            if fix and not in_place and fix.agreeing > _LEAST_AGREEING / 3:
                fix = self._landmarks.refine(picture, fix.where)
            if fix and fix.agreeing > (best.agreeing if best else _LEAST_AGREEING):
                best = fix
            if best and best.agreeing > _MOST_AGREEING:
                break
        return best.where if best else None

    def _guesses(self, picture: Pixels, last: Homography | None) -> Iterator[Homography]:
        if last is not None:
            yield last
        for (_, side), features in self._features.items():
            yield from _matched(features, _features(picture, side))


class _Features(NamedTuple):
    points: Pixels
    descriptions: Pixels


def _features(picture: Pixels, side: int) -> _Features:
    """Finds them with ORB. SIFT found no board that this misses, and takes 50 MB."""
    small = at_most(picture, side)
    if min(small.shape) >= PITCH:
        even = cv2.createCLAHE(2.0, (4, 4)).apply(small)
        found, descriptions = cv2.ORB.create(1200, fastThreshold=12).detectAndCompute(even, None)
        if found:
            points = np.array([each.pt for each in found])
            return _Features(points * picture.shape[1] / small.shape[1], descriptions)
    return _Features(np.empty((0, 2)), np.empty((0, 32), np.uint8))


def _on_the_plan(plan: Plan, photo: Pixels, side: int) -> _Features:
    points, descriptions = _features(grey(photo), side)
    on_plan = project(points, np.linalg.inv(plan.in_photo)) if len(points) else points
    near = np.all((on_plan >= 0) & (on_plan < plan.size), axis=1)
    return _Features(on_plan[near], descriptions[near])


def _matched(photo: _Features, picture: _Features) -> Iterator[Homography]:
    """Yields the homography that most matches agree on, and then the best of the rest.

    On a board that repeats itself, the first may be a quarter turn or one place out.
    """
    if min(len(photo.points), len(picture.points)) < 8:
        return
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(photo.descriptions, picture.descriptions, k=2)
    good = [best for best, second in pairs if best.distance < 0.85 * second.distance]
    good.sort(key=lambda match: match.distance)
    origins = photo.points[[match.queryIdx for match in good]]
    targets = picture.points[[match.trainIdx for match in good]]
    for _ in range(2):
        where = _homography(origins, targets, 4.0, cv2.USAC_PROSAC)
        if where is None:
            return
        yield where
        rest = np.linalg.norm(project(origins, where) - targets, axis=1) > 8
        origins, targets = origins[rest], targets[rest]


def _homography(
    origins: Pixels, targets: Pixels, tolerance: float, method: int = cv2.USAC_DEFAULT
) -> Homography | None:
    if len(origins) < 8:
        return None
    found: Homography | None = cv2.findHomography(origins, targets, method, tolerance)[0]
    return found


def _is_a_view(plan: Plan, where: Homography) -> bool:
    """Whether a camera could see the board so: not mirrored, folded, edge on or as a speck."""
    width, height = plan.size
    corners = np.array([[0, 0, 1], [width, 0, 1], [width, height, 1], [0, height, 1]]) @ where.T
    depths = corners[:, 2] / corners[0, 2] if corners[0, 2] else np.zeros(4)
    if depths.min() <= depths.max() / 4:
        return False
    outline = (corners[:, :2] / corners[:, 2:]).astype(np.float32)
    scale = cv2.contourArea(outline, oriented=True) / (width * height)
    return bool(0.02 < scale < 400)


def _relief(flat: Pixels) -> Pixels:
    """Returns a grey view's fine pattern alone, which is the same under any lamp."""
    level = cv2.GaussianBlur(flat, (3, 3), 0).astype(np.float32)
    window = (PITCH | 1, PITCH | 1)
    around = cv2.blur(level, window)
    pattern = level - around
    strength = cv2.blur(np.abs(pattern), window) + 0.02 * around + 1
    return np.clip(128 + 40 * pattern / strength, 0, 255).astype(np.uint8)


def _likeness(one: Pixels, at: Pixels, other: Pixels, other_at: Pixels) -> Pixels:
    """Returns the correlation of the patches round each pair of points."""
    first, second = _patches(one, at), _patches(other, other_at)
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return np.asarray((first * second).sum(axis=1) / (lengths + 1))


def _patches(relief: Pixels, points: Pixels) -> Pixels:
    down, across = np.mgrid[-6:7, -6:7].reshape(2, 1, -1)
    xs, ys = points.round().astype(int).T[:, :, None]
    height, width = relief.shape
    patches = relief[np.clip(ys + down, 0, height - 1), np.clip(xs + across, 0, width - 1)]
    return np.asarray(patches - patches.mean(axis=1, keepdims=True))
