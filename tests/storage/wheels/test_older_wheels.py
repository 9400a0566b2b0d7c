"""Wheels with a fault that the first release played through: they open, and `check` objects."""

import pytest
from PIL import Image

from companion.commands import main
from companion.convert import process as importer_process
from companion.core.errors import BadInput
from companion.core.settings import Settings
from companion.core.snapshot import Snapshot
from companion.storage import snapshot
from companion.storage.folders import Folders
from companion.storage.wheels.building import read_wheel
from companion.storage.wheels.listing import find_wheels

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
    "rare spelling": ({"ours.txt": "CaféÉclair\nTea".encode("cp1252")}, "CaféÉclair|Tea", "UTF-8"),
    "polish": ({"ours.toml": 'sector = ["Jaś", "B"]'.encode("cp1250")}, "Jaœ|B", "encoding"),
    "short table": ({"ours.txt": "Name,Age\nOwl,7"}, "Name,Age|Owl,7", "only one sector"),
    "wide table": (
        {"ours.txt": "Owl\tBrown\tWood\nFox\tRed\tDen"},
        "Owl Brown Wood|Fox Red Den",
        "more than one column",
    ),
    "like toml": ({"ours.txt": "name = 3 points\nOwl"}, "name = 3 points|Owl", "line 1"),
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


def test_a_photo_that_ends_the_importer_is_left_out(tmp_path, monkeypatch):
    path = save(tmp_path, using("picture", "a.png", b""))
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    monkeypatch.setattr(importer_process.IMPORTER, "_ask", lambda *_: b"")
    assert read_wheel(path, None).faces[0].picture == ""


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (using("sound", "a.wav", "<html>"), "not a sound"),
        (using("picture", "a.png", b"\x89PNG"), "a.png"),
        (using("picture", "a.svg", "<html/>"), "not an SVG"),
        ({"ours.csv": "Jaś\nOwl".encode("cp1250")}, "encoding"),
        ({"ours.txt": "Заяц Кит".encode("cp1251")}, "encoding"),
        ({"ours.txt": "[[sector]]\nlabel = Owl"}, "line 2"),
        ({"ours.toml.txt": 'name = "Ours"\nsector = ["A", "B"'}, "close the bracket"),
    ],
)
def test_what_never_made_a_wheel_is_still_refused(tmp_path, files, cause):
    with pytest.raises(BadInput, match=cause):
        read_wheel(save(tmp_path, files), None)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Żubr Łoś Wąż", "cp1250"),
        ("Kuş Boğa Ar\u0131", "cp1254"),
        ("Veverka Křeček Ježek", "cp1250"),
    ],
)
def test_an_old_encoding_that_alone_fits_is_read_right_and_still_named(tmp_path, names, encoding):
    save(tmp_path, {"ours.txt": names.replace(" ", "\n").encode(encoding)})
    (wheel,), (notice,) = find_wheels([tmp_path], None)
    assert (wheel.odds.labels, notice.reason) == (tuple(names.split()), "encoding")


@pytest.mark.parametrize(
    "lines", ["Name|Place|Animal|Thing", "Name|Stadt|Land|Fluss", "Prénom|Ville|Métier"]
)
def test_a_name_among_other_categories_stays_a_sector(tmp_path, lines):
    path = save(tmp_path, {"ours.txt": lines.replace("|", "\n")})
    assert "|".join(read_wheel(path, None).odds.labels) == lines
