import logging
import re
from itertools import permutations

import pytest

from companion.commands import main
from companion.core.errors import BadInput
from companion.core.settings import SECTIONS, Settings
from companion.shipped import PACKAGE
from companion.storage.folders import Folders
from companion.storage.layouts import save_layout
from companion.storage.settings.file import load_settings, read_settings, save_setting

EXAMPLE = """\
game = "lotti"
play = "referee"              # turns, referee
language = "de"
players = ["red", "yellow"]

[spin]
seconds = 1.5

[input]
mode = "direct"
scan_seconds = 3

[input.red]                   # one player's own
mode = "auto-scan"

[lotti]
board = "our-board.toml"
exact_finish = false

[pins]
button = 4
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def load(path, text):
    path.write_text(text)
    return load_settings(path)


def test_all_settings_are_optional(path):
    assert load_settings(path) == load(path, "") == Settings()


def test_a_players_own_timings_fall_back_on_everyones(path):
    settings = load(path, EXAMPLE)
    assert (settings.timings("red").mode, settings.timings("red").scan_seconds) == ("auto-scan", 3)
    assert settings.timings("yellow").mode == "direct"
    assert settings.of_game("lotti").rules == {"exact_finish": False}
    assert (settings.pins.button, settings.spin.seconds) == (4, 1.5)


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        (EXAMPLE + "# Grüße\n").encode("cp1252"),
        EXAMPLE.replace("\n", "\r\n").encode(),
        EXAMPLE.replace("\n", "\r").encode(),
        EXAMPLE.upper().replace("OUR-BOARD.TOML", "our-board.toml").encode(),
        EXAMPLE.replace('= "', '=  " ').replace("\n", "  \n\n  ").encode(),
        EXAMPLE.replace("1.5", "1,5").encode(),
    ],
)
def test_a_file_as_people_save_it_is_simply_read_and_can_be_changed(path, saved):
    clean = load(path, EXAMPLE)
    path.write_bytes(saved)
    assert load_settings(path) == clean
    save_setting(path, ("input", "red", "hold_seconds"), 1.0)
    assert load_settings(path) == clean.changed(("input", "red", "hold_seconds"), 1.0)
    assert "one player's own" in path.read_text().lower()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('langauge = "de"', '"langauge" is not a setting. Did you mean "language"?'),
        ('[input]\nmode = "autoscan"', 'input.mode is "autoscan". Did you mean "auto-scan"?'),
        ("[input.reed]", 'Did you mean "red"?'),
        ('[spin]\nseconds = "fast"', "Give a number from 0 to 30, without quotes."),
        ("[spin]\nseconds = nan", "spin.seconds is nan"),
        ("[input]\nscan_seconds = nan", "input.scan_seconds is nan"),
        ("[spin]\nseconds = true", "spin.seconds is true"),
        ('[spin]\ngame = "lotti"', "It belongs at the top of the file"),
        ("scan_seconds = 2", "It belongs under [input]."),
        ("spin = 3", "Give a heading, [spin]"),
        ('players = ["red", "red"]', 'players has "red" twice'),
        ('players = "red"', "Give a list of 2 to 8 colours."),
        ("[pins]\nbutton = 17", "pins.knob_a and pins.button are both 17"),
        ("[pins]\nbutton = 40", "Give a whole number from 0 to 27."),
        ("[lotti]\nexact_finsh = true", 'Did you mean "exact_finish"?'),
        ('[picnic]\nadvanced = "yes"', "true or false, without quotes"),
        ("[lotti.wheel]\n2 = 0\n3 = 0\nmole = 0\nplank = 0", "too little to spin"),
        ("[display]\nrotation = 45", "display.rotation"),
        ("[input.red]\njack = 1\n[input.blue]\njack = 1", "are both 1"),
        ('[switches]\nf5 = "button"', "names no switch"),
        ('[people.a]\ncolour = "red"\n[people.b]\ncolour = "red"', "people.b.colour are both red"),
        ('[people.robot]\nstrength = "hard"', 'people.robot.strength is "hard"'),
        ("[people.a]\njack = 1\n[input.red]\njack = 1", "people.a.jack are both 1"),
        ('[people."../a"]', "needs a short id"),
        ("game = lotti", "line 1"),
    ],
)
def test_a_wrong_setting_gets_file_key_and_fix(path, text, message):
    with pytest.raises(BadInput) as error:
        load(path, text)
    assert str(error.value).startswith(str(path))
    assert message in str(error.value)


def test_every_fault_is_listed_at_once(path):
    with pytest.raises(BadInput) as error:
        load(path, 'play = "x"\nlanguage = "y"\n[spin]\nsecs = 1')
    assert len(str(error.value).splitlines()) == 3


def test_a_timing_out_of_range_gives_a_message_and_the_nearest_that_works(path, caplog):
    text = "[input]\nscan_seconds = 0.1\nloops = -2\n[input.red]\nhold_seconds = inf"
    with caplog.at_level(logging.WARNING):
        red = load(path, text).timings("red")
    assert (red.scan_seconds, red.hold_seconds, red.loops) == (0.5, 5, 1)
    assert "input.scan_seconds is 0.1. Give a number from 0.5 to 20." in caplog.text
    assert main(["check", str(path)]) == 2


def test_every_kind_of_menu_change_is_read_back_as_it_was_made(path):
    settings = load(path, EXAMPLE)
    for key, value in {
        ("players",): ("blue", "pink", "red"),
        ("lock",): True,
        ("input", "blue", "jack"): 2,
        ("input", "loops"): 0,
        ("switches", "key:f5"): "jack1",
        ("display", "map_rotation"): 90,
        ("lotti", "wheel"): {"2": 3, "mole": 0},
        ("picnic", "table"): "our-table.toml",
        ("picnic", "advanced"): True,
        ("picnic", "layout"): "free",
        ("referee", "pace"): "quick",
        ("people", "owl", "face"): "owl",
        ("people", "owl", "colour"): "none",
        ("people", "owl", "by_ear"): True,
    }.items():
        save_setting(path, key, value)
        settings = settings.changed(key, value)
        assert load_settings(path) == settings


def test_a_broken_file_is_never_overwritten(path, tmp_path):
    path.write_text("game = = 3")
    with pytest.raises(BadInput):
        save_setting(path, ("game",), "die")
    assert path.read_text() == "game = = 3"
    (tmp_path / "board.toml").write_text("[[[")
    save_layout(Folders(tmp_path, path), "board.toml", {"finish": 12})
    assert (tmp_path / "board.damaged-1.toml").read_text() == "[[["


def test_measuring_the_string_keeps_the_rest_of_a_table_file(path, tmp_path):
    (tmp_path / "table.toml").write_text("string = 3 # ours\n[lengths]\ncarrot = 1.5\n")
    save_layout(Folders(tmp_path, path), "table.toml", {"string": 3.3, "tolerance": 0.2})
    assert (tmp_path / "table.toml").read_text().split("\n")[:2] == [
        "string = 3.3 # ours",
        "tolerance = 0.2",
    ]
    assert "carrot = 1.5" in (tmp_path / "table.toml").read_text()


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (EXAMPLE, 2, "our-board.toml"),
        ('play = "turns"', 0, "good settings"),
        ("finish = 12\nholes = [3, 7]\nbridges = [[2, 5], [8, 11]]", 0, "a good board"),
        ("finish = 12\nholes = [3, 7]\nbridges = [[5, 2], [8, 11]]", 2, "runs backwards"),
        ("finsh = 12", 2, 'Did you mean "finish"?'),
        ("string = 3.1", 0, "a good table"),
        ('[[sector]]\nlabel = "A"\n[[sector]]\nlabel = "B"', 0, "a good wheel of 2"),
    ],
)
def test_check_tells_the_kind_of_a_file_by_its_keys(path, capsys, text, status, message):
    path.write_text(text)
    assert main(["check", str(path), "--data", str(path.parent)]) == status
    assert message in "".join(capsys.readouterr())


def test_the_reference_lists_every_setting_and_its_example_holds_the_defaults(path):
    reference = (PACKAGE.parent / "docs/reference.md").read_text()
    example = reference.split("```toml\n")[1].split("```")[0]
    path.write_text(example)
    settings = read_settings(path).faultless().value
    for name, kind in SECTIONS.items():
        assert getattr(settings, name) == kind()
        assert all(re.search(f"\n(# )?{key} = ", example) for key in kind.__struct_fields__)


@pytest.mark.parametrize(
    "text",
    [
        "spin.seconds = 0 # one\ninput.ignore_seconds = 0 # two\n",
        "[input] # one\nloops = 2\n[spin]\nseconds = 1\n[input.red] # two\njack = 1\n",
        'input = { loops = 2 } # one\nplayers = [\n  "red", # two\n  "blue",\n]\n',
        '[sound]\ncard = "no # comment" # one\n[input.red]\njack = 1\n[input] # two\nloops = 2',
    ],
)
def test_however_the_file_is_laid_out_each_change_lands_and_each_comment_stays(path, text):
    changes = {
        ("play",): "turns",
        ("players",): ("green", "pink"),
        ("input", "yellow", "mode"): "step-scan",
        ("input", "red", "mode"): "auto-scan",
        ("input", "hold_seconds"): 1.0,
    }
    for order in permutations(changes, 3):
        settings = load(path, text)
        for key in order:
            save_setting(path, key, changes[key])
            settings = settings.changed(key, changes[key])
        assert load_settings(path) == settings
        assert [path.read_text().count(comment) for comment in ("# one", "# two")] == [1, 1]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Małgorzata", "cp1250"), ("Лиса", "cp1251"), ("Hélène", "cp1252")]
)
def test_a_guessed_name_is_right_and_the_typed_file_outlasts_a_change(path, name, encoding):
    typed = f'{EXAMPLE}[people.owl]\nname = "{name}"\n'.encode(encoding)
    path.write_bytes(typed)
    save_setting(path, ("lock",), True)
    save_setting(path, ("lock",), False)
    settings, notices = read_settings(path)
    assert (settings.people["owl"].name, notices) == (name, ())
    assert path.with_name("settings.original.toml").read_bytes() == typed
