"""A real Speaker on a pretend clock, with SDL writing what it plays to a file."""

import math
import shutil
import sys
import time
import wave
from array import array
from itertools import pairwise

import pytest

from companion.audio.mixer import RATE, pygame
from companion.audio.programs import find
from companion.audio.speaker import Speaker
from companion.core.phrases import Line
from companion.core.settings import Settings, Sound
from companion.protocol.device_events import SpeechEnded
from companion.protocol.effects import Configure, Say
from companion.storage.folders import Folders

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
needs_svox = pytest.mark.skipif(not find("svox"), reason="needs py-nanotts")
needs_sox = pytest.mark.skipif(not shutil.which("sox"), reason="needs sox")

HELLO = Line("hello", "Guten Tag, kleiner Hase.", "de")
BYE = Line("bye", "Bis zum nächsten Mal.", "de")


class Rig:
    def __init__(self, folder, language="", **sound):
        self.output = folder / "output.raw"
        self.folders = Folders(folder / "data", folder / "data" / "settings.toml")
        self.settings = Settings(language=language, sound=Sound(**sound))
        self.events, self.beeps, self.now, self._read = [], [], 100.0, 0
        self.speaker = Speaker(self.folders, self.settings, lambda *beep: self.beeps.append(beep))
        self.speaker.start(self._post)
        self.apply(Configure(self.settings))

    def _post(self, event):
        if event is not None:
            self.events.append(event)

    def apply(self, *effects):
        for effect in effects:
            self.speaker.apply(effect, self.now)

    def configure(self, **sound):
        for key, value in sound.items():
            self.settings = self.settings.changed(("sound", key), value)
        self.apply(Configure(self.settings))

    def settle(self):
        assert self.speaker.settle(120)

    def step(self):
        """Lets all work and sound end, and then goes to the next deadline."""
        self.settle()
        self._wait_for_silence()
        self.now = max(self.now, self.speaker.deadline() or 0)
        self.speaker.poll(self.now)

    def say(self, *lines, soft=False):
        """Has the lines spoken to their end, and returns the seconds that it took."""
        began, number = self.now, len(self.events)
        self.apply(Say(number, lines, soft))
        for _ in range(200):
            self.step()
            if SpeechEnded(number) in self.events[number:]:
                return self.now - began
        raise AssertionError("the speech never ended")

    def heard(self):
        """The samples played since this was last asked, without the silence around them."""
        self._wait_for_silence()
        flushed = self.output.stat().st_size + 32768
        wait_until(lambda: self.output.stat().st_size > flushed)
        content = self.output.read_bytes()[self._read : flushed // 2 * 2]
        self._read += len(content)
        return _trimmed(content)

    def hear(self, *lines, soft=False):
        self.say(*lines, soft=soft)
        return self.heard()

    def record(self, name, hertz, seconds=0.3, language="de"):
        return write_tone(self.folders.recordings / language / name, hertz, seconds)

    def cached(self):
        return {path: path.stat().st_mtime_ns for path in self.folders.data.rglob("*.clip")}

    def _wait_for_silence(self):
        mixer = pygame.mixer
        wait_until(lambda: not (mixer.get_init() and (mixer.get_busy() or mixer.music.get_busy())))


def _trimmed(content):
    start = (len(content) - len(content.lstrip(b"\0"))) // 2 * 2
    return array("h", content[start : (len(content.rstrip(b"\0")) + 1) // 2 * 2])


def wait_until(condition):
    limit = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.002)


def write_tone(path, hertz, seconds=0.3):
    path.parent.mkdir(parents=True, exist_ok=True)
    cycle = (math.sin(2 * math.pi * hertz * n / 16000) for n in range(round(16000 * seconds)))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(array("h", (round(30000 * value) for value in cycle)).tobytes())
    return path


def peak(samples):
    return max(map(abs, samples), default=0) / 32768


def seconds(samples):
    return len(samples) / RATE


def pitch(samples):
    """The pitch of a plain tone. For speech, it is a measure that moves with the pitch."""
    return sum(a < 0 <= b for a, b in pairwise(samples)) / seconds(samples)


def stand_in(folder, name, source):
    """Writes a program of this name, in Python."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!{sys.executable}\n{source}")
    (folder / name).chmod(0o755)


PIPER = """
import math, struct, sys, time, wave
from pathlib import Path
option = lambda name: Path(sys.argv[sys.argv.index(name) + 1])
hertz = int(option("--model").read_text())
for line in sys.stdin:
    with wave.open(str(option("--output_dir") / f"{time.monotonic_ns()}.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        for n in range(441 * len(line.strip())):
            file.writeframesraw(struct.pack("<h", int(20000 * math.sin(n * hertz / 3509.4))))
"""
"""A stand-in for Piper. Its model holds a pitch, which it hums for 0.02 seconds a letter."""
