"""Clips on disk: what they are called, and how a torn one is told from a whole one."""

import errno
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from companion import shipped
from companion.audio.worker import Notices

SPARE_BYTES = 20_000_000
"""The room that is left free on the disk, for the journal."""
HELD_BYTES = 500_000
"""How much of the latest clips is held in memory when the disk will not take them."""


class Vorbis(Struct, frozen=True):
    """An Ogg Vorbis file that is streamed and never decoded whole, with its length."""

    content: bytes
    seconds: float


def as_vorbis(content: bytes) -> Vorbis | None:
    """Measures an Ogg Vorbis file, or returns None if this is something else.

    The file's first page gives the rate, and its last the count of samples.
    """
    rate = int.from_bytes(content[40:44], "little")
    last = content.rfind(b"OggS\0")
    if content[28:35] != b"\1vorbis" or not rate or last < 0:
        return None
    return Vorbis(content, int.from_bytes(content[last + 6 : last + 14], "little") / rate)


def clip_name(text: str) -> str:
    """Names a clip after its text, so that new wording never meets an old clip."""
    words = "-".join(re.findall("[a-z0-9]+", text.lower()))[:40].rstrip("-")
    return f"{words}-{zlib.crc32(text.encode(errors='backslashreplace')):08x}".lstrip("-")


def shipped_clip(text: str) -> Path:
    return shipped.find(shipped.SPEECH, f"{clip_name(text)}.ogg")


def made_clip(folder: Path, text: str) -> Path:
    return folder / f"{clip_name(text)}.clip"


def read_clip(path: Path) -> bytes | None:
    """Returns the sound file in a clip, or None if the clip is missing or torn."""
    try:
        content = path.read_bytes()
        return zlib.decompress(content) if path.suffix == ".clip" else content
    except (OSError, zlib.error):
        return None


def write_clip(path: Path, sound: bytes) -> None:
    """Writes a clip, wrapped in zlib for its checksum.

    That spares the card a sync for each of 600 clips.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(path.parent).free < SPARE_BYTES:
        raise OSError(errno.ENOSPC, "The disk is nearly full")
    path.write_bytes(zlib.compress(sound, 1))


class ClipStore:
    """The clips that the box makes. When the disk will not take them, it holds the last few."""

    def __init__(self, notice: Notices) -> None:
        self.writable = True
        self._notice = notice
        self._held: dict[Path, bytes] = {}

    def has(self, path: Path) -> bool:
        """Whether a clip is there, unread. A torn one comes to light when it is wanted."""
        with suppress(OSError):
            return path in self._held or path.stat().st_size > 0
        return False

    def get(self, path: Path) -> bytes | None:
        return self._held.get(path) or read_clip(path)

    def put(self, path: Path, sound: bytes) -> None:
        try:
            write_clip(path, sound)
        except OSError as error:
            if self.writable:
                self._notice(
                    f"{path.parent}: speech cannot be saved ({error.strerror}), "
                    "so each phrase is made when it is wanted"
                )
            self.writable = False
            self._held[path] = sound
            while len(self._held) > 1 and sum(map(len, self._held.values())) > HELD_BYTES:
                del self._held[next(iter(self._held))]
