"""A child who is slow to press: the wait for a spin, practice, and scanning with a partner."""

from itertools import pairwise
from random import Random

import pytest

from companion.protocol.effects import Say
from tests.flows.matches import race
from tools.simulation.simulator import Table

SCANNERS = [
    {"input": {"mode": "auto-scan"}},
    {"input": {"mode": "step-scan"}},
    {"knob_seen": False},
]
TO_PRACTICE = "settings", "switches", "timings", "red", "practice"


def at_the_offer(table):
    assert table.wait(70, lambda: "Menu." in table.events("say", "text"))
    table.wait(1)
    return table


@pytest.mark.parametrize("settings", SCANNERS)
def test_no_press_in_the_first_45_seconds_opens_the_menu(settings):
    table = Table(game="die", **settings)
    waits = [*range(0, 45, 3), 10.5, 44]
    for seconds in waits:
        table.heard()
        table.wait(seconds)
        table.press()
    assert (len(table.events("spin")), table.events("choices")) == (len(waits), [])


@pytest.mark.parametrize("start", [lambda **s: Table(game="die", **s), race])
@pytest.mark.parametrize("seconds", [0, 10, 30])
@pytest.mark.parametrize("settings", SCANNERS)
def test_a_slow_child_who_lands_in_the_menu_is_one_press_from_their_spin(start, settings, seconds):
    if start is race and "knob_seen" in settings:
        settings = {"input": {"red": {"mode": "auto-scan"}}}
    table = at_the_offer(start(**settings))
    table.press()
    assert table.focused == "spin" and "settings" in table.offered
    table.wait(seconds)
    table.press()
    table.wait(8)
    assert len(table.events("spin")) == 1


def spins_of(table, delays):
    settings = table.settings
    table.heard()
    for seconds in delays:
        table.wait(seconds)
        table.tap()
    table.wait(8)
    assert table.settings == settings
    assert {items[0]["id"] for items in table.events("choices", "items")} <= {"spin"}
    return len(table.events("spin"))


@pytest.mark.parametrize("settings", SCANNERS)
@pytest.mark.parametrize("seconds", [33, 46, 47, 50, 60, 96, 100, 200])
def test_with_any_steady_delay_at_least_every_other_press_spins(settings, seconds):
    assert spins_of(Table(game="die", **settings), [seconds] * 12) >= 6


@pytest.mark.parametrize("seed", range(10))
def test_a_child_who_takes_40_to_60_seconds_keeps_getting_spins(seed):
    chance = Random(seed)
    delays = [chance.uniform(40, 60) for _ in range(20)]
    assert spins_of(Table(game="die", input={"mode": "auto-scan"}), delays) >= 10


def test_a_scanner_who_takes_the_second_offer_too_reaches_every_item():
    table = at_the_offer(Table(game="die", input={"mode": "auto-scan"}))
    table.press()
    assert table.wait(35, lambda: table.focused == "menu")
    table.wait(1)
    table.press()
    for item in [*table.offered[2:], "settings"]:
        assert table.wait(60, lambda item=item: table.focused == item)
    table.wait(1)
    table.press()
    assert "switches" in table.offered


def test_a_capable_scanner_shortens_the_wait_and_gets_the_plain_menu():
    table = Table(game="die", input={"mode": "auto-scan", "menu_seconds": 10})
    began = table.now
    at_the_offer(table).press()
    assert table.now - began < 15
    assert "spin" not in table.offered


def test_leaving_that_menu_in_another_way_spins_nothing():
    table = at_the_offer(Table(game="die", input={"mode": "auto-scan"}))
    table.press()
    table.press("back")
    table.menu()
    assert "spin" not in table.offered and not table.events("spin")


def test_between_games_the_menu_is_one_scan_away():
    table = race(red=(0, 22), input={"mode": "auto-scan"})
    while "same-again" not in table.last.get("choices", {}).get("items", [{}])[0].get("id", ""):
        table.press()
    table.heard()
    assert table.wait(15, lambda: table.focused == "back")
    table.wait(1)
    table.press()
    assert "settings" in table.offered


@pytest.mark.parametrize("timings", [{}, {"play_only": True}, {"mode": "two-switch"}])
def test_a_waiting_child_is_invited_again_softly_and_rarely(timings):
    table = Table(game="die", input=timings)
    table.wait(55)
    assert table.heard() == "Press to spin!"
    table.wait(3600)
    assert table.heard() == "Press to spin! Press to spin!"
    assert [each.soft for each in table.effects if isinstance(each, Say)] == [False, True, True]
    assert table.box.deadline() is None


def practising(*game, **timings):
    table = Table(game="die", input={"red": timings})
    table.menu(*TO_PRACTICE)
    table.heard()
    table.choose(*game)
    return table


def asked_for(table):
    heard = table.heard()
    return next(animal for animal in table.offered if f"find the {animal}?" in heard)


def test_each_press_brings_another_animal_and_the_game_ends():
    table, animals = practising("surprise"), []
    for _ in range(5):
        table.heard()
        table.tap()
        animals.append(table.scene.body.pictures[0])
        assert f"The {animals[-1]}." in table.heard()
        table.settle()
    assert len(set(animals)) == 5
    assert table.focused == "surprise"
    assert [record.kind for record in table.journal] == ["browsed"]


def test_press_now_rewards_only_a_press_that_has_waited_and_varies_the_wait():
    table, waits = practising("timing"), set()
    table.press()
    assert "Not yet. Wait for it." in table.heard()
    for _ in range(5):
        began = table.now
        table.wait(20, lambda: "Press now!" in table.events("say", "text"))
        waits.add(round(table.now - began))
        table.heard()
        table.tap()
        assert table.scene.body.festive
        table.settle()
        table.heard()
    assert len(waits) > 1 and table.focused == "timing"


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_miss_asks_for_the_same_animal_and_the_order_varies(count):
    table, rounds = practising("choice", str(count)), []
    for _ in range(5):
        wanted = asked_for(table)
        rounds.append((wanted, table.offered.index(wanted)))
        assert len(table.offered) == count
        table.choose(next(animal for animal in table.offered if animal != wanted))
        assert asked_for(table) == wanted
        table.choose(wanted)
    assert all(one[0] != other[0] for one, other in pairwise(rounds))
    assert len({place for _, place in rounds}) > 1
    assert table.focused == "choice"


@pytest.mark.parametrize("game", [("surprise",), ("timing",), ("choice", "4")])
def test_a_child_who_can_only_play_mashes_through_a_game_and_no_further(game):
    table = practising(*game, play_only=True)
    for _ in range(300):
        table.tap()
        table.wait(0.9)
    assert table.heard().count("All done!") == 1
    assert table.focused == game[0]


@pytest.mark.parametrize(("jack", "helper", "child"), [(0, 2, 1), (1, 2, 1), (2, 1, 2)])
def test_a_partner_steps_at_their_own_speed_and_the_child_says_yes(jack, helper, child):
    timings = {"mode": "partner", "jack": jack, "hold_seconds": 1, "ignore_seconds": 3}
    table = race(red=(2, 7), input={"red": timings})
    table.rig("plank")
    table.tap(f"jack{child}", 1.1)
    table.settle()
    assert not table.wait(100, lambda: table.events("focus"))
    for _ in range(2):
        table.tap(f"jack{helper}")
        table.wait(0.2)
    table.turn(-1)
    assert table.events("focus", "index") == [1, 2, 1]
    table.wait(1)
    offers = len(table.events("choices")), len(table.journal)
    table.tap(f"jack{child}", 1.1)
    assert (len(table.events("choices")), len(table.journal)) != offers


def test_a_yes_just_after_the_partners_step_is_for_the_choice_before():
    table = Table(language="en", input={"mode": "partner"})
    table.heard()
    table.tap("jack2")
    table.wait(0.2)
    table.tap("jack1")
    assert table.settings.game == "lotti"


@pytest.mark.parametrize("change", [("mode", "partner"), ("play-only", "on")])
def test_setting_a_mode_or_play_only_only_offers_notes(change):
    for answer in ("no", "yes"):
        table = Table(game="die", people={"owl": {"colour": "red"}})
        table.menu(*TO_PRACTICE[:-1], *change)
        assert table.focused == "no" and not table.settings.people["owl"].notes
        table.choose(answer)
        assert table.settings.people["owl"].notes == (answer == "yes")


@pytest.mark.parametrize(("steps", "spins"), [(1, 1), (2, 0), (3, 1)])
def test_a_partners_first_step_is_the_spin_and_only_the_second_is_the_menu(steps, spins):
    table = Table(game="die", input={"red": {"mode": "partner", "jack": 1}})
    for _ in range(steps):
        table.wait(3)
        table.tap("jack2")
    table.wait(8)
    table.press("jack1")
    assert len(table.events("spin")) == spins
    assert spins or "settings" in table.offered
