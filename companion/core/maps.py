"""A game's board or table as a picture: shapes and pieces, and the spots that can be pointed at."""

from math import pi, sin
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

Point = tuple[float, float]
MAP_WIDTH = 1.35
"""A map is this wide and 1 high, with y downwards."""
_HOP_HEIGHT = 0.07


class Disc(Struct, frozen=True, tag=True):
    at: Point
    radius: float
    fill: str = ""
    edge: str = ""
    width: float = 0.0
    dashed: bool = False


class Stroke(Struct, frozen=True, tag=True):
    points: tuple[Point, ...]
    colour: str
    width: float
    dashed: bool = False


class Sprite(Struct, frozen=True, tag=True):
    picture: str
    at: Point
    size: float
    nudge: Point = (0.0, 0.0)
    """An offset from `at` on the screen, which stays the same when the map is turned."""


Shape = Disc | Stroke | Sprite
AnyShape = TypeVar("AnyShape", bound=Shape)


class Piece(Struct, frozen=True):
    """Something that can be moved, and its place as the game numbers them."""

    thing: str
    place: int


class Spot(Struct, frozen=True):
    """Where to point in order to mean a place or, if `thing` is given, the piece on it."""

    at: Point
    place: int
    thing: str = ""
    nudge: Point = (0.0, 0.0)


class Photo(Struct, frozen=True):
    picture: str
    frame: tuple[float, float, float, float]
    """The photo's left, top, width and height on the map."""


class Lead(Struct, frozen=True):
    player: str
    margin: int
    """How far ahead of the next player, in the game's own measure: spaces, or counters."""


class Map(Struct, frozen=True, tag=True):
    """A picture in layers, ordered by how often each changes, so that the painter can keep the
    lower ones."""

    ground: tuple[Shape, ...]
    shapes: tuple[Shape, ...] = ()
    pieces: tuple[Sprite, ...] = ()
    pivot: Point | None = None
    """The point that the map turns about, if it can be turned to face the players."""
    legend: tuple[Shape, ...] = ()
    """Shapes that stay where they are when the map is turned."""
    colour: str = "grass"
    lead: Lead | None = None
    spots: tuple[Spot, ...] = ()
    reach: float = 0.0
    """How far from a spot a tap still means it."""
    scenery: tuple[Shape, ...] = ()
    """The layer under the ground. A photo of the real board takes its place."""
    outline: tuple[Point, ...] = ()
    """The places as they were marked on a photo, by which the box finds that photo."""
    photo: Photo | None = None
    signs: tuple[Sprite, ...] = ()
    """What ties the map to a pointer's buttons. It lies over all the rest."""
    enlargement: float = 1
    """How many times larger than their room allows things are drawn, for a small screen."""

    def life_size(self) -> "Map":
        """Returns this map for a large screen, with room between its things."""
        if self.enlargement == 1:
            return self
        share = 1 / self.enlargement
        return replace(
            self,
            ground=tuple(_smaller(shape, share) for shape in self.ground),
            shapes=tuple(_smaller(shape, share) for shape in self.shapes),
            pieces=tuple(_smaller(piece, share) for piece in self.pieces),
            enlargement=1,
        )

    def on_the_way_from(self, earlier: "Map", progress: float) -> "Map":
        """Returns this map with each piece that has moved caught in mid-hop."""
        left = [piece for piece in earlier.pieces if piece not in self.pieces]
        still, flying = [], []
        for piece in self.pieces:
            origin = next((old for old in left if old.picture == piece.picture), None)
            if origin is None or piece in earlier.pieces:
                still.append(piece)
                continue
            left.remove(origin)
            x, y = between(origin.nudge, piece.nudge, progress)
            at = between(origin.at, piece.at, progress)
            flying.append(replace(piece, at=at, nudge=(x, y - _HOP_HEIGHT * sin(pi * progress))))
        return replace(self, pieces=(*still, *flying))


def _smaller(shape: AnyShape, share: float) -> AnyShape:
    if isinstance(shape, Sprite):
        x, y = shape.nudge
        return replace(shape, size=shape.size * share, nudge=(x * share, y * share))
    if isinstance(shape, Disc):
        return replace(shape, radius=shape.radius * share, width=shape.width * share)
    return replace(shape, width=shape.width * share)


def between(start: Point, end: Point, progress: float) -> Point:
    """The point that lies this share of the way from one point to the other."""
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress
