"""A data folder as release 1.0 left it. Never change these files: add some for a new format."""

import wave

from companion.games.picnic.table import KINDS
from tests.process.running import Running, companion, history
from tests.storage.journal.journals import released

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
