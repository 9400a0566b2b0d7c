"""A map that the table has played on without comes back only on the table's word."""

import pytest

from companion.core.maps import Map
from tests.flows.matches import outing, rabbits, race
from tools.simulation.simulator import Table

QUICK = {"referee": {"pace": "quick"}}


def lotti_put_away():
    table = race(red=(0, 21), yellow=(0, 5), **QUICK)
    table.spin("2")
    table.spin("2")
    return table


def picnic_put_away():
    """Four moves are told, and each takes a counter."""
    table = Table(5, game="picnic", play="referee", players=["red", "yellow"], **QUICK)
    table.choose("red", "deal", "ready", "later")
    table.press()
    for _ in range(4):
        table.choose(table.offered[1])
    table.press()
    assert "tally" in table.last
    return table


def press_through(table):
    while table.focused != "no":
        table.press()


@pytest.mark.parametrize(("start", "path"), [(lotti_put_away, []), (picnic_put_away, ["afresh"])])
def test_bare_presses_do_not_bring_back_a_map_that_was_put_away(start, path):
    table = start()
    maps, spins = len(table.events("position")), len(table.events("spin"))
    table.menu("fix", *path)
    for _ in range(40):
        table.press()
    assert "My map is old. Is my map right?" in table.heard()
    assert len(table.events("position")) == maps
    assert len(table.events("spin")) > spins


def test_an_old_map_is_said_to_be_old_and_is_asked_about_if_nothing_was_entered():
    table = lotti_put_away()
    table.menu("fix")
    assert "My map is old. What shall we put right?" in table.heard()
    table.choose("done")
    assert (table.focused, len(table.events("position"))) == ("no", 1)
    table.choose("yes")
    assert (rabbits(table, "red"), len(table.events("position"))) == ([0, 21], 2)


def test_the_food_starts_from_what_was_last_known():
    table = picnic_put_away()
    table.menu("fix", "afresh")
    press_through(table)
    table.choose("yes")
    assert [len(player["food"]) for player in table.position["players"]] == [2, 2]


@pytest.mark.parametrize(
    ("question", "doubt"),
    [
        ("Food of any kind.", "The food does not add up."),
        ("The pineapples.", "There are more pineapples than turned tiles."),
    ],
)
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_table_that_does_not_add_up_is_asked_about(question, doubt, answer):
    table = picnic_put_away()
    maps = len(table.events("position"))
    table.menu("fix", "afresh")
    while question not in table.heard():
        table.press()
    table.choose("1")
    press_through(table)
    assert f"{doubt} Is my map right? No." in table.heard()
    table.choose(answer)
    assert len(table.events("position")) - maps == (1 if answer == "yes" else 0)
    assert ("afresh" in table.offered) == (answer == "no")


@pytest.mark.parametrize(("answer", "winners"), [("yes", [["red"]]), ("no", [])])
def test_a_rabbit_that_is_entered_on_the_carrot_is_asked_about(answer, winners):
    table = race(red=(0, 7), **QUICK)
    table.menu("fix", "afresh", "hole-4", "hole-13", "site-0", "carrot")
    press_through(table)
    assert "Did it reach the carrot?" in table.heard()
    table.choose(answer)
    assert table.events("over", "winners") == winners


def leave(table, way, spins, pulls_the_plug=False):
    table.menu("play", way)
    for _ in range(spins):
        table.press()
    if pulls_the_plug:
        table.restart()
    table.heard()
    table.menu("play", "referee")


@pytest.mark.parametrize("pulls_the_plug", [False, True])
@pytest.mark.parametrize("way", ["turns", "spinner"])
@pytest.mark.parametrize("pace", ["quick", "guided"])
def test_after_spins_in_another_way_to_play_it_asks_about_its_map(pace, way, pulls_the_plug):
    table = race(yellow=(0, 20), players=["red", "yellow"], referee={"pace": pace})
    leave(table, way, 2, pulls_the_plug)
    for _ in range(2):
        assert "My map is old. Is my map right? No." in table.heard()
        assert table.scene.body.lead is None
        table.restart()
    table.press()
    assert not isinstance(table.scene.body, Map)


def test_it_asks_once_and_not_at_all_if_nothing_was_spun():
    table = race(yellow=(0, 20), players=["red", "yellow"], **QUICK)
    leave(table, "turns", 0)
    assert "map right" not in table.heard()
    leave(table, "turns", 1)
    table.choose("yes")
    table.heard()
    table.restart()
    assert ("map right" in table.heard(), table.scene.body.lead.player) == (False, "yellow")


def test_mending_a_map_that_was_left_does_not_vouch_for_it_by_bare_presses():
    table = race(yellow=(0, 20), players=["red", "yellow"], **QUICK)
    leave(table, "turns", 1)
    table.choose("fix")
    press_through(table)
    table.press()
    assert len(table.events("tally")) == 1


@pytest.mark.parametrize("has_a_map", [True, False])
def test_food_is_no_longer_counted_after_spins_in_another_way_to_play(has_a_map):
    table = outing(food=["apple"], players=["red", "yellow"])
    if not has_a_map:
        table.menu("stop-following")
    leave(table, "turns", 1)
    if has_a_map:
        table.choose("no")
    assert [player["food"] for player in table.last["tally"]["tally"]["players"]] == [None, None]
