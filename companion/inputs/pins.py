"""Opens the Pi's pins through gpiozero, without importing it where there are none."""

import os
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion import light_imports
from companion.inputs.nodes import nodes

DEV = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
GPIO_GET_CHIPINFO_IOCTL = 0x8044B401
CHIP_INFO = struct.Struct("32s32sI")
GPIO_V2_GET_LINEINFO_IOCTL = 0xC100B405
LINE_INFO = struct.Struct("32x32sI188x")
HOLDERS = {"gpiod": "companion", "lgpio": "lg"}
"""The libraries that take pins from the kernel, and the name under which it then lists them."""
NO_PINS = "this computer has no Raspberry Pi pins"
LATEST_SECONDS = 60.0
"""A stamp further back than this is on some other clock."""


class NoGpio(Exception):
    """Says what is missing and how to mend it. Looking again costs next to nothing."""


def open_factory() -> Any:
    """gpiozero's pin factory. Raises NoGpio, or whatever a back end raises when it fails."""
    loaded = sys.modules.get("gpiozero.devices")
    if loaded and loaded.Device.pin_factory is not None:
        return loaded.Device.pin_factory
    chip = find_chip() if chosen_library() in HOLDERS else None  # First: it costs no import.
    with light_imports.only_gpiozeros_pins():
        from gpiozero.devices import Device

        if chip is not None:
            Device.pin_factory = load_library()(chip)
        elif chosen_library() == "mock":
            from gpiozero.pins.mock import MockFactory

            Device.pin_factory = MockFactory()
        Device.ensure_pin_factory()
    return Device.pin_factory


def chosen_library() -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or "gpiod"


def load_library() -> Callable[[int], Any]:
    """What makes a factory from a chip's number. An ImportError says what to install."""
    if chosen_library() == "lgpio":
        import_lgpio()
        from gpiozero.pins.lgpio import LGPIOFactory

        return lambda chip: LGPIOFactory(chip)
    try:
        from companion.inputs.gpiod_pins import GpiodFactory
    except ImportError as error:  # Also from Bookworm's own gpiod, which is version 1.
        fix = f"run the installer again, or: {sys.executable} -m pip install -U gpiod gpiozero"
        raise ImportError(f"the GPIO library cannot be loaded ({error}); {fix}") from error
    return lambda chip: GpiodFactory(str(DEV / f"gpiochip{chip}"), HOLDERS["gpiod"])


def find_chip() -> int:
    """The chip behind the 40-pin header. Its number differs between models and kernels."""
    trouble = NO_PINS
    for path in nodes(DEV, "gpiochip"):
        try:
            if chip_label(path) in HEADER_LABELS:
                return int(path.name.removeprefix("gpiochip"))
        except PermissionError:
            trouble = f"{path} may not be opened; on a Pi, add this user to the group gpio"
        except (OSError, ValueError):
            continue
    raise NoGpio(trouble)


def chip_label(path: Path) -> str:
    import fcntl

    with path.open("r+b", buffering=0) as chip:
        info = fcntl.ioctl(chip, GPIO_GET_CHIPINFO_IOCTL, bytes(CHIP_INFO.size))
    label: bytes = CHIP_INFO.unpack(info)[1]
    return label.rstrip(b"\0").decode(errors="replace")


def holder(chip: int, number: int) -> str:
    """The name of the program or driver that has a pin; empty if none has."""
    import fcntl

    with (DEV / f"gpiochip{chip}").open("r+b", buffering=0) as file:
        info = fcntl.ioctl(file, GPIO_V2_GET_LINEINFO_IOCTL, LINE_INFO.pack(b"", number))
    name: bytes = LINE_INFO.unpack(info)[0]
    return name.rstrip(b"\0").decode(errors="replace")


def import_lgpio() -> None:
    """On import, lgpio moves into LG_WD and makes a FIFO there. Lend it a folder, and move back."""
    import tempfile

    given = os.environ.get("LG_WD")
    places = (given, os.environ.get("RUNTIME_DIRECTORY"))
    parent = next((place for place in places if place and os.access(place, os.W_OK)), None)
    here = os.open(".", getattr(os, "O_PATH", os.O_RDONLY))
    try:
        # Both ends of the FIFO are open once the import is done, so the folder can go.
        with tempfile.TemporaryDirectory(dir=parent and Path(parent).resolve()) as folder:
            os.environ["LG_WD"] = folder
            import lgpio  # noqa: F401
    except ImportError as error:
        raise ImportError("lgpio is missing; run: sudo apt install python3-lgpio") from error
    finally:
        os.fchdir(here)
        os.close(here)
        os.environ.pop("LG_WD", None)
        if given is not None:
            os.environ["LG_WD"] = given


def open_output(factory: Any, number: int) -> Any:
    pin = factory.pin(number)
    pin.function = "output"
    pin.state = 0
    return pin


def close_pin(pin: Any) -> None:
    """Frees it for other programs, as far as its back end does so."""
    with suppress(Exception):
        pin.when_changed = None
    with suppress(Exception):
        pin.close()


class Contact:
    """A pin that closes to ground. Keep hold of it: gpiozero's reference is a weak one.

    `on_edge(closed, at)` gets every raw edge, bounce and all, on the back end's thread.
    """

    def __init__(self, factory: Any, number: int, on_edge: Callable[[bool, float], None]) -> None:
        self._on_edge = on_edge
        self._pin = pin = factory.pin(number)
        try:
            if pin.function != "input":
                pin.function = "input"
            if pin.pull != "up":
                pin.pull = "up"
            pin.edges = "both"
            pin.when_changed = self._changed
        except Exception:
            close_pin(pin)  # Or the next try would find it set up already, and hear nothing.
            raise

    @property
    def closed(self) -> bool:
        return not self._pin.state

    def release(self) -> None:
        close_pin(self._pin)

    def _changed(self, ticks: float, level: int) -> None:
        # An exception here would end lgpio's only callback thread, and all input with it.
        with suppress(Exception):
            self._on_edge(not level, on_monotonic_clock(ticks))


def on_monotonic_clock(ticks: float) -> float:
    """lgpio does not promise which clock stamps an edge. Failing both, its arrival must do."""
    now = time.monotonic()
    if 0 <= now - ticks < LATEST_SECONDS:
        return ticks
    age = time.time() - ticks
    return now - age if 0 <= age < LATEST_SECONDS else now
