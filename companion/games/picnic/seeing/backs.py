"""Learns what the pineapple on the back of a tile looks like, from what the players say.

Its picture is kept as two colours, the fruit's and the leaves', since an animal stands on it.
"""

from collections.abc import Callable, Sequence
from math import dist
from typing import NamedTuple

from companion.core.sighting import Palette
from companion.games.seeing.colours import Hue, hue_of
from companion.games.seeing.palettes import Shares, share_like, shares_of

_GOLD, _GREEN = hue_of((215, 170, 50)), hue_of((60, 130, 60))
_ALIKE, _A_HINT = 1.2, 1.9
"""How far a hue may be from another to pass for it, and to be a hint of it."""


class Back(NamedTuple):
    palette: Palette
    front: Palette
    """A back may repeat the colours of its front."""
    is_animal: Callable[[Hue], bool]
    """Whether a hue may be that of an animal that stands on it."""
    animal_share: float
    """How much of a tile such an animal takes up."""

    @property
    def bare(self) -> Shares:
        return tuple(each for each in shares_of(self.palette) if not self.is_animal(each[0]))


def pineapple_on(back: Back) -> Palette:
    """Returns the colours of the picture on a back that has it; none if they cannot be told."""
    entries = list(zip(shares_of(back.palette), back.palette, strict=True))

    def likest(usual: Hue, least: float) -> Palette:
        near = [
            (dist(hue, usual) - 3 * share, entry)
            for (hue, share), entry in entries
            if least <= share < 0.3 and dist(hue, usual) < _A_HINT and not back.is_animal(hue)
        ]
        return (min(near)[1],) if near else ()

    fruit = likest(_GOLD, 0.03)
    return fruit and fruit + likest(_GREEN, 0.01)


def has_a_pineapple(back: Back, pineapple: Palette, blanks: Sequence[Back]) -> bool | None:
    """Returns None if the players have to be asked. `blanks` are known to have none."""
    shares, learned = shares_of(back.palette), [hue for hue, _ in shares_of(pineapple)]
    fruit, leaves = [*learned[:1], _GOLD], learned[1:]
    alike = [blank for blank in blanks if _is_mostly(back, blank)]

    def beyond_its_print(hues: list[Hue], within: float) -> float:
        printed = (share_like(blank.bare, hues, within) for blank in alike)
        return share_like(shares, hues, within) - min(printed, default=0)

    golden, leafy = beyond_its_print(fruit, _ALIKE), beyond_its_print(leaves, _ALIKE)
    is_golden_in_front = share_like(shares_of(back.front), fruit, _A_HINT) > 0.3
    may_be_print = is_golden_in_front and not alike and all(map(_repeats_its_front, blanks))
    if any(back.is_animal(hue) for hue, _ in shares if share_like(((hue, 1),), fruit, _ALIKE)):
        if leaves and 0.01 < leafy < 0.1 and golden > 1.2 * back.animal_share and not may_be_print:
            return True
        is_blank = golden < 1.15 * back.animal_share and (leafy < 0.01 or leafy > 0.3)
        return False if is_blank and (learned or alike) else None
    glints = _glints(back) - min(map(_glints, alike), default=0)
    if beyond_its_print(fruit, _A_HINT) < 0.01 and glints < 0.01 and not 0.01 < leafy < 0.06:
        return False if learned or alike else None
    return True if learned and golden > 0.035 and not may_be_print else None


def _glints(back: Back) -> float:
    """Returns how much of a back is tinged with gold, as the rim of a fruit under an animal is."""
    main, ours = shares_of(back.palette)[0][0], back.bare
    return sum(
        share
        for hue, share in ours
        if dist(hue[1:], _GOLD[1:]) < min(2.4, dist(main[1:], _GOLD[1:]) - 0.7) and share < 0.08
    )


def _repeats_its_front(blank: Back) -> bool:
    [(main, _), *_] = shares_of(blank.front)
    return share_like(blank.bare, [main], 1.5) > 0.1


def _is_mostly(back: Back, blank: Back) -> bool:
    """Whether two backs have the same print, but for what may stand or be drawn on one."""

    def unknown(one: Back, other: Back) -> float:
        hues = [hue for hue, _ in shares_of(other.palette)]
        return sum(share for _, share in one.bare) - share_like(one.bare, hues, 0.9)

    return unknown(blank, back) < 0.12 and unknown(back, blank) < 0.3
