"""A family's pictures and sounds, as something cheap to draw or play."""

import re
import struct
from pathlib import Path

from companion.convert.copies import converted
from companion.files.faults import Unusable, naming, plain_file
from companion.storage.typed.text import MOST_BYTES

SOUND_RATE = 48000
SOUND_SECONDS = 15
SOUND_ENDINGS = (
    ".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".aac", ".amr", ".3gp", ".3ga",
    ".3gpp", ".caf", ".aif", ".aiff", ".wma", ".webm", ".mp4", ".mov",
)  # fmt: skip
_WAVE_HEADER = struct.Struct("<4s4x8sIHHI6xH4sI")
_SOUND_START = rb"(?s)RIFF....WAVE|OggS|fLaC|ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"


def prepare_picture(path: Path, cache: Path | None) -> Path:
    """The absolute path of a small, upright RGBA PNG."""
    with naming(path.absolute()):
        return converted("picture", path, cache)


def prepare_sound(path: Path, cache: Path | None) -> Path:
    """The path of a short, plain WAV file: the sound itself if it is one."""
    with naming(path):
        return path if _is_plain_wave(path) else converted("sound", path, cache)


def looks_like_sound(path: Path) -> bool:
    """By the header of a WAV, Ogg, FLAC or MP3 file, whatever follows it."""
    return bool(re.match(_SOUND_START, _start_of(path, 12)))


def looks_like_picture(path: Path, fault: Unusable) -> bool:
    """An SVG, whatever it draws, or a photo whose only fault is that this computer is too slow."""
    from companion.convert.process import TOO_HEAVY

    is_svg = path.suffix.lower() == ".svg" and b"<svg" in _start_of(path, MOST_BYTES)
    return is_svg or str(fault).endswith(TOO_HEAVY)


def _start_of(path: Path, length: int) -> bytes:
    try:
        plain_file(path)
        with path.open("rb") as file:
            return file.read(length)
    except (OSError, Unusable):
        return b""


def _is_plain_wave(path: Path) -> bool:
    size = plain_file(path).st_size - _WAVE_HEADER.size
    if size < 4:
        return False
    with path.open("rb") as file:
        *form, channels, rate, bits, chunk, length = _WAVE_HEADER.unpack(file.read(44))
    plain = form == [b"RIFF", b"WAVEfmt ", 16, 1] and (bits, chunk, length) == (16, b"data", size)
    usual = channels in (1, 2) and 8000 <= rate <= SOUND_RATE
    return plain and usual and size <= SOUND_SECONDS * rate * channels * 2
