"""A touch screen on a Pi with no desktop. The numbers are linux/input-event-codes.h's."""

from collections.abc import Collection, Mapping

from companion.inputs.usb_codes import EV_ABS, EV_KEY, EV_SYN
from companion.protocol.device_events import PointerMoved

BTN_TOUCH, BTN_TOOL_FINGER = 0x14A, 0x145
AXES = ABS_X, ABS_Y = 0, 1


def is_a_touch_screen(keys: Collection[int]) -> bool:
    """A touchpad reports touches too, but also how many fingers."""
    return BTN_TOUCH in keys and BTN_TOOL_FINGER not in keys


def keys_in(bitmap: str) -> set[int]:
    """From sysfs, which prints words of 64 bits, the highest first."""
    bits = int("".join(word.zfill(16) for word in bitmap.split()) or "0", 16)
    return {key for key in range(bits.bit_length()) if bits >> key & 1}


class TouchScreen:
    """Its first finger. The kernel reports that as a plain pointer even on a multi-touch screen."""

    def __init__(self, source: str, spans: Mapping[int, tuple[int, int, int]]) -> None:
        """For each axis's code, its present, least and greatest value."""
        self.source, self._spans = source, {axis: spans.get(axis, (0, 0, 1)) for axis in AXES}
        self._values = {axis: span[0] for axis, span in self._spans.items()}
        self._is_down = self._was_down = False

    def translate(self, kind: int, code: int, value: int) -> PointerMoved | None:
        if kind == EV_ABS and code in AXES:
            self._values[code] = value
        elif (kind, code) == (EV_KEY, BTN_TOUCH):
            self._is_down = bool(value)
        elif kind == EV_SYN and self._is_down != self._was_down:  # The whole report is here.
            self._was_down = self._is_down
            x, y = (
                (self._values[a] - low) / max(1, high - low)
                for a, (_, low, high) in self._spans.items()
            )
            return PointerMoved((x, y), "down" if self._is_down else "up", by_finger=True)
        return None
