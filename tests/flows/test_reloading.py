import pytest
from msgspec.structs import replace

from companion.games.lotti.documents import STAND_IN
from companion.protocol.device_events import ReloadAsked, Reloaded
from companion.protocol.effects import Reload
from tests.flows.matches import outing, race
from tools.screens.moments import with_a_mistake
from tools.screens.small import own_wheel
from tools.simulation.simulator import Table


def edit(table, *key, to):
    table.reload(table.snapshot.changed(key, to))


def test_another_game_is_played_at_once():
    table = Table(game="lotti")
    edit(table, "game", to="die")
    table.press()
    assert (len(table.events("reloaded")), table.events("spin", "game")) == (1, ["die"])


def test_a_spin_ends_on_the_wheel_that_it_began_on():
    table = Table(game="Pets.txt", wheels=[own_wheel("Pets", ["Cat", "Dog", "Fish"])])
    table.rig("Fish")
    table.tap()
    table.reload(replace(table.snapshot, wheels={"Pets.txt": own_wheel("Pets", ["Ant", "Bee"])}))
    assert not table.events("reloaded")
    table.press()
    assert table.events("spin", "result")[0] == "Fish"
    assert table.events("spin", "result")[1] in ("Ant", "Bee")


def test_a_match_goes_on_with_its_own_board_rules_players_and_spin():
    table = race(red=(2, 7))
    table.spin("3")
    records = len(table.journal)
    edited = table.snapshot.changed(("lotti", "exact_finish"), False)
    edited = edited.changed(("players",), ("pink", "blue"))
    table.reload(replace(edited, layouts={"lotti": {**STAND_IN, "finish": 40}}))
    table.choose("red-2-5")
    assert table.events("reloaded")
    assert table.last["position"]["board"] == STAND_IN
    assert [player["rabbits"] for player in table.position["players"]] == [[5, 7], [0, 0]]
    assert [record.kind for record in table.journal[records:]] == ["move"]


def test_a_change_that_leaves_the_game_alone_leaves_the_menu_open():
    table = Table(game="lotti")
    table.menu("settings", "match-wheel", "3")
    asked = len(table.events("choices"))
    edit(table, "sound", "speech_volume", to=2)
    assert (table.settings.sound.speech_volume, len(table.events("choices"))) == (2, asked)


def test_a_new_scan_mode_starts_in_the_list_that_is_open():
    table = Table(game="lotti")
    table.menu()
    edit(table, "input", "mode", to="auto-scan")
    assert table.wait(20, lambda: table.events("focus"))


def test_a_lock_closes_the_settings():
    table = Table(game="lotti")
    table.menu("settings")
    edit(table, "lock", to=True)
    table.press()
    assert table.events("spin")


def test_a_wheel_that_goes_while_the_list_is_open_cannot_be_played():
    table = Table(game="lotti", wheels=[own_wheel("Pets", ["Cat", "Dog"])])
    table.menu("game")
    table.reload(replace(table.snapshot, wheels={}))
    table.choose("Pets.txt")
    table.press()
    assert table.events("spin", "game") == ["lotti"]


def test_files_that_were_read_before_a_change_from_the_menu_are_read_again():
    table = Table(game="lotti")
    (request,) = [e for e in table.box.handle(ReloadAsked(), table.now) if isinstance(e, Reload)]
    table.menu("game", "all-dice", "die")
    table.send(Reloaded(request, request.last_good))
    table.wait(1)
    assert (table.settings.game, len(table.events("reloaded"))) == ("die", 1)


def test_the_warning_comes_with_a_mistake_and_goes_once_it_is_mended():
    table = Table(game="lotti")
    good = table.snapshot
    table.reload(with_a_mistake(table))
    assert "mistake" in table.heard()
    assert table.scene.badges == ("warning",)
    table.reload(good)
    assert table.scene.badges == ()


def test_another_game_does_not_come_up_with_the_words_of_the_last():
    table = outing()
    table.spin("garden forest")
    table.turn(1)
    table.reports.clear()
    table.reload(table.snapshot.changed(("game",), "die").changed(("play",), "spinner"))
    assert [clause.key for clause in table.scene.caption] == ["spin.press"]
    assert table.heard() == "Press to spin!"


def with_other_players(table):
    table.reload(table.snapshot.changed(("players",), ("pink", "blue")), frozenset({("players",)}))


def on_too_short_a_board(table):
    short = {"finish": 12, "holes": [3, 5, 8, 10], "bridges": [[2, 6], [7, 11]]}
    table.reload(replace(table.snapshot, layouts={"lotti": short}), frozenset({("lotti", "board")}))


@pytest.mark.parametrize("end_it", [with_other_players, on_too_short_a_board])
def test_a_match_that_the_page_has_ended_stays_ended(end_it):
    table = race(red=(2, 20), players=["red", "yellow"])
    table.heard()
    end_it(table)
    assert table.heard().startswith("New game. Who starts?")
    table.restart()
    assert table.heard().startswith("Who starts?")


def test_backing_out_of_the_set_up_does_not_bring_back_a_match_that_the_page_has_ended():
    table = race(red=(2, 20), players=["red", "yellow"])
    with_other_players(table)
    table.heard()
    table.menu("back")
    assert table.heard().endswith("Who starts? Pink.")


def test_a_new_game_from_the_menu_keeps_the_match_until_it_is_set_up():
    table = race(red=(2, 20), players=["red", "yellow"])
    table.menu("new-game")
    table.heard()
    table.restart()
    assert "carry on" in table.heard()
