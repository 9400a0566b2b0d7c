"""A match goes from a map to none and back, and a map is mended."""

import pytest

from companion.core.maps import Map, Piece
from companion.core.records import Record
from companion.games.lotti.documents import STAND_IN
from companion.protocol.aims import Drag
from companion.protocol.device_events import Pointed
from companion.protocol.effects import SaveSettings
from tests.flows.matches import outing, rabbits, race
from tools.simulation.simulator import Table

QUICK = {"referee": {"pace": "quick"}}
THREE = ["red", "yellow", "blue"]


def with_no_map(game="lotti", pace="quick", **own):
    settings = {game: {"layout": "free", **own}, "referee": {"pace": pace}}
    table = Table(game=game, play="referee", players=THREE, **settings)
    table.choose("red")
    return table


def drag(table, thing, origin, to):
    table.settle()
    table.send(Pointed(table.box.offer().question, Drag(Piece(thing, origin), to)))
    table.settle()


def test_a_family_that_wants_no_map_says_so_once_and_is_asked_nothing_about_the_board():
    table = Table(game="lotti", play="referee", players=THREE)
    table.choose("red", "stop-following", "quick")
    assert SaveSettings({("lotti", "layout"): "free"}) in table.effects
    table.heard()
    table.menu("new-game", "change", "2", "red", "blue")
    said = table.heard()
    assert said.endswith("Red, it's your turn.")
    assert not any(word in said for word in ("plank", "bridge", "guess"))


@pytest.mark.parametrize("pace", ["quick", "guided"])
def test_with_no_map_the_winner_is_one_click_away_and_can_be_taken_back(pace):
    table = with_no_map(pace=pace)
    table.spin("2")
    table.turn(1)
    table.press()
    assert table.focused == "nobody-yet"
    table.press()
    assert (table.focused, len(table.events("spin"))) == ("spin", 1)
    table.choose("someone-won", "blue")
    assert table.events("over", "winners") == [["blue"]]
    assert "longest" not in table.heard()
    table.menu("undo")
    table.restart()
    table.press()
    assert (table.last["turn"]["player"], len(table.events("over"))) == ("yellow", 1)


def test_with_no_map_a_house_rule_is_a_reminder_and_the_ruling_can_be_asked_for():
    table = with_no_map(mole_into_hole=False)
    reminded = []
    for _ in range(3):
        table.spin("mole")
        reminded.append("may not push into a hole" in table.heard())
    assert reminded == [True, True, False]
    table.choose("other", "ruling")
    assert "back one space. In this house, the mole may not" in table.heard()


@pytest.mark.parametrize("start", [race, outing])
@pytest.mark.parametrize("pace", ["quick", "guided"])
def test_any_match_stops_following_survives_the_plug_and_gets_its_map_back(start, pace):
    table = start(referee={"pace": pace})
    opening = table.position
    table.menu("stop-following")
    table.restart()
    assert ("position" in table.last, table.last["tally"]["tally"]["turn"]) == (False, 0)
    table.menu("fix", "afresh")
    while table.focused != "no":
        table.press()
    while table.scene.place:
        table.choose("yes")
    table.restart()
    assert (table.position, "tally" in table.last) == (opening, False)


def test_undo_brings_back_a_map_that_a_press_put_away():
    table = race(red=(0, 7), **QUICK)
    table.spin("3")
    table.spin("2")
    table.menu("undo")
    table.choose("red-0-3")
    assert (rabbits(table, "red"), table.last["spin"]["result"]) == ([3, 7], "2")


def test_an_old_map_does_not_come_back_until_the_table_has_said_that_it_is_right():
    table = race(red=(0, 7), **QUICK)
    table.spin("3")
    table.spin("2")
    table.menu("fix")
    drag(table, "red", 7, 10)
    assert table.scene.body.lead is None
    table.press("back")
    assert len(table.events("position")) == 1


def test_a_whole_board_for_three_is_entered_with_the_knob_in_twelve_presses():
    table = with_no_map()
    table.spin("2")
    answers = "fix", "afresh", "hole-9", "hole-22", "site-1", "9", "3", "20", "start", "5", "1"
    table.menu(*answers)
    assert 1 + len(answers) == 12
    assert [rabbits(table, colour) for colour in THREE] == [[3, 9], [0, 20], [1, 5]]
    assert [table.position[key] for key in ("planks", "bridge", "turn")] == [[9, 22], 1, 0]
    table.choose("on-the-map")
    assert (rabbits(table, "red"), table.last["turn"]["player"]) == ([3, 9], "yellow")


def test_a_whole_board_is_entered_by_dragging():
    table = with_no_map()
    table.menu("fix")
    for moved in (("plank", 4, 9), ("bridge", 6, 15), ("red", 0, 9), ("blue", 0, 2), ("red", 0, 1)):
        drag(table, *moved)
    table.choose("done")
    assert [rabbits(table, colour) for colour in THREE] == [[1, 9], [0, 0], [0, 2]]
    assert (table.position["planks"], table.position["bridge"]) == ([9, 13], 1)


def test_a_picnic_that_began_with_no_map_gets_one_and_keeps_its_pineapples():
    table = with_no_map("picnic")
    table.spin("garden forest")
    table.choose("pineapple")
    table.menu("fix", "afresh", "enter")
    while table.focused != "no":
        table.press()
    table.choose("yes")
    assert "There are more pineapples than turned tiles." in table.heard()
    table.choose("yes")
    assert [player["food"] for player in table.position["players"]] == [["pineapple"], [], []]


def test_a_rabbit_that_is_fixed_onto_another_changes_places_with_it():
    table = race(red=(0, 3), yellow=(0, 4))
    table.menu("fix", "something", "red-3", "4")
    assert (rabbits(table, "red"), rabbits(table, "yellow")) == ([0, 4], [0, 3])
    assert "occupied" not in table.heard()


@pytest.mark.parametrize("answer", ["no", "yes"])
@pytest.mark.parametrize("spun", [False, True])
@pytest.mark.parametrize(
    ("to", "question", "then"),
    [(24, "Did it reach the carrot?", [0, 24]), (9, "Did it fall in?", [0, 0])],
)
def test_a_drag_to_the_carrot_or_into_a_hole_out_of_turn_is_asked_about(
    to, question, then, spun, answer
):
    table = race(red=(0, 3), yellow=(0, 7), lock=True, **QUICK)
    if spun:
        table.spin("2")
    drag(table, "yellow", 7, to)
    assert (question in table.heard(), table.focused, table.events("over")) == (True, "no", [])
    table.choose(answer)
    assert rabbits(table, "yellow") == (then if answer == "yes" else [0, 7])


@pytest.mark.parametrize(
    "path",
    [("fix",), ("fix", "something"), ("fix", "something", "red-7"), ("fix", "afresh", "hole-4")],
)
def test_stop_following_is_in_every_question_about_the_pieces(path):
    table = race(red=(0, 7))
    table.menu(*path, "stop-following")
    assert ("I'll put my map away." in table.heard(), len(table.events("tally"))) == (True, 1)


def guessed(**settings):
    """A match as 1.1 stored it, whose moves have no source."""
    table = race(red=(0, 7), **QUICK)
    table.spin("3")
    table.choose("red-7-10")
    journal = [
        Record(r.kind, r.game, r.play, {k: v for k, v in r.fields.items() if k != "source"}, r.odds)
        for r in table.journal
    ]
    return Table(
        journal=journal, game="lotti", play="referee", layouts={"lotti": STAND_IN}, **settings
    )


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_quick_match_that_was_guessed_resumes_and_asks_once_whether_its_map_is_right(answer):
    table = guessed(**QUICK)
    assert ("Is my map right?" in table.heard(), table.focused) == (True, "no")
    assert table.scene.body.lead is None
    table.choose(answer)
    table.restart()
    assert "map right" not in table.heard()
    assert isinstance(table.scene.body, Map) == (answer == "yes")


def test_a_guided_match_from_then_is_not_asked_about():
    assert "map right" not in guessed().heard()


def test_until_that_is_answered_the_menu_does_not_pass_the_guess_off_as_known():
    table = guessed(**QUICK)
    table.menu()
    assert "where" not in table.offered
    table.browse_to("undo")
    table.tap("knob")
    table.wait(0.2)
    assert table.scene.body.lead is None


def test_with_no_map_the_screen_shows_whose_result_it_is_and_who_is_next():
    table = with_no_map()
    table.spin("mole")
    mapped = race(red=(0, 7), **QUICK)
    mapped.spin("3")
    for scene in (table.scene, mapped.scene):
        assert (scene.player, scene.chosen) == ("red", "seat:yellow")
    table.turn(1)
    table.heard()
    assert [clause.key for clause in table.scene.caption] == ["menu.someone_won"]


def test_playing_with_no_map_applies_at_once_and_with_one_from_the_next_game():
    table = race(red=(0, 7), **QUICK)
    table.menu("settings", "layout", "free")
    assert ("I'll put my map away." in table.heard(), len(table.events("tally"))) == (True, 1)
    table.choose("layout", "mapped")
    assert "That is for our next game." in table.heard()


def test_same_again_says_where_the_planks_and_the_bridge_go():
    table = race(**QUICK)
    table.spin("plank")
    table.choose("plank-4/hole-9")
    table.menu("someone-won", "red")
    table.choose("same-again")
    assert (
        "Lay out the planks and the bridge. A plank on the first hole. A plank on the third hole."
    ) in table.heard()
    assert table.position["planks"] == [4, 13]


def test_same_again_has_the_tiles_and_counters_put_back_only_if_there_is_a_map():
    for table, is_told in ((outing(), True), (with_no_map("picnic"), False)):
        table.menu("new-game", "same-again")
        assert ("Make your table look like this. Put two counters" in table.heard()) == is_told


def test_lines_of_food_that_were_never_counted_are_not_drawn():
    table = with_no_map("picnic")
    table.spin("garden forest")
    table.choose("pineapple")
    table.menu()
    table.browse_to("end")
    shown = []
    table.on_change = lambda: shown.append(table.scene.body)
    table.press()
    assert "Whose line is the longest?" in table.heard()
    assert not any(isinstance(body, Map) for body in shown)


def test_a_late_pineapple_is_asked_of_the_player_by_name():
    table = with_no_map("picnic")
    table.press()
    table.press()
    table.choose("other", "last-was-different")
    assert "Red. What did you find?" in table.heard()


def test_the_page_puts_the_map_away_as_the_menu_does():
    table, key = race(red=(0, 7), **QUICK), ("lotti", "layout")
    table.reload(table.snapshot.changed(key, "free"), frozenset([key]))
    assert "I'll put my map away." in table.heard()
