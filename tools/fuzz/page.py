"""The page's routes over a family's files, in this process, with no network and no box's loop."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import Mock

import msgspec
from aiohttp import StreamReader, web
from aiohttp.test_utils import make_mocked_request

from companion.audio.forgetting import forget_typed_speech
from companion.camera.messages import ErrandDone
from companion.core.sighting import lost
from companion.core.snapshot import Snapshot
from companion.page.link import messages
from companion.page.routes.index import build_app
from companion.page.server.address import Address
from companion.page.server.box_link import BoxLink
from companion.page.server.guard import COOKIE
from companion.page.server.site import Site
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders
from companion.storage.settings.file import save_if_good
from companion.storage.snapshot import load
from companion.storage.things.erasing import OtherHolders
from companion.storage.things.keeper import Keeper

FAMILY = {
    "settings.toml": b'game = "ours.toml"\n[people.owl]\nname = "Owl"\nnotes = true\n',
    "wheels/ours.toml": b'id = "0a1b"\nhistory = "ours.toml"\nsector = ["A", "B", "C"]\n',
    "progress/owl.jsonl": b'{"note":"timings","session":"s","timings":{"mode":"direct"}}\n',
}
"""What a box holds before an input comes."""


def family_in(folder: Path, more: dict[str, bytes] | None = None) -> Folders:
    folders = Folders(folder / "data", folder / "data" / "settings.toml", folder / "boot")
    for name, content in (FAMILY | (more or {})).items():
        (folders.data / name).parent.mkdir(parents=True, exist_ok=True)
        (folders.data / name).write_bytes(content)
    return folders


def started(folders: Folders) -> Snapshot:
    """Does to the files what a start of the box does."""
    finish_work(folders, forget_typed_speech)
    return load(folders, Snapshot(), every_wheel=True)


class _FilesOnly(BoxLink):
    """Answers for the box. A fault that the box would only pass on as text is raised here."""

    def __init__(self, folders: Folders) -> None:
        super().__init__()
        self._folders = folders
        self._take(started(folders))

    def _take(self, files: Snapshot) -> None:
        layouts = {game: dict(layout) for game, layout in files.layouts.items()}
        self.status = messages.Status(files.settings, files.mistakes, (), layouts, ())

    def _changed(self) -> None:
        self._take(load(self._folders, Snapshot(), every_wheel=False))

    def send(self, message: messages.FromPage) -> None:
        msgspec.json.encode(message)

    async def ask(self, request: Callable[[int], messages.FromPage]) -> Any:
        folders, reply = self._folders, None
        match msgspec.json.decode(msgspec.json.encode(request(1)), type=messages.FromPage):
            case messages.Edit(_, changes):
                reply = msgspec.json.encode(save_if_good(folders.settings, dict(changes)))
            case messages.Keep(_, wanted, playing):
                keeper = Keeper(folders, OtherHolders(forget_typed_speech))
                reply = msgspec.json.encode(keeper.carry_out(wanted, playing))
            case messages.AskSight():
                reply = msgspec.json.encode(ErrandDone(1, lost("no_camera")))
            case messages.StartAgain():
                self._take(started(folders))
        return reply and json.loads(reply)


class Answer(NamedTuple):
    is_good: bool
    value: Any


class Page:
    """A paired parent's view of the page. Make it inside a running loop."""

    def __init__(self, folders: Folders) -> None:
        self.site = Site(folders, _FilesOnly(folders), Address("127.0.0.1", 80), "", stays=True)
        self._app = build_app(self.site)
        self._cookie = self.site.pairing.admit("parent")
        self._connection = Mock()

    async def ask(self, method: str, path: str, body: bytes = b"") -> Answer:
        """Raises if the page fails, where it would log that and answer 500."""
        payload = StreamReader(self._connection, 2**30, loop=asyncio.get_running_loop())
        payload.feed_data(body)
        payload.feed_eof()
        headers = {
            "Host": "localhost",
            "Origin": "http://localhost",
            "Cookie": f"{COOKIE}={self._cookie}",
            "Content-Length": str(len(body)),
        }
        request = make_mocked_request(method, path, headers, payload=payload, app=self._app)
        route = request._match_info = await self._app.router.resolve(request)
        response = await route.handler(request)
        assert response.status != 500, f"the page failed at {method} {path}"
        assert isinstance(response, web.Response) and isinstance(response.body, bytes)
        return Answer(response.status == 200, json.loads(response.body))
