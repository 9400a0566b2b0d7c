"""Resting on a target chooses it. A gaze wanders, so what it has earned is kept for a moment."""

from math import floor

GLANCE_SECONDS = 0.75
RING_STEPS = 12


class Dwell:
    def __init__(self) -> None:
        self.target: int | None = None
        self._began = 0.0
        """When a gaze that had never strayed would have come onto it."""
        self._left: dict[int, tuple[float, float]] = {}
        """For each target, when the gaze left it, and how long it had rested by then."""

    def move_to(self, target: int | None, now: float) -> bool:
        """Whether that is a new target, and not a return from a glance away."""
        if self.target is not None:
            self._left[self.target] = now, now - self._began
        self.target = target
        if target is None:
            return False
        left_at, rested = self._left.get(target, (float("-inf"), 0.0))
        returns = now - left_at <= GLANCE_SECONDS
        self._began = now - rested * returns
        return not returns

    def filled(self, now: float, seconds: float) -> float:
        return min(1.0, floor((now - self._began) / seconds * RING_STEPS + 1e-6) / RING_STEPS)

    def deadline(self, now: float, seconds: float) -> float | None:
        if self.target is None or self.filled(now, seconds) == 1:
            return None
        return self._began + (self.filled(now, seconds) + 1 / RING_STEPS) * seconds
