import json

from companion.audio.clips import as_vorbis, shipped_clip
from companion.shipped import SPEECH
from companion.shipped.words import catalogue

MEND = "run: python -m tools.make.speech"


def clips():
    return [path for folder in SPEECH for path in folder.glob("*.ogg")]


def texts():
    return {line.text for line in catalogue("en").lines()}


def test_every_english_line_has_a_clip_of_its_own_and_no_clip_is_left_over():
    assert not {text for text in texts() if not shipped_clip(text).exists()}, MEND
    assert len(clips()) == len(texts()), MEND


def test_the_shipped_speech_is_12_mb_at_most():
    assert sum(path.stat().st_size for path in clips()) <= 12_000_000


def test_every_clip_is_about_as_long_as_its_text():
    for text in texts():
        clip = as_vorbis(shipped_clip(text).read_bytes())
        assert len(text) / 30 < clip.seconds < 1.5 + len(text) / 8, text


def test_whisper_understood_nearly_every_clip():
    unclear = json.loads((SPEECH[0] / "unclear.json").read_text(encoding="utf-8"))
    assert set(unclear) <= texts(), MEND
    assert len(unclear) <= 0.05 * len(texts())
