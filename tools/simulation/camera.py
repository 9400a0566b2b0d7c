"""A camera with no pictures: it reports a position as sight would on a perfect day."""

from collections.abc import Mapping
from typing import Generic

from companion.core.moves import Document, P
from companion.core.sighting import SAMPLES, PlaceLook, Rgb, Sighting
from companion.games.lotti.documents import STAND_IN
from companion.protocol.looks import Looks, Piles

MARKED_BOARD: Document = STAND_IN | {
    "spots": [[0.2 + space % 7 * 0.15, 0.15 + space // 7 * 0.22] for space in range(25)]
}


class PretendCamera(Generic[P]):
    GROUND: Rgb = (120, 135, 110)

    def __init__(
        self, looks: Looks[P], layout: Document, paints: Mapping[str, Rgb] | None = None
    ) -> None:
        """`paints` are for the things that do not have the colour which the game expects."""
        self._looks, self._paints = looks, paints or {}
        self.places = looks.places(layout)
        self._last: list[Rgb] | None = None

    def sighting(self, position: P) -> Sighting:
        piles = self._looks.piles(position)
        now = [self._colour(position, piles, place) for place in range(len(self.places))]
        last, self._last = self._last, now
        places = []
        for shown, before in zip(now, last or [self.GROUND] * len(now), strict=True):
            change = 0.0 if shown == before else 0.9
            colours = () if shown == self.GROUND else (shown,) * (SAMPLES - 2)
            outline = 0.6 if colours else 0.0
            places.append(PlaceLook(change, self.GROUND, colours, outline, change * 2 / 3))
        return Sighting("clear", tuple(places), afresh=last is None)

    def _colour(self, position: P, piles: Piles, place: int) -> Rgb:
        if place not in piles:
            return self.GROUND
        thing = piles[place][-1]
        red, green, blue = bytes.fromhex(self._looks.paints(position)[thing][0][1:])
        return self._paints.get(thing, (red * 3 // 4, green * 3 // 4, blue * 3 // 4))
