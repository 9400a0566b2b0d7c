"""Runs the real main.py under MicroPython's unix port, with `machine` and the clock faked."""

import os
import select
import shutil
import subprocess
from pathlib import Path

import pytest

from firmware import pins
from tests.inputs.posted import PATIENCE

FIRMWARE = Path(pins.__file__).parent
MICROPYTHON = shutil.which("micropython")
needs_micropython = pytest.mark.skipif(
    not MICROPYTHON, reason="micropython is not on PATH; conda-forge has it"
)


def number(part):
    return getattr(pins, part.upper())


class UnixPico:
    def __init__(self, stdin, stdout, folder=FIRMWARE, closed=(), first_tick=0):
        theirs, ours = os.pipe()
        self._steps = os.fdopen(ours, "w")
        self._process = subprocess.Popen(
            # A Pico has about this much heap, so whatever grows without end runs out here too.
            [MICROPYTHON, "-X", "heapsize=200K", folder / "main.py"],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            bufsize=0,
            pass_fds=[theirs],
            env={
                "MICROPYPATH": str(Path(__file__).parent / "fakes"),
                "CLOSED_AT_START": " ".join(str(number(part)) for part in closed),
                "FIRST_TICK": str(first_tick),
                "STEPS_FD": str(theirs),
            },
        )
        os.close(theirs)
        self.wait(100)

    def play(self, edges):
        for ms, part, closed in edges:
            print(round(ms * 1000), number(part), 0 if closed else 1, file=self._steps)
        self.wait(50)

    def wait(self, ms):
        """Lets this much of the Pico's time pass, and returns the lamp's level."""
        print(ms * 1000, pins.LAMP, "?", file=self._steps, flush=True)
        assert select.select([self._process.stderr], [], [], PATIENCE)[0], "the firmware hangs"
        answer = self._process.stderr.readline()
        assert answer.strip().isdigit(), answer + self._process.stderr.read()
        return int(answer)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.communicate()
        self._steps.close()
