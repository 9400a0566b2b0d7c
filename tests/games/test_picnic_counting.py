"""The counters on the tiles are counted as they lie, and by the rulebook where none is seen."""

from random import Random

import pytest

from companion.core.sighting import TileLook
from companion.games.picnic.seeing.counting import counters_on
from companion.games.picnic.table import DESTINATIONS
from tools.films.picnic.games import Shot, filmed_game
from tools.films.picnic.scoring import Family, miscounted_tiles, seen
from tools.films.picnic.table import FilmedPicnic

FOODS = ((200, 45, 50), (235, 130, 35), (230, 85, 95))
BY_THE_BOOK = (1,) * 8 + (2,) * 8


def counted(counts, foods=FOODS, printed=()):
    """The tiles lie ever further out, and the foods are laid in turn."""
    laid = iter(foods * 11)
    tiles = [
        TileLook(
            (1.2 + 0.12 * tile, 0),
            (),
            patches=(*((next(laid), 0.05) for _ in range(count)), *printed),
        )
        for tile, count in enumerate(counts)
    ]
    return counters_on(tiles, (0, 0))


@pytest.mark.parametrize(
    "counts",
    [
        BY_THE_BOOK,
        BY_THE_BOOK[::-1],
        (2, *BY_THE_BOOK[1:-1], 1),
        (1,) * 16,
        (0, 0, 0, 0) + (2,) * 12,
    ],
)
def test_counters_are_counted_as_they_lie(counts):
    assert counted(counts) == counts


def test_print_that_is_reddish_but_of_no_foods_colour_is_not_counted():
    counts = BY_THE_BOOK[::-1]
    assert counted(counts, printed=[((240, 150, 190), 0.06), ((110, 75, 45), 0.05)]) == counts


def test_a_food_that_lies_mostly_in_pairs_is_not_taken_for_single_counters():
    apple, carrot, melon = FOODS
    pairs = (apple, apple) * 3 + (carrot, carrot) * 3 + (melon, apple, melon, carrot)
    counts = BY_THE_BOOK[::-1]
    assert counted(counts, foods=(*pairs, apple, carrot, *[melon] * 6)) == counts


def test_where_it_sees_no_food_the_rulebook_counts():
    assert counted((0,) * 16) == BY_THE_BOOK
    assert counted(BY_THE_BOOK[::-1], foods=((40, 40, 200),) * 3) == BY_THE_BOOK


def test_it_never_counts_more_than_the_game_has():
    assert sum(counted((2,) * 16)) <= 24


@pytest.mark.parametrize("seed", [10, 28, 42, 311, 315])
def test_a_rendered_spread_is_counted_though_its_furthest_tiles_were_judged_by_eye(seed):
    [opening] = seen(filmed_game(FilmedPicnic(seed), Random(seed), 0))
    assert miscounted_tiles(Family().set_up(opening).outing, opening.shot.after) == 0


def test_a_rendered_spread_with_two_counters_on_the_nearest_tiles_is_counted_as_it_lies():
    table = FilmedPicnic(13)
    usual = real = table.spread()
    by_count = sorted(DESTINATIONS, key=lambda tile: len(usual.counters[tile]))
    for tile, other in zip(by_count, reversed(by_count), strict=True):
        real = real.with_counters(tile, list(usual.counters[other]))
    [opening] = seen([Shot("opening", real, "", real, table.picture(real), table.in_picture())])
    assert miscounted_tiles(Family().set_up(opening).outing, real) == 0
