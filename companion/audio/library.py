"""Finds and decodes sounds, and keeps the last two megabytes of them."""

import os
import threading
import zlib
from collections.abc import Hashable
from pathlib import Path

from companion.audio.clips import as_vorbis
from companion.audio.mixer import BYTES_A_SECOND, Clip, Mixer, Sound
from companion.audio.tunes import ANSWERS
from companion.audio.voices import Style, Voices
from companion.audio.worker import Notices
from companion.core.phrases import Line
from companion.core.tunes import Tune
from companion.storage.folders import ASSETS, Folders

TUNES = ASSETS / "sounds"
DECODED_BYTES = 1_000_000
# Only the start of a long file is read: a whole song, decoded, would fill a Pi Zero's memory.
READ_BYTES = {".wav": 6_000_000, ".flac": 3_000_000, ".ogg": 600_000, ".mp3": 1_000_000}


class Library:
    """Only `tune` is for the loop's thread: the rest read the data folder, which may be slow."""

    def __init__(self, folders: Folders, mixer: Mixer, voices: Voices, notice: Notices) -> None:
        self._folders = folders
        self._mixer = mixer
        self._voices = voices
        self._notice = notice
        self._answers: dict[Tune, Sound] = {}
        self._recent: dict[Hashable, tuple[Sound, float]] = {}
        self._lock = threading.Lock()

    @property
    def decoded_bytes(self) -> float:
        return sum(size for _, size in self._recent.values())

    def tune(self, tune: Tune) -> Sound | None:
        sound = self._answers.get(tune) or self._recall(tune)
        if not sound:
            sound = self._read(TUNES / f"{tune}.ogg", tune)
            if sound and tune in ANSWERS:
                self._answers[tune] = sound
        return sound

    def file(self, path: Path) -> Sound | None:
        """A family's own sound. It is read afresh once it has been changed."""
        try:
            status = path.stat()
        except (OSError, ValueError):
            self._notice(f"{path}: this sound file cannot be found")
            return None
        key = (path, status.st_mtime_ns, status.st_size)
        return self._recall(key) or self._read(path, key)

    def name(self, line: Line) -> Sound | None:
        return self._recording(line.language, f"name.{line.player}") if line.player else None

    def speech(self, line: Line, style: Style) -> Clip | None:
        if line.id and (recorded := self._recording(line.language, line.id)):
            return recorded
        for content in self._voices.clips(line, style):
            key = (len(content), zlib.crc32(content))
            try:
                return as_vorbis(content) or self._recall(key) or self._decode(content, key)
            except ValueError:
                continue
        return None

    def _recording(self, language: str, name: str) -> Sound | None:
        wanted = {f"{name}{suffix}".lower() for suffix in READ_BYTES}
        for folder in _entries(self._folders.recordings, {language}):
            for path in _entries(folder, wanted):
                if sound := self.file(path):
                    return sound
        return None

    def _read(self, path: Path, key: Hashable) -> Sound | None:
        try:
            if not path.is_file():  # Reading a pipe would never end.
                raise ValueError("it is not a file")
            with path.open("rb") as file:
                content = file.read(READ_BYTES.get(path.suffix.lower(), READ_BYTES[".ogg"]))
            return self._decode(content, key)
        except OSError as error:
            self._notice(f"{path}: this sound cannot be read ({error.strerror})")
        except ValueError:
            self._notice(f"{path}: this sound cannot be played. Save it as WAV, Ogg, MP3 or FLAC.")
        return None

    def _recall(self, key: Hashable) -> Sound | None:
        with self._lock:
            if key not in self._recent:
                return None
            self._recent[key] = self._recent.pop(key)
            return self._recent[key][0]

    def _decode(self, content: bytes, key: Hashable) -> Sound | None:
        decoded = self._mixer.decode(content)
        if decoded:
            with self._lock:
                self._recent[key] = decoded, self._mixer.length(decoded) * BYTES_A_SECOND
                while self.decoded_bytes > DECODED_BYTES and len(self._recent) > 1:
                    del self._recent[next(iter(self._recent))]
        return decoded


def _entries(folder: Path, names: set[str]) -> list[Path]:
    """Those with one of these names, in any letter case."""
    try:
        present = os.listdir(folder)  # noqa: PTH208 (a Path for each of 600 files is slow)
    except OSError:
        return []
    return sorted(folder / name for name in present if name.lower() in names)
