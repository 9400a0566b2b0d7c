"""The lines of `--events`, written on a thread so that a slow reader cannot stop the game."""

import json
import os
import sys
import threading
import time
from queue import Queue

from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import Quit
from companion.protocol.effects import Effect
from companion.protocol.public_events import PublicEvent
from companion.system.pipes import is_closed_pipe

LONGEST_BACKLOG = 10_000
"""While this many lines wait for the reader, new ones are dropped."""
CLOSING_SECONDS = 1.0


class EventStream(Device):
    def start(self, post: Post) -> None:
        self._lines: Queue[bytes] = Queue()
        self._thread = threading.Thread(target=self._write, args=(post,), daemon=True)
        self._thread.start()

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, PublicEvent) and self._lines.qsize() < LONGEST_BACKLOG:
            line = {"event": "", "t": time.monotonic(), **effect.line()}  # These keys first.
            self._lines.put(f"{json.dumps(line)}\n".encode())

    def _write(self, post: Post) -> None:
        """Writes the queued lines until the empty one that `close` sends."""
        try:
            while line := self._lines.get():
                while line:  # Not through sys.stdout, whose lock a stuck thread would keep at exit.
                    line = line[os.write(sys.stdout.fileno(), line) :]
        except OSError as error:
            if is_closed_pipe(error):
                log.info("the reader of the events has gone, so the box stops")
                post(Quit())
            else:
                log.warning("no events: they cannot be written (%s); play goes on", error.strerror)

    def close(self) -> None:
        self._lines.put(b"")
        self._thread.join(CLOSING_SECONDS)
