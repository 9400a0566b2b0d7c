"""A family's table with a race on it, and a camera above. A seed decides everything about it."""

from dataclasses import replace
from math import dist
from pathlib import Path

import numpy as np

from companion.core.maps import MAP_WIDTH
from companion.core.moves import Document
from companion.games.lotti import documents
from companion.games.lotti.position import START, Race, Rules
from companion.sight.pictures import Pixels
from tools.films import things
from tools.films.boards import STYLES, invent_board
from tools.films.studio import Studio, aim, any_lamp
from tools.films.things import Face

TUNED_ON = (*range(16), *range(1000, 1016))
HELD_OUT = range(2000, 2024)
"""The seeds of the tables that are never tuned on. Only they have the last two styles of art."""
_PHOTO_SIZE = 1080, 800
_WOODS = ((190, 140, 85), (150, 100, 60), (215, 185, 130))


class FilmedTable:
    def __init__(self, seed: int) -> None:
        self._chance = chance = np.random.default_rng(seed)
        styles = STYLES[: 4 + 2 * (seed // 1000)]  # Each thousand seeds add two styles.
        self.style = styles[seed % len(styles)]
        self._board = invent_board(self.style, chance)
        self.photo, self.layout = self._photograph()
        self.size = ((640, 480), (800, 600), (1280, 720))[chance.integers(3)]
        self._studio = Studio(self._board, self.size, chance)
        self.tilt = chance.uniform(5, 35)
        side, wide = chance.uniform(0, 360), chance.uniform(0.9, 1.4)
        self._lens = self._first_lens = aim(self._board, self.size, self.tilt, side, wide)
        self._lamp = any_lamp(chance)
        self.build, self._tall = str(chance.choice(things.BUILDS)), chance.uniform(0.9, 1.4)
        self._paints = {
            name: np.clip(np.array(colour) + chance.normal(0, 12, 3), 15, 245)
            for name, colour in things.PLASTIC.items()
        }
        self._plank, self._bridge = chance.choice(_WOODS, 2) * chance.uniform(0.9, 1.1)
        self._lying: dict[tuple[str, int, int], Pixels] = {}
        self._bystander: list[Face] = []

    def _photograph(self) -> tuple[bytes, Document]:
        """Returns the bare board on another day and table, and its spaces as a thumb marks them."""
        board, chance = self._board, self._chance
        studio = Studio(board, _PHOTO_SIZE, chance)
        lens = aim(board, _PHOTO_SIZE, chance.uniform(0, 14), chance.normal(0, 4), 1.1)
        tapped = board.spaces + chance.normal(0, 0.04, board.spaces.shape)
        spots = studio.in_picture(lens, tapped) / _PHOTO_SIZE * (MAP_WIDTH, 1)
        return studio.shoot(studio.scene(lens, any_lamp(chance), [])), {
            "finish": len(spots) - 1,
            "holes": list(board.holes),
            "bridges": [list(site) for site in board.bridges],
            "spots": spots.round(3).tolist(),
        }

    def save_board(self, folder: Path) -> Path:
        """Writes the board's file and its photo, and returns the path of the file."""
        (folder / "board.jpg").write_bytes(self.photo)
        lines = [f"{key} = {value}\n" for key, value in self.layout.items()]
        (folder / "board.toml").write_text("".join(lines) + 'photo = "board.jpg"\n')
        return folder / "board.toml"

    def opening(self, colours: tuple[str, ...] = ()) -> Race:
        chance = self._chance
        anyone = chance.choice(list(things.PLASTIC), chance.integers(2, 5), replace=False)
        colours = colours or tuple(anyone.tolist())
        planks = tuple(sorted(chance.choice(self._board.holes, 2, replace=False).tolist()))
        board, rabbits = documents.read_board(self.layout), ((START, START),) * len(colours)
        return Race(colours, 0, board, Rules(), rabbits, planks, int(chance.integers(2)))

    def let_time_pass(self) -> None:
        """Now and then the board is jogged, a piece nudged, or the light changed or blocked."""
        chance, middle = self._chance, self._board.size / 2
        if chance.random() < 0.12:
            shift = chance.uniform(-0.35, 0.35, 2)
            self._lens = self._first_lens.jogged(middle, chance.uniform(-5, 5), shift)
        if chance.random() < 0.15 and self._lying:
            del self._lying[list(self._lying)[chance.integers(len(self._lying))]]
        self._lamp = replace(self._lamp, colour=self._lamp.colour * (0.994, 0.992, 0.99))
        if chance.random() < 0.04:
            self._lamp = any_lamp(chance)
        if chance.random() < 0.1:
            head = things.rabbit("meeple", middle + chance.normal(0, 3, 2), 0, np.zeros(3), 0)
            foot = next(head).corners
            shadow = Face((foot - foot.mean(axis=0)) * 10 + foot.mean(axis=0), np.zeros(3))
            self._bystander = [] if self._bystander else [shadow]

    def scene(self, race: Race, hand_over: int | None = None) -> Pixels:
        """Draws the race, and perhaps a hand that reaches for a space."""
        spaces, before, self._lying = self._board.spaces, self._lying, {}

        def lying(thing: str, space: int, which: int = 0) -> Pixels:
            """Returns how far off its space a thing was put down, and which way it faces."""
            sloppily = [*self._chance.normal(0, 0.07, 2), self._chance.uniform(0, np.pi)]
            key = thing, space, which
            return self._lying.setdefault(key, before.get(key, np.array(sloppily)))

        drawn = []
        for hole in race.planks:
            *off, heading = lying("plank", hole)
            at, half = spaces[hole] + off, 0.48 * np.array([np.cos(heading), np.sin(heading)])
            drawn.append(list(things.slats(at - half, at + half, 0.7, 0, self._plank)))
        near, far = spaces[list(race.bridge_ends)] + lying("bridge", race.bridge)[:2]
        inset = 0.35 * (far - near) / dist(near, far)
        drawn.append(list(things.slats(near + inset, far - inset, 0.6, 0.25, self._bridge)))
        standing = []
        for owner, (colour, pair) in enumerate(zip(race.colours, race.rabbits, strict=True)):
            for which, space in enumerate(pair):
                *off, heading = lying(colour, space, which if space == START else 0)
                at = spaces[space] + off
                if space == START:
                    angle = (2 * owner + which) * np.pi / 4
                    at += 0.75 * np.array([np.cos(angle), np.sin(angle)])
                piece = things.rabbit(self.build, at, heading, self._paints[colour], self._tall)
                standing.append((-dist(at, self._lens.place[:2]), list(piece)))
        drawn += [piece for _, piece in sorted(standing, key=lambda each: each[0])]
        if hand_over is not None:
            skin = self._chance.choice(things.SKINS)
            drawn.append(list(things.arm(spaces[hand_over], skin, self._chance)))
        return self._studio.scene(self._lens, self._lamp, drawn, self._bystander)

    def shoot(self, scene: Pixels) -> bytes:
        return self._studio.shoot(scene)

    def picture(self, race: Race, hand_over: int | None = None) -> bytes:
        return self.shoot(self.scene(race, hand_over))
