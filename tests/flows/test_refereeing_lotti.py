import pytest
from msgspec.structs import replace

from companion.games.lotti.documents import STAND_IN
from companion.protocol.effects import Hush, PlayTune, SaveLayout
from tests.flows.matches import play_to_the_end, rabbits, race
from tools.simulation.simulator import Table


def test_a_rabbit_that_ends_on_an_open_hole_goes_back_to_the_start():
    table = race(red=(6, 0))
    table.spin("3")
    table.choose("front rabbit. into the second hole")
    assert rabbits(table, "red") == [0, 0]
    assert "back to the start" in table.heard()
    assert PlayTune("fall") in table.effects


def test_a_move_is_counted_out_hop_by_hop_skipping_occupied_spaces():
    table = race(red=(0, 1), yellow=(0, 3))
    table.spin("3")
    table.browse_to("front rabbit")
    table.heard()
    table.press()
    assert table.heard() == "1. Jump over the rabbit. 2. 3. Yellow!"
    assert rabbits(table, "red") == [0, 5]
    table.wait(200)
    numbers = [s.picture for s in table.scene.body.shapes if hasattr(s, "picture")]
    assert numbers == ["number:1", "number:2", "number:3"]  # It stays until the next spin.


def test_a_forced_move_is_applied_but_asked_about_after_an_undo():
    table = race()
    table.spin("2")
    assert (rabbits(table, "red"), table.events("choices")) == ([0, 2], [])
    table.menu("undo")
    assert rabbits(table, "red") == [0, 0]
    assert table.offered == ["red-0-2", "other"]
    assert table.events("spin", "result") == ["2", "2"]


def test_long_lists_are_grouped_and_back_returns_to_the_group():
    table = race()
    table.spin("plank")
    assert sorted(table.offered) == ["other", "plank-13", "plank-4", "red-0-1"]
    table.choose("plank-4", "back", "plank-13")
    assert set(table.offered[:3]) == {"hole-9", "hole-18", "hole-22"}
    assert table.offered[3:] == ["back", "other"]
    table.choose("hole-22")
    assert table.position["planks"] == [4, 22]


@pytest.mark.parametrize(
    ("spin", "shown", "rule", "kept"),
    [
        ("2", ("red-14", "15"), "Wrong count", {"red": [4, 15]}),
        ("2", ("red-4", "6"), "occupied space", {"red": [6, 14]}),
        ("2", ("yellow-5", "7"), "not your rabbit", {"yellow": [7, 21]}),
        ("plank", ("plank-4", "hole-9"), "plank is in use", {"red": [0, 14]}),
        ("mole", ("red-14", "12"), "not yours", {"red": [4, 12]}),
    ],
)
def test_something_else_names_the_broken_rule_and_the_table_may_overrule_it(
    spin, shown, rule, kept
):
    table = race(red=(4, 14), yellow=(5, 21))
    before = table.position
    table.spin(spin)
    table.choose("other", "show", *shown)
    assert rule in table.heard()
    table.choose("take-back")
    assert table.position == before
    table.choose("other", "show", *shown, "keep")
    assert {colour: rabbits(table, colour) for colour in kept} == kept
    assert table.last["turn"]["player"] == "yellow"


def test_the_table_may_let_a_rabbit_overshoot_and_win():
    table = race(red=(6, 23))
    table.spin("3")
    table.choose("other", "show", "red-23", "carrot")
    assert "past the finish" in table.heard()
    table.choose("keep")
    assert table.events("over", "winners") == [["red"]]


def test_the_table_may_not_put_two_rabbits_on_one_space():
    table = race(red=(1, 14), yellow=(0, 3))
    table.spin("2")
    table.choose("other", "show", "red-1", "3")
    assert table.offered == ["take-back", "stop-following", "back"]


def test_a_legal_move_that_is_shown_by_hand_is_simply_played():
    table = race(red=(1, 14))
    table.spin("2")
    table.choose("other", "show", "red-1", "3")
    assert rabbits(table, "red") == [3, 14]


def test_something_else_leads_to_the_menu_and_the_spin_waits():
    table = race(red=(1, 14))
    table.spin("2")
    offered = table.offered
    table.choose("other", "menu", "back")
    assert table.offered == offered
    assert len(table.events("spin")) == 1


@pytest.mark.parametrize("pull_the_plug", [False, True])
def test_undo_goes_to_any_depth_and_never_buys_a_new_spin(pull_the_plug):
    table = race()
    opening = table.position
    while len(table.events("position")) < 13:
        table.press()
    end, drawn = table.position, [r.fields["result"] for r in table.journal if r.odds]
    for _ in table.events("position")[1:]:
        table.menu("undo")
        if pull_the_plug:
            table.restart()
    assert table.position == opening
    table.reports.clear()
    while table.position != end:
        table.press()
    assert table.events("spin", "result")[: len(drawn) - 1] == drawn[1:]
    assert [r.fields["result"] for r in table.journal if r.odds] == drawn


def test_undo_stops_the_telling_and_the_same_move_is_told_afresh():
    table = race(red=(0, 14))
    table.spin("3")
    table.browse_to("front rabbit")
    table.tap()
    table.wait(0.05)
    table.effects.clear()
    table.tap("back")
    assert Hush() in table.effects
    table.choose("undo")
    assert "1. 2." not in table.heard()
    table.choose("front rabbit")
    assert "1. 2. 3." in table.heard()


def test_the_box_does_not_outrun_the_table():
    table = race(red=(0, 14))
    table.spin("3")
    table.tap()
    table.wait(1.5)
    table.tap()
    assert len(table.events("spinning")) == 1


def test_the_plug_brings_back_the_same_turn_and_spin_whatever_the_settings_now_say():
    table = race(red=(2, 7))
    table.spin("plank")
    before = table.position, table.offered, table.last["position"]["board"]
    edited = table.snapshot.changed(("lotti", "may_pass"), True)
    table.restart(files=replace(edited, layouts={"lotti": {**STAND_IN, "finish": 40}}))
    table.settle()
    assert table.last["spin"]["result"] == "plank"
    assert (table.position, table.offered, table.last["position"]["board"]) == before


def test_the_board_can_be_fixed_and_the_fix_undone():
    table = race(red=(2, 7), yellow=(0, 3))
    table.menu("fix")
    table.choose("something", "red-7", "20", "something", "bridge", "whose-turn", "yellow", "done")
    assert (rabbits(table, "red"), table.position["bridge"]) == ([2, 20], 1)
    assert table.last["turn"]["player"] == "yellow"
    table.menu("undo")
    assert table.last["turn"]["player"] == "red"


def test_a_house_rule_from_the_menu_holds_at_once():
    table = race(red=(1, 23))
    table.menu("settings", "house-rules", "exact-finish", "off", "back", "back", "back")
    table.spin("3")
    table.choose("carrot")
    assert table.events("over", "winners") == [["red"]]


def test_where_is_everyone_tells_the_position_by_landmarks():
    table = race(red=(4, 7))
    table.menu("where")
    told = table.heard()
    assert "The front red rabbit. Before the second hole. It is 2 spaces ahead." in told
    assert "Both yellow rabbits are at the start." in told


def test_just_spin_leaves_the_match_where_it_can_be_taken_up_again():
    table = race(red=(2, 7))
    table.menu("just-spin")
    table.spin("3")
    assert len(table.events("position")) == 1
    table.menu("play", "referee")
    assert table.events("position", "position") == [table.position] * 2


def test_a_win_can_be_undone_and_same_again_is_one_press():
    table = race(red=(0, 22), planks=(13, 22))
    table.spin("2")
    table.press()
    table.menu("undo")
    assert rabbits(table, "red") == [0, 22]
    table.press()
    table.reports.clear()
    table.press()
    assert table.events("turn", "player") == ["red"]


def test_set_up_asks_for_players_who_starts_planks_and_bridge():
    table = Table(game="lotti", play="referee", layouts={"lotti": STAND_IN})
    table.choose("3", "pink", "blue", "white", "blue", "hole-22", "hole-9", "site-1", "guided")
    assert [player["colour"] for player in table.position["players"]] == ["pink", "blue", "white"]
    assert [table.position[key] for key in ("turn", "planks", "bridge")] == [1, [9, 22], 1]


def taught(table):
    return [effect.layout for effect in table.effects if isinstance(effect, SaveLayout)]


def first_game():
    table = Table(game="lotti", play="referee", players=["red", "blue"])
    table.choose("red", "title")
    return table


def test_each_teaching_question_starts_at_the_present_boards_answer():
    table = first_game()
    play_to_the_end(table)
    assert taught(table) == [STAND_IN]
    assert table.settings.of_game("lotti").layout_file == "our-board.toml"


def test_a_board_is_taught_read_back_and_corrected():
    table = first_game()
    table.choose("3", "8", "back", "7", "12", "no-more-holes", "31", "2", "9", "14", "28")
    assert "3. 7. 12." in table.heard()
    table.choose("change")
    for _ in range(4):
        table.press()
    table.choose("30")
    for _ in range(9):
        table.press()
    board = {"finish": 30, "holes": [3, 7, 12], "bridges": [[2, 9], [14, 28]]}
    assert taught(table) == [board] == table.events("position", "board")


def test_teaching_a_board_takes_under_two_minutes_at_a_hop_and_a_half_a_second():
    table = first_game()
    began, rabbit = table.now, 0
    for space in (5, 10, 16, 21, 27, "no-more-holes", 30, 7, 13, 18, 24):
        hops = 1 if isinstance(space, str) else space - rabbit if space > rabbit else space
        rabbit = rabbit if isinstance(space, str) else space
        table.heard()
        table.wait(hops / 1.5)
        table.choose(str(space))
    table.heard()
    assert table.focused == "right"
    assert table.now - began < 120


def test_a_taught_board_is_saved_before_the_planks_are_laid_and_back_still_works():
    table = first_game()
    while table.focused != "right":
        table.press()
    table.press()
    assert taught(table) == [STAND_IN]
    table.press()
    table.press("back")
    assert table.offered[0] == "hole-4"
    table.press("back")
    assert table.focused == "right"


def test_a_house_rule_changes_that_rule_alone_and_not_the_board():
    table = race(layouts={"lotti": {**STAND_IN, "finish": 40}}, lotti={"may_pass": True})
    table.menu("settings", "house-rules", "exact-finish", "off")
    assert table.last["position"]["board"] == STAND_IN
    assert table.journal[-1].fields["rules"] == {
        "exact_finish": False,
        "mole_into_hole": True,
        "may_pass": False,
    }


def test_same_again_keeps_the_familys_board_even_if_its_file_has_gone():
    board = {**STAND_IN, "finish": 30}
    table = Table(game="lotti", play="referee", players=["red", "blue"], layouts={"lotti": board})
    table.choose("red", "hole-4", "hole-9", "site-0", "guided")
    table.reload(replace(table.snapshot, layouts={}))
    table.menu("new-game", "same-again")
    assert table.events("position", "board") == [board, board]


def test_choosing_the_same_players_again_does_not_end_the_match():
    table = race(red=(2, 7))
    table.menu("players", "2", "red", "yellow")
    table.spin("2")
    assert table.offered[-1] == "other"
    table.menu("players", "2", "red", "blue")
    assert "New game. Who starts?" in table.heard()
    table.choose("back", "back")
    assert table.offered[-1] == "other"


def test_the_tail_of_a_flick_does_not_scroll_the_moves():
    table = race(red=(2, 7), spin={"seconds": 0})
    table.rig("2")
    for _ in range(8):
        table.turn(1)
        table.wait(0.02)
    assert table.events("focus") == []
    table.wait(0.2)
    table.turn(1)
    assert table.events("focus", "index") == [1]


@pytest.mark.parametrize("pull_the_plug", [False, True])
def test_undo_after_a_change_of_house_rule_takes_back_the_move_and_keeps_the_rule(pull_the_plug):
    table = race(red=(1, 23))
    table.spin("2")
    table.menu("settings", "house-rules", "exact-finish", "off", "back", "back", "back")
    if pull_the_plug:
        table.restart()
    table.menu("undo")
    assert rabbits(table, "red") == [1, 23]
    assert "red-23-24" in table.offered


def test_teach_then_go_back_and_say_not_now_still_plays_on_the_board_that_was_saved():
    table = first_game()
    table.choose("3", "7", "no-more-holes", "31", "2", "9", "14", "28", "right")
    while "later" not in table.offered:
        table.press("back")
    table.choose("later")
    while "position" not in table.last:
        table.press()
    assert [table.last["position"]["board"]] == taught(table) != [STAND_IN]


def test_a_winning_move_is_suggested_before_one_that_gains_more_ground():
    table = race(red=(6, 22), planks=(13, 22))
    table.spin("2")
    assert table.offered[:2] == ["red-22-24", "red-6-12"]
