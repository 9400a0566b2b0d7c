import wave
from array import array
from itertools import pairwise

import pytest

from companion.convert.media import prepare_sound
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
