"""The knob, switches, lamp and piezo on the Pi's own pins."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from companion.core.settings import Pins, Role, Settings, Wiring
from companion.device import Device, Post
from companion.inputs.buzzer import Buzzer
from companion.inputs.debounce import Debouncer, SwitchChange
from companion.inputs.knob import Knob
from companion.inputs.pins import Contact, NoFactory, NoGpio, close_pin, open_factory, open_output
from companion.log import log
from companion.protocol.device_events import Edge, Turn, Unplugged
from companion.protocol.effects import Configure, Effect, Lamp

SOURCE = "gpio"
SWITCHES: tuple[str, ...] = get_args(Role)
# Inputs come first, so that a pin named twice is never driven against a closed switch.
PARTS = (*SWITCHES, "knob_a", "knob_b", "lamp", "buzzer")
RETRY_SECONDS = 3.0
COSTLY_RETRY_SECONDS = 30.0
MOST_QUEUED_EDGES = 4096


class Gpio(Device):
    """Queues raw edges on the factory's thread, and decodes them on the loop's."""

    def __init__(self, settings: Settings) -> None:
        self._pins = settings.pins
        self._missing: dict[str, int] = {part: getattr(settings.pins, part) for part in PARTS}
        self._taken: dict[int, str] = {}
        self._wiring = settings.wiring
        self._post: Post = lambda event: None
        self._edges: deque[tuple[str, bool, float]] = deque(maxlen=MOST_QUEUED_EDGES)
        self._contacts: dict[str, Contact] = {}
        self._closed: dict[str, bool] = {}
        self._switches: dict[str, Debouncer] = {}
        self._knob: Knob | None = None
        self._lamp: Any = None
        self._lit = False
        self._buzzer: Buzzer | None = None
        self._retry_at: float | None = None
        self._complained = False

    def start(self, post: Post) -> None:
        self._post = post
        self._connect(time.monotonic())

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Lamp):
            self._light(effect.on)
        elif isinstance(effect, Configure):
            if effect.settings.wiring != self._wiring:
                self._rewire(effect.settings.wiring)
            if effect.settings.pins != self._pins:
                self._move_to(effect.settings.pins, now)

    def beep(self, notes: Sequence[tuple[float, float]], volume: float) -> None:
        """Plays (hertz, seconds) notes on the piezo, if any. Call it on the loop's thread."""
        if self._buzzer:
            self._buzzer.play(notes, volume, time.monotonic())

    def deadline(self) -> float | None:
        if self._edges:
            return 0.0
        times = [switch.deadline() for switch in self._switches.values()]
        times += [self._retry_at, self._buzzer.deadline if self._buzzer else None]
        return min((at for at in times if at is not None), default=None)

    def poll(self, now: float) -> None:
        for _ in range(len(self._edges)):
            self._decode(*self._edges.popleft())
        for role, switch in self._switches.items():
            due = switch.deadline()
            if due is not None and due <= now:
                active = self._is_pressed(role, self._read(role))
                # An edge that came in meanwhile knows better, and brings another poll.
                if not any(part == role for part, _, _ in self._edges.copy()):
                    self._report(role, switch.settle(active, now))
        if self._buzzer:
            self._buzzer.poll(now)
        if self._retry_at is not None and self._retry_at <= now:
            self._connect(now)

    def close(self) -> None:
        self._light(False)
        if self._lamp is not None:
            close_pin(self._lamp)
        if self._buzzer:
            self._buzzer.close()
        for contact in self._contacts.values():
            contact.release()

    def _connect(self, now: float) -> None:
        """Claims the pins that the box lacks, and sets when to try again for any that fail."""
        self._retry_at = now + RETRY_SECONDS
        try:
            factory = open_factory()
        except Exception as error:
            only_looked_for_a_chip = isinstance(error, NoGpio) and not isinstance(error, NoFactory)
            if not only_looked_for_a_chip:
                self._retry_at = now + COSTLY_RETRY_SECONDS
            self._complain(f"No GPIO: {error}")
            return
        troubles = []
        for part, number in list(self._missing.items()):
            try:
                self._claim(factory, part, number)
            except Exception as error:  # Factories share no class of error.
                troubles.append(f"{part} on pin {number} ({error})")
        if troubles:
            self._complain(f"GPIO works without {', '.join(troubles)}; see [pins] in the settings")
        else:
            self._retry_at = None

    def _claim(self, factory: Any, part: str, number: int) -> None:
        if self._taken.setdefault(number, part) != part:
            raise ValueError(f"it is the pin of {self._taken[number]}")
        if part == "lamp":
            self._lamp = open_output(factory, number)
            self._light(self._lit)
        elif part == "buzzer":
            self._buzzer = Buzzer(open_output(factory, number))
        else:
            contact = Contact(factory, number, partial(self._queue, part))
            self._closed[part] = contact.closed
            self._contacts[part] = contact
            self._start_decoding(part)
        del self._missing[part]

    def _complain(self, message: str) -> None:
        if not self._complained:
            log.warning("%s", message)
        self._complained = True

    def _start_decoding(self, part: str) -> None:
        if part in SWITCHES:
            self._switches[part] = Debouncer(self._is_pressed(part, self._closed[part]))
        elif "knob_a" in self._closed and "knob_b" in self._closed:
            edges = self._wiring.edges_per_click
            self._knob = Knob(edges, self._closed["knob_a"], self._closed["knob_b"])

    def _rewire(self, wiring: Wiring) -> None:
        self._wiring = wiring
        if any(switch.held for switch in self._switches.values()):
            self._post(Unplugged(SOURCE))
        for part in self._contacts:
            self._start_decoding(part)

    def _move_to(self, pins: Pins, now: float) -> None:
        """Frees every pin, and claims the newly set ones."""
        lit = self._lit
        self.close()
        self._post(Unplugged(SOURCE))
        for by_part in (self._contacts, self._closed, self._switches, self._taken, self._edges):
            by_part.clear()
        self._knob = self._lamp = self._buzzer = None
        self._pins, self._missing = pins, {part: getattr(pins, part) for part in PARTS}
        self._lit, self._complained = lit, False
        self._connect(now)

    def _queue(self, part: str, closed: bool, at: float) -> None:
        self._edges.append((part, closed, at))
        self._post(None)

    def _decode(self, part: str, closed: bool, at: float) -> None:
        if part not in self._contacts:
            return
        self._closed[part] = closed
        if part in SWITCHES:
            self._report(part, self._switches[part].edge(self._is_pressed(part, closed), at))
        elif self._knob:
            clicks = self._knob.move(self._closed["knob_a"], self._closed["knob_b"])
            if clicks:
                self._post(Turn(-clicks if self._wiring.knob_reversed else clicks, at))

    def _is_pressed(self, role: str, closed: bool) -> bool:
        """Whether a contact in this state means that its switch is pressed."""
        return closed != getattr(self._wiring, f"{role}_normally_closed", False)

    def _read(self, part: str) -> bool:
        """Whether a contact is closed now. If it cannot be read, its last edge has to do."""
        try:
            return self._contacts[part].closed
        except Exception:
            return self._closed[part]

    def _report(self, role: str, change: SwitchChange | None) -> None:
        if change:
            self._post(Edge(SOURCE, role, change.down, change.at))

    def _light(self, on: bool) -> None:
        self._lit = on
        if self._lamp is not None:
            with suppress(Exception):
                self._lamp.state = on
