"""A table display on the box's own Wi-Fi finds it again. The real helper drives a mock radio."""

import asyncio
import socket
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from companion.page.link.messages import CodeWanted
from companion.page.server import address, inviting, network
from companion.page.server.address import Address
from companion.page.server.box_link import BoxLink
from companion.page.server.site import Site
from companion.storage.folders import Folders
from tests.page.served import until
from tests.process.running import ROOT

NMCLI = """#!/bin/sh
case "$*" in
  *"TYPE device") echo wifi ;;
  *"NAME connection") if [ -s "$RADIO/up" ]; then echo companion-hotspot; fi ;;
  "connection add"*) echo "$*" >> "$RADIO/added" ;;
  "connection up"*) echo yes > "$RADIO/up" ;;
  "connection delete"*) : > "$RADIO/up" ;;
esac
"""
PROGRAMS = {"nmcli": NMCLI, "iw": "#!/bin/sh\necho country DE:", "rfkill": "#!/bin/sh\n"}


class Pi:
    """Starts the helper for each connection, as systemd does, with only the mocks on its path."""

    def __init__(self, folder, listener):
        self.folder, self.router = folder, ""
        for name, text in {**PROGRAMS, "up": "", "added": ""}.items():
            (folder / name).write_text(text)
            (folder / name).chmod(0o700)
        threading.Thread(target=self._serve, args=(listener,), daemon=True).start()

    def _serve(self, listener):
        env = dict.fromkeys(("PATH", "RADIO", "STATE_DIRECTORY"), str(self.folder))
        command = sys.executable, "-m", "companion.system.hotspot"
        with suppress(OSError):
            while line := listener.accept()[0]:
                with line:
                    helper = subprocess.Popen(command, stdin=line, stdout=line, env=env, cwd=ROOT)
                threading.Thread(target=helper.wait, daemon=True).start()

    def address(self):
        return "10.42.0.1" if (self.folder / "up").read_text() else self.router

    @property
    def networks_made(self):
        return (self.folder / "added").read_text().splitlines()

    def run_the_page(self, visit):
        async def run():
            folders = Folders(self.folder, self.folder / "settings.toml")
            inviter = Site(folders, BoxLink(), Address("0.0.0.0", 443), "", False).inviter
            await visit(inviter)
            reached_at = self.address()
            if writer := inviter._hotspot._writer:
                writer.close()  # The end of its process would do this.
                await writer.wait_closed()
            return reached_at

        reached_at = asyncio.run(run())
        until(lambda: self.address() == self.router)
        return reached_at


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """It has shown the table on its own Wi-Fi, and been switched off."""
    with socket.create_server(str(tmp_path / "s"), family=socket.AF_UNIX) as listener:
        pi = Pi(tmp_path, listener)
        monkeypatch.setattr(network, "HOTSPOT_SOCKET", tmp_path / "s")
        monkeypatch.setattr(address, "own_address", pi.address)
        monkeypatch.setattr(inviting, "NETWORK_SECONDS", 0)

        async def show_the_table(inviter):
            await inviter._answer(CodeWanted("table", ""))
            inviter.note_a_table()

        assert pi.run_the_page(show_the_table) == "10.42.0.1"
        yield pi
        listener.shutdown(socket.SHUT_RDWR)


def test_the_same_wifi_comes_back_once_even_if_a_parent_asks_for_it_meanwhile(pi):
    def both(inviter):
        asked = inviter._answer(CodeWanted("parent", ""))
        return asyncio.gather(inviter.meet_the_table_again(), asked)

    assert pi.run_the_page(lambda inviter: inviter.meet_the_table_again()) == "10.42.0.1"
    assert pi.run_the_page(both) == "10.42.0.1"
    first, *later = pi.networks_made
    assert "wifi-sec.psk" in first
    assert later == [first, first]


def test_a_box_that_has_found_a_network_stays_on_it(pi):
    pi.router = "192.168.1.7"
    assert pi.run_the_page(lambda inviter: inviter.meet_the_table_again()) == pi.router
    assert len(pi.networks_made) == 1
