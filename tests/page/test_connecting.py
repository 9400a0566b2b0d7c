"""The box's side of connecting a phone: its questions, its codes, and its own Wi-Fi."""

import shutil
import subprocess

import pygame
import pytest

from companion.displays.framebuffer import Geometry
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.protocol.effects import Invite
from companion.protocol.scene import Code
from companion.system import hotspot
from tools.screens.moments import JOIN_TEXT, PAIR_TEXT, connect_moments, own_wifi
from tools.simulation.simulator import Table


@pytest.mark.parametrize(("answers", "country"), [(["ch"], "CH"), (["another", "s", "e"], "SE")])
def test_the_box_asks_for_the_country_and_then_says_the_code(answers, country):
    table = Table(game="lotti")
    table.page = own_wifi
    table.menu("connect", *answers)
    assert [each.country for each in table.effects if isinstance(each, Invite)] == ["", country]
    assert table.focused == "join"
    table.press()
    assert [sign for sign in table.labels[1] if sign.isdigit()] == list("274913")
    assert table.focused == "code"


def test_the_parents_code_is_not_shown_under_the_words_for_a_table_display():
    table = Table(game="lotti")
    table.page = own_wifi
    table.menu("connect", "gb")
    table.press()
    assert "Your browser will warn you" in table.heard()
    table.browse_to("other")
    assert not isinstance(table.scene.body, Code)


@pytest.mark.parametrize("lock", [False, True])
def test_locking_the_settings_hides_connect_a_phone(lock):
    table = Table(game="lotti", lock=lock)
    table.menu()
    assert ("connect" in table.offered) != lock


def test_a_page_that_does_not_start_is_reported_and_play_goes_on():
    table = Table(game="lotti")
    table.menu("connect")
    assert "I could not start my page." in table.heard()
    table.press()
    assert len(table.events("spin")) == 1


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="zbar-tools not installed")
@pytest.mark.parametrize("size", [(320, 240), (240, 240), (128, 64)])
def test_a_reader_scans_both_codes_off_the_screen(tmp_path, size):
    scenes, picture = dict(connect_moments()), tmp_path / "screen.png"
    for name, text in (("connect-wifi", JOIN_TEXT), ("connect-code", PAIR_TEXT)):
        painter = Painter(size, Look("en", False, 0), Geometry(*size).mono)
        painter.paint(scenes[name])
        pygame.image.save(pygame.transform.scale_by(painter.frame, 3), picture)
        read = subprocess.run(["zbarimg", "-q", "--raw", picture], capture_output=True, check=True)
        assert read.stdout.decode().strip() == text


class Radio:
    """Answers as nmcli and iw do, and keeps what it was told."""

    def __init__(self, country="00", kinds="wifi\nloopback\n"):
        self.country, self.kinds, self.connections, self.up = country, kinds, [], None

    def __call__(self, *command):
        match command:
            case ("iw", "reg", "get"):
                return f"global\ncountry {self.country}: DFS-UNSET\n\nphy#0\ncountry 99: DFS-UNSET"
            case ("iw", "reg", "set", country):
                self.country = country
            case ("nmcli", "-t", "-f", "TYPE", "device"):
                return self.kinds
            case ("nmcli", "-t", "-f", "NAME", "connection"):
                return "\n".join(each["con-name"] for each in self.connections)
            case ("nmcli", "connection", "add", *pairs):
                self.connections.append(dict(zip(pairs[::2], pairs[1::2], strict=True)))
            case ("nmcli", "connection", "up", _):
                self.up = self.connections[-1]
            case ("nmcli", "connection", "delete", _):
                self.connections, self.up = [], None
        return ""


def test_the_wifi_waits_for_a_country_and_keeps_its_password(tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "_run", radio := Radio())
    kept = tmp_path / "wifi.json"
    for typed in ("", "de", "D; x"):
        assert hotspot.bring_up(typed, kept).needs_country
    assert (radio.country, radio.up) == ("00", None)
    first = hotspot.bring_up("DE", kept)
    assert radio.country == "DE"
    assert (radio.up["ssid"], radio.up["wifi-sec.psk"]) == (first.name, first.password)
    assert radio.up["save"] == "no"
    radio.country = "00"
    assert hotspot.bring_up("", kept) == first
    assert (radio.country, len(radio.connections)) == ("DE", 1)
    assert hotspot.bring_up("", tmp_path / "another-box.json").password != first.password
    hotspot.take_down()
    assert radio.up is None


def test_a_box_with_no_radio_asks_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "_run", Radio(kinds="ethernet\n"))
    assert hotspot.bring_up("", tmp_path / "wifi.json") == hotspot.WifiOffer()
