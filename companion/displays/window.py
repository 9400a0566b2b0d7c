"""A resizable window, which also brings the keyboard, the mouse and joysticks."""

import os

import pygame

from companion.device import Post
from companion.displays import pointer
from companion.displays.display import WINDOW_SIZE, Display
from companion.displays.painting import pictures
from companion.displays.window_input import SOURCE, joystick_source, pointed, translate
from companion.inputs.axes import Axes
from companion.protocol.device_events import Quit, Unplugged

SMALLEST = 160, 120
POLL_SECONDS = 0.01
KEY_DELAY_MS, KEY_REPEAT_MS = 400, 120


class Window(Display):
    has_keyboard = True

    def __init__(self, size: tuple[int, int] | None = WINDOW_SIZE) -> None:
        """Opens a window, which with no size fills the screen.

        Raises pygame.error if there is no desktop.
        """
        super().__init__()
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.display.init()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            pygame.display.quit()
            raise pygame.error("there is no desktop")
        pygame.display.set_caption("Tabletop Companion")
        pygame.display.set_icon(pictures.draw("rabbit", 64))
        self._windowed_size = size or WINDOW_SIZE
        self._open(full=size is None)
        pygame.key.set_repeat(KEY_DELAY_MS, KEY_REPEAT_MS)
        pygame.joystick.init()
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._axes: dict[int, Axes] = {}
        self._due = 0.0
        self.use_a_pointer()

    def _open(self, full: bool) -> None:
        size = pygame.display.get_desktop_sizes()[0] if full else self._windowed_size
        self._screen = pygame.display.set_mode(
            size, pygame.FULLSCREEN if full else pygame.RESIZABLE
        )
        self._is_full = full
        self._fit()

    def start(self, post: Post) -> None:
        self._post = post

    def deadline(self) -> float:
        return self._due

    def poll(self, now: float) -> None:
        self._due = now + POLL_SECONDS
        for event in pygame.event.get():
            self._manage(event, now)
            if translated := pointed(event, self._size or WINDOW_SIZE) or translate(event, now):
                self._post(translated)

    def _manage(self, event: pygame.event.Event, now: float) -> None:
        """Deals with the events that concern the window itself, and its joysticks."""
        match event.type:
            case pygame.QUIT:
                self._post(Quit())
            case pygame.WINDOWSIZECHANGED:
                self._fit()
            case pygame.KEYDOWN if event.key == pygame.K_F11:
                self._open(not self._is_full)
            case pygame.WINDOWEXPOSED:
                pygame.display.flip()
            case pygame.WINDOWFOCUSLOST:
                self._post(Unplugged(SOURCE))
                self._post(Unplugged(pointer.SOURCE))
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._joysticks.pop(event.instance_id, None)
                self._axes.pop(event.instance_id, None)
            case pygame.JOYAXISMOTION:
                # Before an axis's first movement, SDL reports where it rests.
                axes = self._axes.setdefault(event.instance_id, Axes(joystick_source(event)))
                for edge in axes.moved(event.axis, event.value, now):
                    self._post(edge)

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:
            return  # It has gone again.
        self._joysticks[joystick.get_instance_id()] = joystick

    def _fit(self) -> None:
        self._screen = pygame.display.get_surface() or self._screen
        self.resize((max(self._screen.width, SMALLEST[0]), max(self._screen.height, SMALLEST[1])))

    def present(self, frame: pygame.Surface, changed: pygame.Rect) -> None:
        self._screen.blit(frame, changed, changed)
        pygame.display.update(changed)

    def close(self) -> None:
        pygame.display.quit()
