"""SVOX Pico as a program: `VOICE RATE`, text in, a WAV file out, or nothing if it cannot say it.

Pico is a C library that comes with no such program. In a process of its own it can run at low
priority, and neither its memory nor a crash is the box's.
"""

import sys
import wave
from array import array
from io import BytesIO
from math import sqrt
from operator import mul

from py_nanotts import NanoTTS

RATE = 16000
FRAME = RATE // 100
HEADROOM = 0.5
"""The volume that Pico is asked for. At its full volume, it clips."""
LOUDNESS, PEAK = 32768 * 10 ** (-18 / 20), 32768 * 0.85
"""The level of the voiced parts and the highest peak, as in `tools/make/speech.py`'s clips."""
SILENCE = 100**2
"""A clip whose loudest frame has less power than this holds no speech."""
HEARD_RANGE, VOICED_RANGE = 30_000, 1000
"""How many times weaker than the loudest a frame may be, and count as heard or as voiced."""
FIXED_SHARE = 0.12
"""About this much of a phrase's length does not follow Pico's speed."""


def speak(text: str, voice: str, rate: float) -> "array[int]":
    speed = (1 - FIXED_SHARE) / (1 / rate - FIXED_SHARE)
    try:
        return array("h", NanoTTS().speak(text, voice, speed=speed, volume=HEADROOM))
    except RuntimeError as error:
        if "pico_getData" not in str(error):
            raise
        return array("h")  # It gives up on some texts, such as a very long number.


def trimmed_and_levelled(samples: "array[int]") -> "array[int]":
    frames = (samples[start : start + FRAME] for start in range(0, len(samples), FRAME))
    powers = [sum(map(mul, frame, frame)) / FRAME for frame in frames]
    loudest = max(powers, default=0)
    if loudest < SILENCE:
        return array("h")
    heard = [index for index, power in enumerate(powers) if power > loudest / HEARD_RANGE]
    kept = samples[max(heard[0] - 2, 0) * FRAME : (heard[-1] + 3) * FRAME]
    voiced = [power for power in powers if power > loudest / VOICED_RANGE]
    gain = min(LOUDNESS / sqrt(sum(voiced) / len(voiced)), PEAK / max(map(abs, kept)))
    return array("h", (round(sample * gain) for sample in kept))


def main() -> None:
    voice, rate = sys.argv[1:]
    if samples := trimmed_and_levelled(speak(sys.stdin.read(), voice, float(rate))):
        content = BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples)
        sys.stdout.buffer.write(content.getvalue())


if __name__ == "__main__":
    main()
