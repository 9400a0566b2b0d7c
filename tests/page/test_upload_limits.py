"""The limits on uploads, with the figures that docs/page.md gives."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
from aiohttp.streams import EMPTY_PAYLOAD
from aiohttp.test_utils import make_mocked_request

from companion.page.server import uploads as module
from companion.page.server.refusals import Refused
from companion.page.server.scratch import Scratch
from companion.storage.folders import Folders

MB = 2**20


@pytest.fixture
def card(monkeypatch):
    usage = SimpleNamespace(free=1000 * MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    return usage


@pytest.fixture
def uploads(tmp_path, card):
    return module.Uploads(Scratch(Folders(tmp_path, tmp_path / "settings.toml")))


def outcome(uploads, size=1, kind="picture", at_once=1, **headers):
    """Returns "taken", or why an upload that announces this size is refused. It sends no body."""
    if size is not None:
        headers["Content-Length"] = str(size)

    async def upload():
        request = make_mocked_request("POST", "/", headers, payload=EMPTY_PAYLOAD)
        async with AsyncExitStack() as running:
            for _ in range(at_once):
                await running.enter_async_context(uploads.received(request, kind, "name"))

    try:
        asyncio.run(upload())
    except Refused as refused:
        return refused.reason
    return "taken"


@pytest.mark.parametrize(
    ("kind", "megabytes"),
    [("picture", 100), ("photo", 100), ("sound", 100), ("wheel", 100)],
)
def test_an_upload_is_taken_up_to_its_size_and_no_further(uploads, kind, megabytes):
    assert outcome(uploads, megabytes * MB, kind) == "taken"
    assert outcome(uploads, megabytes * MB + 1, kind) == "too_big"


def test_a_backup_may_be_as_large_as_the_card_has_room_for(uploads):
    assert outcome(uploads, 201 * MB, "backup") == "taken"


def test_an_upload_whose_true_size_is_not_known_beforehand_is_refused(uploads):
    assert outcome(uploads, size=None) == "refused"
    assert outcome(uploads, **{"Content-Encoding": "gzip"}) == "refused"


def test_four_uploads_run_at_once_and_each_that_ends_makes_way(uploads):
    assert outcome(uploads, at_once=5) == "too_many"
    assert outcome(uploads, at_once=4) == "taken"


def test_uploads_are_taken_again_a_minute_after_the_first_of_120(uploads, monkeypatch):
    clock = SimpleNamespace(now=1000)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    assert {outcome(uploads, at_once=4) for _ in range(30)} == {"taken"}
    clock.now += 59
    assert outcome(uploads) == "too_many"
    clock.now += 2
    assert outcome(uploads) == "taken"


def test_no_upload_takes_the_last_50_mb_of_the_card(uploads, card):
    card.free = 60 * MB
    assert outcome(uploads, 10 * MB) == "taken"
    assert outcome(uploads, 10 * MB + 1) == "full"
