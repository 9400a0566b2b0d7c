"""What every route is given: the parts of the server, and the means to read a form."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from companion.page.link import messages
from companion.page.server.address import Address
from companion.page.server.box_link import BoxLink
from companion.page.server.inviting import Inviter
from companion.page.server.live import Live
from companion.page.server.media import Media
from companion.page.server.pairing import Pairing
from companion.page.server.scratch import Scratch
from companion.page.server.table_note import TableNote
from companion.page.server.uploads import Uploads
from companion.storage.backup.unpacking import discard_unpacked
from companion.storage.folders import Folders
from companion.storage.things.requests import KeeperAnswer, KeeperRequest

T = TypeVar("T")
UNUSED_SECONDS = 30 * 60


class Site:
    def __init__(
        self, folders: Folders, box: BoxLink, address: Address, fingerprint: str, stays: bool
    ) -> None:
        self.folders, self.box, self.address, self._stays = folders, box, address, stays
        self.pairing = Pairing(folders.data / "paired-devices.json")
        self.media, self.scratch = Media(folders), Scratch(folders)
        self.uploads = Uploads(self.scratch)
        self.brought_back: set[int] = set()
        self.filming_phone = ""
        """The name that the phone which is the camera has given itself, once one has been heard."""
        self._last_saved: tuple[object, KeeperAnswer] | None = None
        discard_unpacked(folders)
        self.live = Live(box, self.media)
        self._note = TableNote(folders)
        self.inviter = Inviter(self.pairing, box, self.live, self._note, address, fingerprint)
        self.saving = asyncio.Lock()
        """A route holds this from its check for a conflict until its change is made."""
        name = socket.gethostname().lower()
        self.own_names = {"localhost", name, f"{name}.local"}
        self._heavy = asyncio.Lock()
        self._closing: asyncio.TimerHandle | None = None
        self.used()

    async def working(self, work: Callable[..., T], *arguments: object) -> T:
        """Runs a heavy job on a thread. Such jobs take turns, since the box has only 512 MB."""
        async with self._heavy:
            return await asyncio.to_thread(work, *arguments)

    async def keep(self, request: KeeperRequest, form: object = None) -> KeeperAnswer:
        """Has the box change the family's things, as this form has asked."""
        answer = await self.box.keep(request)
        if form or answer.has_changed:
            self._last_saved = form, answer
        return answer

    def answer_to_repeated(self, form: Any) -> KeeperAnswer | None:
        """The answer that this very form has just had, and that may never have reached it."""
        last, answer = self._last_saved or (None, None)
        return answer if form.token and last == form else None

    def asked_by_box(self, message: messages.CodeWanted | messages.ForgetAll) -> None:
        self.used()
        self.inviter.heard(message)

    def used(self) -> None:
        """Puts off the moment when an unused page switches off, with the box's own Wi-Fi."""
        if self._closing:
            self._closing.cancel()
        if not self._stays:
            self._closing = asyncio.get_running_loop().call_later(UNUSED_SECONDS, self._unused)

    def _unused(self) -> None:
        if self.live.is_watched or (self.pairing.has_a_table_display and self._note.says):
            self.used()
        else:
            self._note.remove()
            self.box.ended.set()


Handler = Callable[[Site, web.Request], Awaitable[Any]]
"""A route's function, which returns a response or a value to send as JSON."""


async def body(request: web.Request, kind: type[T]) -> T:
    return msgspec.json.decode(await request.read(), type=kind)


def revision(value: object) -> str:
    """Returns a short fingerprint of a value.

    A form sends back the one that it was given, so that it cannot overwrite a newer change.
    """
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()
