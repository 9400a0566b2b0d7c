"""Invents race boards: a track, and the art that is printed round it.

Lengths are in pitches, the distance from one space to the next.
"""

from dataclasses import dataclass
from itertools import combinations
from math import dist

import cv2
import numpy as np
from numpy.random import Generator

from companion.sight.pictures import Pixels

DOTS = 64
"""How many pixels of the art make a pitch."""
STYLES = ("farm", "sand", "sweets", "snow", "night", "sparse", "autumn", "pond")
_GROUNDS = {
    "farm": ((96, 160, 70), (170, 190, 80)),
    "sand": ((222, 190, 130), (190, 140, 90)),
    "sweets": ((240, 180, 200), (150, 200, 235)),
    "snow": ((225, 232, 240), (160, 190, 215)),
    "night": ((40, 60, 110), (50, 110, 100)),
    "sparse": ((140, 195, 110), (150, 200, 120)),
    "autumn": ((185, 110, 50), (120, 125, 55)),
    "pond": ((70, 150, 175), (110, 185, 160)),
}
_SPACES = {
    "farm": ((150, 110, 70), (200, 170, 120)),
    "sand": ((240, 235, 220), (120, 170, 190)),
    "sweets": ((235, 90, 80), (245, 215, 80), (100, 185, 110), (90, 140, 225)),
    "snow": ((120, 125, 135), (175, 160, 140)),
    "night": ((230, 220, 160), (200, 200, 210)),
    "sparse": ((238, 232, 205), (225, 215, 180)),
    "autumn": ((225, 170, 70), (185, 85, 60), (205, 185, 150)),
    "pond": ((85, 160, 85), (235, 185, 205), (232, 232, 228)),
}


@dataclass(frozen=True)
class PrintedBoard:
    art: Pixels
    spaces: Pixels
    """The middle of the start and of each space."""
    holes: tuple[int, ...]
    bridges: tuple[tuple[int, int], ...]

    @property
    def size(self) -> Pixels:
        return np.array(self.art.shape[1::-1]) / DOTS


def invent_board(style: str, chance: Generator) -> PrintedBoard:
    spaces = _track(chance)
    spaces += 1.4 - spaces.min(axis=0)
    inner = range(2, len(spaces) - 1)
    holes = tuple(sorted(chance.choice(inner[::2], 5, replace=False).tolist()))
    solid = [space for space in inner if space not in holes]
    sites = [
        (near, far)
        for near, far in combinations(solid, 2)
        if far - near > 3 and dist(spaces[near], spaces[far]) < 2.4
    ]
    first = sites[chance.integers(len(sites))] if sites else (0, 0)
    middle = spaces[list(first)].mean(axis=0)
    others = [site for site in sites if dist(spaces[list(site)].mean(axis=0), middle) > 2]
    if not others:
        return invent_board(style, chance)
    bridges = tuple(sorted([first, others[chance.integers(len(others))]]))
    art = _scenery(style, ((spaces.max(axis=0) + 1.4) * DOTS).astype(int), chance)
    _print_track(art, style, spaces, holes, chance)
    return PrintedBoard(cv2.GaussianBlur(art, (3, 3), 0), spaces, holes, bridges)


def _track(chance: Generator) -> Pixels:
    """Returns a spiral or a meander of 22 to 30 spaces, after a start that stands apart."""
    along = np.linspace(0, 1, 2000)
    gap = chance.uniform(1.75, 2.1)
    if chance.random() < 0.5:
        angle = along * 4 * np.pi
        radius = 3.9 - gap * angle / (2 * np.pi) * 0.95
        curve = np.column_stack([1.15 * radius * np.cos(angle), radius * np.sin(angle)])
    else:
        phase = along * 4 * np.pi
        rise = gap * (phase + 0.5 * np.sin(2 * phase)) / np.pi
        curve = np.column_stack([chance.uniform(2.8, 3.6) * np.cos(phase), rise])
    length = np.concatenate([[0], np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum()])
    steps = np.concatenate([[0, 1.7], chance.uniform(1.0, 1.12, chance.integers(21, 30))]).cumsum()
    steps = steps[steps < length[-1] - 1]
    spaces = np.column_stack([np.interp(steps, length, axis) for axis in curve.T])
    return np.asarray(spaces + chance.normal(0, 0.03, spaces.shape))


def clouds(size: tuple[int, int], lumps: int, chance: Generator) -> Pixels:
    """Returns smooth noise from about 0 to 1."""
    coarse = chance.random((lumps, lumps)).astype(np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _scenery(style: str, size: Pixels, chance: Generator) -> Pixels:
    width, height = size.tolist()
    one, other = np.array(_GROUNDS[style], np.float32)
    mix = clouds((width, height), 6, chance)[..., None]
    grain = 0.94 + 0.12 * clouds((width, height), 90, chance)[..., None]
    art = np.clip((one * mix + other * (1 - mix)) * grain, 0, 255).astype(np.uint8)
    for _ in range(25 if style == "sparse" else chance.integers(70, 200)):
        middle, radius = chance.random(2) * size, chance.uniform(0.08, 0.4) * DOTS
        angles = np.sort(chance.uniform(0, 2 * np.pi, chance.integers(3, 10)))
        rays = radius * chance.uniform(0.5, 1.2, (len(angles), 1))
        shape = (middle + rays * np.column_stack([np.cos(angles), np.sin(angles)])).astype(np.int32)
        colour = 0.6 * chance.uniform(20, 255, 3) + 0.4 * one
        cv2.fillPoly(art, [shape], colour.tolist(), cv2.LINE_AA)
        cv2.polylines(art, [shape], True, (colour * 0.5).tolist(), 2, cv2.LINE_AA)
    return art


def _print_track(
    art: Pixels, style: str, spaces: Pixels, holes: tuple[int, ...], chance: Generator
) -> None:
    corners = chance.choice([4, 6, 24])
    pit = chance.choice([(25, 20, 18), (70, 48, 30), (60, 62, 66)])
    for space, middle in enumerate(spaces):
        angles = chance.uniform(0, 1) + np.arange(corners) * 2 * np.pi / corners
        radius = 0.9 if space == 0 else 0.5 if corners == 4 else 0.43
        outline = middle + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        colour = chance.choice(_SPACES[style]) * chance.uniform(0.9, 1.05)
        shape = (outline * DOTS).astype(np.int32)
        cv2.fillPoly(art, [shape], colour.tolist(), cv2.LINE_AA)
        cv2.polylines(art, [shape], True, (colour * 0.45).tolist(), 2, cv2.LINE_AA)
        for speck in (middle + chance.uniform(-0.25, 0.25, (3, 2))) * DOTS:
            cv2.circle(art, speck.astype(int).tolist(), 2, (colour * 0.7).tolist(), -1)
        at = (middle * DOTS).astype(int).tolist()
        if space in holes:
            cv2.circle(art, at, int(0.38 * DOTS), pit.tolist(), -1, cv2.LINE_AA)
        if space == len(spaces) - 1:
            cv2.ellipse(art, at, (DOTS // 3, DOTS // 7), 40, 0, 360, (240, 130, 30), -1)
