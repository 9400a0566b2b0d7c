"""What the loop needs of a screen. On its own, it is no screen at all."""

import pygame

from companion.core.scene import Scene
from companion.core.settings import Settings
from companion.device import Device
from companion.displays.drawing_kit import Look
from companion.displays.painter import Painter


class Display(Device):
    has_keyboard = False
    stale = False
    """The screen has changed size or come back, and wants its scene again."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._mono = False
        self._painter: Painter | None = None

    def resize(self, size: tuple[int, int] | None, mono: bool = False) -> None:
        self._size, self._mono, self._painter, self.stale = size, mono, None, True

    def show(self, scene: Scene, settings: Settings) -> None:
        self.stale = False
        painter = self._painter_for(settings)
        if painter and (changed := painter.paint(scene)):
            self.present(painter.frame, changed)

    def prepare(self, scene: Scene | None, settings: Settings) -> None:
        if scene and (painter := self._painter_for(settings)):
            painter.prepare(scene)

    def present(self, frame: pygame.Surface, changed: pygame.Rect) -> None:
        raise NotImplementedError

    def _painter_for(self, settings: Settings) -> Painter | None:
        look = Look.of(settings)
        if self._size and not (self._painter and self._painter.look == look):
            self._painter = Painter(self._size, look, self._mono)
        return self._painter
