"""Compares SVOX Pico with espeak-ng: Whisper's word error rate, and the loudness of their clips.

    pip install msgspec num2words piper-tts py-nanotts soundfile faster-whisper transformers torch
    nice python -m tools.measure.voices

The clips are made as the box makes them, so it needs espeak-ng and sox too. Each phrase that is
misheard is printed, with what was heard.

The phrases are a seeded sample of each catalogue, and model-written English lists. Whisper `small`
is told only the language; digits and homophones count as correct, and a phrase has at most as many
errors as words. It often mishears short phrases, and the respellings were chosen with it, so the
figures only rank the voices.
"""

import argparse
import io
import random
import re
import statistics
import subprocess
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import soundfile
from faster_whisper.tokenizer import Tokenizer
from num2words import num2words

from companion.audio.clips import shipped_clip
from companion.audio.programs import Programs
from companion.shipped.words import catalogue
from tools.make.speech import Listener
from tools.samples.spoken_labels import LABELS, NAMES

Voice = Callable[[str, str, float], bytes]

PROGRAMS = Programs()
PROGRAMS.urgent = True  # They run at this tool's own priority.
VOICES: dict[str, Voice] = {"pico": PROGRAMS.svox, "espeak-ng": PROGRAMS.espeak}
LISTS = {"names": NAMES, "labels": LABELS}
SETS = ("de", "fr", *LISTS)


class ForeignListener(Listener):
    """A listener that is told the language, and nothing else."""

    def expect(self, language: str) -> None:
        self._tokens = Tokenizer(self._tokens.tokenizer, True, task="transcribe", language=language)


def sample(language: str, count: int, seed: int) -> list[str]:
    texts = sorted({line.text for line in catalogue(language).lines()})
    random.Random(seed).shuffle(texts)
    return texts[:count]


def words_of(text: str, language: str) -> list[str]:
    """Splits a text into words, with numbers spelled out, since Whisper writes them either way."""

    def spelled(number: re.Match[str]) -> str:
        return str(num2words(int(number[1]), lang=language, ordinal=bool(number[2])))

    text = re.sub(r"\b(\d{1,6})(e|ème|th)?\b", spelled, text.lower().replace("\u2019", "'"))
    return re.findall(r"\w+(?:'\w+)*", text)


@cache
def sounds(word: str, language: str) -> str:
    """A word's phonemes, by which "vert" is "verre": no voice could tell them apart."""
    command = ["espeak-ng", "-q", "--ipa", "-v", language, "--stdin"]
    phonemes = subprocess.check_output(command, input=f"{word}\n", encoding="utf-8")
    return re.sub(r"[\s\u02c8\u02cc-]", "", phonemes)


def word_errors(text: str, heard: str, language: str) -> tuple[int, int]:
    """Counts the words that were misheard, and all the words.

    A phrase counts as all wrong at most, since Whisper can ramble.
    """
    written, transcribed = words_of(text, language), words_of(heard, language)
    wanted, got = ([sounds(word, language) for word in words] for words in (written, transcribed))
    if "".join(written) == "".join(transcribed) or "".join(wanted) == "".join(got):
        return 0, len(wanted)
    row = list(range(len(got) + 1))
    for number, word in enumerate(wanted, 1):
        above, row = row, [number]
        for index, other in enumerate(got):
            swapped = above[index] if word == other else above[index] + 1
            row.append(min(swapped, above[index + 1] + 1, row[-1] + 1))
    return min(row[-1], len(wanted)), len(wanted)


def loudness(clips: Sequence[bytes]) -> str:
    """The median of each clip's mean power, without its pauses."""
    levels = []
    for clip in filter(None, clips):
        wave, rate = soundfile.read(io.BytesIO(clip))
        power = np.convolve(wave**2, np.ones(rate // 100) / (rate // 100))
        levels.append(10 * np.log10(power[power > power.max() / 1000].mean()))
    return f"{statistics.median(levels):.1f} dBFS"


def score(texts: Sequence[str], language: str, voice: str, listener: ForeignListener) -> str:
    listener.expect(language)
    clips = [VOICES[voice](text, language, 1) for text in texts]
    errors = words = right = 0
    for text, clip in zip(texts, clips, strict=True):
        heard = listener.hear(clip) if clip else ""
        wrong, count = word_errors(text, heard, language)
        errors += wrong
        words += count
        if wrong:
            print(f"  {voice}: {text!r} was heard as {heard[:100]!r}", flush=True)
        else:
            right += 1
    return (
        f"{errors / words:.1%} of {words} words wrong, {right} of {len(texts)} phrases right, "
        f"{loudness(clips)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare SVOX Pico with espeak-ng.")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--voices", nargs="+", choices=VOICES, default=VOICES)
    parser.add_argument("--phrases", type=int, default=120, help="how many of each catalogue")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--whisper", default="small", help="the size of the model")
    options = parser.parse_args()
    shipped = map(shipped_clip, sample("en", options.phrases, options.seed))
    print(f"shipped clips: {loudness([path.read_bytes() for path in shipped if path.exists()])}")
    listener = ForeignListener(options.whisper)
    for name in options.sets:
        language = "en" if name in LISTS else name
        texts = LISTS.get(name) or sample(language, options.phrases, options.seed)
        for voice in options.voices:
            print(f"{name}, {voice}: {score(texts, language, voice, listener)}", flush=True)


if __name__ == "__main__":
    main()
