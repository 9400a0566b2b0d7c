"""Opens data folders as releases 1.0 and 1.1 left them. Never change that data: only add more."""

import json
import re
import wave
import zipfile
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

from companion.games.picnic.table import KINDS
from tests.page.served import Served, until
from tests.process.release_1_1 import folder as release_1_1
from tests.process.release_1_1.folder import printed, second_release
from tests.process.running import Running, companion, history
from tests.storage.journal.journals import released
from tools.page_client import Watcher

FILES = {
    "settings.toml": """# Ours
game = "lotti"
play = "referee"
language = "en"
players = ["red", "yellow"]
[spin]
seconds = 0
[input]
ignore_seconds = 0
[input.yellow]
mode = "two-switch"
jack = 2
[switches]
"key:f5" = "jack1"
[sound]
speech_volume = 5
[lotti]
board = "our-board.toml"
[lotti.wheel]
mole = 2
[picnic]
table = "our-table.toml"
advanced = true
""",
    "our-board.toml": "finish = 12\nholes = [3, 7, 9]\nbridges = [[2, 5], [6, 10]]\n",
    "our-table.toml": 'string = 3.5\ntiles = [{ kind = "picnic", x = 0, y = 0 }, '
    + ", ".join(
        f'{{ kind = "{kind}", x = {n % 4 * 1.5 + 1.5}, y = {n // 4 * 1.5} }}'
        for n, kind in enumerate(KINDS * 4)
    )
    + "]\n",
    "wheels/Jobs.txt": "Tidy up\n1. Sweep, then mop\n- Dust\nFeed the cat; twice\n",
    "wheels/colours.toml": 'name = "Colours"\nno_repeats = true\n'
    '[[sector]]\nlabel = "Red"\nweight = "1,5"\ncolour = "#d62828"\nsay = "Find it!"\n'
    '[[sector]]\nlabel = "Blue"\n[[sector]]\nlabel = "Green"\n',
}
SEEDED = {
    "wheels/Jobs.txt": "1. Sweep, then mop|Tidy up|- Dust|Tidy up|Feed the cat; twice",
    "wheels/colours.toml": "Red|Blue|Green",  # A later round no longer opens with the last name.
    "lotti": "plank|mole|2|3|2|bridge|bridge|bridge|mole|bridge|plank|2",
}
"""What release 1.0 printed for `--seed 1`."""


def first_release(data):
    """Fills the folder, and returns what each of its files holds, apart from the journal."""
    for name, text in FILES.items():
        (data / name).parent.mkdir(exist_ok=True)
        (data / name).write_text(text)
    (data / "recordings/en").mkdir(parents=True)
    with wave.open(str(data / "recordings/en/name.red.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes((b"\0\x20" * 25 + b"\0\xe0" * 25) * 200)  # 441 Hz
    released(data)
    return {path: path.read_bytes() for path in data.rglob("*.*") if path.suffix != ".sqlite"}


def test_every_file_opens_and_each_wheel_spins_as_it_did(tmp_path):
    first_release(tmp_path)
    for name in FILES:
        done = companion("check", tmp_path / name, "--data", tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
    for name, results in SEEDED.items():
        wheel = tmp_path / name if name in FILES else name
        count = len(results.split("|"))
        done = companion("spin", wheel, "--count", count, "--seed", 1, "--data", tmp_path)
        assert "|".join(done.stdout.splitlines()) == results


def test_the_game_under_way_goes_on_to_a_winner_and_nothing_stored_changes(tmp_path):
    files, records = first_release(tmp_path), history(tmp_path)
    with Running(tmp_path) as box:
        resumed = box.next("position")
        assert (resumed["board"]["finish"], box.next("spin")["result"]) == (24, "2")
        box.play(lambda: box.press("knob"))
    assert box.all("spin", "result")[1] == "3"
    assert str(tmp_path) not in box.errors
    assert history(tmp_path)[: len(records)] == records
    assert {path: path.read_bytes() for path in files} == files


def test_a_new_game_is_played_on_the_released_board_and_table(tmp_path):
    first_release(tmp_path)
    (tmp_path / "journal.sqlite").unlink()
    layouts = {}
    for game, key in (("lotti", "board"), ("picnic", "table")):
        with Running(tmp_path, "--game", game) as box:
            box.play(lambda: box.press("knob"), until="position")
        layouts[key] = box.all("position", key)[0]
    assert layouts["board"] == {"finish": 12, "holes": [3, 7, 9], "bridges": [[2, 5], [6, 10]]}
    assert layouts["table"]["string"] == 3.5
    assert layouts["table"]["tiles"][-1] == {"kind": KINDS[-1], "x": 6, "y": 4.5}


RESUMED = json.loads(printed("resumed.json"))
ON_THAT_DAY = f"""
import sys, time
from companion.commands import main
strftime = time.strftime
time.strftime = lambda form, *at: "{release_1_1.DAY}" if form == "%Y-%m-%d" else strftime(form, *at)
sys.exit(main())
"""


def resumed(box):
    """Returns what the box shows of the game that it takes up, in the form of `RESUMED`."""
    shown = {key: value for key, value in box.next("position", "tally").items() if key != "t"}
    spin = box.next("spin")["result"]
    if "position" in shown:  # 1.1 guessed the moves of a quick match.
        box.choose("yes")
    first, *choices = (item["id"].split("/")[0] for item in box.next("choices")["items"])
    assert first == "spin"
    if "tally" in shown:  # What the spin now reports had a choice of its own, and a winner none.
        choices = ["no-pineapple-found", *choices[:-1]]
    return {"shown": shown, "spin": spin, "choices": list(dict.fromkeys(choices))}


def spin(box):
    box.press()
    return box.next("spin")["result"]


def test_1_1_history_prints_what_it_did(tmp_path, monkeypatch):
    second_release(tmp_path)
    monkeypatch.setenv("TZ", "UTC")
    for name, command in (
        ("history.txt", ["history"]),
        ("history.jsonl", ["history", "--json"]),
    ):
        done = companion(*command, "--data", tmp_path)
        assert (done.stdout, done.stderr) == (printed(name), "")


CHARTS_OF_ROUNDS = """\
  Sun         2       1.3  #######################|#############
  Moon        0       0.9                 |
  Star        1       0.9  ###############|###
  Ada         0       0.3              |
  Ben         0       0.3              |
  Cleo        1       0.3  ############|########################
  Dev         0       0.3              |
  Eli         1       0.3  ############|########################
  Fay         0       0.3              |
"""


def test_1_1_audit_prints_what_it_did_but_expects_equal_shares_of_a_round(tmp_path):
    second_release(tmp_path)
    mended = {line[:15]: line for line in CHARTS_OF_ROUNDS.splitlines()}
    lines = [mended.get(line[:15], line) for line in printed("audit.txt").splitlines()]
    done = companion("audit", "--data", tmp_path)
    assert (done.stdout.splitlines(), done.stderr) == (lines, "")


@pytest.mark.parametrize(("name", "results"), json.loads(printed("spins.json")).items())
def test_1_1_each_wheel_spins_as_it_did(tmp_path, name, results):
    second_release(tmp_path)
    wheel = tmp_path / "wheels" / name
    done = companion("spin", wheel, "--count", len(results), "--seed", 1, "--data", tmp_path)
    assert done.stdout.splitlines() == results


@pytest.mark.parametrize(("game", "name"), [("lotti", "lotti"), ("picnic", "free picnic")])
def test_1_1_a_game_goes_on_at_the_quick_pace_and_nothing_stored_changes(tmp_path, game, name):
    files = second_release(tmp_path)
    with Running(tmp_path, "--game", game) as box:
        assert resumed(box) == RESUMED[name]
        box.press("knob")
        box.next("spin")  # The one press has taken the move and spun again.
    before = [json.loads(line) for line in printed("history.jsonl").splitlines()]
    after = history(tmp_path)
    assert after[: len(before)] == before
    assert (after[-1]["event"], after[-1]["game"]) == ("spin", game)
    assert {path: path.read_bytes() for path in files} == files
    assert not list(tmp_path.glob("*damaged*"))


def test_1_1_a_deck_deals_the_cards_that_were_left(tmp_path):
    second_release(tmp_path)
    with Running(tmp_path, "--game", "Cards.toml", "--play", "spinner") as box:
        dealt = [spin(box) for _ in range(4)]
    assert Counter(dealt) == {"Sun": 1, "Moon": 2, "Star": 1}
    assert history(tmp_path)[-4]["gone"] == [2, 0, 0]


def test_1_1_a_round_goes_on_without_those_drawn_or_left_out(tmp_path):
    second_release(tmp_path)
    flags = "--game", "Helpers.toml", "--play", "spinner"
    with Running(tmp_path, *flags, launcher=("-c", ON_THAT_DAY)) as box:
        drawn = [spin(box) for _ in range(3)]
    assert sorted(drawn) == ["Ben", "Dev", "Fay"]
    first = history(tmp_path)[-3]
    assert (first["gone"], first["left_out"]) == ([2, 4], [0])


def test_1_1_a_wheel_with_two_dials_goes_on_with_the_next_person(tmp_path):
    second_release(tmp_path)
    with Running(tmp_path, "--game", "Actions.toml", "--play", "turns") as box:
        assert box.next("turn")["player"] == "blue"
        action, times = spin(box).split("\t")
    assert action in ("Hop", "Clap", "Stamp")
    assert times in ("Once", "Twice")
    assert history(tmp_path)[-1]["person"] == "sam"


def first_jpeg_shown(table):
    """Watches the table as a tablet does, and returns the name of the first JPEG in a scene."""
    with Watcher(table) as watcher:
        shown = watcher.view(lambda view: ".jpg" in str(view))
    return re.search(r"\w+\.jpg", str(shown))[0]


@pytest.mark.parametrize("is_new", [False, True], ids=["under way", "new"])
def test_1_1_a_game_is_played_on_the_photo_of_the_marked_board(tmp_path, is_new):
    second_release(tmp_path)
    if is_new:
        (tmp_path / "journal.sqlite").unlink()
    with Served(tmp_path) as box:
        box.play(lambda: box.press("knob"), until="position")
        table = box.client("table")
        photo = Image.open(medium(table, first_jpeg_shown(table)))
    assert photo.getpixel((9, 9)) == pytest.approx(release_1_1.BOARDS_COLOUR, abs=4)
    assert box.all("position", "board")[0] == RESUMED["lotti"]["shown"]["board"]


def check_the_people(parent, recording_seconds):
    granny, sam = parent.person("granny"), parent.person("sam")
    assert (granny["name"], granny["colour"]) == ("Granny", "red")
    assert granny["input"] == {"scan_seconds": 3.5, "dwell_seconds": 2.0}
    assert (sam["name"], sam["colour"], sam["face"], sam["input"]) == ("Sam", "blue", "owl", {})
    photo = Image.open(medium(parent, granny["picture"]))
    assert photo.convert("RGB").getpixel((9, 9)) == release_1_1.GRANNYS_COLOUR
    with wave.open(medium(parent, granny["recording"])) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(recording_seconds, 0.1)


def medium(client, name):
    return BytesIO(client.send("GET", f"/media/{name.removeprefix('media:')}").body)


def test_1_1_the_page_has_its_people_and_wheels_and_brings_back_what_was_deleted(tmp_path):
    second_release(tmp_path)
    with Served(tmp_path) as box:
        parent = box.client("parent")
        check_the_people(parent, release_1_1.RECORDING_SECONDS)
        deleted = parent.ask("GET", "deleted")
        assert [each["label"] for each in deleted] == ["Snacks", "Visitor"]
        for each in deleted:
            parent.ask("POST", f"deleted/{each['id']}")
        visitor = parent.person("visitor")
        assert (visitor["face"], visitor["input"]) == ("frog", {"scan_seconds": 4.0})
        (snacks,) = parent.ask("GET", "wheel/Snacks.toml")["parts"]
        assert [sector["label"] for sector in snacks] == ["Apple", "Toast"]
        wheels = parent.ask("GET", "wheels")["own"]
    usable = sorted(wheel["name"] for wheel in wheels if not wheel.get("unusable"))
    assert usable == ["Actions", "Cards", "Class 2b", "Friends", "Helpers", "Snacks", "Tiere"]


def test_1_1_its_backup_is_restored_on_a_new_box_with_the_mapped_picnic_under_way(tmp_path):
    with Served(tmp_path) as box:
        restoring = box.client("parent").ask("POST", "backup", release_1_1.BACKUP.read_bytes())
        assert restoring == {"missing": 0}
        until(lambda: box.all("position", "position"))
    assert box.all("position", "position") == [RESUMED["lotti"]["shown"]["position"]]
    with zipfile.ZipFile(release_1_1.BACKUP) as archive:
        for name in set(archive.namelist()) - {"companion-backup", "journal.sqlite"}:
            assert (tmp_path / name).read_bytes() == archive.read(name)
    with Served(tmp_path, "--game", "picnic") as box:
        assert resumed(box) == RESUMED["mapped picnic"]
        check_the_people(box.client("parent"), release_1_1.BACKED_UP_RECORDING_SECONDS)
    ever = [json.loads(line) for line in printed("history.jsonl").splitlines()]
    free_picnic_begins = [event["event"] for event in ever].index("tally")
    *restored, answer = history(tmp_path)
    assert (restored, answer["event"]) == (ever[:free_picnic_begins], "checked")
