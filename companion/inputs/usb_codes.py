"""Turns the kernel's input codes into events. The numbers are linux/input-event-codes.h's."""

from collections.abc import Collection, Mapping, Sequence

from companion.inputs.axes import Axes
from companion.protocol.device_events import Edge, Event, Turn, Unplugged

EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
SYN_DROPPED = 3
REL_WHEEL = 8
HAT_AXES, HATS = (0x10, 0x11), range(0x10, 0x18)
RELEASE, PRESS, REPEAT = range(3)

TYPING_KEYS = {*range(1, 112), *range(183, 195)}
"""The keys from Escape to Delete and from F13 to F24, but not power, sleep or volume."""
MOUSE_BUTTONS = {0x110: "mouse:left", 0x111: "mouse:right", 0x112: "mouse:middle"}
JOYSTICK_BUTTONS = (*range(0x120, 0x140), *range(0x2C0, 0x2E8), *range(0x100, 0x10A))
ARROWS = {
    103: -1, 105: -1, 106: 1, 108: 1,  # The keyboard's up, left, right and down.
    0x220: -1, 0x221: 1, 0x222: -1, 0x223: 1,  # A game pad's up, down, left and right.
}  # fmt: skip
SAME_AS = {"esc": "escape", "kpenter": "enter", **{f"kp{n}": str(n) for n in range(10)}}
CTRL_AND_ALT = [{ctrl, alt} for ctrl in (29, 97) for alt in (56, 100)]
F1_TO_F6 = range(59, 65)

AxisSpans = Mapping[int, tuple[int, int, int]]
"""The present, least and greatest value of each axis, by its code."""


def may_be_a_switch(keys: Collection[int]) -> bool:
    return not {*TYPING_KEYS, *MOUSE_BUTTONS, *JOYSTICK_BUTTONS}.isdisjoint(keys)


def switch_names(
    keys: Collection[int], kernel_names: Mapping[int, str | Sequence[str]]
) -> dict[int, str]:
    """The box's name for each of a device's keys. `kernel_names` has them as `KEY_SPACE`."""
    names = {}
    for code in keys:
        if known := kernel_names.get(code):
            name = (known if isinstance(known, str) else known[-1]).removeprefix("KEY_").lower()
            names[code] = f"key:{SAME_AS.get(name, name)}"
    buttons = (code for code in JOYSTICK_BUTTONS if code in keys)
    return names | MOUSE_BUTTONS | {code: f"joy:{n}" for n, code in enumerate(buttons)}


class Sticks:
    """A joystick's sticks and triggers, numbered as SDL numbers them."""

    def __init__(self, source: str, spans: AxisSpans) -> None:
        self._axes = Axes(source)
        self._spans: dict[int, tuple[int, int, int]] = {}
        """SDL's number for each axis, with its least and greatest value, by its code."""
        for code, (value, low, high) in sorted(spans.items()):
            if code not in HATS and high > low:
                self._spans[code] = len(self._spans), low, high
                self.translate(EV_ABS, code, value, 0.0)  # This tells where it rests.

    def translate(self, kind: int, code: int, value: int, now: float) -> list[Edge]:
        if kind != EV_ABS or code not in self._spans:
            return []
        axis, low, high = self._spans[code]
        return self._axes.moved(axis, 2 * (value - low) / (high - low) - 1, now)


class Translator:
    """Turns the codes of one keyboard, mouse or joystick into events."""

    def __init__(self, source: str, names: Mapping[int, str], spans: AxisSpans) -> None:
        is_joystick = not set(JOYSTICK_BUTTONS).isdisjoint(names)  # A tablet has axes too.
        self.sticks = Sticks(source, spans if is_joystick else {})
        self.source = source
        self._names = names
        self._held: set[int] = set()

    def asks_for_console(self, kind: int, code: int, value: int) -> bool:
        """Whether this is Ctrl+Alt+F1 to F6 with no other key, which a flat hand cannot do."""
        return (kind, value) == (EV_KEY, PRESS) and code in F1_TO_F6 and self._held in CTRL_AND_ALT

    def translate(self, kind: int, code: int, value: int, now: float) -> Event | None:
        if kind == EV_KEY:
            return self._key(code, value, now)
        if kind == EV_REL and code == REL_WHEEL and value:
            return Turn(-value, now)  # Towards the hand is down the list.
        if kind == EV_ABS and code in HAT_AXES and value:
            return Turn(1 if value > 0 else -1, now)
        if kind == EV_SYN and code == SYN_DROPPED:
            # The kernel's buffer ran over, perhaps with a release in it.
            self._held.clear()
            return Unplugged(self.source)
        return None

    def _key(self, code: int, value: int, now: float) -> Event | None:
        if (value == PRESS) == (code in self._held):
            return None  # Such as the repeats and release of a key that was down at the start.
        if value != REPEAT:
            self._held ^= {code}
        if code in ARROWS:
            return None if value == RELEASE else Turn(ARROWS[code], now)
        if value == REPEAT or code not in self._names:
            return None
        return Edge(self.source, self._names[code], value == PRESS, now)
