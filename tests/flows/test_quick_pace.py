import pytest

from companion.core.maps import Disc, Lead, Map
from companion.games.lotti.documents import STAND_IN
from companion.protocol.scene import Dial
from tests.flows.matches import outing, play_to_the_end, rabbits, race
from tools.simulation.simulator import Table

QUICK = {"referee": {"pace": "quick"}}


def kinds(table, *names):
    return [report["event"] for report in table.reports if report["event"] in names]


def shown(spin="3", red=(0, 7), **more):
    table = race(red=red, **QUICK, **more)
    table.heard()
    table.spin(spin)
    return table


def test_the_box_says_the_result_the_move_and_who_is_next():
    table = shown()
    assert table.heard() == "Three! Front rabbit. Then Yellow."
    assert rabbits(table, "red") == [0, 7]
    assert any(isinstance(shape, Disc) and shape.dashed for shape in table.scene.body.shapes)


def test_one_press_takes_the_move_and_spins_for_the_next_player():
    table = shown()
    table.reports.clear()
    table.tap()
    table.wait(0.1)
    assert kinds(table, "position", "turn", "spinning") == ["position", "turn", "spinning"]
    assert (rabbits(table, "red"), table.last["turn"]["player"]) == ([0, 10], "yellow")
    assert isinstance(table.scene.body, Map)
    table.wait(1)
    assert isinstance(table.scene.body, Dial)


def test_a_press_does_nothing_until_the_next_player_has_been_named():
    table = race(red=(0, 7), **QUICK)
    table.rig("3")
    table.tap()
    table.wait(10, lambda: table.events("spin"))
    for browse in (0, 1):
        table.wait(0.7)
        table.turn(browse)
        table.tap()
    assert len(table.events("spinning")) == 1
    assert table.heard().endswith("New rabbit. Then Yellow.")
    table.press()
    assert rabbits(table, "red") == [3, 7]


def test_the_knob_only_browses_and_browsing_speaks():
    table = shown()
    table.heard()
    for _ in range(4):
        table.turn(1)
    assert table.heard() == "New rabbit. Something else. Front rabbit. New rabbit."
    assert len(table.events("spinning")) == 1


def test_a_second_switch_browses_too():
    table = shown()
    table.press("jack2")
    table.press("jack1")
    assert rabbits(table, "red") == [3, 7]


def test_it_asks_before_it_declares_a_winner():
    table = shown("2", red=(0, 22), planks=(13, 22))
    table.press()
    assert (table.offered[:2], table.events("over")) == (["yes", "no"], [])
    table.press()
    assert table.events("over", "winners") == [["red"]]


def test_a_no_leads_straight_to_fixing_and_the_spin_is_used_up():
    table = shown("2", red=(0, 22), planks=(13, 22))
    table.press()
    table.choose("no", "red-22", "23", "done")
    assert (rabbits(table, "red"), table.last["turn"]["player"]) == ([0, 23], "yellow")
    assert (table.events("over"), len(table.events("spin"))) == ([], 1)


def test_it_asks_about_a_fall_only_if_that_could_have_been_avoided():
    table = shown("2", red=(0, 7))
    table.choose("into the hole")
    assert "Did it fall in?" in table.heard()
    table.press()
    assert (rabbits(table, "red"), len(table.events("spin"))) == ([0, 0], 2)
    assert "Oopsy daisy!" in table.heard()
    forced = shown("2", red=(7, 16))
    forced.press()
    assert (0 in rabbits(forced, "red"), len(forced.events("spin"))) == (True, 2)


def test_the_last_move_is_corrected_after_the_next_spin_which_is_kept():
    table = shown()
    table.spin("bridge")
    table.choose("other", "last-was-different", "new rabbit")
    assert rabbits(table, "red") == [3, 7]
    assert table.events("spin", "result") == ["3", "bridge", "3", "bridge"]
    assert [record.kind for record in table.journal].count("spin") == 2


def test_the_plug_brings_back_the_spin_with_its_move_still_open():
    table = shown()
    offered = table.offered
    table.restart()
    table.settle()
    assert (table.last["spin"]["result"], table.offered) == ("3", offered)


def test_the_ruling_is_given_only_when_asked_for():
    table = shown("plank")
    assert "hop one space" not in table.heard()
    table.choose("other", "ruling")
    assert "Move a plank, or hop one space." in table.heard()
    assert len(table.events("spin")) == 1


@pytest.mark.parametrize("own", [{"jack": 1}, {"mode": "auto-scan"}])
def test_both_paces_share_a_table(own):
    table = shown(yellow=(0, 2), input={"yellow": own})
    switch = "jack1" if "jack" in own else "button"
    table.rig("3")
    table.press(switch)
    assert rabbits(table, "red") == [0, 10]
    assert "Hop three spaces" in table.heard()
    table.press(switch)
    assert rabbits(table, "yellow") != [0, 2]
    assert (len(table.events("spinning")), table.last["turn"]["player"]) == (2, "red")


def test_a_player_who_scans_is_still_offered_the_menu():
    table = shown(input={"yellow": {"mode": "auto-scan"}})
    table.wait(60, lambda: table.offered == ["spin", "menu"])
    table.press()
    assert "fix" in table.offered


def test_picnic_does_not_ask_which_food_but_does_when_a_tile_is_turned():
    table = outing(counters={3: []}, **QUICK)
    table.spin("garden forest")
    table.rig("forest forest")
    table.choose("rabbit-1")
    assert table.position["players"][0]["food"] == ["unknown"]
    table.choose("rabbit-3")
    assert table.offered == ["no-pineapple", "pineapple", "no"]
    table.choose("pineapple")
    table.restart()
    assert [player["food"] for player in table.position["players"]] == [["unknown"], ["pineapple"]]
    assert [record.kind for record in table.journal].count("spin") == 3


def test_the_advanced_game_still_asks_which_food():
    table = outing(**QUICK)
    table.menu("settings", "house-rules", "advanced", "on", "back", "back", "back")
    table.spin("garden forest")
    table.choose("rabbit-1")
    assert table.offered == ["apple", "carrot", "nothing", "no"]


def new_game(**settings):
    return Table(
        game="lotti",
        play="referee",
        players=["red", "blue"],
        layouts={"lotti": STAND_IN},
        **settings,
    )


def test_set_up_asks_for_the_pace_once():
    table = new_game()
    table.choose("red", "hole-4", "hole-9", "site-0", "quick")
    assert "The next player just presses" in table.heard()
    table.menu("new-game", "change", "2", "red", "blue", "red", "hole-4", "hole-9", "site-0")
    assert (table.settings.referee.pace, len(table.events("position"))) == ("quick", 2)


def test_a_box_that_has_seen_no_way_to_browse_stays_guided():
    table = new_game(knob_seen=False)
    play_to_the_end(table)
    table.settle()
    offered = {item["id"] for items in table.events("choices", "items") for item in items}
    assert not {"quick", "quicker"} & offered


def test_a_finished_game_is_looked_back_on_and_the_quick_pace_suggested():
    table = race(red=(5, 22), planks=(13, 22))
    for spin, move in (("2", "over the bridge"), ("3", None), ("2", "carrot")):
        table.spin(spin)
        if move:
            table.choose(move)
    assert "Red made the longest hop. Shall we play a new game? I can be quicker" in table.heard()
    assert table.focused == "same-again"
    table.choose("quicker")
    assert table.settings.referee.pace == "quick"


def test_the_screen_shows_who_leads_and_by_how_much():
    assert race(red=(0, 7), yellow=(3, 10)).scene.body.lead == Lead("yellow", 3)
    assert race().scene.body.lead is None
    assert outing(food=["apple", "carrot"]).scene.body.lead == Lead("red", 2)


def test_the_box_remarks_on_a_new_leader_and_on_a_rabbit_that_can_win():
    table, said = race(red=(0, 1), yellow=(0, 7)), []
    for spin, move in (
        ("2", "red-1-3"), ("2", "yellow-0-2"), ("2", "red-3-5"), ("bridge", "yellow-2-3"),
        ("2", "red-5-11"), ("3", "yellow-7-10"), ("3", "red-11-14"),
    ):  # fmt: skip
        table.spin(spin)
        table.choose(move)
        said.append(table.heard())
    assert ["lead" in each or "in front" in each for each in said] == [0, 0, 0, 0, 1, 0, 0]
    table = race(red=(0, 19))
    table.spin("2")
    table.choose("red-19-21")
    assert "Red could win next turn!" in table.heard()
