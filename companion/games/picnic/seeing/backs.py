"""Learns what the pineapple on the back of a tile looks like, from what the players say.

An animal stands on it, so all that is kept of its picture is the fruit's colour. Its leaves
are green in any set, and tell it from a yellow animal. Only the middle of a back is read,
since what is printed round that is the same with a pineapple and without. Amounts are in
dots of the tile's thumbnail.
"""

from collections.abc import Callable, Sequence
from colorsys import rgb_to_hsv
from itertools import product
from math import dist, hypot
from statistics import median_high
from typing import NamedTuple

from companion.core.sighting import THUMBNAIL, Palette, Rgb, TileLook
from companion.games.seeing.colours import Hue, hue_of
from companion.games.seeing.palettes import share_like, shares_of

_FROM_THE_CENTRE = [
    dist((row + 0.5, column + 0.5), (THUMBNAIL / 2, THUMBNAIL / 2)) / THUMBNAIL
    for row, column in product(range(THUMBNAIL), repeat=2)
]
_MIDDLE = [3 * dot for dot, out in enumerate(_FROM_THE_CENTRE) if out < 0.29]
"""Where each of the 52 dots that are read starts in a thumbnail."""
_SURROUND = [3 * dot for dot, out in enumerate(_FROM_THE_CENTRE) if 0.29 <= out < 0.43]
_USUAL_FRUIT: Rgb = (215, 168, 55)
_ANOTHER_HUE = 0.6
_SPECKS = 2
"""So many dots of any colour may be a string, or noise."""
_A_PATCH, _LARGEST_ANIMAL = 6, 18


class Back(NamedTuple):
    dots: Sequence[Rgb]
    surround: Sequence[Rgb]
    picture: Sequence[Rgb]
    """Those that are neither the card, the animal, a blur of the two, nor the print round it."""
    leaves: int
    """How many of the picture's are greener than the card."""
    glints: int
    """How many are golden, and not like the print."""
    animal: str
    """The colour of the one that stands on it."""
    animal_dots: float


def back_of(tile: TileLook, animal: str, likeness: Callable[[Hue], float], share: float) -> Back:
    """`likeness` says how well a hue passes for the animal, which takes up a share of the tile."""
    dots, shares = _dots_of(tile, _MIDDLE), shares_of(tile.palette)
    hues = {dot: hue_of(dot) for dot in dots}
    bare = [d for d in dots if likeness(hues[d]) < 0.5 and not _is_like(d, _USUAL_FRUIT, 13, 16)]

    def commonness(dot: Rgb) -> float:
        in_the_middle = sum(dist(hues[dot], hues[other]) < 0.5 for other in bare)
        return in_the_middle + 30 * share_like(shares, [hues[dot]], _ANOTHER_HUE)

    card = max(bare, key=commonness, default=dots[0])
    own = [max(hues.values(), key=likeness), *(hue for hue, _ in shares if likeness(hue) > 0.3)]
    picture = [d for d in dots if not any(_is_a_mix(hues[d], hues[card], each) for each in own)]
    surround = _dots_of(tile, _SURROUND)
    border = list(map(hue_of, surround))
    printed = {dot for dot in picture if _is_print(hues[dot], border)}
    picture = [dot for dot in picture if _is_a_glint(dot) or dot not in printed]
    glints = sum(_is_a_glint(dot) and dot not in printed for dot in picture)
    leaves = sum(_greenness(dot) > max(0, _greenness(card)) + 0.06 for dot in picture)
    return Back(dots, surround, picture, leaves, glints, animal, min(130 * share, _LARGEST_ANIMAL))


def _dots_of(tile: TileLook, starts: Sequence[int]) -> list[Rgb]:
    dots = tile.thumbnail
    return [(dots[at], dots[at + 1], dots[at + 2]) for at in starts]


def _is_print(hue: Hue, border: Sequence[Hue]) -> bool:
    """A border reaches into the middle when a tile is seen at a slant."""
    return sum(dist(hue, other) < 0.8 for other in border) >= _A_PATCH


def _is_a_glint(dot: Rgb) -> bool:
    return _is_like(dot, _USUAL_FRUIT, 13, 20)


def _is_a_mix(hue: Hue, one: Hue, other: Hue) -> bool:
    """Whether a hue lies between two others, in the light or in a shadow."""
    at, start, end = (complex(*each[1:]) for each in (hue, one, other))
    along = 0 if start == end else max(0, min(1, ((at - start) / (end - start)).real))
    lighter, darker = hue[0] - max(one[0], other[0]) - 0.2, min(one[0], other[0]) - hue[0] - 1
    off = abs(at - start - along * (end - start))
    return hypot(off, 2 * max(0, lighter, darker)) <= _ANOTHER_HUE


def _greenness(dot: Rgb) -> float:
    red, green, blue = dot
    return (green - max(red, blue)) / (green + 20)


def _is_like(dot: Rgb, fruit: Rgb, redder: float, greener: float) -> bool:
    """The limits are in degrees. Lightness does not count: the fruit may be in a shadow."""
    (own, vivid, _), (angle, strength, _) = rgb_to_hsv(*dot), rgb_to_hsv(*fruit)
    return -redder < 360 * (own - angle) < greener and vivid > 0.68 * strength


def pineapple_on(back: Back) -> Palette:
    """Returns the colour of the fruit on a back that has one; none if that cannot be told."""
    dots = back.dots if back.animal in ("yellow", "orange") else back.picture
    redder = 5 if back.animal == "orange" else 13
    golden = [dot for dot in dots if _is_like(dot, _USUAL_FRUIT, redder, 16)]
    if len(golden) <= _SPECKS:
        return ()
    purest = sorted(golden, key=lambda dot: rgb_to_hsv(*dot)[1])[len(golden) // 2 :]
    red, green, blue = map(median_high, zip(*purest, strict=True))
    return ((red, green, blue, len(golden)),)


def vividness(fruit: Palette) -> float:
    """The more of a fruit is in sight, the less its colour is mixed with others."""
    return rgb_to_hsv(*fruit[0][:3])[1] if fruit else 0.0


def has_a_pineapple(back: Back, pineapple: Palette, blanks: Sequence[TileLook]) -> bool | None:
    """Returns None if the players have to be asked. `blanks` are known to have none."""
    may_be_hidden = back.leaves > 0 and len(back.picture) >= _A_PATCH
    if pineapple and (back.glints > _SPECKS or min(back.glints, back.leaves) >= _SPECKS):
        return True
    if pineapple:
        # One sight of the fruit may be dull or off in tint, so it is drawn towards the usual one.
        seen = zip(pineapple[0][:3], _USUAL_FRUIT, strict=True)
        red, green, blue = ((own + usual) // 2 for own, usual in seen)
        verdict = _shows(back, (red, green, blue))
        is_doubtful = may_be_hidden or _shows(back, _USUAL_FRUIT) is not False
        return None if verdict is False and is_doubtful else verdict
    # Until the picture is learned it may have any colours, so a blank has to have none that is new.
    known = [hue_of(dot) for blank in blanks for dot in _dots_of(blank, _MIDDLE)]
    new = [h for h in map(hue_of, back.picture) if all(dist(h, k) > _ANOTHER_HUE for k in known)]
    is_plain = len(new) <= _SPECKS and not may_be_hidden
    return False if is_plain and _shows(back, _USUAL_FRUIT) is False else None


def _shows(back: Back, fruit: Rgb) -> bool | None:
    """A yellow animal is as golden as the fruit, and so are the lit parts of an orange one."""
    redder = 4.5 if back.animal == "orange" else 9
    golden = sum(_is_like(dot, fruit, redder, 12) for dot in back.dots)
    allowances = {"yellow": (back.animal_dots, 5), "orange": (2, 3)}
    of_the_animal, give_or_take = allowances.get(back.animal, (0, _SPECKS))
    more = golden - of_the_animal
    if back.leaves < _SPECKS:
        if more <= give_or_take:
            return False
        if sum(_is_like(dot, fruit, 9, 12) for dot in back.surround) > 2 * _A_PATCH:
            return None  # The card or its border is golden.
        # What may be a blur of the animal takes more gold to tell.
        plenty = give_or_take + 4 if len(back.picture) > 2 * _SPECKS else 3.5 * give_or_take
        return True if more > plenty else None
    if more > 1:
        return True
    # The animal may hide nearly all of the fruit, but a little green alone is the print.
    has_a_glint = any(_is_like(dot, fruit, 13, 20) for dot in back.picture)
    is_print = back.leaves < _A_PATCH and more < 1 and not has_a_glint
    return False if is_print else None
