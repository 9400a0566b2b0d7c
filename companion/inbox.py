"""The loop's queue of events."""

from collections import deque
from contextlib import suppress
from threading import Lock

from companion.protocol.device_events import Event


class Inbox:
    """Any thread or signal handler may put an event in, and one thread takes them out.

    Python's own queues will not do. A signal handler that puts into a `Queue` can deadlock. Before
    Python 3.13, a `SimpleQueue` whose time runs out just as it begins to wait waits for ever.
    """

    def __init__(self) -> None:
        self._events: deque[Event | None] = deque()
        self._bell = Lock()
        """Putting an event in unlocks it."""

    def __bool__(self) -> bool:
        return bool(self._events)

    def put(self, event: Event | None) -> None:
        """None only wakes the loop."""
        self._events.append(event)
        with suppress(RuntimeError):  # It has been rung already.
            self._bell.release()

    def wait(self, seconds: float | None) -> None:
        """Sleeps until there is an event, or until the time is up."""
        self._bell.acquire(blocking=False)
        if not self._events:
            self._bell.acquire(timeout=-1 if seconds is None else seconds)

    def take(self, most: int | None = None) -> list[Event | None]:
        """Takes out the oldest events, without waiting for any."""
        count = len(self._events) if most is None else min(most, len(self._events))
        return [self._events.popleft() for _ in range(count)]
