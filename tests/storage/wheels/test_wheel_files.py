import wave
from typing import get_args

import pytest

from companion.commands import main
from companion.convert.media import prepare_sound
from companion.core.errors import BadInput
from companion.core.notices import Reason
from companion.core.phrases import literal
from companion.shipped.words import catalogue
from companion.storage.wheels.listing import find_wheels
from companion.storage.wheels.reading import read_wheel

SECOND = '\n[[sector]]\nlabel = "Blue"\n'


@pytest.fixture
def wheel(tmp_path):
    def read(text, name="ours.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_wheel(tmp_path / name, tmp_path / "cache").value

    return read


def with_red(*lines):
    return "\n".join(['[[sector]]\nlabel = "Red"', *lines, SECOND])


def test_a_text_file_has_a_sector_for_each_line_that_shows_anything(wheel):
    ours = wheel("  Red \n\n\u200b\n-v  <b>\t{nb}\nGru\u0308n\n# 1\nRed", "Our Colours.TXT")
    assert ours.odds.labels == ("Red", "-v <b> {nb}", "Grün", "# 1", "Red")
    assert [sector.faces for sector in ours.sectors] == [(0,), (1,), (2,), (3,), (4,)]
    assert (ours.id, ours.name) == ("Our Colours.TXT", literal("Our Colours"))


def test_a_toml_file_gives_a_name_spoken_words_and_no_repeats(wheel):
    ours = wheel('name = "Ours"\nno_repeats = true\n' + with_red('say = "Find red!"'))
    assert (ours.name, ours.takes, ours.picture) == (literal("Ours"), "sector", "wheel")
    assert [s.words for s in ours.sectors] == [(literal("Find red!"),), (literal("Blue"),)]
    assert ours.faces[0].name == literal("Red")


def test_toml_that_notepad_saved_as_txt_is_still_toml(wheel):
    ours = wheel(with_red("weight = 2"), "ours.toml.txt")
    assert (ours.name, ours.odds.weights) == (literal("ours"), (2, 1))


@pytest.mark.parametrize(
    ("typed", "weights"),
    [
        ("3", (3, 1)),
        ("3.0", (3, 1)),
        ("1,5", (3, 2)),
        ('" 1,5"', (3, 2)),
        ("0.1", (1, 10)),
        ("0.00001", (1, 100000)),
        ("0.3333333333333333", (3333333333333333, 10**16)),
    ],
)
def test_weights_become_exact_integers(wheel, typed, weights):
    assert wheel(with_red(f"weight = {typed}")).odds.weights == weights


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("#D62828", "#d62828"), ("f80", "#ff8800"), ("Red", "#e5322d"), ("Sky Blue", "#87ceeb")],
)
def test_colours_are_digits_or_names(wheel, typed, colour):
    assert wheel(with_red(f'colour = "{typed}"')).faces[0].colour == colour


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no sectors"),
        (SECOND, "only one sector"),
        (SECOND * 201, "201 sectors"),
        ('[sector]\nlabel = "Red"', "double brackets"),
        ("[[sectors]]", 'Did you mean "sector"'),
        (with_red('color = "red"'), 'sector 1: "color" .* Did you mean "colour"'),
        (with_red("no_repeats = true"), "above the first"),
        ('no_repeats = "no"\n' + with_red(), "true or false"),
        (with_red("[[sector]]"), "sector 2: it has no label"),
        (with_red('say = "\\u001b[2J"'), r"\\x1b.*control character"),
        (with_red("say = [1]"), "in quotes"),
        (with_red('colour = "reddish"'), "colour is"),
        (with_red("weight = 0"), "fewer than two"),
        (with_red('weight = "1,000"'), "two ways"),
        (with_red('picture = "gone.png"'), 'picture is missing: there is no "gone.png"'),
        (with_red('picture = "a\\u0000"'), "picture is missing"),
        (with_red(f'picture = "{"a" * 5000}"'), "picture is missing"),
        (with_red('picture = "."'), "folder"),
        (with_red('sound = "ours.toml"'), "not a sound"),
        *[
            (with_red(f"weight = {bad}"), "sector 1: weight is")
            for bad in ["-1", "-0.5", "inf", "nan", "true", '"lots"', "1e300", "1e-300", "[1]"]
        ],
    ],
    ids=lambda value: value[-40:],
)
def test_a_wrong_file_is_named_with_its_cause(wheel, text, cause):
    with pytest.raises(BadInput, match=f"ours.toml: .*{cause}"):
        wheel(text)


@pytest.mark.parametrize(
    "typed", ["sounds/müh.wav", r"Sounds\MÜH.WAV", r"C:\Users\me\beside.wav", "./beside.wav"]
)
def test_a_sound_is_found_as_windows_or_a_mac_would_find_it(wheel, tmp_path, typed):
    (tmp_path / "SOUNDS").mkdir()
    path = tmp_path / ("beside.wav" if "beside" in typed else "SOUNDS/Mu\u0308h.wav")
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(100))
    copy = wheel(with_red(f'sound = "{typed}"')).sectors[0].sound_file
    assert prepare_sound(path, tmp_path / "cache").samefile(copy)


def test_a_misspelt_file_gets_a_suggestion(wheel, tmp_path):
    (tmp_path / "Granny.JPEG").touch()
    with pytest.raises(BadInput, match=r'Did you mean "Granny\.JPEG"'):
        wheel(with_red('picture = "granny.jpg"'))


def test_a_bad_wheel_does_not_stop_the_others_and_hidden_files_are_ignored(tmp_path):
    home, boot = tmp_path / "home", tmp_path / "boot"
    for path, content in {
        home / "bad.txt": b"alone",
        home / "pets.TXT": b"cat\ndog",
        home / "._pets.TXT": b"\0\5\26\7",
        home / "photo.jpg": b"\xff\xd8\xff",
        boot / "jobs.rtf": b"{\\rtf1",
        boot / "pets.TXT": b"rat\nbat",
        boot / "zoo.txt": b"lion\nseal",
    }.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    wheels, notices = find_wheels([home, tmp_path / "absent", home / "bad.txt", boot], None)
    assert [wheel.odds.labels for wheel in wheels] == [("cat", "dog"), ("lion", "seal")]
    for notice, cause in zip(notices, ["one sector", "word processor", "same name"], strict=True):
        assert cause in notice.message


@pytest.mark.parametrize(
    ("name", "content", "caption"),
    [
        ("a.txt", b"alone", "It needs two or more labels"),
        (
            "a.txt",
            b"Owl\nFox\x07",
            "Save it with the encoding UTF-8. Look at line: 2",
        ),
        ("a.toml", b"\nname = Ours", "It has a mistake. Look at line: 2"),
        (
            "a.toml",
            with_red('picture = "a.toml"').encode(),
            "A picture is missing or damaged. Look at sector: 1",
        ),
        ("a.csv", b"Name,Age\nRed, Fox,7\nOwl,8", "Write Name above the labels. Look at row: 2"),
        ("a.xlsx", b"PK\3\4", "The file is damaged"),
        ("a.docx", b"PK\3\4", "Save it as plain text, or as a spreadsheet"),
        ("settings.toml.txt", b'language = "de"\nlock = true', "These are settings, not a wheel"),
        ("settings.txt", b"# Ours\n[spin]\nseconds = 1", "These are settings, not a wheel"),
    ],
)
def test_a_file_that_cannot_be_used_has_a_name_and_a_short_reason(tmp_path, name, content, caption):
    (tmp_path / name).write_bytes(content)
    wheels, (notice,) = find_wheels([tmp_path], None)
    said = " ".join(catalogue("en").line(clause).text for clause in notice.words)
    assert (wheels, said) == ([], f"{name} {caption}.")


def test_a_list_whose_encoding_was_guessed_says_so_before_it_says_what_to_do(tmp_path):
    (tmp_path / "a.txt").write_bytes("Bär\nLöwe\nMöwe\nKänguru".encode("cp1252"))
    _, (notice,) = find_wheels([tmp_path], None)
    said = " ".join(catalogue("en").line(clause).text for clause in notice.advice)
    assert said == "I had to guess the letters. Save it with the encoding UTF-8."


def test_every_reason_has_a_short_caption():
    assert all(len(catalogue("en").templates[f"file.{r}"]) <= 45 for r in get_args(Reason))


@pytest.mark.parametrize("name", ["animals.toml.txt", "animals.txt"])
def test_toml_in_a_txt_file_may_list_its_sectors_in_one_line(wheel, name):
    text = 'name = "Animals"\r\nsector = [{ label = "Owl" }, { label = "Fox", weight = 2 }]'
    assert wheel(text, name).odds.weights == (1, 2)


@pytest.mark.parametrize("text", ["x = 3\ny = 4", "game = Spiel\nplay = spielen", "[spin]\n[stop]"])
def test_a_list_that_only_looks_like_toml_is_a_list(wheel, text):
    assert wheel(text, "sums.txt").odds.labels == tuple(text.split("\n"))


def test_check_tells_settings_that_notepad_saved_from_a_wheel(tmp_path, capsys):
    (tmp_path / "settings.toml.txt").write_text('language = "de"\nplay = "turns"')
    assert main(["check", str(tmp_path / "settings.toml.txt"), "--data", str(tmp_path)]) == 0
    assert "good settings, not a wheel" in capsys.readouterr().out


def test_a_dot_in_a_files_name_stays_and_the_journal_knows_it_as_before(wheel):
    ours = wheel("Owl\nFox", "Year 2.B.txt")
    assert (ours.name, ours.id) == (literal("Year 2.B"), "Year 2.B.txt")


@pytest.mark.parametrize("label", [r"left\right", r"this\that", r"yes\no", r"back\front", r"a\b"])
def test_a_backslash_in_a_label_stays(wheel, label):
    assert wheel(f'sector = [{{ label = "{label}" }}, "B"]').odds.labels[0] == label
    assert wheel(f"{label}\nB", "ours.txt").odds.labels[0] == label


def test_a_line_break_in_a_label_is_still_a_space(wheel):
    assert wheel(r'sector = ["Feed\nthe cat", "A\tB"]').odds.labels == ("Feed the cat", "A B")
