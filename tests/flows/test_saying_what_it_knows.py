"""Families with a real table judge the box. The benchmark has them play 200 games of each."""

import pytest

from companion.flows.referee import quick_pace
from companion.games import GAME_IDS
from tools.benchmark.truth import ABOUT_THE_WINNER, FAMILIES
from tools.simulation.family import Family, Habits


def played(game, seed, habits):
    family = Family(game, seed, habits)
    family.play()
    family.finish()
    return family


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("seed", range(0, len(FAMILIES), 3))
def test_nothing_that_it_says_or_shows_is_false_while_nobody_miscounts(game, seed):
    family = played(game, seed, FAMILIES[seed])
    assert not family.false
    assert (family.judged["the winner"], family.judged.total() > 40) == (1, True)


@pytest.mark.parametrize("game", GAME_IDS)
def test_with_miscounts_its_map_goes_wrong_but_the_table_still_names_the_winner(game):
    family = played(game, 0, Habits(miscounts=0.3, mashes=0.02))
    assert family.false["the map"]
    assert not any(family.false[kind] for kind in ABOUT_THE_WINNER)


@pytest.fixture
def guessing(monkeypatch):
    """Has the box take its first move whenever none is reported."""

    def guess(turn):
        return quick_pace.tell_in_short(turn._play, turn._moves[0], "told")

    monkeypatch.setattr(quick_pace.QuickTurn, "_go_on_untold", guess)


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_families_catch_a_box_that_guesses(game, guessing):
    family = Family(game, 1, Habits(tells=0, deviates=0.5))
    family.play()
    assert family.false["the map"] > family.judged["the map"] / 2
    assert family.false["the crown"]


def test_they_catch_a_winner_whom_nobody_named(guessing):
    assert played("lotti", 0, Habits(tells=0, deviates=1)).false["the winner"]
