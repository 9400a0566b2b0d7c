"""The keys of a wheel file for decks, hands and throws, through `spin` and `check`."""

from collections import Counter

import pytest

from companion.commands import main
from companion.core.player_colours import PAINT
from companion.shipped.words import catalogue
from companion.storage.wheels.reading import read_wheel

TWO = 'sector = ["A", "B"]'
DECK = 'deck = true\nsector = [{ label = "Red", weight = 6 }, { label = "Cake", again = true }]'
HANDS = '[[hand]]\nsector = ["Left hand", "Right foot"]\n[[hand]]\nsector = ["Red", "Blue"]'


@pytest.fixture
def command(tmp_path, capsys):
    def run(verb, text, *flags, name="ours.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        code = main([verb, str(tmp_path / name), "--data", str(tmp_path), *map(str, flags)])
        out, err = capsys.readouterr()
        return err if code else out

    return run


def test_a_deck_is_dealt_out_and_then_reshuffled(command):
    cards = command("spin", DECK, "--count", 70).splitlines()
    assert all(Counter(cards[n : n + 7]) == {"Red": 6, "Cake": 1} for n in range(0, 70, 7))


@pytest.mark.parametrize("name", ["ours.toml", "ours.txt"])
def test_hands_are_printed_apart_by_tabs(command, name):
    results = set(command("spin", HANDS, "--count", 200, name=name).splitlines())
    assert results == {f"{a}\t{b}" for a in ("Left hand", "Right foot") for b in ("Red", "Blue")}
    assert command("spin", f"hands = 5\nthrows = 3\n{TWO}", name=name).count("\t") == 4


@pytest.mark.parametrize(
    ("wheel", "results"),
    [
        ("dice", "4 3|2 4|5 2"),
        ("picnic", "forest forest|mountain garden|countryside garden"),
        ("die", "3|2|4"),
        ("who-starts", "green|yellow|blue"),
    ],
)
def test_a_seed_gives_what_the_first_release_gave(tmp_path, capsys, wheel, results):
    assert main(["spin", wheel, "--seed", "7", "--count", "3", "--data", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines() == results.split("|")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (DECK, "a good deck of 7 cards: Red x6, Cake x1 (again)"),
        (HANDS, "hand 2 is a wheel of 2 sectors: Red 1/2, Blue 1/2"),
        (f"hands = 5\nthrows = 3\n{TWO}", "It has 5 hands. A turn has up to 3 throws"),
        (DECK.replace("deck", "no_repeats"), "each once in a round: Red, Cake (again). With no"),
        (DECK.replace("deck", "no_repeats"), "write deck = true"),
        (DECK.replace("6", "1.5"), "sector 1: in a deck, a weight is a number of cards"),
        (DECK.replace("6", "1000"), "the deck has 1001 cards"),
        (DECK.replace("again = true", 'again = "yes"'), 'sector 2: again is "yes"'),
        (f"hands = 7\n{TWO}", "hands is 7"),
        (f"throws = 0\n{TWO}", "throws is 0"),
        (f"hand = 2\n{TWO}", "write hands = 2"),
        (f"{TWO}\n{HANDS}", "sectors outside its hands"),
        (f"{HANDS}\nthrows = 2", 'hand 2: "throws" means nothing here. Move it above'),
        (HANDS.replace(', "Blue"', ""), "hand 2: it has only one sector"),
        ("[wheels.class.txt]\nno_repeats = true", 'as in [wheels."class.txt"]'),
        ("[wheels.bingo.counts]\n91 = 1", '"wheels.bingo.counts.91" is not a setting'),
        ("[wheels.lotti.counts]\nmole = 1", "Put them under [lotti.wheel]"),
        ("[wheels.yes-no.counts]\nyes = 0", "too little to spin"),
    ],
)
def test_check_describes_a_wheel_or_names_the_place_and_the_fix(command, text, told):
    assert told in command("check", text)


def test_the_settings_find_a_wheel_whose_name_has_capitals(command, tmp_path):
    (tmp_path / "settings.toml").write_text('[wheels."Year 2.B.txt"]\nno_repeats = true')
    names = command("spin", "\n".join("ABCDEFGHIJ"), "--count", 10, name="Year 2.B.txt").split()
    assert sorted(names) == list("ABCDEFGHIJ")


def test_a_label_that_names_one_colour_comes_up_on_that_colour(tmp_path):
    (tmp_path / "a.txt").write_text("Left hand blue\nFuß auf Rot\nRed or blue\nFred", "utf-8")
    colours = [face.colour for face in read_wheel(tmp_path / "a.txt", None).value.faces]
    assert colours == [PAINT["blue"], PAINT["red"], "", ""]


@pytest.mark.parametrize(
    ("keys", "thrown", "ending"),
    [
        ("hands = 3\nsector = [1, 2, 6]", (0, 1, 2), "6 That makes 9."),
        ("hands = 2\nsector = [1, 2, 6]", (2, 2), "Doubles! That makes 12."),
        ("hands = 6\nsector = [1, 6]", (1,) * 6, "All the same! That makes 36."),
        ("[[hand]]\nsector = [10, 90]\n[[hand]]\nsector = [0, 7]", (1, 3), "7 Altogether: 97."),
        ('hands = 2\nsector = ["-1", "0", "+1"]', (0, 2), "Altogether: 0."),
        ('hands = 2\nsector = [1, "Joker"]', (0, 1), "1 Joker"),
        ("hands = 2\ndeck = true\nsector = [1, 2, 3]", (0, 1), "1 2"),
    ],
)
def test_several_dice_with_numbers_say_their_total(tmp_path, keys, thrown, ending):
    (tmp_path / "dice.toml").write_text(keys)
    words = read_wheel(tmp_path / "dice.toml", None).value.outcome(thrown).words
    said = {code: [catalogue(code).line(w).text for w in words] for code in ("en", "de", "fr")}
    assert " ".join(said["en"]).endswith(ending)
    assert all(said["de"] + said["fr"])
