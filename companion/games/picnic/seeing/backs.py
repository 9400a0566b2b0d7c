"""Learns what the pineapple on the back of a tile looks like, from what the players say."""

from collections.abc import Callable, Sequence
from math import dist
from typing import NamedTuple

from companion.core.sighting import Palette
from companion.games.seeing.colours import Hue, hue_of
from companion.games.seeing.palettes import share_like, shares_of

_GOLD = hue_of((215, 170, 50))
_ALIKE = 1.0
_ANIMAL = 0.22
"""The most of a tile that an animal takes up."""


class Back(NamedTuple):
    palette: Palette
    front: Palette
    """A back may repeat the colours of its front."""
    is_animal: Callable[[Hue], bool]
    """Whether a hue may be that of an animal that stands on it."""


def pineapple_on(back: Back) -> Palette:
    """Returns the colour of the fruit on a back that has one; none if that cannot be told."""
    entries = zip(shares_of(back.palette), back.palette, strict=True)
    golden = [(hue, each) for (hue, share), each in entries if share > 0.03 and _is_golden(hue)]
    if not golden or any(back.is_animal(hue) for hue, _ in golden):
        return ()
    return (min(golden, key=lambda each: dist(each[0], _GOLD) - each[1][3] / 30)[1],)


def _is_golden(hue: Hue) -> bool:
    return dist(hue, _GOLD) < 1.8


def has_a_pineapple(back: Back, pineapple: Palette, blanks: Sequence[Back]) -> bool | None:
    """Returns None if the players have to be asked. `blanks` are known to have none."""
    shares = shares_of(back.palette)
    if pineapple:
        [(fruit, _)] = shares_of(pineapple)
        golden = share_like(shares, [fruit], _ALIKE)
        if share_like(shares, [fruit], 1.5 * _ALIKE) < 0.02:
            return False
        may_be_print = share_like(shares_of(back.front), [fruit], 1.5 * _ALIKE) > 0.25
        if golden > (_ANIMAL if back.is_animal(fruit) else 0.03) and not may_be_print:
            return True
    if not back.is_animal(_GOLD) and any(_has_nothing_more(back, blank) for blank in blanks):
        return False
    return None


def _has_nothing_more(back: Back, blank: Back) -> bool:
    hues = [hue for hue, _ in shares_of(blank.palette) if not blank.is_animal(hue)]
    rest = tuple((hue, share) for hue, share in shares_of(back.palette) if not back.is_animal(hue))
    unknown = sum(share for _, share in rest) - share_like(rest, hues, _ALIKE)
    return unknown < 0.1 and not any(_is_golden(hue) for hue, _ in rest)
