"""What the loop needs of anything with wires, files or a clock."""

import logging
from collections.abc import Callable

from companion.core.effects import Effect
from companion.core.events import Event
from companion.engine.box import Box

Post = Callable[[Event | None], None]
"""Queues an event for the box, from any thread. None only wakes the loop, to ask for deadlines."""

log = logging.getLogger("companion")
"""One line on standard error for each thing that is missing."""


class Device:
    """The loop calls these on its own thread, so none of them may wait, and none may raise."""

    def start(self, post: Post) -> None:
        """Go live. A part that is missing gets one line in the log, and is looked for again."""

    def apply(self, effect: Effect, now: float) -> None:
        """Carry out the effect if it concerns this device."""

    def observe(self, box: Box) -> None:
        """The box has handled some events, and their effects have been applied."""

    def deadline(self) -> float | None:
        """When `poll` is next due. Asked each time that the loop is about to sleep."""
        return None

    def poll(self, now: float) -> None:
        """Called once the deadline has come."""

    def close(self) -> None:
        pass
