"""Finds the sound in a recording, and makes it as loud as the box's own voice."""

from array import array
from collections.abc import Sequence
from math import sqrt
from operator import mul
from statistics import fmean

import av

from companion.convert.plain import SOUND_RATE

FRAMES_A_SECOND = 100
"""Loudness is measured in frames, as their mean power, where full scale is 1."""
LOUDNESS, PEAK = 10 ** (-18 / 20), 0.85
"""The level of the voiced parts and the highest peak, as in the shipped clips."""
_FRAME = SOUND_RATE // FRAMES_A_SECOND
_ALWAYS_HEARD, _NEVER_HEARD = 10 ** (-35 / 10), 10 ** (-66 / 10)
_VOICED_RANGE = 1000
"""How many times weaker than the loud parts a frame may be, and count as part of the sound."""
_LEAD, _TAIL = 8, 15
"""So many frames stay before and after the sound, where a soft "f" or an echo may be."""
_LONGEST_TAP, _GAP_AFTER_TAP = 8, 30
_FADE_SECONDS = 0.01


def levelled(samples: "array[float]", most_seconds: int) -> tuple[bytes, bool]:
    """The sound as 16-bit samples with no silence round it, and whether it had to be cut short."""
    powers = _powers(samples)
    heard = _without_opening_tap(_heard_frames(powers))
    if not heard:  # A silent recording hushes a phrase, and is no louder for being turned up.
        return bytes(2 * min(len(samples), most_seconds * SOUND_RATE)), False
    first = max(0, heard[0] - _LEAD)
    end = min(heard[-1] + 1 + _TAIL, first + most_seconds * FRAMES_A_SECOND)
    gain = LOUDNESS / sqrt(fmean(powers[frame] for frame in heard if frame < end))
    start_sample, end_sample = first * _FRAME, min(end * _FRAME, len(samples))
    fade_out = max(0, (end_sample - start_sample) / SOUND_RATE - _FADE_SECONDS)
    filters = [
        ("atrim", f"start_sample={start_sample}:end_sample={end_sample}"),
        ("asetpts", "PTS-STARTPTS"),
        ("volume", f"{gain:.6f}"),
        ("alimiter", f"limit={PEAK}:level=false:latency=true"),
        ("afade", f"type=out:start_time={fade_out:.4f}:duration={_FADE_SECONDS}"),
        ("aformat", "s16"),
    ]
    return _filtered(samples, filters), heard[-1] >= end


def _powers(samples: "array[float]") -> list[float]:
    # Every fifth sample tells the power well enough, and a Pi Zero has millions to go through.
    frames = (samples[start : start + _FRAME : 5] for start in range(0, len(samples), _FRAME))
    return [sum(map(mul, frame, frame)) / len(frame) for frame in frames]


def _heard_frames(powers: Sequence[float]) -> list[int]:
    """The indexes of the frames that stand out from the noise of the room."""
    ordered = sorted(powers)
    room = ordered[len(ordered) // 10]
    loud = ordered[-min(len(ordered), _LONGEST_TAP + 1)]
    above_the_room = min(4 * room, loud / 4)
    least = min(max(loud / _VOICED_RANGE, above_the_room, _NEVER_HEARD), _ALWAYS_HEARD)
    return [index for index, power in enumerate(powers) if power > least]


def _without_opening_tap(heard: list[int]) -> list[int]:
    """Leaves out the knock of the finger that started the recording, if a pause follows it."""
    if not heard or heard[0] > _GAP_AFTER_TAP:
        return heard
    tap = [frame for frame in heard if frame < heard[0] + _LONGEST_TAP]
    rest = heard[len(tap) :]
    is_sustained = len(rest) > _LONGEST_TAP and rest[_LONGEST_TAP] - rest[0] < 2 * _LONGEST_TAP
    return rest if is_sustained and rest[0] - tap[-1] > _GAP_AFTER_TAP else heard


def _filtered(samples: "array[float]", filters: Sequence[tuple[str, str]]) -> bytes:
    """The samples after FFmpeg's filters, each given by its name and its options."""
    graph = av.filter.Graph()
    source = graph.add("abuffer", f"sample_rate={SOUND_RATE}:sample_fmt=flt:channel_layout=mono")
    stages = [graph.add(name, options) for name, options in filters]
    graph.link_nodes(source, *stages, graph.add("abuffersink")).configure()
    whole = av.AudioFrame("flt", "mono", len(samples))
    whole.planes[0].update(samples.tobytes())
    whole.sample_rate, whole.pts = SOUND_RATE, 0
    graph.push(whole)
    graph.push(None)
    result = bytearray()
    while True:
        try:
            frame = graph.pull()
        except av.EOFError:
            return bytes(result)
        assert isinstance(frame, av.AudioFrame)
        result += bytes(frame.planes[0])[: 2 * frame.samples]
