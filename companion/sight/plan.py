"""The plan of a board: its photo, cut to the marked places and scaled by their spacing.

Every picture is flattened onto the plan before it is judged. So each size in this package is in
pitches, the distance from one place to the next, and holds for any board and any camera.
"""

from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np

from companion.core.maps import Point
from companion.sight.pictures import Pixels

PITCH = 24
"""How many pixels of the plan lie between neighbouring places."""
MARGIN = 2.0
"""How many pitches are kept round the places, in which an arm is seen coming."""
_LONGEST_SIDE = 640
Homography: TypeAlias = Pixels
"""A 3 by 3 matrix that takes points of the plan to points of a picture."""


class Plan:
    def __init__(self, photo: Pixels, spots: Sequence[Point]) -> None:
        """Makes the plan from spots that are given in widths and heights of the photo."""
        marked = np.array(spots, np.float64) * photo.shape[1::-1]
        extent = np.ptp(marked, axis=0)
        spacing = max(_spacing(marked, photo), extent.max() * PITCH / _LONGEST_SIDE)
        corner, scale = marked.min(axis=0) - MARGIN * spacing, spacing / PITCH
        width, height = (extent / scale + 2 * MARGIN * PITCH) // 4 * 4  # Quarters are quick.
        self.size = int(width), int(height)
        self.spots: Pixels = (marked - corner) / scale
        self.in_photo = np.array([[scale, 0, corner[0]], [0, scale, corner[1]], [0, 0, 1]])
        self.bare, self.photographed = self.flatten(photo, self.in_photo)

        marks = np.full(self.size[::-1], 255, np.uint8)
        rounded = self.spots.round().astype(np.int32)
        marks[rounded[:, 1], rounded[:, 0]] = 0
        self.from_a_spot = _pitches_to_zero(marks)
        cv2.fillConvexPoly(marks, cv2.convexHull(rounded), 0)
        self.from_the_board = _pitches_to_zero(marks)
        self.board: Pixels = (self.from_the_board < 0.6) & self.photographed
        """Where the plan surely shows the board, and not the table that it once lay on."""

    def flatten(self, picture: Pixels, where: Homography) -> tuple[Pixels, Pixels]:
        """Returns the picture as the plan would show it, and which of its pixels are in view."""
        while pitch_in_picture(self, where) > 1.7 * PITCH:  # Fine print would turn into noise.
            picture, where = cv2.pyrDown(picture), np.diag([0.5, 0.5, 1]) @ where
        backwards = cv2.WARP_INVERSE_MAP
        flat = cv2.warpPerspective(
            picture,
            where,
            self.size,
            flags=cv2.INTER_LINEAR | backwards,
            borderMode=cv2.BORDER_REPLICATE,
        )
        whole = np.ones(picture.shape[:2], np.uint8)
        in_view = cv2.warpPerspective(whole, where, self.size, flags=cv2.INTER_NEAREST | backwards)
        return flat, in_view > 0


def project(points: Pixels, where: Homography) -> Pixels:
    moved = cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(-1, 1, 2), where)
    return moved.reshape(-1, 2)


def pitch_in_picture(plan: Plan, where: Homography) -> float:
    """Returns how many of a picture's pixels a pitch takes up in the middle of the board."""
    middle = plan.spots.mean(axis=0)
    square = middle + PITCH * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return float(np.sqrt(cv2.contourArea(project(square, where).astype(np.float32))))


def _spacing(marked: Pixels, photo: Pixels) -> float:
    """Returns the usual distance from a place to its nearest neighbour, in the photo's pixels."""
    apart = np.linalg.norm(marked[:, None] - marked[None], axis=2)
    apart[apart < 1] = max(photo.shape) / 6  # This also serves a place that has no neighbour.
    return float(np.median(apart.min(axis=1)))


def _pitches_to_zero(marks: Pixels) -> Pixels:
    return cv2.distanceTransform(marks, cv2.DIST_L2, cv2.DIST_MASK_5) / PITCH
