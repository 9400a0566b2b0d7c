"""What the loop needs of anything with wires, files or a clock."""

from collections.abc import Callable

from companion.engine.box import Box
from companion.protocol.device_events import Event
from companion.protocol.effects import Effect

Post = Callable[[Event | None], None]
"""Queues an event for the box, from any thread. None only wakes the loop, to ask for deadlines."""


class Device:
    """Something that the loop drives.

    The loop calls these methods on its own thread, so none of them may wait, and none may raise.
    """

    def start(self, post: Post) -> None:
        """Goes live. A part that is missing gets one line in the log, and is looked for again."""

    def apply(self, effect: Effect, now: float) -> None:
        """Carries out the effect if it concerns this device."""

    def answer_pointer(self, box: Box) -> None:
        """Shows what came of a tap at once, before the box spends time on its own screen."""

    def observe(self, box: Box) -> None:
        """Looks at the box, once it has handled some events and their effects are applied."""

    def deadline(self) -> float | None:
        """When `poll` is next due, if ever. The loop asks each time that it is about to sleep."""
        return None

    def poll(self, now: float) -> None:
        """Does the work that was waiting for the deadline, which has now come."""

    def close(self) -> None:
        pass
