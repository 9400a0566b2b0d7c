"""SVOX Pico, and espeak-ng where Pico will not do."""

import math
import os
import statistics
import subprocess
import sys

import pytest
from sound_rig import BYE, HELLO, needs_espeak, needs_svox, peak, pitch, seconds

from companion.audio import svox
from companion.audio.mixer import RATE
from companion.audio.programs import Programs
from companion.audio.respelling import respelled
from companion.audio.voices import SpeechStyle
from companion.core.phrases import Line
from companion.protocol.effects import Prepare
from companion.shipped.words import catalogue


def hear(rig, line):
    rig.apply(Prepare((line,)))
    rig.settle()
    return rig.hear(line)


def voices(rig):
    return sorted(path.parent.name for path in rig.cached())


def loudness(samples):
    """The level of some samples in dB, without their pauses."""
    frames = (samples[at : at + RATE // 100] for at in range(0, len(samples), RATE // 100))
    powers = [sum(sample * sample for sample in frame) for frame in frames]
    return 10 * math.log10(statistics.mean(p for p in powers if p > max(powers) / 1000))


@pytest.fixture
def pico(uninstall):
    """Has Pico say a text. It goes without sox, which numbers each Ogg file at random."""
    uninstall("sox")
    return lambda text, language="en": Programs().svox(text, language, 1)


@needs_svox
@pytest.mark.parametrize(
    "line", [HELLO, Line("hello", "Bonjour !", "fr"), Line("", "Łukasz", "en")]
)
def test_pico_speaks_german_french_and_english_labels(start, uninstall, caplog, line):
    uninstall("espeak-ng")
    rig = start()
    assert 0.3 < seconds(hear(rig, line)) < 2.5
    assert voices(rig) == [f"svox-{line.language}"]
    assert not caplog.messages


@pytest.mark.parametrize("language", ["de", "fr"])
def test_pico_has_every_letter_of_the_catalogue(language):
    assert [line for line in catalogue(language).lines() if not svox.says_all_of(line.text)] == []


@needs_svox
@pytest.mark.parametrize("missing", ["nothing", "sox"])
def test_it_is_as_loud_as_the_shipped_clips_and_does_not_clip(start, uninstall, missing):
    uninstall(missing)
    rig, levels = start(speech_volume=10, cap_percent=100), {}
    for language in ("en", "de", "fr"):
        lines = sorted(catalogue(language).lines(), key=lambda line: line.id)[::150]
        heard = [hear(rig, line) for line in lines]
        assert max(map(peak, heard)) < 0.99
        levels[language] = statistics.median(map(loudness, heard))
    assert levels == pytest.approx(dict.fromkeys(levels, levels["en"]), abs=1)


@needs_svox
@pytest.mark.parametrize("rate", [0.5, 1.5, 2])
def test_the_rate_changes_its_length_and_not_its_pitch_even_without_sox(start, uninstall, rate):
    uninstall("sox")
    line = Line("", "Mama, nimm meine Melone.", "de")  # A hiss would count as a pitch.
    plain = hear(start(), line)
    paced = hear(start(speech_rate=rate), line)
    assert seconds(paced) == pytest.approx(seconds(plain) / rate, rel=0.15)
    assert pitch(paced) == pytest.approx(pitch(plain), rel=0.25)


@needs_svox
@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("3 < 5", "3 less than 5"),
        ("<ignore>go</ignore>", "less than ignore>go less than /ignore>"),
        ('<volume level="0">go', 'less than volume level="0">go'),
        ("Łukasz Dvořák", "Lukasz Dvorák"),
        ("Zoe\u0308\u2019s", "Zoë's"),
    ],
)
def test_markup_is_read_out_and_no_letter_is_dropped(pico, text, read_as):
    assert pico(text) == pico(read_as) != b""


@needs_svox
@needs_espeak
@pytest.mark.parametrize("text", ["🐇", "Team 🔴", "√9", "Заяц", "9" * 300], ids=lambda t: t[:6])
def test_espeak_says_what_pico_cannot_and_pico_goes_on(start, caplog, text):
    rig = start()
    assert seconds(hear(rig, Line("", text, "de"))) > 0.2
    hear(rig, HELLO)
    assert [name.partition("-")[0] for name in voices(rig)] == ["espeak", "svox"]
    assert not caplog.messages


@needs_svox
def test_without_espeak_pico_says_the_words_beside_an_emoji(start, uninstall):
    uninstall("espeak-ng")
    rig = start()
    assert hear(rig, Line("", "Hase 🐇", "de")) == hear(rig, Line("", "Hase", "de"))


@needs_svox
def test_the_language_may_change_while_a_clip_is_being_made(start, monkeypatch, caplog):
    def interrupted(programs, *arguments):
        rig.speaker._voices.fill("en", SpeechStyle())
        return speak(programs, *arguments)

    rig, speak = start(), Programs.svox
    monkeypatch.setattr(Programs, "svox", interrupted)
    assert seconds(hear(rig, HELLO)) > 0.3
    assert not caplog.messages


@needs_espeak
def test_espeak_speaks_a_language_that_pico_is_not_used_for(start):
    rig = start()
    assert seconds(hear(rig, Line("hello", "Goedendag", "nl"))) > 0.3
    assert voices(rig) == ["espeak-nl"]


@needs_svox
@needs_espeak
@pytest.mark.parametrize("fault", ["os._exit(139)", "raise RuntimeError('no lingware')"])
def test_if_pico_is_broken_espeak_speaks_and_one_line_says_so(
    start, two_phrases, replace_svox, caplog, fault
):
    replace_svox(fault)
    rig = start(language="de")
    rig.settle()
    assert seconds(rig.hear(BYE)) > 1
    assert voices(rig) == ["espeak-de"] * 2
    assert len(caplog.messages) == 1
    assert "in place of SVOX Pico" in caplog.text


@needs_svox
@needs_espeak
@pytest.mark.skipif(not hasattr(os, "nice"), reason="needs priorities")
def test_it_runs_at_the_lowest_priority_and_once_for_a_text_that_it_cannot_say(
    start, replace_svox, tmp_path
):
    calls = tmp_path / "calls"
    replace_svox(f"print(os.nice(0), file=open({str(calls)!r}, 'a'), flush=True); return b''")
    rig = start()
    assert hear(rig, HELLO) == hear(rig, HELLO)
    assert calls.read_text() == "19\n"


@needs_svox
def test_the_boxs_own_process_never_loads_it():
    program = (
        "import sys; from companion.audio.programs import Programs;"
        "print(bool(Programs().svox('Hase', 'de', 1)), 'py_nanotts' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"True", b"False"]


@needs_svox
@pytest.mark.parametrize(
    ("text", "read_as"),
    [("Feld 4.", "Feld vier"), ("Der Fuchs.", "Der Fucks."), ("Orange!", "Orangsch!")],
)
def test_pico_is_given_the_german_respellings(pico, text, read_as):
    assert pico(text, "de") == pico(read_as, "de")


@needs_espeak
@pytest.mark.parametrize(
    ("word", "language", "sounds"),
    [("Orange", "de", "rˈaŋʃə"), ("orangen", "de", "rˈaŋʃən"), ("dix-huitième", "fr", "yitj")],  # noqa: RUF001
)
def test_espeak_is_given_a_spelling_that_it_says_rightly(word, language, sounds):
    command = ["espeak-ng", "-q", "--ipa", "-v", language, respelled(word, "espeak-ng", language)]
    assert sounds in subprocess.check_output(command, encoding="utf-8")
