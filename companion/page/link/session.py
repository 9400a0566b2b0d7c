"""What the box does for a running page. It is imported only once somebody asks for one."""

import errno
import threading
import time
from functools import partial

import msgspec

from companion.camera.device import CameraLink
from companion.camera.messages import ErrandDone, FindSpaces, FlattenTaps, ShowView
from companion.core.errors import BadInput, printable
from companion.device import Post
from companion.engine.box import Box
from companion.log import log
from companion.page.link import messages
from companion.page.link.connection import SERVICE_SOCKET, Connection
from companion.protocol import device_events
from companion.protocol.effects import Invite
from companion.protocol.view import View
from companion.storage.file_worker import FileWorker
from companion.storage.folders import Folders
from companion.storage.settings.file import save_if_good
from companion.storage.things.requests import KeeperAnswer
from companion.system.processes import own_program
from companion.system.service import is_service

RESTART_PAUSES = (0, 1, 3, 10, 30)
"""The seconds before a page that keeps dying is started again. After the last, it is left."""
STEADY_SECONDS = 60
"""A page that has served this long is started again at once."""


class Session:
    def __init__(
        self,
        folders: Folders,
        listen: str | None,
        post: Post,
        files: FileWorker,
        camera: CameraLink,
    ) -> None:
        self._camera = camera
        self._folders, self._listen = folders, listen
        self._post, self._files = post, files
        self._awaiting_a_start: list[int] = []
        self._started_for: list[int] = []
        """The tickets of requests for a restart: before it, and once it has come."""
        self._connection: Connection | None = None
        self._invite: Invite | None = None
        self._status: messages.Status | None = None
        self._view: View | None = None
        self._watched = False
        self._began, self._deaths = 0.0, 0
        self._is_wanted = False
        self._opening = threading.Lock()

    def open(self) -> None:
        """Starts the page, unless it is running."""
        with self._opening:
            if not (self._connection and self._connection.is_open):
                self._start()

    def _start(self) -> None:
        self._is_wanted = True
        self._watched, self._began = False, time.monotonic()
        try:
            self._connection = Connection(self._arguments(), self._heard)
        except OSError as error:
            log.warning("the page cannot be started: %s", error)
            self._answer_invite(None)
        # Only now: until here, the loop may have told its status to the page that has died.
        self._status = self._view = None
        self._post(device_events.Tick())  # This wakes the loop, which then calls `observe`.

    def _arguments(self) -> list[str] | None:
        """Returns the page's command line, or None if systemd runs it in a unit of its own."""
        if self._listen:
            return [*self._folders.flags, "--listen", self._listen, "--stay"]
        if is_service() and SERVICE_SOCKET.exists():
            return None
        return self._folders.flags

    def invite(self, invite: Invite) -> None:
        self._invite = invite
        self.open()
        self.send(messages.CodeWanted(invite.role, invite.country))

    def forget_phones(self) -> None:
        self.open()
        self.send(messages.ForgetAll())

    def _answer_invite(self, value: object) -> None:
        invite, self._invite = self._invite, None
        if invite:
            self._post(device_events.Fetched(invite, value))

    def send(self, message: messages.FromBox) -> None:
        if self._connection and self._connection.is_open:
            self._connection.send(message)

    def box_has_started(self) -> None:
        """Those who asked for it are told by `observe`, after the new status."""
        self._started_for, self._awaiting_a_start = self._awaiting_a_start, []

    def observe(self, box: Box) -> None:
        """Tells the page whatever has changed since it was last told."""
        snapshot = box.snapshot
        layouts = {game: dict(layout) for game, layout in snapshot.layouts.items()}
        status = messages.Status(
            snapshot.settings, snapshot.mistakes, box.badges, layouts, box.left_out
        )
        if status != self._status:
            self._status = status
            self.send(status)
        while self._started_for:
            self.send(messages.BoxReply(self._started_for.pop()))
        self._show(box)

    def show_at_once(self, box: Box) -> None:
        self._show(box)
        if self._connection and self._connection.is_open:
            self._connection.hand_over()

    def _show(self, box: Box) -> None:
        """Sends the view if it has changed, and a device watches."""
        if self._watched and (view := box.view()) != self._view:
            self._view = view
            self.send(messages.Shown(view))

    def _heard(self, message: messages.FromPage | None) -> None:
        """Acts on a message from the page. This runs on the connection's thread."""
        match message:
            case None:
                self._ended()
            case messages.Serving(url, table_url):
                self._post(device_events.PageOpened(url, table_url))
            case messages.Closing():
                self._is_wanted = False
            case messages.CodeMade(invitation):
                self._answer_invite(invitation)
            case messages.CodeEnded(paired):
                self._post(device_events.PairingEnded(paired))
            case messages.Watch(on):
                self._view, self._watched = None, on
                self._post(device_events.TableShown() if on else device_events.Tick())
            case messages.MarkAbsence(sector, is_away):
                self._post(device_events.AbsenceMarked(sector, is_away))
            case messages.PhoneLeft():
                self._post(device_events.ParentLeft())
            case messages.DevicePointed(question, aim, role):
                self._post(device_events.Pointed(question, aim, role))
            case messages.Speak(lines):
                self._post(device_events.SayAsked(lines))
            case messages.PhonesTime(local_seconds):
                self._files.take_phones_time(local_seconds, time.monotonic())
            case messages.Edit():
                self._files.in_turn(partial(self._edit, message))
            case messages.Keep():
                self._files.in_turn(partial(self._keep, message))
            case messages.PhoneSaw(jpeg):
                self._camera.keeper().take_picture(jpeg)
            case messages.AskSight():
                self._ask_sight(message)
            case messages.CheckUp(ticket):
                threading.Thread(target=self._check_up, args=(ticket,), daemon=True).start()
            case messages.StartAgain(ticket):
                self._awaiting_a_start.append(ticket)
                self._post(device_events.Quit(restart=True))

    def _ended(self) -> None:
        self._watched = False
        self._answer_invite(None)
        self._post(device_events.PairingEnded(paired=False))
        if time.monotonic() > self._began + STEADY_SECONDS:
            self._deaths = 0
        if self._is_wanted and self._deaths < len(RESTART_PAUSES):
            log.warning("the page has stopped, and is started again")
            time.sleep(RESTART_PAUSES[self._deaths])
            self._deaths += 1
            if self._is_wanted:
                self.open()

    def _edit(self, edit: messages.Edit) -> None:
        changes, saved = dict(edit.changes), None
        try:
            if changes:
                saved = save_if_good(self._folders.settings, changes)
        except (BadInput, OSError, TypeError, ValueError) as error:
            self.send(messages.BoxReply(edit.ticket, fault=str(error)))
        else:
            self.send(messages.BoxReply(edit.ticket, saved))
            self._post(device_events.ReloadAsked(frozenset(changes)))

    def _keep(self, keep: messages.Keep) -> None:
        try:
            answer = self._files.keep(keep.request, keep.playing)
        except Exception as error:  # Whatever it is, the page must not wait for ever.
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                self.send(messages.BoxReply(keep.ticket, KeeperAnswer(refusal="full")))
            else:
                self.send(messages.BoxReply(keep.ticket, fault=printable(error) or repr(error)))
        else:
            self.send(messages.BoxReply(keep.ticket, answer))
            if answer.has_changed:
                self._post(device_events.ReloadAsked(frozenset(answer.edited)))

    def _ask_sight(self, asked: messages.AskSight) -> None:
        def reply(done: ErrandDone) -> None:
            self.send(messages.BoxReply(asked.ticket, done))

        keeper = self._camera.keeper()
        if asked.kind == "photo":
            keeper.read_photo(asked.jpeg, reply)
        elif asked.kind == "spaces":
            keeper.run(partial(FindSpaces, jpeg=asked.jpeg), reply)
        elif asked.kind == "taps":
            keeper.run(
                lambda ticket: FlattenTaps(ticket, asked.jpeg, asked.tiles, asked.others), reply
            )
        else:
            keeper.run(partial(ShowView, with_places=asked.kind == "view"), reply)

    def _check_up(self, ticket: int) -> None:
        """Runs the doctor for the page, whose own unit is shown none of the devices."""
        try:
            doctor = own_program("companion.doctor", *self._folders.flags)
            self.send(messages.BoxReply(ticket, msgspec.json.decode(doctor.communicate()[0])))
        except (OSError, msgspec.DecodeError) as error:
            self.send(messages.BoxReply(ticket, fault=str(error)))

    def close(self) -> None:
        self._is_wanted = False
        if self._connection:
            self._connection.close()
