"""What a camera makes of one picture. It says how each marked place looks, and knows no rules."""

from typing import Literal

from msgspec import Struct

from companion.core.maps import Photo, Point

Rgb = tuple[int, int, int]
"""A colour as it would be by daylight, whatever lamp is on now."""
Hindrance = Literal["no_camera", "no_photo", "broken", "dark", "no_board", "far", "cut_off"]
"""Why the board cannot be seen."""
ADVICE: dict[Hindrance, str] = {
    "no_camera": "no picture comes from the camera. Check its cable.",
    "no_photo": "the board has no photo. Take and mark one on the box's page.",
    "broken": "the picture is damaged, or too big.",
    "dark": "it is too dark. Put a light on.",
    "no_board": "the board of the photo is not in the picture. Point the camera at it from above.",
    "far": "the board is too small in the picture. Bring the camera closer.",
    "cut_off": "a part of the board is outside the picture. Move the camera back.",
}
"""Each hindrance and its fix, for a terminal. The box has words of its own for them."""
SAMPLES = 21
"""How many points of each place are looked at."""
CHANGED = 0.3
"""A place has changed if this share of it has."""


class WatchedBoard(Struct, frozen=True):
    photo: Photo
    places: tuple[Point, ...]
    """The points of the map at which things may stand."""


class PlaceLook(Struct, frozen=True, array_like=True):
    change: float
    """The share of the place that differs from the last clear picture, or at first the photo."""
    ground: Rgb
    """The colour of the bare place."""
    colours: tuple[Rgb, ...]
    """The colour at each of its `SAMPLES` points that differs from the photo."""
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

    @property
    def changed(self) -> list[int]:
        return [index for index, place in enumerate(self.places) if place.change >= CHANGED]


def lost(hindrance: Hindrance) -> Sighting:
    return Sighting("lost", hindrance=hindrance)
