"""Sorts the tiles that were seen into the picnic and four of a kind."""

from collections.abc import Mapping, Sequence
from itertools import combinations, permutations, product
from math import dist, exp
from typing import NamedTuple

from companion.core.sighting import Palette, TileLook
from companion.games.picnic.table import KINDS, TILES_OF_A_KIND
from companion.games.seeing.colours import Hue, hue_of
from companion.games.seeing.palettes import in_the_light_of, shares_of, unlikeness

Group = tuple[int, ...]
_Apart = Mapping[tuple[int, int], float]
USUAL_LOOKS: dict[str, Palette] = {
    "garden": ((150, 190, 110, 70), (225, 150, 170, 30)),
    "mountain": ((160, 175, 200, 100),),
    "forest": ((60, 110, 60, 100),),
    "countryside": ((210, 185, 100, 100),),
}
"""What such a picture often looks like. It only says which answer is offered first."""
_FOOD = [hue_of(rgb) for rgb in ((195, 45, 45), (220, 125, 40), (215, 85, 100))]
_OFF_CENTRE = 0.8
"""How much better the others must sort for each tile width that the picnic is off the middle."""


class Sorted(NamedTuple):
    picnic: int
    groups: tuple[Group, ...]
    """The most typical tile of each is its first."""


def sort_tiles(tiles: Sequence[TileLook], picnic: int | None = None) -> Sorted:
    """The picnic is the middle one. Of several there, it is the one that has no like."""
    apart: dict[tuple[int, int], float] = {(tile, tile): 0 for tile in range(len(tiles))}
    shares = [shares_of(tile.palette) for tile in tiles]
    for a, b in combinations(range(len(tiles)), 2):
        apart[a, b] = apart[b, a] = unlikeness(shares[a], shares[b])
    middle = [sum(axis) / len(tiles) for axis in zip(*(tile.at for tile in tiles), strict=True)]
    off_centre = [dist(tile.at, middle) for tile in tiles]
    central = sorted(range(len(tiles)), key=off_centre.__getitem__)[:4]
    tried = {
        each: _grouped([tile for tile in range(len(tiles)) if tile != each], apart)
        for each in (central if picnic is None else [picnic])
    }

    def misfit(each: int) -> float:
        return sum(_spread(group, apart) for group in tried[each]) + _OFF_CENTRE * off_centre[each]

    def unlike(tile: int, group: Group) -> float:
        return sum(apart[tile, other] for other in group) / len(set(group) - {tile})

    best = min(tried, key=misfit)
    groups = tuple(tuple(sorted(g, key=lambda t: unlike(t, g))) for g in tried[best])
    return Sorted(best, groups)


def _spread(group: Group, apart: _Apart) -> float:
    return sum(apart[pair] for pair in combinations(group, 2))


def _grouped(tiles: list[int], apart: _Apart) -> list[Group]:
    groups: list[Group] = []
    while tiles:
        alike = (sorted(tiles, key=lambda other: apart[tile, other]) for tile in tiles)
        groups.append(
            min((tuple(a[:TILES_OF_A_KIND]) for a in alike), key=lambda g: _spread(g, apart))
        )
        tiles = [tile for tile in tiles if tile not in groups[-1]]
    while _swap_for_the_better(groups, apart):
        pass
    return groups


def _swap_for_the_better(groups: list[Group], apart: _Apart) -> bool:
    for one, other in combinations(range(len(groups)), 2):
        now = _spread(groups[one], apart) + _spread(groups[other], apart)
        for a, b in product(groups[one], groups[other]):
            ours = tuple(b if tile == a else tile for tile in groups[one])
            theirs = tuple(a if tile == b else tile for tile in groups[other])
            if _spread(ours, apart) + _spread(theirs, apart) < now - 1e-9:
                groups[one], groups[other] = ours, theirs
                return True
    return False


def named(looks: Sequence[Palette], known: Mapping[str, Palette]) -> tuple[tuple[str, ...], bool]:
    """Returns the likeliest kind of each of four looks, and whether that is beyond doubt."""
    remembered = [shares_of(known[kind]) for kind in KINDS]
    seen = in_the_light_of([shares_of(look) for look in looks], remembered)
    apart = [[unlikeness(each, other) for other in remembered] for each in seen]
    (least, best), (next_least, _), *_ = sorted(
        (sum(row[kind] for row, kind in zip(apart, order, strict=True)), order)
        for order in permutations(range(len(KINDS)))
    )
    return tuple(KINDS[kind] for kind in best), least < 3.2 and next_least > least + 0.4


def likeness_to_food(hue: Hue) -> float:
    return exp(-((min(dist(hue, food) for food in _FOOD) / 1.6) ** 2))
