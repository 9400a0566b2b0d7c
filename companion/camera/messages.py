"""What the box and its sight say to each other, as a line of JSON each. The format is private."""

from msgspec import Struct

from companion.core.maps import Point
from companion.core.sighting import Sighting, Watched, lost

ALIVE_SECONDS = 2.0
"""Sight says something at least this often, unless it has stalled."""


class SightMessage(Struct, frozen=True, tag=True):
    pass


# To sight.


class Duty(SightMessage, frozen=True):
    """Which camera to have open, as the settings name it, and which board to follow with it."""

    source: str = "off"
    board: Watched | None = None


class PhonePicture(SightMessage, frozen=True):
    jpeg: bytes


class Errand(SightMessage, frozen=True):
    """A message that sight answers with an `ErrandDone`."""

    ticket: int


class ShowView(Errand, frozen=True):
    """Asks for the camera's latest picture, and what sight makes of it."""

    with_places: bool


class ReadPhoto(Errand, frozen=True):
    """Asks for the sighting of one photo of a game under way."""

    board: Watched
    jpeg: bytes


class FindSpaces(Errand, frozen=True):
    """Asks which spaces the photo of a bare board seems to have."""

    jpeg: bytes


class FlattenTaps(Errand, frozen=True):
    """Asks where on the table these taps on a photo are: one on each loose tile, and others."""

    jpeg: bytes
    tiles: tuple[Point, ...]
    others: tuple[Point, ...]


ToSight = Duty | PhonePicture | ShowView | ReadPhoto | FindSpaces | FlattenTaps

# From sight.


class Alive(SightMessage, frozen=True):
    pass


class Noticed(SightMessage, frozen=True):
    duty: Duty
    sighting: Sighting


class ErrandDone(SightMessage, frozen=True):
    ticket: int
    sighting: Sighting | None = None
    jpeg: bytes = b""
    spaces: tuple[Point, ...] = ()
    """In widths of the photo from its top left corner, in their order along the track."""
    taps: tuple[Point, ...] = ()
    """In tile widths, in the order that they were given."""


FromSight = Alive | Noticed | ErrandDone


def checked(sighting: Sighting | None, board: Watched) -> Sighting:
    """Sight decodes any picture, so the box takes no sighting that cannot be of its board."""
    return sighting if sighting and sighting.fits(board) else lost("broken")
