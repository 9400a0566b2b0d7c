"""A game's board or table as a picture: shapes and pieces, and the spots that can be pointed at."""

from collections.abc import Callable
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


class Roomy(Struct, frozen=True):
    """A large screen shows the scores beside the map, so the table can have the legend's room."""

    pivot: Point
    stretch: float
    """How much wider than deep the table is drawn, as it looks from a chair."""
    share: float
    """The size of each thing on it, as a share of that on a small screen."""
    legend: tuple[Shape, ...]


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
    roomy: Roomy | None = None
    """How a large screen draws it, if that differs."""

    def spread_out(self, rotation: int) -> "Map":
        """Returns this map for a large screen, which turns it by so many degrees."""
        roomy, pivot = self.roomy, self.pivot
        if not (roomy and pivot):
            return self
        across, down = (1, roomy.stretch) if rotation % 180 else (roomy.stretch, 1)

        def moved(point: Point) -> Point:
            x, y = point[0] - pivot[0], point[1] - pivot[1]
            return roomy.pivot[0] + x * across, roomy.pivot[1] + y * down

        def layer(shapes: tuple[AnyShape, ...]) -> tuple[AnyShape, ...]:
            return tuple(_redrawn(shape, moved, roomy.share) for shape in shapes)

        return replace(
            self,
            ground=layer(self.ground),
            shapes=layer(self.shapes),
            pieces=layer(self.pieces),
            spots=tuple(replace(spot, at=moved(spot.at)) for spot in self.spots),
            pivot=roomy.pivot,
            legend=roomy.legend,
            roomy=None,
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


def _redrawn(shape: AnyShape, moved: Callable[[Point], Point], share: float) -> AnyShape:
    if isinstance(shape, Sprite):
        nudge = shape.nudge[0] * share, shape.nudge[1] * share
        return replace(shape, at=moved(shape.at), size=shape.size * share, nudge=nudge)
    if isinstance(shape, Disc):
        radius, width = shape.radius * share, shape.width * share
        return replace(shape, at=moved(shape.at), radius=radius, width=width)
    return replace(shape, points=tuple(map(moved, shape.points)), width=shape.width * share)


def between(start: Point, end: Point, progress: float) -> Point:
    """The point that lies this share of the way from one point to the other."""
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress
