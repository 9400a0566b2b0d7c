"""Makes the shipped English clips with Piper, and keeps the takes that Whisper understands.

    pip install msgspec piper-tts soundfile faster-whisper transformers torch
    nice python -m tools.make.speech

Only texts without a clip are made, and clips without a text are removed. To make a clip again,
delete it. Texts that no take passes keep their best one, and are listed in unclear.json.
"""

import argparse
import io
import json
import re
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import onnxruntime  # type: ignore[import-not-found]
import soundfile
from faster_whisper.audio import decode_audio
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from tokenizers import Tokenizer as Vocabulary  # type: ignore[import-not-found]

from companion.audio.clips import clip_name
from companion.core.phrases import Catalogue
from companion.shipped import SPEECH, WORDS
from companion.shipped.words import grammar, merged

Wave = Any

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
CONVERTED = Path.home() / ".cache" / "tabletop-companion"
WINDOW_SECONDS = 8
"""How long Whisper listens. It costs a quarter of the usual 30, and is a little harder to pass."""
UNCLEAR = SPEECH[0] / "unclear.json"
RATE = 22050
LOUDNESS = -18.0
"""The level of the voiced parts, in dB below full scale."""
PEAK = 0.85
DECODED_PEAK = 0.9
"""The mixer resamples a clip, which can raise its peaks by nearly a tenth."""
# Length and noise for each take in turn: a little slow, for young ears, then ever more varied.
TAKES = ((1.05, 0.5), (1.1, 0.4), (1.05, 0.6), (1.2, 0.667), (1.3, 0.4), (1.15, 0.8))
BRISK = 0.74
"""The share of those lengths for the quick pace, whose phrases a family hears at every turn."""
# Phonemes for texts that the voice never says clearly. Whisper still has to hear the text.
SAID_AS = dict.fromkeys(("Mole!", "Mole."), "[[m\u02c8o\u028al.]]")
SAID_AS["Move?"] = "[[m\u02c8u\u02d0v.]]"


class Reader:
    def __init__(self) -> None:
        hf_hub_download("rhasspy/piper-voices", f"{VOICE}.json")
        model = hf_hub_download("rhasspy/piper-voices", VOICE)
        self._voice = PiperVoice.load(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More threads only spin, on clips this short.
        self._voice.session = onnxruntime.InferenceSession(model, options)
        lines = Catalogue("en", merged("en", WORDS), grammar()).lines()
        self._brisk = {line.text for line in lines if "quick" in line.id.split(".")}
        self.sounds = cache(self._sounds)

    def take(self, text: str, number: int) -> bytes:
        length, noise = TAKES[number % len(TAKES)]
        if text in self._brisk:
            length *= BRISK
        style = SynthesisConfig(length_scale=length, noise_scale=noise, noise_w_scale=noise + 0.1)
        # A full stop swallows some short words ("Green." is heard as "three"); a comma does not.
        ending = "," if number % len(TAKES) >= 4 else "."
        closed = text if text[-1] in "!?" else text.rstrip(".,:;") + ending
        parts = []
        for sentence in self._voice.synthesize(SAID_AS.get(text, closed), style):
            parts += [np.zeros(RATE // 4), _trimmed(sentence.audio_float_array)]
        return _encoded(_levelled(np.concatenate(parts[1:])))

    def likeness(self, text: str, heard: str) -> float:
        """How alike two texts sound, from 0 to 1.

        It is 1 if they differ only in spelling: "2" is "two", and "whole" is "hole".
        """
        wanted, got = (re.findall(r"[\w']+", words.lower()) for words in (text, heard))
        if "".join(wanted) == "".join(got):
            return 1.0
        meant, said = ("".join(map(self.sounds, words)) for words in (wanted, got))
        return SequenceMatcher(None, meant, said, autojunk=False).ratio()

    def _sounds(self, word: str) -> str:
        phonemes = "".join("".join(part) for part in self._voice.phonemize(word))
        return re.sub("[ \u02c8\u02cc]", "", phonemes)  # Without stress marks.


class Listener:
    """Transcribes clips with Whisper, which is told nothing of what to expect."""

    def __init__(self, size: str) -> None:
        name, folder = f"openai/whisper-{size}", CONVERTED / f"whisper-{size}-int8"
        if not (folder / "model.bin").exists():
            converter = ctranslate2.converters.TransformersConverter(name)
            converter.convert(str(folder), quantization="int8", force=True)
        self._model = ctranslate2.models.Whisper(str(folder), intra_threads=1)
        vocabulary = Vocabulary.from_file(hf_hub_download(name, "tokenizer.json"))
        self._tokens = Tokenizer(vocabulary, True, task="transcribe", language="en")
        self._features = FeatureExtractor()

    def hear(self, clip: bytes) -> str:
        wave = np.pad(decode_audio(io.BytesIO(clip)), (4000, 16000))
        wave = np.pad(wave, (0, max(0, WINDOW_SECONDS * 16000 - len(wave))))
        features = self._features(wave)[:, : len(wave) // 320 * 2]
        given = ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None]))
        prompt = [*self._tokens.sot_sequence, self._tokens.no_timestamps]
        (result,) = self._model.generate(given, [prompt], beam_size=1, max_length=90)
        return str(self._tokens.decode(result.sequences_ids[0])).strip()


def _frames(wave: Wave) -> Wave:
    """The power of each hundredth of a second."""
    size = RATE // 100
    return (wave[: len(wave) // size * size].reshape(-1, size) ** 2).mean(axis=1)


def _trimmed(wave: Wave) -> Wave:
    power = _frames(wave)
    loud = np.flatnonzero(power > power.max() * 10**-4.5)
    kept = wave[max(int(loud[0]) - 2, 0) * (RATE // 100) : (loud[-1] + 4) * (RATE // 100)].copy()
    ramp = np.linspace(0, 1, RATE // 200)
    kept[: len(ramp)] *= ramp
    kept[-len(ramp) :] *= ramp[::-1]
    return np.pad(kept, RATE // 100)


def _levelled(wave: Wave) -> Wave:
    power = _frames(wave)
    voiced = np.sqrt(power[power > power.max() / 1000].mean())
    return wave * min(10 ** (LOUDNESS / 20) / voiced, PEAK / np.abs(wave).max())


def _encoded(wave: Wave) -> bytes:
    """Encodes a clip as Vorbis. That moves the peaks, so it is turned down until none clips."""
    file = io.BytesIO()
    soundfile.write(file, wave, RATE, format="OGG", compression_level=0.95)
    decoded, _ = soundfile.read(io.BytesIO(file.getvalue()))
    return file.getvalue() if np.abs(decoded).max() < DECODED_PEAK else _encoded(wave * 0.9)


def best_take(text: str, reader: Reader, listeners: list[Listener]) -> tuple[bytes, str]:
    """Makes a take for each listener until one passes, and returns the best.

    With it comes what was heard in it, or the empty string if that was the text.
    """
    tried = []
    for number, listener in enumerate(listeners):
        clip = reader.take(text, number)
        heard = listener.hear(clip)
        likeness = reader.likeness(text, heard)
        if likeness == 1:
            return clip, ""
        tried.append((likeness, clip, heard or "(nothing)"))
    return max(tried)[1:]


def clip_places() -> dict[str, Path]:
    """The path of each text's clip, which lies with the words that it comes from."""
    places: dict[str, Path] = {}
    for words, speech in zip(WORDS, SPEECH, strict=True):
        with_the_boxs_own = tuple(dict.fromkeys((WORDS[0], words)))
        for line in Catalogue("en", merged("en", with_the_boxs_own), grammar()).lines():
            places.setdefault(line.text, speech / f"{clip_name(line.text)}.ogg")
    return places


def tidy_clips(wanted: set[Path]) -> None:
    """Moves a clip whose text has moved to another folder, and deletes one whose text is gone."""
    by_name = {path.name: path for path in wanted}
    for folder in SPEECH:
        folder.mkdir(exist_ok=True)
    for path in {path for folder in SPEECH for path in folder.glob("*.ogg")} - wanted:
        if path.name in by_name:
            path.replace(by_name[path.name])
        else:
            path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the shipped English clips.")
    parser.add_argument("--takes", type=int, default=6, help="how many to try for a text")
    parser.add_argument("--retry", action="store_true", help="try the unclear texts again")
    options = parser.parse_args()
    places = clip_places()
    texts = {path: text for text, path in places.items()}
    tidy_clips(set(texts))
    known = json.loads(UNCLEAR.read_text("utf-8")) if UNCLEAR.exists() else {}
    unclear = {text: heard for text, heard in known.items() if text in places}

    def save_unclear() -> None:
        UNCLEAR.write_text(json.dumps(unclear, indent=1, sort_keys=True) + "\n", "utf-8")

    wanted = [t for p, t in texts.items() if not p.exists() or (options.retry and t in unclear)]
    if wanted:
        # The quick model passes most texts; the better one is kept for those that it does not.
        reader = Reader()
        listeners = [Listener("base")] * 2 + [Listener("small")] * (options.takes - 2)
    for number, text in enumerate(wanted, 1):
        clip, misheard = best_take(text, reader, listeners)
        unclear.pop(text, None)
        if misheard:
            unclear[text] = misheard
        save_unclear()
        places[text].write_bytes(clip)
        print(f"{number}/{len(wanted)} {text}", flush=True)
    save_unclear()
    for text, heard in unclear.items():
        print(f"unclear: {text!r} was heard as {heard!r}")
    size = sum(path.stat().st_size for path in texts)
    print(f"{len(texts)} clips, {len(unclear)} of them unclear, {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
