"""A WebSocket to each device, on which scenes and news go out and taps come in."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Struct

from companion.page.link import messages
from companion.page.server.box_link import BoxLink
from companion.page.server.media import Media
from companion.page.server.refusals import Refused
from companion.page.server.scenes import for_the_browser
from companion.protocol.aims import Aim
from companion.protocol.pairing import PageRole
from companion.protocol.view import View

MOST_CONNECTIONS = 32
MOST_MESSAGE_BYTES = 1000


class Heard(Struct, frozen=True):
    """A message from a device. An empty one only asks whether the box is still there."""

    watch: bool | None = None
    point: tuple[int, Aim] | None = None


class _Client:
    def __init__(self, socket: web.WebSocketResponse, role: PageRole) -> None:
        self.socket, self.role = socket, role
        self.watches = self.is_dropped = False
        self._waiting: dict[str, str] = {}
        self._has_news = asyncio.Event()

    def tell(self, kind: str, text: str = "") -> None:
        """Queues a message. A device that has stalled gets only the newest of each kind."""
        self._waiting[kind] = text or f'{{"kind": "{kind}"}}'
        self._has_news.set()

    async def keep_telling(self) -> None:
        """Sends what is queued until the device is dropped, and then closes its socket."""
        with suppress(ConnectionError):
            while await self._has_news.wait() and not self.is_dropped:
                self._has_news.clear()
                waiting, self._waiting = self._waiting, {}
                for text in waiting.values():
                    await self.socket.send_str(text)
            await self.socket.close()


class Live:
    def __init__(self, box: BoxLink, media: Media) -> None:
        self._box, self._media = box, media
        self._clients: list[_Client] = []
        self._view: View | None = None

    @property
    def is_watched(self) -> bool:
        return any(client.watches for client in self._clients)

    async def serve(self, request: web.Request, role: PageRole) -> web.WebSocketResponse:
        """Talks with one device for as long as it stays connected."""
        socket = web.WebSocketResponse(max_msg_size=MOST_MESSAGE_BYTES, compress=False)
        if not socket.can_prepare(request):
            raise Refused(400, "refused")
        client = _Client(socket, role)
        # A phone that sleeps leaves its connection behind without a word, so the oldest goes.
        while len(self._clients) >= MOST_CONNECTIONS:
            self._drop(self._clients[0])
        self._clients.append(client)
        telling = None
        try:
            await socket.prepare(request)
            telling = asyncio.create_task(client.keep_telling())
            client.tell("here")
            async for message in socket:
                if message.type == WSMsgType.TEXT and not client.is_dropped:
                    with suppress(msgspec.DecodeError):
                        self._heard(client, msgspec.json.decode(message.data, type=Heard))
        finally:
            if telling:
                telling.cancel()
            self._drop(client)
        return socket

    def _heard(self, client: _Client, heard: Heard) -> None:
        if heard.watch is not None:
            self._watch(client, heard.watch)
        if heard.point:
            self._box.send(messages.DevicePointed(*heard.point, client.role))
        client.tell("here")

    def _watch(self, client: _Client, on: bool) -> None:
        was_watched = self.is_watched
        client.watches = on
        if self.is_watched != was_watched:
            self._view = None
            self._box.send(messages.Watch(self.is_watched))
        elif on and self._view:
            self._show(self._view, [client])

    def shown(self, view: View) -> None:
        self._view = view
        self._show(view, [client for client in self._clients if client.watches])

    def _show(self, view: View, clients: list[_Client]) -> None:
        texts: dict[PageRole, str] = {}
        for client in clients:
            if client.role not in texts:
                shown = for_the_browser(view, client.role, self._box.settings, self._media)
                texts[client.role] = msgspec.json.encode({"kind": "view", **shown}).decode()
            client.tell("view", texts[client.role])

    def changed(self) -> None:
        """Tells every device that what its forms show, or a name or a face, may have changed."""
        for client in self._clients:
            client.tell("changed")
        if self._view:
            self.shown(self._view)

    def drop_all(self) -> None:
        for client in list(self._clients):
            self._drop(client)

    def _drop(self, client: _Client) -> None:
        self._watch(client, False)
        client.is_dropped = True
        client.tell("here")  # This wakes `keep_telling`, which closes the socket.
        with suppress(ValueError):
            self._clients.remove(client)
