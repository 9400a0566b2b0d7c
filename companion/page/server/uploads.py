"""Takes in a file within the stated limits, into a folder that goes when the request ends."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from companion.core.errors import BadInput
from companion.files.faults import MEGABYTE
from companion.page.server.file_names import file_name
from companion.page.server.refusals import Refused
from companion.page.server.scratch import Scratch

MOST_MEGABYTES = {"picture": 100, "photo": 100, "sound": 100, "wheel": 100, "backup": 10**6}
"""For a backup, the room on the card is the limit."""
MOST_A_MINUTE = 120
MOST_AT_ONCE = 4
STALL_SECONDS = 30


class Uploads:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._began: deque[float] = deque(maxlen=MOST_A_MINUTE)
        self._running = 0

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
        self._scratch.check_room(size)
        self._began.append(now)

    @asynccontextmanager
    async def received(self, request: web.Request, kind: str, name: str) -> AsyncIterator[Path]:
        """Yields the request's body as a file. A refusal of that file does not name its folder."""
        self._admit(request, kind)
        self._running += 1
        try:
            with self._scratch.folder() as folder:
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
