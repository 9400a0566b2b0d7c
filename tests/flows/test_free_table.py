import pytest

from companion.protocol.effects import SaveSettings
from tests.flows.matches import play_to_the_end
from tools.simulation.simulator import Table, mid_game

FOUR = ["red", "yellow", "green", "blue"]


def tallied(food=(0, 0), pineapples=(0, 0), turned=0, pace="guided", advanced=False):
    players = [
        {"colour": colour, "food": count, "pineapples": found}
        for colour, count, found in zip(FOUR, food, pineapples, strict=False)
    ]
    tally = {"players": players, "turn": 0, "turned": turned}
    question = {"tally": tally, "rules": {"advanced": advanced}}
    table = mid_game("picnic", question, referee={"pace": pace}, picnic={"layout": "free"})
    table.spin("garden forest")
    return table


def each(table, part):
    return [player[part] for player in table.last["tally"]["tally"]["players"]]


def test_any_way_we_like_leads_to_a_free_table_and_is_remembered():
    table = Table(game="picnic", play="referee", players=FOUR[:2], referee={"pace": "guided"})
    table.choose("red", "anyhow")
    assert SaveSettings({("picnic", "layout"): "free"}) in table.effects
    table.press()
    table.press()
    assert (each(table, "food"), table.events("position")) == ([1, 0], [])


def test_another_game_for_four_then_takes_six_presses():
    table = tallied()
    table.menu("new-game")
    table.choose("change", "4", "blue", "green", "red", "yellow")
    assert each(table, "colour") == ["blue", "green", "red", "yellow"]


def test_the_settings_lead_back_to_the_rings():
    table = tallied()
    table.menu("settings", "layout", "mapped", "back", "new-game", "2", "red", "blue", "red")
    assert table.focused == "deal"


@pytest.mark.parametrize(
    ("food", "turned", "offered"),
    [
        ((3, 3), 0, ["food", "no-pineapple", "pineapple", "nothing"]),
        ((11, 10), 2, ["no-pineapple", "pineapple", "food", "nothing"]),
        ((12, 12), 12, ["no-pineapple", "pineapple", "nothing"]),
    ],
)
def test_the_likeliest_end_of_a_turn_comes_first_and_no_25th_counter(food, turned, offered):
    assert tallied(food, turned=turned).offered == [*offered, "other"]


@pytest.mark.parametrize(
    ("before", "found"), [({"pineapples": (1, 1)}, "pineapple"), ({"turned": 15}, "no-pineapple")]
)
def test_the_third_pineapple_or_the_last_tile_ends_it(before, found):
    table = tallied((2, 5), **before)
    table.choose(found)
    assert table.focused == "yellow"
    table.press()
    assert table.events("over", "winners") == [["yellow"]]


def test_undo_and_the_plug_keep_the_tally_and_the_spin():
    table = tallied((4, 1))
    table.choose("food")
    table.restart()
    assert each(table, "food") == [5, 1]
    table.menu("undo")
    assert each(table, "food") == [4, 1]
    assert table.last["spin"]["result"] == {"rabbit": "garden", "fox": "forest"}


def test_the_tally_can_be_fixed():
    table = tallied()
    table.menu("fix", "something", "any-food", "yellow", "7", "something", "turned", "3", "done")
    assert (each(table, "food"), table.last["tally"]["tally"]["turned"]) == ([0, 7], 3)


@pytest.mark.parametrize("pace", ["guided", "quick"])
def test_the_advanced_game_is_reminded_who_takes_what(pace):
    assert "Carrots for rabbits" in tallied(pace=pace, advanced=True).heard()
    assert "Carrots for rabbits" not in tallied(pace=pace).heard()


def test_the_quick_pace_keeps_only_turns_and_pineapples_and_names_no_leader():
    table = tallied((4, 1), pace="quick")
    assert table.heard().endswith("Rabbit garden. Fox forest. Then Yellow.")
    assert table.offered == ["spin", "pineapple", "all-turned", "other", "someone-won"]
    table.choose("pineapple")
    assert (each(table, "food"), each(table, "pineapples")) == ([None, None], [1, 0])
    assert table.scene.body.lead is None
    table.choose("all-turned")
    for _ in range(3):
        table.press()
    assert (table.offered, table.events("over")) == (["ask-again", "red", "yellow", "tie"], [])


def test_a_second_pineapple_that_was_told_is_not_called_the_last_but_one():
    table = tallied(pineapples=(0, 1), pace="quick")
    table.choose("pineapple")
    assert "left" not in table.heard()


def test_only_pressing_finishes_a_guided_game_and_gives_nobody_a_pineapple():
    table = tallied()
    play_to_the_end(table)
    assert (each(table, "pineapples"), table.last["tally"]["tally"]["turned"]) == ([0, 0], 16)


def test_the_rulebooks_own_spread_is_the_first_way_to_lay_the_tiles():
    table = Table(game="picnic", play="referee", players=FOUR[:2])
    table.choose("red")
    assert (table.offered, table.focused) == (["anyhow", "deal", "enter", "back"], "anyhow")
    table.choose("anyhow", "back")
    assert table.focused == "anyhow"
