"""Sight on rendered spreads of Picnic."""

from copy import deepcopy
from functools import cache
from itertools import combinations, islice
from math import dist
from random import Random

import numpy as np
import pytest

from companion.games.seeing.overlay import overlays
from companion.sight.eye import Eye
from companion.sight.hands import AT_REST
from companion.sight.loose import eye as loose
from companion.sight.loose.eye import LooseEye
from companion.sight.pictures import decode
from tools.films.picnic.games import filmed_game
from tools.films.picnic.scoring import Family, seen
from tools.films.picnic.table import FilmedPicnic

ROUND, SQUARE, HEXAGONAL, GREY_ON_GREY = 12, 13, 6, 41


class Spread:
    def __init__(self, seed):
        self.table, self.eye = FilmedPicnic(seed), LooseEye(17)
        self.outing = self.table.spread(("red", "blue"))
        self.first = self.look()
        self.spots = self.table.in_picture()
        self.true = np.linalg.norm(self.eye.spots[:, None] - self.spots, axis=2).argmin(axis=1)

    def pixels(self, outing=None, hand_over=None):
        return decode(self.table.picture(outing or self.outing, hand_over))

    def look(self, outing=None, hand_over=None):
        return self.eye.look(self.pixels(outing, hand_over))

    def changed(self, sighting):
        return {self.true[i] for i, tile in enumerate(sighting.tiles) if tile.change > 0.06}


_spread = cache(Spread)


@pytest.fixture
def spread():
    return deepcopy(_spread(ROUND))


@pytest.mark.parametrize("seed", [ROUND, SQUARE, HEXAGONAL])
def test_tiles_of_any_outline_are_found_and_measured_in_their_own_widths(seed):
    spread = _spread(seed)
    found, real = [tile.at for tile in spread.first.tiles], spread.outing.table.spots
    assert overlays(found, real) == [tuple(spread.true)]
    ratios = [
        dist(found[a], found[b]) / dist(real[spread.true[a]], real[spread.true[b]])
        for a, b in combinations(range(17), 2)
    ]
    assert np.median(ratios) == pytest.approx(1, abs=0.12)
    assert np.std(ratios) < 0.03


def test_a_move_changes_its_tiles_and_neither_a_string_nor_a_jog_does(spread):
    moved = spread.outing.with_animal(1, 0, 5)
    spread.look(moved)
    spread.table.jog_a_tile(9)
    assert spread.changed(spread.look(moved.with_animal(1, 0, 11))) == {5, 11}


def test_a_hand_covers_the_tiles_and_leaves_no_change_behind(spread):
    hand = spread.pixels(hand_over=0)
    assert [spread.eye.look(hand, wait).state for wait in (1, AT_REST)] == ["covered"] * 2
    assert spread.changed(spread.look()) == set()


def test_a_tile_that_is_missing_is_counted_at_first_sight_and_later(spread):
    spread.table.mislay(3)
    picture = spread.pixels()
    for eye in (LooseEye(17), spread.eye):
        sighting = eye.look(picture, AT_REST)
        assert (sighting.hindrance, sighting.counted) == ("miscount", 16)


def test_a_tile_in_the_tone_of_its_table_is_missed_when_it_is_pushed_under_another():
    table, eye = FilmedPicnic(GREY_ON_GREY), LooseEye(17)
    table.spread(("red", "yellow"))
    outing = table.spread()
    assert eye.look(decode(table.picture(outing))).tiles
    table.push_half_under_the_next(5)
    assert eye.look(decode(table.picture(outing)), AT_REST).counted == 16


def test_tiles_that_are_spread_anew_are_found_afresh(spread):
    outing = spread.table.spread()
    sighting = spread.eye.look(spread.pixels(outing), AT_REST)
    assert sighting.afresh
    assert overlays([tile.at for tile in sighting.tiles], outing.table.spots)


def test_what_is_no_spread_is_lost_with_its_reason(spread):
    picture, noise = spread.pixels(), np.random.default_rng(1).integers(0, 255, (300, 400, 3))
    others = np.full((480, 640, 3), 150), noise, picture[:8], picture[:1, :1], picture // 12
    for eye in (LooseEye(17), spread.eye):
        sightings = [eye.look(np.array(each, np.uint8)) for each in others]
        assert [each.state for each in sightings] == ["lost"] * len(others)
        assert (sightings[0].hindrance, sightings[-1].hindrance) == ("no_tiles", "dark")


def test_a_marked_photo_finds_tiles_that_cannot_be_told_from_their_table(spread, monkeypatch):
    monkeypatch.setattr(loose, "find_spread", lambda picture, count: None)
    photo = spread.pixels()
    eye = LooseEye(17, Eye(photo, (spread.spots / photo.shape[1::-1]).tolist()))
    found = [tile.at for tile in eye.look(spread.pixels()).tiles]
    assert overlays(found, spread.outing.table.spots) == [tuple(range(17))]


def test_a_family_is_asked_less_the_second_time_under_another_lamp():
    table, family = FilmedPicnic(SQUARE), Family()
    openings = (next(seen(filmed_game(table, Random(1), 0))) for _ in range(2))
    set_ups = [family.set_up(each) for each in openings]
    assert [(bool(each.outing), each.inputs) for each in set_ups] == [(True, 6), (True, 2)]


def test_a_tile_that_is_turned_under_a_shadow_does_not_blind_it():
    """In this film's last picture, a bystander's shadow comes as a tile under it is turned."""
    *_, last = seen(islice(filmed_game(FilmedPicnic(37), Random(37), 80), 55))
    assert (last.shot.kind, last.sighting.state) == ("legal", "clear")
