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
MOST_MEGABYTES = {"picture": 40, "photo": 40, "sound": 40, "wheel": 100, "backup": 200}
MOST_A_MINUTE = 120
MOST_AT_ONCE = 4
SPARE_MEGABYTES = 50
"""Left free on the disk, for the journal."""
STALL_SECONDS = 30


def file_name(typed: str, fallback: str) -> str:
    """One that any computer can hold, and that stays in its folder."""
    plain = "".join(letter if letter.isprintable() else " " for letter in typed)
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", plain).split()).lstrip(".~$ ").rstrip(". ")
    stem, dot, ending = (
        name.rpartition(".") if len(Path(name).suffix) < 9 and "." in name else (name, "", "")
    )
    stem = stem.encode()[:120].decode(errors="ignore").strip()
    if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):
        stem += "_"
    return (stem or fallback) + dot + ending


class Uploads:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.cache / "uploads"
        self._began: deque[float] = deque(maxlen=MOST_A_MINUTE)
        self._running = 0
        self._heavy = asyncio.Lock()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _admit(self, request: web.Request, kind: str) -> None:
        """Before a byte of it is read."""
        size, now = request.content_length, time.monotonic()
        if size is None or "Content-Encoding" in request.headers:
            raise Refused(411, "refused")
        if size > MOST_MEGABYTES[kind] * MEGABYTE:
            raise Refused(413, "too_big", f"{MOST_MEGABYTES[kind]} MB")
        if self._running >= MOST_AT_ONCE or (
            len(self._began) == MOST_A_MINUTE and now < self._began[0] + 60
        ):
            raise Refused(429, "too_many")
        self.check_room(size)
        self._began.append(now)

    def check_room(self, size: int) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free < size + SPARE_MEGABYTES * MEGABYTE:
            raise Refused(507, "full")

    def scratch(self) -> tempfile.TemporaryDirectory[str]:
        self.check_room(0)
        return tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True)

    @asynccontextmanager
    async def received(self, request: web.Request, kind: str, name: str) -> AsyncIterator[Path]:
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
        """One heavy job at a time: the box has 512 MB."""
        async with self._heavy:
            return await asyncio.to_thread(work, *arguments)
