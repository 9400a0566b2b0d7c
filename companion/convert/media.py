"""Makes a family's pictures and sounds into something that is cheap to draw or play."""

import re
import struct
from pathlib import Path

from companion.convert.copies import converted
from companion.convert.plain import LEVELLED, SOUND_RATE, SOUND_SECONDS
from companion.files.faults import MEGABYTE, Unusable, first_bytes, naming, plain_file

SOUND_ENDINGS = (
    ".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".aac", ".amr", ".3gp", ".3ga",
    ".3gpp", ".caf", ".aif", ".aiff", ".wma", ".webm", ".mp4", ".mov", ".qta",
)  # fmt: skip
_WAVE_HEADER = struct.Struct("<4s4x8sIHHI6xH4sI")
_SOUND_START = rb"(?s)RIFF....WAVE|OggS|fLaC|ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"


def prepare_picture(path: Path, cache: Path | None) -> Path:
    """The absolute path of a small, upright RGBA PNG of the picture."""
    with naming(path.absolute()):
        return converted("picture", path, cache)


def prepare_sound(path: Path, cache: Path | None) -> Path:
    """The path of a short, levelled WAV file of the sound. That may be the file itself."""
    with naming(path):
        return path if _is_levelled(path) else converted("sound", path, cache)


def looks_like_sound(path: Path) -> bool:
    """Whether it begins as a WAV, Ogg, FLAC or MP3 file does, whatever follows."""
    return bool(re.match(_SOUND_START, _start_of(path, 12)))


def looks_like_svg(path: Path) -> bool:
    """Whether it is named and begins as an SVG, whatever it draws."""
    return path.suffix.lower() == ".svg" and b"<svg" in _start_of(path, MEGABYTE)


def _start_of(path: Path, length: int) -> bytes:
    try:
        return first_bytes(path, length)
    except (OSError, Unusable):
        return b""


def _is_levelled(path: Path) -> bool:
    """Whether the converter has made this very file, as it has those that the page saves."""
    length = plain_file(path).st_size - _WAVE_HEADER.size - len(LEVELLED)
    if not 0 < length <= 2 * SOUND_RATE * SOUND_SECONDS:
        return False
    ours = _WAVE_HEADER.unpack(first_bytes(path, _WAVE_HEADER.size))
    plain = b"RIFF", b"WAVEfmt ", 16, 1, 1, SOUND_RATE, 16, b"data", length
    return ours == plain and path.read_bytes().endswith(LEVELLED)
