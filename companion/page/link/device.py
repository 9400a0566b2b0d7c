"""The page as a device of the box. Only this file is loaded until somebody asks for the page."""

import os
from typing import TYPE_CHECKING

from companion.camera.device import CameraLink
from companion.device import Device, Post
from companion.engine.box import Box
from companion.page.link import TABLE_NOTE
from companion.protocol.device_events import TableShown
from companion.protocol.effects import Effect, ForgetPhones, Invite
from companion.protocol.public_events import Ready
from companion.storage.file_worker import FileWorker
from companion.storage.folders import Folders

if TYPE_CHECKING:
    from companion.page.link.session import Session


class PageLink(Device):
    """Starts the page when it is first wanted.

    The page outlasts the restart that restoring a backup takes, so only `end` closes it.
    """

    def __init__(
        self, folders: Folders, listen: str | None, files: FileWorker, camera: CameraLink
    ) -> None:
        self.camera = camera
        self._folders, self._listen, self._files = folders, listen, files
        self._session: Session | None = None

    def start(self, post: Post) -> None:
        self._post = post

    def _opened(self) -> "Session":
        from companion.page.link.session import Session

        if self._session is None:
            self._session = Session(
                self._folders, self._listen, self._post, self._files, self.camera
            )
        return self._session

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Ready) and self._session:
            self._session.box_has_started()
        match effect:
            case Ready() if os.access(self._folders.data / TABLE_NOTE, os.F_OK):
                self._post(TableShown())
                self._opened().open()
            case Ready() if self._listen:
                self._opened().open()
            case Invite():
                self._opened().invite(effect)
            case ForgetPhones():
                self._opened().forget_phones()

    def answer_pointer(self, box: Box) -> None:
        if self._session:
            self._session.show_at_once(box)

    def observe(self, box: Box) -> None:
        if self._session:
            self._session.observe(box)

    def end(self) -> None:
        if self._session:
            self._session.close()
