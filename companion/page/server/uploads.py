"""Takes in a file within the stated limits, into a folder that goes when the request ends."""

import asyncio
import re
import shutil
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from companion.core.errors import BadInput
from companion.files.faults import MEGABYTE
from companion.page.server.refusals import Refused
from companion.storage.folders import Folders

T = TypeVar("T")
MOST_MEGABYTES = {"picture": 100, "photo": 100, "sound": 100, "wheel": 100, "backup": 200}
MOST_A_MINUTE = 120
MOST_AT_ONCE = 4
SPARE_MEGABYTES = 50
"""This much of the disk is left free for the journal."""
STALL_SECONDS = 30
_LONGEST_ENDING = 8
"""The most characters in a file's ending, with its dot."""
_MOST_STEM_BYTES = 120
_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"/\\|?*]')
_DEVICE_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")


def file_name(typed: str, fallback: str) -> str:
    """Makes a typed name into one that any computer can hold, and that stays in its folder."""
    plain = "".join(letter if letter.isprintable() else " " for letter in typed)
    name = " ".join(_FORBIDDEN_ON_WINDOWS.sub(" ", plain).split()).lstrip(".~$ ").rstrip(". ")
    ending = Path(name).suffix
    if len(ending) > _LONGEST_ENDING:
        ending = ""
    stem = name.removesuffix(ending).encode()[:_MOST_STEM_BYTES].decode(errors="ignore").strip()
    if _DEVICE_ON_WINDOWS.fullmatch(stem):
        stem += "_"
    return (stem or fallback) + ending


class Uploads:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.cache / "uploads"
        self._began: deque[float] = deque(maxlen=MOST_A_MINUTE)
        self._running = 0
        self._heavy = asyncio.Lock()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _admit(self, request: web.Request, kind: str) -> None:
        """Refuses an upload that is past a limit, before a byte of it is read."""
        size, now = request.content_length, time.monotonic()
        if size is None or "Content-Encoding" in request.headers:
            raise Refused(411, "refused")
        if size > MOST_MEGABYTES[kind] * MEGABYTE:
            raise Refused(413, "too_big", f"{MOST_MEGABYTES[kind]} MB")
        too_often = len(self._began) == MOST_A_MINUTE and now < self._began[0] + 60
        if too_often or self._running >= MOST_AT_ONCE:
            raise Refused(429, "too_many")
        self.check_room(size)
        self._began.append(now)

    def check_room(self, size: int) -> None:
        """Refuses the request unless this many bytes fit on the disk, with some to spare."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free < size + SPARE_MEGABYTES * MEGABYTE:
            raise Refused(507, "full")

    def scratch(self) -> tempfile.TemporaryDirectory[str]:
        """Makes a temporary folder for one request."""
        self.check_room(0)
        return tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True)

    @asynccontextmanager
    async def received(self, request: web.Request, kind: str, name: str) -> AsyncIterator[Path]:
        """Yields the request's body as a file. A refusal of that file does not name its folder."""
        self._admit(request, kind)
        self._running += 1
        try:
            with self.scratch() as folder:
                path = Path(folder, "in", file_name(name, kind))
                path.parent.mkdir()
                with path.open("wb") as file:
                    while piece := await asyncio.wait_for(request.content.readany(), STALL_SECONDS):
                        await asyncio.to_thread(file.write, piece)
                try:
                    yield path
                except BadInput as fault:
                    refused = Refused.of(fault)
                    refused.detail = refused.detail.replace(f"{path.parent}/", "")
                    raise refused from None
        finally:
            self._running -= 1

    async def working(self, work: Callable[..., T], *arguments: object) -> T:
        """Runs a heavy job on a thread. Such jobs take turns, since the box has only 512 MB."""
        async with self._heavy:
            return await asyncio.to_thread(work, *arguments)
