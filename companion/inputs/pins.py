"""Opens the Pi's pins through gpiozero, without importing it where there are none."""

import os
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.errors import quoted
from companion.inputs.nodes import nodes

if sys.platform != "win32":
    import fcntl

DEV = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
GPIO_GET_CHIPINFO_IOCTL = 0x8044B401
CHIP_INFO = struct.Struct("32s32sI")
GPIO_V2_GET_LINEINFO_IOCTL = 0xC100B405
LINE_INFO = struct.Struct("32x32sI188x")
OUR_NAME = "companion"
"""The name under which the kernel lists the pins that the box takes through gpiod."""
OLDEST_STAMP_SECONDS = 60.0
"""An edge whose stamp is further back than this was stamped by some other clock."""


class NoGpio(Exception):
    """The pins cannot be used. The message says what is missing, and how to mend it."""


class NoHeader(NoGpio):
    """This computer is no Raspberry Pi, so there is nothing to mend."""


class NoFactory(NoGpio):
    """The library for the pins has failed. Trying it again is slow, unlike looking for a chip."""


def named_factory() -> str:
    """The pin factory that the environment asks for in place of gpiod, or the empty string."""
    return os.environ.get("GPIOZERO_PIN_FACTORY", "")


def open_factory() -> Any:
    """Returns the process's one gpiozero pin factory, or raises NoGpio."""
    if name := named_factory():
        return _open_named(name)
    chip = find_chip()
    make_factory = load_gpiod()
    from gpiozero import Device  # Slow, and of no use on a laptop.

    if Device.pin_factory is None:
        Device.pin_factory = make_factory(str(DEV / f"gpiochip{chip}"), OUR_NAME)
    return Device.pin_factory


def _open_named(name: str) -> Any:
    """Leaves it to gpiozero to find the factory, and to the factory to find its chip."""
    try:
        from gpiozero import Device  # Slow, and of no use on a laptop.

        Device.ensure_pin_factory()
    except Exception as error:  # Factories share no class of error.
        raise NoFactory(
            f"GPIOZERO_PIN_FACTORY names {quoted(name)}, which cannot be opened ({error}); "
            "mend that, or unset it to use gpiod"
        ) from error
    return Device.pin_factory


def load_gpiod() -> Callable[[str, str], Any]:
    """Imports the box's own factory and returns its class, or raises NoFactory."""
    try:
        from companion.inputs.gpiod_pins import GpiodFactory
    except ImportError as error:  # Also from Bookworm's own gpiod, which is version 1.
        fix = f"run the installer again, or: {sys.executable} -m pip install -U gpiod gpiozero"
        raise NoFactory(f"the GPIO library cannot be loaded ({error}); {fix}") from error
    return GpiodFactory


def find_chip() -> int:
    """The number of the chip behind the 40-pin header, which differs by model and kernel."""
    trouble: NoGpio = NoHeader("this computer has no Raspberry Pi pins")
    for path in nodes(DEV, "gpiochip"):
        try:
            if chip_label(path) in HEADER_LABELS:
                return int(path.name.removeprefix("gpiochip"))
        except PermissionError:
            trouble = NoGpio(f"{path} may not be opened; on a Pi, add this user to the group gpio")
        except (OSError, ValueError):
            continue
    raise trouble


def chip_label(path: Path) -> str:
    with path.open("r+b", buffering=0) as chip:
        info = fcntl.ioctl(chip, GPIO_GET_CHIPINFO_IOCTL, bytes(CHIP_INFO.size))
    label: bytes = CHIP_INFO.unpack(info)[1]
    return label.rstrip(b"\0").decode(errors="replace")


def holder(chip: int, number: int) -> str:
    """The name of the program or driver that has a pin, or the empty string if none has."""
    with (DEV / f"gpiochip{chip}").open("r+b", buffering=0) as file:
        info = fcntl.ioctl(file, GPIO_V2_GET_LINEINFO_IOCTL, LINE_INFO.pack(b"", number))
    name: bytes = LINE_INFO.unpack(info)[0]
    return name.rstrip(b"\0").decode(errors="replace")


def open_output(factory: Any, number: int) -> Any:
    pin = factory.pin(number)
    pin.function = "output"
    pin.state = 0
    return pin


def close_pin(pin: Any) -> None:
    """Frees a pin for other programs, as far as its factory does so."""
    with suppress(Exception):
        pin.when_changed = None
    with suppress(Exception):
        pin.close()


class Contact:
    """A pin that closes to ground. Keep hold of it, since gpiozero's reference is a weak one.

    `on_edge(closed, at)` gets every raw edge, bounce and all, on the factory's thread.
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
        # An exception here could end the factory's only callback thread, and all input with it.
        with suppress(Exception):
            self._on_edge(not level, _time_of_edge(ticks))


def _time_of_edge(ticks: float) -> float:
    """The edge's own stamp if that is on the monotonic clock, and otherwise its arrival.

    gpiozero lets each factory choose its clock.
    """
    now = time.monotonic()
    return ticks if 0 <= now - ticks < OLDEST_STAMP_SECONDS else now
