"""Screens as data. Pictures are named as in `Face`, and colours as in the palette or `#rrggbb`."""

from math import pi, sin

from msgspec import Struct
from msgspec.structs import replace

from companion.core.pairing import QrCode
from companion.core.phrases import Words
from companion.core.records import Span
from companion.core.wheel import Face

Point = tuple[float, float]
MAP_WIDTH = 1.35
"""A map is this wide and 1 high, with y downwards."""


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
    """From `at`, on the screen: it stays the same when the map is turned."""


Shape = Disc | Stroke | Sprite


class Piece(Struct, frozen=True):
    """Something that can be moved, and its place as the game numbers them."""

    thing: str
    place: int


class Spot(Struct, frozen=True):
    """Where to point at a place, or with a thing, at the piece on it."""

    at: Point
    place: int
    thing: str = ""
    nudge: Point = (0.0, 0.0)


class Photo(Struct, frozen=True):
    picture: str
    frame: tuple[float, float, float, float]
    """Its left, top, width and height on the map."""


class Lead(Struct, frozen=True):
    player: str
    margin: int
    """Over the next player, in the game's own measure: spaces, or counters."""


class Map(Struct, frozen=True, tag=True):
    """In layers, by how often each changes, so that the painter can keep the lower ones."""

    ground: tuple[Shape, ...]
    shapes: tuple[Shape, ...] = ()
    pieces: tuple[Sprite, ...] = ()
    pivot: Point | None = None
    """What the layers above turn about, on a map that can be turned to face the players."""
    legend: tuple[Shape, ...] = ()
    """Never turned."""
    colour: str = "grass"
    lead: Lead | None = None
    spots: tuple[Spot, ...] = ()
    reach: float = 0.0
    """How far from a spot a tap still means it."""
    scenery: tuple[Shape, ...] = ()
    """Under the ground: what a photo of the real board takes the place of."""
    outline: tuple[Point, ...] = ()
    """The places as they were marked on a photo, by which the box finds that photo."""
    photo: Photo | None = None

    def on_the_way_from(self, earlier: "Map", progress: float) -> "Map":
        """This map with each piece that has moved caught in mid-hop."""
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
            flying.append(replace(piece, at=at, nudge=(x, y - 0.07 * sin(pi * progress))))
        return replace(self, pieces=(*still, *flying))


def between(start: Point, end: Point, progress: float) -> Point:
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress


class Dial(Struct, frozen=True, tag=True):
    faces: tuple[Face, ...]
    slices: tuple[tuple[float, float], ...]
    hands: tuple[str, ...]
    angles: tuple[float, ...] = ()
    """Of the hands, in turns clockwise from the top. With none, the hands are not drawn."""
    spans: tuple[Span, ...] = ()
    """The faces of each hand, as in `Wheel`."""

    def parts(self) -> list["Dial"]:
        """Unlike hands have a dial each."""
        parts = []
        for span in dict.fromkeys(self.spans):
            own, part = [n for n, each in enumerate(self.spans) if each == span], slice(*span)
            angles = tuple(self.angles[hand] for hand in own if self.angles)
            parts.append(Dial(self.faces[part], self.slices[part], ("",) * len(own), angles))
        return parts or [self]


class Result(Struct, frozen=True, tag=True):
    faces: tuple[Face, ...]
    hands: tuple[str, ...]
    previous: tuple[Face, ...] = ()
    serial: int = 0
    """Changes the backdrop, so that the same result twice is plainly a new spin."""
    owner: str = ""
    """Who spun it."""


class Carousel(Struct, frozen=True, tag=True):
    """The focused choice between its neighbours."""

    before: str
    picture: str
    after: str


class Cards(Struct, frozen=True, tag=True):
    """Many faces at once, and under them a row of things to do."""

    faces: tuple[Face, ...]
    marks: tuple[str, ...]
    """For each face, a small picture on its corner, or none."""
    actions: tuple[str, ...]
    focus: int
    """Among the faces, and then the actions."""
    ids: tuple[str, ...] = ()
    """Of the choice that each of those stands for."""


class Poster(Struct, frozen=True, tag=True):
    pictures: tuple[str, ...]
    festive: bool = False


class Bar(Struct, frozen=True):
    faces: tuple[Face, ...]
    count: int
    expected: float


class Chart(Struct, frozen=True, tag=True):
    bars: tuple[Bar, ...]
    focus: int | None = None


class Code(Struct, frozen=True, tag=True):
    """To scan, with what to type beside it. It is a secret of whoever stands at the box."""

    qr: QrCode
    lines: tuple[str, ...]


Body = Code | Map | Dial | Result | Carousel | Cards | Poster | Chart


class Count(Struct, frozen=True):
    picture: str
    number: int


class Scene(Struct, frozen=True):
    body: Body
    title: Words = ()
    caption: Words = ()
    player: str = ""
    """Whose turn it is."""
    beside: tuple[str, ...] = ()
    """Small pictures at the edge: the spin that is being played."""
    chosen: str = ""
    """The focused choice's picture, where the body does not show it."""
    place: tuple[int, int] | None = None
    """The focus, and the length of the list."""
    timer: float | None = None
    """How much is left of a scan step or a hold, from 1 down to 0."""
    badges: tuple[str, ...] = ()
    dim: bool = False
    counts: tuple[Count, ...] = ()
    """In a corner: how much is left of a deck or a round, and how many are left out."""
