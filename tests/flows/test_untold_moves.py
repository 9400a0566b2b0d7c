"""Nobody tells a move by accident, and nobody is stranded by the question of which it was."""

import pytest

from tests.flows.matches import rabbits, race

QUICK = {"referee": {"pace": "quick"}}
ROBOT = {"people": {"robot": {"colour": "yellow", "strength": "steady"}}}
FLICKS = {
    "short": [0.05] * 3,
    "long": [0.02] * 13,
    "gathering speed": [0.3, 0.2, 0.1, 0.05, 0.05],
    "running out": [0.03, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4],
}


def flick(table, gaps, way=1):
    table.wait(1)
    for gap in gaps:
        table.turn(way)
        table.wait(gap)
    table.heard()
    table.settle()


def sources(table):
    return [record.fields.get("source") for record in table.journal if record.kind == "move"]


@pytest.mark.parametrize("gaps", FLICKS.values(), ids=FLICKS)
@pytest.mark.parametrize("seconds", [0, 2])
@pytest.mark.parametrize("way", [1, -1])
def test_a_flick_spins_and_tells_no_move(gaps, seconds, way):
    table = race(red=(2, 7), spin={"seconds": seconds}, **QUICK)
    table.spin("3")
    flick(table, gaps, way)
    assert (len(table.events("spin")), sources(table), table.focused) == (2, [None], "spin")


def test_a_move_that_was_turned_to_is_still_told_if_the_next_player_flicks():
    table = race(red=(2, 7), **QUICK)
    table.spin("3")
    table.browse_to("red-7-10")
    flick(table, FLICKS["short"])
    assert (rabbits(table, "red"), len(table.events("spin"))) == ([2, 10], 2)


def test_a_flick_before_the_next_player_is_named_selects_nothing():
    table = race(red=(2, 7), **QUICK)
    table.rig("3")
    table.tap()
    table.wait(10, lambda: table.events("spin"))
    for _ in range(5):
        table.turn(1)
        table.wait(0.05)
    table.settle()
    assert (table.focused, len(table.events("spin"))) == ("spin", 1)


@pytest.mark.parametrize("clicks", range(3, 8))
@pytest.mark.parametrize(("red", "focus"), [((2, 7), "ask-again"), ((21, 23), "no")])
def test_a_flick_answers_no_question_about_a_move(red, focus, clicks):
    table = race(red=red, **QUICK, **ROBOT)
    table.spin("2")
    table.press()
    flick(table, [0.05] * clicks)
    assert table.focused == focus


@pytest.mark.parametrize("clicks", [4, 5])
def test_a_flick_names_no_winner(clicks):
    table = race(red=(2, 7), **QUICK)
    table.menu("someone-won")
    flick(table, [0.05] * clicks)
    table.press()
    assert table.events("over") == []


def test_a_family_that_only_presses_is_told_how_to_answer():
    table = race(red=(2, 7), **QUICK, **ROBOT)
    table.spin("3")
    table.press()
    table.heard()
    table.press()
    assert table.heard() == "Which did Red move? Turn the knob to your answer, or tap it."


@pytest.mark.parametrize("own", [{"mode": "auto-scan"}, {"jack": 1}])
@pytest.mark.parametrize("answer", ["red-7-10", "stop-following"])
def test_a_player_with_one_switch_gets_a_scan_of_the_answers(own, answer):
    table = race(red=(2, 7), input={"yellow": own}, **QUICK)
    switch = "jack1" if "jack" in own else "button"
    table.spin("3")
    table.press(switch)
    assert table.wait(60, lambda: table.focused == answer)
    table.wait(0.6)
    table.press(switch)
    assert sources(table)[0] == ("told" if answer == "red-7-10" else None)
    assert len(table.events("spin")) == 2


def test_if_the_boxs_winning_move_is_denied_its_map_goes_and_play_goes_on():
    table = race(yellow=(0, 21), **QUICK, **ROBOT)
    table.spin("2")
    table.spin("3")
    assert "Did it reach the carrot?" in table.heard()
    table.press()
    assert table.heard().startswith("I'll put my map away.")
    assert (table.last["turn"]["player"], table.events("over")) == ("red", [])
