"""How badly each arrangement of things fits one clear sighting.

A misfit of 1 is about as much as one piece that is plainly missing, or plainly in excess.
"""

from collections.abc import Iterator, Sequence

from companion.core.sighting import SAMPLES, PlaceLook
from companion.games.seeing.colours import (
    STRANGE,
    Hue,
    PieceColours,
    hue_of,
    likeness_to_shadow,
)
from companion.protocol.looks import Pile, Piles

_SHADOW = ""
_FILLS = 0.55
"""The share of its place that a thing fills, at least, if it is put down with some care."""
_STRAY = 0.12
"""The share of a place that may differ from the photo for no reason."""
_STIRRED = 0.2
"""The share of a place that changes, at least, when a thing comes or goes."""
_NUDGED = 0.5
"""The misfit of a place that has wholly changed, and yet holds the same."""
_MOVED = 0.1
"""The misfit of any place that holds something else than it did: most stay as they are."""
_HIDDEN = 0.8
"""How much of a thing may fail to show on a place of its own colour."""


class Evidence:
    def __init__(
        self,
        places: Sequence[PlaceLook],
        colours: PieceColours,
        earlier: Piles | None,
        stirred: Sequence[float],
    ) -> None:
        """`earlier` is what was last seen for sure, and `stirred` each place's change since."""
        self._places, self._colours = places, colours
        self._earlier, self._stirred = earlier, stirred
        self._grounds = [hue_of(place.ground) for place in places]
        self._hues = [[hue_of(colour) for colour in place.colours] for place in places]
        self._fits = [
            [self._fit(hue, ground) for hue in hues]
            for hues, ground in zip(self._hues, self._grounds, strict=True)
        ]
        self._known: dict[tuple[int, Pile, Pile], float] = {}

    def misfit(self, piles: Piles) -> float:
        return sum(self.misfits(piles))

    def misfits(self, piles: Piles) -> Iterator[float]:
        """Yields the misfit of each place."""
        for index, place in enumerate(self._places):
            in_front = tuple(thing for other in place.behind for thing in piles.get(other, ()))
            key = index, piles.get(index, ()), in_front
            if key not in self._known:
                self._known[key] = self._of_its_look(*key) + self._of_its_change(*key[:2])
            yield self._known[key]

    def own_hues(self, index: int, pile: Pile) -> list[Hue]:
        """Returns the hues of a place that must be those of the thing on top."""
        beneath = (_SHADOW, *pile[:-1])
        pairs = zip(self._hues[index], self._fits[index], strict=True)
        return [hue for hue, fit in pairs if max(fit[other] for other in beneath) < 1]

    def _fit(self, hue: Hue, ground: Hue) -> dict[str, float]:
        """Returns how well each thing explains a hue, against whatever explains it best."""
        likenesses = self._colours.likenesses(hue)
        likenesses[_SHADOW] = 0.6 * likeness_to_shadow(hue, ground)
        best = max(STRANGE, *likenesses.values())
        return {thing: (likeness / best) ** 0.7 for thing, likeness in likenesses.items()}

    def _of_its_look(self, index: int, pile: Pile, in_front: Pile) -> float:
        fits = self._fits[index]
        explained = sum(
            max(
                0.85 * fit[_SHADOW],
                *(fit[thing] for thing in pile),
                *(0.7 * fit[thing] for thing in in_front),
                0.0,
            )
            for fit in fits
        )
        excess = max(0, (len(fits) - explained) / SAMPLES - _STRAY) / _FILLS
        if not pile:
            return min(excess, 1.2)
        top = pile[-1]
        shown = sum(fit[top] for fit in fits) / SAMPLES
        missing = max(0, 1 - shown / _FILLS) * self._showiness(index, pile)
        return min(excess, 1.2) + missing

    def _of_its_change(self, index: int, pile: Pile) -> float:
        if self._earlier is None:
            return _MOVED * len(pile)  # Of two readings, that with fewer pieces is likelier.
        stirred = self._stirred[index]
        earlier = self._earlier.get(index, ())
        if pile == earlier:
            return _NUDGED * stirred  # It may have been nudged, shaded, or lifted and put back.
        showiness = max(self._showiness(index, each) for each in (pile, earlier) if each)
        return _MOVED + max(0, 1 - stirred / _STIRRED) * showiness

    def _showiness(self, index: int, pile: Pile) -> float:
        """Returns 1 for a pile that stands out here, and little for white on a white space."""
        return 1 - _HIDDEN * self._colours.likeness_in_any_light(self._grounds[index], pile[-1])
