"""Turns the start of any recording into a levelled WAV file in the mixer's own format."""

import struct
import wave
from array import array
from collections.abc import Iterator
from io import BytesIO
from typing import IO

import av

from companion.convert.formats.levelling import levelled
from companion.convert.formats.limits import limited_memory, limited_time
from companion.convert.plain import LEVELLED, SOUND_RATE, SOUND_SECONDS, Remark
from companion.files.faults import Unusable, check_size

MOST_MEGABYTES = 100
MOST_OPENING_SECONDS = 30
"""So long a silence may come before the sound."""
_OPTIONS = {
    # FFmpeg also takes playlists, and would fetch whatever they name.
    "format_whitelist": "wav,w64,ogg,mp3,flac,mov,aac,amr,caf,aiff,asf,matroska",
    "protocol_whitelist": "none",
    # Else it decodes a cover picture or a film's first frames, to learn their size.
    "codec_whitelist": "none",
}
_MOST_BAD_PACKETS = 50
_SAVE_AS = "Save it as WAV, MP3, M4A, Ogg or FLAC."


def as_wave(file: IO[bytes], remarks: list[Remark]) -> bytes:
    check_size(file, MOST_MEGABYTES, f"Cut the sound down; only {SOUND_SECONDS} seconds play.")
    with limited_time(), limited_memory():
        samples, has_more = _start_of(file)
        sound, is_cut = levelled(samples, SOUND_SECONDS)
    if is_cut or has_more:
        seconds = round(len(sound) / 2 / SOUND_RATE)
        message = (
            f"it is too long, so only {seconds} seconds of it play. Cut it down to choose them."
        )
        remarks.append(Remark("cut", message))
    content = BytesIO()
    with wave.open(content, "wb") as copy:
        copy.setparams((1, 2, SOUND_RATE, 0, "NONE", ""))
        copy.writeframes(sound)
    marked = bytearray(content.getvalue() + LEVELLED)
    struct.pack_into("<I", marked, 4, len(marked) - 8)  # The length in the RIFF header.
    return bytes(marked)


def _start_of(file: IO[bytes]) -> tuple["array[float]", bool]:
    """As many samples as could be wanted, and whether the recording goes on after them."""
    most, samples = SOUND_RATE * (MOST_OPENING_SECONDS + SOUND_SECONDS), array("f")
    try:
        with av.open(file, "r", options=_OPTIONS, metadata_errors="ignore") as container:
            for piece in _pieces(container):
                if len(samples) >= most:
                    return samples, True
                samples.frombytes(piece)
    except MemoryError:
        raise
    except (av.FFmpegError, OSError, ValueError):
        if not samples:  # A recording that was cut off still plays as far as it goes.
            raise Unusable("sound", f"it is not a sound that can be played. {_SAVE_AS}") from None
    if not samples:
        raise Unusable("sound", f"there is no sound in it. {_SAVE_AS}")
    return samples, False


def _pieces(container: av.container.InputContainer) -> Iterator[bytes]:
    # An iPhone puts a spatial track, which nothing else decodes, beside the plain one.
    stream = next((track for track in container.streams.audio if track.codec_context), None)
    if stream is None:
        return
    resampler, bad = av.AudioResampler("flt", "mono", SOUND_RATE), 0
    for packet in container.demux(stream):
        try:
            frames = stream.decode(packet)
        except av.InvalidDataError:
            if (bad := bad + 1) > _MOST_BAD_PACKETS:
                raise
            continue
        for frame in frames:
            yield from map(_samples, resampler.resample(frame))
    yield from map(_samples, resampler.resample(None))


def _samples(frame: av.AudioFrame) -> bytes:
    return bytes(frame.planes[0])[: 4 * frame.samples]
