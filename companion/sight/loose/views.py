"""Flat views of a table with loose tiles, and what lies between one and the next."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.sight.light import Tones
from companion.sight.loose.spread import WIDTH, Spread, outlines, peaks, solidified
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
    to_daylight: Pixels
    """The offset that gives the tones their colours by daylight."""
    shade: Pixels
    """How much lighter than usual the table is round each coarse pixel."""

    def daylight_at(self, middle: Pixels) -> Pixels:
        """Returns that offset for one tile, which may be in a shadow."""
        x, y = np.clip(middle // _STEP, 0, np.array(self.shade.shape[::-1]) - 1).astype(int)
        return np.asarray(self.to_daylight - (self.shade[y, x], 0, 0), np.float32)


def view_of(picture: Pixels, spread: Spread) -> FlatView:
    """Its daylight is the light as it is, until that is set against an earlier view's."""
    flat, in_view = spread.flatten(picture)
    table = in_view & ~spread.near(0.68)
    # A median thins the strings, and leaves the edges of what is thicker.
    tones, table_tones = evenly_lit(Tones(cv2.medianBlur(flat, 3), in_view).pixels, table)
    weights, window = _coarse(table).astype(np.float32), (int(1.7 * _COARSE) | 1,) * 2
    shade = cv2.blur(_coarse(tones[..., 0]) * weights, window) / (cv2.blur(weights, window) + 0.01)
    return FlatView(spread, flat, in_view, tones, table_tones, shade)


def first_view(picture: Pixels, spread: Spread) -> FlatView:
    view = view_of(picture, spread)
    return view._replace(
        to_daylight=view.to_daylight + Tones(view.flat, spread.near(0.45)).to_daylight
    )


def shaded_like(last: FlatView, view: FlatView) -> Pixels:
    """Returns the last view's tones, under any wide shadow that has come and without one gone."""
    lighter = _coarse(cv2.blur(cv2.extractChannel(view.tones - last.tones, 0), (3, 3)))
    lit, shaded = (
        cv2.morphologyEx(np.maximum(way * lighter, 0), cv2.MORPH_OPEN, disc(1.3 * _COARSE))
        for way in (1, -1)
    )
    if max(lit.max(), shaded.max()) < 0.04:
        return last.tones
    tones = last.tones.copy()
    tones[..., 0] += cv2.resize(lit - shaded, tones.shape[1::-1])
    return tones


def followed(last: FlatView, view: FlatView) -> Spread:
    """Returns the spread as it lies in the picture now that the camera or the table has moved."""
    old, new = (cv2.equalizeHist(grey(each.flat)) for each in (last, view))
    mask = (last.spread.near(1.0) & last.in_view).astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(old, 90, 0.02, WIDTH / 4, mask=mask)
    if corners is None or len(corners) < 12:
        return last.spread
    moved = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=(21, 21))[0]
    shift, agreeing = cv2.findHomography(corners, moved, cv2.USAC_DEFAULT, 1.3)
    if shift is None or agreeing.mean() < 0.3:
        return last.spread
    return last.spread._replace(where=last.spread.where @ shift)


def arms(last: FlatView, view: FlatView) -> tuple[Pixels, Pixels]:
    """Returns what is thick and has come over the table, and what of that is surely an arm.

    The rest may be a shadow. Both are in coarse pixels.
    """
    in_view = _coarse(last.in_view & view.in_view)
    lighter, red, yellow = cv2.split(cv2.blur(_coarse(view.tones) - _coarse(last.tones), (2, 2)))
    solid = (np.hypot(red, yellow) > 0.07 + 0.15 * np.abs(lighter)) | (np.abs(lighter) > 0.8)
    strange = (solid | (np.abs(lighter) > 0.11)) & in_view
    joined = cv2.morphologyEx(strange.astype(np.uint8), cv2.MORPH_CLOSE, disc(3))
    count, blobs = cv2.connectedComponents(
        cv2.morphologyEx(joined, cv2.MORPH_OPEN, disc(0.6 * _COARSE))
    )
    table, beyond = ~_coarse(view.spread.near(0.6)), ~_coarse(view.spread.near(1.3))
    on_the_table = np.bincount(blobs[solid & in_view & table], minlength=count) / _COARSE**2
    is_an_arm = (on_the_table > 0.7) & (np.bincount(blobs[beyond], minlength=count) > 0)
    is_large = np.bincount(blobs[table], minlength=count) / _COARSE**2 > 0.5
    is_an_arm[0] = is_large[0] = False
    return is_large[blobs], is_an_arm[blobs]


def share_under(arm: Pixels, middle: Pixels) -> float:
    """Returns how much of a tile, and of what leans from it, an arm is over."""
    side = int(_COARSE)
    square = cv2.getRectSubPix(arm.astype(np.float32), (side, side), (middle / _STEP).tolist())
    return float(square.mean())


def recentred(view: FlatView, middles: Pixels, tiles: Sequence[int]) -> tuple[Pixels, list[int]]:
    """Returns the middles, with those of these tiles where they lie now, and those that are gone.

    One that is nowhere near is looked for all over.
    """
    spread, middles = view.spread._replace(middles=middles), middles.copy()
    inside, table = spread.near(0.42), view.in_view & ~spread.near(0.75)
    # Half as many pixels each way are enough for this.
    likeness = likeness_to_tiles(*(np.array(m[::2, ::2]) for m in (view.tones, inside, table)))
    solid = solidified(cv2.resize(likeness, view.spread.size) * view.in_view)
    gone = []
    for tile in tiles:
        showing = cv2.getRectSubPix(
            solid * 255, (WIDTH * 2 // 3,) * 2, middles[tile].tolist()
        ).mean()
        if showing < 60:
            others = spread._replace(middles=np.delete(middles, tile, axis=0))
            [at], [fit] = peaks(solid, WIDTH, 1, others.near(0.8))
            if fit > 0.7:
                middles[tile] = at
            else:
                gone.append(tile)
        for _ in range(2):
            middles[tile] = outlines(solid, middles, [tile])[0][tile]
    return middles, gone


def _coarse(pixels: Pixels) -> Pixels:
    return np.ascontiguousarray(pixels[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP])
