"""What the camera has reported, kept until a dialogue wants it."""

from msgspec.structs import replace

from companion.core.maps import Point
from companion.core.sighting import Sighting
from companion.protocol.device_events import PhotoSighted, Sighted


class Eyesight:
    def __init__(self) -> None:
        self.is_on = False
        """Whether a camera is open."""
        self.places: tuple[Point, ...] = ()
        """The places that the latest report is about."""
        self.latest: Sighting | None = None
        self.since = 0.0
        """When the state, or any place, last changed."""
        self.photo: PhotoSighted | None = None
        """A photo from the page, of which nobody has been asked yet."""
        self._unread: Sighting | None = None
        self._last_clear: Sighting | None = None

    @property
    def state(self) -> str | None:
        """None until the camera has first looked."""
        return self.latest.state if self.latest else None

    def switch(self, on: bool) -> None:
        self.is_on = on
        self.latest = self._unread = self._last_clear = None

    def report(self, sighted: Sighted, now: float) -> None:
        sighting, unread = sighted.sighting, self._unread
        if sighting.state != self.state or sighting.changed:
            self.since = now
        self.is_on, self.places, self.latest = True, sighted.places, sighting
        if sighting.state == "clear":
            self._unread = _as_one(unread, sighting) if unread else sighting
            self._last_clear = sighting

    def tell_again(self) -> None:
        """Has `take` give the last clear sighting once more, for someone who has seen none."""
        self._unread = self._last_clear and replace(self._last_clear, afresh=True)

    def take(self) -> Sighting | None:
        """Returns all clear sightings since this was last asked, as one."""
        unread, self._unread = self._unread, None
        return unread


def _as_one(earlier: Sighting, later: Sighting) -> Sighting:
    if later.afresh or len(earlier.places) != len(later.places):
        return replace(later, afresh=True)
    pairs = zip(earlier.places, later.places, strict=True)
    places = tuple(replace(new, change=max(old.change, new.change)) for old, new in pairs)
    return replace(later, places=places, afresh=earlier.afresh)
