"""Resting on a target chooses it. A gaze wanders, so what it has earned is kept for a moment."""

from math import floor, inf

GLANCE_SECONDS = 0.75
"""A gaze that comes back to a target within this time has lost nothing."""
RING_STEPS = 12


class Dwell:
    def __init__(self) -> None:
        self.target: int | None = None
        self._began = 0.0
        """When the gaze would have come onto the target, had it never strayed."""
        self._left: dict[int, tuple[float, float]] = {}
        """For each target, when the gaze left it, and how long it had rested by then."""

    def move_to(self, target: int | None, now: float) -> bool:
        """Follows the gaze. Returns whether it is on a new target, and not back from a glance."""
        if self.target is not None:
            self._left[self.target] = now, now - self._began
        self.target = target
        if target is None:
            return False
        left_at, rested = self._left.get(target, (-inf, 0.0))
        is_new = now - left_at > GLANCE_SECONDS
        self._began = now if is_new else now - rested
        return is_new

    def filled(self, now: float, seconds: float) -> float:
        """How far the ring has filled, from 0 to 1 in whole steps."""
        # The small addition keeps rounding from holding a step back at its own deadline.
        steps = floor((now - self._began) / seconds * RING_STEPS + 1e-6)
        return min(1.0, steps / RING_STEPS)

    def deadline(self, now: float, seconds: float) -> float | None:
        """When the ring next grows, if it is still filling."""
        if self.target is None or self.filled(now, seconds) == 1:
            return None
        return self._began + (self.filled(now, seconds) + 1 / RING_STEPS) * seconds
