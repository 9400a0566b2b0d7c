"""A Linux framebuffer: its geometry, and writing rows to it."""

import mmap
import os
import struct
from contextlib import suppress
from pathlib import Path
from typing import cast

import pygame
from msgspec import Struct

GRAPHICS = Path("/sys/class/graphics")
DEVICES = Path("/dev")
RGB565 = (0xF800, 0x07E0, 0x001F, 0)
XRGB8888 = (0xFF0000, 0x00FF00, 0x0000FF, 0)
_GET_VARIABLE_INFO, _PUT_VARIABLE_INFO = 0x4600, 0x4601
_VARIABLE_INFO = struct.Struct("40I")
"""The kernel's `fb_var_screeninfo`. These are the places of the fields that are used."""
_WIDTH_FIELD, _HEIGHT_FIELD, _DEPTH_FIELD, _ACTIVATE_FIELD = 0, 1, 6, 21
_CHANNEL_FIELDS = 8, 11, 14
"""Red, green and blue each have their offset here, and their number of bits in the next field."""
_ACTIVATE_NOW_AND_FORCE = 128


class Geometry(Struct, frozen=True):
    width: int = 320
    height: int = 240
    depth: int = 16
    stride: int = 640
    masks: tuple[int, int, int, int] = RGB565
    name: str = ""

    @property
    def mono(self) -> bool:
        """Whether it is black and white. Depth cannot tell: an OLED's new driver claims 32 bits."""
        named = "ssd13" in self.name.lower() or "sh110" in self.name.lower()
        return self.depth == 1 or named or min(self.width, self.height) <= 64


def measure(path: Path) -> Geometry:
    """Asks a framebuffer for its geometry. A plain file is taken as the usual panel.

    Raises OSError for anything else.
    """
    if path.is_file():
        return Geometry()
    descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        info = _variable_info(descriptor)
    finally:
        os.close(descriptor)
    red, green, blue = (_mask(info[at], info[at + 1]) for at in _CHANNEL_FIELDS)
    about = GRAPHICS / path.resolve().name
    stride, name = int((about / "stride").read_text()), (about / "name").read_text().strip()
    # A panel that is wired blue first swaps for itself, by its overlay's `bgr`. Only the kernel's
    # virtual framebuffer claims that order at 16 bits, and what reads it expects RGB565.
    masks = RGB565 if green == RGB565[1] else (red, green, blue, 0)
    width, height, depth = info[_WIDTH_FIELD], info[_HEIGHT_FIELD], info[_DEPTH_FIELD]
    return Geometry(width, height, depth, stride, masks, name)


def _mask(offset: int, bits: int) -> int:
    return ((1 << bits) - 1) << offset


def _variable_info(descriptor: int) -> list[int]:
    import fcntl

    answer = fcntl.ioctl(descriptor, _GET_VARIABLE_INFO, bytes(_VARIABLE_INFO.size))
    return list(_VARIABLE_INFO.unpack(answer))


def _switch_on(descriptor: int) -> None:
    """Sets the mode that a screen already has.

    A DRM driver's screen is dark until its mode is set, and the console sets only its own.
    """
    import fcntl

    with suppress(OSError):  # A screen that refuses may well be on already.
        info = _variable_info(descriptor)
        info[_ACTIVATE_FIELD] = _ACTIVATE_NOW_AND_FORCE
        fcntl.ioctl(descriptor, _PUT_VARIABLE_INFO, _VARIABLE_INFO.pack(*info))


def installed() -> list[str]:
    """Returns the names of the framebuffers that the kernel has, such as "fb0"."""
    try:
        return sorted(name for name in os.listdir(GRAPHICS) if name[2:].isdecimal())  # noqa: PTH208
    except OSError:
        return []


def identities() -> dict[str, tuple[int, int, int]]:
    """Returns a fingerprint of each framebuffer.

    It changes when another driver takes the name, or udev grants the device to its group.
    """
    found = {}
    for name in installed():
        with suppress(OSError):
            status = (DEVICES / name).stat()
            found[name] = status.st_ino, status.st_gid, status.st_mode
    return found


def find_panel() -> tuple[Path, Geometry] | None:
    """Finds the box's own screen, which is the smallest. HDMI can change its number."""
    found = []
    for name in installed():
        with suppress(OSError, ValueError):
            found.append((DEVICES / name, measure(DEVICES / name)))
    return min(found, key=lambda panel: panel[1].width * panel[1].height, default=None)


class Framebuffer:
    """A screen's memory, to write frames to.

    It is mapped, since a panel's driver then sends only the pages that were touched. After a
    `write` it would send them all.
    """

    def __init__(self, path: Path, geometry: Geometry) -> None:
        if geometry.depth not in (1, 16, 24, 32):
            raise OSError(f"it has {geometry.depth} bits a pixel; set 16 or 32 with fbset")
        self.geometry, length = geometry, geometry.stride * geometry.height
        with path.open("r+b", buffering=0) as file:
            if not path.is_file():
                _switch_on(file.fileno())
            elif (short := length - file.seek(0, os.SEEK_END)) > 0:
                file.write(bytes(short))
            self._memory = mmap.mmap(file.fileno(), length)
        depth, masks = (32, XRGB8888) if geometry.depth == 1 else (geometry.depth, geometry.masks)
        self._shadow = pygame.Surface((geometry.width, geometry.height), 0, depth, masks)

    def write(self, frame: pygame.Surface, changed: pygame.Rect, rotation: int) -> pygame.Rect:
        """Writes the changed part of a frame, turned clockwise by `rotation` degrees.

        Returns where that part lies on the panel.
        """
        part = frame.subsurface(changed)
        if rotation:
            part = pygame.transform.rotate(part, -rotation)
            width, height = frame.size
            for _ in range(rotation // 90):
                changed = pygame.Rect(height - changed.bottom, changed.x, changed.h, changed.w)
                width, height = height, width
        self._shadow.blit(part, changed)
        if self.geometry.depth == 1:
            self._write_bits(changed)
        else:
            self._write_rows(changed)
        return changed

    def _write_rows(self, changed: pygame.Rect) -> None:
        stride, pitch = self.geometry.stride, self._shadow.get_pitch()
        with memoryview(cast(bytes, self._shadow.get_buffer())) as pixels:
            if stride == pitch:
                span = slice(changed.top * stride, changed.bottom * stride)
                self._memory[span] = pixels[span]
                return
            length = self.geometry.width * self.geometry.depth // 8
            for y in range(changed.top, changed.bottom):
                target, source = y * stride, y * pitch
                self._memory[target : target + length] = pixels[source : source + length]

    def _write_bits(self, changed: pygame.Rect) -> None:
        """Writes rows at one bit a pixel. A pixel is lit if it has half its green or more."""
        width, stride = self.geometry.width, self.geometry.stride
        green = pygame.image.tobytes(self._shadow, "RGB")[1::3]
        digits = green.translate(b"0" * 128 + b"1" * 128)
        for y in range(changed.top, changed.bottom):
            row = int(digits[y * width : (y + 1) * width][::-1], 2)  # The lowest bit comes first.
            self._memory[y * stride : (y + 1) * stride] = row.to_bytes(stride, "little")

    def close(self) -> None:
        self._memory.close()
