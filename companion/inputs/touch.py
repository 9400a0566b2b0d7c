"""A touch screen on a Pi with no desktop. The numbers are linux/input-event-codes.h's."""

from collections.abc import Collection

from companion.inputs.usb_codes import EV_ABS, EV_KEY, EV_SYN, AxisSpans
from companion.protocol.device_events import PointerMoved

BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER = 0x110, 0x14A, 0x145
INPUT_PROP_POINTER, INPUT_PROP_DIRECT = 0, 1
AXES = ABS_X, ABS_Y = 0, 1


def is_a_touch_screen(keys: Collection[int], properties: Collection[int]) -> bool:
    """Whether a device with these keys and properties is a touch screen.

    A touchpad reports that a finger is near, and so do some screens. The kernel's generic HID
    driver does not mark all of those as direct, so a touchpad is known by its own mark or button.
    """
    points = INPUT_PROP_POINTER in properties or BTN_LEFT in keys
    is_a_touchpad = BTN_TOOL_FINGER in keys and points and INPUT_PROP_DIRECT not in properties
    return BTN_TOUCH in keys and not is_a_touchpad


def codes_in(bitmap: str) -> set[int]:
    """The codes in a bitmap from sysfs, which prints words of 64 bits, the highest first."""
    bits = int("".join(word.zfill(16) for word in bitmap.split()) or "0", 16)
    return {code for code in range(bits.bit_length()) if bits >> code & 1}


class TouchScreen:
    """Follows the first finger, which the kernel reports as a plain pointer on any touch screen."""

    def __init__(self, source: str, spans: AxisSpans) -> None:
        self.source = source
        self._spans = {axis: spans.get(axis, (0, 0, 1)) for axis in AXES}
        self._values = {axis: value for axis, (value, _, _) in self._spans.items()}
        self._is_down = self._was_down = False

    def translate(self, kind: int, code: int, value: int) -> PointerMoved | None:
        if kind == EV_ABS and code in AXES:
            self._values[code] = value
        elif (kind, code) == (EV_KEY, BTN_TOUCH):
            self._is_down = bool(value)
        elif kind == EV_SYN and self._is_down != self._was_down:  # The whole report is here.
            self._was_down = self._is_down
            place = self._share_along(ABS_X), self._share_along(ABS_Y)
            return PointerMoved(place, "down" if self._is_down else "up", by_finger=True)
        return None

    def _share_along(self, axis: int) -> float:
        """How far along an axis the finger is, from 0 to 1."""
        _, low, high = self._spans[axis]
        return (self._values[axis] - low) / max(1, high - low)
