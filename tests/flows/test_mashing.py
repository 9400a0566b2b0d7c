from itertools import product
from typing import get_args

import pytest

from companion.core.settings import Mode
from companion.flows import spinner
from companion.games.match import Match
from tools.simulation.mash import Masher

CASES = list(product(("lotti", "picnic"), get_args(Mode)))


@pytest.mark.parametrize(("game", "mode"), CASES)
def test_mashing_leads_to_no_crash_no_dead_end_and_no_spin_lost_or_bought(game, mode):
    seed = CASES.index((game, mode))
    masher = Masher(seed, game, "referee", ("guided", "quick")[seed % 2], mode)
    masher.mash(1500)
    assert masher.seen["choices"] > 20


@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_mashing_under_a_camera_goes_well_too_and_has_moves_taken_as_seen(game):
    def has_a_move_seen(seed):
        masher = Masher(seed, game, "referee", "quick", "direct", has_a_camera=True)
        masher.mash(600)
        return masher.seen[f"{game} move seen"]

    assert any(map(has_a_move_seen, range(20)))


def test_the_masher_notices_an_undo_that_buys_a_spin(monkeypatch):
    undone = Match.undone

    def forgetting(match):
        record = undone(match)
        match.spin = ""
        return record

    monkeypatch.setattr(Match, "undone", forgetting)
    with pytest.raises(AssertionError, match=r"bought|another spin"):
        for seed in range(20):
            Masher(seed, "lotti", "referee", "guided", "direct").mash(900)


def test_the_masher_notices_a_spin_that_the_plug_loses(monkeypatch):
    start = spinner.Spinner.__init__

    def forgetting(way, context):
        start(way, context)
        way._comes_back = False

    monkeypatch.setattr(spinner.Spinner, "__init__", forgetting)
    with pytest.raises(AssertionError, match="lost"):
        for seed in range(20):
            Masher(seed, "die", "spinner", "guided", "direct").mash(900)
