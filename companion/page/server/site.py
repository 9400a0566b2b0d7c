"""What every route can reach."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from companion.page.server.box_link import BoxLink
from companion.page.server.live import Live
from companion.page.server.media import Media
from companion.page.server.pairing import Pairing
from companion.page.server.trash import Trash
from companion.page.server.uploads import Uploads
from companion.storage.folders import Folders

T = TypeVar("T")
UNUSED_SECONDS = 30 * 60


class Site:
    def __init__(self, folders: Folders, box: BoxLink, stays: bool) -> None:
        self.folders, self.box, self._stays = folders, box, stays
        self.pairing = Pairing(folders.data / "paired-devices.json")
        self.media, self.uploads = Media(folders), Uploads(folders)
        self.trash = Trash(folders)
        self.live = Live(box, self.media)
        self.saving = asyncio.Lock()
        """Held from the check for a conflict until the change is made."""
        name = socket.gethostname().lower()
        self.own_names = {"localhost", name, f"{name}.local"}
        self._closing: asyncio.TimerHandle | None = None
        self.used()

    def used(self) -> None:
        """A page that nobody uses switches itself off, and the box's own Wi-Fi with it."""
        if self._closing:
            self._closing.cancel()
        if not self._stays:
            self._closing = asyncio.get_running_loop().call_later(UNUSED_SECONDS, self._unused)

    def _unused(self) -> None:
        self.used() if self.live.is_watched else self.box.ended.set()


Handler = Callable[[Site, web.Request], Awaitable[Any]]
"""Gives a response, or a value to send as JSON."""


async def body(request: web.Request, kind: type[T]) -> T:
    return msgspec.json.decode(await request.read(), type=kind)


def revision(value: object) -> str:
    """A form sends back the one that it was given, so that it cannot overwrite a newer change."""
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()
