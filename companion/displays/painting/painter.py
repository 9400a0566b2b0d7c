"""Turns scenes into frames, and says which part of each frame has changed."""

from typing import Protocol

import pygame
from msgspec.structs import replace

from companion.core.maps import Map, Point
from companion.displays.painting.colour_layout import ColourLayout
from companion.displays.painting.drawing_kit import DrawingKit, Look, Overlay
from companion.protocol.aims import Aim
from companion.protocol.device_events import Turn
from companion.protocol.scene import Dial, Scene
from companion.protocol.view import Offer

DIM = (150, 150, 150)
KEPT_BACKDROPS = 2
"""The one on the screen, and the one that a press would bring."""


def _without_moving_parts(scene: Scene) -> Scene:
    body = scene.body
    if isinstance(body, Dial):
        body = replace(body, angles=())
    elif isinstance(body, Map):
        body = replace(body, pieces=())
    return replace(scene, body=body, timer=None, dim=False)


def _difference(before: list[Overlay], after: list[Overlay]) -> pygame.Rect:
    """Around every moving part that has come or gone."""
    rects = [part[1] for part in (*before, *after) if (part in before) != (part in after)]
    return rects[0].unionall(rects) if rects else pygame.Rect(0, 0, 0, 0)


class Layout(Protocol):
    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect: ...

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]: ...


def _layout(kit: DrawingKit, mono: bool) -> Layout:
    if mono:
        from companion.displays.painting.mono_layout import MonoLayout

        return MonoLayout(kit)
    if kit.look.one_at_a_time:
        from companion.displays.painting.one_object_layout import OneObjectLayout

        return OneObjectLayout(kit)
    return ColourLayout(kit)


class Painter:
    def __init__(
        self, size: tuple[int, int], look: Look, mono: bool, shorter_side: int = 240
    ) -> None:
        self.look, self._mono = look, mono
        self.frame = pygame.Surface(size, 0, 32)
        self._layout = _layout(DrawingKit(size, look, shorter_side), mono)
        self._backdrops: list[tuple[Scene, pygame.Surface, pygame.Rect]] = []
        self._scene: Scene | None = None
        self._shown: pygame.Surface | None = None
        self._overlays: list[Overlay] = []
        self._prepared: Scene | None = None
        self._prepared_overlays: list[Overlay] = []

    def prepare(self, scene: Scene) -> None:
        if scene != self._prepared:
            self._prepared = scene
            self._prepared_overlays = self._layout.overlays(scene, self._backdrop(scene)[1])

    def paint(self, scene: Scene) -> pygame.Rect | None:
        if scene == self._scene:
            return None
        backdrop, room = self._backdrop(scene)
        is_prepared, changed = scene == self._prepared, self.frame.get_rect()
        overlays = self._prepared_overlays if is_prepared else self._layout.overlays(scene, room)
        if backdrop is self._shown and self._scene and not (scene.dim or self._scene.dim):
            changed = _difference(self._overlays, overlays).clip(changed)
        self._scene, self._shown, self._overlays = scene, backdrop, overlays
        self.frame.set_clip(changed)
        self.frame.blit(backdrop, changed, changed)
        self.frame.blits(overlays, doreturn=False)
        if scene.dim and not self._mono:
            self.frame.fill(DIM, special_flags=pygame.BLEND_RGB_MULT)
        return changed or None

    def aim_at(self, at: Point, offer: Offer, bare: bool) -> Aim | Turn | None:
        if not (self._scene and isinstance(self._layout, ColourLayout)):
            return None
        return self._layout.aim_at(self._scene, offer, at, bare)

    def _backdrop(self, scene: Scene) -> tuple[pygame.Surface, pygame.Rect]:
        still = _without_moving_parts(scene)
        for kept, surface, room in self._backdrops:
            if kept == still:
                return surface, room
        surface = pygame.Surface(self.frame.size, 0, 32)
        room = self._layout.backdrop(still, surface)
        spared = self._prepared and _without_moving_parts(self._prepared)
        self._backdrops.sort(key=lambda entry: entry[0] != spared)
        self._backdrops[KEPT_BACKDROPS - 1 :] = [(still, surface, room)]
        return surface, room
