"""Temporary folders on the card, each for one request."""

import shutil
import tempfile

from companion.files.faults import MEGABYTE
from companion.page.server.refusals import Refused
from companion.storage.folders import Folders

SPARE_MEGABYTES = 50
"""This much of the disk is left free for the journal."""


class Scratch:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.cache / "uploads"
        shutil.rmtree(self._folder, ignore_errors=True)

    def check_room(self, size: int) -> None:
        """Refuses the request unless this many bytes fit on the disk, with some to spare."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free < size + SPARE_MEGABYTES * MEGABYTE:
            raise Refused(507, "full")

    def folder(self) -> tempfile.TemporaryDirectory[str]:
        self.check_room(0)
        return tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True)
