"""The colours of a family's pieces: guessed from their names, and then learned from the game."""

from collections.abc import Mapping, Sequence
from math import dist, exp, log

from companion.core.sighting import Rgb

Hue = tuple[float, float, float]
"""A colour, placed so that a distance of 1 is about as much as one piece varies."""
_MOST_KEPT = 4
"""How many hues of one thing are kept: its lit side and its shaded one, and what is printed."""
_SHEEN = 60
"""What a glossy board may add to the sum of red, green and blue. It shows on a dark place."""
STRANGE = 0.03
"""How likely a colour is to be of something that the game does not know."""


def hue_of(colour: Rgb) -> Hue:
    """Lightness counts for little, since a piece has a lit side and a shaded one."""
    red, green, blue = colour
    total = red + green + blue + 40
    return 2 * log(total), 14 * (red - green) / total, 8 * (red + green - 2 * blue) / total


def likeness_to_shadow(hue: Hue, ground: Hue) -> float:
    """Returns how well a hue passes for the bare ground, in a shadow or a reflection."""
    lighter = hue[0] - ground[0]
    sheen = 2 * log(1 + _SHEEN / exp(ground[0] / 2))
    beyond = max(lighter - sheen, -1.3 - lighter, 0)
    return exp(-((beyond / 0.4) ** 2) - (dist(hue[1:], ground[1:]) / 0.75) ** 2)


class PieceColours:
    def __init__(self, paints: Mapping[str, Sequence[str]]) -> None:
        self._guesses = {
            thing: [hue for paint in likely for hue in _guesses(paint)]
            for thing, likely in paints.items()
        }
        self._learned: dict[str, list[tuple[Hue, float]]] = {}
        """For each thing that has been seen, its hues and how much of it has each."""

    @property
    def only_guessed(self) -> list[str]:
        return [thing for thing in self._guesses if thing not in self._learned]

    def likenesses(self, hue: Hue) -> dict[str, float]:
        """Returns how well a hue passes for each thing, from 0 to 1."""
        return {thing: self.likeness(hue, thing) for thing in self._guesses}

    def likeness(self, hue: Hue, thing: str) -> float:
        guessed = exp(-((min(dist(hue, guess) for guess in self._guesses[thing]) / 1.7) ** 2))
        if thing not in self._learned:
            return 0.5 * guessed + STRANGE  # It may turn out to be any colour.
        seen = (share * exp(-(dist(hue, known) ** 2)) for known, share in self._learned[thing])
        return max(0.2 * guessed, *seen)

    def likeness_in_any_light(self, hue: Hue, thing: str) -> float:
        known = [each for each, _ in self._learned.get(thing, [])[:2]] or self._guesses[thing]
        return max(
            exp(-((dist(hue[1:], each[1:]) / 1.3) ** 2) - ((hue[0] - each[0]) / 1.5) ** 2)
            for each in known
        )

    def learn(self, thing: str, hues: Sequence[Hue]) -> None:
        """Takes in the hues of one sight of a thing. Earlier ones fade, as the light changes."""
        kept = [(hue, 0.7 * share) for hue, share in self._learned.get(thing, [])]
        for hue in hues:
            near = [each for each in kept if dist(hue, each[0]) < 0.9]
            known, share = min(near, key=lambda each: dist(hue, each[0]), default=(hue, 0.0))
            if near:
                kept.remove((known, share))
            added = 0.5 / len(hues)
            kept.append((_between(known, hue, added / (share + added)), share + added))
        kept.sort(key=lambda each: each[1], reverse=True)
        self._learned[thing] = [(hue, share / kept[0][1]) for hue, share in kept[:_MOST_KEPT]]


def _guesses(paint: str) -> list[Hue]:
    """Returns a paint as a piece of that colour might show it: dimmer, and perhaps paler."""
    levels = bytes.fromhex(paint.removeprefix("#"))
    grey = sum(levels) / 3
    hues = []
    for dimmed, paled in ((0.6, 0.0), (0.75, 0.25)):
        red, green, blue = (round(dimmed * (level + paled * (grey - level))) for level in levels)
        hues.append(hue_of((red, green, blue)))
    return hues


def _between(one: Hue, other: Hue, share: float) -> Hue:
    light, red, yellow = (a + share * (b - a) for a, b in zip(one, other, strict=True))
    return light, red, yellow
