"""Sight's own process. It does what the box asks on standard input, and ends when that closes."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, Queue

import msgspec

from companion.camera import messages
from companion.camera.finding import is_a_picture_file
from companion.core.sighting import Sighting, Watched, WatchedTiles, lost
from companion.log import log
from companion.sight.cameras import Camera
from companion.sight.drawing import with_places
from companion.sight.eye import eye_for
from companion.sight.feeds import Feed, PictureFile, Stream
from companion.sight.hands import AT_REST
from companion.sight.loose.eye import LooseEye
from companion.sight.loose.taps import flattened
from companion.sight.pictures import LONGEST_SIDE, BrokenPicture, as_jpeg, decode
from companion.sight.spaces import find_spaces
from companion.sight.watcher import AnyEye, Frame
from companion.system.notifying import has_own_watchdog, notify


class Sight:
    def __init__(
        self, send: Callable[[messages.FromSight], None], wake: Callable[[], None]
    ) -> None:
        self._send, self._wake = send, wake
        self._duty = messages.Duty()
        self._camera: Camera | None = None
        self._eye: AnyEye | None = None
        self._sighting: Sighting | None = None
        self.feed: Feed | None = None

    def heard(self, message: messages.ToSight) -> None:
        match message:
            case messages.Duty():
                self._take_up(message)
            case messages.PhonePicture(jpeg) if self._duty.source == "phone":
                self._deliver(Frame(time.monotonic(), partial(decode, jpeg)))
            case messages.Errand(ticket):
                try:
                    self._send(self._run(message))
                except BrokenPicture:
                    self._send(messages.ErrandDone(ticket, lost("broken")))

    def poll(self, now: float) -> None:
        sighting = self.feed.poll(now) if self.feed else None
        if sighting and (sighting.state == "clear" or sighting != self._sighting):
            self._sighting = sighting
            self._send(messages.Noticed(self._duty, sighting))

    def _take_up(self, duty: messages.Duty) -> None:
        before, self._duty = self._duty, duty
        if duty.source != before.source:
            self.close()
            self._open(duty.source)
        self._eye, self._sighting = _eye(duty.board), None
        if self.feed:
            self.feed.follow(self._eye)

    def _open(self, source: str) -> None:
        if is_a_picture_file(source):
            self.feed = PictureFile(Path(source))
        elif source != "off":
            self.feed = Stream(time.monotonic())
            self._camera = None if source == "phone" else Camera(source, self._deliver)

    def _deliver(self, frame: Frame) -> None:
        if isinstance(feed := self.feed, Stream):
            feed.deliver(frame)
            self._wake()

    def _run(self, errand: messages.Errand) -> messages.ErrandDone:
        if isinstance(errand, messages.ReadPhoto):
            eye = _eye(errand.board)
            # A photo cannot be waited out, and whoever took it checks what is made of it.
            read = eye.look(decode(errand.jpeg), AT_REST) if eye else lost("no_photo")
            return messages.ErrandDone(errand.ticket, read)
        if isinstance(errand, messages.FindSpaces):
            spaces = find_spaces(decode(errand.jpeg))
            return messages.ErrandDone(errand.ticket, spaces=spaces)
        if isinstance(errand, messages.FlattenTaps):
            taps = flattened(decode(errand.jpeg), errand.tiles, errand.others)
            return messages.ErrandDone(errand.ticket, taps=taps)
        assert isinstance(errand, messages.ShowView)
        frame, sighting = self.feed.latest if self.feed else None, self._sighting
        if frame is None:
            return messages.ErrandDone(errand.ticket, sighting)
        picture = frame.pixels(LONGEST_SIDE)
        if errand.with_places and self._eye and sighting:
            picture = with_places(picture, self._eye, sighting, numbered=False)
        return messages.ErrandDone(errand.ticket, sighting, as_jpeg(picture))

    def close(self) -> None:
        if self._camera:
            self._camera.close()
        self._camera = self.feed = None


def _eye(watched: Watched | None) -> AnyEye | None:
    if isinstance(watched, WatchedTiles):
        return LooseEye(watched.count, _eye(watched.marked))
    with suppress(BrokenPicture):
        return eye_for(watched.photo, watched.places) if watched else None
    return None


def main() -> None:
    with suppress(AttributeError, OSError):
        os.nice(5)  # A press comes first.
    with suppress(OSError):  # If memory runs out, Linux is to end this process and not the box.
        Path("/proc/self/oom_score_adj").write_text("900")
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    inbox: Queue[bytes | None] = Queue()
    """A line from the box, which is empty at its end; None only wakes this loop."""

    def listen() -> None:
        # Not through sys.stdin, whose lock this thread would keep at exit.
        for line in os.fdopen(0, "rb"):
            inbox.put(line)
        inbox.put(b"")
        time.sleep(messages.ALIVE_SECONDS)
        os._exit(1)  # The loop has stalled, and in a unit of its own the box cannot end it.

    def send(message: messages.FromSight) -> None:
        replies.write(msgspec.json.encode(message) + b"\n")

    threading.Thread(target=listen, daemon=True).start()
    sight, alive_at = Sight(send, partial(inbox.put, None)), 0.0
    with suppress(BrokenPipeError, ConnectionError):
        while (line := _next(inbox, sight.feed)) != b"":
            if line and (message := _message_in(line)):
                sight.heard(message)
            now = time.monotonic()
            if inbox.empty():  # Of pictures that have queued up, only the last is of use.
                sight.poll(now)
            if now >= alive_at:
                alive_at = now + messages.ALIVE_SECONDS / 2
                send(messages.Alive())
                if has_own_watchdog():
                    notify("READY=1\nWATCHDOG=1")
    sight.close()


def _message_in(line: bytes) -> messages.ToSight | None:
    try:
        message: messages.ToSight = msgspec.json.decode(line, type=messages.ToSight)
    except (ValueError, RecursionError) as error:  # The box may have ended in the middle of it.
        log.warning("the box said something senseless to sight: %s", error)
        return None
    return message


def _next(inbox: Queue[bytes | None], feed: Feed | None) -> bytes | None:
    try:
        return inbox.get(timeout=feed.pause if feed else Feed.pause)
    except Empty:
        return None


if __name__ == "__main__":
    main()
