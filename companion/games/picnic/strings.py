"""Whether a string reaches. The box cannot see it, so this errs towards "try"."""

from collections.abc import Mapping
from math import dist, inf
from typing import Literal

from msgspec import Struct

from companion.core.maps import Point
from companion.games.picnic.position import Outing
from companion.games.picnic.table import Table

EPSILON = 1e-9
Strings = Mapping[str, tuple[int, ...]]
"""The two tiles that each colour's string joins."""


class Reach(Struct, frozen=True):
    """Whether the string reaches a tile, and by which way."""

    verdict: Literal["yes", "try", "no"]
    way: tuple[int, ...]
    """The shortest way that crosses no string, as the tiles at its ends and its bends."""
    in_the_way: str = ""
    """A colour whose string the straight line crosses, where the straight line might reach."""


def _side(start: Point, end: Point, point: Point) -> int:
    """On which side of a line a point lies: 1 or -1, or 0 if it is on the line."""
    area = (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
    if abs(area) <= EPSILON * dist(start, end):
        return 0
    return 1 if area > 0 else -1


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the line from a to b crosses that from c to d.

    Touching at an end, or lying along each other, is not crossing.
    """
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


class Ways:
    """The shortest ways from one tile past some strings. A way bends only at a string's end."""

    def __init__(self, table: Table, origin: int, strings: Strings) -> None:
        self._table, self._origin = table, origin
        self._strings = [(c, table.spots[a], table.spots[b]) for c, (a, b) in strings.items()]
        self._bends: dict[int, tuple[float, tuple[int, ...]]] = {origin: (0.0, (origin,))}
        """For each tile at which a way can bend, the length and the tiles of the way to it."""
        waiting = {tile for ends in strings.values() for tile in ends} - {origin}
        while waiting:  # Dijkstra's algorithm, over six tiles at most.
            (length, way), tile = min((self._shortest(tile), tile) for tile in waiting)
            waiting.remove(tile)
            self._bends[tile] = length, way

    def _crossed(self, start: int, end: int) -> str:
        """The colour whose string lies across the straight line, if anyone's does."""
        a, b = self._table.spots[start], self._table.spots[end]
        return next((colour for colour, c, d in self._strings if cross(a, b, c, d)), "")

    def _shortest(self, target: int) -> tuple[float, tuple[int, ...]]:
        """The length and the tiles of the shortest way by the bends that are known so far."""
        spots = self._table.spots
        by_length = sorted(
            (length + dist(spots[bend], spots[target]), way)
            for bend, (length, way) in self._bends.items()
        )
        for length, way in by_length:
            if not self._crossed(way[-1], target):
                return length, (*way, target)
        return inf, (self._origin, target)

    def way(self, target: int) -> tuple[int, ...]:
        """The tiles at the ends and the bends of the shortest way, however long it is."""
        blocked = self._crossed(self._origin, target)
        return self._shortest(target)[1] if blocked else (self._origin, target)

    def reach(self, target: int) -> Reach:
        table, straight = self._table, (self._origin, target)
        longest = table.string + table.tolerance + EPSILON
        distance = dist(table.spots[self._origin], table.spots[target])
        if distance > longest:
            return Reach("no", straight)
        if colour := self._crossed(*straight):
            length, way = self._shortest(target)
            return Reach("no" if length > longest else "try", way, colour)
        sure = distance <= table.string - table.tolerance + EPSILON
        return Reach("yes" if sure else "try", straight)


def ways_for(outing: Outing, animal: int) -> Ways:
    """The ways for an animal of the player whose turn it is. Its string runs from its partner."""
    strings = dict(zip(outing.colours, outing.pairs, strict=True))
    return Ways(outing.table, strings.pop(outing.player)[1 - animal], strings)


def as_they_lie(outing: Outing) -> dict[str, tuple[int, ...]]:
    """The way of each colour's string. Where two would cross, the one that moved last bends."""
    straight: dict[str, tuple[int, ...]] = {}
    ways = {}
    for step in range(len(outing.colours)):
        owner = (outing.turn + step) % len(outing.colours)
        rabbit, fox = outing.pairs[owner]
        ways[outing.colours[owner]] = Ways(outing.table, rabbit, straight).way(fox)
        straight[outing.colours[owner]] = rabbit, fox
    return ways
