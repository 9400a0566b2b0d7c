"""The real process, with a socket of the test's own in systemd's place."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from companion.core.phrases import phrase
from companion.shipped.words import catalogue

PATIENCE = 60
LOTTI = 'game = "lotti"\nlanguage = "en"\n'
PICNIC = 'game = "picnic"\nlanguage = "de"\n'
BROKEN = 'game = "picnic"\nlanguage = "klingon"\n'
# Only the boot partition is moved. SIGUSR1 hangs the main loop, and leaves the other threads be.
PROGRAM = """
import pathlib, signal, sys, time
from msgspec.structs import replace
from companion.storage import folders
find, boot = folders.find_folders, pathlib.Path(sys.argv[1])
folders.find_folders = lambda *given: replace(find(*given), boot=boot)
signal.signal(signal.SIGUSR1, lambda *_: (print('{"event": "hung"}', flush=True), time.sleep(600)))
from companion.commands import main
sys.exit(main(sys.argv[2:]))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


class Systemd:
    def __init__(self, folder, runtime):
        self.data, self.boot, self.runtime = folder / "data", folder / "boot", runtime
        self.data.mkdir()
        self.boot.mkdir()
        self.settings, self.dropped = self.data / "settings.toml", self.boot / "settings.toml"
        self.out, self.err = folder / "out", folder / "err"
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(str(runtime / "notify"))
        self.socket.settimeout(PATIENCE)
        self.process = None

    def start(self, as_service=True):
        quiet = {"DISPLAY": ":none", "SDL_AUDIODRIVER": "dummy", "GPIOZERO_PIN_FACTORY": "mock"}
        service = {
            "NOTIFY_SOCKET": str(self.runtime / "notify"),
            "RUNTIME_DIRECTORY": str(self.runtime),
            "WATCHDOG_USEC": "300000",
        }
        flags = ["--events", "--display", "none", "--data", self.data]
        flags += ["--serial", self.runtime / "no-pico"]
        outside = {name: value for name, value in os.environ.items() if name not in service}
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                [sys.executable, "-c", PROGRAM, self.boot, "run", *flags],
                env=outside | quiet | (service if as_service else {}),
                cwd=Path(__file__).resolve().parents[2],
                stdout=out,
                stderr=err,
            )

    def hear(self):
        return self.socket.recv(100).decode()

    def unheard(self):
        messages = []
        self.socket.settimeout(0)
        with suppress(BlockingIOError):
            while True:
                messages.append(self.hear())
        self.socket.settimeout(PATIENCE)
        return messages

    def events(self, name):
        events = map(json.loads, self.out.read_text().split("\n")[:-1])
        return [event for event in events if event["event"] == name]

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0

    def run_until_it_warns(self, language):
        words = catalogue(language).line(phrase("trouble.settings")).text
        self.start()
        until(lambda: any(words in event["text"] for event in self.events("say")))
        self.stop()

    def run_briefly(self):
        self.start()
        until(lambda: self.events("say"))
        self.stop()


def until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


@pytest.fixture
def systemd(tmp_path):
    with tempfile.TemporaryDirectory() as runtime:  # A socket's path must be short.
        systemd = Systemd(tmp_path, Path(runtime))
        systemd.settings.write_text(LOTTI)
        with systemd.socket:
            yield systemd
        if systemd.process:
            systemd.process.kill()
            systemd.process.wait()


def test_it_says_ready_feeds_the_watchdog_while_idle_and_says_when_it_stops(systemd):
    systemd.start()
    assert [systemd.hear() for _ in range(6)] == ["READY=1", *["WATCHDOG=1"] * 5]
    systemd.process.terminate()
    assert "STOPPING=1" in (systemd.hear() for _ in range(1000))
    assert systemd.process.wait(PATIENCE) == 0


def test_a_main_loop_that_hangs_starves_the_watchdog(systemd):
    systemd.start()
    assert [systemd.hear(), systemd.hear()] == ["READY=1", "WATCHDOG=1"]
    systemd.process.send_signal(signal.SIGUSR1)
    until(lambda: systemd.events("hung"))
    systemd.unheard()
    time.sleep(0.6)
    assert systemd.unheard() == []


def test_after_the_idle_time_it_asks_for_a_shutdown_and_waits_to_be_stopped(systemd):
    systemd.settings.write_text(LOTTI + "shutdown_minutes = 0.01\n")
    systemd.start()
    until((systemd.runtime / "power-off").exists)
    systemd.unheard()
    assert [systemd.hear(), systemd.hear()] == ["WATCHDOG=1"] * 2


def test_outside_systemd_a_shutdown_only_ends_the_program(systemd):
    systemd.settings.write_text(LOTTI + "shutdown_minutes = 0.01\n")
    systemd.start(as_service=False)
    assert systemd.process.wait(PATIENCE) == 0
    assert not (systemd.runtime / "power-off").exists()


def test_broken_settings_give_way_to_the_last_good_ones_and_are_left_to_be_mended(systemd):
    systemd.settings.write_text(PICNIC)
    systemd.run_briefly()
    systemd.settings.write_text(BROKEN)
    systemd.run_until_it_warns("de")
    assert "klingon" in systemd.err.read_text()
    assert systemd.settings.read_text() == BROKEN


def test_broken_settings_with_no_good_ones_before_give_way_to_the_defaults(systemd):
    systemd.settings.write_bytes(b"\xff\x00[[")
    systemd.run_until_it_warns("en")


def test_outside_systemd_broken_settings_are_refused(systemd):
    systemd.settings.write_text(BROKEN)
    systemd.start(as_service=False)
    assert systemd.process.wait(PATIENCE) == 2


def test_settings_on_the_boot_partition_are_taken_over_each_time_they_change(systemd):
    systemd.dropped.write_text(PICNIC)
    systemd.run_briefly()
    assert systemd.settings.read_text() == PICNIC
    assert (systemd.data / "settings.replaced.toml").read_text() == LOTTI

    systemd.settings.write_text(LOTTI)  # As the menu would.
    systemd.run_briefly()
    assert systemd.settings.read_text() == LOTTI

    systemd.dropped.write_text(PICNIC + "lock = true\n")
    systemd.run_briefly()
    assert systemd.settings.read_text() == PICNIC + "lock = true\n"


def test_broken_settings_on_the_boot_partition_are_spoken_of_and_not_taken(systemd):
    systemd.dropped.write_text(BROKEN)
    systemd.run_until_it_warns("en")
    assert str(systemd.dropped) in systemd.err.read_text()
    assert systemd.settings.read_text() == LOTTI
