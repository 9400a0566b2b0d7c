"""What the loop needs of a screen. On its own, it is no screen at all."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from companion.core.maps import Point
from companion.core.settings import Settings
from companion.device import Device
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.displays.pointer import Pointer
from companion.protocol.aims import Aim
from companion.protocol.device_events import Event, PointerMoved, Turn
from companion.protocol.scene import Scene
from companion.protocol.view import Offer, on_a_large_screen, with_signs

if TYPE_CHECKING:
    from companion.displays.painting.table_painter import TablePainter

WINDOW_SIZE = 640, 480
LARGE = 800, 480
"""A screen of at least this size shows every choice as a button."""


class Display(Device):
    has_keyboard = False
    stale = False
    """Whether the screen has changed size or come back, and so wants its scene again."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._mono = False
        self._painter: Painter | TablePainter | None = None
        self._pointer: Pointer | None = None
        self._offered: Callable[[], Offer] = Offer
        self._offer = Offer()

    def resize(self, size: tuple[int, int] | None, mono: bool = False) -> None:
        self._size, self._mono, self._painter, self.stale = size, mono, None, True

    @property
    def _is_large(self) -> bool:
        width, height = self._size or (0, 0)
        return width >= LARGE[0] and height >= LARGE[1]

    def show(self, scene: Scene, settings: Settings, offered: Callable[[], Offer] = Offer) -> None:
        """Paints a scene. A small screen with no pointer never calls `offered`."""
        self.stale, self._offered = False, offered
        if not self._size:
            return
        self._offer = offered() if self._is_large or self._pointer else Offer()
        painter = self._painter_for(settings)
        if not isinstance(painter, Painter):
            if self._offer.by_dwell:  # Its panel has no scores, so the map keeps its legend.
                scene = with_signs(scene, self._offer)
            else:
                scene = on_a_large_screen(scene, self._offer, settings.display.map_rotation)
            changed = painter.paint(scene, self._offer)
        else:  # With no buttons, stickers are of use only to show where a piece can go.
            changed = painter.paint(with_signs(scene, self._offer) if self._offer.held else scene)
        if changed:
            self.present(painter.frame, changed)
        if self._pointer:
            self._pointer.shown(self._offer, self._aim_at)

    def prepare(self, scene: Scene | None, settings: Settings) -> None:
        """Draws a scene that is likely to come next, without showing it."""
        if scene and self._size:
            self._painter_for(settings).prepare(scene)

    def present(self, frame: pygame.Surface, changed: pygame.Rect) -> None:
        """Puts the changed part of a frame on the real screen."""
        raise NotImplementedError

    def _painter_for(self, settings: Settings) -> "Painter | TablePainter":
        """Returns the painter that suits the settings, which is the last one if it still does."""
        assert self._size
        look, painter = Look.of(settings), self._painter
        # One object on black is for eyes that a panel of buttons would overwhelm.
        wants_buttons = self._offer.by_dwell or (self._is_large and not look.one_at_a_time)
        with_buttons = wants_buttons and not self._mono
        if painter and painter.look == look and isinstance(painter, Painter) != with_buttons:
            return painter
        if with_buttons:
            from companion.displays.painting.table_painter import TablePainter

            self._painter = TablePainter(self._size, look, self._is_large)
        else:
            self._painter = Painter(self._size, look, self._mono)
        return self._painter

    def use_a_pointer(self) -> Pointer:
        if self._pointer is None:
            self._pointer, self._offer = Pointer(), self._offered()
            self._pointer.shown(self._offer, self._aim_at)
        return self._pointer

    def interpret(self, event: PointerMoved, now: float) -> list[Event]:
        """Turns a pointer's movement into what it means on the scene that is shown."""
        return self.use_a_pointer().handle(event, self._aim_at, now)

    def _aim_at(self, at: Point, bare: bool) -> Aim | Turn | None:
        if not (self._painter and self._size):
            return None
        pixel = at[0] * self._size[0], at[1] * self._size[1]
        return self._painter.aim_at(pixel, self._offer, bare)
