"""Turns what a source delivers into sightings: a stream of pictures, or a file that is replaced."""

from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path

from companion.core.sighting import Sighting, lost
from companion.sight.hands import AT_REST
from companion.sight.pictures import BrokenPicture, at_most, read_picture
from companion.sight.watcher import AnyEye, Frame, Watcher

_OPENING_SECONDS = 6.0
_GONE_SECONDS = 3.0
_WRITING_SECONDS = 0.5
"""A file that is missing or cut short for less than this is only being replaced."""


class Feed:
    latest: Frame | None = None
    pause = 0.5
    """How many seconds may pass before the next `poll`, if no picture comes."""

    def follow(self, eye: AnyEye | None) -> None:
        """Has this eye judge the pictures from now on, beginning with the present one."""
        raise NotImplementedError

    def poll(self, now: float) -> Sighting | None:
        """Returns what has changed since the last poll, if anything has."""
        raise NotImplementedError


class Stream(Feed):
    def __init__(self, now: float) -> None:
        self._watcher: Watcher | None = None
        self._judged: Frame | None = None
        self._gone_at = now + _OPENING_SECONDS

    def deliver(self, frame: Frame) -> None:
        """Takes a picture from any thread. One that has not been judged yet is dropped."""
        self.latest = frame

    def follow(self, eye: AnyEye | None) -> None:
        self._eye, self._watcher = eye, Watcher(eye) if eye else None

    def poll(self, now: float) -> Sighting | None:
        frame = self.latest
        if frame and frame is not self._judged:
            self._judged = frame
            with suppress(BrokenPicture):  # A webcam sends a torn one now and then.
                sighting = self._watcher.see(frame) if self._watcher else lost("no_photo")
                self._gone_at = now + _GONE_SECONDS
                return sighting
        if now < self._gone_at:
            return None
        self.follow(self._eye)
        if frame and now - frame.at < _GONE_SECONDS:
            return lost("broken")
        self.latest = None
        return lost("no_camera")


class PictureFile(Feed):
    pause = 0.1

    def __init__(self, path: Path) -> None:
        self._path = path

    def follow(self, eye: AnyEye | None) -> None:
        self._eye = eye
        self._version: object = ()
        self._overdue_at = self._rested_at = inf
        self._fault = lost("no_camera")

    def poll(self, now: float) -> Sighting | None:
        version = None
        with suppress(OSError):
            status = self._path.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
        if version != self._version:
            self._version, self._rested_at = version, inf
            return self._read(now)
        if now >= self._overdue_at:
            self.latest, self._overdue_at = None, inf
            return self._fault
        if now >= self._rested_at and self._eye and self.latest:
            self._rested_at = inf
            return self._eye.look(self._pixels, AT_REST)
        return None

    def _read(self, now: float) -> Sighting | None:
        try:
            self._pixels = read_picture(self._path)
        except BrokenPicture:
            self._fault = lost("broken" if self._version else "no_camera")
            self._overdue_at = min(self._overdue_at, now + _WRITING_SECONDS)
            return None
        self.latest, self._overdue_at = Frame(now, partial(at_most, self._pixels)), inf
        sighting = self._eye.look(self._pixels) if self._eye else lost("no_photo")
        if sighting.state == "covered":
            self._rested_at = now + AT_REST
        return sighting
