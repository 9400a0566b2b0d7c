"""Lays any track out on the map, as it was marked or else winding upwards from the start."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from msgspec import Struct

from companion.core.maps import MAP_WIDTH, Point
from companion.games.lotti.position import Board

PEN_CELLS = 3
"""How many cells of its row the start takes up: it has to hold eight rabbits."""
MARGIN = 0.02
SMALLEST_UNIT, LARGEST_UNIT = 0.06, 0.16
SHARE_OF_ROW = 0.82
"""How much of a row's height its spaces may fill."""
CURVE_STEPS = 16


class Track(Struct, frozen=True):
    spots: tuple[Point, ...]
    """The middle of each space, the start's pen included."""
    across: float
    """The width of a cell."""
    down: float
    """The height of a row."""
    in_rows: bool = True
    """Whether the track winds in rows. If not, it has the shape of the family's own board."""

    @property
    def unit(self) -> float:
        """The room that one space has."""
        height = self.down * SHARE_OF_ROW
        return min(self.across, height) if self.in_rows else height

    def in_pen(self, owner: int, players: int, nth: int) -> Point:
        """Where a player's first or second rabbit waits at the start."""
        x, y = self.spots[0]
        pitch = self.across * (PEN_CELLS - 0.35) / max(players, 3)
        x += (owner - (players - 1) / 2) * pitch
        return x + (nth - 0.5) * pitch * 0.3, y + (nth - 0.55) * self.unit * 0.36

    def span(self, near: int, far: int) -> tuple[Point, ...]:
        """A bridge's curve, which keeps to the grass between the rows where it can."""
        start, end = self.spots[near], self.spots[far]
        upwards, downwards = -self.down * 0.68, self.down * 0.68
        if not self.in_rows:
            return curve(start, end, upwards, upwards)
        if start[1] != end[1]:
            return curve(start, end, upwards, downwards)
        in_the_top_row = start[1] == self.spots[-1][1]
        pull = downwards if in_the_top_row else upwards
        return curve(start, end, pull, pull)


def curve(start: Point, end: Point, start_pull: float, end_pull: float) -> tuple[Point, ...]:
    """Draws a curve from one point to another that leaves and arrives upright.

    Each pull says how far that end bulges downwards, or upwards if it is negative.
    """
    points = []
    for step in range(CURVE_STEPS + 1):
        t = step / CURVE_STEPS
        blend = t * t * (3 - 2 * t)
        lift = 3 * t * (1 - t) * ((1 - t) * start_pull + t * end_pull)
        x, y = (a + (b - a) * blend for a, b in zip(start, end, strict=True))
        points.append((x, y + lift))
    return tuple(points)


@lru_cache(maxsize=4)
def lay_out(board: Board) -> Track:
    """Places the spaces as they were marked, or in as many rows as give each the most room."""
    if board.spots:
        steps = sorted(dist(*pair) for pair in pairwise(board.spots))
        unit = max(SMALLEST_UNIT, min(LARGEST_UNIT, steps[len(steps) // 3]))
        return Track(board.spots, unit * 0.7, unit / SHARE_OF_ROW, in_rows=False)
    finish = board.finish
    return max((_in_rows(finish, rows) for rows in range(2, 14)), key=lambda track: track.unit)


def _in_rows(finish: int, rows: int) -> Track:
    columns = max(PEN_CELLS + 1, ceil((finish + PEN_CELLS) / rows))
    rows = ceil((finish + PEN_CELLS) / columns)
    across, down = (MAP_WIDTH - 2 * MARGIN) / columns, (1 - 2 * MARGIN) / max(rows, 2)

    def spot(cell: int) -> Point:
        row, column = divmod(cell, columns)
        if row % 2:  # Every other row runs back.
            column = columns - 1 - column
        return MARGIN + (column + 0.5) * across, 1 - MARGIN - (row + 0.42) * down

    cells = (PEN_CELLS // 2, *range(PEN_CELLS, PEN_CELLS + finish))
    return Track(tuple(map(spot, cells)), across, down)
