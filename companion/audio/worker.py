"""A thread for whatever could keep the loop waiting."""

import threading
from collections import deque
from collections.abc import Callable

from companion.log import log

SoundJob = Callable[[], object]
MOST_URGENT_JOBS = 32
"""Older ones are dropped, so that a stuck disk cannot fill the memory."""


class Worker:
    """Runs jobs one by one, urgent ones first. It starts with its first job, and never polls."""

    def __init__(self, name: str) -> None:
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._changed = threading.Condition()
        self._urgent: deque[SoundJob] = deque(maxlen=MOST_URGENT_JOBS)
        self._later: deque[SoundJob] = deque()
        self._busy = False
        self._closed = False

    def soon(self, job: SoundJob) -> None:
        self._add(self._urgent.append, job)

    def later(self, job: SoundJob, *, first: bool = False) -> None:
        self._add(self._later.appendleft if first else self._later.append, job)

    def wait(self, seconds: float) -> bool:
        """Waits for all jobs to be done, and returns whether they were within this time."""
        with self._changed:
            return self._changed.wait_for(
                lambda: not (self._busy or self._urgent or self._later), seconds
            )

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._urgent.clear()
            self._later.clear()
            self._changed.notify_all()

    def _add(self, add: Callable[[SoundJob], None], job: SoundJob) -> None:
        with self._changed:
            if not self._closed:
                add(job)
                if self._thread.ident is None:
                    self._thread.start()
                self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._urgent or self._later or self._closed)
                if self._closed:
                    return
                job = (self._urgent or self._later).popleft()
                self._busy = True
            try:
                job()
            except Exception as error:  # One bad clip must not silence all that follow.
                log.warning("a sound could not be prepared: %r", error)


class Notices:
    """Logs each message once, however often it comes."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def __call__(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            log.warning("%s", message)
