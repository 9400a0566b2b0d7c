import re

import pytest

from companion.core.records import Odds, Record
from companion.protocol.effects import PowerOff, SaveSettings
from tests.flows.matches import race
from tools.screens.small import own_wheel
from tools.simulation.simulator import Table


@pytest.fixture
def table():
    return Table(game="lotti")


def saved(table):
    saves = [e.changes for e in table.effects if isinstance(e, SaveSettings)]
    return {path: value for changes in saves for path, value in changes.items()}


@pytest.mark.parametrize(("switch", "seconds"), [("back", 0.05), ("key:escape", 0.05), ("knob", 1)])
def test_each_way_into_the_menu_is_also_the_way_out(table, switch, seconds):
    table.tap(switch, seconds)
    assert {"game", "play", "players", "volume", "say-again", "back"} <= set(table.offered)
    table.wait(1)
    table.tap(switch, seconds)
    table.press()
    assert len(table.events("spin")) == 1


def test_two_switches_reach_the_menu(table):
    table.press("jack2")
    table.press("jack1")
    assert "volume" in table.offered


def test_a_stray_press_of_the_second_switch_soon_gives_the_spin_back(table):
    table.press("jack2")
    table.wait(10)
    table.press()
    assert len(table.events("spin")) == 1


def test_a_held_escape_key_opens_the_menu_once(table):
    for _ in range(4):
        table.edge("key:escape", True)
        table.wait(0.1)
    assert len(table.events("choices")) == 1


def test_in_direct_mode_the_big_button_never_opens_the_menu(table):
    for seconds in (0.01, 1, 10, 0.01, 0.01):
        table.tap(seconds=seconds)
        table.wait(seconds * 10)
    assert table.events("choices") == []


def test_the_two_hundredth_click_counts_like_the_first(table):
    table.menu()
    start, count = table.last["focus"]["index"], len(table.offered)
    for _ in range(200):
        table.turn(1)
    assert table.events("focus", "index") == [(start + n) % count for n in range(1, 201)]


def test_menu_changes_are_saved_and_take_effect(table):
    table.menu("game", "picnic")
    table.menu("players", "3", "blue", "red", "green")
    table.menu("play", "turns")
    table.menu("volume", "quieter", "quieter", "back", "back")
    assert saved(table) == {
        ("game",): "picnic",
        ("players",): ("blue", "red", "green"),
        ("play",): "turns",
        ("sound", "speech_volume"): 5,
        ("sound", "effects_volume"): 4,
    }
    assert table.last["turn"]["player"] == "blue"


def test_back_in_a_set_up_asks_the_question_before(table):
    table.menu("players", "2", "blue")
    table.press("back")
    table.choose("green", "blue")
    assert saved(table) == {("players",): ("green", "blue")}


def test_quieter_never_silences_the_menu(table):
    table.menu("volume", *["quieter"] * 12)
    assert table.settings.sound.speech_volume == 1


def test_say_again_repeats_the_result_without_a_new_spin(table):
    table.spin("bridge")
    table.heard()
    table.menu("say-again")
    assert "Bridge!" in table.heard()
    assert len(table.events("spin")) == 1


def test_a_new_language_is_spoken_at_once(table):
    table.menu("settings", "language", "de")
    assert "Sprache." in table.labels


def test_a_familys_wheel_is_offered_spun_and_spoken():
    table = Table(game="lotti", wheels=[own_wheel("Chores", ["--help", "<b>Cat</b>"])])
    table.menu("game", "Chores.txt")
    table.spin("<b>Cat</b>")
    assert table.last["spin"] | {"t": 0} == {
        "event": "spin",
        "t": 0,
        "game": "Chores.txt",
        "result": "<b>Cat</b>",
    }
    assert table.heard().endswith("<b>Cat</b>")


def test_a_matched_wheel_has_the_familys_odds_in_spinner_and_referee():
    table = race()
    table.menu("settings", "match-wheel", "3", "1", "2", "0", "2")
    assert saved(table) == {
        ("lotti", "wheel"): {"2": 3, "plank": 1, "3": 2, "bridge": 0, "mole": 2}
    }
    table.choose("back", "back")
    table.press()
    table.menu("just-spin")
    table.press()
    assert [r.odds.weights for r in table.journal if r.odds] == [(3, 1, 2, 0, 2)] * 2


def test_a_picnic_wheel_is_matched_pair_by_pair_and_needs_two_results():
    table = Table(game="picnic")
    table.menu("settings", "match-wheel", *["0"] * 15, "1")
    assert "at least two" in table.heard()
    table.choose("match-wheel", "0", "2", *["0"] * 13, "1")
    counts = saved(table)["picnic", "wheel"]
    assert {pair: n for pair, n in counts.items() if n} == {
        "garden-mountain": 2,
        "countryside-countryside": 1,
    }


@pytest.mark.parametrize(
    ("sectors", "verdict"), [([], "too-few"), ([0, 1, 2, 3, 4] * 80, "fair"), ([4] * 60, "suspect")]
)
def test_is_it_fair_charts_the_journal(sectors, verdict):
    odds = Odds(("2", "plank", "3", "bridge", "mole"), (1,) * 5)
    journal = [Record("spin", "lotti", "spinner", {"sector": n}, odds) for n in sectors]
    table = Table(game="lotti", journal=journal)
    table.menu("fair")
    assert table.focused == verdict
    assert [bar.count for bar in table.scene.body.bars] == [sectors.count(n) for n in range(5)]


def test_the_lock_hides_the_settings_until_a_grown_up_does_two_sums(table):
    table.menu("settings", "lock", "yes")
    table.menu()
    assert not {"game", "play", "players", "volume", "settings"} & set(table.offered)
    asked = []

    def solve(wrong_by):
        sum_ = re.findall(r"What is (\d) times (\d)", table.heard())[-1]
        asked.append(sum_)
        table.choose(str(int(sum_[0]) * int(sum_[1]) + wrong_by))

    table.choose("back")
    for wrong_by in [(0, 1), (1, 0)] * 3 + [(0, 0)]:
        assert table.settings.lock
        table.menu("unlock")
        for each in wrong_by:
            solve(each)
    assert not table.settings.lock
    assert len(set(asked)) > 4


def test_shutting_down_is_asked_about_first(table):
    table.menu("shut-down")
    table.press()
    assert PowerOff() not in table.effects
    table.menu("shut-down", "yes")
    assert PowerOff() in table.effects
