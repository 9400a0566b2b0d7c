"""What the camera has reported, kept until a dialogue wants it."""

from msgspec.structs import replace

from companion.core.maps import Point
from companion.core.sighting import Sighting
from companion.protocol.device_events import PhotoSighted, Sighted

_MOST_UNREAD = 40
"""Of more sightings than this, which nobody has wanted, only the last is kept."""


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
        self._unread: list[Sighting] = []
        self._last_clear: Sighting | None = None

    @property
    def state(self) -> str | None:
        """None until the camera has first looked."""
        return self.latest.state if self.latest else None

    def switch(self, on: bool) -> None:
        self.is_on = on
        self.latest, self._unread, self._last_clear = None, [], None

    def report(self, sighted: Sighted, now: float) -> None:
        sighting = sighted.sighting
        if sighting.state != self.state or sighting.changed:
            self.since = now
        self.is_on, self.places, self.latest = True, sighted.places, sighting
        if sighting.state == "clear":
            self._unread.append(sighting)
            self._last_clear = sighting
            if sighting.afresh or len(self._unread) > _MOST_UNREAD:
                self.tell_again()

    def tell_again(self) -> None:
        """Has `take` give the last clear sighting once more, for someone who has seen none."""
        self._unread = [replace(self._last_clear, afresh=True)] if self._last_clear else []

    def take(self) -> list[Sighting]:
        """Returns all clear sightings since this was last asked."""
        unread, self._unread = self._unread, []
        return unread
