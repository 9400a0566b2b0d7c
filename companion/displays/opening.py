"""Opens the display that `--display` names."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import pygame

from companion.core.errors import BadInput
from companion.displays.display import WINDOW_SIZE, Display
from companion.displays.panel import Panel
from companion.log import log


def open_display(wanted: str) -> Display:
    """Opens the display that the flag names. Where none works, the box plays by sound alone."""
    choice = wanted.lower()
    if choice == "none":
        return Display()
    if choice == "auto":
        return _whichever_there_is()
    if choice == "window":
        return _window_or_none(WINDOW_SIZE)
    if choice == "full":
        return _window_or_none(None)
    if size := re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", choice):
        return _window_or_none((int(size[1]), int(size[2])))
    path = Path(wanted).absolute()
    # A device may still be on its way; a file that is not there is a slip of the pen.
    if not os.path.exists(path) and path.parent != Path("/dev"):  # noqa: PTH110
        fix = "Give auto, window, full, 1024x768, none or a framebuffer such as /dev/fb0."
        raise BadInput(f"--display {wanted}: there is no such file. {fix}")
    return Panel(path)


def _whichever_there_is() -> Display:
    """Opens a window if there is a desktop, and else looks for a panel."""
    has_desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if has_desktop or sys.platform != "linux":
        with suppress(pygame.error):
            return _window(WINDOW_SIZE)
    return Panel(None)


def _window(size: tuple[int, int] | None) -> Display:
    from companion.displays.window import Window  # A box with a panel starts without it.

    return Window(size)


def _window_or_none(size: tuple[int, int] | None) -> Display:
    try:
        return _window(size)
    except pygame.error as error:
        log.warning("no screen: no window opens (%s); play goes on by sound", error)
        return Display()
