from math import dist

import pytest

from companion.core.maps import Disc
from companion.games.picnic.table import KINDS
from companion.protocol.effects import PlayTune, SaveLayout, SaveSettings
from tests.flows.matches import TILES, outing
from tools.simulation.simulator import Table

GUIDED = {"pace": "guided"}


def red(table):
    return table.position["players"][0]


def setting_up(**more):
    table = Table(game="picnic", play="referee", players=["red", "blue"], referee=GUIDED, **more)
    table.choose("red")
    return table


def kinds(table):
    return [tile["kind"] for tile in table.last["position"]["table"]["tiles"]]


def test_the_box_deals_a_layout_and_can_read_it_out():
    table = setting_up()
    table.choose("deal")
    shown = [shape.picture for shape in table.scene.body.ground][1:]
    table.heard()
    table.choose("read-out")
    assert table.heard().count("The far ") == 8
    table.choose("ready", "later")
    assert kinds(table) == shown
    assert sorted(shown[1:]) == sorted(KINDS * 4)
    assert table.position["counters"] == [[], *[["unknown"]] * 8, *[["unknown"] * 2] * 8]


def test_the_family_enters_its_own_rings_in_under_a_minute_at_three_seconds_a_tile():
    table = setting_up()
    table.choose("enter")
    began, laid = table.now, [*KINDS[::-1] * 3, *KINDS]
    for kind in laid[:-1]:  # The last one has only one answer.
        table.wait(3)
        table.choose(kind)
    assert table.now - began < 60
    table.choose("ready", "later")
    assert kinds(table) == ["picnic", *laid]


def test_a_table_file_gives_free_positions():
    tiles = [{**tile, "x": tile["x"] * 1.1 + 7} for tile in TILES]
    table = setting_up(layouts={"picnic": {"tiles": tiles}})
    table.choose("file", "ready", "later")
    assert table.last["position"]["table"]["tiles"] == tiles


@pytest.mark.parametrize("string", [1.7, 2.1, 2.85, 3.4, 4.5, 6])
def test_a_few_questions_measure_the_string(string):
    table = setting_up()
    table.choose("deal", "ready", "title")
    questions = 0
    while "position" not in table.last:
        table.heard()
        body, questions = table.scene.body, questions + 1
        a, b = {shape.at for shape in body.shapes if isinstance(shape, Disc)}
        unit = dist(body.ground[1].at, body.ground[2].at) / 1.6
        table.choose("yes" if dist(a, b) / unit <= string else "no")
    (saved,) = [effect.layout for effect in table.effects if isinstance(effect, SaveLayout)]
    assert questions <= 6
    assert (
        saved["string"]
        == pytest.approx(string, abs=0.35)
        == table.last["position"]["table"]["string"]
    )


def test_a_string_that_is_said_to_reach_nothing_still_lets_the_game_begin():
    table = setting_up()
    table.choose("deal", "ready", "title")
    while "position" not in table.last:
        table.choose("no")
    table.spin("garden forest")
    assert table.last["position"]["table"]["string"] == 1.6


def test_the_box_asks_what_was_taken():
    table = outing()
    table.spin("garden forest")
    table.choose("rabbit-1")
    assert table.offered == ["apple", "carrot", "watermelon", "back", "other"]
    table.choose("carrot")
    assert (red(table)["rabbit"], red(table)["food"]) == (1, ["carrot"])
    assert table.position["counters"][1] == []


def test_the_question_is_skipped_when_only_one_answer_is_possible():
    table = outing(food=["apple"] * 8 + ["carrot"] * 8, counters={n: [] for n in range(9, 17)})
    table.spin("garden forest")
    table.choose("rabbit-1")
    assert red(table)["food"][-1] == "watermelon"


def test_try_looks_and_sounds_different_from_yes():
    table = outing(red=(1, 0))
    table.spin("garden countryside")
    looks = {}
    for label in ("fox to the near countryside. front right", "see if it reaches"):
        table.effects.clear()
        table.turn(1)
        table.browse_to(label)
        tune = [effect.tune for effect in table.effects if isinstance(effect, PlayTune)][-1]
        looks[tune] = [s.dashed for s in table.scene.body.shapes if isinstance(s, Disc)][-1]
    assert looks == {"yes": False, "try": True}


@pytest.mark.parametrize(
    ("tile", "why"),
    [("tile-2", "wrong kind"), ("tile-13", "too far"), ("tile-0", "back to the picnic")],
)
def test_a_refused_move_says_why_and_can_be_kept(tile, why):
    table = outing(red=(3, 9))
    table.spin("garden garden")
    table.choose("other", "show", "red-rabbit", tile)
    if "apple" in table.offered:
        table.choose("apple")
    assert why in table.heard()
    table.choose("keep")
    assert f"tile-{red(table)['rabbit']}" == tile


def test_an_occupied_tile_cannot_be_shared():
    table = outing(yellow=(5, 0))
    table.spin("garden garden")
    table.choose("other", "show", "red-rabbit", "tile-5")
    assert "occupied" in table.heard()
    assert "keep" not in table.offered


def test_i_cannot_move_is_taken_on_trust():
    table = outing()
    table.spin("garden forest")
    table.choose("other", "cannot")
    assert (table.last["turn"]["player"], red(table)["rabbit"]) == ("yellow", 0)


def test_the_third_pineapple_ends_the_game_and_the_family_says_who_won():
    table = outing(counters={1: []}, food=["pineapple"] * 2, turned=(7, 8))
    table.spin("garden forest")
    table.choose("rabbit-1", "pineapple")
    assert "Lay out your food" in table.heard()
    assert table.offered == ["red", "yellow", "tie"]
    table.restart()
    table.choose("yellow")
    assert table.events("over", "winners") == [["yellow"]]


def test_end_and_score_now_shares_a_tie_and_can_be_undone():
    table = outing(food=["apple"])
    table.menu("end", "tie", "yellow", "red")
    assert table.events("over", "winners") == [["red", "yellow"]]
    table.menu("undo")
    table.spin("garden forest")
    assert table.offered[-1] == "other"


def test_everything_on_the_table_can_be_fixed():
    table = outing()
    table.menu("fix", "something", "animal", "yellow-fox", "tile-12")
    table.choose("something", "tile", "tile-3", "turned")
    table.choose("something", "food", "red", "pineapple", "2")
    table.choose("something", "swap", "tile-1", "tile-2", "done")
    table.restart()
    assert table.position["players"][1]["fox"] == 12
    assert (table.position["turned"], table.position["counters"][3]) == ([3], [])
    assert red(table)["food"] == ["pineapple"] * 2
    assert kinds(table)[1:3] == ["mountain", "garden"]


def test_the_map_can_be_turned():
    table = outing()
    table.menu("turn-map")
    assert table.settings.display.map_rotation == 90


def test_a_set_up_saves_nothing_past_the_lock():
    table = setting_up(lock=True)
    table.choose("anyhow")
    assert table.last["turn"]["player"] == "red"
    assert not any(isinstance(effect, SaveSettings) for effect in table.effects)


@pytest.mark.parametrize("turned", [0, 10, 15])
def test_the_pineapple_never_comes_first_however_likely_it_is(turned):
    table = outing(counters={1: []}, turned=range(17 - turned, 17))
    table.spin("garden forest")
    table.choose("rabbit-1")
    assert table.focused == "no-pineapple"


def test_a_move_is_said_as_something_to_do_and_is_scanned_by_animal_and_then_by_tile():
    table = outing()
    table.spin("garden forest")
    assert table.labels[0].startswith("Rabbit to the near garden.")
    table = outing(input={"mode": "auto-scan"})
    table.spin("garden forest")
    steps = len(table.offered)
    assert table.labels[:2] == ["Rabbit to the garden.", "Fox to the forest."]
    assert table.wait(20, lambda: len(table.events("focus")) == steps)
    table.choose("fox")
    assert all(choice.startswith("fox-") for choice in table.offered[:-2])
    assert table.wait(20, lambda: table.focused == "back")


def test_a_table_file_that_gives_no_string_still_gets_the_offer_to_measure_it():
    for layout, offered in (({"tiles": TILES}, True), ({"tiles": TILES, "string": 3}, False)):
        table = setting_up(layouts={"picnic": layout})
        table.choose("file", "ready")
        assert ("position" not in table.last and "later" in table.offered) == offered
