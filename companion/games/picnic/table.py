"""The tiles on the table. Lengths are in tile widths; the box stands on the side of negative y."""

from math import atan2, cos, dist, floor, sin, tau

from msgspec import Struct

from companion.core.maps import Point

PICNIC = 0
KINDS = ("garden", "mountain", "forest", "countryside")
TILES_OF_A_KIND = 4
FOODS = ("apple", "carrot", "watermelon")
PINEAPPLE = "pineapple"
DIRECTIONS = (
    "front", "front_left", "left", "back_left", "back", "back_right", "right", "front_right",
)  # fmt: skip


def _ring(radius: float, offset: float) -> list[Point]:
    """Places eight tiles in a ring: clockwise, from the one nearest the box."""
    angles = ((step + offset) * tau / 8 for step in range(8))
    # Adding 0.0 turns -0.0 into 0.0, which is what a table file should say.
    return [(round(-radius * sin(a), 12) + 0.0, round(-radius * cos(a), 12) + 0.0) for a in angles]


RINGS: tuple[Point, ...] = ((0.0, 0.0), *_ring(1.6, 0), *_ring(2.6, 0.5))
"""Where the tiles lie unless a table file says otherwise: two rings round the picnic."""
DESTINATIONS = range(1, len(RINGS))
"""The tiles that an animal can go to, which is all but the picnic."""


class Table(Struct, frozen=True, cache_hash=True):
    spots: tuple[Point, ...]
    kinds: tuple[str, ...]
    """The kind of each tile; empty where the set-up has yet to find out."""
    string: float
    tolerance: float
    lengths: tuple[tuple[str, float], ...] = ()
    """The lengths of the counters that are not 1 long."""
    seen: bool = False
    """Whether the tiles are where sight found them, for one game, whatever a table file says."""

    def length(self, counter: str) -> float:
        """A counter's length. One that the box has not been told about is an average food."""
        lengths = dict(self.lengths)
        kinds = (counter,) if counter in (*FOODS, PINEAPPLE) else FOODS
        return sum(lengths.get(kind, 1.0) for kind in kinds) / len(kinds)

    def far_tiles(self) -> set[int]:
        """The eight tiles that are furthest from the picnic."""
        home = self.spots[PICNIC]
        by_distance = sorted(DESTINATIONS, key=lambda tile: round(dist(self.spots[tile], home), 9))
        return set(by_distance[-8:])

    def direction(self, tile: int) -> str:
        """A tile's direction from the picnic, for someone who looks at the table from the box."""
        (x, y), (home_x, home_y) = self.spots[tile], self.spots[PICNIC]
        eighths = atan2(home_x - x, home_y - y) / tau * 8
        # The outer ring lies exactly between two directions, and must round the same way all round.
        return DIRECTIONS[floor(eighths + 0.49) % 8]
