"""Turns the start of any recording into a plain WAV file in the mixer's own format."""

import wave
from collections.abc import Iterator
from io import BytesIO
from typing import IO

import av

from companion.convert.formats.limits import limited_memory, limited_time
from companion.convert.plain import SOUND_RATE, SOUND_SECONDS
from companion.files.faults import Unusable, check_size

MOST_MEGABYTES = 100
_OPTIONS = {
    # FFmpeg also takes playlists, and would fetch whatever they name.
    "format_whitelist": "wav,w64,ogg,mp3,flac,mov,aac,amr,caf,aiff,asf,matroska",
    "protocol_whitelist": "none",
    # Else it decodes a cover picture or a film's first frames, to learn their size.
    "codec_whitelist": "none",
}
_MOST_BAD_PACKETS = 50
_SAVE_AS = "Save it as WAV, MP3, M4A, Ogg or FLAC."


def as_wave(file: IO[bytes]) -> bytes:
    check_size(file, MOST_MEGABYTES, f"Cut the sound down; only {SOUND_SECONDS} seconds play.")
    most, samples = 2 * SOUND_RATE * SOUND_SECONDS, bytearray()
    with limited_time(), limited_memory():
        try:
            with av.open(file, "r", options=_OPTIONS, metadata_errors="ignore") as container:
                for piece in _pieces(container):
                    samples += piece
                    if len(samples) >= most:
                        break
        except MemoryError:
            raise
        except (av.FFmpegError, OSError, ValueError):
            if not samples:  # A recording that was cut off still plays as far as it goes.
                raise Unusable(
                    "sound", f"it is not a sound that can be played. {_SAVE_AS}"
                ) from None
    if not samples:
        raise Unusable("sound", f"there is no sound in it. {_SAVE_AS}")
    content = BytesIO()
    with wave.open(content, "wb") as copy:
        copy.setparams((1, 2, SOUND_RATE, 0, "NONE", ""))
        copy.writeframes(samples[:most])
    return content.getvalue()


def _pieces(container: av.container.InputContainer) -> Iterator[bytes]:
    # An iPhone puts a spatial track, which nothing else decodes, beside the plain one.
    stream = next((track for track in container.streams.audio if track.codec_context), None)
    if stream is None:
        return
    resampler, bad = av.AudioResampler("s16", "mono", SOUND_RATE), 0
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
    return bytes(frame.planes[0])[: 2 * frame.samples]
