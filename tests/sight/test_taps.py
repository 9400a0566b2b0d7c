"""Sight corrects the taps on a photo of loose tiles."""

from itertools import combinations
from math import dist

import cv2
import numpy as np

from companion.sight.loose.spread import find_spread
from companion.sight.loose.taps import flattened
from companion.sight.pictures import decode
from tools.films.picnic.table import FilmedPicnic

HIDDEN = 5


def photographed():
    table = FilmedPicnic(12)
    outing = table.spread()
    spots = outing.table.spots
    return decode(table.picture(outing)).copy(), spots, list(map(table.on_the_photo, spots))


def test_a_tile_that_it_cannot_make_out_stays_where_it_was_tapped():
    photo, spots, taps = photographed()
    gap = np.zeros(photo.shape[:2], np.uint8)
    cv2.circle(gap, [round(each * photo.shape[1]) for each in taps[HIDDEN]], 50, 1, -1)
    photo[gap > 0] = np.median(photo, axis=(0, 1))
    assert len(find_spread(photo, 17).middles) == 16
    flat = flattened(photo, taps, [])
    ratios = [
        dist(flat[a], flat[b]) / dist(spots[a], spots[b]) for a, b in combinations(range(17), 2)
    ]
    assert np.std(ratios) < 0.03


def test_taps_that_are_not_on_the_tiles_are_left_alone():
    photo, _, taps = photographed()
    assert flattened(photo, [(x + 0.3, y) for x, y in taps], []) == ()


def test_a_tap_that_strays_towards_the_next_tile_still_means_its_own():
    photo, spots, taps = photographed()
    exact = flattened(photo, taps, [])
    one, other = min(combinations(range(17), 2), key=lambda pair: dist(*(spots[t] for t in pair)))
    step = np.subtract(taps[other], taps[one])
    taps[one], taps[other] = tuple(taps[one] + 0.65 * step), tuple(taps[other] + 0.45 * step)
    assert flattened(photo, taps, []) == exact
