"""Renders the tunes of companion/audio/tunes.py into companion/assets/sounds.

pip install numpy soundfile
python -m tools.make.effects
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import soundfile

from companion.audio.tunes import SCORES, Note, notes
from companion.core.tunes import Tune
from companion.shipped import ASSETS

Wave = Any
Instrument = Callable[[Sequence[Note]], Wave]

RATE = 48000
LOUDNESS = -17.0
"""The level of a tune's loudest tenth of a second, in dBFS: a little under the speech's."""
PEAK = 0.7
QUIETER: dict[Tune, float] = {"tick": -12, "focus": -8, "hop": -4, "skip": -4, "chime": -3}


def struck(partials: Sequence[tuple[float, float, float]], ring: float) -> Instrument:
    """Makes an instrument whose notes are struck, and ring on for `ring` seconds.

    Each partial has a multiple of the note, a strength, and the seconds in which it fades.
    """

    def play(tune: Sequence[Note]) -> Wave:
        wave = np.zeros(round((sum(length for _, length in tune) + ring) * RATE))
        start = 0
        for hertz, length in tune:
            time = np.arange(len(wave) - start) / RATE
            for multiple, strength, fade in partials:
                if 0 < hertz * multiple < 12000:
                    shape = np.minimum(time / 0.001, 1) * np.exp(-time / fade)
                    wave[start:] += strength * shape * np.sin(2 * np.pi * hertz * multiple * time)
            start += round(length * RATE)
        return wave

    return play


def blown(
    harmonics: Sequence[float],
    slide: float,
    wobble: float = 0.004,
    beats: float = 6,
    fade: float = 9,
) -> Instrument:
    """Makes an instrument that plays from rest to rest in one breath.

    The pitch takes `slide` seconds from one note to the next.
    """

    def breath(run: Sequence[Note]) -> Wave:
        steps = np.concatenate([np.full(round(n * RATE), np.log(hertz)) for hertz, n in run])
        window = np.hanning(round(slide * RATE) | 1)
        padded = np.pad(steps, len(window) // 2, mode="edge")
        time = np.arange(len(steps)) / RATE
        pitch = np.convolve(padded, window / window.sum(), "valid")
        pitch += wobble * np.sin(2 * np.pi * beats * time) * np.exp(-time / fade)
        phase = 2 * np.pi * np.cumsum(np.exp(pitch)) / RATE
        tone = sum(strength * np.sin(n * phase) for n, strength in enumerate(harmonics, 1))
        swell = np.minimum(time / 0.008, 1) * np.minimum(time[::-1] / (time[-1] / 3), 1)
        return tone * swell * np.exp(-time / fade)

    def play(tune: Sequence[Note]) -> Wave:
        parts: list[Wave] = []
        run: list[Note] = []
        for hertz, length in (*tune, (0.0, 0.01)):
            if hertz:
                run.append((hertz, length))
            else:
                parts += [breath(run), np.zeros(round(length * RATE))]
                run = []
        return np.concatenate(parts)

    return play


MARIMBA = struck([(1, 1, 0.085), (3.93, 0.35, 0.03), (9.2, 0.1, 0.01)], ring=0.18)
MALLET = struck([(1, 1, 0.04), (3.93, 0.3, 0.015)], ring=0.06)
WOOD_BLOCK = struck(
    [(1, 1, 0.022), (1.58, 0.6, 0.014), (2.71, 0.45, 0.008), (4.4, 0.2, 0.004)], 0.03
)
PEG = struck([(1, 1, 0.005), (1.7, 0.5, 0.003), (0.45, 0.5, 0.006)], ring=0.018)
BELL = struck([(1, 1, 0.16), (2.76, 0.25, 0.07), (5.4, 0.08, 0.03)], ring=0.25)
PLUCK = struck([(n, 1 / n, 0.13 / n**0.7) for n in range(1, 9)], ring=0.2)
SLIDE_WHISTLE = blown([1, 0.08, 0.12], slide=0.16, wobble=0.01)
OCARINA = blown([1, 0.05, 0.1], slide=0.02)
BIRD = blown([1, 0.05], slide=0.04, wobble=0.03, beats=45)
HORN = blown([1, 0.8, 0.55, 0.35, 0.2, 0.1], slide=0.03)
REED = blown([1, 0.1, 0.6, 0.1, 0.35, 0.05, 0.15], slide=0.012)
BOING = blown([0.7, 1, 0.8, 0.5, 0.3, 0.2], slide=0.14, wobble=0.2, beats=17, fade=0.3)
BUBBLE = blown([1, 0.25, 0.1], slide=0.05, fade=0.12)

BAND: dict[Instrument, tuple[Tune, ...]] = {
    MARIMBA: ("start", "two", "three", "result", "goodbye"),
    MALLET: ("choose", "back", "undo"),
    WOOD_BLOCK: ("focus", "plank", "food"),
    PEG: ("tick",),
    BELL: ("chime", "yes", "pineapple"),
    PLUCK: ("bridge",),
    SLIDE_WHISTLE: ("fall", "shortcut"),
    OCARINA: ("forest", "try"),
    BIRD: ("garden",),
    HORN: ("mountain", "win", "no"),
    REED: ("countryside",),
    BOING: ("mole",),
    BUBBLE: ("press", "hop", "skip"),
}


def loudness(wave: Wave) -> float:
    window = RATE // 10
    energy = np.cumsum(np.pad(wave, window) ** 2)
    return float(10 * np.log10(np.max(energy[window:] - energy[:-window]) / window))


def render(tune: Tune) -> Wave:
    instrument = next(player for player, tunes in BAND.items() if tune in tunes)
    wave = instrument(notes(tune))
    tail = min(len(wave) // 3, RATE // 10)
    wave[-tail:] *= np.linspace(1, 0, tail) ** 2
    wanted = 10 ** ((LOUDNESS + QUIETER.get(tune, 0) - loudness(wave)) / 20)
    # Vorbis smears an attack a little way back, so the file opens with 3 ms of silence.
    return np.pad(wave * min(wanted, PEAK / np.abs(wave).max()), RATE * 3 // 1000)


def main() -> None:
    print("tune         seconds  peak  loudness  ends   bytes")
    for tune in SCORES:
        path = ASSETS / "sounds" / f"{tune}.ogg"
        soundfile.write(path, render(tune), RATE, compression_level=0.5)
        wave, _ = soundfile.read(path)
        print(
            f"{tune:12} {len(wave) / RATE:7.2f} {np.abs(wave).max():5.2f} {loudness(wave):9.1f}"
            f" {np.abs(wave[[0, -1]]).max():6.4f} {path.stat().st_size:6}"
        )


if __name__ == "__main__":
    main()
