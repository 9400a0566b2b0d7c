"""What the box notes of a press, and what the notes of simulated children give back."""

from statistics import median

import pytest

from companion.core.progress.notes import Chose, Invited, Practised, Stray
from companion.core.progress.sessions import figures_of
from companion.protocol.effects import KeepNote
from tests.flows.matches import race
from tools.simulation.children import HABITS, SESSIONS, Pupil
from tools.simulation.simulator import Table

TURNS = {"play": "turns", "players": ["red", "yellow"]}


def owl(**keys):
    return {"owl": {"colour": "red", "notes": True, **keys}}


def noted(table):
    return [effect.note for effect in table.effects if isinstance(effect, KeepNote)]


def test_a_press_is_timed_from_the_end_of_the_first_invitation_to_when_it_began():
    table = Table(game="die", people=owl(hold_seconds=1))
    table.heard()
    table.wait(70)
    table.tap(seconds=1.2)
    assert noted(table) == [Invited(pressed=True, seconds=70)]


def test_a_spin_by_way_of_the_menu_is_one_slow_answer():
    table = Table(game="die", people=owl(mode="auto-scan"))
    table.heard()
    began = table.now
    table.wait(46)
    table.press()
    table.wait(10)
    seconds = table.now - began
    table.press()
    assert noted(table) == [Invited(pressed=True, seconds=round(seconds, 2))]


def test_nothing_is_noted_while_idle_in_the_menu_or_for_anyone_else():
    table = Table(game="die", **TURNS, people=owl() | {"fox": {"colour": "yellow"}})
    table.menu("volume")
    for _ in range(4):
        table.tap()
    table.restart()
    table.wait(7200)
    assert noted(table) == []
    table.press()
    table.press()
    assert noted(table) == [Invited(pressed=True)]
    table = Table(game="die", people=owl(notes=False, mode="auto-scan"))
    table.press()
    assert noted(table) == []


@pytest.mark.parametrize("helper", ["knob", "button"])
def test_a_helpers_spin_is_an_invitation_with_no_press(helper):
    table = Table(game="die", **TURNS, people=owl(jack=1))
    table.press(helper)
    assert noted(table) == [Invited(pressed=False)]


@pytest.mark.parametrize("mode", ["direct", "auto-scan"])
@pytest.mark.parametrize("notes", [True, False])
def test_a_shared_switch_with_no_turns_is_nobodys(mode, notes):
    table = Table(game="die", people=owl(mode=mode) | {"fox": {"colour": "yellow", "notes": notes}})
    table.press()
    assert noted(table) == []


def test_early_and_ignored_presses_are_told_apart():
    table = Table(game="die", people=owl(hold_seconds=0.2))
    table.tap(seconds=0.1)
    for pause in (0.2, 0.8, 0):
        table.tap(seconds=0.3)
        table.wait(pause)
    knock, spin, *others = noted(table)
    assert (knock, spin.pressed) == (Stray("ignored"), True)
    assert others == [Stray("ignored", 0.2), Stray("early", 0.8)]


def test_a_move_is_noted_with_its_round_and_whether_the_scan_had_moved_on():
    table = race(red=(2, 7), people=owl(mode="auto-scan"))
    table.spin("2")
    table.wait(60, lambda: len(table.events("focus")) == len(table.offered) + 1)
    table.wait(0.3)
    table.press()
    assert noted(table)[1:] == [Chose(rounds=2, seconds=2.3, late=True)]


def test_a_press_before_the_cue_is_early_and_a_try_that_failed():
    table = Table(game="die", people=owl())
    table.menu("settings", "switches", "timings", "red", "practice", "timing")
    table.press()
    table.wait(20, lambda: "Press now!" in table.events("say", "text"))
    table.heard()
    table.wait(3)
    table.tap()
    assert noted(table) == [
        Stray("early"),
        Practised("timing", right=False),
        Practised("timing", right=True),
        Invited(pressed=True, seconds=3),
    ]


@pytest.mark.parametrize("name", HABITS)
def test_notes_give_a_childs_habits_back_and_the_suggestion_halves_wrong_choices(name, tmp_path):
    child = Pupil(HABITS[name], tmp_path / "before").play()
    sessions = child.sessions
    assert len(sessions) == SESSIONS
    for session, true in zip(sessions, child.responses, strict=True):
        assert figures_of([session]).median_seconds == pytest.approx(median(true), abs=0.5)
    whole = figures_of(sessions)
    assert whole.presses == whole.invitations == 80
    assert (whole.choice_tries, whole.choice_tries - whole.choice_right) == (
        child.choices,
        child.wrong_choices,
    )
    strays = whole.early_presses + whole.ignored_presses
    # A tremor that steps a scan on cannot be told from a press that was meant.
    assert child.extra_presses / 3 <= strays <= child.extra_presses
    assert child.suggested(after=0) == []
    timings = {each.key: each.seconds for each in child.suggested(after=3)}
    if name == "early":  # The box takes no press before it has asked, so they lose nothing.
        assert (whole.early_presses, child.wrong_choices, timings) == (child.extra_presses, 0, {})
        return
    helped = Pupil(HABITS[name], tmp_path / "after", **timings).play(4)
    assert helped.wrong_choices / helped.choices < child.wrong_choices / child.choices / 2
    assert [each for each in helped.suggested() if each.why != "prompt"] == []


@pytest.mark.parametrize("game", ["surprise", "timing"])
@pytest.mark.parametrize("seconds", [50, 70, 200])
def test_a_slow_press_in_practice_is_one_invitation_and_brings_an_animal(game, seconds):
    table = Table(game="die", people=owl())
    table.menu("settings", "switches", "timings", "red", "practice", game)
    if game == "timing":
        table.wait(20, lambda: "Press now!" in table.events("say", "text"))
    table.heard()
    table.wait(seconds)
    table.tap()
    assert table.scene.body.festive
    assert noted(table) == [Practised(game, right=True), Invited(pressed=True, seconds=seconds)]


def test_a_child_in_direct_mode_finds_every_animal_with_one_switch():
    table = Table(game="die", people=owl())
    table.menu("settings", "switches", "timings", "red", "practice", "choice", "4")
    for _ in range(5):
        table.heard()
        assert table.wait(20, lambda: table.focused == table.scene.beside[0])
        table.wait(1)
        table.press()
    tries = [note for note in noted(table) if isinstance(note, Practised)]
    assert tries == [Practised("choice", right=True)] * 5


def test_a_break_is_not_a_slow_press():
    table = Table(game="die", people=owl())
    table.wait(1200)
    table.tap()
    assert noted(table) == [Invited(pressed=True)]


def test_a_child_who_never_presses_is_noted_when_the_menu_is_opened():
    table = Table(game="die", people=owl())
    table.wait(900)
    table.menu()
    assert noted(table) == [Invited(pressed=False)]
