"""Flat views of a table with loose tiles, and what lies between one and the next."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.sight.light import Tones
from companion.sight.loose.spread import WIDTH, Spread, outlines, solidified
from companion.sight.loose.table_top import evenly_lit, likeness_to_tiles
from companion.sight.pictures import Pixels, disc, grey

_STEP = 4
"""Arms and shadows are sought in every so many pixels."""
_COARSE = WIDTH / _STEP


class FlatView(NamedTuple):
    spread: Spread
    flat: Pixels
    in_view: Pixels
    tones: Pixels
    """They are those of the picture less the table's, so that no lamp changes them."""
    table_tones: Pixels
    shade: Pixels
    """How much lighter than usual the table is round each coarse pixel."""

    def shade_at(self, middle: Pixels) -> Pixels:
        x, y = np.clip(middle // _STEP, 0, np.array(self.shade.shape[::-1]) - 1).astype(int)
        return np.array([self.shade[y, x], 0, 0], np.float32)

    def to_daylight(self) -> Pixels:
        """Returns the offset that gives the tones their colours by daylight."""
        lit = Tones(self.flat, self.spread.near(0.45)).to_daylight
        return np.asarray(self.table_tones + lit, np.float32)


def view_of(picture: Pixels, spread: Spread) -> FlatView:
    flat, in_view = spread.flatten(picture)
    table = in_view & ~spread.near(0.68)
    # A median takes out the strings, and leaves the edges of what is thicker.
    tones, table_tones = evenly_lit(Tones(cv2.medianBlur(flat, 3), in_view).pixels, table)
    weights, window = _coarse(table).astype(np.float32), (int(1.7 * _COARSE) | 1,) * 2
    shade = cv2.blur(_coarse(tones[..., 0]) * weights, window) / (cv2.blur(weights, window) + 0.01)
    return FlatView(spread, flat, in_view, tones, table_tones, shade)


def shaded_like(last: FlatView, view: FlatView) -> Pixels:
    """Returns the last view's tones, under any wide shadow that has come and without one gone."""
    lighter = _coarse(cv2.blur(view.tones[..., 0] - last.tones[..., 0], (3, 3)))
    lit, shaded = (
        cv2.morphologyEx(np.maximum(way * lighter, 0), cv2.MORPH_OPEN, disc(1.3 * _COARSE))
        for way in (1, -1)
    )
    tones = last.tones.copy()
    tones[..., 0] += cv2.resize(lit - shaded, tones.shape[1::-1])
    return tones


def followed(last: FlatView, view: FlatView) -> Spread:
    """Returns the spread as it lies in the picture now that the camera or the table has moved."""
    old, new = (cv2.equalizeHist(grey(each.flat)) for each in (last, view))
    mask = last.spread.near(0.6).astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(old, 90, 0.02, WIDTH / 4, mask=mask)
    if corners is None or len(corners) < 12:
        return last.spread
    moved = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=(21, 21))[0]
    shift, agreeing = cv2.findHomography(corners, moved, cv2.USAC_DEFAULT, 1.0)
    if shift is None or agreeing.mean() < 0.4:
        return last.spread
    return last.spread._replace(where=last.spread.where @ shift)


def arms(last: FlatView, view: FlatView, at_rest: bool) -> bool:
    """Whether something thick that is no shadow has come from beyond the tiles, and reaches them.

    What is at rest beside them may stay.
    """
    in_view = _coarse(last.in_view & view.in_view)
    lighter, red, yellow = cv2.split(cv2.blur(_coarse(view.tones) - _coarse(last.tones), (2, 2)))
    solid = (np.hypot(red, yellow) > 0.09 + 0.12 * np.abs(lighter)) | (np.abs(lighter) > 0.9)
    strange = (solid | (np.abs(lighter) > 0.12)) & in_view
    joined = cv2.morphologyEx(strange.astype(np.uint8), cv2.MORPH_CLOSE, disc(3))
    thick = cv2.morphologyEx(joined, cv2.MORPH_OPEN, disc(0.7 * _COARSE))
    solid = cv2.morphologyEx((solid & in_view).astype(np.uint8), cv2.MORPH_OPEN, disc(3)) > 0
    tiles, beyond = _coarse(view.spread.near(0.45)), ~_coarse(view.spread.near(1.2))
    count, blobs = cv2.connectedComponents(thick)
    for blob in (blobs == number for number in range(1, count)):
        hides, lies = (np.count_nonzero(blob & solid & m) / _COARSE**2 for m in (tiles, ~tiles))
        if blob[beyond].any() and hides > (0.3 if at_rest else 0.1) and (lies > 1 or hides > 1):
            return True
    return False


def recentred(view: FlatView, middles: Pixels, tiles: Sequence[int]) -> bool:
    """Moves the middles of these tiles to where they lie now. Returns whether all are there."""
    if not tiles:
        return True
    spread = view.spread._replace(middles=middles)
    table = view.in_view & ~spread.near(0.75)
    solid = solidified(likeness_to_tiles(view.tones, spread.near(0.42), table))
    for _ in range(2):
        middles[tiles] = outlines(solid, middles, tiles)[0][tiles]
    inside = (cv2.getRectSubPix(solid * 255, (WIDTH // 2,) * 2, middles[t].tolist()) for t in tiles)
    return all(each.mean() > 90 for each in inside)


def _coarse(pixels: Pixels) -> Pixels:
    return np.ascontiguousarray(pixels[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP])
