"""Nothing on the page ends a refereed game unless the parent has been told so."""

import pytest

from companion.core.records import Record
from companion.games.picnic import documents
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from tests.page import boards
from tests.page.served import Served, until
from tests.process.running import QUICK, history
from tests.storage.journal.journals import write
from tools.simulation.tile_camera import free_spread

SETTINGS = f"""game = "lotti"
play = "referee"
players = ["green", "blue", "red"]
{QUICK}
[lotti]
layout = "mapped"
board = "ours.toml"
"""
MANY_HOLES = f"finish = 40\nholes = {list(range(5, 40, 3))}\nbridges = [[6, 12], [15, 21]]"
"""The second plank lies on a hole that the other boards here do not have."""
NO_ORDER = {"key": ["players"], "value": [], "was": ["green", "blue", "red"]}


@pytest.fixture
def playing(tmp_path):
    (tmp_path / "ours.toml").write_text(MANY_HOLES)
    with Served(tmp_path, settings=SETTINGS) as box:
        box.play(box.press, until="spin")
        yield box


def another_board(parent):
    photo = parent.ask("POST", "uploads/photo", boards.lotti_photo())
    return {"marks": boards.LOTTI, "height": 0.75, "photo": photo}


def test_each_change_that_would_end_the_game_is_refused_with_the_question(playing):
    parent, before = playing.client("parent"), playing.files()
    for request in (
        ("layouts/lotti", b"null"),
        ("layouts/lotti", another_board(parent)),
        ("settings", NO_ORDER),
    ):
        assert parent.refusal("POST", *request) == (409, "mid_game")
    assert playing.files() == before
    parent.ask("POST", "settings?when=next", NO_ORDER)
    assert playing.settings()["players"] == ["green", "blue", "red"]
    parent.ask("POST", "settings?when=now", NO_ORDER | {"was": ["red", "yellow"]})
    assert "players" not in playing.settings()


def test_a_game_that_waits_is_asked_about_only_by_what_would_take_it_up_again(playing):
    parent = playing.client("parent")
    parent.ask("POST", "wheel/die/play")
    assert parent.refusal("POST", "layouts/lotti", another_board(parent)) == (409, "mid_game")
    parent.ask("POST", "layouts/lotti", b"null")
    assert "board" not in playing.settings()["lotti"]


def test_a_board_that_the_game_fits_is_used_unasked(tmp_path):
    ours = "finish = 30\nholes = [9, 12, 16]\nbridges = [[6, 11], [15, 20]]"
    (tmp_path / "ours.toml").write_text(ours)
    with Served(tmp_path, settings=SETTINGS) as box:
        box.play(box.press, until="spin")
        box.client("parent").ask("POST", "layouts/lotti", b"null")
        box.next("reloaded")
        box.press()
        box.play(box.press, until="spin")
    assert [record["event"] for record in history(tmp_path)].count("match") == 1
    assert "New game." not in box.all("say", "text")


def test_the_parent_is_asked_before_the_boxs_own_board_ends_the_game(playing, phone):
    parent = phone(playing.links["url"])
    parent.tap("Settings", "link")
    parent.page.get_by_role("link", name="Our own board").first.tap()
    parent.tap("Use the box's own board")
    parent.sees("The referee would then set up a new game.")
    parent.tap("Cancel")
    assert "board" in playing.settings()["lotti"]
    parent.tap("Use the box's own board")
    parent.tap("End this game")
    until(lambda: "New game." in playing.all("say", "text"))
    assert "board" not in playing.settings()["lotti"]


@pytest.mark.parametrize("again", [[], ["red", "yellow"]])
def test_saving_the_next_games_order_again_leaves_it_for_the_next_game(playing, again):
    parent = playing.client("parent")
    parent.ask("POST", "settings?when=next", NO_ORDER)
    before = playing.settings()
    parent.ask("POST", "settings", NO_ORDER | {"value": again, "was": ["red", "yellow"]})
    assert playing.settings() == before


def test_clearing_the_order_now_drops_the_one_that_was_put_off(playing):
    parent = playing.client("parent")
    parent.ask("POST", "settings?when=next", NO_ORDER | {"value": ["pink", "blue"]})
    parent.ask("POST", "settings?when=now", NO_ORDER | {"was": ["pink", "blue"]})
    assert not {"players", "next_game"} & set(playing.settings())


def test_people_who_come_and_go_without_a_seat_leave_the_next_games_order_waiting(playing):
    parent = playing.client("parent")
    parent.ask("POST", "settings?when=next", NO_ORDER)
    who = parent.ask("POST", "people", {"name": "Hare"})
    parent.ask("POST", f"deleted/{parent.ask('DELETE', f'people/{who}')}")
    assert playing.settings()["players"] == NO_ORDER["was"]
    assert parent.ask("GET", "people")["seats"] == [["red", ""], ["yellow", ""]]


def test_another_spread_is_asked_about_in_a_game_on_seen_tiles(tmp_path):
    seen = documents.write(opening(("red", "blue"), 0, Rules(), free_spread(1)))
    write(tmp_path / "journal.sqlite", [Record("match", "picnic", "referee", seen)])
    with Served(tmp_path, settings='game = "picnic"\nplay = "referee"') as box:
        parent, other = box.client("parent"), {"marks": boards.PICNIC, "height": 0.75}
        assert parent.refusal("POST", "layouts/picnic", other) == (409, "mid_game")
        parent.ask("POST", "layouts/picnic?when=now", other)
        until(lambda: "New game." in box.all("say", "text"))
    assert [record["event"] for record in history(tmp_path)][:2] == ["match", "new-game"]
