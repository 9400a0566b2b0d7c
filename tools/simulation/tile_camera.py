"""A camera with no pictures, for Picnic: it reports an outing as sight would on a perfect day."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import product
from math import dist
from random import Random

from companion.core.player_colours import PAINT
from companion.core.sighting import THUMBNAIL, Palette, Rgb, Sighting, TileLook
from companion.games.picnic.position import Outing
from companion.games.picnic.table import KINDS, TILES_OF_A_KIND, Table

_PRINT: dict[str, Rgb] = {
    "picnic": (170, 110, 150),
    "garden": (150, 200, 110),
    "mountain": (160, 180, 210),
    "forest": (40, 100, 60),
    "countryside": (215, 200, 140),
}
_CARD, _FOOD, _FRUIT = (130, 130, 135), (215, 85, 100), (215, 170, 50)
_THING = 10
"""How many hundredths of a tile anything on it takes up."""
_DOTS = 1.3
"""How many dots of a thumbnail make a hundredth of the tile."""
_FROM_THE_MIDDLE = sorted(
    product(range(THUMBNAIL), repeat=2), key=partial(dist, [(THUMBNAIL - 1) / 2] * 2)
)


def free_spread(seed: int) -> Table:
    """Returns tiles that lie anyhow round the picnic, numbered from the nearest."""
    chance, spots = Random(seed), [0j]
    while len(spots) < 17:
        spot = complex(round(chance.uniform(-3.4, 3.4), 2), round(chance.uniform(-3.4, 3.4), 2))
        if abs(spot) < 3.4 and all(abs(spot - other) > 1.15 for other in spots):
            spots.append(spot)
    kinds = chance.sample(KINDS * TILES_OF_A_KIND, 16)
    points = tuple((spot.real, spot.imag) for spot in sorted(spots, key=abs))
    return Table(points, ("picnic", *kinds), 2.85, 0.2, seen=True)


def face(ground: Rgb, things: Sequence[tuple[Rgb, int]]) -> tuple[Palette, bytes]:
    """Returns the palette and the thumbnail of a tile, given the hundredths of each thing on it."""
    rest = 100 - sum(share for _, share in things)
    colours = (colour for colour, share in things for _ in range(round(_DOTS * share)))
    dots = dict(zip(_FROM_THE_MIDDLE, colours, strict=False))
    thumbnail = b"".join(bytes(dots.get(at, ground)) for at in sorted(_FROM_THE_MIDDLE))
    return tuple((*colour, share) for colour, share in ((ground, rest), *things)), thumbnail


class PretendTileCamera:
    def __init__(self, pineapples: Collection[int] = ()) -> None:
        """`pineapples` are the tiles that have one on their back."""
        self._pineapples = pineapples
        self._last: Outing | None = None

    def sighting(self, outing: Outing) -> Sighting:
        last = self._last if self._last and self._last.table == outing.table else None
        self._last, tiles = outing, []
        for tile, at in enumerate(outing.table.spots):
            ground, things = self._on(outing, tile)
            was_ground, were = self._on(last or outing, tile)
            came, went = _more(things, were), _more(were, things)
            change = 0.9 if ground != was_ground else len(came + went) / 100
            palette, thumbnail = face(ground, [(thing, _THING) for thing in things])
            kept = 1.0 if ground == was_ground else 0.0
            tiles.append(TileLook(at, palette, thumbnail, change, kept, came, went))
        return Sighting("clear", afresh=last is None, tiles=tuple(tiles))

    def _on(self, outing: Outing, tile: int) -> tuple[Rgb, list[Rgb]]:
        things = [_FOOD] * len(outing.counters[tile])
        for colour, pair in zip(outing.colours, outing.pairs, strict=True):
            red, green, blue = (level * 3 // 4 for level in bytes.fromhex(PAINT[colour][1:]))
            things += [(red, green, blue)] * pair.count(tile)
        if tile not in outing.turned:
            return _PRINT[outing.table.kinds[tile]], things
        return _CARD, [*things, _FRUIT] if tile in self._pineapples else things


def _more(things: list[Rgb], others: list[Rgb]) -> tuple[Rgb, ...]:
    return tuple(
        thing
        for thing in set(things)
        for _ in range(_THING * (things.count(thing) - others.count(thing)))
    )
