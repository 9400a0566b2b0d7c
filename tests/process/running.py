"""The real process, with a pseudo-terminal in place of a Pico."""

import json
import os
import queue
import subprocess
import sys
import threading
import tty
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 60
QUICK = "[spin]\nseconds = 0\n[input]\nignore_seconds = 0\n"
# With a desktop named, the box leaves this machine's own keyboard alone.
ENVIRONMENT = {"SDL_AUDIODRIVER": "dummy", "DISPLAY": "unused", "PYTHONPATH": str(ROOT)}


def companion(*arguments, **more):
    return subprocess.run(
        [sys.executable, "-m", "companion", *map(str, arguments)],
        env={**os.environ, **ENVIRONMENT},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **more,
    )


def history(data):
    done = companion("history", "--json", "--data", data)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class Running:
    def __init__(
        self, data, *flags, settings=QUICK, environment=None, launcher=("-m", "companion")
    ):
        if settings is not None:
            data.mkdir(exist_ok=True)
            if not (data / "settings.toml").exists():
                (data / "settings.toml").write_text(settings)
        self.pico, self._port = os.openpty()
        tty.setraw(self._port)
        flags = ("--display", "none", "--serial", os.ttyname(self._port), *map(str, flags))
        self.process = subprocess.Popen(
            [sys.executable, *launcher, "run", "--events", "--data", data, *flags],
            env={**os.environ, **ENVIRONMENT, **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.seen, self.errors = [], ""
        self._unread, self._events = [], queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            event = json.loads(line)
            self.seen.append(event)
            self._events.put(event)
        self._events.put(None)

    def _answer_greetings(self):
        with suppress(OSError):
            while heard := os.read(self.pico, 1000):
                if b"HELLO" in heard:
                    self.send("HELLO companion 1")

    def __enter__(self):
        threading.Thread(target=self._answer_greetings, daemon=True).start()
        try:
            before = []
            while (event := self.next())["event"] != "serial":
                before.append(event)
            self._unread = before
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._reader.join()
            self.errors = self.process.stderr.read()
            for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
                pipe.close()
            os.close(self._port)
            os.close(self.pico)
        assert "Traceback" not in self.errors, self.errors

    def next(self, *names):
        while True:
            event = self._unread.pop(0) if self._unread else self._events.get(timeout=PATIENCE)
            assert event, f"the box has stopped: {self.process.stderr.read()}"
            if not names or event["event"] in names:
                return event

    def send(self, *lines):
        os.write(self.pico, "".join(f"{line}\n" for line in lines).encode())

    def press(self, switch="button"):
        self.send(f"DOWN {switch}", f"UP {switch}")

    def choose(self, *wanted):
        """With the knob. The first press of a list that has come up is this one's."""
        for each in wanted:
            offer = self.next("choices")
            ids = [item["id"] for item in offer["items"]]
            self.send(f"TURN {ids.index(each) - offer['focus'] + len(ids)}")
            self.press("knob")

    def play(self, press, until="over"):
        """Presses once whenever the box waits. Returns the presses of each turn, after its spin."""
        presses = []
        while (event := self.next(until, "turn", "choices"))["event"] != until:
            if event["event"] == "turn":
                presses.append(0)
            elif presses:
                presses[-1] += 1
            press()
        return presses

    def all(self, name, field):
        return [event[field] for event in self.seen if event["event"] == name]
