"""Measures how much of each food is on each tile. The table itself shows how the foods look."""

from cmath import phase
from collections.abc import Sequence
from itertools import permutations
from math import dist, exp, hypot, log
from statistics import fmean

from companion.core.sighting import TileLook
from companion.games.picnic.position import COUNTERS_OF_A_FOOD
from companion.games.seeing.colours import Hue, hue_of

_Patches = list[tuple[Hue, float]]
"""The hue and the area of each patch of one tile."""
_USUAL = [hue_of(rgb) for rgb in ((210, 50, 50), (240, 135, 40), (235, 85, 100))]
"""The likely hues of an apple, a carrot and a watermelon."""
_SMALLEST, _USUAL_AREA = 0.02, 0.05
"""The areas of a counter's main colour, in square tile widths."""
_TILES_WITH_A_FOOD = 7
"""A food's eight counters lie on about so many tiles."""
_MOST_CANDIDATES = 7
_TOO_FEW = 5.8
"""If a food makes fewer counters than this, what was taken for one may be two."""
_WHOLE, _LEEWAY = 0.85, 1.5
"""A patch of this share of a counter's size may be so many times further from its colour."""


def amounts_of_food(tiles: Sequence[TileLook]) -> list[tuple[float, ...]]:
    """Returns for each tile how many counters' worth of each food's colour it shows."""
    patches = [_reddish(tile) for tile in tiles]
    hues = _hues_of_the_foods(patches)
    sizes = [_area_of_one([_area_like(hue, each) for each in patches]) for hue in hues]
    return [_amounts(each, hues, sizes) for each in patches]


def _area_of_one(areas: Sequence[float]) -> float:
    """Eight counters take at least four tiles, and the lesser of those mostly have just one."""
    plain = sorted(area for area in areas if area >= sorted(areas)[-4] / 3)
    one = plain[2 * len(plain) // 5]
    lie_in_pairs = _TOO_FEW * plain[0] < sum(plain) < _TOO_FEW * one
    return max(_SMALLEST, sum(plain) / COUNTERS_OF_A_FOOD if lie_in_pairs else one)


def _amounts(tile: _Patches, hues: Sequence[Hue], sizes: Sequence[float]) -> tuple[float, ...]:
    amounts = [0.0] * len(hues)
    for own, area in tile:
        apart, food = min((_apart(hue, own), food) for food, hue in enumerate(hues))
        share = area / sizes[food]
        amounts[food] += share * _likeness(apart / _LEEWAY if share > _WHOLE else apart)
    return tuple(amounts)


def _reddish(tile: TileLook) -> _Patches:
    patches = ((hue_of(colour), area) for colour, area in tile.patches if 0.01 < area < 1)
    return [(hue, area) for hue, area in patches if hue[1] > 1]


def _apart(one: Hue, other: Hue) -> float:
    """Blur makes a small thing less vivid, but hardly changes its tint. 1 is a lot for one food."""
    ratio = complex(*one[1:]) / complex(*other[1:])
    return hypot(2.7 * (one[0] - other[0]), 6 * log(abs(ratio)), 10.7 * phase(ratio))


def _likeness(apart: float) -> float:
    return 1 / (1 + apart**5)


def _area_like(hue: Hue, patches: _Patches) -> float:
    return sum(area * _likeness(_apart(hue, own)) for own, area in patches)


def _hues_of_the_foods(tiles: list[_Patches]) -> list[Hue]:
    """They are the three that recur on many tiles, and are like the usual ones under some lamp."""
    every = [patch for tile in tiles for patch in tile]

    def recurrence(hue: Hue) -> float:
        areas = sorted(min(_USUAL_AREA, _area_like(hue, tile)) for tile in tiles)
        return log(_SMALLEST + sum(areas[-_TILES_WITH_A_FOOD:]))

    recurs = {hue: recurrence(hue) for hue, _ in every if min(dist(hue, u) for u in _USUAL) < 4}
    candidates: list[Hue] = []
    for hue in sorted(recurs, key=recurs.__getitem__, reverse=True):
        if all(dist(hue, other) > 1.1 for other in candidates):
            candidates.append(hue)

    def fit(hues: Sequence[Hue]) -> float:
        offsets = [
            [seen - usual for seen, usual in zip(*pair, strict=True)]
            for pair in zip(hues, _USUAL, strict=True)
        ]
        lamp = [0.6 * fmean(axis) for axis in zip(*offsets, strict=True)]
        return sum(map(recurs.__getitem__, hues)) - sum(dist(o, lamp) ** 2 for o in offsets) / 4

    if len(candidates) < len(_USUAL):
        return _USUAL
    best = max(permutations(candidates[:_MOST_CANDIDATES], len(_USUAL)), key=fit)
    return [_amid_its_like(hue, every) for hue in best]


def _amid_its_like(hue: Hue, patches: _Patches) -> Hue:
    for _ in range(3):
        weights = [area * exp(-(_apart(hue, own) ** 2)) for own, area in patches]
        axes = zip(*(own for own, _ in patches), strict=True)
        light, red, yellow = (fmean(axis, weights) for axis in axes)
        hue = light, red, yellow
    return hue
