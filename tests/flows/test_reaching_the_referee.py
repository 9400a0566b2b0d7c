"""Finding the referee, putting it right, and what the lock keeps from a child."""

import pytest

from tests.flows.matches import outing, rabbits, race
from tools.simulation.simulator import Table


def test_a_new_box_mentions_the_referee_which_is_then_two_presses_away():
    table = Table(game="lotti")
    for spin in range(3):
        table.press()
        assert ("follow your game" in table.heard()) == (spin == 2)
    table.press("back")
    table.press()
    assert table.settings.play == "referee"


def test_it_is_not_mentioned_again_nor_for_a_wheel_that_has_none():
    known, die = Table(game="lotti"), Table(game="die")
    known.press()
    known.restart(interrupted=False)
    for table in (known, die):
        for _ in range(4):
            table.press()
        assert "follow your game" not in table.heard()


def test_a_fix_offers_the_rabbit_that_moved_last_first():
    table = race(red=(0, 7))
    table.spin("3")
    table.choose("red-7-10")
    table.menu("fix", "something")
    table.press("knob")
    table.turn(1)
    table.press("knob")
    table.press("knob")
    assert (rabbits(table, "red"), table.last["turn"]["player"]) == ([0, 11], "yellow")
    table.press()
    assert len(table.events("spin")) == 2


@pytest.mark.parametrize("start", [race, outing])
def test_pressing_through_a_fix_changes_nothing(start):
    table = start()
    table.menu("fix")
    while table.scene.place:
        table.press()
    assert len(table.events("position")) == 1


@pytest.mark.parametrize("start", [race, outing])
def test_a_games_menu_has_ten_items_of_which_one_fixes_the_board(start):
    table = start()
    while len(table.events("position")) < 2:
        table.press()
    table.menu()
    assert (len(table.offered), table.offered.count("fix"), table.focused) == (10, 1, "back")
    table.choose("more", "back")
    assert table.focused == "more"


@pytest.mark.parametrize("play", ["spinner", "referee"])
@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_a_stand_in_wheel_is_owned_up_to_once_and_can_then_be_matched_first_thing(game, play):
    table, said = Table(game=game, play=play, players=["red", "blue"]), ""
    for spins in (12, 24):
        while len(table.events("spinning")) < spins:
            table.press()
            said += table.heard()
        table.restart(interrupted=False)
        table.menu()
        assert (said.count("My wheel is only a guess."), table.offered[0]) == (1, "match-wheel")
        table.choose("back")


def test_a_wheel_that_has_been_matched_gets_no_hint():
    table = Table(game="lotti", lotti={"wheel": {"mole": 2}})
    for _ in range(12):
        table.press()
    assert "guess" not in table.heard()


@pytest.mark.parametrize("after_undo", [False, True])
def test_with_no_knob_a_press_never_plays_a_move_that_was_not_offered(after_undo):
    table = race(red=(0, 7), knob_seen=False)
    table.rig("plank")
    table.tap()
    table.wait(10, lambda: table.events("spin"))
    if after_undo:
        table.restart()
    table.wait(2)
    table.tap()
    assert rabbits(table, "red") == [0, 7]
    table.wait(10, lambda: table.events("choices"))
    assert table.events("say", "text")[-1] == table.labels[0]
    table.press()
    assert table.journal[-1].kind == "move" or "hole" in table.offered[0]


def test_teaching_asks_for_the_number_that_the_box_says():
    table = Table(game="lotti", play="referee", players=["red", "blue"])
    table.choose("red", "title")
    assert "Then choose that number. Where is the first hole? 4." in table.heard()
    table.turn(1)
    assert (table.heard(), table.focused) == ("5.", "5")


@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_a_locked_set_up_offers_no_players_teaching_or_pace(game):
    table = Table(game=game, play="referee", lock=True)
    for again in ((), ("new-game", "change")):
        if again:
            table.menu(*again)
        table.reports.clear()
        while not table.events("turn"):
            assert not {"2", "title", "quick"} & set(table.offered)
            table.press()


def test_under_the_lock_nobody_can_take_the_turn_back_for_a_new_spin():
    refereed, turns = race(lock=True), Table(game="die", play="turns", lock=True)
    refereed.menu("fix")
    turns.menu()
    assert "whose-turn" not in refereed.offered + turns.offered


def test_who_starts_gives_the_turn_to_whoever_it_names():
    table = Table(game="who-starts", play="turns", players=["red", "yellow", "blue"])
    table.spin("red")
    assert table.heard().endswith("Red goes first! Red, it's your turn.")
    table.restart()
    assert table.last["turn"]["player"] == "red"
