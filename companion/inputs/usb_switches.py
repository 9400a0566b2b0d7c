"""Reads keyboards, mice, joysticks and touch screens on a Pi with no desktop.

A USB switch looks like one of the first three.

Each is grabbed, so that a child's presses never reach the login prompt. A switch interface cannot
be told from a parent's keyboard, so Ctrl+Alt+F1 to F6 hands one back until it is plugged in again.
"""

import os
import select
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.device import Device, Post
from companion.inputs.nodes import Identity, nodes
from companion.inputs.touch import TouchScreen, codes_in, is_a_touch_screen
from companion.inputs.usb_codes import EV_ABS, EV_KEY, Translator, may_be_a_switch, switch_names
from companion.log import log
from companion.protocol.device_events import Unplugged

DEV_INPUT = Path("/dev/input")
SYS_INPUT = Path("/sys/class/input")
BUSES = (0x03, 0x05, 0x06)
"""The buses of switches: USB, Bluetooth and virtual.

That leaves out power buttons, HDMI-CEC and a laptop's own keyboard.
"""
SCAN_SECONDS = 1.0
PATIENCE_SCANS = 3
"""How many scans must fail before the log says so. udev takes a moment to grant a new device."""


class UsbSwitches(Device):
    def __init__(self) -> None:
        self._post: Post = lambda event: None
        self._grabbed: dict[Path, tuple[Any, Translator | TouchScreen]] = {}
        self._judged: dict[Path, Identity] = {}
        self._failures: Counter[Path] = Counter()
        self._complained = False
        self._closing = threading.Event()

    def start(self, post: Post) -> None:
        self._post = post
        # A desktop's keyboard and mouse are not ours to take, even with no window of our own.
        desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not desktop and os.name == "posix":
            threading.Thread(target=self._run, name="usb-switches", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        scan_at = 0.0
        while not self._closing.is_set():
            if time.monotonic() >= scan_at:
                self._scan()
                scan_at = time.monotonic() + SCAN_SECONDS
            paths = {device.fd: path for path, (device, _) in self._grabbed.items()}
            for fd in select.select(paths, [], [], max(0, scan_at - time.monotonic()))[0]:
                self._read(paths[fd])
        for path in list(self._grabbed):
            self._let_go(path)

    def _scan(self) -> None:
        """Lets go of the devices that have gone, and grabs the new ones that may be switches."""
        present = nodes(DEV_INPUT, "event")
        for path, _ in self._judged.items() - present.items():
            del self._judged[path]
            self._let_go(path)
        for path in present.keys() - self._judged.keys():
            try:
                if _is_on_a_switch_bus(path) or _senses_touch(path):
                    self._grab(path)
            except ImportError:
                self._complain("evdev is missing; run: sudo apt install python3-evdev")
            except Exception as error:
                self._count_failure(path, error)
                continue
            self._judged[path] = present[path]
            del self._failures[path]

    def _count_failure(self, path: Path, error: Exception) -> None:
        self._failures[path] += 1
        if self._failures[path] == PATIENCE_SCANS:
            denied = isinstance(error, PermissionError)
            advice = "add this user to the group input" if denied else "plug it in again"
            self._complain(f"{path} cannot be read ({error}); {advice}")

    def _grab(self, path: Path) -> None:
        import evdev  # It comes from apt, so a laptop may lack it.

        device = evdev.InputDevice(str(path))
        try:
            keys = device.capabilities().get(EV_KEY, ())
            axes = device.capabilities().get(EV_ABS, ())
            spans = {code: (info.value, info.min, info.max) for code, info in axes}
            if is_a_touch_screen(keys, device.input_props()):
                device.grab()
                self._grabbed[path] = device, TouchScreen(f"touch:{path.name}", spans)
            elif device.info.bustype in BUSES and may_be_a_switch(keys):
                names = switch_names(keys, evdev.ecodes.KEY)
                device.grab()
                self._grabbed[path] = device, Translator(f"usb:{path.name}", names, spans)
        finally:
            if path not in self._grabbed:
                device.close()

    def _read(self, path: Path) -> None:
        device, translator = self._grabbed[path]
        try:
            for raw in device.read():
                codes = raw.type, raw.code, raw.value
                if isinstance(translator, TouchScreen):
                    if touch := translator.translate(*codes):
                        self._post(touch)
                    continue
                if translator.asks_for_console(*codes):
                    self._let_go(path)
                    return
                if (event := translator.translate(*codes, time.monotonic())) is not None:
                    self._post(event)
                for edge in translator.sticks.translate(*codes, time.monotonic()):
                    self._post(edge)
        except BlockingIOError:
            pass
        except OSError:
            self._let_go(path)
            del self._judged[path]

    def _let_go(self, path: Path) -> None:
        if path in self._grabbed:
            device, translator = self._grabbed.pop(path)
            with suppress(Exception):
                device.close()  # This ends the grab too.
            self._post(Unplugged(translator.source))

    def _complain(self, trouble: str) -> None:
        if not self._complained:
            log.warning("No USB switches: %s", trouble)
        self._complained = True


def _senses_touch(path: Path) -> bool:
    """Whether sysfs lists this device as a touch screen, which may be on any bus."""
    try:
        device = SYS_INPUT / path.name / "device"
        keys = codes_in((device / "capabilities/key").read_text())
        return is_a_touch_screen(keys, codes_in((device / "properties").read_text()))
    except (OSError, ValueError):
        return False


def _is_on_a_switch_bus(path: Path) -> bool:
    """Whether this device is on one of `BUSES`, or may be.

    Most Pis have event devices for HDMI, which are no reason to pay for importing evdev.
    """
    try:
        return int((SYS_INPUT / path.name / "device/id/bustype").read_text(), 16) in BUSES
    except (OSError, ValueError):
        return True
