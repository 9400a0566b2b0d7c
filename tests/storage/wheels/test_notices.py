"""Wheels that open with a notice. If it is of a fault, `check` objects."""

import pytest
from PIL import Image

from companion.commands import main
from companion.convert.process import CONVERTER, ConversionReply
from companion.core.errors import BadInput
from companion.core.phrases import say
from companion.core.settings import Settings
from companion.core.snapshot import Snapshot
from companion.storage import snapshot
from companion.storage.folders import Folders
from companion.storage.wheels.listing import find_wheels
from companion.storage.wheels.reading import read_wheel
from tools.samples.files import write_sound

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'
BOX, SQUARE = 'viewBox="0 0 9 9"', '<rect width="9" height="9"/>'


def using(key, name, content):
    sectors = ", ".join(f'{{ label = "{label}", {key} = "{name}" }}' for label in "AB")
    return {"ours.toml": f"sector = [{sectors}]", name: content}


def drawing(attributes, inner):
    return using("picture", "a.svg", SVG.format(attributes, inner))


CASES = {
    "empty wav": (using("sound", "a.wav", b"RIFF\0\0\0\0WAVE"), "A|B", "a.wav: it is not a sound"),
    "torn ogg": (using("sound", "a.ogg", b"OggS" + bytes(99)), "A|B", "a.ogg: it is not a sound"),
    "torn flac": (using("sound", "a.flac", b"fLaC"), "A|B", "Save it as WAV"),
    "only a tag": (using("sound", "a.mp3", b"ID3\3\0\0\0\0\0\0"), "A|B", "Save it as WAV"),
    "blank svg": (drawing(BOX, f"<defs>{SQUARE}</defs>"), "A|B", "a.svg: nothing shows"),
    "linked svg": (drawing(BOX, '<path/><image href="b.png"/>'), "A|B", 'links to "b.png"'),
    "svg of no size": (drawing('width="0" height="0"', SQUARE), "A|B", "cannot be drawn"),
    "short table": ({"ours.txt": "Name,Age\nOwl,7"}, "Name,Age|Owl,7", "only one sector"),
    "like toml": ({"ours.txt": "name = 3 points\nOwl"}, "name = 3 points|Owl", "line 1"),
    "keys alone": ({"ours.txt": "hand = 5\nfoot = 5"}, "hand = 5|foot = 5", "no sectors"),
}


def save(folder, files):
    """The wheel is the first."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / next(iter(files))


@pytest.fixture
def command(tmp_path, capsys):
    def run(*words):
        code = main([*map(str, words), "--data", str(tmp_path)])
        return code, capsys.readouterr().err.splitlines()

    return run


@pytest.mark.parametrize("case", CASES)
def test_the_box_opens_it_with_one_line_however_often_it_is_read(tmp_path, caplog, case):
    files, labels, cause = CASES[case]
    path = save(tmp_path / "wheels", files)
    (tmp_path / "settings.toml").write_text(f'game = "{path.name}"')
    folders = Folders(tmp_path, tmp_path / "settings.toml")
    loaded = snapshot.load(folders, Snapshot(Settings()), every_wheel=True)
    wheel = loaded.wheels[loaded.settings.game]
    assert (wheel.odds.labels, loaded.mistakes) == (tuple(labels.split("|")), ())
    assert not (wheel.sectors[0].sound_file or wheel.faces[0].picture)
    snapshot.log_mistakes(loaded)
    snapshot.log_mistakes(snapshot.load(folders, loaded, every_wheel=True), known=loaded.notices)
    (line,) = caplog.messages
    assert cause in line


@pytest.mark.parametrize("verb", ["spin", "print"])
@pytest.mark.parametrize("case", CASES)
def test_it_spins_and_prints_and_check_names_the_fault(tmp_path, command, case, verb):
    files, _, cause = CASES[case]
    path = save(tmp_path, files)
    code, (line,) = command(verb, path, *(("-o", tmp_path / "a.pdf") if verb == "print" else ()))
    assert (code, cause in line, "Until then" in line) == (0, True, True)
    code, (line,) = command("check", path)
    assert (code, cause in line) == (2, True)


def test_check_finds_the_fault_in_the_wheel_that_the_settings_name(tmp_path, command):
    save(tmp_path, {**CASES["empty wav"][0], "settings.toml": 'game = "ours.toml"'})
    code, (line,) = command("check", tmp_path / "settings.toml")
    assert (code, "sector 1" in line) == (2, True)


@pytest.mark.parametrize("reason", ["memory", "slow"])
def test_a_photo_that_is_too_heavy_is_left_out_for_its_true_cause(tmp_path, monkeypatch, reason):
    path = save(tmp_path, using("picture", "a.png", b""))
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    monkeypatch.setattr(CONVERTER, "_ask", lambda *_: ConversionReply((reason, "it is heavy.")))
    wheel, (notice,) = read_wheel(path, None)
    assert (wheel.faces[0].picture, notice.reason) == ("", reason)


def test_a_recording_that_is_cut_short_is_said_at_every_reading(tmp_path, command):
    path = save(tmp_path, using("sound", "a.mp3", b""))
    write_sound(tmp_path / "a.mp3", "mp3", seconds=16)
    for verb in ("spin", "spin", "check"):
        code, (line,) = command(verb, path)
        assert (code, "sector 1" in line, "only 15 seconds" in line) == (0, True, True)
    (notice,) = read_wheel(path, tmp_path / "cache").notices
    assert notice.advice == say("file.cut") + say("file.sector") + say("number", 1)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (using("sound", "a.wav", "<html>"), "not a sound"),
        (using("picture", "a.png", b"\x89PNG"), "a.png"),
        (using("picture", "a.svg", "<html/>"), "not an SVG"),
        ({"ours.txt": "[[sector]]\nlabel = Owl"}, "line 2"),
        ({"ours.toml.txt": 'name = "Ours"\nsector = ["A", "B"'}, "close the bracket"),
    ],
)
def test_what_makes_no_wheel_is_refused(tmp_path, files, cause):
    with pytest.raises(BadInput, match=cause):
        read_wheel(save(tmp_path, files), None)


@pytest.mark.parametrize("name", ["ours.txt", "ours.csv"])
def test_a_guessed_encoding_is_named_and_is_no_fault(tmp_path, command, name):
    path = save(tmp_path, {name: "Żubr\nŁoś\nWąż".encode("cp1250")})
    (wheel,), (notice,) = find_wheels([tmp_path], None)
    assert (wheel.odds.labels, notice.reason) == (("Żubr", "Łoś", "Wąż"), "encoding")
    for verb in ("spin", "check"):
        code, (line,) = command(verb, path)
        assert (code, "Windows-1250" in line) == (0, True)


def test_settings_and_boards_name_their_guess_too(tmp_path, command):
    board = "# Für Zoë\nfinish = 12\nholes = [3, 7]\nbridges = [[2, 5], [6, 10]]\n"
    settings = '[people.a]\nname = "Hélène"\n[lotti]\nboard = "ours.toml"\n'
    files = {"settings.toml": settings.encode("cp1252"), "ours.toml": board.encode("cp1252")}
    path = save(tmp_path, files)
    loaded = snapshot.load(Folders(tmp_path, path), Snapshot(), every_wheel=False)
    assert (loaded.settings.people["a"].name, loaded.layouts["lotti"]["finish"]) == ("Hélène", 12)
    assert [notice.file for notice in loaded.notices] == list(files)
    code, lines = command("check", path)
    assert (code, ["Windows-1252" in line for line in lines]) == (0, [True, True])


def test_a_fault_on_a_second_dial_is_placed_by_its_hand(tmp_path):
    second = 'sector = ["C", { label = "D", sound = "a.flac" }]'
    files = {"ours.toml": f'[[hand]]\nsector = ["A", "B"]\n[[hand]]\n{second}', "a.flac": b"fLaC"}
    (notice,) = read_wheel(save(tmp_path, files), None).notices
    assert "ours.toml: hand 2: sector 2: " in notice.message


@pytest.mark.parametrize(
    "lines", ["Name|Place|Animal|Thing", "Name|Stadt|Land|Fluss", "Prénom|Ville|Métier"]
)
def test_a_name_among_other_categories_stays_a_sector(tmp_path, lines):
    path = save(tmp_path, {"ours.txt": lines.replace("|", "\n")})
    assert "|".join(read_wheel(path, None).value.odds.labels) == lines
