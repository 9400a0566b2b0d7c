"""The one thread that decides. It sleeps until the next event or deadline."""

import time
from collections.abc import Sequence
from contextlib import ExitStack

from companion.device import Device
from companion.displays.display import Display
from companion.engine.box import Box
from companion.inbox import Inbox
from companion.protocol.device_events import Event, Pointed, PointerMoved, Quit, Tick
from companion.protocol.effects import Configure, Effect, PlayTune
from companion.protocol.public_events import Ready
from companion.system import heap

MOST_EVENTS_A_FRAME = 64
QUIET_SECONDS = 0.015
"""With this many seconds to spare, the screen that a press would bring is painted in advance."""
EVENTS_BETWEEN_TIDYING = 150


class Loop:
    def __init__(self, box: Box, display: Display, devices: Sequence[Device], inbox: Inbox) -> None:
        self._box, self._display, self._inbox = box, display, inbox
        self._devices = [*devices, display]
        self._events_since_tidying = 0

    def run(self) -> Quit:
        """Starts the devices, runs until a Quit comes, and returns that event."""
        with ExitStack() as stack:
            with heap.loading():
                for device in self._devices:
                    stack.callback(device.close)
                    device.start(self._inbox.put)
                self._carry_out([Ready(), *self._box.start(time.monotonic())])
            while not (end := self._step()):
                pass
        return end

    def _step(self) -> Quit | None:
        """Waits for something to happen, and deals with it. Returns the Quit, if one came."""
        self._wait()
        now = time.monotonic()
        for device in self._devices:
            if _is_due(device.deadline(), now):
                device.poll(now)
        arrived = self._inbox.take(MOST_EVENTS_A_FRAME)
        if _is_due(self._box.deadline(), now):
            arrived.append(Tick())
        events = [each for event in arrived if event for each in self._interpreted(event, now)]
        effects = [effect for event in events for effect in self._box.handle(event, now)]
        if any(isinstance(event, Pointed) for event in events):
            for device in self._devices:
                device.answer_pointer(self._box)
        if events or self._display.stale:
            self._carry_out(effects)
        self._tidy_now_and_then(len(arrived))
        return next((event for event in arrived if isinstance(event, Quit)), None)

    def _tidy_now_and_then(self, new_events: int) -> None:
        self._events_since_tidying += new_events
        if self._events_since_tidying >= EVENTS_BETWEEN_TIDYING:
            self._events_since_tidying = 0
            heap.tidy()

    def _interpreted(self, event: Event, now: float) -> list[Event]:
        """Has the display say what a pointer's movement means. Other events pass unchanged."""
        return self._display.interpret(event, now) if isinstance(event, PointerMoved) else [event]

    def _wait(self) -> None:
        """Sleeps until an event comes or the nearest deadline."""
        deadlines = [self._box.deadline(), *(device.deadline() for device in self._devices)]
        due = min((deadline for deadline in deadlines if deadline is not None), default=None)
        if not self._inbox and (due is None or due > time.monotonic() + QUIET_SECONDS):
            self._display.prepare(self._box.upcoming(), self._box.settings)
        self._inbox.wait(None if due is None else max(0, due - time.monotonic()))

    def _carry_out(self, effects: list[Effect]) -> None:
        """Starts the sound, shows the frame, and only then applies the other effects.

        In that order, whatever has been reported is already true.
        """
        self._apply([effect for effect in effects if isinstance(effect, Configure | PlayTune)])
        self._display.show(self._box.scene(), self._box.settings, self._box.offer)
        self._apply([effect for effect in effects if not isinstance(effect, Configure | PlayTune)])
        for device in self._devices:
            device.observe(self._box)

    def _apply(self, effects: list[Effect]) -> None:
        now = time.monotonic()
        for effect in effects:
            for device in self._devices:
                device.apply(effect, now)


def _is_due(deadline: float | None, now: float) -> bool:
    return deadline is not None and deadline <= now
