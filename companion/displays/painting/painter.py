"""Turns scenes into frames, and says which part of each frame has changed."""

from typing import NamedTuple, Protocol

import pygame
from msgspec.structs import replace

from companion.core.maps import Map, Point
from companion.displays.painting.colour_composer import ColourComposer
from companion.displays.painting.drawing_kit import SMALL_SIDE, DrawingKit, Look, Overlay
from companion.protocol.aims import Aim
from companion.protocol.device_events import Turn
from companion.protocol.scene import Dial, Scene
from companion.protocol.view import Offer

_DIM = (150, 150, 150)
KEPT_BACKDROPS = 2
"""Two are kept: the one on the screen, and the one that a press would bring."""


def dim(surface: pygame.Surface) -> None:
    """Darkens what has been painted, while the box is idle. It can still be read."""
    surface.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)


def _without_moving_parts(scene: Scene) -> Scene:
    body = scene.body
    if isinstance(body, Dial):
        body = replace(body, angles=())
    elif isinstance(body, Map):
        body = replace(body, pieces=(), signs=())
    return replace(scene, body=body, timer=None, dim=False)


def _difference(before: list[Overlay], after: list[Overlay]) -> pygame.Rect:
    """Returns the rectangle around every moving part that has come or gone."""
    rects = [part[1] for part in (*before, *after) if (part in before) != (part in after)]
    return rects[0].unionall(rects) if rects else pygame.Rect(0, 0, 0, 0)


class Composer(Protocol):
    """Decides where the parts of a scene go on one kind of screen, and paints them."""

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        """Paints all that stands still, and returns the room of the scene's body."""

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]:
        """Draws the parts that move, given the room that `backdrop` returned."""


class _Backdrop(NamedTuple):
    scene: Scene
    surface: pygame.Surface
    room: pygame.Rect


def _composer(kit: DrawingKit, mono: bool) -> Composer:
    """Imports the rarer composers only for the screens that use them."""
    if mono:
        from companion.displays.painting.mono_composer import MonoComposer

        return MonoComposer(kit)
    if kit.look.one_at_a_time:
        from companion.displays.painting.one_object_composer import OneObjectComposer

        return OneObjectComposer(kit)
    return ColourComposer(kit)


class Painter:
    def __init__(
        self, size: tuple[int, int], look: Look, mono: bool, shorter_side: int = SMALL_SIDE
    ) -> None:
        self.look, self._mono = look, mono
        self.frame = pygame.Surface(size, 0, 32)
        self._composer = _composer(DrawingKit(size, look, shorter_side), mono)
        self._backdrops: list[_Backdrop] = []
        self._scene: Scene | None = None
        self._shown: pygame.Surface | None = None
        self._overlays: list[Overlay] = []
        self._prepared: Scene | None = None
        self._prepared_overlays: list[Overlay] = []

    def prepare(self, scene: Scene) -> None:
        """Draws a scene that is likely to come next, so that showing it will be quick."""
        if scene != self._prepared:
            self._prepared = scene
            self._prepared_overlays = self._composer.overlays(scene, self._backdrop(scene).room)

    def paint(self, scene: Scene) -> pygame.Rect | None:
        """Brings `frame` up to date, and returns the part of it that has changed, if any."""
        if scene == self._scene:
            return None
        _, backdrop, room = self._backdrop(scene)
        if scene == self._prepared:
            overlays = self._prepared_overlays
        else:
            overlays = self._composer.overlays(scene, room)
        changed = self.frame.get_rect()
        is_or_was_dim = scene.dim or (self._scene is not None and self._scene.dim)
        if backdrop is self._shown and not is_or_was_dim:
            changed = _difference(self._overlays, overlays).clip(changed)
        self._scene, self._shown, self._overlays = scene, backdrop, overlays
        self.frame.set_clip(changed)
        self.frame.blit(backdrop, changed, changed)
        self.frame.blits(overlays, doreturn=False)
        if scene.dim and not self._mono:
            dim(self.frame)
        return changed or None

    def aim_at(self, at: Point, offer: Offer, bare: bool) -> Aim | Turn | None:
        if not (self._scene and isinstance(self._composer, ColourComposer)):
            return None
        return self._composer.aim_at(self._scene, offer, at, bare)

    def _backdrop(self, scene: Scene) -> _Backdrop:
        """Returns a scene's backdrop, and paints it unless it has been kept."""
        still = _without_moving_parts(scene)
        for kept in self._backdrops:
            if kept.scene == still:
                return kept
        surface = pygame.Surface(self.frame.size, 0, 32)
        painted = _Backdrop(still, surface, self._composer.backdrop(still, surface))
        # The prepared scene's backdrop is sorted to the front, where it is not replaced.
        spared = self._prepared and _without_moving_parts(self._prepared)
        self._backdrops.sort(key=lambda kept: kept.scene != spared)
        self._backdrops[KEPT_BACKDROPS - 1 :] = [painted]
        return painted
