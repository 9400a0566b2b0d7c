"""The separate programs that make speech: SVOX Pico, espeak-ng, Piper and sox."""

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
from importlib.util import find_spec
from pathlib import Path

from companion.audio import svox
from companion.audio.respelling import as_spoken, respelled
from companion.audio.scripts import by_voice
from companion.core.errors import printable

WORDS_A_MINUTE = 155
LONGEST_TEXT = 300
_LOWEST_PRIORITY = 19
_WAV_HEADER_BYTES = 44
_TRIM = ("silence", "1", "0.005", "0.3%", "reverse") * 2
_TRIM_AND_LEVEL = (*_TRIM, "gain", "-n", "-2", "pad", "0.01", "0.02")


class ProgramFailed(Exception):
    """A program did not run, or made nothing."""


def find(program: str) -> str | None:
    """Finds a program on the PATH, or where pip has installed it beside this Python."""
    if program == "svox":
        return sys.executable if find_spec("py_nanotts") else None
    return shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)


def plain(text: str) -> str:
    """Makes a text one line, in which no synthesiser finds a command or [[phonemes]]."""
    letters = (letter if letter.isprintable() else " " for letter in text[:LONGEST_TEXT])
    return " ".join(re.sub(r"[\[\]]", " ", "".join(letters)).split())


class Programs:
    """Runs the programs, one at a time. Text goes in by standard input, never as an argument."""

    def __init__(self) -> None:
        self.urgent = False
        """Whether a clip is being waited for. If not, the program runs at the lowest priority."""
        self._running: subprocess.Popen[bytes] | None = None

    def svox(self, text: str, language: str, rate: float) -> bytes:
        """Returns SVOX Pico's clip for a text, or no bytes if it cannot say it."""
        # -P: its neighbours in this folder are not to stand in for Python's own modules.
        program = ["-P", str(Path(__file__).with_name("svox_process.py"))]
        given = svox.readable(respelled(plain(text), "svox", language), language).encode()
        wave = self._run("svox", [*program, svox.VOICES[language], str(rate)], given)
        return self._compact(wave, effects=()) if wave else b""

    def espeak(self, text: str, language: str, rate: float) -> bytes:
        """Returns espeak-ng's clip for a text, with each script in its own voice."""
        # A text of nothing but brackets still needs a clip, or it would chime for ever.
        text = respelled(plain(text), "espeak-ng", language) or "."
        waves = []
        for voice, words in by_voice(text, language):
            try:
                waves.append(self._espeak(words, voice, rate))
            except ProgramFailed:
                if voice == language:
                    raise
                waves.append(self._espeak(words, language, rate))  # An older one lacks that voice.
        # Every voice has the same format, and the header gives no length.
        return self._compact(waves[0] + b"".join(wave[_WAV_HEADER_BYTES:] for wave in waves[1:]))

    def piper(self, texts: Sequence[str], model: Path) -> list[bytes]:
        """Returns Piper's clip for each text. It takes many at once, as it is slow to start."""
        language = model.name.partition("_")[0]
        spoken = (as_spoken(plain(text), language) or "." for text in texts)
        lines = "".join(f"{text}\n" for text in spoken).encode()
        with tempfile.TemporaryDirectory(prefix="companion-") as folder:
            options = ["--model", str(model), "--output_dir", folder]
            self._run("piper", options, lines, seconds=120 + 60 * len(texts))
            # Piper names each file after the time at which it was made.
            made = sorted(Path(folder).glob("*.wav"), key=lambda path: (len(path.name), path.name))
            if len(made) != len(texts):
                raise ProgramFailed(f"piper made {len(made)} clips for {len(texts)} phrases")
            return [self._compact(path.read_bytes()) for path in made]

    def paced(self, sound: bytes, rate: float) -> bytes:
        """Makes a clip faster or slower, at the same pitch."""
        return self._sox(sound, "gain", "-1", "tempo", "-s", str(rate))

    def stop(self) -> None:
        if running := self._running:
            running.kill()

    def _espeak(self, text: str, voice: str, rate: float) -> bytes:
        speed = str(round(WORDS_A_MINUTE * rate))
        options = ["-v", voice, "-s", speed, "-b", "1", "-z", "--stdin", "--stdout"]
        return self._run("espeak-ng", options, f"{text}\n".encode())

    def _compact(self, wave: bytes, effects: Sequence[str] = _TRIM_AND_LEVEL) -> bytes:
        """Shrinks a WAV file: to a seventh as Vorbis, or without sox to a half as µ-law."""
        if not wave.startswith(b"RIFF") or len(wave) <= _WAV_HEADER_BYTES:
            raise ProgramFailed("the synthesiser made no sound")
        if find("sox"):
            with suppress(ProgramFailed):
                return self._sox(wave, *effects)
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
                        os.setpriority(os.PRIO_PROCESS, child.pid, _LOWEST_PRIORITY)
                try:
                    made, complaint = child.communicate(given, seconds)
                finally:
                    child.kill()
        except (OSError, subprocess.TimeoutExpired) as error:
            raise ProgramFailed(f"{program} did not run: {error}") from error
        if child.returncode:
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise ProgramFailed(f"{program} failed: {printable(last[:200]) or child.returncode}")
        return made


def _mu_law(wave: bytes) -> bytes:
    """Converts a WAV file to µ-law from 16-bit mono, which is what all the synthesisers write."""
    samples = array("H", wave[_WAV_HEADER_BYTES : len(wave) // 2 * 2])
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
        sign = 0x80 if sample < 0 else 0
        step = (size >> (segment + 1)) & 0x0F
        return ~(sign | segment << 4 | step) & 0xFF

    return bytes(map(code, (*range(8192), *range(-8192, 0))))
