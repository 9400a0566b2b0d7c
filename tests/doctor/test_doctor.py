"""`companion doctor` on mock pins, with a parent at the far end of a pseudo-terminal."""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager, nullcontext, suppress
from types import SimpleNamespace

import gpiozero
import pytest
from gpiozero.pins import mock

from companion.audio import cards
from companion.commands import main
from companion.core.records import Record
from companion.core.settings import Pins, Wiring
from companion.displays import framebuffer
from companion.doctor import groups
from companion.inputs import pico_ports, pins
from companion.storage import folders
from companion.storage.journal.writer import Appender
from companion.storage.settings.file import load_settings
from companion.system.lock import sole_use

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it fakes Linux's devices")

SYSTEMCTL = """#!/bin/sh
cd "${0%/*}"
case $1 in
  is-active) cat state ;;
  is-enabled) echo enabled ;;
  *) echo "$1" >>orders ;;
esac
"""
CLOCKWISE = [("knob_a", True), ("knob_b", True), ("knob_a", False), ("knob_b", False)]


class Bench:
    """A box with a panel and no Pico. None of this computer's own devices is looked at."""

    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self._patch, self._capsys = folder, monkeypatch, capsys
        self.data, self.dev = folder / "data", folder / "dev"
        self.settings = self.data / "settings.toml"
        self.data.mkdir()
        self.dev.mkdir()
        (self.dev / "fb0").touch()
        self.factory = mock.MockFactory(pin_class=mock.MockPWMPin)
        monkeypatch.setattr(gpiozero.Device, "pin_factory", self.factory)
        for module, name in (
            (framebuffer, "GRAPHICS"),
            (framebuffer, "DEVICES"),
            (groups, "DEV"),
            (pico_ports, "DEV"),
            (cards, "LISTS"),
            (cards, "SCREENS"),
        ):
            monkeypatch.setattr(module, name, self.dev)
        monkeypatch.setattr(pico_ports, "micropython_ports", list)
        monkeypatch.setattr("companion.doctor.pico.micropython_ports", list)
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
        monkeypatch.delenv("DISPLAY", raising=False)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    def install(self, state):
        """Makes this the appliance, with a systemctl that only takes notes."""
        (self.folder / "state").write_text(state)
        for name, script in ("systemctl", SYSTEMCTL), ("sudo", '#!/bin/sh\nexec "$@"\n'):
            (self.folder / name).write_text(script)
            (self.folder / name).chmod(0o755)
        self._patch.setenv("PATH", str(self.folder), prepend=os.pathsep)
        self._patch.setattr(folders, "APPLIANCE_DATA", self.data)
        (self.dev / "fb0").unlink()

    def pin(self, part):
        return self.factory.pin(getattr(Pins(), part))

    def drive(self, *edges):
        for part, closed in edges:
            if closed:
                self.pin(part).drive_low()
            else:
                self.pin(part).drive_high()

    def close_at_rest(self, part):
        self.pin(part).pull = "up"
        self.drive((part, True))

    def doctor(self, *flags):
        status = main(["doctor", "--data", str(self.data), *flags])
        return status, self._capsys.readouterr().out

    def check_up(self, answers):
        """Runs doctor at a terminal, and returns its status and what it showed.

        `answers` has, for a part of a question, what to type or to do. The rest are skipped.
        """
        with self._terminal(answers) as screen:
            status, _ = self.doctor()
        return status, screen.decode()

    @contextmanager
    def _terminal(self, answers):
        far, near = os.openpty()
        screen = bytearray()

        def parent():
            with suppress(OSError):
                while data := os.read(far, 4096):
                    screen.extend(data)
                    line = screen.rpartition(b"\n")[2].decode()
                    if line.startswith("   ?") and line.endswith("] "):
                        answer = next((a for words, a in answers.items() if words in line), "")
                        typed = answer() if callable(answer) else answer
                        if typed is not None:
                            os.write(far, f"{typed}\n".encode())

        thread = threading.Thread(target=parent, daemon=True)
        thread.start()
        with (
            os.fdopen(near) as keys,
            os.fdopen(os.dup(near), "w") as out,
            self._patch.context() as patch,
        ):
            patch.setattr(sys, "stdin", keys)
            patch.setattr(sys, "stdout", out)
            yield screen
        thread.join(60)
        os.close(far)

    def press(self, part, then=None):
        return self._moving([(part, True), (part, False)], then)

    def turn(self, edges):
        return self._moving(edges, "y")

    def _moving(self, edges, then):
        """An answer that moves the contacts, and then types `then` unless it is None."""

        def answer():
            self.drive(*edges)
            return then

        return answer


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    return Bench(tmp_path, monkeypatch, capsys)


def to_mend(result):
    status, output = result
    faults = [line for line in output.splitlines() if line.startswith("MEND")]
    assert status == (1 if faults else 0)
    return "\n".join(faults)


def test_without_a_terminal_it_asks_nothing_and_reports_each_pin(bench):
    status, output = bench.doctor()
    assert status == 0
    assert "?" not in output
    assert all(f"(GPIO{getattr(Pins(), part)})" in output for part in Pins.__struct_fields__)
    assert list(bench.data.iterdir()) == []


def test_a_parent_tries_every_part_of_a_sound_box(bench):
    def screen_is_red():
        return "y" if (bench.dev / "fb0").read_bytes()[:2] == b"\x00\xf8" else "n"

    status, output = bench.check_up(
        {
            "triangle": screen_is_red,
            "fanfare": " Yes ",
            "big button": bench.press("button"),
            "jack 1": bench.press("jack1"),
            "jack 2": bench.press("jack2"),
            "knob's push": bench.press("knob"),
            "back button": bench.press("back"),
            "clockwise": bench.turn(CLOCKWISE * 10),
            "lamp": lambda: "y" if bench.pin("lamp").state else "n",
            "buzzer": lambda: "y" if bench.pin("buzzer").frequency else "n",
        }
    )
    assert (status, output.count(" works")) == (0, 9)
    assert "the knob matches the settings" in output
    assert not bench.settings.exists()


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(("edges", "clicks"), [(4, 9), (4, 12), (2, 8), (2, 11), (1, 10)])
def test_a_bouncing_knob_is_measured_and_saved_though_the_hand_miscounts(
    bench, edges, clicks, reverse
):
    bench.settings.write_text("# Ours\n[wiring]\nedges_per_click = 1\nknob_reversed = true\n")
    other = {"knob_a": "knob_b", "knob_b": "knob_a"}
    turn = [
        (other[part] if reverse else part, level)
        for part, closed in (CLOCKWISE * clicks)[: edges * clicks]
        for level in (closed, not closed, closed)
    ]
    assert not to_mend(bench.check_up({"clockwise": bench.turn(turn)}))
    assert load_settings(bench.settings).wiring == Wiring(edges, reverse)
    assert bench.settings.read_text().startswith("# Ours")


@pytest.mark.parametrize(
    ("turn", "said"),
    [
        (CLOCKWISE[::2] * 10, "did not move GPIO27"),
        ([], "did not move GPIO17 and GPIO27"),
        (CLOCKWISE * 7, "28 edges"),
    ],
)
def test_a_turn_that_fits_no_knob_saves_nothing(bench, turn, said):
    assert said in to_mend(bench.check_up({"clockwise": bench.turn(turn)}))
    assert not bench.settings.exists()


def test_a_measurement_does_not_overwrite_settings_that_cannot_be_read(bench):
    bench.settings.write_text("[[[")
    assert "cannot be saved" in to_mend(bench.check_up({"clockwise": bench.turn(CLOCKWISE * 5)}))
    assert bench.settings.read_text() == "[[["


def test_swapped_wires_are_named(bench):
    faults = to_mend(bench.check_up({"big button": bench.press("back", then="n")}))
    assert "(GPIO5) did not move, but the back button (GPIO26) did" in faults


def test_a_slip_of_the_keys_is_asked_again_and_a_no_needs_mending(bench):
    typed = iter(["maybe", "n"])
    assert "(GPIO13) does not work" in to_mend(bench.check_up({"lamp": lambda: next(typed)}))


def test_a_jack_that_rests_closed_needs_mending_until_the_settings_say_so(bench):
    bench.close_at_rest("jack1")
    status, output = bench.doctor()
    assert status == 1
    assert "jack1_normally_closed = true" in output
    bench.close_at_rest("jack1")
    bench.settings.write_text("[wiring]\njack1_normally_closed = true\n")
    assert not to_mend(bench.doctor())


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("settings.toml", 'langage = "de"', '"language"'),
        ("settings.toml", '[sound]\ncard = "\\u001b[2J"', "no card has"),
        ("journal.sqlite", "not a database " * 99, "damaged"),
    ],
)
def test_a_bad_file_is_named_and_left_as_it_is(bench, file, content, said):
    (bench.data / file).write_text(content)
    result = bench.doctor()
    assert said in to_mend(result)
    assert "\x1b" not in result[1]
    assert (bench.data / file).read_text() == content


def test_a_full_disk_no_sound_card_and_a_lost_pico_are_all_reported(bench, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    faults = to_mend(bench.doctor("--serial", str(bench.dev / "ttyACM9")))
    assert all(said in faults for said in ("only 3 MB", "no sound card", "ttyACM9 is not there"))


HDMI = [cards.Card(f"vc4hdmi{n}", f"vc4-hdmi - vc4-hdmi-{n}") for n in (0, 1)]
HEADPHONES = cards.Card("Headphones", "bcm2835_headpho - bcm2835 headphones")


@pytest.mark.parametrize("running", [False, True])
def test_an_empty_hdmi_socket_is_no_speaker(bench, monkeypatch, running):
    monkeypatch.setattr(cards, "playback_cards", lambda: HDMI)
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")  # As such a card, it does not open.
    for port in (1, 2):
        (bench.dev / f"card1-HDMI-A-{port}").mkdir()
        (bench.dev / f"card1-HDMI-A-{port}/status").write_text("disconnected\n")
    with sole_use(bench.data) if running else nullcontext():
        assert to_mend(bench.doctor()) == "MEND  Sound: there is no sound card"
        (bench.dev / "card1-HDMI-A-2/status").write_text("connected\n")
        output = bench.doctor()[1]
    assert "vc4hdmi1" in output and "vc4hdmi0" not in output


def test_the_headphone_socket_counts_as_a_speaker_only_once_it_is_named(bench, monkeypatch):
    monkeypatch.setattr(cards, "playback_cards", lambda: [HEADPHONES])
    with sole_use(bench.data):
        assert "note  Sound: the Pi's own sockets (Headphones)" in bench.doctor()[1]
        bench.settings.write_text('[sound]\ncard = "Headphones"')
        assert "ok    Sound: cards: Headphones" in bench.doctor()[1]


def test_the_headphone_socket_does_not_hide_a_missing_amplifier(bench, monkeypatch):
    monkeypatch.setattr(cards, "playback_cards", lambda: [HEADPHONES])
    places = folders.Folders(bench.data, bench.settings, boot=bench.folder / "companion")
    monkeypatch.setattr("companion.commands.doctor.find_folders", lambda *_: places)
    (bench.folder / "config.txt").write_text("# BEGIN companion amplifier\n")
    assert "names an amplifier" in to_mend(bench.doctor())


def test_a_check_that_blows_up_stops_no_other(bench, monkeypatch):
    monkeypatch.setattr(framebuffer, "find_panel", lambda: 1 / 0)
    result = bench.doctor()
    assert "Screen: cannot be checked" in to_mend(result)
    assert "GPIO5" in result[1]


def test_a_running_box_keeps_its_pins_and_its_screen(bench):
    with sole_use(bench.data):
        status, output = bench.check_up({})
    assert status == 0
    assert "the running box has the pins" in output
    assert (bench.factory.pins, (bench.dev / "fb0").read_bytes()) == ({}, b"")


@pytest.fixture
def holders(bench, monkeypatch):
    """Stands in for a real chip's list of who has which pin."""
    holders = {}
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setattr(pins, "find_chip", lambda: 0)
    monkeypatch.setattr(pins, "holder", lambda chip, number: holders.get(number, ""))
    return holders


@pytest.mark.parametrize("running", [False, True])
def test_a_missing_gpio_library_is_named_once(bench, holders, monkeypatch, running):
    monkeypatch.setitem(sys.modules, "gpiod", None)
    monkeypatch.delitem(sys.modules, "companion.inputs.gpiod_pins", raising=False)
    with sole_use(bench.data) if running else nullcontext():
        result = bench.doctor()
    (fault,) = to_mend(result).splitlines()
    assert "Pins: the GPIO library cannot be loaded" in fault
    assert "restart" not in result[1]


@pytest.mark.parametrize("running", [False, True])
def test_a_named_factory_that_does_not_exist_is_named_once(bench, holders, monkeypatch, running):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    with sole_use(bench.data) if running else nullcontext():
        (fault,) = to_mend(bench.doctor()).splitlines()
    assert 'Pins: GPIOZERO_PIN_FACTORY names "mokc", which cannot be opened' in fault


def test_a_computer_without_pins_needs_no_mending(bench, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    monkeypatch.setattr(pins, "DEV", bench.dev)
    status, output = bench.doctor()
    assert status == 0
    assert "note  Pins: this computer has no Raspberry Pi pins" in output


def test_a_box_with_none_of_its_pins_is_one_fault_and_a_taken_pin_another(bench, holders):
    holders[Pins().buzzer] = "pwm"
    with sole_use(bench.data):
        none, taken = to_mend(bench.doctor()).splitlines()
    assert "none of its pins" in none
    assert "(GPIO12) is taken by pwm" in taken


def test_the_one_pin_that_the_box_lacks_is_named(bench, holders):
    holders.update({getattr(Pins(), part): "companion" for part in Pins.__struct_fields__})
    del holders[Pins().back]
    with sole_use(bench.data):
        assert to_mend(bench.doctor()).endswith("has not taken the back button (GPIO26)")


def test_the_service_is_stopped_only_on_a_yes_and_is_started_again(bench):
    bench.install("active")
    orders, seen = bench.folder / "orders", []
    bench.doctor()
    bench.check_up({"Stop it": "n"})
    assert not orders.exists()

    def look_and_skip():
        seen.append(orders.read_text())
        return ""

    bench.check_up({"Stop it": "y", "big button": look_and_skip})
    assert (seen, orders.read_text()) == (["stop\n"], "stop\nstart\n")


def test_the_service_is_started_again_after_ctrl_c(bench, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    bench.install("active")
    monkeypatch.setattr(framebuffer, "find_panel", interrupt)
    assert bench.check_up({"Stop it": "y"})[0] == 130
    assert (bench.folder / "orders").read_text() == "stop\nstart\n"


def test_a_failed_service_and_what_it_may_not_open_need_mending(bench):
    bench.install("failed")
    (bench.dev / "gpiochip0").touch(0o600)
    (bench.data / "journal.sqlite").touch(0o444)
    faults = to_mend(bench.doctor())
    assert "not running (failed)" in faults
    assert f"may not open {bench.dev / 'gpiochip0'}" in faults
    assert f"may not write to {bench.data / 'journal.sqlite'}" in faults


def test_old_records_that_cannot_be_read_are_a_fault(bench):
    appender = Appender(bench.data / "journal.sqlite")
    appender.append([Record("undo", "lotti", "referee")] * 5)
    appender.close()
    with closing(sqlite3.connect(bench.data / "journal.sqlite")) as database:
        database.executescript("UPDATE records SET fields = '{' WHERE seq IN (2, 3)")
    assert "2 old records are lost" in to_mend(bench.doctor())
