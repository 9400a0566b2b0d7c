"""Reads the edges of gpiod's lines, on one thread, in the order in which they happened."""

import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter

from gpiod import EdgeEvent, LineRequest

MOST_EDGES = 256
"""The edges that the kernel keeps for a line. One chattering press uses up its usual 16."""

OnEdge = Callable[[float, int], None]
"""A callback for the kernel's stamp, in seconds on the monotonic clock, and the new level."""


class EdgeReader:
    def __init__(self) -> None:
        self._poller = select.epoll()
        self._lines: dict[int, tuple[LineRequest, OnEdge]] = {}
        self._lock = threading.RLock()
        threading.Thread(target=self._run, name="edges", daemon=True).start()

    def watch(self, line: LineRequest, on_edge: OnEdge) -> None:
        with self._lock:
            self._lines[line.fd] = line, on_edge
            self._poller.register(line.fd, select.EPOLLIN)

    def forget(self, line: LineRequest) -> None:
        """Stops watching a line. Once this returns, it is not being read and may be released."""
        with self._lock:
            if self._lines.pop(line.fd, None):
                self._poller.unregister(line.fd)

    def _run(self) -> None:
        edges: list[tuple[float, int, OnEdge]] = []
        while True:
            if not edges:
                self._poller.poll()
            # Each line has its own queue, and a knob's direction is in the order across two. An
            # edge that comes during the reading waits, since an earlier one may have been missed.
            began = time.monotonic()
            edges = sorted(edges + self._read(), key=itemgetter(0))
            for at, level, on_edge in edges:
                if at <= began:
                    with suppress(Exception):  # One callback must not end all input.
                        on_edge(at, level)
            edges = [edge for edge in edges if edge[0] > began]

    def _read(self) -> list[tuple[float, int, OnEdge]]:
        edges = []
        with self._lock:
            for descriptor, _ in self._poller.poll(0):
                line, on_edge = self._lines[descriptor]
                try:
                    events = line.read_edge_events()
                except OSError:  # The chip has gone, and its lines would be ready for ever.
                    self.forget(line)
                    continue
                for event in events:
                    level = 1 if event.event_type == EdgeEvent.Type.RISING_EDGE else 0
                    edges.append((event.timestamp_ns / 1e9, level, on_edge))
        return edges
