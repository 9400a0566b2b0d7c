"""The display of a box with no desktop. Its panel may come late, go, and come back."""

from pathlib import Path

import pygame
from msgspec.structs import replace

from companion.device import Post
from companion.displays import framebuffer
from companion.displays.display import Display
from companion.displays.framebuffer import Framebuffer, Geometry
from companion.log import log
from companion.protocol.device_events import Event, PointerMoved
from companion.protocol.effects import Configure, Effect

LOOK_SECONDS = 2.0
"""How often it looks for a panel that has come, gone or been replaced."""


class Panel(Display):
    def __init__(self, path: Path | None) -> None:
        """With no path, it uses the smallest framebuffer that it finds."""
        super().__init__()
        self._path = path
        self._buffer: Framebuffer | None = None
        self._rotation = 0
        self._known: dict[str, tuple[int, int, int]] = {}
        self._due = 0.0
        self._complained = False

    def start(self, post: Post) -> None:
        self._open()

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Configure) and effect.settings.display.rotation != self._rotation:
            self._rotation = effect.settings.display.rotation
            self._fit()

    def deadline(self) -> float:
        return self._due

    def poll(self, now: float) -> None:
        self._due = now + LOOK_SECONDS
        if self._buffer is None or framebuffer.identities() != self._known:
            self._open()

    def _open(self) -> None:
        self.close()
        self._known = framebuffer.identities()
        try:
            self._buffer = Framebuffer(*self._find())
        except (OSError, ValueError) as error:
            if not self._complained:
                log.warning("no screen: %s; play goes on by sound", error)
            self._complained = True
        self._fit()

    def _find(self) -> tuple[Path, Geometry]:
        if self._path:
            return self._path, framebuffer.measure(self._path)
        found = framebuffer.find_panel()
        if found is None:
            raise OSError("there is no desktop, and no framebuffer that may be used")
        return found

    def _fit(self) -> None:
        if self._buffer is None:
            self.resize(None)
            return
        geometry = self._buffer.geometry
        width, height = geometry.width, geometry.height
        self.resize((height, width) if self._rotation % 180 else (width, height), geometry.mono)

    def interpret(self, event: PointerMoved, now: float) -> list[Event]:
        """Turns a touch by the screen's rotation first, since the glass does not turn with it."""
        x, y = event.at
        for _ in range(self._rotation // 90):
            x, y = y, 1 - x
        return super().interpret(replace(event, at=(x, y)), now)

    def present(self, frame: pygame.Surface, changed: pygame.Rect) -> None:
        if self._buffer:
            self._buffer.write(frame, changed, self._rotation)

    def close(self) -> None:
        if self._buffer:
            self._buffer.close()
        self._buffer = None
