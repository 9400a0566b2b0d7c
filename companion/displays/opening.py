"""Which display `--display` means."""

import os
import re
import sys
from pathlib import Path

import pygame

from companion.core.errors import BadInput
from companion.displays.display import Display
from companion.displays.panel import Panel
from companion.log import log


def open_display(wanted: str) -> Display:
    size = re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", wanted.lower())
    if size or wanted.lower() in ("auto", "window", "full", "none"):
        wanted = wanted.lower()
    in_a_window = bool(size) or wanted in ("window", "full")
    if wanted == "none":
        return Display()
    if wanted != "auto" and not in_a_window:
        path = Path(wanted).absolute()
        # A device may still be on its way; a file that is not there is a slip of the pen.
        if not os.path.exists(path) and path.parent != Path("/dev"):  # noqa: PTH110
            fix = "Give auto, window, full, 1024x768, none or a framebuffer such as /dev/fb0."
            raise BadInput(f"--display {wanted}: there is no such file. {fix}")
        return Panel(path)
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if in_a_window or desktop or sys.platform != "linux":
        from companion.displays.window import SIZE, Window

        try:
            return Window(
                (int(size[1]), int(size[2])) if size else None if wanted == "full" else SIZE
            )
        except pygame.error as error:
            if in_a_window:
                log.warning("no screen: no window opens (%s); play goes on by sound", error)
                return Display()
    return Panel(None)
