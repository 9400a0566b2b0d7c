"""Tells a turn of the knob that means "spin" from a nudge, and from browsing."""

from math import inf

from companion.protocol.dialogue import Push

CLICKS_TO_SPIN = 3
SLOWEST_CLICK_SECONDS = 2.0
SHORTEST_REST_SECONDS = 0.15
"""The tail of one flick must not be the start of the next, whatever the settings say."""
TAIL_FACTOR = 1.5
"""A click belongs to the tail of a flick if it comes within this many times the flick's length."""
HASTY_CLICK_SECONDS = 0.15
"""Clicks that follow each other faster than this are too quick for anyone to read or hear."""
AT_REST_SECONDS = 0.5
"""A flick gathers speed and runs out, so all clicks with no such pause between them are its own."""


class Flick:
    def __init__(self) -> None:
        self._clicks = 0
        self._began = 0.0
        self._last = -inf
        self._spent = False
        self._tail_gap = 0.0

    def spend(self, now: float) -> None:
        """Notes that the clicks have served something: the knob has to rest before it can spin."""
        if not self.runs_on(now):
            self._tail_gap = 0.0
        self._last, self._spent, self._clicks = now, True, 0

    def let_run_out(self) -> None:
        """Takes every further click as the tail of a flick, until the knob is at rest."""
        self._tail_gap = AT_REST_SECONDS

    def runs_on(self, now: float) -> bool:
        """Whether the flick that set off the last spin is still turning the knob."""
        return now - self._last < self._tail_gap

    def turned(self, clicks: int, now: float, rest_seconds: float) -> Push | None:
        """Counts the clicks, and returns a push once enough have gone the same way."""
        gap, self._last = now - self._last, now
        if self._spent and gap < max(rest_seconds, SHORTEST_REST_SECONDS):
            return None
        self._spent = False
        goes_the_same_way = self._clicks * clicks > 0
        if not goes_the_same_way or gap > SLOWEST_CLICK_SECONDS:
            self._clicks, self._began = 0, now
        self._clicks += clicks
        if abs(self._clicks) < CLICKS_TO_SPIN:
            return None
        self.spend(now)
        seconds = now - self._began
        self._tail_gap = min(SHORTEST_REST_SECONDS, TAIL_FACTOR * seconds)
        return Push(1 if clicks > 0 else -1, liveliness=1 / (1 + 4 * seconds))


class FlickInAList:
    """Notices a flick among choices that must only be turned to on purpose.

    It counts turns and not their clicks, so a program can still jump to a choice with one `TURN`.
    """

    def __init__(self) -> None:
        self._hasty_turns = 0
        self._last = -inf
        self.focus_before = 0
        """Where the focus was when the knob was last at rest."""

    def is_one(self, clicks: int, focus: int, now: float) -> bool:
        """Takes note of a turn, and returns whether it makes a flick."""
        gap, self._last = now - self._last, now
        if gap >= AT_REST_SECONDS:
            self.focus_before = focus
        if gap >= HASTY_CLICK_SECONDS or self._hasty_turns * clicks < 0:
            self._hasty_turns = 0
        self._hasty_turns += 1 if clicks > 0 else -1
        return abs(self._hasty_turns) >= CLICKS_TO_SPIN
