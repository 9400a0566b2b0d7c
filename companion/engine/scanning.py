"""The clock of a scan."""

FIRST_ITEM_EXTRA_SECONDS = 0.7
LATE_SECONDS = 0.4
PROGRAM_SECONDS = 0.03
TIMER_STEPS = 12


def is_late(pressed: float, stepped: float) -> bool:
    """Whether a press was meant for the item before the step: nobody has heard the new one yet.

    A program that answers the step's event at once still gets the new item.
    """
    return PROGRAM_SECONDS <= pressed - stepped < LATE_SECONDS


class Countdown:
    """Runs only once the item has been heard, and shows its time running out in a few steps."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end: float | None = None

    def expired(self, now: float, heard: bool) -> bool:
        if self._end is None and heard:
            self._end = now + self._seconds
        return heard and self._end is not None and now >= self._end

    def restart(self) -> None:
        self._end = None

    @property
    def end(self) -> float | None:
        return self._end

    def left(self, now: float) -> float:
        return self._steps_left(now) / TIMER_STEPS

    def next_step(self, now: float) -> float | None:
        if self._end is None or now >= self._end:
            return None
        return self._end - (self._steps_left(now) - 1) * self._seconds / TIMER_STEPS

    def _steps_left(self, now: float) -> int:
        if self._end is None:
            return TIMER_STEPS
        steps = (self._end - now) / self._seconds * TIMER_STEPS
        return 0 if steps <= 0 else min(TIMER_STEPS, int(steps - 1e-6) + 1)
