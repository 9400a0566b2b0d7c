"""Makes clicks and presses of contacts that are sampled many times a millisecond."""

from time import ticks_diff  # type: ignore[attr-defined]

PRESS_US = 2_000  # Longer than the noise on a long lead.
RELEASE_US = 15_000  # Longer than any gap in a contact's chatter.
STEPS = (0, 1, 0, -1)  # By quarter cycles moved. Half a cycle could have been either way round.


class Switch:
    """Debounces one switch. One that is active from the start is not held until it has let go."""

    def __init__(self, active: bool) -> None:
        self.held = False
        self._steady = self._latest = active
        self._since = 0

    def sample(self, active: bool, now_us: int) -> None:
        if active != self._latest:
            self._latest = active
            self._since = now_us
        # The ticks wrap, so only those of a change that is under way may be compared.
        elif active != self._steady:
            needed = PRESS_US if active else RELEASE_US
            if ticks_diff(now_us, self._since) >= needed:
                self.held = self._steady = active


def phase_of(a: bool, b: bool) -> int:
    """The quarter of its cycle that a knob is in, by its closed contacts. Clockwise, A is first."""
    if a:
        return 2 if b else 1
    return 3 if b else 0


class Knob:
    def __init__(self, edges_per_click: int, a: bool, b: bool) -> None:
        self._edges = edges_per_click
        self._phase = phase_of(a, b)
        self._travel = 0

    def sample(self, a: bool, b: bool) -> int:
        """Returns 1 or -1 as the knob comes to rest a click further on, else 0."""
        phase = phase_of(a, b)
        self._travel += STEPS[(phase - self._phase) % 4]
        self._phase = phase
        if phase % self._edges:
            return 0
        travel = self._travel
        self._travel = 0
        if 2 * abs(travel) < self._edges:
            return 0
        return 1 if travel > 0 else -1
