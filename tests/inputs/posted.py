"""Stands in for the loop's queue, for devices that post from their own thread."""

import queue
import time

from companion.protocol.device_events import Edge, Turn

PATIENCE = 20


class Posted(queue.Queue):
    def take(self, count):
        return [in_words(self.get(timeout=PATIENCE)) for _ in range(count)]


def in_words(event):
    """An event as the serial lines would have it, without the time, which cannot be foreseen."""
    if isinstance(event, Edge):
        return f"{'DOWN' if event.down else 'UP'} {event.switch}"
    return f"TURN {event.clicks}" if isinstance(event, Turn) else event


def wait_until(condition):
    until = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.005)
