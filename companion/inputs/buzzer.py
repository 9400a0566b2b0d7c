"""Plays notes on a piezo, one deadline at a time."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.inputs.pins import close_pin

LOUDEST_DUTY = 0.5
SOFTEST_DUTY = 0.01
"""However low the volume, a note gets this duty. Some factories would round less to silence."""


class Buzzer:
    def __init__(self, pin: Any) -> None:
        self._pin = pin
        self._notes: deque[tuple[float, float]] = deque()
        self._duty = 0.0
        self.deadline: float | None = None

    def play(self, notes: Sequence[tuple[float, float]], volume: float, now: float) -> None:
        """Starts these (hertz, seconds) notes in place of what is playing. 0 Hz is a rest."""
        self._notes = deque(notes if volume > 0 else ())
        self._duty = max(SOFTEST_DUTY, min(volume, 1) * LOUDEST_DUTY)
        self._next(now)

    def poll(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self._next(now)

    def stop(self) -> None:
        self._notes.clear()
        self.deadline = None
        self._silence()

    def close(self) -> None:
        self.stop()
        close_pin(self._pin)

    def _next(self, now: float) -> None:
        if not self._notes:
            self.stop()
            return
        hertz, seconds = self._notes.popleft()
        self.deadline = now + seconds
        if hertz <= 0:
            self._silence()
            return
        try:
            self._pin.frequency = hertz
            self._pin.state = self._duty
        except Exception:  # No PWM; each factory says so in its own way.
            self.stop()

    def _silence(self) -> None:
        # Software PWM costs CPU even at no duty, and may be stopped with the pin high.
        with suppress(Exception):
            self._pin.frequency = None
        with suppress(Exception):
            self._pin.state = 0
