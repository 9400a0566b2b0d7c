"""Whether the back of a tile shows a pineapple, with an animal standing on it."""

import pytest

from companion.core.sighting import TileLook
from companion.games.picnic.seeing.backs import back_of, has_a_pineapple, pineapple_on
from companion.games.seeing.colours import hue_of
from tools.simulation.tile_camera import face

CARD, SHADOW = (200, 195, 185), (130, 127, 120)
GOLD, LEAF, VIOLET, BLACK = (215, 170, 50), (70, 135, 65), (120, 70, 170), (15, 15, 15)
BLUE, YELLOW = (50, 80, 150), (210, 172, 45)
ORANGE, GREEN = (215, 125, 25), (40, 130, 60)
NAMES = {BLUE: "blue", YELLOW: "yellow", ORANGE: "orange", GREEN: "green"}
ORANGE_IN_THE_LIGHT = (215, 150, 60)
LEARNED = ((*GOLD, 15),)


def tile(shares):
    return TileLook((0, 0), *face(CARD, list(shares.items())))


def back(shares):
    """The first thing on it is the animal."""
    animal = next(iter(shares))
    return back_of(tile(shares), NAMES[animal], lambda hue: hue == hue_of(animal), 0.13)


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ({BLUE: 13, GOLD: 12}, True),
        ({BLUE: 13, GOLD: 2, LEAF: 3}, True),
        ({BLUE: 13, GOLD: 4}, True),
        ({BLUE: 13}, False),
        ({BLUE: 13, VIOLET: 12}, False),
        ({BLUE: 13, LEAF: 6}, None),
        ({BLUE: 13, LEAF: 2, VIOLET: 4}, None),
        ({YELLOW: 15}, False),
        ({YELLOW: 17, LEAF: 4}, True),
        ({GREEN: 13, LEAF: 4}, False),
        ({ORANGE: 9, ORANGE_IN_THE_LIGHT: 5}, False),
        ({ORANGE: 13, GOLD: 4, LEAF: 3}, True),
        ({YELLOW: 22}, None),
        ({YELLOW: 30}, True),
    ],
)
def test_a_pineapple_that_has_been_learned_is_told_from_the_animal(shares, verdict):
    assert has_a_pineapple(back(shares), LEARNED, []) is verdict


@pytest.mark.parametrize("picture", [{GOLD: 12, LEAF: 4}, {VIOLET: 12}, {BLACK: 12}])
def test_until_then_it_asks_about_a_picture_of_any_colour(picture):
    assert has_a_pineapple(back({GREEN: 13, **picture}), (), [tile({BLUE: 13})]) is None


@pytest.mark.parametrize("animal", NAMES)
def test_it_does_not_ask_about_a_back_with_only_the_animal_and_its_shadow(animal):
    assert has_a_pineapple(back({animal: 13, SHADOW: 8}), (), []) is False


def test_nor_about_print_that_it_has_seen_on_a_blank():
    printed = {GREEN: 13, VIOLET: 12}
    assert has_a_pineapple(back(printed), (), [tile(printed)]) is False


def test_a_ring_round_the_middle_is_no_pineapple():
    assert has_a_pineapple(back({BLUE: 13, CARD: 35, GOLD: 25}), LEARNED, []) is False


@pytest.mark.parametrize("learned", [LEARNED, ()])
def test_nor_are_leaves_in_a_border_that_reaches_into_the_middle(learned):
    assert has_a_pineapple(back({BLUE: 13, CARD: 15, LEAF: 30}), learned, []) is False


def test_a_golden_border_that_reaches_into_the_middle_is_not_announced_as_one():
    assert has_a_pineapple(back({BLUE: 13, CARD: 20, GOLD: 30}), LEARNED, []) is not True


def test_it_learns_the_fruit_and_not_the_animal():
    [(*colour, _)] = pineapple_on(back({ORANGE: 13, GOLD: 6, LEAF: 3}))
    assert tuple(colour) == GOLD
    assert pineapple_on(back({ORANGE: 13, LEAF: 3})) == ()
