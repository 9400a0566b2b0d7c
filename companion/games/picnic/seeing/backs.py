"""Learns what the pineapple on the back of a tile looks like, from what the players say.

An animal stands on it, so all that is kept of its picture is the fruit's colour. Its leaves
are green in any set, and tell it from a yellow animal.
"""

from collections.abc import Callable, Sequence
from colorsys import hsv_to_rgb, rgb_to_hsv
from typing import NamedTuple

from companion.core.sighting import Palette
from companion.games.seeing.colours import Hue, hue_of
from companion.games.seeing.palettes import share_like, shares_of

_USUAL_FRUIT: Palette = ((215, 170, 55, 15),)


class _Likeness(NamedTuple):
    """How far a colour may be from the fruit's: in degrees either way, and in its strength."""

    redder: float
    greener: float
    strength: float


_PLAINLY, _A_HINT = _Likeness(9, 12, 0.72), _Likeness(10, 24, 0.6)
_RIPE = _Likeness(3.5, 4.5, 0.8)
"""So narrow a band holds no print and no orange animal, though it may hold a yellow one."""
_RIPE_ANGLE, _RIPE_STRENGTH = 41 / 360, 0.72


class Back(NamedTuple):
    palette: Palette
    front: Palette
    """A back may repeat the colours of its front."""
    is_animal: Callable[[Hue], bool]
    """Whether a hue may be that of an animal that stands on it."""
    animal_share: float
    """How much of a tile such an animal takes up."""
    animals: Sequence[str]
    """The colours of those that stand on it."""

    @property
    def bare(self) -> Palette:
        return tuple(each for each in self.palette if not self.is_animal(hue_of(each[:3])))


def _like(palette: Palette, fruit: Palette, likeness: _Likeness) -> Palette:
    """Lightness does not count: the fruit may be in the animal's shadow."""
    angle, strength, _ = rgb_to_hsv(*fruit[0][:3])
    return tuple(
        each
        for each in palette
        for own, vivid, _ in [rgb_to_hsv(*each[:3])]
        if -likeness.redder < 360 * (own - angle) < likeness.greener
        and vivid > likeness.strength * strength
    )


def _share(palette: Palette, fruit: Palette, likeness: _Likeness) -> float:
    return sum(each[3] for each in _like(palette, fruit, likeness)) / 100


def _ripe_share(palette: Palette, fruit: Palette) -> float:
    """One sight of the fruit may be dull or off in tint, so it is drawn towards the usual one."""
    angle, strength, _ = rgb_to_hsv(*fruit[0][:3])
    levels = hsv_to_rgb((angle + _RIPE_ANGLE) / 2, max(strength, _RIPE_STRENGTH), 255)
    red, green, blue = map(round, levels)
    return _share(palette, ((red, green, blue, 0),), _RIPE)


def pineapple_on(back: Back) -> Palette:
    """Returns the colour of the fruit on a back that has one; none if that cannot be told."""
    golden = _like(back.bare, _USUAL_FRUIT, _Likeness(13, 14, 0.6))
    fruit = [each for each in golden if 3 <= each[3] < 30]
    return max(((each,) for each in fruit), key=vividness, default=())


def vividness(fruit: Palette) -> float:
    """The more of a fruit is in sight, the less its colour is mixed with others."""
    return rgb_to_hsv(*fruit[0][:3])[1] if fruit else 0.0


def has_a_pineapple(back: Back, pineapple: Palette, blanks: Sequence[Back]) -> bool | None:
    """Returns None if the players have to be asked. `blanks` are known to have none."""
    fruit = pineapple or _USUAL_FRUIT
    alike = [blank for blank in blanks if _has_the_print_of(back, blank)]

    def beyond_its_print(palette: Palette, likeness: _Likeness) -> float:
        printed = (_share(blank.bare, fruit, likeness) for blank in alike)
        return _share(palette, fruit, likeness) - min(printed, default=0)

    golden, hint = (beyond_its_print(back.palette, each) for each in (_PLAINLY, _A_HINT))
    # Until the picture is learned it may have any colours, so all of a blank has to be known.
    may_say_no = pineapple or any(_unknown(back, blank) < 0.08 for blank in alike)
    has_leaves = _has_leaves(back) and not any(map(_has_leaves, alike))
    if hint < 0.01:  # An animal may hide all of the fruit. A green one has leaves of its own.
        may_be_hidden = has_leaves and "green" not in back.animals
        return False if may_say_no and not may_be_hidden else None
    is_under_yellow = "yellow" in back.animals
    is_golden_in_front = _share(back.front, fruit, _A_HINT) > 0.25
    ripe = _ripe_share(back.palette, fruit)
    printed = min((_ripe_share(blank.bare, fruit) for blank in alike), default=0)
    if pineapple and ripe - printed > (1.5 * back.animal_share if is_under_yellow else 0.025):
        return True
    if has_leaves:
        # Where yellow meets blue, the edge is green too.
        if is_under_yellow:
            has_fruit = ripe > 0 or hint > 1.3 * back.animal_share
        else:
            has_fruit = golden > 0.02 or (hint > 0.05 and not is_golden_in_front)
        return True if pineapple and has_fruit else None
    is_golden_too = len(_like(back.palette, fruit, _A_HINT)) > len(_like(back.bare, fruit, _A_HINT))
    of_the_animal = back.animal_share if is_golden_too else 0  # It may be yellow or orange itself.
    is_no_more = golden < 0.02 or hint < 1.6 * of_the_animal
    is_only_the_animal = is_golden_too and not ripe
    if is_only_the_animal or (is_no_more and _share(back.bare, fruit, _PLAINLY) < 0.03):
        return False if may_say_no else None
    may_be_print = is_golden_in_front and not alike and all(map(_repeats_its_front, blanks))
    beside_the_animal = max(golden - 1.5 * of_the_animal, beyond_its_print(back.bare, _PLAINLY))
    return True if pineapple and beside_the_animal > 0.055 and not may_be_print else None


def _has_leaves(back: Back) -> bool:
    """Whether something small on it is greener than all that is large."""

    def greenness(red: int, green: int, blue: int, _share: int) -> float:
        return (green - max(red, blue)) / (green + 20)

    printed = max([0.0, *(greenness(*each) for each in back.palette if each[3] >= 8)])
    return sum(each[3] for each in back.bare if greenness(*each) > printed + 0.05) >= 2


def _repeats_its_front(blank: Back) -> bool:
    [(main, _), *_] = shares_of(blank.front)
    return share_like(shares_of(blank.bare), [main], 1.5) > 0.1


def _has_the_print_of(back: Back, blank: Back) -> bool:
    """Whether two backs are the same, but for what may stand or be drawn on one."""
    return _unknown(blank, back) < 0.12 and _unknown(back, blank) < 0.3


def _unknown(back: Back, other: Back) -> float:
    """Returns the share of a back, beside its animal, that has no colour of the other."""
    bare, hues = shares_of(back.bare), (hue for hue, _ in shares_of(other.palette))
    return sum(share for _, share in bare) - share_like(bare, hues, 0.9)
