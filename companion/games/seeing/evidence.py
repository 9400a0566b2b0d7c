"""How badly each arrangement of things fits one clear sighting.

A place has three witnesses: its colours, its outline, and how it has changed. Each adds about 1
to the misfit if it plainly misses a piece, or plainly sees one too many.
"""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from companion.core.sighting import SAMPLES, PlaceLook
from companion.games.seeing.colours import (
    STRANGE,
    Hue,
    PieceColours,
    hue_of,
    likeness_to_shadow,
)
from companion.protocol.looks import Pile, Piles, Terrain

_SHADOW = ""
_FILLS = SAMPLES // 2 + 1
"""How many points of its place a thing fills, at least, if it is put down with some care."""
_STRAY, _STRAY_IN_A_HOLE = 1, 6
"""How many points of a place may differ from the photo for no reason."""
_IN_FRONT = 0.4
"""How far a neighbour that may reach over a place accounts for what shows there."""
_HIDDEN = 0.8
"""How much of a thing's colour may fail to show on a place of that colour."""
_TOO_FAINT = 0.43, 0.19
"""The outline at which a piece begins to be in doubt, and that at which there is none."""
_TOO_PLAIN = 0.24, 0.47
"""The same, for a bare place."""
_STIRRED = 0.2
"""The share of a place that changes, at least, when a thing comes or goes."""
_CAME, _WENT = 0.35, 0.12
"""The misfit of any place that holds something else than it did: most stay as they are."""
_FAR = 5, 11
"""After so many hops a piece begins to be unlikely, and is more so than a neighbour's shadow."""


class Stir(NamedTuple):
    """The most that a place has changed from one picture to the next, over some time."""

    change: float = 0.0
    redrawn: float = 0.0

    def after(self, place: PlaceLook) -> "Stir":
        return Stir(max(self.change, place.change), max(self.redrawn, place.redrawn))


class Evidence:
    def __init__(
        self,
        places: Sequence[PlaceLook],
        terrain: Terrain,
        colours: PieceColours,
        earlier: Piles | None,
        stirred: Sequence[Stir],
    ) -> None:
        """`earlier` is what was last seen for sure, and `stirred` each place's change since."""
        self._places, self._hollows, self._colours = places, terrain.hollows, colours
        self._earlier, self._stirred, self._hops = earlier, stirred, terrain.hops
        self._grounds = [hue_of(place.ground) for place in places]
        self._hues = [[hue_of(colour) for colour in place.colours] for place in places]
        self._fits = [
            [self._fit(hue, ground) for hue in hues]
            for hues, ground in zip(self._hues, self._grounds, strict=True)
        ]
        self._behind = [
            (*place.behind, *terrain.overhung.get(index, ())) for index, place in enumerate(places)
        ]
        self._reached = [
            [other for other, behind in enumerate(self._behind) if index in behind]
            for index in range(len(places))
        ]
        self._known: dict[tuple[int, Pile, Pile], float] = {}

    def misfits(self, piles: Piles) -> list[float]:
        """Returns the misfit of each place."""
        return [self._of_place(index, piles) for index in range(len(self._places))]

    def worse_by(self, piles: Piles, than: Piles) -> float:
        """Returns how much greater the misfit of one arrangement is than that of another."""
        differing = {index for index, _ in piles.items() ^ than.items()}
        affected = differing.union(*(self._reached[index] for index in differing))
        return sum(self._of_place(each, piles) - self._of_place(each, than) for each in affected)

    def is_guesswork(self, piles: Piles, other: Piles) -> bool:
        """Whether only colours that have yet to be learned tell two arrangements apart."""
        tops = {pile[-1] for _, pile in piles.items() ^ other.items()}
        return piles.keys() == other.keys() and tops <= set(self._colours.only_guessed)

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
        fits = {thing: likeness / best for thing, likeness in likenesses.items()}
        # In play, the rules tell a new piece better than a guess does.
        if self._earlier is not None:
            fits |= {thing: fits[thing] ** 0.4 for thing in self._colours.only_guessed}
        return fits

    def _of_place(self, index: int, piles: Piles) -> float:
        pile, in_front = piles.get(index, ()), tuple[str, ...]()
        for other in self._behind[index]:
            in_front += piles.get(other, ())
        key = index, pile, in_front
        if key not in self._known:
            look = self._missing(*key) if pile else self._not_bare(index, in_front)
            self._known[key] = look + self._in_excess(*key) + self._of_its_change(*key)
        return self._known[key]

    def _in_excess(self, index: int, pile: Pile, in_front: Pile) -> float:
        """Returns the misfit of the colours that nothing here accounts for."""
        unexplained = 0.0
        for fit in self._fits[index]:
            own = max(fit[thing] for thing in (_SHADOW, *pile))
            unexplained += 1 - max([own, *(_IN_FRONT * fit[thing] for thing in in_front)])
        stray = _STRAY_IN_A_HOLE if index in self._hollows and not pile else _STRAY
        return min(1.2, max(0, unexplained - stray) / _FILLS)

    def _missing(self, index: int, pile: Pile, in_front: Pile) -> float:
        """Returns the misfit of a thing whose colour or outline does not show."""
        fits, top = self._fits[index], pile[-1]
        # A colour that would also do for the plank says less for a rabbit on it.
        own = (fit[top] * (1 - 0.3 * fit[pile[0]] if pile[:-1] else 1) for fit in fits)
        colourless = 1 - sum(nlargest(_FILLS, own)) / _FILLS
        # A flat piece that is as light as its place has little outline, but its colour is plain.
        plain = sum(max(0, fit[top] - fit[_SHADOW]) for fit in fits) / SAMPLES
        showiness = self._showiness(index, pile)
        # Some of the outline may be that of a neighbour which reaches over the place.
        outline = self._places[index].outline * (0.8 if in_front else 1)
        shapeless = _too_faint(outline, showiness) * (1 - 0.8 * plain)
        return 1.25 * colourless * showiness + shapeless

    def _not_bare(self, index: int, in_front: Pile) -> float:
        """Returns the misfit of an outline where nothing should be."""
        outline = self._places[index].outline
        return _ramp(outline, _TOO_PLAIN) * self._quietness(index, in_front)

    def _of_its_change(self, index: int, pile: Pile, in_front: Pile) -> float:
        if self._earlier is None:
            return 0.05 * len(pile)  # Of two readings, that with fewer pieces is likelier.
        (change, redrawn), earlier = self._stirred[index], self._earlier.get(index, ())
        plainly = _ramp(redrawn, _TOO_PLAIN)
        if not pile and not earlier:  # A shadow may have come or gone.
            return 0.3 * change + 0.55 * plainly * self._quietness(index, in_front)
        if pile == earlier:  # It may have been nudged, or lifted and put back.
            return 0.25 * change + 0.1 * plainly
        showiness = max(self._showiness(index, each) for each in (pile, earlier) if each)
        unstirred = max(0, 1 - change / _STIRRED) * showiness
        not_redrawn = _too_faint(redrawn, showiness) * (1 - change / 2)
        unseen = 0.85 * (unstirred + not_redrawn)
        if len(pile) < len(earlier):
            return _WENT + unseen
        return _CAME + unseen + 0.5 * _ramp(self._hops(self._earlier, pile[-1], index), _FAR)

    def _quietness(self, index: int, in_front: Pile) -> float:
        """Returns 1 where only a piece makes an outline, and less where a neighbour may."""
        if index in self._hollows:
            return 0  # Its walls have outlines of their own.
        return 0.5 if in_front else 1

    def _showiness(self, index: int, pile: Pile) -> float:
        """Returns 1 for a pile that stands out here, and little for white on a white space."""
        likeness = self._colours.likeness_in_any_light(self._grounds[index], pile[-1])
        return 1 - _HIDDEN * likeness


def _too_faint(outline: float, showiness: float) -> float:
    """A piece that has the colour of its place has less of an outline too."""
    return _ramp(outline * (1.7 - 0.7 * showiness), _TOO_FAINT)


def _ramp(value: float, ends: tuple[float, float]) -> float:
    """Returns 0 up to the first end, and 1 from the second."""
    none, whole = ends
    return min(1, max(0, (value - none) / (whole - none)))
