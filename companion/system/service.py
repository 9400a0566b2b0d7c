"""The box's side of systemd: ready, the watchdog, and switching off."""

import os
from pathlib import Path

from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import Quit
from companion.protocol.effects import Effect, PowerOff
from companion.protocol.public_events import Ready
from companion.system.notifying import notify

FEEDS_A_TIMEOUT = 3


def is_service() -> bool:
    """Whether systemd started this process as the box's service."""
    return "NOTIFY_SOCKET" in os.environ


class Service(Device):
    """Tells systemd how the box is. The main loop feeds the watchdog, so a hang starves it."""

    def __init__(self) -> None:
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        timeout = int(microseconds) / 1e6 if microseconds.isdecimal() else 0.0
        self._interval = timeout / FEEDS_A_TIMEOUT
        self._due: float | None = None

    def start(self, post: Post) -> None:
        self._post = post

    def apply(self, effect: Effect, now: float) -> None:
        match effect:
            case Ready():
                notify("READY=1")
                self._due = now if self._interval else None
            case PowerOff():
                self._power_off()

    def deadline(self) -> float | None:
        return self._due

    def poll(self, now: float) -> None:
        notify("WATCHDOG=1")
        self._due = now + self._interval

    def close(self) -> None:
        notify("STOPPING=1")

    def _power_off(self) -> None:
        folder = os.environ.get("RUNTIME_DIRECTORY")
        if not (folder and is_service()):
            self._post(Quit())
            return
        try:
            # The service has no privileges: companion-power-off.path watches for this file.
            (Path(folder) / "power-off").touch()
        except OSError as error:
            log.warning("cannot ask for a shutdown: %s", error)
