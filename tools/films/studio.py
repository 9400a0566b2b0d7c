"""Photographs a board with things on it: a camera, a lamp, and what both do wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.sight.pictures import Pixels, as_jpeg
from tools.films.boards import DOTS, PrintedBoard, clouds
from tools.films.things import Face

_SUBPIXELS = 4
"""OpenCV draws with this many bits after the point."""


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int]
    matrix: Pixels
    """Takes a point in the board's space to the picture."""
    place: Pixels

    def project(self, points: Pixels) -> Pixels:
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def faces(self, point: Pixels) -> bool:
        """Whether a point is well in front of the camera. An arm may pass behind it."""
        return bool(self.matrix[2] @ [*point, 1] > 3)

    def jogged(self, middle: Pixels, turn: float, shift: Pixels) -> "Lens":
        """Returns the view after the board has been pushed and turned."""
        move = np.eye(4)
        move[:2, [0, 1, 3]] = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
        move[:2, 3] += shift
        return Lens(self.size, self.matrix @ move, (np.linalg.inv(move) @ [*self.place, 1])[:3])


def aim(board: PrintedBoard, size: tuple[int, int], tilt: float, side: float, wide: float) -> Lens:
    """Stands a camera so many degrees from overhead, as close as shows the whole track.

    `side` is where it stands, in degrees, and `wide` is the picture's width in focal lengths.
    """
    tilt, side = np.radians(tilt), np.radians(side)
    out = np.array([np.sin(tilt) * np.sin(side), np.sin(tilt) * np.cos(side), np.cos(tilt)])
    right = np.array([np.cos(side), -np.sin(side), 0])
    rotation = np.array([right, np.cross(right, out), -out])
    focal = size[0] / wide
    inner = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    track = np.column_stack([board.spaces, np.zeros(len(board.spaces))])
    for distance in np.arange(8, 60, 0.5):
        place = np.array([*board.size / 2, 0]) + distance * out
        lens = Lens(size, inner @ np.column_stack([rotation, -rotation @ place]), place)
        if np.abs(lens.project(track) / size - 0.5).max() < 0.39:
            break
    return lens


@dataclass(frozen=True)
class Lamp:
    colour: Pixels
    slant: Pixels
    """How far a shadow falls for a height of 1."""
    depth: float
    """How much of the light a shadow takes away."""
    softness: int
    falloff: Pixels
    """The brightness across the picture, as a small grid."""
    glare: Pixels
    """What a glossy board reflects, on the same grid."""


def any_lamp(chance: Generator) -> Lamp:
    warmth = chance.uniform(-0.12, 0.28)
    colour = np.array([1 + warmth / 2, 1, 1 - warmth]) * chance.uniform(0.6, 1.05)
    falloff = 1 - chance.uniform(0.1, 0.45) * cv2.resize(clouds((3, 3), 3, chance), (40, 30))
    ys, xs = np.mgrid[:30, :40]
    spot = np.exp(-((xs - chance.uniform(8, 32)) ** 2 + (ys - chance.uniform(6, 24)) ** 2) / 30)
    glare = spot * (chance.uniform(15, 50) if chance.random() < 0.3 else 0)
    softness = int(chance.choice([3, 5, 11]))
    return Lamp(
        colour, chance.normal(0, 0.45, 2), chance.uniform(0.2, 0.5), softness, falloff, glare
    )


class Studio:
    """One camera over one table, with its own contrast, blur, noise and bent lines."""

    def __init__(self, board: PrintedBoard, size: tuple[int, int], chance: Generator) -> None:
        self._board, self._chance = board, chance
        self._table = _table(size, chance)
        vividness = chance.uniform(0.75, 1.15)
        self._saturation = vividness * np.eye(3) + (1 - vividness) / 3
        gamma = chance.uniform(0.85, 1.2)
        self._curve = (255 * (np.arange(256) / 255) ** gamma).astype(np.uint8)
        self._blur = chance.uniform(0.5, 1.1)
        shape = (size[1] + 32, size[0], 3)
        self._noise = chance.normal(0, chance.uniform(1.5, 5), shape).astype(np.int16)
        self._barrel = chance.uniform(0, 0.05)
        self._half = np.array(size) / 2
        grid = np.dstack(np.meshgrid(np.arange(size[0]), np.arange(size[1])))
        bent = self._straightened(grid).astype(np.float32)
        self._bend = cv2.convertMaps(bent[..., 0], bent[..., 1], cv2.CV_16SC2)

    def _straightened(self, points: Pixels) -> Pixels:
        out = (points - self._half) / self._half[0]
        stretch = 1 + self._barrel * (out**2).sum(axis=-1, keepdims=True)
        return np.asarray(self._half + out * stretch * self._half[0])

    def in_picture(self, lens: Lens, spaces: Pixels) -> Pixels:
        straight = lens.project(np.column_stack([spaces, np.zeros(len(spaces))]))
        return np.asarray(2 * straight - self._straightened(straight))

    def scene(
        self, lens: Lens, lamp: Lamp, things: Sequence[list[Face]], unseen: Sequence[Face] = ()
    ) -> Pixels:
        """Draws the things in their order. What is `unseen` only casts its shadow."""
        picture = self._table.copy()
        flat = lens.matrix[:, [0, 1, 3]] @ np.diag([1 / DOTS, 1 / DOTS, 1])
        cv2.warpPerspective(self._board.art, flat, lens.size, picture, 1, cv2.BORDER_TRANSPARENT)
        faces = [face for thing in things for face in thing if lens.faces(face.corners[0])]
        picture = cv2.multiply(picture, _shadows(lens, lamp, [*faces, *unseen]), scale=1 / 255)
        for face in faces:
            outline = (lens.project(face.corners) * 2**_SUBPIXELS).astype(np.int32)
            cv2.fillConvexPoly(picture, outline, face.colour.tolist(), cv2.LINE_8, _SUBPIXELS)
        light = np.clip(lamp.falloff[..., None] * lamp.colour * 200, 0, 255).astype(np.uint8)
        picture = cv2.multiply(picture, cv2.resize(light, lens.size), scale=1 / 200)
        if lamp.glare.any():
            glare = (lamp.glare[..., None] * lamp.colour).astype(np.uint8)
            picture = cv2.add(picture, cv2.resize(glare, lens.size))
        picture = cv2.remap(picture, *self._bend, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        picture = cv2.GaussianBlur(picture, (5, 5), self._blur)
        return cv2.LUT(cv2.transform(picture, self._saturation), self._curve)

    def shoot(self, scene: Pixels) -> bytes:
        """Returns a JPEG of a scene. No two have the same noise."""
        top = self._chance.integers(32)
        return as_jpeg(cv2.add(scene, self._noise[top : top + len(scene)], dtype=cv2.CV_8U))


def _table(size: tuple[int, int], chance: Generator) -> Pixels:
    """Returns wood, a plain top or a checked cloth."""
    colour = chance.choice([(170, 120, 75), (90, 60, 40), (225, 222, 215), (190, 70, 70)])
    grain = cv2.resize(clouds((8, 120), 60, chance), size)
    if chance.random() < 0.25:
        grain = cv2.resize((np.indices((18, 24)).sum(axis=0) % 2) * 1.5, size, interpolation=0)
    return np.asarray(np.clip(colour * (0.8 + 0.25 * grain[..., None]), 0, 255).astype(np.uint8))


def _shadows(lens: Lens, lamp: Lamp, faces: Sequence[Face]) -> Pixels:
    """Returns how much light reaches each pixel, of 255. The sky's blue gets into a shadow."""
    lit: Pixels = np.full((lens.size[1] // 2, lens.size[0] // 2, 3), 255, np.uint8)
    dimmed = (255 * (1 - lamp.depth * np.array([1.05, 1, 0.88]))).tolist()
    onto_the_board = np.array([[1, 0, 0], [0, 1, 0], [*lamp.slant, 0]])
    for face in faces:
        outline = lens.project(face.corners @ onto_the_board) / 2 * 2**_SUBPIXELS
        cv2.fillConvexPoly(lit, outline.astype(np.int32), dimmed, cv2.LINE_8, _SUBPIXELS)
    return cv2.resize(cv2.blur(lit, (lamp.softness, lamp.softness)), lens.size)
