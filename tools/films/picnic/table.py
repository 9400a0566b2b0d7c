"""A family's table with Picnic spread on it, and a camera above. A seed decides all about it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import dist

import cv2
import numpy as np

from companion.core.maps import Point
from companion.games.picnic.position import Outing, Rules
from companion.games.picnic.set_up import opening
from companion.games.picnic.strings import as_they_lie
from companion.games.picnic.table import DESTINATIONS, FOODS, PICNIC, Table
from companion.sight.pictures import Pixels
from tools.films import things
from tools.films.boards import DOTS, PrintedBoard, clouds
from tools.films.picnic.art import SIDE, STYLES, TILE_KINDS, invent_set
from tools.films.studio import Studio, aim, any_lamp
from tools.films.things import Face

TUNED_ON, HELD_OUT = range(50), range(7000, 7050)
"""The seeds of families. Only those that are never tuned on have the last four styles of art."""
_TOP = np.array([15, 13])
"""The size of the table, in tile widths. Its edge and the floor may be in the picture."""
_TOPS = {
    "oak": (175, 125, 78),
    "walnut": (95, 62, 42),
    "white": (226, 224, 218),
    "grey": (120, 122, 128),
    "checks": (70, 95, 160),
}


class FilmedPicnic:
    def __init__(self, seed: int) -> None:
        self._chance = chance = np.random.default_rng([seed, 17])
        styles = STYLES if seed in HELD_OUT else STYLES[:4]
        self.style = styles[seed % len(styles)]
        self.set = invent_set(self.style, chance)
        self.top = str(chance.choice(list(_TOPS)))
        self._bare = self._table_top()
        self._art = self._bare.copy()
        self.size = ((640, 480), (800, 600), (1280, 720))[chance.integers(3)]
        self.build = str(chance.choice(things.BUILDS))
        self._stature = chance.uniform(0.42, 0.6)
        self._paints = {
            name: np.clip(np.array(colour) + chance.normal(0, 12, 3), 15, 245)
            for name, colour in things.PLASTIC.items()
        }
        self._string = chance.uniform(2.5, 3.6)
        self._is_string_dyed = chance.random() < 0.4

    def _table_top(self) -> Pixels:
        chance, size = self._chance, (_TOP * DOTS).tolist()
        grain = cv2.resize(clouds((12, 200), 90, chance), size)[..., None]
        strength = 0.25 if self.top in ("oak", "walnut") else 0.04
        top = np.array(_TOPS[self.top]) * (1 + strength * (grain - 0.5))
        if self.top == "checks":
            stripes = (np.indices(size[::-1]) // chance.integers(12, 30) % 2).sum(axis=0)
            top += (225 - top) * stripes[..., None] * 0.3
        return np.asarray(np.clip(top, 0, 255).astype(np.uint8))

    def spread(self, colours: tuple[str, ...] = (), rules: Rules | None = None) -> Outing:
        """Lays out a new game, on another day, and returns it as it truly is."""
        chance = self._chance
        anyone = chance.choice(list(things.PLASTIC), chance.integers(2, 5), replace=False)
        colours = colours or tuple(anyone.tolist())
        self._turns = chance.uniform(0, 2 * np.pi, len(TILE_KINDS))
        self._spots = self._spread_out()
        self.tilt = chance.uniform(3, 35)
        board = PrintedBoard(self._art, self._spots, (), ())
        self._studio = Studio(board, self.size, chance)
        side, wide = chance.uniform(0, 360), chance.uniform(0.9, 1.4)
        self._lens = self._first_lens = aim(board, self.size, self.tilt, side, wide)
        self._lamp = any_lamp(chance)
        self._lying: dict[object, Pixels] = {}
        self._bystander: list[Face] = []
        self._has_a_wheel = chance.random() < 0.4
        spots = tuple((x, y) for x, y in (self._spots - self._spots[PICNIC]).tolist())
        outing = opening(colours, 0, rules or Rules(), Table(spots, TILE_KINDS, self._string, 0))
        # A family judges by eye which tiles are the furthest.
        by_eye = sorted(DESTINATIONS, key=lambda t: dist(spots[t], (0, 0)) + chance.normal(0, 0.15))
        foods = chance.permutation(FOODS * 8).tolist()
        for rank, tile in enumerate(by_eye):
            outing = outing.with_counters(tile, [foods.pop() for _ in range(1 + rank // 8)])
        return outing

    def _spread_out(self) -> Pixels:
        """Puts tiles down at random round the picnic, some of them nearly touching."""
        chance, spots = self._chance, [np.zeros(2)]
        reach, gap = np.array([chance.uniform(3, 4), 3.0]), chance.uniform(0.03, 0.2)
        while len(spots) < len(TILE_KINDS):
            spot, reach = chance.uniform(-1, 1, 2) * reach, reach * 1.0003
            is_apart = (self._gap(len(spots), spot, *other) > gap for other in enumerate(spots))
            if np.linalg.norm(spot / reach) < 1 and all(is_apart):
                spots.append(spot)
        return np.array(spots) + _TOP / 2

    def _gap(self, one: int, at: Pixels, other: int, other_at: Pixels) -> float:
        if dist(at, other_at) > 1.6:
            return 1.0
        ours, theirs = self._corners(one, at), self._corners(other, other_at)
        return float(np.linalg.norm(ours[:, None] - theirs[None], axis=2).min()) * (
            1 if dist(at, other_at) > 0.9 else -1
        )

    def _corners(self, tile: int, at: Pixels) -> Pixels:
        return np.asarray(self.set.outline @ _turning(self._turns[tile]).T + at)

    def _shift(self, tile: int, by: float, turn: float) -> None:
        """Moves a tile a little, unless it would then lie on another."""
        moved, was = self._spots[tile] + self._chance.normal(0, by, 2), self._turns[tile]
        self._turns[tile] += turn
        others = (each for each in enumerate(self._spots) if each[0] != tile)
        if all(self._gap(tile, moved, *other) > 0.03 for other in others):
            self._spots[tile] = moved
        else:
            self._turns[tile] = was

    def turn_over(self, tile: int) -> None:
        self._shift(tile, 0.07, self._chance.uniform(0, 2 * np.pi))

    def jog_a_tile(self, tile: int) -> None:
        self._shift(tile, 0.06, self._chance.normal(0, 0.12))

    def push_half_under_the_next(self, tile: int) -> None:
        nearest = np.linalg.norm(self._spots - self._spots[tile], axis=1).argsort()[1]
        away = self._spots[tile] - self._spots[nearest]
        self._spots[tile] = self._spots[nearest] + away / np.linalg.norm(away) / 2

    def mislay(self, tile: int) -> None:
        """Hides a tile under the last one."""
        self._spots[tile], self._turns[tile] = self._spots[-1], self._turns[-1]

    def let_time_pass(self) -> None:
        """Now and then a tile, a thing on it or the camera is jogged, or the light changes."""
        chance = self._chance
        if chance.random() < 0.3:
            self.jog_a_tile(int(chance.integers(len(TILE_KINDS))))
        if chance.random() < 0.04:
            shift = chance.uniform(-0.25, 0.25, 2)
            self._lens = self._first_lens.jogged(_TOP / 2, chance.uniform(-3, 3), shift)
        if chance.random() < 0.2 and self._lying:
            nudged = list(self._lying)[chance.integers(len(self._lying))]
            self._lying[nudged] += chance.normal(0, (0.04, 0.04, 0.3))
        self._lamp = replace(self._lamp, colour=self._lamp.colour * (0.997, 0.996, 0.995))
        if chance.random() < 0.03:
            self._lamp = any_lamp(chance)
        if chance.random() < 0.08:
            head = _ring(_TOP / 2 + chance.normal(0, 3, 2), 2.5)
            self._bystander = [] if self._bystander else [Face(head, np.zeros(3))]

    def in_picture(self) -> Pixels:
        """Returns where the middle of each tile is in the picture."""
        return self._studio.in_picture(self._lens, self._spots)

    def on_the_photo(self, point: Point) -> Point:
        """Takes a point from tile widths round the picnic to widths of the picture."""
        [at] = self._studio.in_picture(self._lens, self._spots[PICNIC] + np.array([point]))
        return float(at[0]) / self.size[0], float(at[1]) / self.size[0]

    def scene(self, outing: Outing, hand_over: int | None = None) -> Pixels:
        """Draws the game, and perhaps a hand that reaches for a tile."""
        before, self._lying = self._lying, {}
        art, taken = self._art, dict[int, list[Pixels]]()
        art[:] = self._bare
        animals = [(o, a, t) for o, pair in enumerate(outing.pairs) for a, t in enumerate(pair)]
        standing = {key: before[key] for key in animals if key in before}

        def lying(key: object, tile: int, out: float) -> Pixels:
            """Returns where a thing lies, and which way it faces. It moves with its tile."""
            if key not in before:
                tries = self._chance.uniform(-out, out, (3, 2))
                others = taken.get(tile, [np.full(2, 9)])
                there = [at[:2] for (*_, on), at in standing.items() if on == tile != PICNIC]
                if there and key in animals:  # Two animals cannot stand in one another.
                    tries[:] = there[0] * (1 - 0.38 / np.linalg.norm(there[0]))
                off = max(tries, key=lambda at: min(0.3, *(dist(at, each) for each in others)))
                before[key] = np.array([*off, self._chance.uniform(0, np.pi)])
            self._lying[key] = place = before[key]
            taken.setdefault(tile, []).append(place[:2])
            at = self._spots[tile] + _turning(self._turns[tile]) @ place[:2]
            return np.array([*at, place[2] + self._turns[tile]])

        if self._has_a_wheel:
            _wheel(art, self._spots[self._spots[:, 0].argmax()] + (2, 0.3))
        for tile, at in enumerate(self._spots):
            rim = (self._corners(tile, at) + 0.02 * self._lamp.slant) * DOTS
            cv2.polylines(art, [rim.round().astype(np.int32)], True, (70, 60, 50), 1, cv2.LINE_AA)
            side = (self.set.backs if tile in outing.turned else self.set.fronts)[tile]
            cut: Pixels = np.zeros((SIDE, SIDE), np.uint8)
            cv2.fillPoly(cut, [(SIDE / 2 + self.set.outline * DOTS).round().astype(np.int32)], 255)
            _lay(art, np.dstack([side, cut]), at, self._turns[tile])
        for tile, counters in enumerate(outing.counters):
            for nth, food in enumerate(counters):
                place = lying((tile, food, counters[:nth].count(food)), tile, 0.26)
                _lay(art, self.set.counters[food], place[:2], place[2])
        feet = {
            (owner, animal): lying((owner, animal, tile), tile, 0.2 if tile != PICNIC else 0.36)
            for owner, pair in enumerate(outing.pairs)
            for animal, tile in enumerate(pair)
        }
        drawn = [list(self._strings(outing, feet))]
        for (owner, _), place in sorted(feet.items(), key=lambda each: -self._depth(each[1])):
            drawn.append(list(self._animal(place, self._paints[outing.colours[owner]])))
        if hand_over is not None:
            skin = self._chance.choice(things.SKINS)
            drawn.append(list(things.arm(self._spots[hand_over], skin, self._chance)))
        return self._studio.scene(self._lens, self._lamp, drawn, self._bystander)

    def _depth(self, place: Pixels) -> float:
        return dist(place[:2], self._lens.place[:2])

    def _animal(self, place: Pixels, paint: Pixels) -> Iterator[Face]:
        """A rabbit and a fox are alike from above, so both are drawn as one figure."""
        for face in things.rabbit(self.build, np.zeros(2), place[2], paint, 1.1):
            yield Face(face.corners * self._stature + (*place[:2], 0), face.colour)

    def _strings(self, outing: Outing, feet: dict[tuple[int, int], Pixels]) -> Iterator[Face]:
        """Yields each string, which bows out by as much as it is slack."""
        ways = as_they_lie(outing)
        for owner, colour in enumerate(outing.colours):
            start, end = feet[owner, 0][:2], feet[owner, 1][:2]
            along = np.linspace(0, 1, 15)[:, None]
            across = (end - start)[::-1] * (1, -1) / (dist(start, end) + 1e-6)
            bow = min(0.9, 0.35 * max(0, self._string - dist(start, end))) * (-1) ** owner
            bend = (start + end) / 2 + 2 * bow * across
            if len(ways[colour]) > 2:
                bend = 2 * self._spots[ways[colour][1]] - (start + end) / 2 + 0.6 * across
            line = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
            ink = self._paints[colour] if self._is_string_dyed else np.array([235, 228, 205])
            for one, other in pairwise(line):
                half = (other - one)[::-1] * (0.014, -0.014) / (dist(one, other) + 1e-6)
                corners = np.array([one - half, one + half, other + half, other - half])
                yield Face(np.column_stack([corners, np.full(4, 0.04)]), ink)

    def shoot(self, scene: Pixels) -> bytes:
        return self._studio.shoot(scene)

    def picture(self, outing: Outing, hand_over: int | None = None) -> bytes:
        return self.shoot(self.scene(outing, hand_over))


def _turning(angle: float) -> Pixels:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _ring(at: Pixels, radius: float) -> Pixels:
    angles = np.arange(16) * np.pi / 8
    return np.column_stack(
        [at + radius * np.column_stack([np.cos(angles), np.sin(angles)]), 0 * angles]
    )


def _wheel(art: Pixels, at: Pixels) -> None:
    middle = (at * DOTS).astype(int).tolist()
    for nth, ink in enumerate(
        [(150, 205, 100), (160, 190, 225), (55, 120, 65), (230, 200, 95)] * 2
    ):
        cv2.ellipse(art, middle, (DOTS, DOTS), 45 * nth, 0, 45, ink, -1)


def _lay(art: Pixels, sheet: Pixels, at: Pixels, angle: float) -> None:
    """Lays a sheet that has an opacity on the table."""
    left, top = corner = (at * DOTS).astype(int) - SIDE // 2
    turning = _turning(angle)
    move = np.column_stack([turning, at * DOTS - corner - turning @ (SIDE / 2, SIDE / 2)])
    turned = cv2.warpAffine(sheet, move, (SIDE, SIDE))
    under = art[top : top + SIDE, left : left + SIDE]
    np.copyto(under, turned[..., :3], where=turned[..., 3:] > 200)
