"""The page's end of its link with the box: standard input and output."""

import asyncio
import os
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from queue import Queue
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.settings import Key, Settings
from companion.page.link import messages
from companion.page.server.refusals import Refused
from companion.protocol.view import View
from companion.storage.things.requests import KeeperAnswer, KeeperRequest

PATIENCE_SECONDS = 600
"""A slow card can take minutes over a restore, or over erasing from a long journal."""
_SET_BY_FLAGS = ("game", "play", "language")
"""The settings in which a flag can make the running box differ from its file."""
_STATUS_OF = {"gone": 404, "full": 507}
_decoder = msgspec.json.Decoder(messages.FromBox)


class BoxLink:
    def __init__(self) -> None:
        self.status = messages.Status(Settings(), (), (), {})
        self.ended = asyncio.Event()
        self._has_status = asyncio.Event()
        self._replies: dict[int, asyncio.Future[messages.BoxReply]] = {}
        self._tickets = count(1)
        self._outbox: Queue[bytes] = Queue()

    @property
    def settings(self) -> Settings:
        return self.status.settings

    async def start(
        self,
        asked: Callable[[messages.CodeWanted | messages.ForgetAll], None],
        shown: Callable[[View], None],
        changed: Callable[[], None],
    ) -> None:
        """Starts listening to the box, and returns once it has sent its first status."""
        self._asked, self._shown, self._changed = asked, shown, changed
        self._loop = asyncio.get_running_loop()
        # Threads, since asyncio cannot wait for a pipe on Windows.
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()
        await self._has_status.wait()

    def _read(self) -> None:
        try:
            for line in os.fdopen(0, "rb"):
                if line.endswith(b"\n"):  # Else the box has ended in the middle of it.
                    self._on_the_loop(self._heard, _decoder.decode(line))
        finally:
            for event in (self.ended, self._has_status):
                self._on_the_loop(event.set)

    def _on_the_loop(self, call: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # The other thread has seen the box end, and closed the loop.
            self._loop.call_soon_threadsafe(call, *arguments)

    def _write(self) -> None:
        try:
            while line := self._outbox.get():
                while line:
                    line = line[os.write(1, line) :]
        except OSError:
            self._on_the_loop(self.ended.set)

    def _heard(self, message: messages.FromBox) -> None:
        match message:
            case messages.Status():
                self.status = message
                self._has_status.set()
                self._changed()
            case messages.Shown(view):
                self._shown(view)
            case messages.BoxReply(ticket):
                if (waiting := self._replies.get(ticket)) and not waiting.done():
                    waiting.set_result(message)
            case _:
                self._asked(message)

    def send(self, message: messages.FromPage) -> None:
        self._outbox.put(msgspec.json.encode(message) + b"\n")

    async def ask(self, request: Callable[[int], messages.FromPage]) -> Any:
        """Sends the request that is made from a new ticket, and returns the box's reply."""
        ticket = next(self._tickets)
        self._replies[ticket] = self._loop.create_future()
        self.send(request(ticket))
        try:
            reply = await asyncio.wait_for(self._replies[ticket], PATIENCE_SECONDS)
        finally:
            del self._replies[ticket]
        if reply.fault:
            raise Refused(422, "refused", reply.fault)
        return reply.value

    async def edit(self, changes: Mapping[Key, Any] = {}) -> None:
        """Has the box save these changes to its settings, if any, and read its files again."""
        saved = await self.ask(lambda ticket: messages.Edit(ticket, tuple(changes.items())))
        self._take_up(msgspec.convert(saved, Settings | None), changes)

    async def keep(self, request: KeeperRequest) -> KeeperAnswer:
        """Has the box change the family's things."""
        told = await self.ask(lambda ticket: messages.Keep(ticket, request, self.settings.game))
        answer = msgspec.convert(told, KeeperAnswer)
        if answer.refusal:
            raise Refused(_STATUS_OF.get(answer.refusal, 409), answer.refusal)
        if answer.has_changed:
            self._take_up(answer.settings, answer.edited)
        return answer

    def _take_up(self, saved: Settings | None, edited: Collection[Key]) -> None:
        """The box takes settings up only when its spin is over, and a form must not wait."""
        if saved:
            unedited = (name for name in _SET_BY_FLAGS if (name,) not in edited)
            kept = {name: getattr(self.settings, name) for name in unedited}
            self.status = replace(self.status, settings=replace(saved, **kept))
        self._changed()
