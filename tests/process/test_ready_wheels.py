"""Each ready wheel on the real process, with the plug pulled part of the way through."""

import pytest

from companion.games.plain_wheels import PLAIN_WHEELS
from tests.process.running import QUICK, Running, companion, history

SETTINGS = f'play = "turns"\nplayers = ["red", "blue"]\n{QUICK}'


def spin(box, count):
    for _ in range(count):
        box.play(box.press, until="spin")
    box.process.kill()
    return box.all("spin", "result")[:count]


@pytest.mark.parametrize("wheel", list(PLAIN_WHEELS)[5:])
def test_it_plays_and_its_last_spin_comes_back(tmp_path, wheel):
    with Running(tmp_path, "--game", wheel, settings=SETTINGS) as box:
        shown = spin(box, 4)
    with Running(tmp_path, "--game", wheel) as box:
        assert box.next("spin")["result"] == shown[-1]
    assert [event["result"] for event in history(tmp_path) if event["event"] == "spin"] == shown
    assert companion("audit", "--data", tmp_path).stdout.startswith(wheel)


def test_a_bag_of_balls_has_no_repeat_across_power_cuts_and_menus(tmp_path):
    with Running(tmp_path, "--game", "bingo", settings=SETTINGS) as box:
        for _ in range(40):
            box.play(box.press, until="spin")
        for player in ("red", "blue", "red"):
            box.next("turn")
            box.press("back")
            box.choose("whose-turn", player)
        box.next("turn")
    with Running(tmp_path, "--game", "bingo") as later:
        balls = box.all("spin", "result") + spin(later, 35)
    assert sorted(map(int, balls)) == list(range(1, 76))


def test_the_list_of_games_names_a_file_that_cannot_be_used(tmp_path):
    (tmp_path / "wheels").mkdir()
    (tmp_path / "wheels" / "Year 2.xlsx").write_bytes(b"PK\3\4")
    with Running(tmp_path, "--game", "die") as box:
        box.press("back")
        box.choose("game")
        labels = [item["label"] for item in box.next("choices")["items"]]
    assert "Year 2.xlsx The file is damaged." in labels
