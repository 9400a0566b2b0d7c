import pytest

from companion.core.maps import Disc, Lead, Map, Piece
from companion.games.lotti.documents import STAND_IN
from companion.protocol.aims import Drag
from companion.protocol.device_events import Pointed, Tick
from companion.protocol.dialogue import Report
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


def test_the_box_says_the_result_and_who_is_next_and_shows_the_moves_with_none_chosen():
    table = shown()
    assert table.heard() == "Three! Then Yellow."
    assert (table.offered, table.focused) == (["spin", "red-7-10", "red-0-3", "other"], "spin")
    rings = [shape for shape in table.scene.body.shapes if isinstance(shape, Disc)]
    assert len(rings) == 2 and all(ring.dashed for ring in rings)


def test_a_click_and_a_press_tell_the_move_and_spin_for_the_next_player():
    table = shown()
    table.browse_to("red-7-10")
    table.reports.clear()
    table.tap()
    table.wait(0.1)
    assert kinds(table, "position", "turn", "spinning") == ["position", "turn", "spinning"]
    assert (rabbits(table, "red"), table.last["turn"]["player"]) == ([0, 10], "yellow")
    assert table.last["position"]["source"] == "told"
    assert isinstance(table.scene.body, Map)
    table.wait(1)
    assert isinstance(table.scene.body, Dial)


def test_a_move_that_is_seen_is_taken_with_no_press():
    table = shown()
    waiting = table.box._runner.activity
    waiting.answer = Report((waiting.targets()[2].value,), pressed=False, source="seen")
    table.send(Tick())
    table.settle()
    assert (rabbits(table, "red"), table.last["position"]["source"]) == ([3, 7], "seen")
    assert (table.last["turn"]["player"], len(table.events("spin"))) == ("yellow", 1)


def test_the_only_legal_move_is_taken_at_the_next_press():
    table = shown(red=(0, 0))
    assert rabbits(table, "red") == [0, 0]
    table.press()
    assert (rabbits(table, "red"), table.last["position"]["source"]) == ([0, 3], "only")


def test_a_press_with_no_report_puts_the_map_away_says_so_once_and_goes_on():
    table = shown()
    table.heard()
    for spin in ("2", "mole", "3"):
        table.spin(spin)
    assert table.heard() == (
        "I'll put my map away. Two! Then Red. Mole! Then Yellow. Three! Then Red."
    )
    assert (len(table.events("position")), len(table.events("tally"))) == (1, 3)
    assert not isinstance(table.scene.body, Map)
    assert [standing.score for standing in table.box.offer().standings] == [None, None]


def test_a_press_does_nothing_until_the_next_player_has_been_named():
    table = race(red=(0, 7), **QUICK)
    table.rig("3")
    table.tap()
    table.wait(10, lambda: table.events("spin"))
    for browse in (0, 1):
        table.turn(browse)
        table.wait(0.7)
        table.tap()
    assert len(table.events("spinning")) == 1
    assert table.heard().endswith("Front rabbit. Then Yellow.")
    table.press()
    assert rabbits(table, "red") == [0, 10]


def test_single_clicks_only_browse_and_browsing_speaks():
    table = shown()
    table.heard()
    for _ in range(4):
        table.turn(1)
        table.wait(0.2)
    assert table.heard() == "Front rabbit. New rabbit. Something else. Spin."
    assert len(table.events("spinning")) == 1


def test_a_second_switch_browses_too():
    table = shown()
    table.press("jack2")
    table.press("jack1")
    assert rabbits(table, "red") == [0, 10]


def test_a_win_that_is_told_is_celebrated():
    table = shown("2", red=(0, 22), planks=(13, 22))
    table.choose("carrot")
    assert table.events("over", "winners") == [["red"]]


@pytest.mark.parametrize(("answer", "winners"), [("yes", [["red"]]), ("no", [])])
def test_it_asks_before_an_only_move_that_wins(answer, winners):
    table = shown("2", red=(21, 23), planks=(13, 22), yellow=(0, 1))
    table.press()
    assert ("Did it reach the carrot?" in table.heard(), table.focused) == (True, "no")
    table.choose(answer)
    assert table.events("over", "winners") == winners


@pytest.mark.parametrize("start", [race, outing])
@pytest.mark.parametrize("against", [{}, {"robot": {"colour": "yellow", "strength": "sharp"}}])
def test_pressing_alone_wins_nothing_and_finds_no_pineapple(start, against):
    table = start(people=against, **QUICK)
    for _ in range(150):
        table.press()
    said = table.heard()
    assert not table.events("over")
    assert not any(word in said for word in ("ineapple", "lead", "win"))


def test_a_fall_is_remarked_on_once_it_is_told():
    table = shown("2", red=(0, 7))
    table.choose("into the hole")
    assert (rabbits(table, "red"), len(table.events("spin"))) == ([0, 0], 2)
    assert "Oopsy daisy!" in table.heard()


@pytest.mark.parametrize("was_told", [True, False])
def test_the_last_move_is_asked_for_after_the_next_spin_which_is_kept(was_told):
    table = shown()
    if was_told:
        table.browse_to("front rabbit")
    table.spin("bridge")
    table.choose("other", "last-was-different")
    said = table.heard()
    assert ("Which did Red move?" in said, "back as it was" in said) == (True, False)
    table.choose("new rabbit")
    assert rabbits(table, "red") == [3, 7]
    assert table.last["spin"]["result"] == "bridge"
    assert [record.kind for record in table.journal].count("spin") == 2


def test_back_from_that_question_leaves_the_last_turn_open_and_loses_no_spin():
    table = shown()
    table.spin("bridge")
    table.choose("other", "last-was-different")
    table.press("back")
    assert table.offered == ["spin", "red-7-10", "red-0-3", "other"]
    table.choose("red-0-3")
    assert (rabbits(table, "red"), table.last["spin"]["result"]) == ([3, 7], "bridge")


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
    assert ("Which did Red move?" in table.heard(), len(table.events("spin"))) == (True, 1)
    assert "stop-following" in table.offered
    table.choose("red-7-10")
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
    table.send(Pointed(table.box.offer().question, Drag(Piece("yellow-rabbit", 0), 3)))
    assert table.offered[:3] == ["ask-again", "no-pineapple", "pineapple"]
    table.choose("pineapple")
    table.restart()
    assert [player["food"] for player in table.position["players"]] == [["unknown"], ["pineapple"]]


def test_the_advanced_game_has_to_be_told_whether_food_was_taken():
    table = outing(**QUICK)
    table.menu("settings", "house-rules", "advanced", "on", "back", "back", "back")
    table.spin("garden forest")
    assert {"rabbit-1/food", "rabbit-1/nothing"} < set(table.offered)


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
