"""What every check is given, and what it gives back."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from companion.core.settings import Settings
from companion.storage.folders import Folders


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "note", "MEND"]
    text: str
    fix: str = ""


Findings = Iterator[Finding]


def fine(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str, fix: str = "") -> Finding:
    """A finding about a part that a box can do without, or that was not tried."""
    return Finding("note", text, fix)


def fault(text: str, fix: str) -> Finding:
    return Finding("MEND", text, fix)


class Checkup(Struct):
    folders: Folders
    serial: str | None
    at_terminal: bool
    settings: Settings = Settings()
    box_is_running: bool = False
    """Whether a box is running, and so holds the pins, the screen, the sound card and the Pico."""

    @property
    def hands_on(self) -> bool:
        """Whether the parts can be tried: they are free, and somebody is there to answer."""
        return self.at_terminal and not self.box_is_running

    def is_configured(self, part: str) -> bool:
        """Whether the installer has put lines for a `panel` or an `amplifier` in config.txt."""
        with suppress(OSError):
            config = (self.folders.boot.parent / "config.txt").read_bytes()
            return f"# BEGIN companion {part}".encode() in config
        return False


def has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
