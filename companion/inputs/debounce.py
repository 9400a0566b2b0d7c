"""Turns a contact's time-stamped edges into presses and releases, with no clock or pins."""

from typing import NamedTuple

PRESS_SECONDS = 0.002
"""A press must last this long: more than the noise on a long lead, but too little to be felt."""
RELEASE_SECONDS = 0.015
"""A release must last this long, which is more than any gap in a contact's chatter."""


class SwitchChange(NamedTuple):
    """A press or a release, and the time at which it began."""

    down: bool
    at: float


class Debouncer:
    """Debounces one switch. One that is active from the start is no press until it has let go."""

    def __init__(self, active: bool) -> None:
        self.held = False
        """Whether a press has been reported, and its release has not."""
        self._steady = self._latest = active
        self._since = 0.0
        self._edge_is_late = False

    def edge(self, active: bool, at: float) -> SwitchChange | None:
        """Takes the next edge. Returns the change before it, if that lasted long enough."""
        # The same level twice means that an edge was lost, so nothing is known to have lasted.
        change = self._accept(at) if active != self._latest else None
        self._latest, self._since, self._edge_is_late = active, at, False
        return change

    def deadline(self) -> float | None:
        """When to call `settle`, if no edge comes first."""
        if self._latest == self._steady or self._edge_is_late:
            return None
        return self._due()

    def settle(self, active: bool, now: float) -> SwitchChange | None:
        """Takes the pin's level, read just now, and returns the change that has lasted, if any.

        Edges may be delivered long after they happen, so silence alone proves nothing. If the
        level is not what the last edge left, another is on its way and its stamp will decide.
        """
        self._edge_is_late = active != self._latest
        return None if self._edge_is_late else self._accept(now)

    def _due(self) -> float:
        return self._since + (PRESS_SECONDS if self._latest else RELEASE_SECONDS)

    def _accept(self, now: float) -> SwitchChange | None:
        if self._latest == self._steady or now < self._due():
            return None
        self._steady = self._latest
        if self._steady == self.held:
            return None
        self.held = self._steady
        return SwitchChange(self.held, self._since)
