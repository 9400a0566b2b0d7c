"""Sends a file that was made for this request alone."""

import asyncio
import io
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from aiohttp import web

from companion.log import log

_TYPES = {".pdf": "application/pdf", ".zip": "application/zip", ".csv": "text/csv"}
_PIECE_BYTES = 2**16
STALL_SECONDS = 60


async def send(request: web.Request, path: Path) -> web.StreamResponse:
    """Sends the whole file before it returns, so that the caller can then delete it."""
    with path.open("rb") as file:
        return await stream(request, path.name, lambda out: shutil.copyfileobj(file, out))


async def stream(
    request: web.Request, name: str, write: Callable[[IO[bytes]], None]
) -> web.StreamResponse:
    """Sends a file as `write` makes it, on a thread. None of it is put on the card."""
    response = web.StreamResponse()
    response.content_type = _TYPES.get(Path(name).suffix, "application/octet-stream")
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
    await response.prepare(request)
    outlet = _Outlet(response, asyncio.get_running_loop())

    def make() -> None:
        with io.BufferedWriter(outlet, _PIECE_BYTES) as file:
            write(file)

    try:
        await asyncio.to_thread(make)
    except Exception as error:
        log.warning("a download has broken off: %r", error)
        if request.transport:  # Else the browser would save half a file as a whole one.
            request.transport.abort()
    return response


class _Outlet(io.RawIOBase):
    """A file for a thread, whose writes wait until the device has taken them."""

    def __init__(self, response: web.StreamResponse, loop: asyncio.AbstractEventLoop) -> None:
        self._response, self._loop = response, loop
        self._has_failed = False

    def writable(self) -> bool:
        return True

    def write(self, piece: Any) -> int:
        if not self._has_failed:  # Closing an archive writes more, and must not wait again.
            self._has_failed = True
            sending = asyncio.wait_for(self._response.write(bytes(piece)), STALL_SECONDS)
            asyncio.run_coroutine_threadsafe(sending, self._loop).result()
            self._has_failed = False
        return len(piece)
