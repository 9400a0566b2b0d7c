"""Whether the back of a tile shows a pineapple, with an animal standing on it."""

import pytest

from companion.games.picnic.seeing.backs import Back, has_a_pineapple
from companion.games.seeing.colours import hue_of

CARD, FOREST = (200, 195, 185), ((40, 100, 60, 100),)
GOLD, LEAF, VIOLET = (215, 170, 50), (70, 135, 65), (120, 70, 170)
BLUE, YELLOW = (50, 80, 150), (210, 172, 45)
ORANGE, GREEN = (215, 140, 25), (40, 130, 60)
NAMES = {BLUE: "blue", YELLOW: "yellow", ORANGE: "orange", GREEN: "green"}
ORANGE_IN_THE_LIGHT = (215, 150, 60)
LEARNED = ((*GOLD, 15),)


def back(animal, shares):
    palette = (*CARD, 100 - sum(shares.values())), *((*c, share) for c, share in shares.items())
    return Back(palette, FOREST, lambda hue: hue == hue_of(animal), 0.13, [NAMES[animal]])


@pytest.mark.parametrize(
    ("animal", "shares", "learned", "verdict"),
    [
        (BLUE, {BLUE: 13, GOLD: 12}, LEARNED, True),
        (BLUE, {BLUE: 13}, LEARNED, False),
        (YELLOW, {YELLOW: 17}, LEARNED, False),
        (YELLOW, {YELLOW: 17, LEAF: 4}, LEARNED, True),
        (BLUE, {BLUE: 13, GOLD: 4}, LEARNED, True),
        (BLUE, {BLUE: 13, LEAF: 4}, LEARNED, None),
        (GREEN, {GREEN: 13, LEAF: 4}, LEARNED, False),
        (ORANGE, {ORANGE: 9, ORANGE_IN_THE_LIGHT: 5}, LEARNED, False),
        (ORANGE, {ORANGE: 13, GOLD: 4}, LEARNED, True),
        (BLUE, {BLUE: 13, GOLD: 12, LEAF: 4}, (), None),
        (BLUE, {BLUE: 13, VIOLET: 12}, (), None),
        (BLUE, {BLUE: 13}, (), False),
    ],
)
def test_it_answers_only_what_it_has_learned(animal, shares, learned, verdict):
    assert has_a_pineapple(back(animal, shares), learned, [back(BLUE, {BLUE: 13})]) is verdict
