"""Looks at one picture after another of the same board, and says what has changed."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from companion.core.maps import Photo, Point
from companion.core.sighting import Hindrance, Sighting, lost
from companion.sight.finding import Finder
from companion.sight.hands import AT_REST, SETTLED, hides_places, lies_over_the_edge, reaches_in
from companion.sight.light import Comparison, Tones, compare
from companion.sight.pictures import Pixels, grey, read_picture
from companion.sight.places import leans_of_pieces, look_at_places
from companion.sight.plan import Homography, Plan, pitch_in_picture, project

_DARK = 38
"""A board whose brighter parts are below this level shows more noise than colour."""
_SMALLEST_PITCH = 12
"""With fewer of the picture's pixels from one place to the next, pieces run together."""


class Eye:
    def __init__(self, photo: Pixels, spots: Sequence[Point]) -> None:
        """Takes the board's photo, and its places in widths and heights of that."""
        self._plan = Plan(photo, spots)
        self._finder = Finder(self._plan, photo)
        self._bare = Tones(self._plan.bare, self._plan.board)
        self._clear: deque[Tones] = deque(maxlen=2)
        """The last clear view, and the one before it."""
        self._last_found: Homography | None = None
        self.spots: Pixels = np.empty((0, 2))
        """Where the places are in the latest picture, if the board was found in it."""
        self.pitch = 0.0
        """How far apart they are there, in its pixels."""

    def look(self, picture: Pixels, still_for: float = SETTLED) -> Sighting:
        """Judges a picture of a scene that has been still for so many seconds."""
        plan, levels = self._plan, grey(picture)
        self.spots = np.empty((0, 2))
        if is_dark(levels[::8, ::8], 99):
            return lost("dark")
        where = self._finder.find(levels, self._last_found)
        if where is None:
            return lost("dark" if is_dark(levels[::8, ::8], 75) else "no_board")
        self._last_found = where
        self.spots, self.pitch = project(plan.spots, where), pitch_in_picture(plan, where)
        flat, in_view = plan.flatten(picture, where)
        if hindrance := self._hindrance(picture, flat):
            return lost(hindrance)
        tones = Tones(flat, in_view)
        against_photo = compare(self._bare, tones)
        against_last = compare(self._clear[0], tones) if self._clear else None
        if self._is_covered(tones, against_photo, against_last, still_for):
            return Sighting("covered")
        self._clear.appendleft(tones)
        leans = leans_of_pieces(plan, where, picture)
        since = against_last or against_photo
        places = look_at_places(plan, self._bare, leans, against_photo, since)
        return Sighting("clear", places, afresh=against_last is None)

    def _is_covered(
        self, tones: Tones, against_photo: Comparison, last: Comparison | None, still_for: float
    ) -> bool:
        if hides_places(self._plan, tones.usable, against_photo, last):
            return True
        if last is None:  # A plank at the edge may look like a hand, so this is not for ever.
            return still_for < AT_REST and lies_over_the_edge(
                self._plan, tones.usable, against_photo
            )
        # An elbow that was overlooked in the last view must not seem to arrive when it leaves.
        return all(
            reaches_in(
                self._plan,
                tones.usable & earlier.usable,
                against_photo,
                last if earlier is self._clear[0] else compare(earlier, tones),
                still_for,
            )
            for earlier in self._clear
        )

    def _hindrance(self, picture: Pixels, flat: Pixels) -> Hindrance | None:
        if is_dark(grey(flat)[self._plan.board][::16], 90):
            return "dark"
        if self.pitch < _SMALLEST_PITCH:
            return "far"
        if np.any((self.spots < 0) | (self.spots >= picture.shape[1::-1])):
            return "cut_off"
        return None


def eye_for(photo: Photo, places: Sequence[Point]) -> Eye:
    """Returns an eye for these places of a map, on which the photo lies."""
    left, top, width, height = photo.frame
    spots = [((x - left) / width, (y - top) / height) for x, y in places]
    return Eye(read_picture(Path(photo.picture)), spots)


def is_dark(levels: Pixels, percentile: int) -> bool:
    return bool(np.percentile(levels, percentile) < _DARK)
