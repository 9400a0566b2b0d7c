"""Turns the colours that have come onto each tile, and left it, into signs of the animals."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import dist
from statistics import median

from msgspec import Struct

from companion.core.player_colours import PAINT
from companion.core.sighting import Palette, TileLook
from companion.games.picnic.position import Outing
from companion.games.picnic.seeing.animals import Signs
from companion.games.picnic.seeing.sorting import likeness_to_food
from companion.games.picnic.table import DESTINATIONS
from companion.games.seeing.colours import Hue, PieceColours, hue_of
from companion.games.seeing.palettes import shares_of

SHOWN = 5.0
"""An animal takes up at least so many hundredths of a tile."""
_USUAL_SIZE = 10
_THE_SAME = 1.2
_STIRRED = 0.11
"""This share of a tile changes, at least, when an animal comes or goes with its shadow."""
_FAINT_ANIMAL, _FAINTLY_STIRRED = 0.04, 0.35
"""A faint change of this share counts for so much: too little to make a move by itself."""


class Stir(Struct):
    """What has happened on one tile since the animals were last seen for sure."""

    change: float = 0.0
    came: list[Hue] = []
    went: list[Hue] = []
    faint_change: float = 0.0

    def add(self, tile: TileLook) -> None:
        """What has come and now goes again, or the other way round, has never moved."""
        in_all = len(self.came) + len(self.went) + len(tile.came) + len(tile.went)
        still_there, went = _set_off(self.came, map(hue_of, tile.went))
        still_gone, came = _set_off(self.went, map(hue_of, tile.came))
        self.came, self.went = still_there + came, still_gone + went
        left = (len(self.came) + len(self.went)) / in_all if in_all else 1
        self.change = max(self.change, tile.change) * left
        self.faint_change = max(self.faint_change, tile.faint_change) * left


def _set_off(earlier: Sequence[Hue], later: Iterable[Hue]) -> tuple[list[Hue], list[Hue]]:
    """Returns both without the hues that they have in common."""
    left, others = list(earlier), []
    for hue in later:
        nearest = min(left, key=partial(dist, hue), default=None)
        if nearest and dist(nearest, hue) < _THE_SAME:
            left.remove(nearest)
        else:
            others.append(hue)
    return left, others


class AnimalColours:
    def __init__(self, players: Sequence[str]) -> None:
        self._players = players
        self._colours = PieceColours({colour: (PAINT[colour],) for colour in players})
        self._sizes: dict[str, list[int]] = {colour: [] for colour in players}
        self._shows: dict[Palette, list[float]] = {}

    def likeness_to(self, colour: str, hue: Hue) -> float:
        return self._colours.likeness_in_any_light(hue, colour)

    def may_be(self, hue: Hue, colour: str) -> bool:
        return self.likeness_to(colour, hue) > 0.3

    def share_of(self, colour: str) -> float:
        """Returns how much of a tile an animal usually takes up."""
        return median(self._sizes[colour] or [_USUAL_SIZE]) / 100

    def learn(self, colour: str, came: Sequence[Hue], went: Sequence[Hue]) -> None:
        """Takes in what has come where an animal went to, and has left where it stood."""
        own = [hue for hue in (*came, *went) if self._colours.likeness(hue, colour) > 0.06]
        if (size := sum(self.may_be(hue, colour) for hue in went)) >= SHOWN:
            self._sizes[colour].append(size)
        if len(own) >= SHOWN:
            self._colours.learn(colour, own)
            self._shows.clear()

    def of_change(self, tile: TileLook, stir: Stir, has_food: bool) -> Signs:
        came, went = (self._amounts((hue, 1) for hue in hues) for hues in (stir.came, stir.went))
        stirred = max(stir.change, 0.01 * len(stir.came), 0.01 * len(stir.went)) / _STIRRED
        faintly = _FAINTLY_STIRRED * min(1, stir.faint_change / _FAINT_ANIMAL)
        return Signs(max(stirred, faintly), came, went, self._showiness(tile), has_food)

    def at_a_glance(self, tiles: Sequence[TileLook], guess: Outing) -> list[Signs]:
        """With no earlier picture, a tile is set against food and the others of its kind."""
        shares, kinds = [shares_of(tile.palette) for tile in tiles], guess.table.kinds
        every = [self._amounts((hue, 100 * share) for hue, share in each) for each in shares]
        no_food = [
            self._amounts((hue, 100 * s * (1 - likeness_to_food(hue)) ** 2) for hue, s in each)
            for each in shares
        ]
        count = len(self._players)
        signs = [Signs(0.5, [0] * count, [0.3] * count, [0.5] * count)]
        for tile in DESTINATIONS:
            alike = [each for each in DESTINATIONS if kinds[each] == kinds[tile] and each != tile]
            came, went = [0.0] * count, [0.0] * count
            for owner, pair in enumerate(guess.pairs):
                if tile in pair:
                    went[owner] = max(0, 1 - 2 * every[tile][owner])
                elif every[tile][owner] < 7 and tile not in guess.turned:
                    printed = sorted(no_food[other][owner] for other in alike)[1]
                    came[owner] = max(0, no_food[tile][owner] - 1.5 * printed - 0.3)
            signs.append(Signs(max(*came, *went), came, went, [1] * count))
        return signs

    def _showiness(self, tile: TileLook) -> list[float]:
        if tile.palette not in self._shows:
            shares = shares_of(tile.palette)
            alike = (sum(s for hue, s in shares if self.may_be(hue, c)) for c in self._players)
            self._shows[tile.palette] = [min(1, max(0.35, 1.6 - 3 * share)) for share in alike]
        return self._shows[tile.palette]

    def _amounts(self, hues: Iterable[tuple[Hue, float]]) -> list[float]:
        """Returns how many animals of each colour these hundredths of a tile would make."""
        amounts = [0.0] * len(self._players)
        for hue, hundredths in hues:
            likenesses = [self._colours.likeness(hue, colour) for colour in self._players]
            best = max(0.2, *likenesses)
            for owner, likeness in enumerate(likenesses):
                amounts[owner] += hundredths * max(0, likeness / best - 0.25) / 0.75 / SHOWN
        return amounts
