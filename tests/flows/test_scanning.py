"""One switch: the scan modes, and each player's timings."""

from itertools import pairwise

import pytest

from companion.protocol.effects import Hush, Say
from companion.storage.journal.reading import STOPPED
from tests.flows.matches import rabbits, race
from tools.simulation.simulator import SECONDS_A_LETTER, Table


def in_a_list(**timings):
    """The list of games."""
    table = Table(language="en", input=timings)
    table.wait(0)
    return table


def spoken(table):
    return [(r["t"], r["text"]) for r in table.reports if r["event"] == "say"]


@pytest.mark.parametrize("step", [0.5, 2, 20])
def test_a_scan_step_is_counted_from_the_end_of_the_speech_and_the_first_is_longer(step):
    table = in_a_list(mode="auto-scan", scan_seconds=step)
    table.wait(200, lambda: len(table.events("focus")) == 3)
    items = spoken(table)[1:]
    silences = [b[0] - a[0] - SECONDS_A_LETTER * len(a[1]) for a, b in pairwise(items)]
    assert silences == pytest.approx([step + 0.7, step, step])
    assert Hush() not in table.effects


def test_a_press_chooses_what_was_heard():
    table = in_a_list(mode="auto-scan", scan_seconds=0.5)
    table.wait(60, lambda: "The picnic game." in table.events("say", "text"))
    table.wait(1.4)
    table.press()
    assert table.settings.game == "picnic"


def test_a_scan_shows_its_time_and_speaks_choices_more_softly():
    table = in_a_list(mode="auto-scan")
    table.heard()
    full = table.scene.timer
    table.wait(2)
    assert full == 1 > 0.4 > table.scene.timer > 0
    assert [effect.soft for effect in table.effects if isinstance(effect, Say)] == [False, True]


def test_the_scan_waits_for_an_announcement():
    table = race(red=(2, 7), input={"mode": "auto-scan", "scan_seconds": 0.5})
    table.spin("2")
    table.menu("more")
    table.browse_to("how-to-play")
    table.tap("knob")
    table.reports.clear()
    table.wait(20)
    assert table.events("focus") == []
    assert table.wait(60, lambda: table.events("focus"))


def test_after_three_loops_the_scan_rests_and_a_press_only_restarts_it():
    table = in_a_list(mode="auto-scan")
    table.wait(250)
    assert len(table.events("focus")) == 3 * len(table.offered)
    table.press()
    assert table.settings.game == ""
    table.press()
    assert table.settings.game == "lotti"


def test_an_endless_scan_never_rests():
    table = in_a_list(mode="auto-scan", loops="endless")
    table.wait(1000)
    assert len(table.events("focus")) > 20 * len(table.offered)


def test_in_a_step_scan_a_press_moves_and_waiting_chooses_but_never_by_itself():
    table = in_a_list(mode="step-scan")
    table.wait(100)
    assert table.settings.game == ""
    for _ in range(2):
        table.press()
    assert table.focused == "picnic"
    table.wait(4)
    assert table.settings.game == "picnic"


def test_with_two_switches_one_steps_and_the_other_chooses():
    table = in_a_list(mode="two-switch")
    table.wait(100)
    table.press("jack2")
    table.press("jack1")
    assert table.settings.game == "picnic"


@pytest.mark.parametrize("browse", [lambda t: t.turn(1), lambda t: t.tap("key:tab")])
def test_lists_scan_until_the_box_has_once_seen_a_way_to_browse(browse):
    table = Table(knob_seen=False)
    assert table.wait(10, lambda: table.events("focus"))
    browse(table)
    table.restart()
    table.reports.clear()
    assert not table.wait(100, lambda: table.events("focus"))


def test_a_press_has_to_be_held_and_chooses_what_had_the_focus_when_it_began():
    table = in_a_list(mode="auto-scan", scan_seconds=0.5, hold_seconds=3)
    table.tap(seconds=2.9)
    assert table.settings.game == ""
    table.wait(60, lambda: table.focused == "picnic")
    table.tap(seconds=3.1)
    assert table.settings.game == "picnic"


def test_a_player_can_act_on_release():
    table = Table(game="lotti", input={"act_on": "release"})
    table.edge("jack1", True)
    table.wait(10)
    assert table.events("spinning") == []
    table.edge("jack1", False)
    assert len(table.events("spinning")) == 1


def test_a_tremor_after_a_press_does_not_answer_the_next_question():
    table = Table(input={"ignore_seconds": 2})
    for _ in range(5):
        table.tap()
        table.wait(1)
    assert (table.settings.language, table.settings.game) == ("en", "")


def test_the_knob_works_for_a_helper_whatever_the_timings():
    table = in_a_list(mode="step-scan", hold_seconds=5)
    table.choose("wheels-and-cards", "colours")
    assert table.settings.game == "colours"


@pytest.mark.parametrize("mode", ["auto-scan", "step-scan"])
def test_a_scanning_player_is_offered_the_menu_now_and_then(mode):
    table = Table(game="lotti", input={"mode": mode})
    table.wait(200)
    assert table.heard().count("Menu.") == 3
    table.press()
    table.wait(60, lambda: "Menu." in table.events("say", "text"))
    table.press()
    assert "volume" in table.offered


def test_the_offer_of_the_menu_can_be_switched_off():
    table = Table(game="lotti", input={"mode": "auto-scan", "offer_menu": False})
    table.wait(200)
    assert "Menu." not in table.heard()


def test_a_child_who_scans_and_a_sibling_on_the_knob_share_a_game():
    table = race((2, 7), (3, 10), input={"red": {"mode": "auto-scan", "jack": 1}})
    table.spin("2")
    assert table.wait(20, lambda: table.events("focus"))
    table.press("jack1")
    table.tap("jack1")
    table.wait(1)
    assert len(table.events("spinning")) == 1  # Red's jack does nothing on Yellow's turn.
    table.spin("2")
    table.reports.clear()
    assert not table.wait(100, lambda: table.events("focus"))


def test_two_children_can_have_a_jack_each_with_their_own_timings_in_the_spinner():
    table = Table(game="die", input={"red": {"jack": 1, "hold_seconds": 1}, "blue": {"jack": 2}})
    table.press("jack1")
    assert table.events("spin") == []
    table.press("jack2")
    table.tap("jack1", 1.1)
    assert len(table.events("spinning")) == 2


def test_a_sibling_on_the_big_button_has_neither_the_hold_nor_the_menu_of_a_bound_jack():
    table = Table(game="die", input={"red": {"jack": 1, "hold_seconds": 1, "mode": "auto-scan"}})
    assert table.wait(60, lambda: "Menu." in table.events("say", "text"))
    table.press("button")
    assert len(table.events("spin")) == 1


def test_the_best_two_moves_come_first_and_more_has_the_rest():
    table = race(red=(2, 7), input={"moves": "best-two"})
    table.spin("plank")
    assert table.offered[2:] == ["more", "other"]
    table.choose("more")
    assert len(table.offered) == 5
    table.choose("your back rabbit")
    assert rabbits(table, "red") == [3, 7]


def test_timings_are_set_for_one_player_and_tried_on_the_practice_screen():
    table = Table(game="lotti")
    table.menu("settings", "switches", "timings", "yellow", "mode", "auto-scan", "practice")
    table.choose("choice", "3")
    wanted = table.scene.beside[0]
    assert table.settings.timings("yellow").mode == "auto-scan"
    assert table.settings.timings("red").mode == "direct"
    table.wait(60, lambda: table.focused == wanted)
    table.tap()
    assert table.scene.body.festive
    assert [record.kind for record in table.journal] == ["browsed"]


def test_press_your_switch_now_learns_an_unknown_one():
    table = Table(game="lotti")
    table.press("key:f5")
    assert table.events("spin") == []
    table.menu("settings", "switches")
    table.browse_to("learn")
    table.tap("knob")
    assert table.heard().endswith("Press your switch now.")
    table.tap("key:f5")
    table.choose("chooses", "back", "back", "back")
    table.press("key:f5")
    assert len(table.events("spin")) == 1


def test_a_jack_that_is_mashed_out_of_turn_holds_up_neither_the_lamp_nor_the_knob():
    table = Table(game="die", play="turns", players=["red", "blue"], input={"blue": {"jack": 1}})
    for _ in range(3):
        table.tap("jack1")
        assert table.lamp
        table.turn(1)
        table.wait(0.2)
    assert len(table.events("spinning")) == 1


def test_a_scan_of_the_moves_takes_no_press_until_the_result_has_been_told():
    table = race(red=(2, 7), input={"mode": "auto-scan"})
    table.spin("plank")
    assert table.events("say", "text")[-1] == table.labels[0]


@pytest.mark.parametrize(("mode", "presses"), [("step-scan", 4), ("auto-scan", 1)])
def test_a_rest_that_is_longer_than_a_scan_step_puts_no_choice_out_of_reach(mode, presses):
    table = Table(input={"mode": mode, "scan_seconds": 0.5, "ignore_seconds": 5})
    table.choose("en")
    for _ in range(presses):
        table.press()
    table.wait(10)
    if mode == "step-scan":
        assert "colours" in table.offered  # The fourth choice, a group of wheels, has opened.
    else:
        assert table.settings.game == "lotti"


def test_a_helpers_push_of_the_knob_leaves_the_childs_timings_in_force():
    table = Table(game="die", input={"red": {"mode": "auto-scan", "hold_seconds": 1}})
    table.press("knob")
    table.press("button")
    assert len(table.events("spin")) == 1


@pytest.mark.parametrize("play", ["turns", "referee"])
def test_the_jack_of_someone_who_is_not_playing_is_a_shared_switch(play):
    table = Table(game="lotti", play=play, players=["blue", "green"], input={"red": {"jack": 1}})
    while "turn" not in table.last:
        table.press()
    for _ in range(6):
        table.press("jack1")
    assert {"blue", "green"} == {r.fields["player"] for r in table.journal if r.kind == "spin"}


def test_the_menu_is_not_offered_while_a_press_is_being_held():
    table = Table(game="lotti", input={"mode": "auto-scan", "hold_seconds": 3})
    table.heard()
    table.wait(44)
    table.edge("button", True)
    table.wait(3.1)
    assert (len(table.events("spinning")), table.events("choices")) == (1, [])


@pytest.mark.parametrize(("late_by", "game"), [(0.1, "lotti"), (0.35, "lotti"), (0.6, "picnic")])
def test_a_press_just_after_the_step_means_the_item_that_was_heard(late_by, game):
    table = in_a_list(mode="auto-scan")
    table.wait(20, lambda: table.events("focus"))
    table.wait(late_by)
    table.tap()
    assert table.settings.game == game


def test_nine_seconds_of_moving_pieces_do_not_turn_the_next_spin_into_the_menu():
    for seconds in (8.5, 9, 10, 15):
        table = Table(game="lotti", input={"mode": "auto-scan", "menu_seconds": 5})
        table.press()
        table.heard()
        table.wait(seconds)
        table.press()
        assert (len(table.events("spin")), table.events("choices")) == (2, [])


def test_a_new_box_with_one_switch_offers_the_menu():
    table = Table(game="lotti", knob_seen=False)
    assert table.wait(50, lambda: table.events("choices"))
    table.wait(1)
    table.press()
    assert "settings" in table.offered


def test_a_space_and_enter_interface_is_set_up_in_one_step():
    table = Table(game="lotti")
    table.menu("settings", "switches", "space-and-enter")
    before = table.focused
    table.press("key:space")
    assert table.focused != before
    table.browse_to("timings")
    table.press("key:enter")
    assert table.focused == "everyone"


@pytest.mark.parametrize("knob_seen", [False, True])
def test_a_clean_stop_does_not_end_scanning_for_a_box_with_one_switch(knob_seen):
    table = Table(game="die", knob_seen=knob_seen, journal=[STOPPED])
    assert table.wait(60, lambda: table.last.get("choices")) != knob_seen
