"""The page goes off after 30 minutes without use. These tests run it on a fake clock."""

import asyncio

import pytest
from aiohttp.test_utils import make_mocked_request

from companion.page.routes.entrance import home
from companion.page.routes.start import role as paired
from companion.page.server.address import Address
from companion.page.server.box_link import BoxLink
from companion.page.server.guard import COOKIE, respond
from companion.page.server.live import Live
from companion.page.server.site import Site
from companion.page.server.table_note import TableNote
from companion.storage.folders import Folders


class FakeClockLoop(asyncio.SelectorEventLoop):
    now = 0

    def time(self):
        return self.now


class IdlePage:
    def __init__(self, runner, data, stays):
        async def start():
            folders = Folders(data, data / "settings.toml")
            return Site(folders, BoxLink(), Address("0.0.0.0", 8080), "", stays)

        self._runner, self.site = runner, runner.run(start())

    def is_on_after(self, minutes):
        self._runner.get_loop().now += minutes * 60
        self._runner.run(asyncio.sleep(0))
        return not self.site.box.ended.is_set()

    def ask(self, access, handler, cookie=""):
        headers = {"Host": "127.0.0.1:8080", "Cookie": f"{COOKIE}={cookie}"}
        request = make_mocked_request("GET", "/", headers)
        return self._runner.run(respond(self.site, request, access, handler)).status


@pytest.fixture
def idle_page(tmp_path):
    with asyncio.Runner(loop_factory=FakeClockLoop) as runner:
        yield lambda stays=False: IdlePage(runner, tmp_path, stays)


def test_the_page_goes_off_30_minutes_after_a_paired_device_last_used_it(idle_page):
    page = idle_page()
    assert page.is_on_after(29)
    assert page.ask("table", paired, page.site.pairing.admit("table")) == 200
    assert page.is_on_after(29)
    assert not page.is_on_after(2)


def test_a_stranger_cannot_keep_the_page_on(idle_page):
    page = idle_page()
    assert page.is_on_after(29)
    assert (page.ask("anyone", home), page.ask("table", paired)) == (200, 401)
    assert not page.is_on_after(2)


def test_the_page_stays_on_while_a_device_shows_the_table(idle_page, monkeypatch):
    page = idle_page()
    with monkeypatch.context() as patch:
        patch.setattr(Live, "is_watched", True)
        assert page.is_on_after(31)
    assert not page.is_on_after(31)


def test_a_page_that_was_started_by_its_flag_stays_on(idle_page):
    assert idle_page(stays=True).is_on_after(24 * 60)


def test_the_page_waits_for_a_table_display_that_is_asleep(idle_page):
    page = idle_page()
    page.site.pairing.admit("table")
    page.site.inviter.note_a_table()
    assert page.is_on_after(24 * 60)
    page.site.inviter.forget_all()
    assert not TableNote(page.site.folders).says
    assert not page.is_on_after(31)


def test_a_parents_look_at_the_table_is_forgotten_when_the_page_goes_off(idle_page):
    page = idle_page()
    page.site.inviter.note_a_table()
    assert TableNote(page.site.folders).says
    assert not page.is_on_after(31)
    assert not TableNote(page.site.folders).says
