"""What a camera makes of one picture. It says how each marked place looks, and knows no rules."""

from typing import Literal

from msgspec import Struct

from companion.core.maps import Photo, Point

Rgb = tuple[int, int, int]
"""A colour as it would be by daylight, whatever lamp is on now."""
Palette = tuple[tuple[int, int, int, int], ...]
"""The main colours of something, each followed by how many hundredths of it have that."""
Patch = tuple[Rgb, float]
"""A part of a tile that is all of one colour, and its area in square tile widths."""
Hindrance = Literal[
    "no_camera", "no_photo", "broken", "dark", "no_board", "far", "cut_off", "no_tiles", "miscount"
]
"""Why the board cannot be seen."""
ADVICE: dict[Hindrance, str] = {
    "no_camera": "no picture comes from the camera. Check its cable.",
    "no_photo": "the board has no photo. Take and mark one on the box's page.",
    "broken": "the picture is damaged, or too big.",
    "dark": "it is too dark. Put a light on.",
    "no_board": "the board of the photo is not in the picture. Point the camera at it from above.",
    "far": "the board is too small in the picture. Bring the camera closer.",
    "cut_off": "a part of the board is outside the picture. Move the camera back.",
    "no_tiles": "no tiles are in the picture. Spread them out, with bare table all round.",
    "miscount": "it counts too few tiles, or too many. Move them apart, on a plain table.",
}
"""Each hindrance and its fix, for a terminal. The box has words of its own for them."""
SAMPLES = 21
"""How many points of each place are looked at."""
CHANGED = 0.3
"""A place has changed if this share of it has."""
THUMBNAIL = 14
"""How many dots across the small picture of a tile is."""
_FAR = 1000
"""No length on a map comes near this."""


class WatchedBoard(Struct, frozen=True, tag=True):
    photo: Photo
    places: tuple[Point, ...]
    """The points of the map at which things may stand."""

    def __post_init__(self) -> None:
        numbers = (*self.photo.frame, *(each for place in self.places for each in place))
        if not self.places or max(map(abs, numbers)) > _FAR or min(self.photo.frame[2:]) < 1 / _FAR:
            raise ValueError("the places do not lie on the photo")


class WatchedTiles(Struct, frozen=True, tag=True):
    """Loose tiles, which sight finds for itself wherever they lie."""

    count: int
    marked: WatchedBoard | None = None
    """A photo of one spread, by which that is found on a table that hides the tiles."""
    places: tuple[Point, ...] = ()
    """None are known in advance."""


Watched = WatchedBoard | WatchedTiles


class TileLook(Struct, frozen=True, array_like=True):
    at: Point
    """Where it lies, in tile widths, with y towards the top of the picture."""
    palette: Palette
    thumbnail: bytes = b""
    """Rows of red, green and blue."""
    change: float = 0.0
    """The share of it that differs from the last clear picture, though it may have been jogged."""
    print_kept: float = 1.0
    """How much of its fine pattern is still there."""
    came: tuple[Rgb, ...] = ()
    """A colour for each hundredth of it that has changed, and is now unlike the rest of it."""
    went: tuple[Rgb, ...] = ()
    """The same, for what was unlike the rest before."""
    patches: tuple[Patch, ...] = ()
    """Those that are of a size to be things that lie on it."""
    faint_change: float = 0.0
    """The share that differs at least faintly, as by a pale animal or by noise."""


class PlaceLook(Struct, frozen=True, array_like=True):
    change: float
    """The share of the place that differs from the last clear picture, or at first the photo."""
    ground: Rgb
    """The colour of the bare place."""
    colours: tuple[Rgb, ...]
    """The colour at each of its `SAMPLES` points that differs from the photo."""
    outline: float
    """How plainly it has edges that the photo has not, from 0 to 1. A piece gives about 0.5."""
    redrawn: float
    """The same, against the last clear picture."""
    behind: tuple[int, ...] = ()
    """The places from which a tall piece would reach in front of this one."""


class Sighting(Struct, frozen=True):
    state: Literal["clear", "covered", "lost"]
    places: tuple[PlaceLook, ...] = ()
    """One for each marked place, if the board is clear."""
    hindrance: Hindrance | None = None
    """Why the board is lost, if it is."""
    afresh: bool = False
    """Whether there was no clear picture before this one, so that changes are from the photo."""
    tiles: tuple[TileLook, ...] = ()
    """One for each loose tile, if all are clear. They keep their order until they are `afresh`."""
    counted: int = 0
    """How many loose tiles there seem to be, if that is the hindrance."""

    @property
    def changed(self) -> list[int]:
        places = [index for index, place in enumerate(self.places) if place.change >= CHANGED]
        return places + [index for index, tile in enumerate(self.tiles) if tile.came or tile.went]

    def fits(self, watched: Watched) -> bool:
        """Whether it can be of this board: if clear, it has just its places or its tiles."""
        if self.state != "clear":
            return not (self.places or self.tiles)
        places, tiles = (
            len(watched.places),
            watched.count if isinstance(watched, WatchedTiles) else 0,
        )
        return (
            len(self.places) == places
            and len(self.tiles) == len({tile.at for tile in self.tiles}) == tiles
            and all(len(tile.thumbnail) == 3 * THUMBNAIL**2 for tile in self.tiles)
            and all(0 <= other < places for place in self.places for other in place.behind)
        )


def lost(hindrance: Hindrance) -> Sighting:
    return Sighting("lost", hindrance=hindrance)
