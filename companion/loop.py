"""The one thread that decides. It sleeps until the next event or deadline."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue

from companion.device import Device
from companion.displays.display import Display
from companion.engine.box import Box
from companion.protocol.device_events import Event, PointerMoved, Quit, Tick
from companion.protocol.effects import Configure, Effect, PlayTune
from companion.protocol.public_events import Ready
from companion.system import heap

MOST_EVENTS_A_FRAME = 64
QUIET_SECONDS = 0.015
"""With this long to spare, the screen that a press would bring is painted in advance."""
EVENTS_BETWEEN_TIDYING = 150
Inbox = SimpleQueue[Event | None]


class Loop:
    def __init__(self, box: Box, display: Display, devices: Sequence[Device], inbox: Inbox) -> None:
        self._box, self._display, self._inbox = box, display, inbox
        self._devices = [*devices, display]
        self._untidied = 0

    def run(self) -> Quit:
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
        events = self._wait()
        now = time.monotonic()
        for device in self._devices:
            if (due := device.deadline()) is not None and due <= now:
                device.poll(now)
        events += [self._inbox.get() for _ in range(min(self._inbox.qsize(), MOST_EVENTS_A_FRAME))]
        if (due := self._box.deadline()) is not None and due <= now:
            events.append(Tick())
        heard = [each for event in events if event for each in self._interpreted(event, now)]
        effects = [effect for event in heard for effect in self._box.handle(event, now)]
        if heard or self._display.stale:
            self._carry_out(effects)
        self._untidied += len(events)
        if self._untidied >= EVENTS_BETWEEN_TIDYING:
            self._untidied = 0
            heap.tidy()
        return next((event for event in events if isinstance(event, Quit)), None)

    def _interpreted(self, event: Event, now: float) -> list[Event]:
        return self._display.interpret(event, now) if isinstance(event, PointerMoved) else [event]

    def _wait(self) -> list[Event | None]:
        deadlines = [self._box.deadline(), *(device.deadline() for device in self._devices)]
        due = min((deadline for deadline in deadlines if deadline is not None), default=None)
        if self._inbox.empty() and (due is None or due > time.monotonic() + QUIET_SECONDS):
            self._display.prepare(self._box.upcoming(), self._box.settings)
        with suppress(Empty):
            return [
                self._inbox.get(timeout=None if due is None else max(0, due - time.monotonic()))
            ]
        return []

    def _carry_out(self, effects: list[Effect]) -> None:
        """Sound first, then the frame, then the rest: an event is true once it is reported."""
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
