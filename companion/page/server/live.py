"""A stream of server-sent events to each device, and the taps that it posts in answer.

It is no WebSocket, since iPhones have refused those to a host with a certificate of its own.
"""

import asyncio
import secrets
from contextlib import suppress

import msgspec
from aiohttp import web
from msgspec import Struct

from companion.page.link import messages
from companion.page.server.box_link import BoxLink
from companion.page.server.media import Media
from companion.page.server.refusals import gone
from companion.page.server.scenes import for_the_browser
from companion.protocol.aims import Aim
from companion.protocol.pairing import PageRole
from companion.protocol.view import View

MOST_STREAMS = 32
SILENT_SECONDS = 45
"""A device that shows the table is heard from every 20 s. After this long, it has gone."""


class Heard(Struct, frozen=True):
    """A message from a device. An empty one only asks whether its stream still flows."""

    point: tuple[int, Aim] | None = None


class _Stream:
    def __init__(self, role: PageRole, watches: bool) -> None:
        self.role, self.watches = role, watches
        self._is_ended = False
        self._waiting: dict[str, bytes] = {}
        self._has_news = asyncio.Event()

    def tell(self, kind: str, **fields: object) -> None:
        """Queues an event. A device that has stalled gets only the newest of each kind."""
        self._waiting[kind] = b"data: %s\n\n" % msgspec.json.encode({"kind": kind, **fields})
        self._has_news.set()

    def end(self) -> None:
        self._is_ended = True
        self._has_news.set()

    async def flow_into(self, response: web.StreamResponse) -> None:
        while await self._has_news.wait() and not self._is_ended:
            self._has_news.clear()
            waiting, self._waiting = self._waiting, {}
            await response.write(b"".join(waiting.values()))


class Live:
    def __init__(self, box: BoxLink, media: Media) -> None:
        self._box, self._media = box, media
        self._streams: dict[str, _Stream] = {}
        self._view: View | None = None
        self._driver = ""
        """The stream of the parent's phone that last pointed at the box, if one has."""
        self._silence: asyncio.TimerHandle | None = None
        self._run = secrets.token_hex(8)
        """By this a device can tell that the page has been started again."""

    @property
    def is_watched(self) -> bool:
        return any(stream.watches for stream in self._streams.values())

    async def serve(
        self, request: web.Request, role: PageRole, watches: bool
    ) -> web.StreamResponse:
        """Sends a device news, and scenes if it watches, for as long as it stays connected."""
        # A phone that sleeps leaves its connection behind without a word, so the oldest goes.
        while len(self._streams) >= MOST_STREAMS:
            self._drop(next(iter(self._streams)))
        name, stream = secrets.token_urlsafe(12), _Stream(role, watches)
        stream.tell("hello", stream=name, run=self._run)
        if watches and not self.is_watched:
            self._view = None
            self._box.send(messages.Watch(True))
        self._streams[name] = stream
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            if watches and self._view:
                self._show(self._view, [stream])
            with suppress(OSError):
                await response.prepare(request)
                await stream.flow_into(response)
        finally:
            self._drop(name)
        return response

    def heard(self, name: str, role: PageRole, heard: Heard) -> None:
        """Takes a message that goes with a stream. A tap on what an old one showed is refused."""
        if not (stream := self._streams.get(name)):
            raise gone()
        if heard.point:
            self._box.send(messages.DevicePointed(*heard.point, role))
            if role == "parent":  # A child's late tap must not make the box forget the phone.
                self._driver = name
        if name == self._driver:
            self._expect_the_driver()
        stream.tell("here")

    def _expect_the_driver(self) -> None:
        """A phone that keeps a table display waiting must not do so from out of reach."""
        if self._silence:
            self._silence.cancel()
        if self._driver and self._view and self._view.offer.for_parents:
            later = asyncio.get_running_loop().call_later
            self._silence = later(SILENT_SECONDS, self._drop, self._driver)

    def shown(self, view: View) -> None:
        self._view = view
        self._expect_the_driver()
        self._show(view, [stream for stream in self._streams.values() if stream.watches])

    def _show(self, view: View, streams: list[_Stream]) -> None:
        for role in {stream.role for stream in streams}:
            shown = for_the_browser(view, role, self._box.settings, self._media)
            for stream in streams:
                if stream.role == role:
                    stream.tell("view", **shown)

    def changed(self) -> None:
        """Tells every device that what its forms show, or a name or a face, may have changed."""
        for stream in self._streams.values():
            stream.tell("changed")
        if self._view:
            self.shown(self._view)

    def drop_all(self) -> None:
        for name in list(self._streams):
            self._drop(name)

    def _drop(self, name: str) -> None:
        if stream := self._streams.pop(name, None):
            stream.end()
            if name == self._driver:
                self._driver = ""
                self._box.send(messages.PhoneLeft())
            if stream.watches and not self.is_watched:
                self._view = None
                self._box.send(messages.Watch(False))
