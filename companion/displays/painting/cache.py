"""Keeps what is slow to draw, within a budget of memory."""

from collections.abc import Callable, Hashable

import pygame


class SurfaceCache:
    """Drops the surfaces that were used longest ago, once it holds more than so many pixels."""

    def __init__(self, pixels: int) -> None:
        self._room = pixels
        self._kept: dict[Hashable, pygame.Surface] = {}

    def get(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        surface = self._kept.pop(key, None)
        if surface is None:
            surface = draw()
            self._room -= surface.width * surface.height
            while self._room < 0 and self._kept:
                oldest = self._kept.pop(next(iter(self._kept)))
                self._room += oldest.width * oldest.height
        self._kept[key] = surface
        return surface
