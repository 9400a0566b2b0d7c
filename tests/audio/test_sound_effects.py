from itertools import combinations
from typing import get_args

import pytest
from sound_rig import HELLO, peak, pitch, seconds, write_tone

from companion.audio import library, tunes
from companion.audio.mixer import Mixer
from companion.core.tunes import Tune
from companion.protocol.effects import PlayTune


def test_every_tune_is_shipped_as_long_as_its_notes_and_without_a_click(start):
    start()
    mixer = Mixer()
    mixer.is_open = True
    assert {path.stem for path in library.TUNES.iterdir()} == set(get_args(Tune))
    for tune in get_args(Tune):
        sound = mixer.decode((library.TUNES / f"{tune}.ogg").read_bytes())
        samples = memoryview(sound.get_raw()).cast("h")
        assert 0 < seconds(samples) - tunes.seconds(tune) < 0.3, tune
        assert 0.15 < peak(samples) < 0.75, tune
        assert peak([*samples[:4], *samples[-4:]]) < 0.002, tune


def test_no_two_tunes_have_the_same_notes():
    assert all(tunes.notes(a) != tunes.notes(b) for a, b in combinations(get_args(Tune), 2))


@pytest.mark.parametrize(("tune", "count"), [("two", 2), ("three", 3)])
def test_a_number_can_be_counted_by_ear(tune, count):
    assert sum(hertz > 0 for hertz, _ in tunes.notes(tune)) == count


def loudness_of(rig, tune="press"):
    rig.apply(PlayTune(tune))
    return peak(rig.heard())


def test_after_a_restart_at_low_volume_the_first_sound_obeys_it(start):
    loud = loudness_of(start(effects_volume=10), "start")
    assert 0 < loudness_of(start(effects_volume=1), "start") < loud / 20


def test_each_level_is_louder_than_the_last_and_the_cap_scales_the_top_one(start):
    rig, levels = start(cap_percent=100), []
    for level in range(11):
        rig.configure(effects_volume=level)
        levels.append(loudness_of(rig))
    assert levels[0] == 0
    assert levels == sorted(set(levels))
    rig.configure(cap_percent=25)
    assert loudness_of(rig) == pytest.approx(levels[10] / 4, rel=0.05)
    rig.configure(cap_percent=0)
    assert loudness_of(rig) == 0


def test_quiet_drops_the_ticks_and_softens_the_rest(start):
    rig = start()
    press, tick = loudness_of(rig), loudness_of(rig, "tick")
    rig.configure(quiet=True)
    assert loudness_of(rig, "tick") == 0 < tick
    assert 0 < loudness_of(rig) < press / 2


def test_a_press_needs_no_file_once_the_box_has_started(start, monkeypatch, tmp_path):
    rig = start()
    monkeypatch.setattr(library, "TUNES", tmp_path / "gone")
    assert loudness_of(rig) > 0


def test_a_wheels_own_sound_takes_the_place_of_the_tune_and_speech_waits_for_it(start, tmp_path):
    rig = start()
    own = PlayTune("result", str(write_tone(tmp_path / "moo.wav", 300, 1)))
    rig.apply(own)
    rig.step()
    assert pitch(rig.heard()) == pytest.approx(300, rel=0.02)
    rig.record("hello.wav", 500, 0.5)
    rig.apply(own)
    assert rig.say(HELLO) == pytest.approx(1.5, abs=0.01)


@pytest.mark.parametrize("content", [None, b"", b"not a sound"])
def test_an_own_sound_that_cannot_be_played_gets_one_line_and_the_tune(
    start, tmp_path, caplog, content
):
    rig, path = start(), tmp_path / "moo.mp3"
    if content is not None:
        path.write_bytes(content)
    rig.apply(PlayTune("result"))
    tune = rig.heard()
    for _ in range(2):
        rig.apply(PlayTune("result", str(path)))
        rig.step()
        assert rig.heard() == tune
    assert len(caplog.messages) == 1
    assert str(path) in caplog.text


def test_decoded_sounds_stay_within_their_bound(start, tmp_path):
    rig = start()
    tone = write_tone(tmp_path / "tone.wav", 300, 20).read_bytes()
    for number in range(4):
        (tmp_path / f"{number}.wav").write_bytes(tone)
        assert rig.speaker._library.file(tmp_path / f"{number}.wav").get_length() == 15
    assert 0 < rig.speaker._library.decoded_bytes <= 1_500_000  # One longest sound.
