"""The separate programs that make speech: espeak-ng, Piper and sox."""

import math
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from companion.audio.scripts import by_voice
from companion.core.errors import printable

WORDS_A_MINUTE = 155
LONGEST_TEXT = 300
_HEADER = 44
_TRIM = ("silence", "1", "0.005", "0.3%", "reverse") * 2


class Failed(Exception):
    """A program ran and made nothing."""


def find(program: str) -> str | None:
    """On the PATH, or installed by pip beside this Python."""
    return shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)


def plain(text: str) -> str:
    """One line, in which neither synthesiser finds a command or [[phonemes]]."""
    letters = (letter if letter.isprintable() else " " for letter in text[:LONGEST_TEXT])
    return " ".join(re.sub(r"[\[\]]", " ", "".join(letters)).split())


class Programs:
    """Runs one at a time. Text goes in by standard input, never as an argument."""

    def __init__(self) -> None:
        self.urgent = False
        self._running: subprocess.Popen[bytes] | None = None

    def espeak(self, text: str, language: str, rate: float) -> bytes:
        # A text of nothing but brackets still needs a clip, or it would chime for ever.
        waves = []
        for voice, words in by_voice(plain(text) or ".", language):
            try:
                waves.append(self._espeak(words, voice, rate))
            except Failed:
                if voice == language:
                    raise
                waves.append(self._espeak(words, language, rate))  # An older one lacks that voice.
        # Every voice has the same format, and the header gives no length.
        return self._compact(waves[0] + b"".join(wave[_HEADER:] for wave in waves[1:]))

    def piper(self, texts: Sequence[str], model: Path) -> list[bytes]:
        """Many at once, because Piper is slow to start."""
        lines = "".join(f"{plain(text) or '.'}\n" for text in texts).encode()
        with tempfile.TemporaryDirectory(prefix="companion-") as folder:
            options = ["--model", str(model), "--output_dir", folder]
            self._run("piper", options, lines, seconds=120 + 60 * len(texts))
            # Piper names each file after the time at which it was made.
            made = sorted(Path(folder).glob("*.wav"), key=lambda path: (len(path.name), path.name))
            if len(made) != len(texts):
                raise Failed(f"piper made {len(made)} clips for {len(texts)} phrases")
            return [self._compact(path.read_bytes()) for path in made]

    def paced(self, sound: bytes, rate: float) -> bytes:
        """Faster or slower, at the same pitch."""
        return self._sox(sound, "gain", "-1", "tempo", "-s", str(rate))

    def stop(self) -> None:
        if running := self._running:
            running.kill()

    def _espeak(self, text: str, voice: str, rate: float) -> bytes:
        speed = str(round(WORDS_A_MINUTE * rate))
        options = ["-v", voice, "-s", speed, "-b", "1", "-z", "--stdin", "--stdout"]
        return self._run("espeak-ng", options, f"{text}\n".encode())

    def _compact(self, wave: bytes) -> bytes:
        """Vorbis is a seventh of the size; without sox, µ-law is a half."""
        if not wave.startswith(b"RIFF") or len(wave) <= _HEADER:
            raise Failed("the synthesiser made no sound")
        if find("sox"):
            with suppress(Failed):
                return self._sox(wave, *_TRIM, "gain", "-n", "-2", "pad", "0.01", "0.02")
        return _mu_law(wave)

    def _sox(self, sound: bytes, *effects: str) -> bytes:
        kind = "wav" if sound.startswith(b"RIFF") else "ogg"
        return self._run(
            "sox", ["-V1", "-t", kind, "-", "-t", "ogg", "-C", "1", "-", *effects], sound
        )

    def _run(self, program: str, options: list[str], given: bytes, seconds: float = 60) -> bytes:
        pipe = subprocess.PIPE
        try:
            with subprocess.Popen(
                [find(program) or program, *options],
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env={**os.environ, "PYTHONUTF8": "1"},
            ) as child:
                self._running = child
                if not self.urgent:
                    with suppress(AttributeError, OSError):
                        os.setpriority(os.PRIO_PROCESS, child.pid, 19)
                try:
                    made, complaint = child.communicate(given, seconds)
                finally:
                    child.kill()
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Failed(f"{program} did not run: {error}") from error
        if child.returncode:
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise Failed(f"{program} failed: {printable(last[:200]) or child.returncode}")
        return made


def _mu_law(wave: bytes) -> bytes:
    """From 16-bit mono, which is what both synthesisers write."""
    samples = array("H", wave[_HEADER : len(wave) // 2 * 2])
    table = _mu_law_table()
    body = bytes([table[sample >> 2] for sample in samples])
    rate = int.from_bytes(wave[24:28], "little")
    form = struct.pack("<4sIHHIIHHH", b"fmt ", 18, 7, 1, rate, rate, 1, 8, 0)
    chunks = b"WAVE" + form + b"data" + struct.pack("<I", len(body)) + body
    return b"RIFF" + struct.pack("<I", len(chunks)) + chunks


@cache
def _mu_law_table() -> bytes:
    """G.711's code for each 14-bit sample."""

    def code(sample: int) -> int:
        size = min(abs(sample) + 33, 0x1FFF)
        segment = int(math.log2(size)) - 5
        return ~((sample < 0) << 7 | segment << 4 | size >> (segment + 1) & 15) & 255

    return bytes(map(code, (*range(8192), *range(-8192, 0))))
