"""The clock of a scan."""

from msgspec import Struct

FIRST_ITEM_EXTRA_SECONDS = 0.7
"""How much longer a scan stays on the item that it starts from."""
LATE_SECONDS = 0.4
PROGRAM_SECONDS = 0.03
"""A press that follows a step sooner than this is a program's answer to the `focus` event."""
TIMER_STEPS = 12
GATHERING_SECONDS = 30.0
"""How long a child may need to gather a movement."""
HEARING_SECONDS = 0.7
"""A press that follows a step sooner than this was most likely begun for the item before."""


class Scanned(Struct, frozen=True):
    """How a scan came to its choice."""

    rounds: int
    seconds: float | None = None
    """In an auto scan, from the end of the words of the item that was meant to the press."""
    is_late: bool = False


def is_late(pressed: float, stepped: float) -> bool:
    """Whether a press was meant for the item before the step: nobody has heard the new one yet.

    A program that answers the step's event at once does mean the new item.
    """
    return PROGRAM_SECONDS <= pressed - stepped < LATE_SECONDS


class Countdown:
    """The time for one item. It starts once the item has been heard, and runs out in steps."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end: float | None = None

    def expired(self, now: float, heard: bool) -> bool:
        """Whether the time is up. The first call after the item has been heard starts the clock."""
        if self._end is None and heard:
            self._end = now + self._seconds
        return heard and self._end is not None and now >= self._end

    def restart(self) -> None:
        self._end = None

    @property
    def end(self) -> float | None:
        """When the time is up; None while the clock has not started."""
        return self._end

    def left(self, now: float) -> float:
        """The share of the time that is left, from 1 down to 0 in whole steps."""
        return self._steps_left(now) / TIMER_STEPS

    def next_step(self, now: float) -> float | None:
        """When `left` next changes, if the clock is running."""
        if self._end is None or now >= self._end:
            return None
        return self._end - (self._steps_left(now) - 1) * self._seconds / TIMER_STEPS

    def _steps_left(self, now: float) -> int:
        if self._end is None:
            return TIMER_STEPS
        steps = (self._end - now) / self._seconds * TIMER_STEPS
        if steps <= 0:
            return 0
        # Rounded up, but not where only a rounding error would hold a step back at its deadline.
        return min(TIMER_STEPS, int(steps - 1e-6) + 1)
