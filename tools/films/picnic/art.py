"""Invents Picnic sets: the tiles' outline, both of their sides, and the counters.

Lengths are in tile widths. A tile of any outline has the area of a disc that is 1 across.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.picnic.table import FOODS, KINDS
from companion.sight.pictures import Pixels
from tools.films.boards import DOTS, clouds

STYLES = ("confetti", "storybook", "hexagons", "pebbles", "painted", "poster", "crayon", "hills")
"""The last two are never tuned on."""
SIDE = 3 * DOTS // 2
"""How many pixels across the sheet is on which one tile or counter is drawn."""
_OUTLINES = {
    "confetti": "round",
    "storybook": "square",
    "hexagons": "hexagon",
    "pebbles": "pebble",
    "painted": "octagon",
    "poster": "flower",
    "crayon": "oval",
    "hills": "round",
}
_BACKS = {
    "confetti": "card",
    "storybook": "faded",
    "hexagons": "emblem",
    "pebbles": "card",
    "painted": "faded",
    "poster": "emblem",
    "crayon": "card",
    "hills": "faded",
}
_INKS = {
    "garden": ((150, 205, 100), (240, 150, 190), (250, 240, 235), (225, 70, 80)),
    "mountain": ((160, 190, 225), (125, 125, 140), (240, 243, 248), (95, 105, 130)),
    "forest": ((55, 120, 65), (30, 80, 50), (110, 75, 45), (95, 160, 75)),
    "countryside": ((230, 200, 95), (195, 155, 65), (140, 180, 80), (190, 80, 60)),
    "picnic": ((215, 70, 65), (245, 240, 230), (225, 140, 130), (170, 120, 60)),
}
_SKY, _CARD, _GOLD, _LEAF = (165, 210, 240), (232, 224, 205), (240, 190, 45), (60, 140, 60)
_FOOD = {"apple": (210, 45, 45), "carrot": (240, 135, 35), "watermelon": (235, 85, 100)}
_MIDDLE = np.array([SIDE / 2, SIDE / 2])


@dataclass(frozen=True)
class PicnicSet:
    outline: Pixels
    """The corners of a tile, round its middle."""
    fronts: list[Pixels]
    """The picnic, and then four tiles of each kind."""
    backs: list[Pixels]
    pineapples: frozenset[int]
    counters: dict[str, Pixels]
    """Each food's picture, with its opacity."""


TILE_KINDS = ("picnic", *(kind for kind in KINDS for _ in range(4)))


def invent_set(style: str, chance: Generator) -> PicnicSet:
    outline = _outline(_OUTLINES[style], chance)
    inks = {k: np.clip(v + chance.normal(0, 9, (4, 3)), 10, 250) for k, v in _INKS.items()}
    # Some sets print one picture four times, and some draw each tile anew.
    is_repeated = chance.random() < 0.5
    seeds = {kind: chance.integers(2**31) for kind in inks}
    fronts = [
        _front(style, inks[kind], np.random.default_rng(seeds[kind] + (0 if is_repeated else tile)))
        for tile, kind in enumerate(TILE_KINDS)
    ]
    pineapples = frozenset((1 + chance.choice(16, 4, replace=False)).tolist())
    card = chance.choice([_CARD, (120, 170, 205), (150, 190, 130)])
    backs = [
        _back(_BACKS[style], front, card, inks[kind][0], tile in pineapples)
        for tile, (kind, front) in enumerate(zip(TILE_KINDS, fronts, strict=True))
    ]
    if style in ("storybook", "pebbles", "poster", "hills"):
        for side in (*fronts, *backs):
            cv2.polylines(side, [_dots(outline)], True, (245, 242, 232), 6)
    size, is_printed = chance.uniform(0.85, 1.2), chance.random() < 0.6
    counters = {food: _counter(food, size, is_printed) for food in FOODS}
    return PicnicSet(outline, fronts, backs, pineapples, counters)


def _outline(shape: str, chance: Generator) -> Pixels:
    angles = np.arange(48) * np.pi / 24
    if shape in ("hexagon", "octagon"):
        step = np.pi / (3 if shape == "hexagon" else 4)
        radii = 1 / np.cos(angles % step - step / 2)
    elif shape == "square":
        radii = (np.cos(angles) ** 8 + np.sin(angles) ** 8) ** (-1 / 8)
    elif shape == "oval":
        radii = 1 / np.hypot(np.cos(angles), 1.15 * np.sin(angles))
    elif shape == "pebble":
        radii = 1 + sum(0.05 * np.cos(n * angles + chance.uniform(0, 6)) for n in (2, 3, 5))
    else:
        radii = 1 + (0.07 if shape == "flower" else 0) * np.cos(6 * angles)
    corners = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]).astype(np.float32)
    return np.asarray(corners * np.sqrt(np.pi / 4 / cv2.contourArea(corners)))


def _dots(points: Pixels) -> Pixels:
    return np.asarray((_MIDDLE + points * DOTS).round().astype(np.int32))


def _blot(sheet: Pixels, at: Pixels, radius: float, corners: int, ink: Pixels) -> None:
    angles = 2 * np.pi * np.arange(corners) / corners - np.pi / 2
    ring = at + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    cv2.fillPoly(sheet, [_dots(ring)], np.asarray(ink).tolist(), cv2.LINE_AA)


def _front(style: str, inks: Pixels, chance: Generator) -> Pixels:
    sheet: Pixels = np.full((SIDE, SIDE, 3), inks[0], np.uint8)
    blots, radii = 45, (0.025, 0.07)
    if style == "storybook":  # Every kind has the same sky.
        sheet[: int(SIDE * chance.uniform(0.36, 0.44))] = _SKY
        blots, radii = 9, (0.07, 0.16)
    elif style == "hexagons":
        blots, radii = 18, (0.05, 0.11)
    elif style == "pebbles":
        sheet = (0.75 * sheet + 60).astype(np.uint8)
        blots = 20
    elif style == "painted":
        for ink in inks[1:]:
            wash = np.clip(2.5 * clouds((SIDE, SIDE), 9, chance) - 1.4, 0, 1)[..., None]
            sheet = (sheet * (1 - wash) + ink * wash).astype(np.uint8)
        blots = 10
    elif style == "poster":
        sheet[(np.arange(SIDE) + chance.integers(20)) % 20 < 6] = inks[1]
        blots, radii = 4, (0.1, 0.17)
    elif style == "crayon":
        for stroke in range(30):
            start = chance.uniform(-0.55, 0.55, 2)
            ends = _dots(np.array([start, start + chance.normal(0, 0.15, 2)]))
            cv2.polylines(sheet, [ends], False, inks[1 + stroke % 3].tolist(), 2, cv2.LINE_AA)
        blots = 6
    elif style == "hills":
        for ink, top in zip((inks[1], inks[0], inks[2]), (-0.2, 0.05, 0.3), strict=True):
            _blot(sheet, np.array([chance.uniform(-0.4, 0.4), top + 0.8]), 0.8, 40, ink)
        blots = 12
    for blot in range(blots):
        at, corners = chance.uniform(-0.5, 0.5, 2), int(chance.choice([3, 4, 12]))
        _blot(sheet, at, chance.uniform(*radii), corners, inks[1 + blot % 4 % 3])
    return sheet


def _back(kind: str, front: Pixels, card: Pixels, ink: Pixels, has_a_pineapple: bool) -> Pixels:
    sheet: Pixels = np.full((SIDE, SIDE, 3), card, np.uint8)
    if kind == "faded":
        sheet = (0.45 * front[:, ::-1] + 0.55 * np.array(_CARD)).astype(np.uint8)
    elif kind == "emblem":
        cv2.circle(sheet, _dots(np.zeros(2)).tolist(), int(0.4 * DOTS), ink.tolist(), 5)
    if has_a_pineapple:
        _blot(sheet, np.array([0, -0.2]), 0.19, 3, np.array(_LEAF))
        body = _dots(np.array([0, 0.08])).tolist(), (0.38 * DOTS, 0.5 * DOTS), 0
        cv2.ellipse(sheet, body, _GOLD, -1, cv2.LINE_AA)
        for at in ((-0.07, 0), (0.07, 0), (0, 0.1), (-0.07, 0.2), (0.07, 0.2)):
            _blot(sheet, np.array(at), 0.025, 4, np.array([160, 105, 30]))
    return sheet


def _counter(food: str, size: float, is_printed: bool) -> Pixels:
    sheet: Pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
    axes = (
        size
        * DOTS
        * np.array({"apple": (0.3, 0.28), "carrot": (0.44, 0.17)}.get(food, (0.4, 0.24)))
    )
    shape = _MIDDLE.tolist(), axes.tolist(), 0
    cv2.ellipse(sheet, shape, (*_FOOD[food], 255), -1)
    if is_printed and food == "watermelon":
        middle, half = _MIDDLE.astype(int).tolist(), (axes / 2).astype(int).tolist()
        cv2.ellipse(sheet, middle, half, 0, 0, 180, (*_LEAF, 255), 3)
    elif is_printed:
        _blot(sheet, np.array([axes[0] / DOTS / 2, 0]), 0.06 * size, 5, np.array([*_LEAF, 255]))
    return sheet
