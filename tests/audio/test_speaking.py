import subprocess
import threading

import pytest
from sound_rig import (
    BYE,
    HELLO,
    needs_espeak,
    needs_sox,
    peak,
    pitch,
    seconds,
    wait_until,
    write_tone,
)

from companion.audio import narration, tunes
from companion.audio.library import Library
from companion.audio.mixer import pygame
from companion.audio.programs import Programs
from companion.audio.scripts import by_voice
from companion.core.phrases import Line, Name, literal, phrase
from companion.protocol.device_events import SpeechEnded
from companion.protocol.effects import Hush, PlayTune, Prepare, Say
from companion.shipped.words import catalogue
from tests.process.test_released_data import first_release
from tools.samples.files import with_cover, write_sound


def english():
    return next(line for line in catalogue("en").lines() if 25 < len(line.text) < 40)


def test_clauses_are_spoken_in_order_with_a_gap_and_then_the_end_is_posted(start):
    rig = start()
    rig.record("hello.wav", 400, 0.5)
    rig.record("bye.wav", 900, 0.25)
    assert rig.say(HELLO, BYE) == pytest.approx(0.75 + narration.GAP, abs=0.01)
    heard = rig.heard()
    assert pitch(heard[:9600]) == pytest.approx(400, rel=0.03)
    assert pitch(heard[-9600:]) == pytest.approx(900, rel=0.03)


def test_a_shipped_clip_is_heard_whole_before_its_end_is_posted(start):
    rig = start()
    took = rig.say(english())
    assert 0 <= took - seconds(rig.heard()) < 0.15
    assert not rig.folders.data.exists()


def test_speech_waits_for_a_results_signature_but_not_for_a_click(start):
    rig = start()
    rig.record("hello.wav", 400, 0.5)
    rig.apply(PlayTune("mole"))
    assert rig.say(HELLO) == pytest.approx(0.5 + tunes.seconds("mole"), abs=0.01)
    rig.apply(PlayTune("win"), PlayTune("focus"))
    assert rig.say(HELLO) == pytest.approx(0.5, abs=0.01)


def test_after_a_restart_at_low_volume_the_first_words_obey_it(start):
    loud = peak(start(speech_volume=10).hear(english()))
    assert 0 < peak(start(speech_volume=1, effects_volume=10).hear(english())) < loud / 20


def test_a_scans_choices_are_softer_than_results(start):
    rig = start()
    assert 0.4 < peak(rig.hear(english(), soft=True)) / peak(rig.hear(english())) < 0.8


def test_at_volume_0_speech_takes_about_its_time_in_silence(start):
    spoken = start().say(english())
    rig = start(speech_volume=0)
    assert rig.say(english()) == pytest.approx(spoken, rel=0.4)
    assert not rig.heard()


def test_saying_nothing_is_answered_too(start):
    assert start().say() == 0


def speaking():
    return pygame.mixer.get_busy() or pygame.mixer.music.get_busy()


@pytest.mark.parametrize("recorded", [False, True])
def test_hush_stops_the_telling_and_the_same_move_is_then_told_afresh(start, monkeypatch, recorded):
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "10")
    rig, line = start(), english()
    if recorded:
        rig.record(f"{line.id}.wav", 400, 2, "en")
    whole = rig.hear(line)
    rig.events.clear()
    rig.apply(Say(7, (line, line)))
    rig.step()
    rig.step()
    rig.apply(Hush())
    assert not speaking()
    assert rig.speaker.deadline() is None
    assert not rig.events
    rig.heard()
    assert rig.hear(line) == whole


def test_a_new_say_ends_the_old_one(start):
    rig = start()
    rig.record("hello.wav", 400)
    rig.record("bye.wav", 900)
    rig.apply(Say(7, (HELLO, HELLO)))
    assert pitch(rig.hear(BYE)) == pytest.approx(900, rel=0.03)
    assert rig.events == [SpeechEnded(7), SpeechEnded(0)]


def test_a_stuck_disk_holds_up_neither_a_press_nor_the_game(start, monkeypatch):
    freed = threading.Event()

    def stuck(*_):
        freed.wait(60)

    def has_ended():
        rig.speaker.poll(rig.speaker.deadline())
        return rig.events

    monkeypatch.setattr(Library, "speech", stuck)
    rig = start()
    rig.apply(Say(1, (HELLO,)), PlayTune("press"))
    wait_until(has_ended)
    freed.set()
    assert rig.events == [SpeechEnded(1)]
    assert peak(rig.heard()) > 0


@pytest.mark.parametrize(
    "name",
    [
        "HELLO.WAV",
        pytest.param("Hello.ogg", marks=needs_sox),
        pytest.param("hello.flac", marks=needs_sox),
    ],
)
def test_a_recording_is_found_in_any_letter_case_and_format(start, tmp_path, name):
    rig = start()
    path = rig.record(name, 400, language="DE")
    if path.suffix != ".WAV":
        subprocess.run(["sox", write_tone(tmp_path / "tone.wav", 400), path], check=True)
    assert pitch(rig.hear(HELLO)[:9600]) == pytest.approx(400, rel=0.05)


def test_a_recording_that_is_replaced_is_heard_at_once(start):
    rig = start()
    for hertz, length in ((400, 0.3), (900, 0.4)):
        rig.record("hello.wav", hertz, length)
        assert pitch(rig.hear(HELLO)) == pytest.approx(hertz, rel=0.03)


def test_a_childs_name_goes_before_the_lines_for_that_colour_only(start):
    rig = start()
    rig.record("name.red.wav", 900)
    rig.record("turn.wav", 400)
    red = rig.hear(Line("turn", "Rot ist dran.", "de", "red"))
    assert pitch(red[:9600]) == pytest.approx(900, rel=0.03)
    assert pitch(red[-9600:]) == pytest.approx(400, rel=0.03)
    blue = rig.hear(Line("turn", "Blau ist dran.", "de", "blue"))
    assert pitch(blue) == pytest.approx(400, rel=0.03)


@pytest.mark.parametrize("content", [b"", b"RIFF\0\0\0\0WAVE", b"<html>"])
def test_an_unreadable_recording_gets_one_message_and_the_next_best(start, caplog, content):
    rig, line = start(), english()
    shipped = rig.hear(line)
    path = rig.record(f"{line.id}.wav", 400, language="en")
    path.write_bytes(content)
    assert rig.hear(line) == rig.hear(line) == shipped
    assert len(caplog.messages) == 1
    assert str(path) in caplog.text


@needs_sox
def test_the_rate_changes_a_shipped_clips_length_and_not_its_pitch(start, two_phrases):
    line = english()
    two_phrases.lines = lambda: iter((line,))
    plain = start().hear(line)
    for rate in (0.7, 1.5):
        rig = start(language="en", speech_rate=rate)
        rig.settle()
        paced = rig.hear(line)
        assert seconds(paced) == pytest.approx(seconds(plain) / rate, rel=0.08)
        assert pitch(paced) == pytest.approx(pitch(plain), rel=0.15)
    assert len(rig.cached()) == 1


def test_without_sox_a_shipped_clip_keeps_its_rate_and_one_line_says_so(start, uninstall, caplog):
    uninstall("sox")
    plain = start().hear(english())
    rig = start(speech_rate=1.5)
    assert rig.hear(english()) == rig.hear(english()) == plain
    assert len(caplog.messages) == 1
    assert "sox is not installed" in caplog.text


@pytest.mark.parametrize(("name", "codec"), [("Hello.M4A", "aac"), ("hello.opus", "libopus")])
def test_a_phones_recording_is_spoken_and_the_others_are_converted_ahead(start, name, codec):
    rig = start()
    folder = rig.folders.recordings / "de"
    folder.mkdir(parents=True)
    write_sound(folder / name, codec)
    write_sound(folder / "bye.m4a", "aac")
    assert pitch(rig.hear(HELLO)[4800:14400]) == pytest.approx(400, rel=0.05)
    assert len(list(rig.folders.cache.rglob("*.wav"))) == 2


def test_a_song_with_a_big_cover_plays_as_a_sectors_sound(start, tmp_path):
    rig = start()
    song = with_cover(write_sound(tmp_path / "song.mp3", "mp3"), bytes(2**21))
    rig.apply(PlayTune("result", str(song)))
    rig.step()
    assert pitch(rig.heard()[4800:14400]) == pytest.approx(400, rel=0.05)


@pytest.mark.parametrize(
    ("text", "voices"),
    [
        ("Größe, 2 €", ["de"]), ("12", ["de"]), ("Заяц 2", ["ru"]), ("Їжак", ["uk"]),
        ("Λαγός", ["el"]), ("أرنب", ["ar"]), ("خرگوش", ["fa"]), ("Thỏ", ["vi"]), ("うさぎ", ["ja"]),
        ("1. Team 兔子!", ["de", "cmn-latn-pinyin"]),
    ],
)  # fmt: skip
def test_each_script_gets_the_voice_of_its_language(text, voices):
    stretches = by_voice(text, "de")
    assert [voice for voice, _ in stretches] == voices
    assert "".join(words for _, words in stretches) == text


@needs_espeak
@pytest.mark.parametrize("label", ["Заяц", "Λαγός", "兔子", "أرنب", "Thỏ"])
def test_a_name_in_another_script_is_a_word_and_not_its_letters(start, uninstall, label):
    uninstall("sox")
    rig, line = start(), Line("", label, "en")
    rig.apply(Prepare((line,)))
    spelled = len(Programs()._espeak(label, "en", 1)) / 2 / 22050
    assert 0.1 < seconds(rig.hear(line)) < 0.8 * spelled


@needs_espeak
def test_a_label_in_two_scripts_is_spoken_whole(uninstall):
    uninstall("sox")
    both, team, hare = (
        len(Programs().espeak(text, "en", 1)) for text in ("Team Заяц", "Team", "Заяц")
    )
    assert both == pytest.approx(team + hare, rel=0.05)


def test_a_persons_recorded_name_is_spoken_in_its_place_in_the_clause(start):
    rig = start()
    rig.record("name.granny.wav", 900)
    rig.record("quick.then.before_name.wav", 400)
    granny = {"red": Name("granny", literal("Oma"))}
    heard = rig.hear(catalogue("de").line(phrase("quick.then", "red"), granny))
    assert pitch(heard[:9600]) == pytest.approx(400, rel=0.03)
    assert pitch(heard[-9600:]) == pytest.approx(900, rel=0.03)


def test_a_name_that_was_recorded_for_the_first_release_is_still_played(start):
    rig = start()
    rig.folders.data.mkdir(exist_ok=True)
    first_release(rig.folders.data)
    heard = rig.hear(catalogue("en").line(phrase("turns.turn", "red")))
    assert pitch(heard[:9600]) == pytest.approx(441, rel=0.03)
