"""Runs in the guest. Plays the real process through a serial line, and marks all that it shows."""

import json
import os
import signal
import subprocess
import sys
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tools.page_client import Client
from tools.power_cuts.marks import family_files, write_mark

RELEASED = "/mnt/released"


class Player:
    def __init__(self, data: Path, process: "subprocess.Popen[bytes]", line: int) -> None:
        self.data, self._process, self._line = data, process, line
        self._waiting: dict[str, Any] | None = None
        self.spins, self._spinning, self._link = 0, False, ""

    def phone(self) -> Client:
        while not self._link:
            self._next_event()
        return Client.paired(self._link)

    def after_a_restart(self) -> None:
        """Waits for the box to start again, and answers its greeting."""
        self.until("ready")
        self._waiting = None
        while b"HELLO" not in self._heard():
            time.sleep(0.1)
        self.send("HELLO companion 1")
        self.until("serial")

    def _heard(self) -> bytes:
        with suppress(BlockingIOError):
            return os.read(self._line, 4096)
        return b""

    def until(self, name: str) -> None:
        while self._next_event() != name:
            pass

    def _next_event(self) -> str:
        """Reads one event, marks what it shows, and returns its name."""
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line:
            raise RuntimeError("the box has stopped")
        event = json.loads(line)
        name: str = event["event"]
        if name == "spinning":
            self._spinning = True
        elif name == "spin" and self._spinning:  # Else a restart or an undo shows an old one again.
            write_mark("spin", shown=event["result"])
            self.spins, self._spinning = self.spins + 1, False
        elif name == "position":
            write_mark("position", shown=event["position"])
        elif name == "page":
            self._link = event["url"]
        elif name in ("turn", "choices"):
            self._waiting = event
        return name

    def question(self) -> dict[str, Any]:
        while self._waiting is None:
            self._next_event()
        return self._waiting

    def send(self, *lines: str) -> None:
        self._heard()  # Discards orders for the lamp, which would fill the line.
        os.write(self._line, "".join(f"{line}\n" for line in lines).encode())

    def press(self, switch: str = "knob") -> None:
        """Presses once the box asks something, and returns when it asks again."""
        self.question()
        self._waiting = None
        self.send(f"DOWN {switch}", f"UP {switch}")
        self.question()

    def play(self, spins: int) -> None:
        goal = self.spins + spins
        while self.spins < goal:
            self.press()

    def choose(self, *wanted: str) -> None:
        for each in wanted:
            offer = self.question()
            ids = [item["id"] for item in offer["items"]]
            self.send(f"TURN {ids.index(each) - offer['focus'] + len(ids)}")
            self.press()

    def expect_files_saved(self) -> None:
        """Reloads, which waits for all earlier saves, and marks that no cut may take them back."""
        self._process.send_signal(signal.SIGHUP)
        self.until("reloaded")
        write_mark("saved", files=family_files(self.data))


@contextmanager
def playing(
    data: Path, game: str, play: str, *flags: str, released: bool = False
) -> Iterator[Player]:
    """Starts a box. The released one is killed at the end, so that it leaves its log behind."""
    line, port = os.openpty()
    tty.setraw(port)
    launcher = "companion" if released else "tools.power_cuts.watched_box"
    command = [sys.executable, "-m", launcher, "run", "--events", "--display", "none", "--seed=1"]
    command += [f"--data={data}", f"--game={game}", f"--play={play}", "--serial", os.ttyname(port)]
    folder = RELEASED if released else None
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, cwd=folder) as process:
        try:
            os.read(line, 100)
            os.set_blocking(line, False)
            player = Player(data, process, line)
            player.send("HELLO companion 1")
            player.until("serial")
            yield player
        finally:
            process.send_signal(signal.SIGKILL if released else signal.SIGTERM)
    os.close(line)
    os.close(port)
