"""The camera as a device of the box. Only this file is loaded until a camera is chosen."""

import threading
from typing import TYPE_CHECKING

from companion.core.snapshot import Snapshot
from companion.device import Device, Post
from companion.engine.box import Box
from companion.protocol.device_events import Event
from companion.storage.folders import Folders

if TYPE_CHECKING:
    from companion.camera.keeper import SightKeeper


class CameraLink(Device):
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._keeper: SightKeeper | None = None
        self._snapshot: Snapshot | None = None
        self._making = threading.Lock()

    def start(self, post: Post) -> None:
        self._post = post
        self._keeper = self._snapshot = None

    def keeper(self) -> "SightKeeper":
        """Returns what keeps sight running. The page asks too, from a thread of its own."""
        with self._making:
            self._keeper = self._keeper or self._new_keeper()
            if self._snapshot:
                self._keeper.follow(self._snapshot)
            return self._keeper

    def _new_keeper(self) -> "SightKeeper":
        from companion.camera.keeper import SightKeeper
        from companion.camera.note import SightNote

        note, post = SightNote(self._folders), self._post
        note.remove()  # The last run may have left one.

        def note_and_post(event: Event | None) -> None:
            note.follow(event)
            post(event)

        return SightKeeper(self._folders, note_and_post)

    def observe(self, box: Box) -> None:
        if box.snapshot is not self._snapshot:
            self._snapshot = box.snapshot
            if self._keeper or box.settings.camera.source != "off":
                self.keeper()

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
