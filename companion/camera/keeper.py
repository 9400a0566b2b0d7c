"""Keeps sight running while there is work for it, and starts it again if it dies or stalls.

All of that happens on a thread, so that the game never waits for it.
"""

import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from queue import Empty, Queue

from companion.camera import messages
from companion.camera.finding import is_a_picture_file
from companion.core.sighting import lost
from companion.core.snapshot import Snapshot
from companion.device import Post
from companion.games.watched import watched_board
from companion.log import log
from companion.protocol.device_events import CameraSwitched, PhotoSighted, Sighted
from companion.storage.camera_pictures import note_camera_picture
from companion.storage.folders import Folders
from companion.system.connection import Helper, HelperConnection
from companion.system.extras import INSTALL_CAMERA, has_camera_libraries
from companion.system.service import is_service

SERVICE_SOCKET = Path("/run/companion-sight.socket")
"""systemd starts sight's own unit for whoever connects here."""
STARTING_SECONDS, STALLED_SECONDS = 40.0, 4 * messages.ALIVE_SECONDS
RESTART_PAUSES = (0, 2, 10, 30, 120)
STEADY_SECONDS = 60
"""Sight that has worked this long is started again at once."""
LINGERING_SECONDS = 8.0
"""For this long after the page's last errand, sight and the camera stay ready for another."""
_SIGHT = Helper(
    "sight",
    "companion.sight",
    SERVICE_SOCKET,
    messages.FromSight,
    (messages.Duty, messages.PhonePicture),
)
_Link = HelperConnection[messages.ToSight, messages.FromSight]
WhenDone = Callable[[messages.ErrandDone], None]


class SightKeeper:
    def __init__(self, folders: Folders, post: Post) -> None:
        self._folders, self._post = folders, post
        self._snapshot: Snapshot | None = None
        self._chosen = self._duty = messages.Duty()
        """What the settings ask for, and what sight has been told."""
        self._link: _Link | None = None
        self._run = 0
        """Counts the starts, so that the last words of an ended process are known as such."""
        self._began = self._silent_at = self._restart_at = 0.0
        self._deaths = 0
        self._viewed_until = self._needed_until = 0.0
        self._tickets = count(1)
        self._errands: dict[int, WhenDone] = {}
        self._jobs: Queue[Callable[[], None] | None] = Queue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self._jobs.put(partial(self._choose, snapshot))

    def take_picture(self, jpeg: bytes) -> None:
        """Passes on a picture from a phone that stands in for the camera."""
        if link := self._link:
            link.send(messages.PhonePicture(jpeg))

    def run(self, errand: Callable[[int], messages.ToSight], done: WhenDone) -> None:
        """Sends the errand that is made from a ticket. It is answered, if need be as failed."""
        self._jobs.put(partial(self._send, errand, done))

    def read_photo(self, jpeg: bytes, done: WhenDone) -> None:
        """Has a photo of the game read, and gives the box what is in it if the board is clear."""
        self._jobs.put(partial(self._read_photo, jpeg, done))

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(3)

    def _work(self) -> None:
        while True:
            is_idle = not self._link and self._wanted() == messages.Duty()
            try:
                job = self._jobs.get(timeout=None if is_idle else 1)
            except Empty:
                job = self._look_after
            if job is None:
                return self._stop()
            job()
            self._look_after()

    def _choose(self, snapshot: Snapshot) -> None:
        source = snapshot.settings.camera.source
        if is_a_picture_file(source):
            picture = self._folders.settings.parent / source
            note_camera_picture(self._folders, picture)
            source = str(picture)
        self._chosen = messages.Duty(source, watched_board(snapshot))

    def _wanted(self) -> messages.Duty:
        """The camera is open only while it has a board to follow, or a parent looks through it."""
        has_a_use = self._chosen.board or time.monotonic() < self._viewed_until
        return self._chosen if has_a_use and self._chosen.source != "off" else messages.Duty()

    def _look_after(self) -> None:
        now, duty = time.monotonic(), self._wanted()
        is_new, self._duty = duty != self._duty, duty
        if is_new:
            self._post(CameraSwitched(duty.source != "off"))
        if duty.source == "off" and not self._errands and now >= self._needed_until:
            self._stop()
        elif self._link and now > self._silent_at:
            self._failed("has stalled")
        elif self._link and is_new:
            self._link.send(duty)
        elif not self._link and now >= self._restart_at:
            self._start()

    def _start(self) -> None:
        self._run += 1
        self._began = time.monotonic()
        self._silent_at = self._began + STARTING_SECONDS
        if not has_camera_libraries():
            self._failed(f"needs OpenCV. {INSTALL_CAMERA}", for_good=True)
            return
        in_a_unit = is_service() and SERVICE_SOCKET.exists()
        try:
            self._link = _Link(_SIGHT, None if in_a_unit else (), partial(self._queue, self._run))
        except OSError as error:
            self._failed(f"cannot be started ({error})")
        else:
            self._link.send(self._duty)

    def _send(self, errand: Callable[[int], messages.ToSight], done: WhenDone) -> None:
        ticket = next(self._tickets)
        message, self._errands[ticket] = errand(ticket), done
        self._needed_until = time.monotonic() + LINGERING_SECONDS
        if isinstance(message, messages.ShowView):
            self._viewed_until = self._needed_until
        self._look_after()
        if self._link:
            self._link.send(message)
        else:
            self._fail_errands()

    def _read_photo(self, jpeg: bytes, done: WhenDone) -> None:
        board = self._chosen.board
        if board is None:
            done(messages.ErrandDone(0, lost("no_photo")))
            return

        def read(answer: messages.ErrandDone) -> None:
            sighting = messages.checked(answer.sighting, board)
            if sighting.state == "clear":
                self._post(PhotoSighted(board.places, sighting))
            done(messages.ErrandDone(answer.ticket, sighting))

        self._send(lambda ticket: messages.ReadPhoto(ticket, board, jpeg), read)

    def _queue(self, run: int, message: messages.FromSight | None) -> None:
        self._jobs.put(partial(self._heard, run, message))

    def _heard(self, run: int, message: messages.FromSight | None) -> None:
        if run != self._run or not self._link:
            return
        self._silent_at = time.monotonic() + STALLED_SECONDS
        match message:
            case None:
                self._failed("has stopped")
            case messages.Noticed(duty, sighting) if duty == self._duty and duty.board:
                self._post(Sighted(duty.board.places, messages.checked(sighting, duty.board)))
            case messages.ErrandDone(ticket) if ticket in self._errands:
                self._errands.pop(ticket)(message)

    def _failed(self, how: str, for_good: bool = False) -> None:
        log.warning("the camera's program %s; play goes on without it", how)
        if self._duty.board:
            self._post(Sighted(self._duty.board.places, lost("no_camera")))
        self._stop(seconds=0)
        if time.monotonic() > self._began + STEADY_SECONDS:
            self._deaths = 0
        pause = RESTART_PAUSES[min(self._deaths, len(RESTART_PAUSES) - 1)]
        self._restart_at = float("inf") if for_good else time.monotonic() + pause
        self._deaths += 1

    def _stop(self, seconds: float = 1.0) -> None:
        link, self._link = self._link, None
        if link:
            link.close(seconds)
        self._fail_errands()

    def _fail_errands(self) -> None:
        while self._errands:
            ticket, done = self._errands.popitem()
            done(messages.ErrandDone(ticket, lost("no_camera")))
