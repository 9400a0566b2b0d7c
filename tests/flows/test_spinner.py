import pytest

from companion.protocol.device_events import Unplugged
from companion.protocol.effects import Lamp, PlayTune, PowerOff, Store
from companion.protocol.public_events import SpinBegan
from companion.protocol.scene import Dial, Result
from tools.simulation.simulator import Table


@pytest.fixture
def table():
    return Table(game="lotti")


def spins(table):
    table.wait(5)
    return len(table.events("spin"))


def test_the_first_start_asks_for_language_and_game_and_later_starts_do_not():
    table = Table()
    assert table.offered == ["en", "de", "fr"]
    table.choose("en", "picnic")
    table.reports.clear()
    table.restart()
    table.spin("garden forest")
    assert table.events("choices") == []
    assert table.events("spin", "result") == [{"rabbit": "garden", "fox": "forest"}]


def test_a_press_is_answered_at_once_with_a_sound_and_the_lamp(table):
    table.effects.clear()
    table.edge("button", True)
    assert table.effects[0] == PlayTune("press")
    assert Lamp(False) in table.effects
    assert SpinBegan() in table.effects


def test_a_result_is_shown_and_spoken_as_what_to_do(table):
    table.spin("3")
    table.spin("mole")
    assert table.heard().endswith("Mole! Push another player's rabbit back one space.")
    assert PlayTune("mole") in table.effects
    body = table.scene.body
    assert (body.faces[0].picture, body.previous[0].picture) == ("mole", "dots:3")
    assert table.events("spin")[-1] - table.events("spinning")[-1] == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize(
    "switch", ["button", "jack1", "knob", "key:space", "key:enter", "key:1", "mouse:left", "joy:0"]
)
def test_each_switch_spins_straight_after_the_start_up_sound(table, switch):
    table.tap(switch)
    assert spins(table) == 1


def test_a_second_press_in_mid_spin_does_nothing(table):
    table.tap()
    table.wait(1)
    table.tap("jack1")
    table.turn(5)
    table.tap("back")
    assert spins(table) == len(table.events("spinning")) == 1
    assert table.events("choices") == []


def test_a_child_who_keeps_mashing_gets_one_spin(table):
    for _ in range(100):
        table.tap()
        table.wait(0.3)
    assert spins(table) == 1
    table.tap()
    assert spins(table) == 2


def test_a_held_switch_is_one_press(table):
    table.tap(seconds=30)
    assert spins(table) == 1


def test_the_lamp_lights_once_the_switch_has_rested(table):
    table.tap()
    table.wait(5, lambda: table.events("spin"))
    table.wait(0.49)
    assert not table.lamp
    table.wait(0.02)
    assert table.lamp


@pytest.mark.parametrize("held_seconds", [0.1, 1, 4])
def test_an_adapter_that_sends_space_on_press_and_1_on_release_is_one_press(table, held_seconds):
    for presses in (1, 2):
        table.tap("key:space", 0.01)
        table.wait(held_seconds)
        table.tap("key:1", 0.01)
        assert spins(table) == presses


def test_a_nudged_or_rocked_knob_does_not_spin(table):
    for clicks in [1, -1] * 20 + [1, 1]:
        table.turn(clicks)
        table.wait(0.1)
    assert spins(table) == 0


def test_a_slow_weak_turn_of_a_few_clicks_spins(table):
    for _ in range(3):
        table.turn(1)
        table.wait(1.2)
    assert spins(table) == 1


def test_one_long_flick_is_one_spin_even_with_no_waiting_set():
    table = Table(game="lotti", spin={"seconds": 0}, input={"ignore_seconds": 0})
    for _ in range(20):
        table.turn(1)
        table.wait(0.03)
    assert spins(table) == 1


def test_a_flick_sets_the_direction_but_never_the_result():
    results = {}
    for clicks in (4, -4):
        table = Table(game="lotti")
        table.whim = lambda n: 0
        for _ in range(20):
            table.turn(clicks)
            before = table.scene.body.angles[0]
            table.wait(0.1)
            assert (table.scene.body.angles[0] - before) * clicks > 0
            table.settle()
        results[clicks] = table.events("spin", "result")
    assert results[4] == results[-4]
    assert len(set(results[4])) == 5


def test_a_button_that_is_unplugged_while_down_is_not_stuck(table):
    table.edge("knob", True, "pico")
    table.send(Unplugged("pico"))
    assert spins(table) == 0
    assert table.events("choices") == []
    table.edge("button", True, "pico")
    assert spins(table) == 1


def test_a_spin_is_stored_before_it_is_revealed(table):
    table.disk_seconds = 2.6
    table.tap()
    assert any(isinstance(effect, Store) for effect in table.effects)
    table.wait(2.5)
    assert table.events("spin") == []
    table.wait(0.1)
    assert table.events("spin", "result") == [table.journal[-1].fields["result"]]
    assert table.scene.badges == ()


def test_a_stalled_disk_holds_the_result_up_for_one_second_and_then_says_so(table):
    table.disk_seconds = 30
    table.press()
    assert table.events("spin")[0] - table.events("spinning")[0] == pytest.approx(3, abs=0.05)
    assert table.scene.badges == ("not-saving",)
    assert "not saving" in table.heard()
    table.wait(30)
    assert table.scene.badges == ()


def test_pulling_the_plug_in_mid_spin_buys_no_new_spin(table):
    table.rig("mole")
    table.tap()
    table.restart()
    assert table.events("spin", "result") == ["mole"]
    assert isinstance(table.scene.body, Result)


def test_after_a_proper_shutdown_the_wheel_waits_afresh(table):
    table.press()
    table.restart(interrupted=False)
    assert isinstance(table.scene.body, Dial)


def test_an_idle_box_dims_sleeps_and_still_spins(table):
    table.press()
    table.wait(301)
    assert table.scene.dim
    assert isinstance(table.scene.body, Result)
    assert table.box.deadline() is None
    table.tap()
    assert not table.scene.dim
    assert spins(table) == 2


def test_a_setting_shuts_an_idle_box_down():
    table = Table(game="lotti", shutdown_minutes=30)
    table.wait(29 * 60)
    table.press()
    table.wait(29 * 60)
    assert PowerOff() not in table.effects
    table.wait(2 * 60)
    assert PowerOff() in table.effects


def test_with_no_repeats_every_result_comes_up_before_any_comes_again_even_over_restarts():
    table = Table(game="die", spin={"no_repeats": True})
    for _ in range(18):
        table.press()
        table.restart(interrupted=False)
    results = table.events("spin", "result")
    assert [sorted(results[n : n + 6]) for n in (0, 6, 12)] == [list("123456")] * 3


def test_turns_go_round_and_survive_the_plug():
    table = Table(game="picnic", play="turns", players=["blue", "pink", "white"])
    for _ in range(4):
        table.press()
    assert table.events("turn", "player") == ["blue", "pink", "white", "blue", "pink"]
    assert table.heard().endswith("Pink, it's your turn.")
    result = table.last["spin"]["result"]
    table.restart()
    assert (table.last["turn"]["player"], table.last["spin"]["result"]) == ("pink", result)


def test_in_turns_someone_can_say_that_they_won_or_whose_turn_it_is():
    table = Table(game="die", play="turns", players=["red", "green"])
    table.menu("whose-turn", "green")
    table.restart()
    assert table.last["turn"]["player"] == "green"
    table.press()
    table.menu("someone-won", "green")
    assert table.events("over", "winners") == [["green"]]
    assert PlayTune("win") in table.effects
    assert table.last["turn"]["player"] == "red"


def test_only_the_very_last_spin_comes_back_after_a_power_cut():
    table = Table(game="lotti")
    table.spin("mole")
    table.menu("game", "all-dice", "die")
    table.spin("4")
    table.menu("game", "lotti")
    table.reports.clear()
    table.restart()
    table.menu("game", "die")
    assert "last spin" not in table.heard()
    assert table.events("spin") == []
