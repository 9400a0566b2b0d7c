"""A wheel, and the exact draw from it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from companion.core.palette import slice_colour
from companion.core.phrases import Phrase, Words
from companion.core.records import Odds
from companion.core.tunes import Tune

Chance = Callable[[int], int]
"""Gives each integer from 0 up to, but not including, its argument with equal odds."""


class Face(Struct, frozen=True):
    """A slice of the dial.

    A picture is the name of a piece of art (`mole`), `dots:3`, `number:7`, `player:red`, art in
    a player's colour (`pawn:red`), whoever plays a colour (`seat:red`), art with one dot beside it
    (`dotted:plank`), or the absolute path of a small PNG. With none, the name shows.
    """

    name: Phrase
    picture: str = ""
    colour: str = ""
    """As `#rrggbb`; with none, the dial picks one."""


class Sector(Struct, frozen=True):
    """One result of a spin."""

    label: str
    """As `companion spin` prints it."""
    faces: tuple[int, ...]
    """Where each hand stops."""
    words: Words
    weight: int = 1
    tune: Tune = "result"
    sound_file: str = ""
    turn_to: str = ""
    """The player who is next, where the result says so."""

    @property
    def key(self) -> str:
        """As the settings name it."""
        return self.label.replace(" ", "-")


class Wheel(Struct, frozen=True):
    id: str
    """As the settings and the journal name it."""
    name: Phrase
    picture: str
    faces: tuple[Face, ...]
    sectors: tuple[Sector, ...]
    hands: tuple[str, ...] = ("",)
    """The art on each hand. Hands that have it also name the parts of the result."""
    no_repeats: bool = False

    @property
    def odds(self) -> Odds:
        return Odds(tuple(s.label for s in self.sectors), tuple(s.weight for s in self.sectors))

    def draw(self, chance: Chance) -> int:
        """The index of a sector: each owns as many integers as its weight."""
        ends = list(accumulate(sector.weight for sector in self.sectors))
        return bisect_right(ends, chance(ends[-1]))

    def weighted(self, weights: Sequence[int]) -> "Wheel":
        sectors = (replace(s, weight=w) for s, w in zip(self.sectors, weights, strict=True))
        return replace(self, sectors=tuple(sectors))

    def after(self, odds: Odds, sector: int) -> "Wheel":
        """What is left of this wheel, without repeats, once that sector of those odds came up."""
        if odds.labels != self.odds.labels:
            return self
        left = [
            whole.weight if weight and index != sector else 0
            for index, (whole, weight) in enumerate(zip(self.sectors, odds.weights, strict=True))
        ]
        return self.weighted(left) if any(left) else self

    def labelled(self, label: str) -> Sector | None:
        return next((sector for sector in self.sectors if sector.label == label), None)

    def shown(self, sector: Sector) -> tuple[Face, ...]:
        """Each with the colour of its slice, so that a result looks like where it came from."""
        faces = (
            (self.faces[index], slice_colour(index, len(self.faces))) for index in sector.faces
        )
        return tuple(replace(face, colour=face.colour or usual) for face, usual in faces)

    def result(self, sector: Sector) -> str | dict[str, str]:
        """A result as events and questions spell it."""
        if all(self.hands):
            return dict(zip(self.hands, sector.label.split(), strict=True))
        return sector.label

    def slices(self) -> list[tuple[float, float]]:
        """Where each face begins and ends, in turns clockwise from the top."""
        if len(self.hands) > 1:
            shares = [1.0] * len(self.faces)
        else:
            # A sliver could not hold the arrow clear of its borders, so it is drawn wider.
            total = sum(sector.weight for sector in self.sectors)
            least = min(0.02, 0.5 / len(self.sectors))
            shares = [max(s.weight / total, least) if s.weight else 0.0 for s in self.sectors]
        whole = sum(shares)
        ends = [end / whole for end in accumulate(shares)]
        return list(zip([0.0, *ends], ends, strict=False))


def source_of_chance(seed: int | None) -> Chance:
    """The operating system's random source, unless a test gives a seed."""
    import random

    return (random.SystemRandom() if seed is None else random.Random(seed)).randrange
