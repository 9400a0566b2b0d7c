import math
import wave
from array import array
from itertools import pairwise
from random import Random

import pytest

from companion.convert.copies import notices_of_copy
from companion.convert.media import SOUND_ENDINGS, prepare_sound
from companion.core.errors import BadInput
from tools.samples.files import with_cover, write_sound


def heard(path):
    """Its seconds and its hertz."""
    with wave.open(str(prepare_sound(path, path.parent / "cache"))) as sound:
        assert sound.getparams()[:3] == (1, 2, 48000)
        samples = array("h", sound.readframes(10**6))
    middle = samples[7200:16800]
    return len(samples) / 48000, 5 * sum(a < 0 <= b for a, b in pairwise(middle))


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.m4a", "aac"), ("a.m4a", "alac"), ("a.aac", "aac"), ("a.3gp", "aac"), ("a.mov", "aac"),
        ("a.opus", "libopus"), ("a.webm", "libopus"),
        ("a.mp3", "mp3"), ("a.flac", "flac"), ("a.caf", "pcm_s16le"), ("a.aiff", "pcm_s16be"),
        ("a.wav", "pcm_s24le"), ("a.wma", "wmav2"),
    ],
)  # fmt: skip
def test_whatever_a_phone_records_keeps_its_length_and_pitch(tmp_path, name, codec):
    seconds, hertz = heard(write_sound(tmp_path / name, codec))
    assert (seconds, hertz) == (pytest.approx(0.5, abs=0.07), pytest.approx(400, abs=10))


def test_an_old_phones_amr_recording_keeps_its_length(tmp_path):
    """Nothing here writes AMR, but any 31 bytes are a fiftieth of a second of it."""
    (tmp_path / "a.amr").write_bytes(b"#!AMR\n" + (b"\x3c" + bytes(range(31))) * 50)
    assert heard(tmp_path / "a.amr")[0] == pytest.approx(1, abs=0.02)


def test_an_iphones_voice_memo_is_one_of_the_recordings(tmp_path):
    path = write_sound(tmp_path / "a.mov", "aac").rename(tmp_path / "name.red.qta")
    assert (path.suffix in SOUND_ENDINGS, heard(path)[1]) == (True, pytest.approx(400, abs=10))


def test_a_sound_is_known_by_its_content(tmp_path):
    path = write_sound(tmp_path / "a.m4a", "aac").rename(tmp_path / "a.mp3")
    assert heard(path)[1] == pytest.approx(400, abs=10)


def test_a_long_song_with_a_big_cover_gives_its_first_15_seconds(tmp_path):
    path = with_cover(write_sound(tmp_path / "a.mp3", "mp3", seconds=20), b"\xff\xd8" * 2**20)
    assert heard(path) == (15, pytest.approx(400, abs=10))


def test_a_recording_that_was_cut_off_plays_as_far_as_it_goes(tmp_path):
    path = write_sound(tmp_path / "a.mp3", "mp3", seconds=2)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert heard(path)[0] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"ID3\3\0\0\0\0\0\0",
        b"RIFF\0\0\0\0WAVE",
        b"\0\0\0\x18ftypM4A ",
        b"ffconcat version 1.0\nfile other.wav\n",
        b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.wav\n#EXT-X-ENDLIST\n",
    ],
)
def test_what_cannot_be_played_is_refused_and_no_playlist_is_followed(tmp_path, content):
    write_sound(tmp_path / "other.wav", "pcm_s16le")
    (tmp_path / "a.m4a").write_bytes(content)
    with pytest.raises(BadInput, match=r"a\.m4a: .*Save it as"):
        heard(tmp_path / "a.m4a")


RATE, SILENT = 8000, -200


def recorded(path, *stretches, room=SILENT):
    """Writes a hum, by the seconds and the dBFS of each stretch, over the noise of a room."""
    chance, samples = Random(1), array("h")
    for seconds, level in stretches:
        for n in range(round(seconds * RATE)):
            hum = math.sqrt(2) * math.sin(n * math.tau * 400 / RATE) * 10 ** (level / 20)
            samples.append(round(32767 * (hum + chance.gauss(0, 10 ** (room / 20)))))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return path


def levels(copy):
    """The dBFS of each fiftieth of a second."""
    with wave.open(str(copy)) as sound:
        samples = array("h", sound.readframes(10**6))
    frames = (samples[start : start + 960] for start in range(0, len(samples), 960))
    powers = (sum(each**2 for each in frame) / len(frame) / 32768**2 for frame in frames)
    return [10 * math.log10(power + 1e-20) for power in powers]


@pytest.mark.parametrize(
    ("stretches", "room"),
    [
        ([(2, SILENT), (0.6, -33)], SILENT),
        ([(2, SILENT), (0.6, -33), (3, SILENT)], -48),
        ([(0.1, SILENT), (0.03, -15), (1.5, SILENT), (0.6, -40)], -65),
        ([(20, SILENT), (0.6, -55)], SILENT),
        ([(0.6, -4)], SILENT),
    ],
    ids=["quiet", "noisy room", "tap on the phone", "long wait", "shouted"],
)
def test_a_recording_starts_at_once_and_is_as_loud_as_the_box(tmp_path, stretches, room):
    path = recorded(tmp_path / "a.wav", *stretches, room=room)
    original, copy = path.read_bytes(), prepare_sound(path, tmp_path / "cache")
    loud = [index for index, level in enumerate(levels(copy)) if level == pytest.approx(-18, abs=1)]
    assert (loud[0] / 50 < 0.2, len(loud) / 50) == (True, pytest.approx(0.6, abs=0.05))
    assert len(levels(copy)) / 50 < 0.9
    assert (path.read_bytes(), notices_of_copy(copy, path)) == (original, ())


@pytest.mark.parametrize(
    "stretches",
    [
        [(2, -30), (1, -10)],
        [(0.03, -10), (0.5, SILENT), (0.03, -10), (0.5, SILENT), (0.5, -10)],
        [(0.3, -20), (2, SILENT), (0.3, -20)],
        [(1, SILENT)],
        [(0.005, -10)],
    ],
    ids=["soft opening", "ticks", "pause", "silence", "blip"],
)
def test_what_is_part_of_the_sound_stays(tmp_path, stretches):
    whole = sum(seconds for seconds, _ in stretches)
    assert heard(recorded(tmp_path / "a.wav", *stretches))[0] == pytest.approx(whole, abs=0.02)


def test_a_levelled_copy_is_played_as_it_is(tmp_path):
    kept = tmp_path / "kept.wav"
    kept.write_bytes(prepare_sound(recorded(tmp_path / "a.wav", (0.3, -30)), None).read_bytes())
    assert prepare_sound(kept, None) == kept
